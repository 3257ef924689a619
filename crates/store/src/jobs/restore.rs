//! Reads a backup into a draft, and checks that the app could open all of it.

use super::unreadable;
use crate::database::{Progress, Reader};
use crate::error::{Error, Result};
use crate::files::{Draft, Folder, file_name};
use crate::{archive, migrations};
use shashka_core::ports::storage::Failure;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

pub fn prepare(
    path: &Path,
    folder: Option<&Folder>,
    now: i64,
    progress: Progress,
) -> Result<Draft> {
    let name = file_name(path);
    // Opening a pipe might never end.
    if !path.metadata().map_err(|error| unreadable(path, &error))?.is_file() {
        return Err(Failure::NotABackup(name).into());
    }
    let file = File::open(path).map_err(|error| unreadable(path, &error))?;
    let Some((mut backup, label)) = archive::open(BufReader::new(file)) else {
        return Err(Failure::NotABackup(name).into());
    };
    if archive::is_too_large(&mut backup) {
        return Err(Failure::TooLarge(name).into());
    }

    let draft = Draft::new(folder)?;
    let read = draft.database.write(|writer| match label.version {
        0 => Err(Error::Damaged),
        1 => migrations::read_backup(backup, now, progress, writer),
        archive::VERSION => archive::read(&mut backup, progress, writer),
        _ => Err(Error::Newer),
    });
    match read.and_then(|()| draft.database.read(Reader::load)) {
        Ok(_) => Ok(draft),
        Err(Error::Damaged) => Err(Failure::DamagedBackup(name).into()),
        Err(Error::Newer) => Err(Failure::NewerBackup(name).into()),
        Err(error) => Err(error),
    }
}
