//! A thread that analyses, and tells of each thing as it finds it.

use super::lines::{self, Line, Outlook, ROUNDS};
use super::review::{self, Judged};
use shashka_engine::{Engine, Stop};
use shashka_rules::{Game, Move, Position};
use std::collections::HashMap;
use std::sync::mpsc::{self, Sender};
use std::{io, thread};

const TABLE_BYTES: usize = 8 << 20;

pub enum Task {
    Lines(Game),
    /// The game so far, and each step after it with the position that it leads to. A step that is
    /// no move is a set-up.
    Review(Game, Vec<(Option<Move>, Position)>),
    Try(Game, Move),
}

#[derive(Debug)]
pub enum Finding {
    /// It comes before the first lines.
    Proven(Option<Outlook>),
    Lines(Vec<Line>),
    /// Of the next step.
    Judged(Judged),
    Tried {
        good: bool,
    },
}

/// A finding on its way. It is dropped if its task has been stopped since.
pub struct Delivery(Stop, Finding);

impl Delivery {
    pub fn open(self) -> Option<Finding> {
        (!self.0.is_requested()).then_some(self.1)
    }
}

pub struct Analyst {
    tasks: Sender<(Task, Stop)>,
    stop: Stop,
}

impl Analyst {
    /// The thread ends with it.
    pub fn start(deliver: impl Fn(Delivery) + Send + 'static) -> io::Result<Self> {
        let (tasks, queue) = mpsc::channel::<(Task, Stop)>();
        thread::Builder::new().name("analyst".into()).spawn(move || {
            for (task, stop) in queue.into_iter().filter(|(_, stop)| !stop.is_requested()) {
                work(task, &stop, &|finding| deliver(Delivery(stop.clone(), finding)));
            }
        })?;
        Ok(Self { tasks, stop: Stop::new() })
    }

    /// In place of whatever it was doing.
    pub fn ask(&mut self, task: Task) {
        std::mem::take(&mut self.stop).request();
        // The thread lives as long as the sender does.
        let _ = self.tasks.send((task, self.stop.clone()));
    }

    pub fn stop(&self) {
        self.stop.request();
    }
}

impl Drop for Analyst {
    fn drop(&mut self) {
        self.stop();
    }
}

/// People play on past draws that nobody claimed, and the engine has to as well.
fn playable(game: Game) -> Game {
    if game.outcome().is_some() { Game::new(*game.position()) } else { game }
}

fn work(task: Task, stop: &Stop, tell: &dyn Fn(Finding)) -> Option<()> {
    let mut engine = Engine::with_table_bytes(TABLE_BYTES);
    let goes_on = || (!stop.is_requested()).then_some(());
    match task {
        Task::Lines(game) => {
            // At the very move that draws the game, nothing that could follow changes that.
            let has_just_ended = game.outcome().is_some_and(|end| end.ply == game.plies());
            let judged = if has_just_ended { game.clone() } else { playable(game.clone()) };
            tell(Finding::Proven(Outlook::proven(&judged)));
            let (game, mut engine, mut proofs) =
                (playable(game), engine.with_memory(), HashMap::new());
            for nodes in ROUNDS {
                let prove = |played: &Move| {
                    *proofs.entry(*played).or_insert_with(|| Outlook::proven_after(&judged, played))
                };
                let lines = lines::best(&mut engine, &game, nodes, stop, prove);
                goes_on().map(|()| tell(Finding::Lines(lines)))?;
            }
        }
        Task::Review(mut game, steps) => {
            for (played, position) in steps {
                game = playable(game);
                let judged = match played {
                    Some(played) => review::judge(&mut engine, &game, &played, stop)?,
                    None => Judged { score: 0, mark: None, better: Vec::new() },
                };
                goes_on().map(|()| tell(Finding::Judged(judged)))?;
                if played.is_none_or(|played| game.play(&played).is_err()) {
                    game = Game::new(position);
                }
            }
        }
        Task::Try(game, tried) => {
            tell(Finding::Tried {
                good: review::is_good(&mut engine, &playable(game), &tried, stop)?,
            });
        }
    }
    Some(())
}
