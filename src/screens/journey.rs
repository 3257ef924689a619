//! The Looking-Glass journey's screen, and its characters as the others show them.

use super::context::Context;
use super::models::{int, list};
use super::new_game;
use super::shell::{Handle, Shell};
use rand::RngExt;
use shashka_core::learn::{self, Mood, Voice};
use shashka_core::play::{Character, Record};
use shashka_core::profiles::Progress;
use shashka_rules::Game;
use shashka_ui::{AppWindow, Guest, Journey, Screen, Stop};
use slint::{ComponentHandle, SharedString};

pub fn connect(ui: &AppWindow, handle: &Handle) {
    ui.global::<Journey>().on_meet(handle.on_value(|shell, place: i32| {
        Character::ALL
            .get(place as usize)
            .into_iter()
            .for_each(|&character| meet(shell, character));
    }));
}

pub fn show(context: &Context) {
    let (ui, progress) = (&context.ui, context.progress());
    let stops = Character::ALL.map(|character| Stop {
        id: character.id().into(),
        about: Voice(character).about().into(),
        level: character.level().number().into(),
        open: learn::is_open(character, progress),
        beaten: progress.beaten.contains(&character),
    });
    ui.global::<Journey>().set_stops(list(stops));
    ui.global::<Journey>().set_beaten(int(progress.beaten.len()));
}

/// The first who is not yet beaten, or else the last.
pub fn next_character(progress: &Progress) -> Character {
    let unbeaten = Character::ALL.into_iter().find(|it| !progress.beaten.contains(it));
    unbeaten.unwrap_or(Character::Queen)
}

/// Empty for nobody.
pub fn id(character: Option<Character>) -> SharedString {
    character.map_or("", Character::id).into()
}

pub fn guest(voice: &Voice, record: &Record, game: &Game) -> Guest {
    let (mood, line) = voice.remark(record, game);
    let mood = match mood {
        Mood::Calm => "calm",
        Mood::Thinking => "thinking",
        Mood::Glad => "glad",
        Mood::Upset => "upset",
        Mood::Surprised => "surprised",
    };
    Guest { id: id(record.character), mood: mood.into(), line: line.unwrap_or_default().into() }
}

/// Goes on with the open game, if it is against this character.
fn meet(shell: &mut Shell, character: Character) {
    let open = shell.game.as_ref().map(|game| game.record());
    let open = open.filter(|open| open.owner() == shell.context.players.current);
    if open.is_some_and(|open| open.ending.is_none() && open.character == Some(character)) {
        return shell.open(Screen::Game);
    }
    let seed = shell.context.rng.random();
    new_game::begin(shell, learn::game_against(character, new_game::new_id(), seed));
}
