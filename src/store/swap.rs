//! Replacing all of the folder's files with those of a backup, whole or not at all.
//!
//! The new files are gathered in a folder whose name says how far the swap has come. Once it is
//! `restoring`, the swap will be finished: now, or else at the next launch.

use super::disk::{self, Disk};
use super::folder::{DOCUMENTS, GAMES};
use super::history;
use std::path::Path;
use std::{fs, io};

/// Not yet whole, and of no account.
pub const GATHERING: &str = "restoring.tmp";
/// The old files are moving out.
const LEAVING: &str = "restoring";
/// The new files are moving in.
const ARRIVING: &str = "restored";
/// What the last restore replaced.
const BEFORE: &str = "before-restore";

/// After this, there is no way back.
pub fn commit(disk: &dyn Disk, folder: &Path) -> io::Result<()> {
    remove_folder(&folder.join(BEFORE))?;
    disk::sync_folder(&folder.join(GATHERING));
    disk.rename(&folder.join(GATHERING), &folder.join(LEAVING))?;
    disk::sync_folder(folder);
    Ok(())
}

pub fn is_under_way(folder: &Path) -> bool {
    [LEAVING, ARRIVING].iter().any(|name| folder.join(name).is_dir())
}

/// Does nothing if no swap is under way.
pub fn finish(disk: &dyn Disk, folder: &Path) -> io::Result<()> {
    let (leaving, arriving) = (folder.join(LEAVING), folder.join(ARRIVING));
    if leaving.is_dir() {
        fs::create_dir_all(folder.join(BEFORE))?;
        move_files(disk, folder, &folder.join(BEFORE))?;
        disk.rename(&leaving, &arriving)?;
        disk::sync_folder(folder);
    }
    if arriving.is_dir() {
        move_files(disk, &arriving, folder)?;
        remove_folder(&arriving)?;
    }
    Ok(())
}

pub fn remove_folder(path: &Path) -> io::Result<()> {
    if path.exists() { fs::remove_dir_all(path) } else { Ok(()) }
}

fn move_files(disk: &dyn Disk, from: &Path, to: &Path) -> io::Result<()> {
    let names = DOCUMENTS.into_iter().chain([GAMES, history::INDEX, history::LOG]);
    for name in names.filter(|name| from.join(name).exists()) {
        disk.rename(&from.join(name), &to.join(name))?;
    }
    [from, to].into_iter().for_each(disk::sync_folder);
    Ok(())
}
