//! The New game screen, and the other ways to begin a game: rematch and next level.

use super::context::Context;
use super::models::int;
use super::settings;
use super::shell::{Handle, Shell};
use super::variants::{self, MOST_PLAYED};
use crate::play::{Agreed, Clock, Record, Seat};
use crate::store::ColorChoice;
use rand::RngExt;
use shashka_engine::Level;
use shashka_rules::{ByColor, Color, Position, Variant};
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
    ui.global::<Game>().on_rematch(handle.on(|shell| play_again(shell, |level| level)));
    ui.global::<Game>().on_change_level(handle.on_value(change_level));
}

pub fn offer_opponent(context: &Context, two_players: bool) {
    context.ui.global::<Preferences>().set_two_players(two_players);
}

/// Offers the most played variants, and before them the chosen one if it is another.
pub fn show(context: &Context) {
    let chosen = context.settings.variant;
    let place = MOST_PLAYED.iter().position(|&variant| variant == chosen);
    let offered = [place.is_none().then_some(chosen).as_slice(), MOST_PLAYED].concat();
    let screen = context.ui.global::<NewGame>();
    screen.set_variants(variants::starts(&offered));
    screen.set_chosen_place(int(place.unwrap_or_default()));
}

/// Asks first, if that would end a game in progress.
pub fn begin(shell: &mut Shell, mut record: Record) {
    let players = &shell.context.players;
    if let Some(((side, _), profile)) = record.computer().zip(players.get(players.current)) {
        (record.names[!side], record.profiles[!side]) = (profile.name.clone(), Some(profile.id));
    }
    let open = shell.game.as_ref().map(|game| game.record());
    if open.is_some_and(|open| open.ending.is_none() && open.counts()) {
        shell.waiting_game = Some(record);
        return shell.context.ui.global::<NewGame>().set_asking(true);
    }
    shell.start_game(record);
}

/// Against the lowest level, with the first move and nothing else agreed.
pub fn begin_gently(shell: &mut Shell, variant: Variant) {
    let computer = Level::new(1).map(|level| (!variant.first_mover(), level));
    let seed = shell.context.rng.random();
    begin(shell, Record::new(Position::start(variant), seats(computer), false, seed));
}

/// Against the computer, as the dialog for that has it.
pub fn begin_from(shell: &mut Shell, start: Position) {
    let context = &mut shell.context;
    let side =
        if context.ui.global::<Study>().get_play_white() { Color::Black } else { Color::White };
    let record = Record::new(
        start,
        seats(Some((side, context.settings.level))),
        false,
        context.rng.random(),
    );
    begin(shell, record);
}

fn start_as_chosen(shell: &mut Shell) {
    let context = &mut shell.context;
    let two_players = context.ui.global::<Preferences>().get_two_players();
    let computer = (!two_players).then(|| (!person_color(context), context.settings.level));

    let settings = &context.settings;
    let start =
        Position::start(settings.variant.with_captures_optional(settings.captures_optional));
    let board_turns = settings.board_turns && two_players;
    let mut record = Record::new(start, seats(computer), board_turns, context.rng.random());
    let base = Duration::from_secs(60 * u64::from(settings.clock_minutes.get()));
    let clock = Clock::new(base, Duration::from_secs(settings.clock_increment.into()));
    record.agreed = Agreed {
        touch_move: settings.touch_move,
        unaided: settings.unaided,
        clock: settings.clock.then_some(clock),
    };
    if two_players {
        record.names = ByColor::new(settings.white_name.clone(), settings.black_name.clone());
        for (side, id) in
            [(Color::White, settings.white_profile), (Color::Black, settings.black_profile)]
        {
            if let Some(profile) = context.players.get(id) {
                (record.names[side], record.profiles[side]) = (profile.name.clone(), id);
            }
        }
    }
    begin(shell, record);
}

fn play_again(shell: &mut Shell, adjust: impl Fn(Level) -> Level) {
    let Some(last) = shell.game.as_ref().map(|game| game.record().clone()) else { return };
    let computer = last.computer().map(|(side, level)| {
        let by_lot = shell.context.settings.color == ColorChoice::Lot && last.character.is_none();
        (if by_lot { !person_color(&mut shell.context) } else { side }, adjust(level))
    });
    let fresh =
        Record::new(last.start, seats(computer), last.board_turns, shell.context.rng.random());
    let clock = last.agreed.clock.map(|clock| Clock::new(clock.base, clock.increment));
    let swapped = computer.map(|it| it.0) != last.computer().map(|it| it.0);
    let was = |side: Color| if swapped { !side } else { side };
    shell.start_game(Record {
        names: ByColor::from_fn(|side| last.names[was(side)].clone()),
        profiles: ByColor::from_fn(|side| last.profiles[was(side)]),
        character: last.character,
        agreed: Agreed { clock, ..last.agreed },
        ..fresh
    });
}

fn change_level(shell: &mut Shell, by: i32) {
    play_again(shell, |level| {
        Level::new(level.number().saturating_add_signed(by as i8)).unwrap_or(level)
    });
    if let Some((_, level)) = shell.game.as_ref().and_then(|game| game.record().computer()) {
        shell.context.settings.level = level;
        settings::save(&shell.context);
    }
}

fn person_color(context: &mut Context) -> Color {
    match context.settings.color {
        ColorChoice::White => Color::White,
        ColorChoice::Black => Color::Black,
        ColorChoice::Lot => Color::BOTH[usize::from(context.rng.random::<bool>())],
    }
}

fn seats(computer: Option<(Color, Level)>) -> ByColor<Seat> {
    ByColor::from_fn(|color| match computer {
        Some((side, level)) if side == color => Seat::Computer(level),
        _ => Seat::Person,
    })
}
