//! What a search of any game found.

use crate::Score;
use shashka_rules::any::Move;

/// Like [`crate::Analysis`], for a game of any kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub chosen: Move,
    pub score: Score,
    pub line: Vec<Move>,
    pub depth: u8,
    pub nodes: u64,
}

impl Analysis {
    pub fn draughts(&self) -> Option<crate::Analysis> {
        let Analysis { score, depth, nodes, .. } = *self;
        let line = self.line.iter().map(Move::draughts).collect::<Option<_>>()?;
        Some(crate::Analysis { chosen: self.chosen.draughts()?, score, line, depth, nodes })
    }
}

impl From<crate::Analysis> for Analysis {
    fn from(crate::Analysis { chosen, score, line, depth, nodes }: crate::Analysis) -> Self {
        let line = line.into_iter().map(Move::Draughts).collect();
        Self { chosen: chosen.into(), score, line, depth, nodes }
    }
}
