//! The tables, and reading and writing single records. Every table maps a number to bytes, so this
//! release can copy the tables that a newer one adds.

use crate::error::{Error, Result};
use crate::records;
use redb::{
    AccessGuard, Range, ReadOnlyTable, ReadTransaction, ReadableTable, TableError, TableHandle,
};
use redb::{ReadableTableMetadata, TableDefinition, WriteTransaction};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::ops::RangeInclusive;

/// This key marks the record of the device or its guest. A profile's open game has its id.
pub const DEVICE: u64 = 0;

pub const SETTINGS: &str = "settings";
pub const PROGRESS: &str = "progress";
pub const PLAYERS: &str = "players";
pub const ANALYSIS: &str = "analysis";
/// Tournaments are keyed by their ids.
pub const TOURNAMENTS: &str = "tournaments";
pub const OPEN_GAME: &str = "open-game";
/// Online games in progress are keyed by their ids.
pub const ONLINE_GAMES: &str = "online-games";
/// The history's entries are numbered in the order of their arrival.
pub const GAMES: &str = "games";

/// No snapshot or backup has a table whose name begins like this, and a restore leaves it alone.
pub const LOCAL: &str = "local.";
pub const ACCESS: &str = "local.access";
/// Fingerprints of files that the database has taken in, and that may not have been removed yet.
pub const MIGRATED: &str = "local.migrated";

/// A table whose name begins like this describes the others, and is never copied.
pub const INDEX: &str = "index.";
pub const CATALOG: &str = "index.catalog";
/// This table gives a game's number for its id.
pub const NUMBERS: &str = "index.numbers";
/// These two describe the games in blocks. See [`super::index`].
pub const DETAILS: &str = "index.details";
pub const POSITIONS: &str = "index.positions";
pub const STATE: &str = "index.state";

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    pub version: u32,
    /// Each transaction adds one to the revision.
    pub revision: u64,
    /// Whether free pages may hold a deleted profile or tournament.
    pub has_deleted_profile: bool,
}

pub type Visit<'a> = &'a mut dyn FnMut(u64, &[u8]) -> Result<()>;

/// Both kinds of transaction read through this trait.
pub trait Tables {
    fn bytes(&self, table: &str, key: u64) -> Result<Option<Vec<u8>>>;

    fn scan(&self, table: &str, visit: Visit) -> Result<()>;

    fn get<T: DeserializeOwned>(&self, table: &str, key: u64) -> Result<Option<T>> {
        self.bytes(table, key)?.map_or(Ok(None), |record| records::decode(&record))
    }

    /// Returns a record with the parts that this release does not know.
    fn raw(&self, table: &str, key: u64) -> Result<Option<Value>> {
        self.bytes(table, key)?.map(|record| records::raw(&record)).transpose()
    }

    fn records(&self, table: &str) -> Result<Vec<(u64, Vec<u8>)>> {
        let mut records = Vec::new();
        self.scan(table, &mut |key, record| {
            records.push((key, record.to_vec()));
            Ok(())
        })?;
        Ok(records)
    }
}

pub struct Reader {
    transaction: ReadTransaction,
    /// This table stays open because an export reads it once for every game.
    games: ReadOnlyTable<u64, &'static [u8]>,
    pub state: State,
}

impl Reader {
    pub(super) fn new(transaction: ReadTransaction) -> Result<Self> {
        let games = transaction.open_table(definition(GAMES))?;
        let mut reader = Self { transaction, games, state: State::default() };
        reader.state = reader.get(STATE, DEVICE)?.unwrap_or_default();
        Ok(reader)
    }

    pub fn table_names(&self) -> Result<Vec<String>> {
        Ok(self.transaction.list_tables()?.map(|table| table.name().to_owned()).collect())
    }

    pub(super) fn scan_range(
        &self,
        table: &str,
        keys: RangeInclusive<u64>,
        visit: Visit,
    ) -> Result<()> {
        let Some(table) = self.table(table)? else { return Ok(()) };
        for record in table.range(keys)? {
            let (key, value) = record?;
            visit(key.value(), value.value())?;
        }
        Ok(())
    }

    pub(super) fn game_cursor(&self) -> GameCursor<'_> {
        GameCursor { games: &self.games, rest: None }
    }

    /// Counts the games of the history, with the deleted ones.
    pub fn game_count(&self) -> Result<u64> {
        Ok(self.games.len()?)
    }

    pub(super) fn count(&self, table: &str) -> Result<u64> {
        Ok(self.table(table)?.map(|table| table.len()).transpose()?.unwrap_or(0))
    }

    fn table(&self, name: &str) -> Result<Option<ReadOnlyTable<u64, &'static [u8]>>> {
        match self.transaction.open_table(definition(name)) {
            Err(TableError::TableDoesNotExist(_)) => Ok(None),
            table => Ok(Some(table?)),
        }
    }
}

