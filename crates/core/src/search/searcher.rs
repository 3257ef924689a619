//! Does the slow work of a request, on whichever thread calls it.

use super::{Found, Job, Reply, Request};
use crate::play::Computer;
use crate::study;
use shashka_engine::Stop;
use std::num::NonZero;

pub struct Searcher {
    computer: Computer,
}

impl Searcher {
    /// The opponent's search may use this many threads.
    pub fn new(threads: NonZero<usize>) -> Self {
        Self { computer: Computer::new(threads) }
    }

    pub fn run(&mut self, Request { id, job }: Request, stop: &Stop, send: &dyn Fn(Reply)) {
        if stop.is_requested() {
            return;
        }
        let reply = |found| send(Reply { id, found: Box::new(found) });
        match job {
            Job::ListMoves(position) => reply(Found::MovesListed(position.prepare_moves())),
            Job::Tutor(request) => reply(Found::Tutor(request.answer())),
            Job::Opponent(question, game) => {
                if let Some(answer) = self.computer.answer(question, &game, stop) {
                    reply(Found::Opponent(answer));
                }
            }
            Job::Study(task) => {
                study::analyse(task, stop, &|finding| reply(Found::Study(finding)));
            }
        }
    }
}
