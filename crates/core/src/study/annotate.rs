//! A whole review in one call, for the command line.

use super::analysis::engine;
use super::review::{self, Depth, MOST_PLIES, Step};
use super::{NodeId, Tree};
use crate::texts::Language;
use shashka_engine::Stop;
use shashka_rules::any::PdnGame;

/// Returns the game with a review in place of any earlier one, or `None` if it is not draughts for two.
pub fn annotate(game: &PdnGame, depth: Depth, language: &Language) -> Option<PdnGame> {
    let (game, _) = review::pdn::extract(game);
    let tree = Tree::read(&game);
    let line: Vec<NodeId> = tree.line(Tree::ROOT).take(MOST_PLIES).collect();
    let steps: Vec<Step> = line.iter().map(|&at| tree.step(at, true)).collect::<Option<_>>()?;
    let (start, mut judged) = (*game.start().draughts()?, vec![None; steps.len()]);
    let keep = |index, found| judged[index] = Some(found);
    review::review(&mut engine(), (start, &steps), depth, &Stop::new(), keep)?;
    Some(review::pdn::insert(&game, &judged, language))
}
