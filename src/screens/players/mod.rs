//! Who is playing, the ranking, and changes to the profiles.

mod profile;

use super::context::Context;
use super::models::{chosen_side, int, list, one_line};
use super::shell::{Handle, Shell};
use super::{lock, settings};
use rand::RngExt;
use shashka_core::play::Score;
use shashka_core::play::{ProfileId, Record};
use shashka_core::profiles::{Players, Profile, Tally};
use shashka_rules::any::{Side, Variant};
use shashka_ui::{self as ui, AppWindow, Dialog, HistoryFilter, Prompt, Ranked, Screen, Who};
use slint::{ComponentHandle, SharedString};

const PICTURES: u8 = 12;

#[derive(Default)]
pub struct PlayersScreen {
    /// `None` follows the last game.
    pub variant: Option<Variant>,
    shown: Option<ProfileId>,
    /// The guest's games, while the player is asked whose they are.
    guests_games: Vec<(Record, Score, i64)>,
}

pub fn connect(window: &AppWindow, handle: &Handle) {
    let players = window.global::<ui::Players>();
    players.set_pictures(PICTURES.into());
    players.on_play_as(handle.on_value(|shell, id: SharedString| {
        change(shell, |players| players.current = parse_id(&id));
        shell.left_lesson = None;
        shell.open(Screen::Home);
    }));
    players.on_seat(handle.on_value(|shell, id: SharedString| seat(shell, parse_id(&id))));
    players.on_show(handle.on_value(|shell, id: SharedString| {
        shell.players.shown = parse_id(&id);
        shell.open(Screen::Profile);
    }));
    players.on_set_picture(handle.on_value(|shell, picture: i32| {
        change_shown(shell, |profile| profile.picture = picture.try_into().unwrap_or(1));
    }));
    players.on_claim(handle.on(claim));
    players.on_show_games(handle.on(|shell| {
        let profile = who(shell.context.players.get(shell.players.shown)).id;
        shell.open_history(HistoryFilter { profile, ..HistoryFilter::default() });
    }));
    players.on_ask_to_delete(handle.on(|shell| {
        lock::guard(shell, |shell| shell.context.show_dialog(Dialog::DeleteProfile));
    }));
    players.on_delete(handle.on(|shell| {
        let shown = shell.players.shown;
        change(shell, |players| shown.into_iter().for_each(|id| players.remove(id)));
        shell.context.access.set_token(shown, None);
        shell.context.store.save_access(&shell.context.access);
        shell.left_lesson = None;
        shell.close_screen();
    }));
}

pub fn parse_id(text: &str) -> Option<ProfileId> {
    text.parse().ok().map(ProfileId)
}

pub fn who(profile: Option<&Profile>) -> Who {
    profile.map_or_else(Who::default, |profile| Who {
        id: slint::format!("{}", profile.id.0),
        name: one_line(&profile.name).into(),
        picture: profile.picture.clamp(1, PICTURES).into(),
    })
}

pub fn show(Shell { context, players: screen, .. }: &Shell) {
    let Context { players, settings, .. } = context;
    let (shown, variant) =
        (context.ui.global::<ui::Players>(), screen.variant.unwrap_or(settings.variant));
    shown.set_all(list(players.profiles.iter().map(Some).map(who)));
    shown.set_full(players.profiles.len() >= Players::MOST);
    shown.set_current(who(players.get(players.current)));
    shown.set_white(who(players.get(settings.white_profile)));
    shown.set_black(who(players.get(settings.black_profile)));
    shown.set_red(who(players.get(settings.red_profile)));
    shown.set_variant(variant.id().into());
    let mut ranking: Vec<Ranked> =
        players.profiles.iter().map(|it| ranked(players, it, variant)).collect();
    ranking.retain(|ranked| ranked.place > 0);
    ranking.sort_by_key(|ranked| ranked.place);
    shown.set_ranking(list(ranking));
    if let Some(profile) = players.get(screen.shown) {
        shown.set_shown(ranked(players, profile, variant));
        profile::show(&shown, profile, variant);
    }
}

/// False if the name is taken.
pub fn add(shell: &mut Shell, name: String) -> bool {
    let Context { players, rng, .. } = &mut shell.context;
    if is_taken(players, &name, None) {
        return false;
    }
    let (id, count) = (ProfileId(rng.random()), players.profiles.len());
    let free = (1..=PICTURES).find(|&it| players.profiles.iter().all(|other| other.picture != it));
    let profile = Profile {
        id,
        name,
        picture: free.unwrap_or(1),
        progress: Default::default(),
        careers: Default::default(),
    };
    shell.players.shown = Some(id);
    take_free_seat(&mut shell.context, id);
    change(shell, |players| {
        players.profiles.push(profile);
        players.current = players.current.or((count == 0).then_some(id));
    });
    if !shell.context.store.ask_for_guests_games() {
        offer_guests_things(shell, Vec::new());
    }
    true
}

