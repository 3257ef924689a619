//! The app's games and people's own words, as PDN tags.

use crate::game_file::GameFile;
use chrono::{DateTime, Local, NaiveDateTime};
use shashka_core::play::GameResult;
use shashka_core::play::Seat;
use shashka_rules::any::{Game, PdnGame, Side};
use siphasher::sip::SipHasher13;

pub const NOTE: &str = "Note";
const LOCAL_TAGS: [&str; 2] = ["Date", "Time"];
const UTC_TAGS: [&str; 2] = ["UTCDate", "UTCTime"];
/// A tag is one line of the file, so Unicode's line separator stands for a break within it.
const BREAK: &str = "\u{2028}";

pub fn player(side: Side) -> &'static str {
    ["White", "Black", "Red"][side as usize]
}

/// Empty for a tag that is missing, or that only says that nobody knows.
pub fn text(game: &PdnGame, tag: &str) -> String {
    let known = |value: &&str| tag == NOTE || !value.chars().all(|sign| "?.-".contains(sign));
    game.tag(tag).filter(known).unwrap_or_default().replace(BREAK, "\n")
}

pub fn set_text(game: &mut PdnGame, tag: &'static str, text: &str) {
    // Refused only for a name that states the rules, and none of ours does.
    let _ = game.set_tag(tag, &text.replace("\r\n", BREAK).replace(['\n', '\r'], BREAK));
}

pub fn local_time(seconds: i64) -> DateTime<Local> {
    // Years beyond these cannot be shifted into a time zone.
    DateTime::from_timestamp(seconds.clamp(0, 1 << 37), 0).unwrap_or_default().with_timezone(&Local)
}

/// The same for two copies of a game. A game that gives its time in UTC is the same whatever local
/// time it gives.
pub fn identity(game: &PdnGame) -> u64 {
    let is_dated_in_utc = UTC_TAGS.iter().all(|name| game.tag(name).is_some());
    fingerprint_without(game, if is_dated_in_utc { &LOCAL_TAGS } else { &[] })
}

/// For a game that has only a local time, as earlier releases exported theirs: a fingerprint of all
/// the rest, and that time in seconds.
pub fn timeless_identity(game: &PdnGame) -> Option<(u64, i64)> {
    let written = format!("{} {}", game.tag(LOCAL_TAGS[0])?, game.tag(LOCAL_TAGS[1])?);
    let time = NaiveDateTime::parse_from_str(&written, "%Y.%m.%d %H:%M:%S").ok()?;
    Some((fingerprint_without(game, &[LOCAL_TAGS, UTC_TAGS].concat()), time.and_utc().timestamp()))
}

/// Whether two local times can be one moment in two time zones.
pub fn may_coincide(one: i64, other: i64) -> bool {
    let apart = one.abs_diff(other);
    apart <= 26 * 3600 && apart.is_multiple_of(15 * 60)
}

pub fn fingerprint(pdn: &str) -> u64 {
    SipHasher13::new().hash(pdn.as_bytes())
}

fn fingerprint_without(game: &PdnGame, tags: &[&'static str]) -> u64 {
    if tags.is_empty() {
        return fingerprint(&game.to_string());
    }
    let mut game = game.clone();
    tags.iter().for_each(|tag| set_text(&mut game, tag, ""));
    fingerprint(&game.to_string())
}

pub fn describe(file: &GameFile) -> Option<PdnGame> {
    let (record, _) = file.replay()?;
    let mut played = Game::new(record.start);
    record.played.iter().try_for_each(|route| played.play(route.as_move())).ok()?;
    let (mut game, ended) = (PdnGame::from(&played), local_time(file.saved));
    let result = file.score().map(|score| score.result);
    if let Some(result) = result.filter(|&result| result != GameResult::Unfinished) {
        game.set_winner(result.winner());
    }
    for &side in record.variant().sides() {
        let tag = player(side);
        match record.seats[side] {
            Seat::Person | Seat::Remote => set_text(&mut game, tag, &record.names[side]),
            Seat::Computer(level) => {
                set_text(&mut game, tag, &format!("Shashka {}", level.number()))
            }
        }
    }
    set_text(&mut game, "Date", &ended.format("%Y.%m.%d").to_string());
    set_text(&mut game, "Time", &ended.format("%H:%M:%S").to_string());
    set_text(&mut game, UTC_TAGS[0], &ended.to_utc().format("%Y.%m.%d").to_string());
    set_text(&mut game, UTC_TAGS[1], &ended.to_utc().format("%H:%M:%S").to_string());
    if let Some(clock) = record.agreed.clock {
        let control = format!("{}+{}", clock.base.as_secs(), clock.increment.as_secs());
        set_text(&mut game, "TimeControl", &control);
    }
    Some(game)
}
