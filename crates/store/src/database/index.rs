//! Two indexes of the history: each game's details, and the positions of its main line.
//!
//! They are written for a whole block of games at a time, and a change to a game drops its block.
//! A query works out whatever block is missing, such as the last one. So the indexes are never
//! wrong, and saving a game does not touch them.

use super::history;
use super::tables::{DETAILS, GAMES, POSITIONS, Reader, Tables, Writer};
use crate::error::{Error, Result};
use crate::records::main_line;
use shashka_core::library::Details;
use shashka_rules::any::{Position, Side};
use shashka_rules::{Color, kernel};
use std::collections::BTreeMap;

const BLOCK: u64 = 125;
/// No board has room for more pieces.
const MOST_PIECES: u64 = 128;
/// A position is its game's place in the block, its fingerprint, and the next one's [`link`].
const POSITION_BYTES: usize = 7;
/// The last position of a game has this link.
const END: u16 = 0;

/// A position of one game.
pub struct Occurrence {
    pub number: u64,
    /// The [`link`] of the position that follows.
    pub next: u16,
}

struct Block {
    /// A line for each game.
    details: String,
    /// The positions by their number of pieces, so that a search reads only a small part of them.
    positions: BTreeMap<u64, Vec<u8>>,
}

impl Block {
    fn of(tables: &impl Tables, block: u64, games: u64) -> Result<Self> {
        let (mut details, mut positions) = (String::new(), BTreeMap::<_, Vec<u8>>::new());
        for (place, number) in (0..).zip(block * BLOCK..games.min((block + 1) * BLOCK)) {
            let entry = history::entry(tables, number)?;
            if let Some(game) = entry.pdn() {
                let line = main_line(&game);
                details += &Details::line(&game, &line, &entry.collection);
                let prints: Vec<u64> = line.iter().map(fingerprint).collect();
                let links = prints.iter().skip(1).map(|&print| link_of(print)).chain([END]);
                for ((position, &print), next) in line.iter().zip(&prints).zip(links) {
                    let bytes = positions.entry(pieces(position)).or_default();
                    bytes.push(place);
                    bytes
                        .extend((print as u32).to_le_bytes().into_iter().chain(next.to_le_bytes()));
                }
            }
            details.push('\n');
        }
        Ok(Self { details, positions })
    }
}

/// The indexes as one query sees them.
pub struct Index<'a> {
    reader: &'a Reader,
    /// The lines of details of each block.
    details: Vec<String>,
    /// The positions of the blocks that are not stored.
    unstored: Vec<(u64, BTreeMap<u64, Vec<u8>>)>,
}

impl<'a> Index<'a> {
    pub fn of(reader: &'a Reader) -> Result<Self> {
        let (games, mut unstored) = (reader.game_count()?, Vec::new());
        let mut stored: BTreeMap<_, _> = reader.records(DETAILS)?.into_iter().collect();
        let details = (0..games.div_ceil(BLOCK)).map(|block| match stored.remove(&block) {
            Some(bytes) => String::from_utf8(bytes).map_err(|_| Error::Damaged),
            None => Block::of(reader, block, games).map(|Block { details, positions }| {
                unstored.push((block, positions));
                details
            }),
        });
        Ok(Self { reader, details: details.collect::<Result<_>>()?, unstored })
    }

    /// The details of every game, by its number.
    pub fn details(&self) -> impl Iterator<Item = Details<'_>> {
        self.details.iter().flat_map(|block| block.split_terminator('\n')).map(Details::read)
    }

    /// Finds the first time that each game has this position, in the order of the games' numbers.
    pub fn find(&self, position: &Position) -> Result<Vec<Occurrence>> {
        let (pieces, wanted) = (pieces(position), (fingerprint(position) as u32).to_le_bytes());
        let mut found = Vec::new();
        let mut search = |block: u64, bytes: &[u8]| {
            for &[place, print @ .., low, high] in bytes.as_chunks::<POSITION_BYTES>().0 {
                if print == wanted {
                    let next = u16::from_le_bytes([low, high]);
                    found.push(Occurrence { number: block * BLOCK + u64::from(place), next });
                }
            }
        };
        let keys = key(pieces, 0)..=key(pieces, u32::MAX.into());
        self.reader.scan_range(POSITIONS, keys, &mut |key, bytes| {
            search(key & u64::from(u32::MAX), bytes);
            Ok(())
        })?;
        for (block, positions) in &self.unstored {
            search(*block, positions.get(&pieces).map_or(&[], Vec::as_slice));
        }
        found.sort_by_key(|it| it.number);
        found.dedup_by_key(|it| it.number);
        Ok(found)
    }
}

impl Reader {
    /// Whether a whole block of games is missing from the indexes.
    pub fn needs_indexing(&self) -> Result<bool> {
        Ok(self.count(DETAILS)? < self.game_count()? / BLOCK)
    }
}

impl Writer {
    pub fn index_games(&mut self) -> Result<()> {
        let games = self.next_key(GAMES)?;
        for block in 0..games / BLOCK {
            if self.bytes(DETAILS, block)?.is_none() {
                let Block { details, positions } = Block::of(self, block, games)?;
                self.put_bytes(DETAILS, block, details.as_bytes())?;
                for (pieces, bytes) in positions {
                    self.put_bytes(POSITIONS, key(pieces, block), &bytes)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn unindex(&mut self, number: u64) -> Result<()> {
        let block = number / BLOCK;
        if self.bytes(DETAILS, block)?.is_some() {
            self.remove(DETAILS, block)?;
            (0..=MOST_PIECES).try_for_each(|pieces| self.remove(POSITIONS, key(pieces, block)))?;
        }
        Ok(())
    }
}

/// A short fingerprint, which tells the positions after one position's moves apart.
pub fn link(position: &Position) -> u16 {
    link_of(fingerprint(position))
}

fn link_of(fingerprint: u64) -> u16 {
    ((fingerprint >> 32) as u16).max(END + 1)
}

fn key(pieces: u64, block: u64) -> u64 {
    pieces << 32 | block
}

fn pieces(position: &Position) -> u64 {
    Side::ALL.into_iter().map(|side| u64::from(position.count(side))).sum()
}

/// It is stored, so it must never change. It leaves the variant to the filter.
fn fingerprint(position: &Position) -> u64 {
    let Some(position) = position.draughts() else {
        return crate::records::identity::fingerprint(position.fen());
    };
    let board = kernel::board::<u128>(position);
    let sets = [board.sides[Color::White], board.sides[Color::Black], board.kings];
    let mut bytes = [u8::from(board.turn == Color::White); 49];
    bytes[1..].copy_from_slice(sets.map(u128::to_le_bytes).as_flattened());
    crate::records::identity::fingerprint(bytes)
}
