//! Games and backups on their way in and out. Each job has a thread of its own, so that saving
//! goes on meanwhile, and whatever changes the folder is left for the storage thread to commit.

mod backup;
mod export;
mod import;

pub use import::{ImportReport, Input, Misread, STAGED, Trouble};

use super::disk::{self, Disk};
use super::history::LogReader;
use super::problem::file_name;
use super::{Filter, Loaded, swap};
use shashka_engine::Stop;
use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub type Contents = Box<dyn FnOnce() -> Option<Vec<u8>> + Send>;

pub enum Job {
    Import(Vec<Input>),
    Export(Filter, PathBuf),
    File(Contents, PathBuf),
    BackUp(PathBuf),
    Restore(PathBuf),
}

impl Job {
    /// The same again, if it is one that copies games out of the history.
    pub(super) fn copying(&self) -> Option<Job> {
        match self {
            Job::Export(filter, path) => Some(Job::Export(filter.clone(), path.clone())),
            Job::BackUp(path) => Some(Job::BackUp(path.clone())),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub enum Outcome {
    Imported(ImportReport),
    Saved(PathBuf),
    /// Without the changes that the data folder had refused.
    SavedInPart(PathBuf),
    /// The store takes no changes until it is told to resume.
    Restored(Box<Loaded>),
    Stopped,
    Failed(Failure),
}

/// Nothing has changed. Those that hold a string name a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    Missing(String),
    Unreadable(String),
    Unwritable(String),
    DiskFull,
    TooLarge(String),
    OwnFolder,
    NoGames,
    NotABackup(String),
    NewerBackup(String),
    DamagedBackup(String),
    /// The player has been told why.
    NoHistory,
}

impl Failure {
    fn reading(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Failure::Missing(file_name(path)),
            _ => Failure::Unreadable(file_name(path)),
        }
    }

    pub(super) fn writing(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Failure::DiskFull,
            io::ErrorKind::InvalidData => Failure::NoHistory,
            _ => Failure::Unwritable(file_name(path)),
        }
    }
}

/// What a job's thread leaves for the storage thread.
pub enum Prepared {
    /// Its games are in [`STAGED`].
    Import(ImportReport),
    Restore,
    Done(Outcome),
}

pub struct JobContext {
    pub folder: PathBuf,
    pub disk: Arc<dyn Disk>,
    pub stop: Stop,
    pub progress: Box<dyn Fn(u8) + Send>,
    pub percent: Cell<u8>,
}

impl JobContext {
    /// Called on the storage thread, which gives it the games that it needs. The rest is slow.
    pub fn plan(
        self,
        job: Job,
        reader: impl FnOnce(&Filter) -> Result<LogReader, Failure>,
    ) -> Result<impl FnOnce() -> Prepared + Send + 'static, Failure> {
        type Work = Box<dyn FnOnce(&JobContext) -> Result<Prepared, Failure> + Send>;
        let work: Work = match job {
            Job::Import(inputs) => {
                let known = reader(&Filter::default())?;
                Box::new(move |job_context| {
                    import::stage(job_context, &inputs, known).map(Prepared::Import)
                })
            }
            Job::Export(filter, path) => {
                let games = Some(reader(&filter)?)
                    .filter(|it| !it.places.is_empty())
                    .ok_or(Failure::NoGames)?;
                Box::new(move |job_context| {
                    job_context.save(path, |out| export::write(job_context, games, out))
                })
            }
            Job::File(contents, path) => Box::new(move |job_context| {
                job_context.save(path, |out| {
                    io::Write::write_all(out, &contents().ok_or(io::ErrorKind::Other)?)
                })
            }),
            Job::BackUp(path) => {
                let (files, games) =
                    (backup::small_files(&self.folder)?, reader(&Filter::default())?);
                Box::new(move |job_context| {
                    job_context.save(path, |out| backup::write(job_context, &files, games, out))
                })
            }
            Job::Restore(path)
                if swap::replaced(&self.folder).iter().any(|it| it.folder == path) =>
            {
                Box::new(move |job_context| {
                    let gathered = swap::gather(&*job_context.disk, &path, &job_context.folder);
                    gathered
                        .map(|()| Prepared::Restore)
                        .map_err(|error| Failure::writing(&job_context.folder, &error))
                })
            }
            Job::Restore(path) => Box::new(move |job_context| {
                backup::unpack(job_context, &path).map(|()| Prepared::Restore)
            }),
        };
        Ok(move || match work(&self) {
            Ok(Prepared::Done(outcome)) => Prepared::Done(outcome),
            _ if self.stop.is_requested() => Prepared::Done(Outcome::Stopped),
            Ok(prepared) => prepared,
            Err(failure) => Prepared::Done(Outcome::Failed(failure)),
        })
    }

    /// Tells of the progress, and fails once the player has asked to stop.
    fn reached(&self, done: u64, all: u64) -> io::Result<()> {
        let percent = (done.min(all).saturating_mul(100) / all.max(1)) as u8;
        if self.percent.replace(percent) != percent {
            (self.progress)(percent);
        }
        if self.stop.is_requested() { Err(io::ErrorKind::Other.into()) } else { Ok(()) }
    }

    fn save(
        &self,
        path: PathBuf,
        fill: impl FnOnce(&mut disk::Output) -> io::Result<()>,
    ) -> Result<Prepared, Failure> {
        let real = |folder: &Path| folder.canonicalize().ok();
        if path.parent().and_then(real).zip(real(&self.folder)).is_some_and(|(to, own)| to == own) {
            return Err(Failure::OwnFolder);
        }
        disk::replace_outside(&*self.disk, &path, fill)
            .map_err(|error| Failure::writing(&path, &error))?;
        Ok(Prepared::Done(Outcome::Saved(path)))
    }
}
