//! Answers requests in order, and does the upkeep that comes due between them.

mod job;
mod snapshots;
mod task;

use crate::database::{List, Reader};
use crate::error::Result;
use crate::files::disk::Disk;
use crate::records::identity;
use crate::storage::{Edit, Storage};
use job::RunningJob;
use shashka_core::library::{Filter, Page, Query};
use shashka_core::play::GameId;
use shashka_core::ports::storage::{Change, Reply, Request};
use snapshots::Snapshots;
use std::sync::Arc;
use std::time::Duration;
use task::Wake;
use web_time::Instant;

pub const RETRY_AFTER: Duration = Duration::from_secs(5);
/// A deleted game can be brought back for this long. Then its text leaves the disk.
const PURGE_AFTER: Duration = Duration::from_secs(15);

pub struct Worker {
    pub storage: Storage,
    disk: Arc<dyn Disk>,
    send: Arc<dyn Fn(Reply) + Send + Sync>,
    /// This is `None` where there are no threads.
    wake: Option<Wake>,
    /// Writes that arrive together share a transaction.
    edits: Vec<Edit>,
    /// The last list of the history, with [`Storage::rebuilds`] as it was then.
    list: Option<(u64, List)>,
    last_deleted: Vec<u64>,
    retry_at: Option<Instant>,
    purge_at: Option<Instant>,
    snapshots: Snapshots,
    job: Option<RunningJob>,
    /// After a restore, the core's writes are about data that is gone, until `Request::Resume`.
    ignores_writes: bool,
}

impl Worker {
    pub fn new(
        storage: Storage,
        disk: Arc<dyn Disk>,
        send: Arc<dyn Fn(Reply) + Send + Sync>,
        wake: Option<Wake>,
    ) -> Self {
        let mut snapshots = Snapshots::default();
        snapshots.note_change();
        Self {
            storage,
            disk,
            send,
            wake,
            edits: Vec::new(),
            list: None,
            last_deleted: Vec::new(),
            retry_at: None,
            // A kill may have come before the last purge or snapshot.
            purge_at: Some(Instant::now()),
            snapshots,
            job: None,
            ignores_writes: false,
        }
    }

    pub fn has_job(&self) -> bool {
        self.job.is_some()
    }

    /// While a job runs, all else waits for it, since it would end the job's reader.
    pub fn time_until_due(&self) -> Option<Duration> {
        let times = [self.retry_at, self.purge_at, self.snapshots.due];
        let due = times.into_iter().flatten().min().filter(|_| self.job.is_none());
        due.map(|due| due.saturating_duration_since(Instant::now()))
    }

    pub fn do_what_is_due(&mut self) {
        self.save_new_edits();
        if let Some(job) = self.job.take_if(|job| job.task.is_done()) {
            self.finish_job(job);
        }
        if self.job.is_none() {
            let is_due = |due: &mut Instant| *due <= Instant::now();
            if self.retry_at.take_if(is_due).is_some() {
                self.save();
            }
            if self.purge_at.take_if(is_due).is_some() {
                self.purge();
            }
            self.snapshots.start_if_due(&mut self.storage, self.wake.clone());
        }
        if self.storage.has_unwritten() {
            self.retry_at.get_or_insert_with(|| Instant::now() + RETRY_AFTER);
        }
        self.send_storage_replies();
    }

