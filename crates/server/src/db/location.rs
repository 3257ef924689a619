//! Where the data is, and what differs between the two databases.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};
use std::{fmt, io};

#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(String),
}

impl Location {
    /// An error never repeats the text, which may hold a password.
    pub fn parse(text: &str) -> io::Result<Self> {
        match text.split_once("://") {
            Some(("postgres" | "postgresql", _)) => Ok(Self::Postgres(text.into())),
            Some(("sqlite", path)) => Ok(Self::Sqlite(path.into())),
            None if !text.contains("password=") => Ok(Self::Sqlite(text.into())),
            _ => Err(io::Error::other("a database is the path of a file, or a postgres:// URL")),
        }
    }

    pub fn usual() -> io::Result<Self> {
        let chosen = std::env::var_os("SHASHKA_DATA_DIR").filter(|it| !it.is_empty());
        let folder = chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("shashka")));
        let folder = folder.ok_or(io::Error::other("there is no data folder: give --database"))?;
        Ok(Self::Sqlite(folder.join("server.sqlite")))
    }

    /// Makes an SQLite file that only its owner can read, and keeps other servers off it for as long
    /// as the lock lives.
    pub fn claim(&self) -> io::Result<Option<File>> {
        let Self::Sqlite(path) = self else { return Ok(None) };
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let lock = options.append(true).create(true).open(path.with_added_extension("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                io::Error::other("another server is using it, and only PostgreSQL can be shared")
            }
            TryLockError::Error(error) => error,
        })?;
        options.open(path)?;
        Ok(Some(lock))
    }

    pub(super) fn url(&self) -> String {
        match self {
            Self::Postgres(url) => url.clone(),
            Self::Sqlite(path) => {
                let bytes = path.as_os_str().as_encoded_bytes().iter();
                bytes.fold("sqlite:".into(), |url, byte| format!("{url}%{byte:02X}"))
            }
        }
    }

    pub(super) fn settings(&self) -> &'static str {
        match self {
            Self::Sqlite(_) => {
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"
            }
            // A server that freezes in a transaction must not hold up the others.
            Self::Postgres(_) => "SET idle_in_transaction_session_timeout = '5s'",
        }
    }

    pub(super) fn begin(&self) -> &'static str {
        match self {
            Self::Sqlite(_) => "BEGIN IMMEDIATE",
            Self::Postgres(_) => {
                "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(7427)"
            }
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(_) => f.write_str("the PostgreSQL database"),
        }
    }
}
