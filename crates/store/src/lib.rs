//! Shashka's saved data: one redb database that serves the core's storage port from a thread of its
//! own. `docs/storage.md` describes the files.
#![doc(hidden)]

mod archive;
mod database;
mod error;
mod files;
mod import;
mod inspect;
mod jobs;
mod migrations;
mod records;
mod storage;
mod worker;

pub use files::disk::{Disk, RealDisk};
pub use inspect::{inspect, inspect_games};

use error::Error;
use files::{DATABASE, Folder, panic_marker};
use shashka_core::ports::storage::{Loaded, Problem, Reply, Request};
use shashka_core::settings::Settings;
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use storage::Storage;
use worker::{Message, Worker};

/// Another copy of the app has the folder. Its settings say which language to explain that in.
#[derive(Debug)]
pub struct InUse(pub Box<Settings>);

/// The way to the storage thread. Dropping it closes the store.
pub struct Store {
    messages: Sender<Message>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl Store {
    /// Locks the folder and loads what the app starts from, after any repair or migration. With no
    /// folder the database is in memory. `reply` is called on the store's own threads.
    pub fn open(
        folder: Option<&Path>,
        disk: Arc<dyn Disk>,
        reply: impl Fn(Reply) + Send + Sync + 'static,
    ) -> Result<(Store, Loaded), InUse> {
        let folder = folder.map(|path| Folder::new(path, disk.clone()));
        // Any other failure is told at the first write.
        if let Some(folder) = &folder
            && let Err(Error::InUse) = folder.claim()
        {
            let stored = inspect(&folder.path).ok().map(|it| it.settings);
            let settings = stored.or_else(|| migrations::peek_at_settings(&folder.path));
            return Err(InUse(Box::new(settings.unwrap_or_default())));
        }

        if let Some(folder) = folder.as_ref().filter(|_| cfg!(panic = "abort")) {
            panic_marker::leave_on_panic(folder);
        }
        let (storage, mut loaded) = Storage::launch(folder);
        let (messages, queue) = mpsc::channel();
        let worker = Worker::new(storage, disk, Arc::new(reply), messages.clone());
        let thread =
            thread::Builder::new().name("storage".into()).spawn(move || worker.run(&queue));
        if thread.is_err() {
            loaded.problems.push(Problem::WriteRefused(DATABASE.into()));
        }
        Ok((Store { messages, thread: Mutex::new(thread.ok()) }, loaded))
    }

    /// Returns at once. A request that is sent after [`Store::close`] is dropped.
    pub fn send(&self, request: Request) {
        let _ = self.messages.send(Message::Request(request));
    }

    /// Waits until all that was sent has been written, or has failed, and has been replied to. It
    /// does not wait for a job to end.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        let _ = self.messages.send(Message::Flush(done));
        let _ = wait.recv();
    }

    /// Stops any job, writes what is unwritten and unlocks the folder.
    pub fn close(&self) {
        let _ = self.messages.send(Message::Close);
        if let Some(thread) = self.thread.lock().ok().and_then(|mut thread| thread.take()) {
            let _ = thread.join();
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.close();
    }
}
