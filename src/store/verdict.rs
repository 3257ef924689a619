//! How a game came out, and what that means to each player.

use crate::play::Ending;
use serde::{Deserialize, Serialize};
use shashka_rules::any::{Sheet, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    White,
    Black,
    Red,
    Draw,
    Unfinished,
}

/// A result as one of the players sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fortune {
    Win,
    Draw,
    Loss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub verdict: Verdict,
    /// Has lost, though nobody has won.
    pub out: Option<Side>,
}

impl Verdict {
    pub fn of(game: &Sheet) -> Self {
        game.winner().map_or(Verdict::Unfinished, Verdict::won_by)
    }

    /// Of a game that has a result.
    pub fn won_by(winner: Option<Side>) -> Self {
        match winner {
            Some(Side::White) => Verdict::White,
            Some(Side::Black) => Verdict::Black,
            Some(Side::Red) => Verdict::Red,
            None => Verdict::Draw,
        }
    }

    pub fn winner(self) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| Self::won_by(Some(side)) == self)
    }
}

impl Score {
    pub fn of(ending: Ending) -> Self {
        let decided = ending.winner.is_some() || ending.is_draw();
        let verdict = if decided { Verdict::won_by(ending.winner) } else { Verdict::Unfinished };
        Self { verdict, out: ending.out }
    }

    /// `None` where the game is unfinished for that side.
    pub fn for_side(self, side: Side) -> Option<Fortune> {
        match self.verdict.winner() {
            Some(winner) => Some(if winner == side { Fortune::Win } else { Fortune::Loss }),
            None if self.out == Some(side) => Some(Fortune::Loss),
            None => (self.verdict == Verdict::Draw).then_some(Fortune::Draw),
        }
    }
}

impl From<Verdict> for Score {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, out: None }
    }
}
