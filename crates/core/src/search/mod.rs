//! The one way to the engine, for the opponent, the coach, lessons, analysis and review.
//!
//! [`Searches`] sends requests through a port and drops late replies. The platform serves the port by
//! running a [`Searcher`] wherever slow work may run, such as on a thread for each lane.

mod searcher;
#[cfg(test)]
mod tests;

pub use searcher::Searcher;

use crate::{learn, play, study};
use shashka_engine::Stop;
use shashka_rules::any::{Game, Position};
use std::collections::BTreeMap;

/// Each lane works on one job at a time, and a new job stops the old one. They are listed from the
/// most urgent to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    Moves,
    Tutor,
    Opponent,
    Analysis,
    Review,
}

impl Lane {
    pub const ALL: [Lane; 5] =
        [Lane::Moves, Lane::Tutor, Lane::Opponent, Lane::Analysis, Lane::Review];
}

pub enum Job {
    /// List the moves of a position in which that is slow.
    ListMoves(Position),
    Tutor(learn::Request),
    Opponent(play::Question, Game),
    Study(study::Task),
}

impl Job {
    pub fn lane(&self) -> Lane {
        match self {
            Job::ListMoves(_) => Lane::Moves,
            Job::Tutor(_) => Lane::Tutor,
            Job::Opponent(..) => Lane::Opponent,
            Job::Study(study::Task::Review(..)) => Lane::Review,
            Job::Study(_) => Lane::Analysis,
        }
    }
}

#[derive(Debug)]
pub enum Found {
    MovesListed,
    Tutor(learn::Reply),
    Opponent(play::Answer),
    Study(study::Finding),
}

pub struct Request {
    id: u64,
    pub job: Job,
    stop: Stop,
}

pub struct Reply {
    id: u64,
    found: Found,
}

struct Running {
    id: u64,
    stop: Stop,
    question: Option<play::Question>,
}

pub struct Searches {
    send: Box<dyn Fn(Request)>,
    last_id: u64,
    running: BTreeMap<Lane, Running>,
}

impl Searches {
    pub fn new(send: impl Fn(Request) + 'static) -> Self {
        Self { send: Box::new(send), last_id: 0, running: BTreeMap::new() }
    }

    /// Starts the job in place of whatever its lane was doing.
    pub fn start(&mut self, job: Job) {
        self.stop(job.lane());
        self.last_id += 1;
        let (id, stop) = (self.last_id, Stop::new());
        let question = if let Job::Opponent(question, _) = job { Some(question) } else { None };
        self.running.insert(job.lane(), Running { id, stop: stop.clone(), question });
        (self.send)(Request { id, job, stop });
    }

    /// Asking the same question again changes nothing, even once it has been answered.
    pub fn ask_opponent(&mut self, question: play::Question, game: &Game) {
        if self.running.get(&Lane::Opponent).is_none_or(|it| it.question != Some(question)) {
            self.start(Job::Opponent(question, game.clone()));
        }
    }

    /// Does nothing unless the entry is waiting for its moves. A listing cannot be stopped, so it
    /// also waits for one that is under way.
    pub fn list_moves_for(&mut self, entry: &play::MoveEntry) {
        if let Some(position) = entry.waits_for().filter(|_| !self.is_busy(Lane::Moves)) {
            self.start(Job::ListMoves(position));
        }
    }

    pub fn stop(&mut self, lane: Lane) {
        if let Some(running) = self.running.remove(&lane) {
            running.stop.request();
        }
    }

    /// The lanes of moves and of the tutor become free with their one reply. The others stay busy
    /// until they are stopped.
    pub fn is_busy(&self, lane: Lane) -> bool {
        self.running.contains_key(&lane)
    }

    /// Returns `None` if the reply's job has been stopped or replaced.
    pub fn accept(&mut self, Reply { id, found }: Reply) -> Option<Found> {
        let (&lane, _) = self.running.iter().find(|(_, running)| running.id == id)?;
        if matches!(lane, Lane::Moves | Lane::Tutor) {
            self.running.remove(&lane);
        }
        Some(found)
    }
}

impl Drop for Searches {
    fn drop(&mut self) {
        self.running.values().for_each(|running| running.stop.request());
    }
}
