//! Who is playing, and changes to the profiles.

use super::request::{Env, Request};
use crate::learn::rewards::{FREE_ANIMALS, animals};
use crate::navigation::{Modal, Prompt, PromptError, PromptKind, Screen};
use crate::play::{ProfileId, Record, Score};
use crate::ports::storage::{self, Change};
use crate::profiles::{Players, Profile, Progress, Roster};
use crate::settings::{Choices, Settings};
use crate::texts::Language;
use shashka_rules::any::{Side, Variant};

#[derive(Clone, Copy, Debug)]
pub enum PlayersAction {
    /// The guest has no id.
    PlayAs(Option<ProfileId>),
    /// Asks who plays this side in a game between people.
    ChooseSeat(Side),
    /// Gives the seat that is being asked about to a profile, or to a guest with a name.
    Seat(Option<ProfileId>),
    Show(ProfileId),
    /// The picture is for a new learner, for the profile that is asked about, or for whoever is playing.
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
    /// What a new learner has chosen so far. The name may stay empty.
    pub learner_picture: Option<u8>,
    pub learner_name: String,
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
            PlayersAction::SetPicture(picture) if env.screen == Screen::NewLearner => {
                self.learner_picture = Some(picture.clamp(1, FREE_ANIMALS));
            }
            PlayersAction::SetPicture(picture) => {
                let is_asked = env.modals.close_if(|top| *top == Modal::Picture).is_some();
                env.modals.close_if(|top| matches!(top, Modal::Reward(_)));
                let profile = players.get_mut(if is_asked { self.shown } else { players.current });
                if let Some(profile) = profile.filter(|it| picture <= animals(&it.progress)) {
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
        let picture = (1..=FREE_ANIMALS).find(is_free).unwrap_or(1);
        let choices = Choices { theme: env.settings.theme, ..Choices::default() };
        if players.profiles.is_empty() {
            players.current = Some(id);
            env.request(Request::FirstProfile(id));
        }
        enrol((id, name, picture), choices, players, env);
        self.shown = Some(id);
        self.unasked = Some(id);
        self.prepare_claim(env);
        Ok(())
    }

    pub fn name_learner(&mut self, name: String, players: &Players) -> Result<(), PromptError> {
        check_free(players, &name, None)?;
        self.learner_name = name;
        Ok(())
    }

    /// A learner who has typed no name is called after their animal. Returns false if none is chosen.
    pub fn add_learner(
        &mut self,
        id: ProfileId,
        language: &Language,
        players: &mut Players,
        env: &mut Env,
    ) -> bool {
        let has_room = players.profiles.len() < Players::MOST;
        let Some(picture) = self.learner_picture.take().filter(|_| has_room) else { return false };
        let typed = std::mem::take(&mut self.learner_name);
        let animal = language.text(&format!("animal.{picture}")).unwrap_or_default();
        let name = players.free_name(if typed.is_empty() { animal } else { &typed });
        players.current = Some(id);
        enrol(
            (id, name, picture),
            Choices { coach: true, learner: true, ..Choices::default() },
            players,
            env,
        );
        true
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
        let has_earned = guest.stars() > 0 || !games.is_empty();
        env.modals.open(if has_earned || signed_in { Modal::Claim(games) } else { Modal::Picture });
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
        guest_progress.choices = profile.progress.choices;
        profile.progress.absorb(earned);
        for (mut record, score, at) in games {
            if let Some(side) = record.solo() {
                record.profiles[side] = Some(id);
                players.count(&record, score, at);
            }
        }
        players.current = players.current.or(Some(id));
        save(players, env);
        env.save(Change::GuestProgress(Box::new(guest_progress.clone())));
        env.save(Change::GiveGuestsGames(id));
        env.request(Request::GuestClaimed(id));
    }
}

fn save(players: &Players, env: &mut Env) {
    env.save(Change::Players(players.clone()));
}

fn check_free(players: &Players, name: &str, except: Option<ProfileId>) -> Result<(), PromptError> {
    if players.is_taken(name, except) { Err(PromptError::NameTaken) } else { Ok(()) }
}

fn enrol(
    (id, name, picture): (ProfileId, String, u8),
    choices: Choices,
    players: &mut Players,
    env: &mut Env,
) {
    take_free_seat(id, players, env);
    let progress = Progress { choices: Some(choices), ..Progress::default() };
    players.profiles.push(Profile { id, name, picture, progress, careers: Default::default() });
    save(players, env);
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
