//! Adding, changing and deleting the games of the history.

use super::catalog::{self, Row};
use super::tables::{GAMES, NUMBERS, Tables, Writer};
use crate::error::{Error, Result};
use crate::records::{self, Entry, WrittenGame};
use serde_json::{Value, json};
use shashka_core::play::ProfileId;

/// Reads a record of the history. A game that this release does not know reads as an empty entry.
pub fn decode(record: &[u8]) -> Result<Entry> {
    match records::decode(record) {
        Err(Error::Newer) => Ok(Entry::default()),
        entry => Ok(entry?.unwrap_or_default()),
    }
}

pub fn record(tables: &impl Tables, number: u64) -> Result<Vec<u8>> {
    tables.bytes(GAMES, number)?.ok_or(Error::Damaged)
}

pub fn entry(tables: &impl Tables, number: u64) -> Result<Entry> {
    decode(&record(tables, number)?)
}

/// Finds the number and the row of the game with this id, even if the game is deleted.
pub fn find(tables: &impl Tables, id: u64) -> Result<Option<(u64, Row)>> {
    let Some(bytes) = tables.bytes(NUMBERS, id)? else { return Ok(None) };
    let number = u64::from_le_bytes(bytes.try_into().map_err(|_| Error::Damaged)?);
    Ok(Some((number, catalog::get(tables, number)?)))
}

/// Lists the games that the guest played against the computer or online.
pub fn guests_games(tables: &impl Tables) -> Result<Vec<u64>> {
    catalog::collect(tables, |number, row| {
        row.facts()?.side_played_by(None)?;
        (!row.deleted).then_some(number)
    })
}

impl Writer {
    /// Files a game that has ended. A game that is filed again keeps its star and note.
    pub(super) fn file(&mut self, id: u64, game: Value) -> Result<()> {
        let mut entry = json!({});
        if let Some((number, _)) = find(self, id)? {
            entry = self.raw(GAMES, number)?.filter(Value::is_object).unwrap_or(entry);
        }
        entry["played"] = game;
        self.put_game(id, &records::encode(&entry)?)
    }

    pub fn add_written(&mut self, game: WrittenGame) -> Result<()> {
        self.add_to_collection(game, "")
    }

    pub fn add_to_collection(&mut self, game: WrittenGame, collection: &str) -> Result<()> {
        let (id, collection) = (game.id, collection.into());
        self.add_entry(id, &Entry { written: Some(game), collection, ..Entry::default() })
    }

    pub fn move_games(&mut self, ids: &[u64], collection: &str) -> Result<()> {
        self.history_changed = true;
        ids.iter().try_for_each(|&id| self.amend(id, |entry| entry.collection = collection.into()))
    }

    /// Adds a game unless the history lists it. A deleted one comes back as a new game.
    pub fn add_entry(&mut self, id: u64, entry: &Entry) -> Result<()> {
        if self.lists(id)? { Ok(()) } else { self.append(id, &records::encode(entry)?, entry) }
    }

    /// Like [`Writer::add_entry`], for a record that another database holds.
    pub fn add_record(&mut self, id: u64, record: &[u8]) -> Result<()> {
        if self.lists(id)? { Ok(()) } else { self.append(id, record, &decode(record)?) }
    }

    /// Stores a whole record of the history, in place of any game with the same id.
    pub(super) fn put_game(&mut self, id: u64, record: &[u8]) -> Result<()> {
        self.history_changed = true;
        let entry = decode(record)?;
        match find(self, id)? {
            Some((number, row)) => {
                self.unindex(number)?;
                self.store(number, record, Row::new(id, &entry, row.deleted))
            }
            None => self.append(id, record, &entry),
        }
    }

    /// Changes a game, if the history has it.
    pub fn amend(&mut self, id: u64, change: impl FnOnce(&mut Entry)) -> Result<()> {
        find(self, id)?.map_or(Ok(()), |(number, _)| self.amend_at(number, change))
    }

    pub(super) fn give_guests_games(&mut self, profile: ProfileId) -> Result<()> {
        for number in guests_games(self)? {
            self.history_changed = true;
            self.amend_at(number, |entry| {
                if let Some(game) = &mut entry.played
                    && let Some(side) = game.solo()
                {
                    game.set_profile(side, profile);
                }
            })?;
        }
        Ok(())
    }

    /// Hides games or brings them back. Their text stays in the file until a purge.
    pub fn set_deleted(&mut self, ids: &[u64], deleted: bool) -> Result<()> {
        let mut rows = Vec::new();
        for &id in ids {
            rows.extend(find(self, id)?);
        }
        for (_, row) in &mut rows {
            row.deleted = deleted;
        }
        self.history_changed = true;
        catalog::put(self, &rows)
    }

    fn lists(&self, id: u64) -> Result<bool> {
        Ok(find(self, id)?.is_some_and(|(_, row)| !row.deleted))
    }

    fn amend_at(&mut self, number: u64, change: impl FnOnce(&mut Entry)) -> Result<()> {
        let (row, stored) = (catalog::get(self, number)?, record(self, number)?);
        let mut entry = decode(&stored)?;
        if entry.facts().is_none() {
            return Ok(());
        }
        change(&mut entry);
        self.unindex(number)?;
        let merged = records::update(Some(records::raw(&stored)?), &entry)?;
        self.store(number, &records::encode(&merged)?, Row::new(row.id, &entry, row.deleted))
    }

    fn append(&mut self, id: u64, record: &[u8], entry: &Entry) -> Result<()> {
        let number = self.next_key(GAMES)?;
        self.history_changed = true;
        self.put_bytes(NUMBERS, id, &number.to_le_bytes())?;
        self.store(number, record, Row::new(id, entry, false))
    }

    fn store(&mut self, number: u64, record: &[u8], row: Row) -> Result<()> {
        self.put_bytes(GAMES, number, record)?;
        catalog::put(self, &[(number, row)])
    }
}
