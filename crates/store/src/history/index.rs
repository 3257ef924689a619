//! Where each game is in the log. On disk it is only a cache: a bad one is made again.

use super::{Change, Facts, Source};
use crate::disk::{self, Disk};
use std::collections::HashMap;
use std::path::Path;

/// The format's name and version. Little-endian 64-bit words follow: the bytes of log covered,
/// the seal, eight words for each game, and a checksum of all before it.
const MAGIC: [u8; 8] = *b"shindex4";

#[derive(Clone, Copy)]
pub struct Place {
    pub id: u64,
    /// Where its lines begin in the log, or 0 for one that it does not have.
    pub game: u64,
    pub note: u64,
    pub annotation: u64,
    pub favourite: bool,
    pub deleted: bool,
    pub facts: Facts,
}

impl Place {
    fn pack(&self) -> [u64; 8] {
        let (flags, [kinds, two, red]) =
            (u64::from(self.favourite) | u64::from(self.deleted) << 1, self.facts.pack());
        [self.id, self.game, self.note, self.annotation, flags, kinds, two, red]
    }

    fn unpack([id, game, note, annotation, flags, kinds, two, red]: [u64; 8]) -> Self {
        let (favourite, deleted) = (flags & 1 != 0, flags & 2 != 0);
        Self {
            id,
            game,
            note,
            annotation,
            favourite,
            deleted,
            facts: Facts::unpack([kinds, two, red]),
        }
    }
}

/// As much of a change as the index needs.
pub struct Step {
    id: u64,
    offset: u64,
    effect: Effect,
}

enum Effect {
    Game(Facts),
    Favourite(bool),
    Note,
    Annotation,
    Deleted(bool),
}

impl Step {
    pub fn of(change: &Change, offset: u64) -> Self {
        let (id, effect) = match *change {
            Change::Game(ref game) => (game.id, Effect::Game(Facts::of_played(game))),
            Change::Written(ref game) => (game.id, Effect::Game(Facts::of_written(game))),
            Change::Favourite { id, on } => (id, Effect::Favourite(on)),
            Change::Note { id, .. } => (id, Effect::Note),
            Change::Annotation { id, .. } => (id, Effect::Annotation),
            Change::Deleted { id, on } => (id, Effect::Deleted(on)),
        };
        Self { id, offset, effect }
    }
}

#[derive(Default)]
pub struct Index {
    covered: u64,
    /// A checksum of the log's last covered bytes.
    pub seal: u32,
    /// Oldest first.
    places: Vec<Place>,
    rows: HashMap<u64, usize>,
    unwritten: usize,
}

impl Index {
    pub fn covering(covered: u64) -> Self {
        Self { covered, unwritten: 1, ..Self::default() }
    }

    /// How much of the log it accounts for.
    pub fn covered(&self) -> u64 {
        self.covered
    }

    pub fn places(&self) -> &[Place] {
        &self.places
    }

    pub fn place(&self, id: u64) -> Option<&Place> {
        self.places.get(*self.rows.get(&id)?)
    }

    pub fn apply(&mut self, batch: impl Iterator<Item = Step>, covered: u64) {
        for Step { id, offset, effect } in batch {
            self.unwritten += 1;
            let known = self.rows.get(&id).and_then(|&row| self.places.get_mut(row));
            match (effect, known) {
                // A game that is filed twice stays as it was. One imported after deletion is new.
                (Effect::Game(facts), Some(known))
                    if !known.deleted || facts.source != Source::Written =>
                {
                    (known.game, known.facts) = (offset, facts);
                }
                (Effect::Game(facts), _) => {
                    let (note, annotation, favourite, deleted) = Default::default();
                    self.rows.insert(id, self.places.len());
                    self.places.push(Place {
                        id,
                        game: offset,
                        note,
                        annotation,
                        favourite,
                        deleted,
                        facts,
                    });
                }
                (Effect::Favourite(on), Some(known)) => known.favourite = on,
                (Effect::Note, Some(known)) => known.note = offset,
                (Effect::Annotation, Some(known)) => known.annotation = offset,
                (Effect::Deleted(on), Some(known)) => known.deleted = on,
                (_, None) => {}
            }
        }
        self.covered = covered;
    }

    pub fn read(path: &Path) -> Option<Self> {
        let bytes = std::fs::read(path).ok()?;
        let (checked, checksum) = bytes.split_last_chunk::<8>()?;
        if u64::from_le_bytes(*checksum) != u64::from(crc32fast::hash(checked)) {
            return None;
        }
        let ([MAGIC, covered, seal, games @ ..], []) = checked.as_chunks::<8>() else {
            return None;
        };
        let games = games.as_chunks::<8>().0.iter().map(|words| words.map(u64::from_le_bytes));
        let places: Vec<Place> = games.map(Place::unpack).collect();
        Some(Self {
            covered: u64::from_le_bytes(*covered),
            seal: u64::from_le_bytes(*seal).try_into().ok()?,
            rows: places.iter().enumerate().map(|(row, place)| (place.id, row)).collect(),
            places,
            unwritten: 0,
        })
    }

    /// A long index is written only once it lags by a hundredth: the rest is quickly read from
    /// the log. A failure costs nothing but that time.
    pub fn write_if_stale(&mut self, disk: &dyn Disk, path: &Path) {
        if self.unwritten <= self.places.len() / 100 {
            return;
        }
        let games = self.places.iter().flat_map(Place::pack);
        let words = [self.covered, self.seal.into()].into_iter().chain(games);
        let mut bytes: Vec<u8> =
            MAGIC.into_iter().chain(words.flat_map(u64::to_le_bytes)).collect();
        bytes.extend(u64::from(crc32fast::hash(&bytes)).to_le_bytes());
        if disk::replace(disk, path, &bytes).is_ok() {
            self.unwritten = 0;
        }
    }
}
