//! Lists the moves of a crowded position on another thread, so that the window never waits for it.

use super::Entry;
use shashka_rules::any::Position;
use std::sync::Arc;
use std::thread;

pub struct Preparer {
    done: Arc<dyn Fn(()) + Send + Sync>,
    in_hand: Option<Position>,
}

impl Preparer {
    pub fn new(done: impl Fn(()) + Send + Sync + 'static) -> Self {
        Self { done: Arc::new(done), in_hand: None }
    }

    /// Does nothing unless the entry is waiting and no other position is in hand.
    pub fn serve(&mut self, entry: &Entry) {
        let Some(position) = entry.waits_for().filter(|_| self.in_hand.is_none()) else { return };
        let done = self.done.clone();
        let work = move || {
            position.prepare_moves();
            done(());
        };
        if thread::Builder::new().name("moves".into()).spawn(work.clone()).is_err() {
            work();
        }
        self.in_hand = Some(position);
    }

    pub fn is_busy(&self) -> bool {
        self.in_hand.is_some()
    }

    pub fn finish(&mut self) {
        self.in_hand = None;
    }
}