/// Asks whether the guest's stars and results are the new profile's, if the guest has any.
pub fn offer_guests_things(shell: &mut Shell, games: Vec<(Record, Score, i64)>) {
    let Context { guest_progress: progress, access, ui, .. } = &shell.context;
    let things = ui::GuestsThings {
        stars: int(progress.stars()),
        puzzles: int(progress.puzzles_solved()),
        games: int(games.len()),
        signed_in: access.token(None).is_some(),
    };
    let has_any = things != ui::GuestsThings::default() || !progress.beaten.is_empty();
    ui.global::<ui::Players>().set_guests_things(things);
    shell.players.guests_games = games;
    shell.context.show_dialog(if has_any { Dialog::Claim } else { Dialog::Picture });
}

/// Moves all that the guest has to the profile on view.
fn claim(shell: &mut Shell) {
    let Some(id) = shell.players.shown else { return };
    let Context { players, guest_progress, access, store, .. } = &mut shell.context;
    let Some(profile) = players.get_mut(Some(id)) else { return };
    let earned = std::mem::replace(&mut profile.progress, std::mem::take(guest_progress));
    profile.progress.absorb(earned);
    for (mut record, score, at) in std::mem::take(&mut shell.players.guests_games) {
        if let Some(side) = record.solo() {
            record.profiles[side] = Some(id);
            players.count(&record, score, at);
        }
    }
    if let token @ Some(_) = access.token(None) {
        access.set_token(Some(id), token);
        access.set_playing(Some(id), access.is_playing(None));
        access.set_token(None, None);
        store.save_access(access);
    }
    players.current = players.current.or(Some(id));
    store.save_players(players);
    store.save_progress(guest_progress);
    store.give_guests_games_to(id);
    show(shell);
    shell.context.show_dialog(Dialog::Picture);
}

/// False if the name is taken.
pub fn rename(shell: &mut Shell, name: String) -> bool {
    let free = !is_taken(&shell.context.players, &name, shell.players.shown);
    if free {
        change_shown(shell, |profile| profile.name = name);
    }
    free
}

fn is_taken(players: &Players, name: &str, but: Option<ProfileId>) -> bool {
    let mut others = players.profiles.iter().filter(|other| Some(other.id) != but);
    others.any(|other| other.name.to_lowercase() == name.to_lowercase())
}

/// So that a family's first profiles play each other with no more to set.
fn take_free_seat(context: &mut Context, id: ProfileId) {
    for side in Side::ALL {
        let (name, seated) = context.settings.seat(side);
        if context.players.get(*seated).is_none() && name.is_empty() {
            *seated = Some(id);
            return settings::save(context);
        }
    }
}

/// Whoever had that seat changes places with them.
fn seat(shell: &mut Shell, id: Option<ProfileId>) {
    let Context { ui, settings: chosen, .. } = &mut shell.context;
    let own = chosen_side(ui.global::<Prompt>().get_seat());
    let displaced = std::mem::replace(chosen.seat(own).1, id);
    for side in Side::ALL.into_iter().filter(|&side| side != own) {
        let (_, other) = chosen.seat(side);
        if id.is_some() && *other == id {
            *other = displaced;
        }
    }
    settings::save(&shell.context);
    show(shell);
}

fn change(shell: &mut Shell, change: impl FnOnce(&mut Players)) {
    change(&mut shell.context.players);
    shell.context.store.save_players(&shell.context.players);
    show(shell);
}

fn change_shown(shell: &mut Shell, edit: impl FnOnce(&mut Profile)) {
    let shown = shell.players.shown;
    change(shell, |players| players.get_mut(shown).map(edit).unwrap_or_default());
}

fn ranked(players: &Players, profile: &Profile, variant: Variant) -> Ranked {
    let career = profile.careers.get(variant.id());
    Ranked {
        who: who(Some(profile)),
        place: players.place(profile, variant).unwrap_or(0).into(),
        rating: profile.rating(variant).unwrap_or(0),
        tally: tally(career.map(|career| career.against_people).unwrap_or_default()),
    }
}

fn tally(Tally { wins, draws, losses }: Tally) -> ui::Tally {
    ui::Tally { wins: int(wins), draws: int(draws), losses: int(losses) }
}
