//! The New game screen, and the other ways to begin a game: rematch and next level.

use super::context::Context;
use super::models::{chosen_side, int, is_of_three};
use super::settings;
use super::shell::{Handle, Shell};
use super::variants::{self, MOST_PLAYED};
use rand::RngExt;
use shashka_core::play::{Agreed, Clock, GameId, Record, Seat};
use shashka_core::settings::ColorChoice;
use shashka_engine::Level;
use shashka_rules::any::{BySide, Position, Side, Variant};
use shashka_ui::{AppWindow, Game, NewGame, Preferences, Study};
use slint::ComponentHandle;
use std::time::Duration;

pub fn connect(ui: &AppWindow, handle: &Handle) {
    let screen = ui.global::<NewGame>();
    screen.on_start(handle.on(start_as_chosen));
    screen.on_replace(handle.on(|shell| {
        shell.context.ui.global::<NewGame>().set_asking(false);
        shell.waiting_game.take().into_iter().for_each(|record| shell.start_game(record));
    }));
    ui.global::<Game>().on_rematch(handle.on(|shell| {
        if !shell.in_game(|game, context| game.toggle_rematch(context)) {
            play_again(shell, |level| level);
        }
    }));
    ui.global::<Game>().on_change_level(handle.on_value(change_level));
}

pub fn offer_opponent(context: &Context, two_players: bool) {
    context.ui.global::<Preferences>().set_two_players(two_players);
}

/// Offers the most played variants, and before them the chosen one if it is another.
pub fn show(context: &Context) {
    let chosen = context.settings.variant;
    let usual = MOST_PLAYED.iter().map(|&variant| Variant::from(variant));
    let place = usual.clone().position(|variant| variant == chosen);
    let offered: Vec<Variant> =
        place.is_none().then_some(chosen).into_iter().chain(usual).collect();
    let screen = context.ui.global::<NewGame>();
    screen.set_variants(variants::starts(&offered));
    screen.set_chosen_place(int(place.unwrap_or_default()));
}

/// Asks first, if that would end a game in progress.
pub fn begin(shell: &mut Shell, mut record: Record) {
    let players = &shell.context.players;
    if let Some((side, profile)) = record.solo().zip(players.get(players.current)) {
        (record.names[side], record.profiles[side]) = (profile.name.clone(), Some(profile.id));
    }
    let open = shell.game.as_ref().map(|game| game.record());
    if open.is_some_and(|open| open.ending.is_none() && open.counts()) {
        shell.waiting_game = Some(record);
        return shell.context.ui.global::<NewGame>().set_asking(true);
    }
    shell.start_game(record);
}

/// Against the lowest level, with the first move and nothing else agreed.
pub fn begin_gently(shell: &mut Shell, variant: impl Into<Variant>) {
    let (variant, seed) = (variant.into(), shell.context.rng.random());
    let seats = against_computer(variant.first_mover(), Level::LOWEST);
    begin(shell, Record::new(new_id(), Position::start(variant), seats, false, seed));
}

/// Against the computer, as the dialog for that has it.
pub fn begin_from(shell: &mut Shell, start: Position) {
    let context = &mut shell.context;
    let side = chosen_side(context.ui.global::<Study>().get_play_as());
    let seats = against_computer(side, context.settings.level);
    let record = Record::new(new_id(), start, seats, false, context.rng.random());
    begin(shell, record);
}

fn start_as_chosen(shell: &mut Shell) {
    let context = &mut shell.context;
    let (seats, mut chosen) = (chosen_seats(context), context.settings.clone());
    let start = Position::start(chosen.variant.with_captures_optional(chosen.captures_optional));
    let mut record = Record::new(new_id(), start, seats, false, context.rng.random());
    let base = Duration::from_secs(60 * u64::from(chosen.clock_minutes.get()));
    let clock = Clock::new(base, Duration::from_secs(chosen.clock_increment.into()));
    record.agreed = Agreed {
        touch_move: chosen.touch_move,
        unaided: chosen.unaided,
        clock: chosen.clock.then_some(clock),
    };
    let people: Vec<Side> = record.people().filter(|_| record.solo().is_none()).collect();
    record.board_turns = chosen.board_turns && !people.is_empty();
    for side in people {
        let (name, id) = chosen.seat(side);
        let profile = context.players.get(*id);
        record.names[side] = profile.map_or(&*name, |profile| &profile.name).clone();
        record.profiles[side] = profile.map(|profile| profile.id);
    }
    begin(shell, record);
}

fn play_again(shell: &mut Shell, adjust: impl Fn(Level) -> Level) {
    let Some(last) = shell.game.as_ref().map(|game| game.record().clone()) else { return };
    let by_lot = shell.context.settings.color == ColorChoice::Lot
        && last.character.is_none()
        && !is_of_three(last.variant());
    let swapped = last.solo().is_some_and(|side| by_lot && side != person_side(&mut shell.context));
    let was = |side: Side| side.color().filter(|_| swapped).map_or(side, |color| (!color).into());
    let seat =
        |side| last.seats[was(side)].level().map(&adjust).map_or(Seat::Person, Seat::Computer);
    let seed = shell.context.rng.random();
    let clock = last.agreed.clock.map(|clock| Clock::new(clock.base, clock.increment));
    shell.start_game(Record {
        names: BySide::from_fn(|side| last.names[was(side)].clone()),
        profiles: BySide::from_fn(|side| last.profiles[was(side)]),
        character: last.character,
        agreed: Agreed { clock, ..last.agreed },
        ..Record::new(new_id(), last.start, BySide::from_fn(seat), last.board_turns, seed)
    });
}

fn change_level(shell: &mut Shell, by: i32) {
    play_again(shell, |level| {
        Level::new(level.number().saturating_add_signed(by as i8)).unwrap_or(level)
    });
    if let Some(level) = shell.game.as_ref().and_then(|game| game.record().level()) {
        shell.context.settings.level = level;
        settings::save(&shell.context);
    }
}

fn chosen_seats(context: &mut Context) -> BySide<Seat> {
    let (level, mut computers) = (context.settings.level, context.settings.computers);
    if is_of_three(context.settings.variant) {
        BySide::from_fn(
            |side| if *computers.at(side) { Seat::Computer(level) } else { Seat::Person },
        )
    } else if context.ui.global::<Preferences>().get_two_players() {
        BySide::default()
    } else {
        against_computer(person_side(context), level)
    }
}

fn person_side(context: &mut Context) -> Side {
    match context.settings.color {
        ColorChoice::White => Side::White,
        ColorChoice::Black => Side::Black,
        ColorChoice::Lot => [Side::White, Side::Black][usize::from(context.rng.random::<bool>())],
    }
}

fn against_computer(person: Side, level: Level) -> BySide<Seat> {
    BySide::from_fn(|side| if side == person { Seat::Person } else { Seat::Computer(level) })
}

/// Ids do not follow the seed, or two runs with one seed would overwrite each other's games.
pub fn new_id() -> GameId {
    GameId(rand::random())
}
