//! The storage thread's part in a job: it starts the job's thread, and commits what that prepared.

use super::{Question, Request, Worker};
use crate::history::{History, LOG};
use crate::transfer::{Failure, Job, JobContext, Outcome, Prepared, STAGED};
use crate::{Problem, Report, swap};
use shashka_engine::Stop;
use std::fs::File;
use std::sync::mpsc::Sender;
use std::{io, thread};

/// Of an export or a backup under way.
#[derive(Default)]
pub struct Copying {
    /// For when it meets damage that the index had hidden.
    second_try: Option<(Job, Stop, Sender<Request>)>,
    lacks_changes: bool,
}

impl<F: Fn(Report)> Worker<F> {
    pub(super) fn begin(&mut self, job: Job, stop: Stop, back: Sender<Request>) {
        let second_try = job.copying().map(|job| (job, stop.clone(), back.clone()));
        let lacks_changes = second_try.is_some() && self.has_unwritten();
        self.copying = Copying { second_try, lacks_changes };
        self.start(job, stop, back);
    }

    fn start(&mut self, job: Job, stop: Stop, back: Sender<Request>) {
        // These fail only once the app is closing.
        let send = move |question| drop(back.send(Request::Ask(question)));
        let tell = send.clone();
        let job_context = JobContext {
            folder: self.folder.path().into(),
            disk: self.folder.disk(),
            stop,
            progress: Box::new(move |percent| tell(Question::Progress(percent))),
            percent: 0.into(),
        };
        let planned = job_context.plan(job, |filter| self.history.reader(filter).map_err(failure));
        let started = planned.and_then(|work| {
            let builder = thread::Builder::new().name("transfer".into());
            builder.spawn(move || send(Question::Commit(work()))).map_err(|_| Failure::NoHistory)
        });
        if let Err(failure) = started {
            self.copying = Copying::default();
            (self.report)(Report::Done(Outcome::Failed(failure)));
        }
    }

    pub(super) fn commit(&mut self, prepared: Prepared) {
        if matches!(prepared, Prepared::Done(Outcome::Failed(Failure::NoHistory)))
            && let Some((job, stop, back)) = self.copying.second_try.take()
            && self.history.repair_and_reindex().is_ok()
        {
            return self.start(job, stop, back);
        }
        let Copying { lacks_changes, .. } = std::mem::take(&mut self.copying);
        let outcome = match prepared {
            Prepared::Done(Outcome::Saved(path)) if lacks_changes => Ok(Outcome::SavedInPart(path)),
            Prepared::Done(outcome) => Ok(outcome),
            Prepared::Import(report) if report.added == 0 => Ok(Outcome::Imported(report)),
            Prepared::Import(report) => self.add_staged().map(|()| Outcome::Imported(report)),
            Prepared::Restore => self.restore(),
        };
        self.remove_leftovers();
        (self.report)(Report::Done(outcome.unwrap_or_else(Outcome::Failed)));
    }

    pub(super) fn remove_leftovers(&self) {
        // They take room, and do no other harm.
        let _ = self.folder.disk().remove(&self.folder.path().join(STAGED));
        let _ = swap::remove_folder(&self.folder.path().join(swap::GATHERING));
    }

    fn add_staged(&mut self) -> Result<(), Failure> {
        self.folder.claim().map_err(failure)?;
        let staged = self.folder.path().join(STAGED);
        let added =
            self.history.append_with(|out| io::copy(&mut File::open(staged)?, out).map(drop));
        added.map_err(failure).inspect(|()| (self.report)(Report::HistoryChanged))
    }

    fn restore(&mut self) -> Result<Outcome, Failure> {
        self.folder.claim().map_err(failure)?;
        let (path, disk) = (self.folder.path().to_owned(), self.folder.disk());
        swap::commit(&*disk, &path).map_err(|error| Failure::writing(&path, &error))?;
        // If this fails, loading says so.
        let _ = swap::finish(&*disk, &path);
        let (loaded, pending) = self.folder.load();
        (self.games, self.documents) = (pending.games, pending.documents);
        (self.additions, self.to_file, self.last_deleted, self.told) = Default::default();
        (self.history, self.ignores_writes) = (History::new(&path, disk), true);
        self.write_all();
        Ok(Outcome::Restored(Box::new(loaded)))
    }
}

fn failure(problem: Problem) -> Failure {
    match problem {
        Problem::DiskFull => Failure::DiskFull,
        Problem::WriteRefused(file) => Failure::Unwritable(file),
        Problem::InUse => Failure::Unwritable(LOG.into()),
        _ => Failure::NoHistory,
    }
}