/// Reads games by number, and looks one up only if it does not follow the last.
pub(super) struct GameCursor<'a> {
    games: &'a ReadOnlyTable<u64, &'static [u8]>,
    /// The next number, and the games from that one on.
    rest: Option<(u64, Range<'a, u64, &'static [u8]>)>,
}

impl<'a> GameCursor<'a> {
    pub fn get(&mut self, number: u64) -> Result<AccessGuard<'a, &'static [u8]>> {
        let (next, rest) = match &mut self.rest {
            Some(rest) if rest.0 == number => rest,
            stale => stale.insert((number, self.games.range(number..)?)),
        };
        *next += 1;
        match rest.next().transpose()? {
            Some((key, record)) if key.value() == number => Ok(record),
            _ => Err(Error::Damaged),
        }
    }
}

impl Tables for Reader {
    fn bytes(&self, table: &str, key: u64) -> Result<Option<Vec<u8>>> {
        if table == GAMES {
            return bytes(&self.games, key);
        }
        self.table(table)?.map_or(Ok(None), |table| bytes(&table, key))
    }

    fn scan(&self, table: &str, visit: Visit) -> Result<()> {
        self.table(table)?.map_or(Ok(()), |table| scan(&table, visit))
    }
}

pub struct Writer {
    transaction: WriteTransaction,
    pub state: State,
    /// Whether the history has gained or lost games in this transaction.
    pub history_changed: bool,
}

impl Writer {
    pub(super) fn new(transaction: WriteTransaction) -> Result<Self> {
        let state = State::default();
        let mut writer = Self { transaction, state, history_changed: false };
        writer.state = writer.get(STATE, DEVICE)?.unwrap_or_default();
        writer.state.revision += 1;
        Ok(writer)
    }

    pub(super) fn initialise(&mut self, version: u32) -> Result<()> {
        self.state = State { version, ..State::default() };
        Ok(())
    }

    pub(super) fn table_names(&self) -> Result<Vec<String>> {
        Ok(self.transaction.list_tables()?.map(|table| table.name().to_owned()).collect())
    }

    pub(super) fn commit(mut self) -> Result<()> {
        // Every reader opens this table, so it has to exist.
        self.transaction.open_table(definition(GAMES))?;
        self.put(STATE, DEVICE, &{ self.state })?;
        Ok(self.transaction.commit()?)
    }

    /// Writes a record, and keeps whatever a newer release has added to the stored one.
    pub fn put<T: Serialize + DeserializeOwned>(
        &mut self,
        table: &str,
        key: u64,
        value: &T,
    ) -> Result<()> {
        let merged = records::update(self.raw(table, key)?, value)?;
        self.put_bytes(table, key, &records::encode(&merged)?)
    }

    pub(super) fn put_bytes(&mut self, table: &str, key: u64, bytes: &[u8]) -> Result<()> {
        self.transaction.open_table(definition(table))?.insert(key, bytes)?;
        Ok(())
    }

    pub(super) fn remove(&mut self, table: &str, key: u64) -> Result<()> {
        self.transaction.open_table(definition(table))?.remove(key)?;
        Ok(())
    }

    pub fn clear(&mut self, table: &str) -> Result<()> {
        self.transaction.delete_table(definition(table))?;
        Ok(())
    }

    pub(super) fn next_key(&self, table: &str) -> Result<u64> {
        let table = self.transaction.open_table(definition(table))?;
        Ok(table.last()?.map_or(0, |(key, _)| key.value() + 1))
    }
}

impl Tables for Writer {
    fn bytes(&self, table: &str, key: u64) -> Result<Option<Vec<u8>>> {
        bytes(&self.transaction.open_table(definition(table))?, key)
    }

    fn scan(&self, table: &str, visit: Visit) -> Result<()> {
        scan(&self.transaction.open_table(definition(table))?, visit)
    }
}

fn definition(name: &str) -> TableDefinition<'_, u64, &'static [u8]> {
    TableDefinition::new(name)
}

fn bytes(table: &impl ReadableTable<u64, &'static [u8]>, key: u64) -> Result<Option<Vec<u8>>> {
    Ok(table.get(key)?.map(|record| record.value().to_vec()))
}

fn scan(table: &impl ReadableTable<u64, &'static [u8]>, visit: Visit) -> Result<()> {
    for record in table.iter()? {
        let (key, value) = record?;
        visit(key.value(), value.value())?;
    }
    Ok(())
}
