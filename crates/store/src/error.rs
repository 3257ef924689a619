//! What can go wrong inside the store, and how that is put to the player.

use shashka_core::ports::storage::{Failure, Problem};
use std::io::{self, ErrorKind};
use std::panic::{self, AssertUnwindSafe};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the data is damaged")]
    Damaged,
    #[error("the data comes from a newer release")]
    Newer,
    #[error("another copy of the app has the folder")]
    InUse,
    #[error("the disk is full")]
    DiskFull,
    #[error("the job was stopped")]
    Stopped,
    #[error("the job failed: {0:?}")]
    Job(Failure),
    #[error(transparent)]
    Io(io::Error),
}

impl Error {
    pub fn while_reading(&self, file: String) -> Problem {
        match self {
            Error::Newer => Problem::Newer(file),
            _ => Problem::Unreadable(file),
        }
    }

    pub fn while_writing(&self, file: String) -> Problem {
        match self {
            Error::InUse => Problem::InUse,
            Error::DiskFull => Problem::DiskFull,
            _ => Problem::WriteRefused(file),
        }
    }

    /// Explains the error as the failure of a job that was writing `file`.
    pub fn into_failure(self, file: String) -> Failure {
        match self {
            Error::Job(failure) => failure,
            Error::Damaged | Error::Newer => Failure::NoHistory,
            Error::DiskFull => Failure::DiskFull,
            _ => Failure::Unwritable(file),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Error::DiskFull,
            _ => Error::Io(error),
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Error::Job(failure)
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Error::Io(error.into())
    }
}

impl From<redb::Error> for Error {
    fn from(error: redb::Error) -> Self {
        let garbled = [ErrorKind::InvalidData, ErrorKind::UnexpectedEof];
        match error {
            redb::Error::Corrupted(_) | redb::Error::TableDoesNotExist(_) => Error::Damaged,
            redb::Error::Io(error) if garbled.contains(&error.kind()) => Error::Damaged,
            redb::Error::Io(error) => error.into(),
            other => Error::Io(io::Error::other(other.to_string())),
        }
    }
}

impl From<redb::BackendError> for Error {
    fn from(error: redb::BackendError) -> Self {
        redb::StorageError::from(error).into()
    }
}

macro_rules! from_redb {
    ($($kind:ident),*) => {$(
        impl From<redb::$kind> for Error {
            fn from(error: redb::$kind) -> Self {
                redb::Error::from(error).into()
            }
        }
    )*};
}

from_redb!(CommitError, DatabaseError, StorageError, TableError, TransactionError);

/// Counts a panic as damage. Checksums keep garbled pages from redb, but it can still panic on a
/// sound page that belongs to another moment, as in a file that was copied while it was written.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Error::Damaged))
}
