//! Who is playing, and changes to the profiles.

use super::request::{Env, Request};
use crate::navigation::{Modal, Prompt, PromptError, PromptKind, Screen};
use crate::play::{ProfileId, Record, Score};
use crate::ports::storage::{self, Change};
use crate::profiles::{Players, Profile, Roster};
use crate::settings::Settings;
use shashka_rules::any::{Side, Variant};

pub const PICTURES: u8 = 12;

#[derive(Clone, Copy, Debug)]
pub enum PlayersAction {
    /// The guest has no id.
    PlayAs(Option<ProfileId>),
    /// Asks who plays this side in a game between people.
    ChooseSeat(Side),
    /// Gives the seat that is being asked about to a profile, or to a guest with a name.
    Seat(Option<ProfileId>),
    Show(ProfileId),
    SetPicture(u8),
    /// Answers whether the guest's stars and results belong to the new profile.
    Claim(bool),
    Delete,
}

#[derive(Default)]
pub struct PlayersController {
    pub chosen_variant: Option<Variant>,
    /// The profile in view.
    pub shown: Option<ProfileId>,
    /// The new profile that has yet to be asked whether the guest's stars and results are its own.
    unasked: Option<ProfileId>,
}

impl PlayersController {
    /// The variant of the ranking. With none chosen, it is that of the last new game.
    pub fn variant(&self, settings: &Settings) -> Variant {
        self.chosen_variant.unwrap_or(settings.variant)
    }

    pub fn act(&mut self, action: PlayersAction, roster: &mut Roster, env: &mut Env) {
        let players = &mut roster.players;
        match action {
            PlayersAction::PlayAs(id) => {
                players.current = id;
                save(players, env);
                env.request(Request::Open(Screen::Home));
            }
            PlayersAction::ChooseSeat(side) if players.profiles.is_empty() => ask_name(side, env),
            PlayersAction::ChooseSeat(side) => env.modals.open(Modal::Seat(side)),
            PlayersAction::Seat(id) => {
                if let Some(Modal::Seat(side)) =
                    env.modals.close_if(|it| matches!(it, Modal::Seat(_)))
                {
                    seat(id, side, env);
                }
            }
            PlayersAction::Show(id) => {
                self.shown = Some(id);
                env.request(Request::Open(Screen::Profile));
            }
            PlayersAction::SetPicture(picture) => {
                env.modals.close_if(|top| *top == Modal::Picture);
                if let Some(profile) = players.get_mut(self.shown) {
                    profile.picture = picture;
                    save(players, env);
                }
            }
            PlayersAction::Claim(is_theirs) => {
                if let Some(Modal::Claim(games)) =
                    env.modals.close_if(|it| matches!(it, Modal::Claim(_)))
                {
                    if is_theirs {
                        self.claim(games, roster, env);
                    }
                    env.modals.open(Modal::Picture);
                }
            }
            PlayersAction::Delete => {
                if let Some(id) =
                    env.modals.close_if(|it| *it == Modal::DeleteProfile).and(self.shown)
                {
                    players.remove(id);
                    save(players, env);
                    env.request(Request::ForgetSignIn(id));
                    env.request(Request::CloseScreen);
                }
            }
        }
    }

    pub fn add(
        &mut self,
        id: ProfileId,
        name: String,
        players: &mut Players,
        env: &mut Env,
    ) -> Result<(), PromptError> {
        check_free(players, &name, None)?;
        let is_free = |picture: &u8| players.profiles.iter().all(|it| it.picture != *picture);
        let picture = (1..=PICTURES).find(is_free).unwrap_or(1);
        take_free_seat(id, players, env);
        if players.profiles.is_empty() {
            players.current = Some(id);
        }
        let (progress, careers) = Default::default();
        players.profiles.push(Profile { id, name, picture, progress, careers });
        self.shown = Some(id);
        self.unasked = Some(id);
        save(players, env);
        self.prepare_claim(env);
        Ok(())
    }

    /// Asks the store for the guest's games, if a new profile is still to be offered them.
    pub fn prepare_claim(&self, env: &mut Env) {
        if self.unasked.is_some() {
            env.storage(storage::Request::GuestsGames);
        }
    }

    /// Asks whether the guest's stars and results are the new profile's, if the guest has any.
    pub fn offer_claim(
        &mut self,
        games: Vec<(Record, Score, i64)>,
        roster: &Roster,
        signed_in: bool,
        env: &mut Env,
    ) {
        let Some(profile) = roster.players.get(self.unasked.take()) else { return };
        self.shown = Some(profile.id);
        let guest = &roster.guest_progress;
        let earned = guest.stars() + guest.puzzles_solved() + guest.beaten.len() + games.len();
        env.modals.open(if earned > 0 || signed_in { Modal::Claim(games) } else { Modal::Picture });
    }

    pub fn rename(
        &self,
        name: String,
        players: &mut Players,
        env: &mut Env,
    ) -> Result<(), PromptError> {
        check_free(players, &name, self.shown)?;
        if let Some(profile) = players.get_mut(self.shown) {
            profile.name = name;
            save(players, env);
        }
        Ok(())
    }

    /// Moves all that the guest has to the profile in view.
    fn claim(&self, games: Vec<(Record, Score, i64)>, roster: &mut Roster, env: &mut Env) {
        let Roster { players, guest_progress } = roster;
        let Some(profile) = players.get_mut(self.shown) else { return };
        let id = profile.id;
        let earned = std::mem::replace(&mut profile.progress, std::mem::take(guest_progress));
        profile.progress.absorb(earned);
        for (mut record, score, at) in games {
            if let Some(side) = record.solo() {
                record.profiles[side] = Some(id);
                players.count(&record, score, at);
            }
        }
        players.current = players.current.or(Some(id));
        save(players, env);
        env.save(Change::GuestProgress(guest_progress.clone()));
        env.save(Change::GiveGuestsGames(id));
        env.request(Request::GuestClaimed(id));
    }
}

fn save(players: &Players, env: &mut Env) {
    env.save(Change::Players(players.clone()));
}

fn check_free(players: &Players, name: &str, except: Option<ProfileId>) -> Result<(), PromptError> {
    let mut others = players.profiles.iter().filter(|other| Some(other.id) != except);
    let is_taken = others.any(|other| other.name.to_lowercase() == name.to_lowercase());
    if is_taken { Err(PromptError::NameTaken) } else { Ok(()) }
}

fn ask_name(side: Side, env: &mut Env) {
    let name = env.settings.clone().seat(side).0.clone();
    env.modals.open(Modal::Prompt(Prompt::new(PromptKind::GuestName(side), name)));
}

/// A family's first profiles can then play each other with no more to set.
fn take_free_seat(id: ProfileId, players: &Players, env: &mut Env) {
    env.change_settings(|settings| {
        for side in Side::ALL {
            let (name, seated) = settings.seat(side);
            if players.get(*seated).is_none() && name.is_empty() {
                *seated = Some(id);
                break;
            }
        }
    });
}

/// A profile that already has a seat changes places with whoever had this one.
fn seat(id: Option<ProfileId>, side: Side, env: &mut Env) {
    env.change_settings(|settings| {
        let displaced = std::mem::replace(settings.seat(side).1, id);
        for other in Side::ALL.into_iter().filter(|&other| other != side) {
            let (_, seated) = settings.seat(other);
            if id.is_some() && *seated == id {
                *seated = displaced;
            }
        }
    });
    if id.is_none() {
        ask_name(side, env);
    }
}
