//! The old JSON files, each of which names its format and version.

use crate::error::{Error, Result};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

const SMALL: u64 = 1 << 20;
const LARGE: u64 = 16 << 20;

pub const SETTINGS: Format = Format::new("shashka-settings", 5, SMALL);
pub const PROGRESS: Format = Format::new("shashka-progress", 1, SMALL);
pub const PLAYERS: Format = Format::new("shashka-players", 1, LARGE);
pub const ANALYSIS: Format = Format::new("shashka-analysis", 1, LARGE);
pub const ACCESS: Format = Format::new("shashka-online", 2, SMALL);
pub const GAME: Format = Format::new("shashka-game", 4, SMALL);
pub const HISTORY: Format = Format::new("shashka-history", 4, LARGE);
pub const BACKUP: Format = Format::new("shashka-backup", 1, SMALL);

/// Each version of a format only added to the one before, so one type reads them all.
#[derive(Clone, Copy)]
pub struct Format {
    name: &'static str,
    last_version: u32,
    /// The limit for a document, or for a line of the log.
    pub most_bytes: u64,
}

#[derive(Deserialize)]
struct Envelope<T> {
    format: String,
    version: u32,
    data: Option<T>,
}

impl Format {
    const fn new(name: &'static str, last_version: u32, most_bytes: u64) -> Self {
        Self { name, last_version, most_bytes }
    }

    pub fn check(self, bytes: &[u8]) -> Result<()> {
        match serde_json::from_slice::<Envelope<IgnoredAny>>(bytes) {
            Ok(found) if found.format != self.name || found.version == 0 => Err(Error::Damaged),
            Ok(found) if found.version > self.last_version => Err(Error::Newer),
            Ok(_) => Ok(()),
            Err(_) => Err(Error::Damaged),
        }
    }

    pub fn decode<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T> {
        // Some editors add a byte order mark.
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        self.check(bytes)?;
        let envelope: Envelope<T> = serde_json::from_slice(bytes).map_err(|_| Error::Damaged)?;
        envelope.data.ok_or(Error::Damaged)
    }
}
