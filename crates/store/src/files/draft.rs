//! A temporary database, in which an import, a restore or a replacement is prepared.

use super::backend::FileBackend;
use super::disk;
use super::folder::Folder;
use crate::database::Database;
use crate::error::{Error, Result};
use redb::StorageBackend;
use std::path::{Path, PathBuf};

/// A temporary database, whose file is removed when it is dropped.
pub struct Draft {
    pub database: Database,
    file: Option<(Folder, PathBuf)>,
}

impl Draft {
    /// With no folder, the draft is in memory.
    pub fn new(folder: Option<&Folder>) -> Result<Self> {
        let Some(folder) = folder else {
            return Ok(Self { database: Database::in_memory()?, file: None });
        };
        let path = folder.draft()?;
        let backend = FileBackend::writable(&path, folder.disk.clone())?;
        let mut draft = Self { database: Database::default(), file: Some((folder.clone(), path)) };
        // An earlier run may have left a draft of this name that could not be removed.
        backend.set_len(0)?;
        draft.database = Database::create(backend)?;
        Ok(draft)
    }

    /// Makes the draft the file at `path`, in one step.
    pub fn persist(mut self, path: &Path) -> Result<()> {
        self.database.close();
        let (folder, draft) = self.file.as_ref().ok_or(Error::Stopped)?;
        Ok(disk::rename(&*folder.disk, draft, path)?)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        self.database.close();
        if let Some((folder, path)) = &self.file {
            let _ = folder.disk.remove(path);
        }
    }
}
