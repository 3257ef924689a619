//! Small JSON files that say what they are and which version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub const SETTINGS: &str = "settings.json";
pub const PROGRESS: &str = "progress.json";
pub const PLAYERS: &str = "players.json";
pub const BOARD: &str = "analysis.json";
pub const ACCESS: &str = "online.json";
/// The documents that a backup holds.
pub const DOCUMENTS: [&str; 4] = [SETTINGS, PROGRESS, PLAYERS, BOARD];
pub const GAMES: &str = "playing";

/// A hundred times the longest game.
pub const SMALL: u64 = 1 << 20;
/// For a school's profiles, or the longest PDN with every letter escaped.
pub const LARGE: u64 = 16 << 20;

pub const SETTINGS_FORMAT: Format =
    Format { name: "shashka-settings", version: 5, most_bytes: SMALL };
pub const PROGRESS_FORMAT: Format =
    Format { name: "shashka-progress", version: 1, most_bytes: SMALL };
pub const PLAYERS_FORMAT: Format =
    Format { name: "shashka-players", version: 1, most_bytes: LARGE };

#[derive(Clone, Copy)]
pub struct Format {
    pub name: &'static str,
    pub version: u32,
    /// In a document, or in a line of a log.
    pub most_bytes: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    Damaged,
    Newer,
    Unreadable,
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: String,
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<T>,
}

impl Format {
    /// One line that names the format, for a file that is not a single document.
    pub fn header(self) -> String {
        format!("{{\"format\":\"{}\",\"version\":{}}}\n", self.name, self.version)
    }

    pub fn check(self, bytes: &[u8]) -> Result<(), Fault> {
        match serde_json::from_slice::<Envelope<serde::de::IgnoredAny>>(bytes) {
            Ok(found) if found.format == self.name && found.version > self.version => {
                Err(Fault::Newer)
            }
            Ok(found) if found.format == self.name && found.version > 0 => Ok(()),
            _ => Err(Fault::Damaged),
        }
    }

    pub fn encode(self, data: &impl Serialize) -> io::Result<Vec<u8>> {
        let envelope =
            Envelope { format: self.name.into(), version: self.version, data: Some(data) };
        let mut bytes = serde_json::to_vec_pretty(&envelope)?;
        bytes.push(b'\n');
        Ok(bytes)
    }

    /// `None` if there is no such file.
    pub fn read<T: DeserializeOwned>(self, path: &Path) -> Result<Option<T>, Fault> {
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(self.most_bytes).read_to_end(&mut bytes)) {
            Ok(_) => {}
            Err(error) if is_absent(&error) => return Ok(None),
            Err(_) => return Err(Fault::Unreadable),
        }
        self.decode(&bytes).map(Some)
    }

    pub fn decode<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, Fault> {
        // Some editors add a byte order mark.
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        self.check(bytes)?;
        let envelope: Envelope<T> = serde_json::from_slice(bytes).map_err(|_| Fault::Damaged)?;
        envelope.data.ok_or(Fault::Damaged)
    }
}

pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}
