//! The player's mistakes from reviewed games, which come back as puzzles.

use crate::problem::Problem;
use serde::{Deserialize, Serialize};
use shashka_rules::{Game, Position};

/// The oldest make way beyond this many.
const MOST_KEPT: usize = 60;
/// A mistake that was solved at the first try comes once more, after this many days.
const DAYS_TO_REPEAT: i32 = 7;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnMistakes(Vec<OwnMistake>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct OwnMistake {
    /// The id is the [`Problem`]'s.
    id: u32,
    variant: String,
    fen: String,
    solution: Vec<String>,
    /// The day on which it comes back, counted from the first of the common era.
    due: i32,
    was_solved: bool,
}

impl OwnMistakes {
    /// It comes back tomorrow, when the review is no longer fresh in mind.
    pub fn add(&mut self, problem: &Problem, today: i32) {
        let (mut game, variant) = (Game::new(problem.start), problem.start.variant());
        if variant.captures_optional() || self.0.iter().any(|it| it.id == problem.id()) {
            return;
        }
        let written = problem.solution.iter().map_while(|played| {
            let text = game.position().long_form(played).ok()?;
            game.play(played).ok().and(Some(text))
        });
        self.0.push(OwnMistake {
            id: problem.id(),
            variant: variant.id().into(),
            fen: problem.start.fen(),
            solution: written.collect(),
            due: today.saturating_add(1),
            was_solved: false,
        });
        self.0.drain(..self.0.len().saturating_sub(MOST_KEPT));
    }

    pub fn absorb(&mut self, other: OwnMistakes) {
        let new: Vec<_> =
            other.0.into_iter().filter(|new| self.0.iter().all(|it| it.id != new.id)).collect();
        self.0.extend(new);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn due(&self, today: i32) -> Vec<Problem> {
        self.0.iter().filter(|it| it.due <= today).filter_map(OwnMistake::problem).collect()
    }

    /// A mistake is forgotten once it has twice running been solved at the first try.
    pub fn record(&mut self, id: u32, is_clean: bool, today: i32) {
        self.0.retain(|it| !(it.id == id && is_clean && it.was_solved));
        for mistake in self.0.iter_mut().filter(|it| it.id == id) {
            mistake.due = today.saturating_add(if is_clean { DAYS_TO_REPEAT } else { 1 });
            mistake.was_solved = is_clean;
        }
    }
}

impl OwnMistake {
    fn problem(&self) -> Option<Problem> {
        let start = Position::from_fen(self.variant.parse().ok()?, &self.fen).ok()?;
        let mut game = Game::new(start);
        for text in &self.solution {
            game.play(&game.position().parse_move(text).ok()?).ok()?;
        }
        let solution: Vec<_> = game.history().map(|(_, played)| *played).collect();
        (!solution.is_empty()).then_some(Problem { game: None, start, solution })
    }
}
