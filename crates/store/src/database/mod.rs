//! The tables, transactions and queries. They use no thread and no file, so any backend serves.

mod catalog;
mod changes;
mod checksummed;
mod copy;
mod filtering;
mod history;
mod index;
mod join;
mod overlay;
mod queries;
pub mod tables;

pub use copy::{Progress, no_progress};
pub use queries::List;
pub use tables::{Reader, Tables, Writer};

use crate::error::{Error, Result, catch_panic};
use checksummed::Checksummed;
use overlay::Overlay;
use redb::{ReadableDatabase, StorageBackend, backends::InMemoryBackend};

/// The version rises only for a change that an older release would misread.
const VERSION: u32 = 1;
/// The cache fills only as pages are read. It has room for the catalog of 150,000 games.
const CACHE_BYTES: usize = 6 << 20;
/// A database up to this size is checked whole when it is previewed. Damage to a larger one is found
/// when the page is read.
const MOST_BYTES_TO_VERIFY: u64 = 4 << 20;

/// The default is a closed database, on which every transaction fails.
#[derive(Default)]
pub struct Database(Option<redb::Database>);

impl Database {
    pub fn in_memory() -> Result<Self> {
        Self::on(InMemoryBackend::new(), false)?.initialised()
    }

    /// Makes a new database on an empty backend.
    pub fn create(backend: impl StorageBackend) -> Result<Self> {
        Self::on(Checksummed(backend), false)?.initialised()
    }

    pub fn open(backend: impl StorageBackend) -> Result<Self> {
        Self::existing(Checksummed(backend), false)
    }

    /// Opens a database and never writes to its backend: changes last only until it is closed.
    pub fn preview(backend: impl StorageBackend) -> Result<Self> {
        let verify = backend.len()? <= MOST_BYTES_TO_VERIFY;
        Self::existing(Overlay::new(Checksummed(backend))?, verify)
    }

    /// Like [`Database::preview`], but the database is checked whole, however large it is.
    pub fn preview_verified(backend: impl StorageBackend) -> Result<Self> {
        Self::existing(Overlay::new(Checksummed(backend))?, true)
    }

    /// Like [`Database::preview`], but damage is found only in the pages that are read.
    pub fn preview_unverified(backend: impl StorageBackend) -> Result<Self> {
        Self::existing(Overlay::new(Checksummed(backend))?, false)
    }

    /// Whether pages that pass their own checksums contradict each other, as in a file that was
    /// copied while it was written. Reading such a file unverified can make redb panic.
    pub fn is_inconsistent(backend: impl StorageBackend) -> bool {
        let open = || {
            let mut builder = redb::Builder::new();
            builder.set_cache_size(CACHE_BYTES).set_check_integrity_on_open(true);
            let opened = builder.create_with_backend(Overlay::new(Checksummed(backend))?);
            Ok(matches!(opened.map_err(redb::Error::from), Err(redb::Error::Corrupted(_))))
        };
        catch_panic(open).unwrap_or(true)
    }

    /// The reader sees the database as it is now, whatever is written later.
    pub fn reader(&self) -> Result<Reader> {
        catch_panic(|| Reader::new(self.inner()?.begin_read()?))
    }

    pub fn read<T>(&self, read: impl FnOnce(&Reader) -> Result<T>) -> Result<T> {
        catch_panic(|| read(&self.reader()?))
    }

    /// Makes all of the changes in one durable transaction, or none of them.
    pub fn write<T>(&self, write: impl FnOnce(&mut Writer) -> Result<T>) -> Result<T> {
        catch_panic(|| {
            let mut transaction = self.inner()?.begin_write()?;
            // Phones end apps by killing them, and the next launch must not scan every game.
            transaction.set_quick_repair(true);
            let mut writer = Writer::new(transaction)?;
            let done = write(&mut writer)?;
            writer.commit()?;
            Ok(done)
        })
    }

    pub fn close(&mut self) {
        // Every commit is already durable, so a failure to close loses nothing.
        let _ = catch_panic(|| Ok(self.0.take().map(redb::Database::close).transpose()?));
    }

    fn existing(backend: impl StorageBackend, verify: bool) -> Result<Self> {
        // redb would make a new database there.
        if backend.len()? == 0 {
            return Err(Error::Damaged);
        }
        let database = Self::on(backend, verify)?;
        match database.read(|reader| Ok(reader.state.version))? {
            0 => Err(Error::Damaged),
            1..=VERSION => Ok(database),
            _ => Err(Error::Newer),
        }
    }

    fn on(backend: impl StorageBackend, verify: bool) -> Result<Self> {
        let mut builder = redb::Builder::new();
        builder.set_cache_size(CACHE_BYTES).set_check_integrity_on_open(verify);
        catch_panic(|| Ok(Self(Some(builder.create_with_backend(backend)?))))
    }

    fn initialised(self) -> Result<Self> {
        self.write(|writer| writer.initialise(VERSION))?;
        Ok(self)
    }

    fn inner(&self) -> Result<&redb::Database> {
        Ok(self.0.as_ref().ok_or(redb::Error::DatabaseClosed)?)
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.close();
    }
}
