//! A game as it is stored, both while it is open and in the history.

use super::document::{Format, SMALL};
use super::settings::{level_number, variant_id};
use crate::play::{
    Agreed, Cause, Character, Clock, Ending, GameId, ProfileId, Record, Seat, Standing,
};
use serde::{Deserialize, Serialize};
use shashka_engine::Level;
use shashka_rules::{ByColor, Color, Position, Route, Variant};
use std::ops::Not;
use std::time::Duration;

pub const FORMAT: Format = Format { name: "shashka-game", version: 3, most_bytes: SMALL };

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameFile {
    pub id: u64,
    /// The last change, in seconds since 1970.
    pub saved: i64,
    #[serde(with = "variant_id")]
    pub variant: Variant,
    white: Player,
    black: Player,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    character: Option<Character>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    white_name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    black_name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    white_profile: Option<ProfileId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    black_profile: Option<ProfileId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    white_standing: Option<Standing>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    black_standing: Option<Standing>,
    #[serde(default)]
    board_turns: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    captures_optional: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    touch_move: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    unaided: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<ClockFile>,
    #[serde(default)]
    seed: u64,
    /// A FEN, where the game did not begin at the usual start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    /// In long form, a space between them.
    moves: String,
    /// What Redo would play, in order.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    undone: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    end: Option<End>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Player {
    Person,
    Computer(#[serde(with = "level_number")] Level),
}

/// In milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockFile {
    base: u32,
    increment: u32,
    white: u32,
    black: u32,
}

impl From<Clock> for ClockFile {
    fn from(Clock { base, increment, left }: Clock) -> Self {
        let times = [base, increment, left[Color::White], left[Color::Black]];
        let [base, increment, white, black] =
            times.map(|time| time.as_millis().try_into().unwrap_or(u32::MAX));
        Self { base, increment, white, black }
    }
}

impl From<ClockFile> for Clock {
    fn from(ClockFile { base, increment, white, black }: ClockFile) -> Self {
        let [base, increment, white, black] =
            [base, increment, white, black].map(|time| Duration::from_millis(time.into()));
        Self { base, increment, left: ByColor::new(white, black) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct End {
    result: Verdict,
    reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    White,
    Black,
    Draw,
    Unfinished,
}

impl Verdict {
    /// Of a game that has a result.
    pub fn won_by(winner: Option<Color>) -> Self {
        match winner {
            Some(Color::White) => Verdict::White,
            Some(Color::Black) => Verdict::Black,
            None => Verdict::Draw,
        }
    }

    pub fn of(ending: Ending) -> Self {
        if ending.cause == Cause::Unfinished {
            Verdict::Unfinished
        } else {
            Self::won_by(ending.winner)
        }
    }

    pub fn winner(self) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| Self::won_by(Some(color)) == self)
    }

    /// `None` for an unfinished game.
    pub fn for_side(self, side: Color) -> Option<Fortune> {
        match self.winner() {
            Some(winner) => Some(if winner == side { Fortune::Win } else { Fortune::Loss }),
            None => (self == Verdict::Draw).then_some(Fortune::Draw),
        }
    }
}

/// A result as one of the players sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fortune {
    Win,
    Draw,
    Loss,
}

impl GameFile {
    pub fn of(record: &Record) -> Self {
        let variant = record.start.variant();
        let player = |color| match record.seats[color] {
            Seat::Person => Player::Person,
            Seat::Computer(level) => Player::Computer(level),
        };
        let end =
            record.ending.map(|it| End { result: Verdict::of(it), reason: it.cause.id().into() });
        Self {
            id: record.id.0,
            saved: chrono::Utc::now().timestamp(),
            variant,
            white: player(Color::White),
            black: player(Color::Black),
            character: record.character,
            white_name: record.names[Color::White].clone(),
            black_name: record.names[Color::Black].clone(),
            white_profile: record.profiles[Color::White],
            black_profile: record.profiles[Color::Black],
            white_standing: record.standings[Color::White],
            black_standing: record.standings[Color::Black],
            board_turns: record.board_turns,
            captures_optional: variant.captures_optional(),
            touch_move: record.agreed.touch_move,
            unaided: record.agreed.unaided,
            clock: record.agreed.clock.map(ClockFile::from),
            seed: record.seed,
            start: record.is_set_up().then(|| record.start.fen()),
            moves: write_routes(record.played.iter()),
            undone: write_routes(record.undone.iter().rev()),
            end,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.end.as_ref().map(|end| end.result)
    }

    pub fn names(&self) -> [&str; 2] {
        [&self.white_name, &self.black_name]
    }

    pub fn profiles(&self) -> ByColor<Option<ProfileId>> {
        ByColor::new(self.white_profile, self.black_profile)
    }

    /// The computer's side.
    pub fn computer(&self) -> Option<Color> {
        let players = ByColor::new(self.white, self.black);
        Color::BOTH.into_iter().find(|&color| players[color] != Player::Person)
    }

    /// The moves and the seats, but not the end, with the position that they lead to.
    /// `None` if they are not legal.
    pub fn replay(&self) -> Option<(Record, Position)> {
        let variant = self.variant.with_captures_optional(self.captures_optional);
        let start = match &self.start {
            Some(fen) => Position::from_fen(variant, fen).ok()?,
            None => Position::start(variant),
        };
        let (played, last) = read_routes(start, &self.moves)?;
        let (mut undone, _) = read_routes(last, &self.undone)?;
        undone.reverse();
        let seat = |player| match player {
            Player::Person => Seat::Person,
            Player::Computer(level) => Seat::Computer(level),
        };
        let seats = ByColor::new(seat(self.white), seat(self.black));
        let fresh = Record::new(start, seats, self.board_turns, self.seed);
        let agreed = Agreed {
            touch_move: self.touch_move,
            unaided: self.unaided,
            clock: self.clock.map(Clock::from),
        };
        let names = ByColor::new(self.white_name.clone(), self.black_name.clone());
        let character = self.character.filter(|_| fresh.computer().is_some());
        let (id, profiles) = (GameId(self.id), self.profiles());
        let standings = ByColor::new(self.white_standing, self.black_standing);
        let record =
            Record { id, character, names, profiles, standings, agreed, played, undone, ..fresh };
        Some((record, last))
    }
}

fn write_routes<'a>(routes: impl Iterator<Item = &'a Route>) -> String {
    routes.map(Route::to_string).collect::<Vec<_>>().join(" ")
}

fn read_routes(mut position: Position, text: &str) -> Option<(Vec<Route>, Position)> {
    let mut routes = Vec::new();
    for word in text.split_whitespace() {
        let route = position.parse_route(word).ok()?;
        position = position.play(route.as_move()).ok()?;
        routes.push(route);
    }
    Some((routes, position))
}
