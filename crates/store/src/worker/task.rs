//! Slow work on a thread of its own, which the storage thread can stop and wait for.

use crate::error::{Error, Result, catch_panic};
use shashka_engine::Stop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

pub struct Task<T> {
    pub stop: Stop,
    is_done: Arc<AtomicBool>,
    thread: JoinHandle<Result<T>>,
}

impl<T: Send + 'static> Task<T> {
    /// The thread calls `wake` once [`Task::is_done`] holds.
    pub fn spawn(
        name: &str,
        work: impl FnOnce(&Stop) -> Result<T> + Send + 'static,
        wake: impl FnOnce() + Send + 'static,
    ) -> Result<Self> {
        let (stop, is_done) = (Stop::new(), Arc::new(AtomicBool::new(false)));
        let (thread_stop, thread_is_done) = (stop.clone(), is_done.clone());
        let thread = thread::Builder::new().name(name.into()).spawn(move || {
            let result = catch_panic(|| work(&thread_stop));
            thread_is_done.store(true, Ordering::Release);
            wake();
            result
        })?;
        Ok(Self { stop, is_done, thread })
    }

    pub fn is_done(&self) -> bool {
        self.is_done.load(Ordering::Acquire)
    }

    pub fn join(self) -> Result<T> {
        self.thread.join().unwrap_or(Err(Error::Stopped))
    }
}

pub fn check(stop: &Stop) -> Result<()> {
    if stop.is_requested() { Err(Error::Stopped) } else { Ok(()) }
}
