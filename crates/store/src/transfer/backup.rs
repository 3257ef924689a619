//! Everything in one ZIP file, and back.

use super::{Failure, JobContext};
use crate::disk::{self, Output};
use crate::document::{self, DOCUMENTS, Fault, Format, GAMES, LARGE, SMALL};
use crate::folder::Folder;
use crate::history::{History, LOG, LogReader};
use crate::problem::file_name;
use crate::{Problem, swap};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const FORMAT: Format = Format { name: "shashka-backup", version: 1, most_bytes: SMALL };
/// The entry that says what the file is, and names the small files in it. ZIP's own list of names
/// has no checksum.
const LABEL: &str = "backup.json";
/// Some four million games.
const LONGEST_LOG: u64 = 4 << 30;
const MOST_ENTRIES: usize = 1000;

/// Each with its name in the archive.
pub fn small_files(folder: &Path) -> Result<Vec<(String, Vec<u8>)>, Failure> {
    let games = fs::read_dir(folder.join(GAMES)).into_iter().flatten().flatten();
    let games = games.map(|entry| format!("{GAMES}/{}", entry.file_name().to_string_lossy()));
    let mut files = Vec::new();
    for name in DOCUMENTS.map(String::from).into_iter().chain(games.filter(|name| is_game(name))) {
        match fs::read(folder.join(&name)) {
            Ok(bytes) => files.push((name, bytes)),
            Err(error) if document::is_absent(&error) => {}
            Err(_) => return Err(Failure::Unreadable(name)),
        }
    }
    Ok(files)
}

pub fn write(
    job_context: &JobContext,
    files: &[(String, Vec<u8>)],
    mut games: LogReader,
    out: &mut Output,
) -> io::Result<()> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    let names: Vec<&str> = files.iter().map(|file| &*file.0).collect();
    let (mut archive, label) = (ZipWriter::new(out), (LABEL.into(), FORMAT.encode(&names)?));
    for (name, bytes) in [&label].into_iter().chain(files) {
        archive.start_file(name, options)?;
        archive.write_all(bytes)?;
    }
    archive.start_file(LOG, options.compression_level(Some(3)))?;
    let count = games.places.len() as u64;
    games.write_log(&mut archive, |row| job_context.reached(row as u64, count))?;
    Ok(archive.finish().map(drop)?)
}

/// Into the folder that a swap begins from, and only if the app could open all of it.
pub fn unpack(job_context: &JobContext, path: &Path) -> Result<(), Failure> {
    let (name, target) = (file_name(path), job_context.folder.join(swap::GATHERING));
    let foreign = || Failure::NotABackup(name.clone());
    if !path.metadata().map_err(|error| Failure::reading(path, &error))?.is_file() {
        return Err(foreign());
    }
    let file = File::open(path).map_err(|error| Failure::reading(path, &error))?;
    let mut archive = ZipArchive::new(io::BufReader::new(file)).map_err(|_| foreign())?;
    let mut label = Vec::new();
    let entry = archive.by_name(LABEL).map_err(|_| foreign())?;
    entry.take(FORMAT.most_bytes).read_to_end(&mut label).map_err(|_| foreign())?;
    let mut wanted: Vec<String> = match FORMAT.decode(&label) {
        Err(Fault::Newer) => return Err(Failure::NewerBackup(name)),
        decoded => decoded.map_err(|_| foreign())?,
    };
    // No name in the archive chooses a path: only the app's own are unpacked.
    if wanted.len() > MOST_ENTRIES
        || !wanted.iter().all(|it| is_game(it) || DOCUMENTS.contains(&&**it))
    {
        return Err(Failure::DamagedBackup(name));
    }

    let unwritable = |error: io::Error| Failure::writing(&target, &error);
    swap::remove_folder(&target)
        .and_then(|()| fs::create_dir_all(target.join(GAMES)))
        .map_err(unwritable)?;
    wanted.push(LOG.into());
    for inner in wanted {
        let mut entry =
            archive.by_name(&inner).map_err(|_| Failure::DamagedBackup(name.clone()))?;
        let size = entry.size();
        if size > if inner == LOG { LONGEST_LOG } else { LARGE } {
            return Err(Failure::TooLarge(name));
        }
        let mut sound = true;
        let copied = disk::replace_buffered(&*job_context.disk, &target.join(&inner), |out| {
            let progress = |done| job_context.reached(if inner == LOG { done } else { 0 }, size);
            copy(&mut entry, size, out, progress).map(|whole| sound = whole)
        });
        copied.map_err(unwritable)?;
        if !sound {
            return Err(Failure::DamagedBackup(name));
        }
    }
    match first_problem(job_context, &target) {
        None => Ok(()),
        Some(Problem::Newer(_)) => Err(Failure::NewerBackup(name)),
        Some(_) => Err(Failure::DamagedBackup(name)),
    }
}

/// False if the entry is damaged, or longer than it said. An error is one of writing.
fn copy(
    entry: &mut impl Read,
    size: u64,
    out: &mut Output,
    reached: impl Fn(u64) -> io::Result<()>,
) -> io::Result<bool> {
    let (mut chunk, mut done) = (vec![0; 1 << 16], 0);
    loop {
        match entry.read(&mut chunk) {
            Ok(0) => return Ok(true),
            Ok(count) if done + count as u64 <= size => {
                done += count as u64;
                reached(done).and_then(|()| out.write_all(&chunk[..count]))?;
            }
            _ => return Ok(false),
        }
    }
}

fn first_problem(job_context: &JobContext, folder: &Path) -> Option<Problem> {
    let (mut loaded, _) = Folder::new(folder, job_context.disk.clone()).load();
    let mut history = History::new(folder, job_context.disk.clone());
    let repaired = |repair: Result<String, Problem>| {
        repair.map_or_else(|it| it, |kept_as| Problem::DamagedHistory { kept_as })
    };
    loaded.problems.pop().or(history.open().err()).or(history.take_repairs().pop().map(repaired))
}

fn is_game(name: &str) -> bool {
    let id =
        name.strip_prefix(GAMES).and_then(|rest| rest.strip_prefix('/')?.strip_suffix(".json"));
    id.is_some_and(|id| id.parse::<u64>().is_ok_and(|number| number.to_string() == id))
}
