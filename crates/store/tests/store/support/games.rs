//! Games, profiles and settings.

use shashka_core::online::Access;
use shashka_core::play::{Cause, Ending, GameId, LiveGame, ProfileId, Record, Seat, Touch};
use shashka_core::ports::storage::{Change, Input, Job};
use shashka_core::profiles::{Players, Profile};
use shashka_core::settings::Settings;
use shashka_engine::Level;
use shashka_rules::any::{BySide, Side};
use shashka_rules::{Position, Variant};

pub const AT: i64 = 1_789_284_800;
pub const TOKEN: &str = "a-secret-token";

/// An open game of Russian draughts between two people, of up to four plies.
pub fn game(id: u64, plies: usize) -> Record {
    let start = Position::start(Variant::RUSSIAN);
    let mut live =
        LiveGame::resume(Record::new(GameId(id), start, BySide::default(), false, 0)).unwrap();
    for text in &["c3-d4", "b6-a5", "b2-c3", "c7-b6"][..plies] {
        live.touch(&Touch::Text(text.to_string())).unwrap();
    }
    live.record().clone()
}

pub fn ended(record: Record, winner: Option<Side>) -> Record {
    let cause = if winner.is_some() { Cause::Resigned } else { Cause::Agreed };
    Record { ending: Some(Ending { winner, cause, out: None }), ..record }
}

/// A game that White has won.
pub fn won(id: u64) -> Record {
    ended(game(id, 3), Some(Side::White))
}

pub fn named(record: Record, white: &str, black: &str) -> Record {
    Record { names: BySide::new(white.into(), black.into()), ..record }
}

pub fn against_computer(record: Record, white: Option<ProfileId>) -> Record {
    let seats = BySide::new(Seat::Person, Seat::Computer(Level::new(2).unwrap()));
    Record { seats, profiles: BySide::new(white, None), ..record }
}

pub fn save(record: Record) -> Change {
    Change::Game { record: Box::new(record), at: AT }
}

pub fn profile(id: u32) -> Option<ProfileId> {
    Some(ProfileId(id.try_into().unwrap()))
}

/// The profiles are numbered from 1.
pub fn players(names: &[&str]) -> Players {
    let new = |(name, id): (&&str, u32)| Profile {
        id: profile(id).unwrap(),
        name: (*name).into(),
        picture: 1,
        progress: Default::default(),
        careers: Default::default(),
    };
    Players { current: profile(1), profiles: names.iter().zip(1..).map(new).collect() }
}

pub fn level(number: u8) -> Change {
    Change::Settings(Settings { level: Level::new(number).unwrap(), ..Settings::default() })
}

pub fn signed_in() -> Change {
    let mut access = Access::default();
    access.set_token(None, Some(TOKEN.into()));
    Change::Access(access)
}

pub fn paste(text: &str) -> Job {
    Job::Import(vec![Input::Pasted(text.into())])
}

/// Imports games that differ in their Round tag.
pub fn rounds(count: usize) -> Job {
    let game = |round| format!("[GameType \"25\"]\n[Round \"round-{round}.\"]\n1. c3-d4 *\n");
    paste(&(0..count).map(game).collect::<String>())
}
