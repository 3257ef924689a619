//! Going through a game or a position: variations, the engine's opinions of them,
//! and setting up.

mod analysis;
mod draft;
mod lines;
mod notation;
mod review;
#[cfg(test)]
mod tests;
mod tree;

pub use analysis::{Finding, Task, analyse};
pub use draft::{Draft, Flaw};
pub use lines::{Line, Outlook};
pub use notation::{Row, readable, rows};
pub use review::{Judged, Mark, expected};
pub use tree::{NodeId, Tree};

use shashka_rules::any::{Game, Move, PdnGame, Position};

/// The longest game, in bytes of clean PDN. A book's worth of comments is a tenth of this.
pub const LONGEST_PDN: usize = 1 << 20;

/// A game with its variations, and the place in it that is on the board.
#[derive(Clone)]
pub struct Study {
    /// The game as PDN, which is always kept in step with the tree.
    game: PdnGame,
    tree: Tree,
    pub at: NodeId,
    /// The main line is what was played, so no edit changes it.
    fixed: bool,
}

impl Study {
    pub fn new(game: PdnGame, fixed: bool) -> Self {
        let tree = Tree::read(&game);
        Self { fixed: fixed && tree.next(Tree::ROOT).is_some(), game, tree, at: Tree::ROOT }
    }

    pub fn of_position(start: Position) -> Self {
        Self::new(PdnGame::from(&Game::new(start)), false)
    }

    pub fn pdn(&self) -> &PdnGame {
        &self.game
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn position(&self) -> &Position {
        &self.tree[self.at].position
    }

    /// Follows these moves from here, adding those that are new, and stops after the first.
    /// Like every edit, it gives false and changes nothing if PDN could not hold the result.
    pub fn play(&mut self, line: &[Move]) -> bool {
        let fixed = self.fixed;
        self.edit(|tree, at| {
            let (first, rest) = line.split_first()?;
            let first = tree.add(at, first, fixed)?;
            rest.iter().try_fold(first, |at, played| tree.add(at, played, fixed))?;
            Some(first)
        })
    }

    pub fn set_comment(&mut self, text: &str) -> bool {
        self.edit(|tree, at| {
            tree.set_comment(at, text);
            Some(at)
        })
    }

    pub fn can_cut(&self) -> bool {
        self.at != Tree::ROOT && !(self.fixed && self.tree.fork(self.at).is_none())
    }

    /// Removes this move and all after it.
    pub fn cut(&mut self) -> bool {
        self.can_cut() && self.edit(Tree::cut)
    }

    pub fn can_promote(&self) -> bool {
        let fork = self.tree.fork(self.at).and_then(|fork| self.tree[fork].parent);
        fork.is_some_and(|parent| !self.fixed || self.tree.fork(parent).is_some())
    }

    /// This variation changes places with the line that it branches from.
    pub fn promote(&mut self) -> bool {
        self.can_promote() && self.edit(|tree, at| tree.promote(at).map(|()| at))
    }

    fn edit(&mut self, change: impl FnOnce(&mut Tree, NodeId) -> Option<NodeId>) -> bool {
        let (mut tree, mut game) = (self.tree.clone(), self.game.clone());
        let Some(at) = change(&mut tree, self.at) else { return false };
        let holds = tree.items().is_some_and(|items| game.set_items(items));
        if !holds || game.to_stored().len() > LONGEST_PDN {
            return false;
        }
        *self = Self { game, tree, at, fixed: self.fixed };
        true
    }
}
