//! The opponent in shatra and in draughts for three.

mod evaluation;
mod search;

use crate::any_analysis::Analysis;
use crate::limits::{Aborted, Budget, Limits, Stop};
use crate::root::{Noise, adjust};
use crate::score::{INFINITE, Score, proven_distance};
use evaluation::Evaluation;
use rand::{RngExt, seq::SliceRandom};
use search::Search;
use shashka_rules::any::{Game, Move};
use shashka_rules::graph_board::{Board, RawMove};

#[derive(Clone, Copy)]
struct Choice {
    played: RawMove,
    /// How much this player overrates the move.
    bias: i32,
    score: i32,
}

/// Searches by iterative deepening. Returns `None` if there is no legal move.
pub fn search(
    game: &Game,
    limits: Limits,
    table_bytes: usize,
    mut noise: Option<Noise>,
    stop: &Stop,
) -> Option<Analysis> {
    let (board, mut moves) = (*game.position().graph_board()?, Vec::new());
    board.legal_moves(&mut moves);
    let mut search = Search::new(game, &board, limits, table_bytes, Budget::start(limits, stop));
    if let Some(Noise { rng, .. }) = &mut noise {
        moves.shuffle(rng);
    }
    let static_score = |played: RawMove| {
        let bias = noise.as_mut().map_or(0, |Noise { rng, params, .. }| {
            rng.random_range(0..=params.error_margin_at(game.plies()))
        });
        Choice { played, bias, score: search.static_score(&board.play_unchecked(&played)) }
    };
    // The careless choice comes first, and also stands if the search is stopped at once.
    let mut choices: Vec<Choice> = moves.into_iter().map(static_score).collect();
    choices.sort_by_key(|choice| -adjust(choice.score, choice.bias));

    let (careless, mut depth) = (noise.is_some_and(|it| it.careless), 0);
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
        .map(|it| Move::GraphBoard(board.rules, it))
        .collect();
    let (chosen, nodes) = (*line.first()?, search.budget.nodes);
    // A draw scores zero, as in draughts. Between the last two of three players it is worth over a
    // third of the whole.
    let level = Evaluation::new(board.rules).draw(&board);
    let score = if proven_distance(score).is_some() { score } else { score - level };
    Some(Analysis { chosen, score: Score(score), line, depth, nodes })
}

/// Moves the best choice to the front. The previous best is searched first, so an unfinished pass
/// is sound.
fn pass(
    search: &mut Search,
    board: &Board,
    choices: &mut [Choice],
    depth: u8,
) -> Result<(), Aborted> {
    let is_lost = |score: i32| score < 0 && proven_distance(score).is_some();
    let (earlier, mut to_beat) = (choices.first().map_or(0, |first| first.score), -INFINITE);
    for place in 0..choices.len() {
        let Choice { played, bias, .. } = choices[place];
        let alpha = adjust(to_beat, -bias);
        // If all moves so far lose, the rest may not. So this move is first searched to the
        // finished depth, and is chosen if the search is then cut short.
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
            return Err(Aborted);
        };
        if score > alpha {
            (choices[place].score, to_beat) = (score, adjust(score, bias));
            choices[..=place].rotate_right(1);
        }
    }
    Ok(())
}
