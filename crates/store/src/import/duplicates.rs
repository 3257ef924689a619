//! Which games the history has already, as they came and as any release would have exported them.

use crate::database::{Progress, Reader};
use crate::error::Result;
use crate::records::identity;
use shashka_core::library::tags;
use shashka_rules::any::PdnGame;
use std::collections::{HashMap, HashSet};

pub struct KnownGames {
    ids: HashSet<u64>,
    /// The local times of the games that were played here, by a fingerprint of all the rest.
    played: HashMap<u64, Vec<i64>>,
}

impl KnownGames {
    pub fn of(reader: &Reader, progress: Progress) -> Result<Self> {
        let ids = reader.all_ids()?.into_iter().collect();
        let mut known = Self { ids, played: HashMap::new() };
        for number in reader.games_with_own_text()? {
            progress(0, 1)?;
            let entry = reader.entry(number)?;
            // The game may have been exported before it had its note, or its comments.
            let annotated = entry.annotation.as_deref().and_then(PdnGame::from_stored);
            for mut game in annotated.into_iter().chain(entry.original()) {
                for note in HashSet::from(["", &entry.note]) {
                    tags::set_text(&mut game, tags::NOTE, note);
                    known.remember(&game, entry.played.is_some());
                }
            }
        }
        Ok(known)
    }

    /// Returns whether the game is new. From now on it is known.
    pub fn insert(&mut self, id: u64, game: &PdnGame) -> bool {
        !self.has_older_form(game) && self.ids.insert(id)
    }

    fn remember(&mut self, game: &PdnGame, is_played_here: bool) {
        self.ids.insert(identity::of(game));
        if is_played_here && let Some((rest, time)) = identity::timeless(game) {
            self.played.entry(rest).or_default().push(time);
        }
    }

    /// Besides its id, a game may be known by what an earlier release made of it.
    fn has_older_form(&self, game: &PdnGame) -> bool {
        if game.tag(tags::UTC_TIME[1]).is_some() {
            return self.ids.contains(&identity::fingerprint(game.to_string()));
        }
        identity::timeless(game).is_some_and(|(rest, time)| {
            self.played.get(&rest).into_iter().flatten().any(|&own| may_coincide(own, time))
        })
    }
}

/// Whether two local times can be one moment in two time zones.
fn may_coincide(one: i64, other: i64) -> bool {
    let apart = one.abs_diff(other);
    apart <= 26 * 3600 && apart.is_multiple_of(15 * 60)
}
