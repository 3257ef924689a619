//! Every change to the disk goes through here, so that tests can make it fail.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// The changes that storage makes. Each default is the real thing.
pub trait Disk: Send + Sync {
    /// Opens or creates a file for writing, and keeps what it holds.
    fn open(&self, path: &Path) -> io::Result<File> {
        let mut options = OpenOptions::new();
        // Its tokens are no business of another user of this computer.
        #[cfg(unix)]
        if path.file_prefix().is_some_and(|name| name == "online") {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        options.write(true).create(true).truncate(false).open(path)
    }

    /// Writes all of the bytes, or fails having written some.
    fn write(&self, file: &mut File, bytes: &[u8]) -> io::Result<()> {
        file.write_all(bytes)
    }

    /// Replaces `to` in one step.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    /// A file that is not there counts as removed.
    fn remove(&self, path: &Path) -> io::Result<()> {
        match fs::remove_file(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }
}

/// The disk as it is.
pub struct RealDisk;

impl Disk for RealDisk {}

pub fn replace(disk: &dyn Disk, path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(disk, path, |file| disk.write(file, bytes))
}

/// Write, sync, rename: the file is the old one or the new one, never part of either.
pub fn replace_with(
    disk: &dyn Disk,
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    replace_through(disk, &path.with_added_extension("tmp"), path, fill)
}

/// In a folder of the player's, where the draft must not take the name of another file.
pub fn replace_outside(
    disk: &dyn Disk,
    path: &Path,
    fill: impl FnOnce(&mut Output) -> io::Result<()>,
) -> io::Result<()> {
    let draft = path.with_added_extension(format!("{:016x}.tmp", rand::random::<u64>()));
    replace_through(disk, &draft, path, |file| buffered(disk, file, fill))
}

fn replace_through(
    disk: &dyn Disk,
    draft: &Path,
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let written = disk.open(draft).and_then(|mut file| {
        file.set_len(0)?;
        fill(&mut file)?;
        file.sync_all()
    });
    if let Err(error) = written.and_then(|()| disk.rename(draft, path)) {
        let _ = disk.remove(draft);
        return Err(error);
    }
    path.parent().into_iter().for_each(sync_folder);
    Ok(())
}

pub fn replace_buffered(
    disk: &dyn Disk,
    path: &Path,
    fill: impl FnOnce(&mut Output) -> io::Result<()>,
) -> io::Result<()> {
    replace_with(disk, path, |file| buffered(disk, file, fill))
}

pub fn copy(disk: &dyn Disk, from: &Path, to: &Path) -> io::Result<()> {
    replace_buffered(disk, to, |out| io::copy(&mut File::open(from)?, out).map(drop))
}

pub type Output<'a> = BufWriter<Through<'a>>;

pub fn buffered(
    disk: &dyn Disk,
    file: &mut File,
    fill: impl FnOnce(&mut Output) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, Through { disk, file });
    let written = fill(&mut out).and_then(|()| out.flush());
    // After a failure, what is left in the buffer must not follow.
    drop(out.into_parts());
    written
}

pub struct Through<'a> {
    disk: &'a dyn Disk,
    file: &'a mut File,
}

impl Write for Through<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.disk.write(self.file, bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Through<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

/// Makes renames in it last through a power cut, on systems that can open a folder.
pub fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// A name for a damaged file that no earlier one has.
pub fn aside(path: &Path) -> PathBuf {
    let mut names = (1..u32::MAX).map(|n| path.with_added_extension(format!("damaged-{n}")));
    names.find(|name| !name.exists()).unwrap_or_else(|| path.with_added_extension("damaged"))
}
