//! The app's games and people's own words, as PDN tags.

use crate::play::{GameResult, Record, Score, Seat};
use chrono::{DateTime, FixedOffset};
use shashka_rules::any::{Game, PdnGame, Side};

pub const NOTE: &str = "Note";
pub const OPENING: &str = "Opening";
pub const LOCAL_TIME: [&str; 2] = ["Date", "Time"];
pub const UTC_TIME: [&str; 2] = ["UTCDate", "UTCTime"];
/// A tag is one line of the file, so Unicode's line separator stands for a break within it.
const BREAK: &str = "\u{2028}";

/// The tags that a player can edit as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Field {
    White,
    Black,
    Event,
    Date,
}

pub fn player(side: Side) -> &'static str {
    ["White", "Black", "Red"][side as usize]
}

/// The text is empty for a tag that is missing, or that only says that nobody knows.
pub fn text(game: &PdnGame, tag: &str) -> String {
    let known = |value: &&str| tag == NOTE || !value.chars().all(|sign| "?.-".contains(sign));
    game.tag(tag).filter(known).unwrap_or_default().replace(BREAK, "\n")
}

pub fn set_text(game: &mut PdnGame, tag: &'static str, text: &str) {
    // Only a tag that states the rules is refused, and none of ours does.
    let _ = game.set_tag(tag, &text.replace("\r\n", BREAK).replace(['\n', '\r'], BREAK));
}

/// Writes a game that was played here as PDN. Returns `None` if its moves are not legal.
pub fn describe(record: &Record, score: Score, ended: DateTime<FixedOffset>) -> Option<PdnGame> {
    let mut played = Game::new(record.start);
    record.played.iter().try_for_each(|route| played.play(route.as_move())).ok()?;
    let mut game = PdnGame::from(&played);
    if score.result != GameResult::Unfinished {
        game.set_winner(score.result.winner());
    }
    for &side in record.variant().sides() {
        let name = match record.seats[side] {
            Seat::Person | Seat::Remote => record.names[side].clone(),
            Seat::Computer(level) => format!("Shashka {}", level.number()),
        };
        set_text(&mut game, player(side), &name);
    }
    for ([date, time], at) in [(LOCAL_TIME, ended.naive_local()), (UTC_TIME, ended.naive_utc())] {
        set_text(&mut game, date, &at.format("%Y.%m.%d").to_string());
        set_text(&mut game, time, &at.format("%H:%M:%S").to_string());
    }
    if let Some(clock) = record.agreed.clock {
        let control = format!("{}+{}", clock.base.as_secs(), clock.increment.as_secs());
        set_text(&mut game, "TimeControl", &control);
    }
    Some(game)
}
