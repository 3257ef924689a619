//! Serves the core's searches with a thread for each lane.

use shashka_core::search::{Lane, Reply, Request, Searcher, Searches};
use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::{Arc, mpsc};
use std::{io, thread};

const MOST_ENGINE_THREADS: usize = 4;

/// One core is left for the window.
fn engine_threads() -> NonZero<usize> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    NonZero::new((cores - 1).min(MOST_ENGINE_THREADS)).unwrap_or(NonZero::<usize>::MIN)
}

/// The threads end when the result is dropped.
pub fn start(deliver: impl Fn(Reply) + Send + Sync + 'static) -> io::Result<Searches> {
    let (deliver, threads) = (Arc::new(deliver), engine_threads());
    let mut queues = BTreeMap::new();
    for lane in Lane::ALL {
        let (sender, queue) = mpsc::channel::<Request>();
        let deliver = deliver.clone();
        thread::Builder::new().name(format!("search {lane:?}")).spawn(move || {
            let mut searcher = Searcher::new(threads);
            for request in queue {
                searcher.run(request, &*deliver);
            }
        })?;
        queues.insert(lane, sender);
    }
    Ok(Searches::new(move |request| {
        // A thread lives for as long as its sender does, so this cannot fail.
        let _ = queues[&request.job.lane()].send(request);
    }))
}
