//! The catalog has a small row for each game of the history, so that a filter reads no games. The
//! rows of 125 games share a record, which fills one page.

use super::tables::{CATALOG, Tables, Writer};
use crate::error::{Error, Result};
use crate::records::Entry;
use shashka_core::library::{Facts, Source};
use shashka_core::play::{GameResult, ProfileId, Score};
use shashka_rules::any::{BySide, Side, Variant};
use std::sync::LazyLock;

const ROW_BYTES: usize = 32;
const ROWS_PER_RECORD: u64 = 125;

// A row stores places in these lists, so new items go at their ends.
const RESULTS: [GameResult; 5] = [
    GameResult::White,
    GameResult::Black,
    GameResult::Red,
    GameResult::Draw,
    GameResult::Unfinished,
];
const SOURCES: [Source; 8] = [
    Source::People,
    Source::Written,
    Source::Solo(Side::White),
    Source::Solo(Side::Black),
    Source::Solo(Side::Red),
    Source::Online(Side::White),
    Source::Online(Side::Black),
    Source::Online(Side::Red),
];
const OUTS: [Option<Side>; 4] = [None, Some(Side::White), Some(Side::Black), Some(Side::Red)];

/// A row names its variant by the CRC-32 of its id, which no new variant can change.
static VARIANTS: LazyLock<Vec<(u32, Variant)>> =
    LazyLock::new(|| Variant::all().map(|variant| (code(variant), variant)).collect());

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Row {
    pub id: u64,
    /// A deleted game can be brought back until the next purge.
    pub deleted: bool,
    pub favourite: bool,
    /// Whether the game has a note or an annotation.
    pub amended: bool,
    /// The source, the result and the side that is out are stored as indexes into lists.
    kinds: [u8; 3],
    /// The variant's code, or 0 for a game that the row's writer did not know.
    pub variant: u32,
    profiles: [u32; 3],
}

impl Row {
    pub fn new(id: u64, entry: &Entry, deleted: bool) -> Self {
        let facts = entry.facts();
        let profile = |side| facts.and_then(|it| it.profiles[side]).map_or(0, |id| id.0.get());
        let kinds = |Facts { source, score, .. }| {
            [place(&SOURCES, source), place(&RESULTS, score.result), place(&OUTS, score.out)]
        };
        Self {
            id,
            deleted,
            favourite: entry.favourite,
            amended: entry.annotation.is_some() || !entry.note.is_empty(),
            kinds: facts.map(kinds).unwrap_or_default(),
            variant: facts.map_or(0, |facts| code(facts.variant)),
            profiles: Side::ALL.map(profile),
        }
    }

    /// Returns `None` if this release, or the one that wrote the row, does not know such a game.
    #[inline]
    pub fn facts(&self) -> Option<Facts> {
        let [source, result, out] = self.kinds.map(usize::from);
        let profile = |side| self.profiles[side as usize].try_into().ok().map(ProfileId);
        Some(Facts {
            variant: VARIANTS.iter().find(|known| known.0 == self.variant)?.1,
            source: *SOURCES.get(source)?,
            score: Score { result: *RESULTS.get(result)?, out: *OUTS.get(out)? },
            profiles: BySide::from_fn(profile),
        })
    }

    fn pack(&self) -> Vec<u8> {
        let flags = [self.deleted, self.favourite, self.amended].map(u8::from);
        let [white, black, red] = self.profiles;
        let numbers = [self.variant, white, black, red].map(u32::to_le_bytes);
        [&self.id.to_le_bytes(), numbers.as_flattened(), &flags, &self.kinds, &[0; 2]].concat()
    }

    #[inline]
    fn unpack(bytes: &[u8; ROW_BYTES]) -> Self {
        let number = |place: usize| u32::from_le_bytes(bytes.as_chunks().0[place]);
        let [.., deleted, favourite, amended, source, result, out, _, _] = *bytes;
        Self {
            id: u64::from_le_bytes(bytes.as_chunks().0[0]),
            deleted: deleted != 0,
            favourite: favourite != 0,
            amended: amended != 0,
            kinds: [source, result, out],
            variant: number(2),
            profiles: [number(3), number(4), number(5)],
        }
    }
}

/// Returns the rows in the record with this key, each with its game's number.
pub fn rows(key: u64, record: &[u8]) -> impl Iterator<Item = (u64, Row)> {
    (key * ROWS_PER_RECORD..).zip(record.as_chunks().0.iter().map(Row::unpack))
}

/// Visits each row with its game's number, oldest first.
pub fn each(tables: &impl Tables, mut visit: impl FnMut(u64, Row) -> Result<()>) -> Result<()> {
    tables.scan(CATALOG, &mut |key, record| {
        rows(key, record).try_for_each(|(number, row)| visit(number, row))
    })
}

/// Collects what `pick` returns for the rows, oldest first.
pub fn collect<T>(
    tables: &impl Tables,
    mut pick: impl FnMut(u64, Row) -> Option<T>,
) -> Result<Vec<T>> {
    let mut picked = Vec::new();
    each(tables, |number, row| {
        picked.extend(pick(number, row));
        Ok(())
    })?;
    Ok(picked)
}

pub fn get(tables: &impl Tables, number: u64) -> Result<Row> {
    let record = tables.bytes(CATALOG, number / ROWS_PER_RECORD)?.unwrap_or_default();
    let row = record.as_chunks().0.get((number % ROWS_PER_RECORD) as usize);
    row.map(Row::unpack).ok_or(Error::Damaged)
}

/// Replaces or appends rows. Each record is written once if the numbers are in order.
pub fn put(writer: &mut Writer, rows: &[(u64, Row)]) -> Result<()> {
    let key = |&(number, _): &(u64, Row)| number / ROWS_PER_RECORD;
    for neighbours in rows.chunk_by(|one, other| key(one) == key(other)) {
        let key = key(&neighbours[0]);
        let mut record = writer.bytes(CATALOG, key)?.unwrap_or_default();
        for (number, row) in neighbours {
            let start = (number % ROWS_PER_RECORD) as usize * ROW_BYTES;
            record.resize(record.len().max(start + ROW_BYTES), 0);
            record[start..start + ROW_BYTES].copy_from_slice(&row.pack());
        }
        writer.put_bytes(CATALOG, key, &record)?;
    }
    Ok(())
}

fn code(variant: Variant) -> u32 {
    crc32fast::hash(variant.id().as_bytes())
}

fn place<T: PartialEq>(all: &[T], one: T) -> u8 {
    all.iter().position(|other| *other == one).map_or(u8::MAX, |place| place as u8)
}
