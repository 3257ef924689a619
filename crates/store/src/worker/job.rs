//! The storage thread's part in a job: it starts the job's thread, and commits what that prepared.

use super::Worker;
use super::task::{self, Task};
use crate::database::no_progress;
use crate::error::{Error, Result};
use crate::files::{DATABASE, Draft, RESTORE_POINTS, file_name};
use crate::jobs::{self, JobContext, Prepared};
use crate::storage::now;
use shashka_core::ports::storage::{Change, Failure, Job, Outcome, Reply};
use std::cell::Cell;
use std::sync::Arc;

/// A job starts again if the database was repaired or reopened under it.
const MOST_TRIES: u8 = 3;

pub struct RunningJob {
    job: Arc<Job>,
    pub task: Task<Prepared>,
    generation: u64,
    tries: u8,
}

impl Worker {
    pub(super) fn start_job(&mut self, job: Arc<Job>, tries: u8) {
        match self.spawn_job(job.clone()) {
            Ok(task) => {
                let generation = self.storage.file.generation;
                self.job = Some(RunningJob { job, task, generation, tries: tries + 1 });
            }
            Err(error) => self.reply(Reply::Done(failed(&job, error))),
        }
    }

    pub(super) fn finish_job(&mut self, running: RunningJob) {
        let RunningJob { job, task, generation, tries } = running;
        let was_stopped = task.stop.is_requested();
        let prepared = task.join();
        if let Err(error @ Error::Damaged) = &prepared
            && generation == self.storage.file.generation
        {
            self.storage.reopen_after(error);
        }
        let may_retry = generation != self.storage.file.generation && tries < MOST_TRIES;
        let outcome = match prepared {
            Ok(Prepared::Saved(path)) => Ok(Outcome::Saved(path)),
            _ if was_stopped => Ok(Outcome::Stopped),
            Ok(Prepared::Import(_, report)) if report.added == 0 => Ok(Outcome::Imported(report)),
            Ok(Prepared::Import(draft, report)) => {
                self.import(&draft).map(|()| Outcome::Imported(report))
            }
            Ok(Prepared::Restore(draft)) => self.restore(&draft),
            Err(Error::Damaged | Error::Io(_)) if may_retry => return self.start_job(job, tries),
            Err(error) => Err(error),
        };
        self.reply(Reply::Done(outcome.unwrap_or_else(|error| failed(&job, error))));
    }

    fn spawn_job(&mut self, job: Arc<Job>) -> Result<Task<Prepared>> {
        // A backup of the waiting database would lack nearly everything.
        let needs_all = matches!(*job, Job::BackUp(_) | Job::Restore(_) | Job::UndoRestore(_));
        if self.job.is_some() || (needs_all && self.storage.file.name != DATABASE) {
            return Err(Failure::NoHistory.into());
        }
        self.snapshots.interrupt();
        let reader = self.storage.file.database.reader().map_err(|_| Failure::NoHistory)?;
        let (folder, disk) = (self.storage.file.folder.clone(), self.disk.clone());
        let send = self.send.clone();
        let work = move |stop: &_| {
            let last_percent = Cell::new(0);
            let progress = |done: u64, all: u64| {
                let percent = (done.min(all).saturating_mul(100) / all.max(1)) as u8;
                if last_percent.replace(percent) != percent {
                    send(Reply::Progress(percent));
                }
                task::check(stop)
            };
            let (folder, disk) = (folder.as_ref(), &*disk);
            JobContext { folder, disk, reader: &reader, progress: &progress, now: now() }.run(&job)
        };
        Task::spawn("job", work, self.wake.clone())
    }

    fn import(&mut self, draft: &Draft) -> Result<()> {
        let games = draft.database.reader()?;
        self.storage.commit(|writer| {
            games.each_game(&no_progress, &mut |id, record| writer.add_record(id, record))?;
            writer.index_games()
        })?;
        self.snapshots.note_large_change();
        Ok(())
    }

    fn restore(&mut self, draft: &Draft) -> Result<Outcome> {
        let backup = draft.database.reader()?;
        // An unwritten migration has to end first, or its files would join the restored data.
        self.storage.commit(|_| Ok(()))?;
        let folder = self.storage.file.folder.clone();
        let mut restore_point = None;
        if let Some(folder) = &folder {
            let save = |reader: &_| RESTORE_POINTS.add(folder, reader, now(), &no_progress);
            let saved = self.storage.file.database.read(save).or_else(|error| {
                self.storage.reopen_after(&error);
                self.storage.file.database.read(save)
            });
            restore_point = Some(saved?);
        }
        let in_backup = backup.load()?.settings;
        let settings = self.storage.load().settings.after_restore(&in_backup);
        let restored = self.storage.commit(|writer| {
            writer.restore(&backup)?;
            if settings != in_backup {
                writer.apply(&Change::Settings(settings.clone()))?;
            }
            writer.abandon_online_games()?;
            writer.index_games()
        });
        if let (Err(_), Some(path)) = (&restored, restore_point) {
            let _ = self.disk.remove(&path);
        }
        restored?;

        self.ignores_writes = true;
        self.list = None;
        self.last_deleted.clear();
        self.snapshots.note_large_change();
        Ok(Outcome::Restored(Box::new(self.storage.load())))
    }
}

fn failed(job: &Job, error: Error) -> Outcome {
    Outcome::Failed(error.into_failure(jobs::target(job).map_or(DATABASE.into(), file_name)))
}
