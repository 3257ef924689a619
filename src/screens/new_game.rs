//! The New game screen, and the other ways to begin a game: rematch and next level.

use super::context::Context;
use super::models::int;
use super::shell::{Handle, Shell};
use super::{art, settings};
use crate::play::{Record, Seat};
use crate::store::ColorChoice;
use rand::RngExt;
use shashka_engine::Level;
use shashka_rules::{ByColor, Color, Position, Variant};
use shashka_ui::{AppWindow, Game, NewGame, Preferences};
use slint::{ComponentHandle, ModelRc, VecModel};

pub fn connect(ui: &AppWindow, handle: &Handle) {
    let screen = ui.global::<NewGame>();
    let starts = Variant::ALL.iter().map(|&variant| art::diagram(&Position::start(variant)));
    screen.set_variants(ModelRc::new(VecModel::from_iter(starts)));
    screen.on_replace(handle.on(start_as_chosen));
    screen.on_start(handle.on(|shell| {
        let open = shell.game.as_ref().map(|game| game.record());
        match open.is_some_and(|record| record.ending.is_none() && record.counts()) {
            true => shell.context.ui.global::<NewGame>().set_asking(true),
            false => start_as_chosen(shell),
        }
    }));
    ui.global::<Game>().on_rematch(handle.on(|shell| play_again(shell, |level| level)));
    ui.global::<Game>().on_next_level(handle.on(step_up));
}

pub fn offer_opponent(context: &Context, two_players: bool) {
    context.ui.global::<Preferences>().set_two_players(two_players);
}

pub fn show(context: &Context) {
    let place = Variant::ALL.iter().position(|&variant| variant == context.settings.variant);
    context.ui.global::<NewGame>().set_chosen_place(int(place.unwrap_or_default()));
}

fn start_as_chosen(shell: &mut Shell) {
    let context = &mut shell.context;
    context.ui.global::<NewGame>().set_asking(false);
    let two_players = context.ui.global::<Preferences>().get_two_players();
    let computer = (!two_players).then(|| (!person_color(context), context.settings.level));
    let (variant, board_turns) = (context.settings.variant, context.settings.board_turns);
    start(shell, variant, computer, board_turns);
}

fn play_again(shell: &mut Shell, adjust: impl Fn(Level) -> Level) {
    let Some(last) = shell.game.as_ref().map(|game| game.record().clone()) else { return };
    let computer = last.computer().map(|(side, level)| {
        let by_lot = shell.context.settings.color == ColorChoice::Lot;
        (if by_lot { !person_color(&mut shell.context) } else { side }, adjust(level))
    });
    start(shell, last.start.variant(), computer, last.board_turns);
}

fn step_up(shell: &mut Shell) {
    play_again(shell, |level| level.next().unwrap_or(level));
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

fn start(shell: &mut Shell, variant: Variant, computer: Option<(Color, Level)>, turns: bool) {
    let seats = ByColor::from_fn(|color| match computer {
        Some((side, level)) if side == color => Seat::Computer(level),
        _ => Seat::Person,
    });
    let (board_turns, seed) = (turns && computer.is_none(), shell.context.rng.random());
    let mut record = Record::new(Position::start(variant), seats, board_turns, seed);
    if computer.is_none() {
        let settings = &shell.context.settings;
        record.names = ByColor::new(settings.white_name.clone(), settings.black_name.clone());
    }
    shell.start_game(record);
}
