//! The one way to the engine, for the opponent, the coach, lessons, analysis and review.
//!
//! [`Searches`] turns jobs into [`Command`]s and drops late replies. The platform carries them out
//! by running a [`Searcher`] wherever slow work may run, such as on a thread for each lane. A
//! [`Request`] and a [`Reply`] can be serialised, so that may also be a worker with memory of its own.

mod searcher;
#[cfg(test)]
mod tests;

pub use searcher::Searcher;

use crate::{learn, play, study};
use serde::{Deserialize, Serialize};
use shashka_rules::any::{Game, Position, PreparedMoves};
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

#[derive(Serialize, Deserialize)]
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

#[derive(Serialize, Deserialize)]
pub enum Found {
    MovesListed(PreparedMoves),
    Tutor(learn::Reply),
    Opponent(play::Answer),
    Study(study::Finding),
}

pub enum Command {
    /// Stops whatever the job's lane is doing, and starts the job.
    Start(Box<Request>),
    Stop(Lane),
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    id: u64,
    pub job: Job,
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    id: u64,
    found: Box<Found>,
}

struct Running {
    id: u64,
    question: Option<play::Question>,
}

#[derive(Default)]
pub struct Searches {
    last_id: u64,
    running: BTreeMap<Lane, Running>,
}

impl Searches {
    /// Returns `None` for a question that the opponent has already been asked, and for a listing of
    /// moves while another is under way, since that cannot be stopped.
    pub fn start(&mut self, job: Job) -> Option<Command> {
        let question = if let Job::Opponent(question, _) = job { Some(question) } else { None };
        if let Some(running) = self.running.get(&job.lane())
            && (job.lane() == Lane::Moves || question.is_some() && running.question == question)
        {
            return None;
        }
        self.last_id += 1;
        self.running.insert(job.lane(), Running { id: self.last_id, question });
        Some(Command::Start(Box::new(Request { id: self.last_id, job })))
    }

    pub fn stop(&mut self, lane: Lane) -> Option<Command> {
        self.running.remove(&lane).map(|_| Command::Stop(lane))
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
        Some(*found)
    }
}
