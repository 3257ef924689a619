//! The engine's thread. It works on one question at a time, and only when asked.

use super::GameId;
use shashka_engine::any::Analysis;
use shashka_engine::{Engine, Level, Limits, Stop, Style};
use shashka_rules::any::Game;
use std::num::NonZero;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{io, thread};

/// For hints and draw offers: sound advice at any level, and quick on a slow phone.
const JUDGEMENT: Limits = Limits::nodes(200_000);

const MOST_THREADS: usize = 4;

/// One core is left for the window.
fn threads() -> NonZero<usize> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    NonZero::new((cores - 1).min(MOST_THREADS)).unwrap_or(NonZero::<usize>::MIN)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Move { level: Level, style: Style, seed: u64, time: Duration },
    Hint,
    DrawOffer,
}

/// It names the turn that it was asked on, so that a late answer can be told from a wanted one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub(super) game: GameId,
    pub(super) turn: u64,
    pub(super) subject: Subject,
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub(super) question: Question,
    pub(super) found: Analysis,
}

/// The top level keeps its transposition table through a game, as it does in `shashka-cli match`.
/// The other levels start each move afresh, so that a seed fixes their play.
#[derive(Default)]
struct Memory(Option<(GameId, Engine)>);

impl Memory {
    fn player(&mut self, plain: &Engine, game: GameId, level: Level) -> Engine {
        self.0.take_if(|(known, _)| *known != game);
        if level < Level::TOP {
            return plain.clone();
        }
        self.0.get_or_insert_with(|| (game, plain.clone().with_memory())).1.clone()
    }
}

pub struct Computer {
    jobs: Sender<(Question, Game, Stop)>,
    asked: Option<(Question, Stop)>,
}

impl Computer {
    pub fn start(deliver: impl Fn(Answer) + Send + 'static) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<(Question, Game, Stop)>();
        thread::Builder::new().name("engine".into()).spawn(move || {
            let mut engine =
                Engine::with_table_bytes(Engine::GAME_TABLE_BYTES).with_threads(threads());
            let mut memory = Memory::default();
            for (question, game, stop) in queue {
                // Whoever takes the answer will ask for this position's moves.
                game.position().prepare_moves();
                let found = match question.subject {
                    Subject::Move { level, style, seed, time } => {
                        let player = memory.player(&engine, question.game, level);
                        player.with_style(style).play_any(&game, level, seed, time, &stop)
                    }
                    Subject::Hint | Subject::DrawOffer => {
                        engine.analyse_any(&game, JUDGEMENT, &stop)
                    }
                };
                if let Some(found) = found.filter(|_| !stop.is_requested()) {
                    deliver(Answer { question, found });
                }
            }
        })?;
        Ok(Self { jobs, asked: None })
    }

    /// Drops whatever else it was working on. Asking the same again changes nothing.
    pub fn ask(&mut self, question: Question, game: &Game) {
        if self.asked.as_ref().is_none_or(|(asked, _)| *asked != question) {
            self.stop();
            let stop = Stop::new();
            // The thread lives as long as the sender does.
            let _ = self.jobs.send((question, game.clone(), stop.clone()));
            self.asked = Some((question, stop));
        }
    }

    pub fn stop(&mut self) {
        if let Some((_, stop)) = self.asked.take() {
            stop.request();
        }
    }

    pub fn is_asked(&self) -> bool {
        self.asked.is_some()
    }
}

impl Drop for Computer {
    fn drop(&mut self) {
        self.stop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use shashka_rules::{Position, Variant};

    #[test]
    fn the_top_level_keeps_its_table_through_one_game() {
        let (mut memory, start) = (Memory::default(), Game::new(Position::start(Variant::RUSSIAN)));
        let mut nodes = |game, level| {
            let mut player = memory.player(&Engine::with_table_bytes(1 << 20), GameId(game), level);
            player.analyse_any(&start, Limits::depth(8), &Stop::new()).unwrap().nodes
        };
        let first = nodes(1, Level::TOP);
        assert!(nodes(1, Level::TOP) < first);
        assert_eq!(
            (nodes(2, Level::TOP), nodes(2, Level::LOWEST)),
            (first, nodes(2, Level::LOWEST))
        );
    }

    #[test]
    fn a_new_question_stops_the_search_for_the_last_one() {
        let (deliver, answers) = mpsc::channel();
        let mut computer = Computer::start(move |answer| deliver.send(answer).unwrap()).unwrap();
        let game = Game::new(Position::start(Variant::RUSSIAN));
        for subject in [
            Subject::Move {
                level: Level::TOP,
                style: Style::default(),
                seed: 0,
                time: Duration::MAX,
            },
            Subject::Hint,
        ] {
            computer.ask(Question { game: GameId(1), turn: 0, subject }, &game);
        }
        assert_eq!(answers.recv().unwrap().question.subject, Subject::Hint);
    }
}
