//! The computer as an opponent: what a game asks of the engine, and how that is answered.

use super::GameId;
use serde::{Deserialize, Serialize};
use shashka_engine::any::Analysis;
use shashka_engine::{Engine, Level, Limits, Stop, Style};
use shashka_rules::any::Game;
use std::num::NonZero;
use std::time::Duration;

/// The limit for hints and draw offers, which gives sound advice and is quick on a slow phone.
const JUDGEMENT: Limits = Limits::nodes(200_000);
/// While the player thinks, the top level keeps only the deepest entries of its table.
const BYTES_BETWEEN_MOVES: usize = 2 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    Move { level: Level, style: Style, seed: u64, time: Duration },
    Hint,
    DrawOffer,
}

/// What a game wants from the engine. It names its turn, so that two alike can be told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub(super) game: GameId,
    pub(super) turn: u64,
    pub(super) subject: Subject,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    pub(super) question: Question,
    pub(super) found: Analysis,
}

/// The top level keeps its transposition table through a game, as it does in `shashka-cli match`.
/// The other levels start each move afresh, so that a seed fixes their play.
#[derive(Default)]
struct Memory(Option<(GameId, Engine)>);

impl Memory {
    fn with_player<T>(
        &mut self,
        plain: &Engine,
        game: GameId,
        level: Level,
        stop: &Stop,
        play: impl FnOnce(Engine) -> T,
    ) -> T {
        self.0.take_if(|(known, _)| *known != game);
        if level < Level::TOP {
            return play(plain.clone());
        }
        if let Some((_, engine)) = &mut self.0 {
            engine.resize_memory(Engine::GAME_TABLE_BYTES);
        }
        let (_, engine) = self.0.get_or_insert_with(|| (game, plain.clone().with_memory()));
        let found = play(engine.clone());
        // After a stop the window is redrawing, and shrinking the table would compete with that.
        if stop.is_requested() {
            self.0 = None;
        } else {
            engine.resize_memory(BYTES_BETWEEN_MOVES);
        }
        found
    }
}

pub struct Computer {
    engine: Engine,
    memory: Memory,
}

impl Computer {
    pub fn new(threads: NonZero<usize>) -> Self {
        let engine = Engine::with_table_bytes(Engine::GAME_TABLE_BYTES).with_threads(threads);
        Self { engine, memory: Memory::default() }
    }

    /// Returns `None` if the game is over.
    pub fn answer(&mut self, question: Question, game: &Game, stop: &Stop) -> Option<Answer> {
        // Whoever takes the answer will ask for this position's moves.
        game.position().prepare_moves();
        let found = match question.subject {
            Subject::Move { level, style, seed, time } => {
                self.memory.with_player(&self.engine, question.game, level, stop, |player| {
                    player.with_style(style).play_any(game, level, seed, time, stop)
                })
            }
            Subject::Hint | Subject::DrawOffer => self.engine.analyse_any(game, JUDGEMENT, stop),
        };
        Some(Answer { question, found: found? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use shashka_rules::{Position, Variant};

    #[test]
    fn the_top_level_keeps_its_table_through_one_game() {
        let (mut memory, start) =
            (Memory::default(), Game::new(Position::start(Variant::RUSSIAN).into()));
        let mut nodes = |game, level| {
            let plain = Engine::with_table_bytes(1 << 20);
            memory.with_player(&plain, GameId(game), level, &Stop::new(), |mut player| {
                player.analyse_any(&start, Limits::depth(8), &Stop::new()).unwrap().nodes
            })
        };
        let first = nodes(1, Level::TOP);
        assert!(nodes(1, Level::TOP) < first);
        assert_eq!(
            (nodes(2, Level::TOP), nodes(2, Level::LOWEST)),
            (first, nodes(2, Level::LOWEST))
        );
    }
}
