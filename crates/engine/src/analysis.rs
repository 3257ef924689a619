//! The answer of a search.

use crate::Score;
use shashka_rules::{Move, any};

/// What a search found. Leave the type parameter out: it is for Shashka's own use.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Analysis<M = Move> {
    /// The move to play.
    pub chosen: M,
    /// What that move is worth to the side that plays it.
    pub score: Score,
    /// The play expected, starting with the chosen move.
    pub line: Vec<M>,
    /// The deepest search that was finished, in plies.
    pub depth: u8,
    /// The positions visited.
    pub nodes: u64,
}

#[doc(hidden)]
impl Analysis<any::Move> {
    /// The same analysis with the moves of draughts for two, if it is of such a game.
    pub fn draughts(&self) -> Option<Analysis> {
        let Analysis { score, depth, nodes, .. } = *self;
        let line = self.line.iter().map(any::Move::draughts).collect::<Option<_>>()?;
        Some(Analysis { chosen: self.chosen.draughts()?, score, line, depth, nodes })
    }
}

#[doc(hidden)]
impl From<Analysis> for Analysis<any::Move> {
    fn from(Analysis { chosen, score, line, depth, nodes }: Analysis) -> Self {
        let line = line.into_iter().map(any::Move::Draughts).collect();
        Self { chosen: chosen.into(), score, line, depth, nodes }
    }
}
