//! The things that a player can be asked to do on a board.

use super::goal::Goal;
use crate::play::Lineup;
use serde::{Deserialize, Serialize};
use shashka_engine::Level;
use shashka_rules::{Game, Move, Position, Route, Square};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Watch(Vec<Gesture>),
    /// Touch `count` of these squares.
    Find {
        squares: Vec<Square>,
        count: usize,
    },
    /// Land on every star, and take every piece if `clear`. The opponent stands still.
    Roam {
        stars: Vec<Square>,
        clear: bool,
    },
    /// `line` is one solution with its replies. Others count too.
    Solve {
        goal: Goal,
        moves: u32,
        line: Vec<Move>,
    },
    /// A small game against the computer.
    Contest {
        aim: Aim,
        level: Level,
    },
    /// This is the only winning line.
    Puzzle(Vec<Move>),
    /// This is one solution. The engine judges any other.
    Problem(Vec<Move>),
}

/// What the teacher's hand does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gesture {
    Point(Square),
    Move(Route),
    /// Tries a move that the rules forbid.
    Forbidden {
        from: Square,
        to: Square,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    Win,
    CrownFirst,
    /// Hold out for this many moves, or until a draw.
    Survive(u32),
}

/// A task and the position in which it is set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exercise {
    /// The game, with the player to move. Its earlier moves count for the draw rules.
    pub game: Game,
    /// Whether the game's last move is shown being made.
    pub lead: bool,
    pub task: Task,
}

impl Exercise {
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The move that is shown before the task, and the pieces before it.
    pub fn lead_move(&self) -> Option<(Lineup, Route)> {
        let (before, played) = self.game.history().next_back().filter(|_| self.lead)?;
        Some((Lineup::after(before, &[]), before.route(played).ok()?))
    }

    /// The pieces as the task begins. They have the same ids as in the move shown before it.
    pub fn lineup(&self) -> Lineup {
        let Some((mut lineup, route)) = self.lead_move() else {
            return Lineup::after(self.position(), &[]);
        };
        lineup.play(&route.into());
        lineup
    }
}
