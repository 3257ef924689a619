//! Where each game is in the log. On disk it is only a cache: a bad one is made again.

use super::Change;
use crate::store::disk::{self, Disk};
use std::collections::HashMap;
use std::path::Path;

/// The format's name and version. Little-endian 64-bit words follow: the bytes of log covered,
/// the seal, three words for each game, and a checksum of all before it.
const MAGIC: [u8; 8] = *b"shindex1";

#[derive(Clone, Copy)]
pub struct Place {
    pub id: u64,
    pub offset: u64,
    pub favourite: bool,
}

/// As much of a change as the index needs.
pub enum Step {
    Game { id: u64, offset: u64 },
    Favourite { id: u64, on: bool },
}

impl Step {
    pub fn of(change: &Change, offset: u64) -> Self {
        match *change {
            Change::Game(ref game) => Step::Game { id: game.id, offset },
            Change::Favourite { id, on } => Step::Favourite { id, on },
        }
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
        for step in batch {
            self.unwritten += 1;
            match step {
                Step::Game { id, offset } => {
                    let row = *self.rows.entry(id).or_insert(self.places.len());
                    match self.places.get_mut(row) {
                        Some(known) => known.offset = offset,
                        None => self.places.push(Place { id, offset, favourite: false }),
                    }
                }
                Step::Favourite { id, on } => {
                    if let Some(&row) = self.rows.get(&id) {
                        self.places[row].favourite = on;
                    }
                }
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
        let games = games.as_chunks::<3>().0.iter().map(|words| words.map(u64::from_le_bytes));
        let places: Vec<Place> =
            games.map(|[id, offset, flags]| Place { id, offset, favourite: flags == 1 }).collect();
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
        let games = self.places.iter().flat_map(|at| [at.id, at.offset, at.favourite.into()]);
        let words = [self.covered, self.seal.into()].into_iter().chain(games);
        let mut bytes: Vec<u8> =
            MAGIC.into_iter().chain(words.flat_map(u64::to_le_bytes)).collect();
        bytes.extend(u64::from(crc32fast::hash(&bytes)).to_le_bytes());
        if disk::replace(disk, path, &bytes).is_ok() {
            self.unwritten = 0;
        }
    }
}
