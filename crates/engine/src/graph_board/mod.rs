//! The search and the evaluation of shatra and draughts for three.

mod evaluation;
mod search;

use crate::analysis::Analysis;
use crate::limits::{Aborted, Budget, Limits, Stop};
use crate::noise::Noise;
use crate::root::{self, Line, TreeSearch};
use crate::score::{Score, Window, proven_distance};
use search::Search;
use shashka_rules::any::{Game, Move};
use shashka_rules::graph_board::{Board, RawMove};

/// Returns `None` if there is no legal move, or if the game is not on a graph board.
pub fn search(
    game: &Game,
    limits: Limits,
    table_bytes: usize,
    noise: Option<Noise>,
    stop: &Stop,
) -> Option<Analysis<Move>> {
    let board = *game.position().graph_board()?;
    let mut moves = Vec::new();
    board.legal_moves(&mut moves);
    let search = Search::new(game, &board, limits, table_bytes, Budget::start(limits, stop));
    root::search(Tree { board, search }, moves, limits, noise, None)
}

/// A search, with the position at its root.
struct Tree<'a> {
    board: Board,
    search: Search<'a>,
}

impl TreeSearch for Tree<'_> {
    type Move = RawMove;
    type PublicMove = Move;

    // A crowded position can have more moves than the first iteration has time for.
    const RANKS_BY_STATIC_SCORE: bool = true;

    fn budget(&self) -> &Budget<'_> {
        &self.search.budget
    }

    fn uses_aspiration(&self) -> bool {
        false
    }

    fn preference(&self, _: &RawMove, _: &Noise) -> i32 {
        0
    }

    fn static_score(&mut self, played: &RawMove) -> i32 {
        self.search.static_score(&self.board.play_unchecked(played))
    }

    fn search_move(
        &mut self,
        played: &RawMove,
        depth: u8,
        window: Window,
        _: bool,
    ) -> Result<i32, Aborted> {
        self.search.value_of_move(&self.board, played, depth.into(), window)
    }

    /// This search records no lines. `report` reads the line from the transposition table.
    fn line(&mut self, played: RawMove) -> Vec<RawMove> {
        vec![played]
    }

    fn report(&self, best: &Line<RawMove>, depth: u8) -> Option<Analysis<Move>> {
        let public = |raw| Move::GraphBoard(self.board.rules, raw);
        let first = *best.moves.first()?;
        let line = self.search.line(&self.board, first, depth).into_iter().map(public).collect();
        // A draw is reported as zero, as in draughts for two. Inside the search, a draw between the
        // last two of three players scores above zero.
        let score = match proven_distance(best.score) {
            Some(_) => best.score,
            None => best.score - self.search.evaluation.draw(&self.board),
        };
        let nodes = self.search.budget.nodes;
        Some(Analysis { chosen: public(first), score: Score(score), line, depth, nodes })
    }
}
