//! Copying records as they are, known or not, for snapshots, backups, restores and purges.

use super::tables::TOURNAMENTS;
use super::tables::{ACCESS, ANALYSIS, CATALOG, GAMES, INDEX, LOCAL, MIGRATED, ONLINE_GAMES};
use super::tables::{OPEN_GAME, PLAYERS, PROGRESS, Reader, SETTINGS, STATE, Tables, Visit, Writer};
use super::{catalog, history};
use crate::error::{Error, Result};
use crate::records;

/// Salvage reopens the database after each damaged record, so it has to give up at some point.
const MOST_DAMAGED_RECORDS: usize = 500;

/// A long copy reports how much of the whole it has done, and ends if that fails.
pub type Progress<'a> = &'a dyn Fn(u64, u64) -> Result<()>;

/// The [`Progress`] of a copy that nobody watches or stops.
pub fn no_progress(_done: u64, _all: u64) -> Result<()> {
    Ok(())
}

impl Reader {
    /// Lists the tables that a backup holds besides the history.
    pub fn portable_tables(&self) -> Result<Vec<String>> {
        Ok(self.table_names()?.into_iter().filter(|it| is_portable(it) && it != GAMES).collect())
    }

    /// Visits each game that is not deleted, with its id, oldest first.
    pub fn each_game(&self, progress: Progress, visit: Visit) -> Result<()> {
        let games =
            catalog::collect(self, |number, row| (!row.deleted).then_some((number, row.id)))?;
        let mut cursor = self.game_cursor();
        for (done, &(number, id)) in (0..).zip(&games) {
            progress(done, games.len() as u64)?;
            visit(id, cursor.get(number)?.value())?;
        }
        Ok(())
    }

    /// Whether the file still holds the text of a deleted game or profile.
    pub fn needs_purge(&self) -> Result<bool> {
        let deleted = catalog::collect(self, |_, row| row.deleted.then_some(()))?;
        Ok(self.state.has_deleted_profile || !deleted.is_empty())
    }
}

impl Writer {
    /// Stores a record from a snapshot or a backup, where a game's key is its id.
    pub fn put_portable(&mut self, table: &str, key: u64, record: &[u8]) -> Result<()> {
        match table {
            GAMES => self.put_game(key, record),
            _ if !is_portable(table) || matches!(records::raw(record), Err(Error::Damaged)) => {
                Err(Error::Damaged)
            }
            _ => self.put_bytes(table, key, record),
        }
    }

    /// Replaces all that a backup would hold with what `source` holds.
    pub fn restore(&mut self, source: &Reader) -> Result<()> {
        for table in self.table_names()? {
            if !table.starts_with(LOCAL) && table != STATE {
                self.clear(&table)?;
            }
        }
        for table in source.portable_tables()? {
            self.copy_table(source, &table)?;
        }
        source.each_game(&no_progress, &mut |id, record| self.add_record(id, record))
    }

    /// Makes an empty database a copy of `source` without the deleted games.
    pub fn copy_all(&mut self, source: &Reader) -> Result<()> {
        self.restore(source)?;
        self.state.revision = source.state.revision;
        for table in source.table_names()?.iter().filter(|table| table.starts_with(LOCAL)) {
            self.copy_table(source, table)?;
        }
        Ok(())
    }

    /// Takes over whatever can still be read of a damaged database. redb refuses all reads after one
    /// has failed, so `reopen` gives a new reader each time.
    pub fn salvage(&mut self, reopen: &mut dyn FnMut() -> Result<Reader>) -> Result<()> {
        let mut source = Salvage { reader: reopen().ok(), reopen, failures: 0 };
        let known = [
            SETTINGS,
            PROGRESS,
            PLAYERS,
            ANALYSIS,
            TOURNAMENTS,
            OPEN_GAME,
            ONLINE_GAMES,
            ACCESS,
            MIGRATED,
        ];
        let tables = source.read(Reader::table_names).unwrap_or(known.map(String::from).into());
        for table in tables.iter().filter(|table| *table != GAMES && !table.starts_with(INDEX)) {
            if let Some(records) = source.read(|reader| reader.records(table)) {
                self.clear(table)?;
                for (key, record) in records {
                    self.put_bytes(table, key, &record)?;
                }
            }
        }

        for key in 0.. {
            let rows = match source.read(|reader| reader.bytes(CATALOG, key)) {
                Some(Some(record)) => catalog::rows(key, &record).collect(),
                None if source.reader.is_some() => Vec::new(),
                _ => break,
            };
            for (number, row) in rows {
                if row.deleted {
                    self.set_deleted(&[row.id], true)?;
                } else if let Some(record) = source.read(|it| history::record(it, number)) {
                    self.put_game(row.id, &record)?;
                    self.set_deleted(&[row.id], false)?;
                }
            }
        }
        Ok(())
    }

    fn copy_table(&mut self, source: &Reader, table: &str) -> Result<()> {
        source.scan(table, &mut |key, record| self.put_bytes(table, key, record))
    }
}

struct Salvage<'a> {
    /// This is `None` once nothing more can be read.
    reader: Option<Reader>,
    reopen: &'a mut dyn FnMut() -> Result<Reader>,
    failures: usize,
}

impl Salvage<'_> {
    fn read<T>(&mut self, read: impl FnOnce(&Reader) -> Result<T>) -> Option<T> {
        let reader = self.reader.as_ref()?;
        let found = crate::error::catch_panic(|| read(reader)).ok();
        if found.is_none() {
            self.failures += 1;
            self.reader = None;
            if self.failures < MOST_DAMAGED_RECORDS {
                self.reader = (self.reopen)().ok();
            }
        }
        found
    }
}

fn is_portable(table: &str) -> bool {
    !table.is_empty() && !table.starts_with(LOCAL) && !table.starts_with(INDEX)
}
