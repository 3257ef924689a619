//! Where old files are read from: a folder, or a backup of version 1.

use super::document::BACKUP;
use crate::archive::LABEL;
use crate::error::{Error, Result};
use crate::files::is_absent;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;
use zip::ZipArchive;

pub const GAMES: &str = "playing";
pub const LOG: &str = "history.log";
pub const INDEX: &str = "history.index";
/// A restore replaced these documents, and left `online.json` alone.
pub const RESTORED_DOCUMENTS: [&str; 4] =
    ["settings.json", "progress.json", "players.json", "analysis.json"];
const MOST_ENTRIES: usize = 1000;

pub trait Source {
    /// Returns `None` if there is no such file.
    fn open(&mut self, name: &str) -> io::Result<Option<Box<dyn Read + '_>>>;

    /// Lists the games' files, with the name of their folder.
    fn games(&self) -> io::Result<Vec<String>>;
}

impl Source for &Path {
    fn open(&mut self, name: &str) -> io::Result<Option<Box<dyn Read + '_>>> {
        match File::open(self.join(name)) {
            Ok(file) => Ok(Some(Box::new(file))),
            Err(error) if is_absent(&error) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn games(&self) -> io::Result<Vec<String>> {
        if !self.join(GAMES).exists() {
            return Ok(Vec::new());
        }
        let mut names = Vec::new();
        for entry in fs::read_dir(self.join(GAMES))? {
            names.push(format!("{GAMES}/{}", entry?.file_name().to_string_lossy()));
        }
        names.retain(|name| game_id(name).is_some());
        Ok(names)
    }
}

pub struct Backup<R> {
    archive: ZipArchive<R>,
    /// The label lists the files, because ZIP's own list of names has no checksum.
    names: Vec<String>,
}

impl<R: Read + Seek> Backup<R> {
    pub fn new(mut archive: ZipArchive<R>) -> Result<Self> {
        let mut label = Vec::new();
        let entry = archive.by_name(LABEL).map_err(|_| Error::Damaged)?;
        entry.take(BACKUP.most_bytes).read_to_end(&mut label).map_err(|_| Error::Damaged)?;
        let mut names: Vec<String> = BACKUP.decode(&label)?;
        let is_ours =
            |name: &String| game_id(name).is_some() || RESTORED_DOCUMENTS.contains(&&**name);
        if names.len() > MOST_ENTRIES || !names.iter().all(is_ours) {
            return Err(Error::Damaged);
        }
        names.push(LOG.into());
        Ok(Self { archive, names })
    }
}

impl<R: Read + Seek> Source for Backup<R> {
    fn open(&mut self, name: &str) -> io::Result<Option<Box<dyn Read + '_>>> {
        if !self.names.iter().any(|listed| listed == name) {
            return Ok(None);
        }
        let entry = self.archive.by_name(name)?;
        // Reading past the stated size makes the archive compare the checksum.
        let limit = entry.size().saturating_add(1);
        Ok(Some(Box::new(entry.take(limit))))
    }

    fn games(&self) -> io::Result<Vec<String>> {
        Ok(self.names.iter().filter(|name| game_id(name).is_some()).cloned().collect())
    }
}

/// A file is the app's only if a game's id is its name. A person's copy of one is left alone.
pub fn game_id(name: &str) -> Option<u64> {
    let digits = name.strip_prefix(GAMES)?.strip_prefix('/')?.strip_suffix(".json")?;
    digits.parse().ok().filter(|id: &u64| id.to_string() == digits)
}