    pub fn serve(&mut self, request: Request) {
        if !matches!(request, Request::Write(_)) {
            self.save_new_edits();
        }
        match request {
            Request::Write(_) | Request::Delete(_) | Request::Move(..) if self.ignores_writes => {}
            Request::Write(changes) => self.edits.extend(changes.into_iter().map(Edit::Change)),
            Request::Page(query) => {
                let page = self.page(&query);
                self.reply(Reply::Page(query, page));
            }
            Request::Open(id) => {
                let game = self.storage.read(|reader| reader.open(id)).flatten();
                self.reply(Reply::Opened(game.map(Box::new)));
            }
            Request::AddAndOpen { game, collection, at } => {
                let id = GameId(identity::of(&game));
                self.serve(Request::Write(vec![Change::AddGame { game, collection, at }]));
                self.serve(Request::Open(id));
            }
            Request::Continuations(filter) => {
                let found = self.query(|reader| reader.continuations(&filter));
                self.reply(Reply::Continuations(filter, found));
            }
            Request::Collections => {
                let collections = self.query(Reader::collections);
                self.reply(Reply::Collections(collections));
            }
            Request::Exercises(filter, purpose) => {
                let problems = self.query(|reader| reader.exercises(&filter));
                self.reply(Reply::Exercises(problems, purpose));
            }
            Request::Move(filter, collection) => {
                let ids = self.query(|reader| reader.ids(&filter));
                self.edits.push(Edit::Move(ids, collection));
            }
            Request::GuestsGames => {
                let games = self.storage.read(|reader| reader.guests_games());
                self.reply(Reply::GuestsGames(games.unwrap_or_default()));
            }
            Request::Delete(filter) => self.delete(&filter),
            Request::Undelete => {
                self.edits.push(Edit::SetDeleted(std::mem::take(&mut self.last_deleted), false));
            }
            Request::Start(job) => self.start_job(Arc::new(job), 0),
            Request::StopJob => {
                if let Some(job) = &self.job {
                    job.task.stop.request();
                }
            }
            Request::Resume => self.ignores_writes = false,
        }
    }

    fn query<T: Default>(&mut self, read: impl FnMut(&Reader) -> Result<T>) -> T {
        self.index_games();
        self.storage.read(read).unwrap_or_default()
    }

    /// Queries are right without the indexes, so a disk that refuses writes is not asked again.
    fn index_games(&mut self) {
        if !self.storage.has_unwritten() && self.storage.read(Reader::needs_indexing) == Some(true)
        {
            self.storage.save(vec![Edit::IndexGames], self.job.is_none());
        }
    }

    fn page(&mut self, query: &Query) -> Page {
        self.index_games();
        let rebuilds = self.storage.rebuilds;
        let mut list = self.list.take().filter(|kept| kept.0 == rebuilds).map(|kept| kept.1);
        let page = self.storage.read(|reader| {
            // A failed read may lead to a recovery, which makes the list wrong.
            reader.page(query, &mut list).inspect_err(|_| list = None)
        });
        self.list = list.map(|list| (self.storage.rebuilds, list));
        page.unwrap_or_default()
    }

    fn delete(&mut self, filter: &Filter) {
        self.last_deleted = self.query(|reader| reader.ids(filter));
        self.edits.push(Edit::SetDeleted(self.last_deleted.clone(), true));
        self.purge_at = Some(Instant::now() + PURGE_AFTER);
    }

    pub fn save_new_edits(&mut self) {
        if !self.edits.is_empty() {
            self.save();
        }
    }

    pub fn save(&mut self) {
        if !self.edits.is_empty() || self.storage.has_unwritten() {
            self.storage.save(std::mem::take(&mut self.edits), self.job.is_none());
            self.snapshots.note_change();
        }
        self.send_storage_replies();
    }

    fn purge(&mut self) {
        self.snapshots.interrupt();
        self.last_deleted.clear();
        let rebuilds = self.storage.rebuilds;
        self.storage.purge();
        if self.storage.rebuilds != rebuilds {
            self.index_games();
        }
        self.storage.prepare_to_write();
    }

    pub fn close(mut self) {
        self.save_new_edits();
        if let Some(job) = self.job.take() {
            job.task.stop.request();
            self.finish_job(job);
        }
        self.save();
        self.snapshots.interrupt();
        self.storage.purge();
        self.snapshots.close(&mut self.storage);
        self.send_storage_replies();
    }

    fn reply(&mut self, reply: Reply) {
        self.send_storage_replies();
        (self.send)(reply);
    }

    fn send_storage_replies(&mut self) {
        self.storage.replies.drain(..).for_each(&*self.send);
    }
}
