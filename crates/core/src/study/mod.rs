//! Going through a game or a position: variations, the engine's opinions of them,
//! and setting up.

mod analysis;
mod annotate;
mod draft;
mod lines;
mod move_text;
mod notation;
mod problem_check;
pub mod review;
mod shapes;
#[cfg(test)]
mod tests;
mod tree;

pub use analysis::{Finding, Task, analyse};
pub use annotate::annotate;
pub use draft::{Draft, Flaw};
pub use lines::{Line, Outlook};
pub use move_text::numbered_moves;
pub use notation::{Row, readable, rows};
pub use problem_check::{Checked, solution};
pub use review::{Depth, Judged, Mark, expected};
pub use shapes::{Brush, Shape};
pub use tree::{NodeId, Tree};

use crate::library::tags;
use crate::openings::opening_of;
use crate::play::GameResult;
use shashka_rules::any::{Game, Move, PdnGame, Position};

/// The longest game, in bytes of clean PDN. A book's worth of comments is a tenth of this.
pub const LONGEST_PDN: usize = 1 << 20;
/// The signs that a move can be given.
pub const SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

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

    /// Like [`Study::play`], but stops after the last move.
    pub fn play_all(&mut self, line: &[Move]) -> bool {
        let fixed = self.fixed;
        self.edit(|tree, at| line.iter().try_fold(at, |at, played| tree.add(at, played, fixed)))
    }

    /// The comment on the move in view, without its shapes.
    pub fn comment(&self) -> String {
        shapes::strip(&self.tree[self.at].comment())
    }

    pub fn set_comment(&mut self, text: &str) -> bool {
        self.annotate(text, &self.shapes())
    }

    pub fn shapes(&self) -> Vec<Shape> {
        shapes::read(&self.tree[self.at].comment(), self.position().variant())
    }

    /// Adds the shape in place of any on the same squares, or takes it away if it is there.
    pub fn toggle_shape(&mut self, shape: Shape) -> bool {
        let mut shapes = self.shapes();
        let is_there = shapes.contains(&shape);
        shapes.retain(|other| (other.from, other.to) != (shape.from, shape.to));
        shapes.extend((!is_there).then_some(shape));
        self.annotate(&self.comment(), &shapes)
    }

    /// Gives the move in view this sign, or takes it away if it has it.
    pub fn toggle_sign(&mut self, sign: &str) -> bool {
        self.edit(|tree, at| {
            tree.set_sign(at, Some(sign).filter(|&sign| tree[at].marks() != sign));
            Some(at)
        })
    }

    pub fn set_tag(&mut self, tag: &'static str, text: &str) -> bool {
        let mut game = self.game.clone();
        tags::set_text(&mut game, tag, text);
        let fits = game.to_stored().len() <= LONGEST_PDN;
        if fits {
            self.game = game;
        }
        fits
    }

    pub fn set_result(&mut self, result: GameResult) {
        match result {
            GameResult::Unfinished => tags::set_text(&mut self.game, "Result", "*"),
            result => self.game.set_winner(result.winner()),
        }
    }

    /// The game's Opening tag on the main line, and otherwise the key of the opening that leads here.
    pub fn opening(&self) -> String {
        let written = tags::text(&self.game, tags::OPENING);
        if !written.is_empty() && self.tree.fork(self.at).is_none() {
            return written;
        }
        let mut path: Vec<NodeId> = self.tree.back_from(self.at).collect();
        path.reverse();
        let positions = path.iter().map_while(|&at| self.tree[at].position.draughts().copied());
        opening_of(positions).unwrap_or_default().into()
    }

    pub fn is_on_record(&self) -> bool {
        self.fixed && self.tree.fork(self.at).is_none()
    }

    pub fn can_cut(&self) -> bool {
        self.at != Tree::ROOT && !self.is_on_record()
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

    fn annotate(&mut self, text: &str, shapes: &[Shape]) -> bool {
        let shapes = shapes::write(shapes, self.position().variant());
        self.edit(|tree, at| {
            tree.set_comment(at, &format!("{text} {shapes}"));
            Some(at)
        })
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
