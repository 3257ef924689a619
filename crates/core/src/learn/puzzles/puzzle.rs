//! One puzzle, and what it asks for.

use super::first::{FIRST_LESSONS, first_goal};
use super::theme::{THEMES, lesson_for};
use crate::learn::goal::Goal;
use crate::learn::line_summary::MaterialChange;
use crate::learn::task::{Exercise, Task};
use shashka_rules::{Game, Move, Position, pdn};

pub const TOP_DIFFICULTY: u8 = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub id: u32,
    pub start: Position,
    /// The line runs to the end of the exchange, so either side may have its last move.
    pub solution: Vec<Move>,
    /// The id of the lesson that the puzzle practises.
    pub lesson: &'static str,
    /// The first puzzles have no theme, and their difficulty is 0.
    pub theme: Option<&'static str>,
    pub difficulty: u8,
}

/// What the player is told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleGoal {
    Win,
    Capture(u32),
    /// Take more pieces than are lost.
    Gain,
    CatchKing,
    Crown,
    Save,
}

impl Puzzle {
    pub(super) fn read(game: &pdn::Game) -> Option<Self> {
        let moves = game.items().iter().filter_map(|item| match item {
            pdn::Item::Move(played) => Some(*played),
            _ => None,
        });
        let theme = THEMES.into_iter().find(|&it| game.tag("Theme") == Some(it));
        let first = FIRST_LESSONS.into_iter().find(|&it| game.tag("Lesson") == Some(it));
        Some(Self {
            id: crc32fast::hash(game.start().fen().as_bytes()),
            start: *game.start(),
            solution: moves.collect(),
            lesson: first.or(theme.and_then(lesson_for))?,
            theme,
            difficulty: game.tag("Difficulty").map_or(Some(0), |it| it.parse().ok())?,
        })
    }

    pub fn exercise(&self) -> Exercise {
        let (line, moves) = (self.solution.clone(), self.solution.len().div_ceil(2) as u32);
        let task = match self.first_goal() {
            Some(goal) => Task::Solve { goal, moves, line },
            None => Task::Puzzle(line),
        };
        Exercise { game: Game::new(self.start), lead: false, task }
    }

    /// The goal is read from where the solution ends, so the two always agree.
    pub fn goal(&self) -> Option<PuzzleGoal> {
        let (mut game, side) = (Game::new(self.start), self.start.turn());
        self.solution.iter().try_for_each(|played| game.play(played)).ok()?;
        let tally = MaterialChange::of(&game, 0, side);
        let has_won = game.outcome().is_some_and(|outcome| outcome.winner == Some(side));
        match self.first_goal() {
            Some(Goal::Take(pieces)) => Some(PuzzleGoal::Capture(pieces)),
            Some(Goal::Safe(_)) => Some(PuzzleGoal::Save),
            Some(Goal::Crown) => Some(PuzzleGoal::Crown),
            Some(Goal::Win) | None if has_won => Some(PuzzleGoal::Win),
            _ if tally.taken > tally.lost => Some(PuzzleGoal::Gain),
            _ if tally.balance > 0 => Some(PuzzleGoal::CatchKing),
            _ => tally.crowned.then_some(PuzzleGoal::Crown),
        }
    }

    fn first_goal(&self) -> Option<Goal> {
        let solution = self.solution.first().filter(|_| self.theme.is_none())?;
        Some(first_goal(self.lesson, solution))
    }
}
