//! How two copies of a game are known to be the same game.

use chrono::NaiveDateTime;
use shashka_core::library::tags::{self, LOCAL_TIME, UTC_TIME};
use shashka_rules::any::PdnGame;
use siphasher::sip::SipHasher13;

/// Returns the id of a written game. If the game gives its time in UTC, its local time is ignored.
pub fn of(game: &PdnGame) -> u64 {
    let is_dated_in_utc = UTC_TIME.iter().all(|name| game.tag(name).is_some());
    fingerprint_without(game, if is_dated_in_utc { &LOCAL_TIME } else { &[] })
}

/// Returns a fingerprint of all but the game's time, and its local time in seconds. Earlier releases
/// exported games with a local time only.
pub fn timeless(game: &PdnGame) -> Option<(u64, i64)> {
    let written = format!("{} {}", game.tag(LOCAL_TIME[0])?, game.tag(LOCAL_TIME[1])?);
    let time = NaiveDateTime::parse_from_str(&written, "%Y.%m.%d %H:%M:%S").ok()?;
    Some((fingerprint_without(game, &[LOCAL_TIME, UTC_TIME].concat()), time.and_utc().timestamp()))
}

pub fn fingerprint(bytes: impl AsRef<[u8]>) -> u64 {
    SipHasher13::new().hash(bytes.as_ref())
}

fn fingerprint_without(game: &PdnGame, names: &[&'static str]) -> u64 {
    if names.is_empty() {
        return fingerprint(game.to_string());
    }
    let mut game = game.clone();
    for name in names {
        tags::set_text(&mut game, name, "");
    }
    fingerprint(game.to_string())
}
