//! What a line of play wins, and where it may stop.

use crate::learn::{MaterialChange, can_capture};
use shashka_rules::{Color, Game, Move};

/// The engine's line cannot be trusted beyond this many plies.
pub const LONGEST_LINE: usize = 19;
/// A line that wins nothing is shown for at least this many plies.
const QUIET_LINE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gain {
    Game,
    Combination {
        given: u32,
        taken: u32,
    },
    Pieces(u32),
    /// A king is taken for less than its worth.
    TrappedKing,
    NewKing,
    /// Nothing that can be counted.
    Position,
}

/// Returns the start of the line, up to the end of the exchange in which `side` gains, and that
/// gain. A gain that the rest of the line gives back is none.
pub fn to_end_of_exchange<'a>(game: &Game, line: &'a [Move], side: Color) -> (&'a [Move], Gain) {
    let (mut game, skipped) = (game.clone(), game.history().len());
    let mut pauses = Vec::new();
    for (plies, played) in (1..=LONGEST_LINE).zip(line) {
        if game.play(played).is_err() {
            break;
        }
        if !can_capture(game.position()) {
            pauses.push((&line[..plies], gain(&game, skipped, side)));
        }
    }
    let lasting = pauses.iter().rev().take_while(|pause| pause.1 != Gain::Position).last();
    let mut quiet = pauses.iter().filter(|pause| pause.1 == Gain::Position);
    let shown = lasting.or_else(|| quiet.find(|it| it.0.len() >= QUIET_LINE)).or(pauses.last());
    shown.copied().unwrap_or((&line[..game.history().len() - skipped], Gain::Position))
}

fn gain(game: &Game, skipped: usize, side: Color) -> Gain {
    let MaterialChange { taken, lost, balance, crowned, opponent_crowned } =
        MaterialChange::of(game, skipped, side);
    let has_won = game.outcome().is_some_and(|outcome| outcome.winner == Some(side));
    let counts_pieces = !game.variant().is_giveaway();
    match () {
        () if counts_pieces && balance > 0 && taken > lost && lost > 0 => {
            Gain::Combination { given: lost, taken }
        }
        () if has_won => Gain::Game,
        () if !counts_pieces => Gain::Position,
        () if balance > 0 && taken > lost => Gain::Pieces(taken),
        () if balance > 0 => Gain::TrappedKing,
        () if crowned && !opponent_crowned => Gain::NewKing,
        () => Gain::Position,
    }
}
