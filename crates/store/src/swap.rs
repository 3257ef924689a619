//! Replacing all of the folder's files with those of a backup, whole or not at all.
//!
//! The new files are gathered in a folder whose name says how far the swap has come. Once it is
//! `restoring`, the swap will be finished: now, or else at the next launch.

use super::disk::{self, Disk};
use super::document::{DOCUMENTS, GAMES};
use super::history;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{fs, io};

/// Not yet whole, and of no account.
pub const GATHERING: &str = "restoring.tmp";
/// The old files are moving out.
const LEAVING: &str = "restoring";
/// The new files are moving in.
const ARRIVING: &str = "restored";
/// What the last restore replaced. Earlier ones have a number after this.
const BEFORE: &str = "before-restore";

/// After this, there is no way back.
pub fn commit(disk: &dyn Disk, folder: &Path) -> io::Result<()> {
    if folder.join(BEFORE).exists() {
        let mut names = (1..u32::MAX).map(|number| folder.join(format!("{BEFORE}-{number}")));
        let free = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
        disk.rename(&folder.join(BEFORE), &free)?;
    }
    disk::sync_folder(&folder.join(GATHERING));
    disk.rename(&folder.join(GATHERING), &folder.join(LEAVING))?;
    disk::sync_folder(folder);
    Ok(())
}

/// What one restore replaced.
#[derive(Clone, Debug)]
pub struct Replaced {
    pub folder: PathBuf,
    /// In seconds since 1970.
    pub at: i64,
}

/// The latest first.
pub fn replaced(folder: &Path) -> Vec<Replaced> {
    let copy = |entry: fs::DirEntry| {
        let number = entry.file_name().to_str()?.strip_prefix(BEFORE)?.to_owned();
        let number =
            if number.is_empty() { u32::MAX } else { number.strip_prefix('-')?.parse().ok()? };
        let changed = fs::metadata(entry.path()).ok()?.modified().ok()?;
        let at = changed.duration_since(UNIX_EPOCH).ok()?.as_secs() as i64;
        Some((Reverse(number), Replaced { folder: entry.path(), at }))
    };
    let mut copies: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(copy).collect();
    copies.sort_by_key(|copy| copy.0);
    copies.into_iter().map(|copy| copy.1).collect()
}

/// Gathers a copy of what a restore replaced, for a swap to begin from.
pub fn gather(disk: &dyn Disk, replaced: &Path, folder: &Path) -> io::Result<()> {
    let target = folder.join(GATHERING);
    remove_folder(&target)?;
    fs::create_dir_all(target.join(GAMES))?;
    let games = fs::read_dir(replaced.join(GAMES)).into_iter().flatten().flatten();
    let games = games.map(|entry| Path::new(GAMES).join(entry.file_name()));
    let names = DOCUMENTS.into_iter().chain([history::LOG]).map(PathBuf::from).chain(games);
    for name in names.filter(|name| replaced.join(name).is_file()) {
        disk::copy(disk, &replaced.join(&name), &target.join(&name))?;
    }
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
