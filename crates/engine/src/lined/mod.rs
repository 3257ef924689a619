//! The opponent in shatra and in draughts for three.

mod evaluation;
mod search;

use crate::any::Analysis;
use crate::limits::{Budget, Limits, Spent, Stop};
use crate::root::{Fallibility, adjust};
use crate::score::{INFINITE, Score, proven_distance};
use evaluation::Evaluation;
use rand::{RngExt, seq::SliceRandom};
use search::Search;
use shashka_rules::any::{Game, Move};
use shashka_rules::lined::{Board, RawMove};

#[derive(Clone, Copy)]
struct Choice {
    played: RawMove,
    /// How much this player overrates the move.
    liking: i32,
    score: i32,
}

/// Iterative deepening. `None` if there is no legal move.
pub fn search(
    game: &Game,
    limits: Limits,
    table_bytes: usize,
    mut fallibility: Option<Fallibility>,
    stop: &Stop,
) -> Option<Analysis> {
    let (board, mut moves) = (*game.reversible().next_back()?, Vec::new());
    board.legal_moves(&mut moves);
    let mut search = Search::new(game, &board, limits, table_bytes, Budget::start(limits, stop));
    if let Some(Fallibility { rng, .. }) = &mut fallibility {
        moves.shuffle(rng);
    }
    let glance = |played: RawMove| {
        let liking = fallibility.as_mut().map_or(0, |Fallibility { rng, manner, .. }| {
            rng.random_range(0..=manner.misjudgement_at(game.plies()))
        });
        Choice { played, liking, score: search.glance(&board.play_unchecked(&played)) }
    };
    // The careless choice comes first, and also stands if the search is stopped at once.
    let mut choices: Vec<Choice> = moves.into_iter().map(glance).collect();
    choices.sort_by_key(|choice| -adjust(choice.score, choice.liking));

    let (careless, mut depth) = (fallibility.is_some_and(|it| it.careless), 0);
    while !careless
        && depth < limits.depth
        && proven_distance(choices.first()?.score).is_none_or(|plies| plies > i32::from(depth))
        && search.budget.allows_another_pass()
        && pass(&mut search, &board, &mut choices, depth).is_ok()
    {
        depth += 1;
    }
    let Choice { played, score, .. } = *choices.first()?;
    let line: Vec<Move> = search
        .line(&board, played, depth)
        .into_iter()
        .map(|it| Move::Lined(board.rules, it))
        .collect();
    let (chosen, nodes) = (*line.first()?, search.budget.nodes);
    // As in draughts, nought is a draw, which among the last two of three is over a third of all.
    let level = Evaluation::new(board.rules).draw(&board);
    let score = if proven_distance(score).is_some() { score } else { score - level };
    Some(Analysis { chosen, score: Score(score), line, depth, nodes })
}

/// Moves the favourite to the front. The last one goes first, so an unfinished pass is sound.
fn pass(
    search: &mut Search,
    board: &Board,
    choices: &mut [Choice],
    depth: u8,
) -> Result<(), Spent> {
    let is_lost = |score: i32| score < 0 && proven_distance(score).is_some();
    let (earlier, mut to_beat) = (choices.first().map_or(0, |first| first.score), -INFINITE);
    for place in 0..choices.len() {
        let Choice { played, liking, .. } = choices[place];
        let alpha = adjust(to_beat, -liking);
        // That the moves tried so far lose proves nothing of the rest. So this one is first valued
        // at the finished depth, and stands in for them if the search is cut short.
        let mut fallback = None;
        if place > 0 && is_lost(to_beat) && !is_lost(earlier) {
            let score = match depth.checked_sub(1) {
                Some(depth) => {
                    search.value_of_move(board, &played, depth, (-INFINITE, INFINITE))?
                }
                None => choices[place].score,
            };
            fallback = Some(score).filter(|&score| score > to_beat);
        }
        let Ok(score) = search.value_of_move(board, &played, depth, (alpha, INFINITE)) else {
            if let Some(score) = fallback {
                choices[place].score = score;
                choices[..=place].rotate_right(1);
            }
            return Err(Spent);
        };
        if score > alpha {
            (choices[place].score, to_beat) = (score, adjust(score, liking));
            choices[..=place].rotate_right(1);
        }
    }
    Ok(())
}
