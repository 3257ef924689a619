//! What a puzzle is about, and how hard it is.

use super::proof::solver_moves;
use shashka_core::learn::theme_of;
use shashka_rules::Game;

/// A puzzle has the top difficulty if and only if the solver makes this many moves or more.
pub const LONG_MOVES: usize = 6;
const TOP_DIFFICULTY: u8 = 6;

pub struct Grade {
    pub theme: &'static str,
    /// The difficulty runs from 1 to 6.
    pub difficulty: u8,
}

/// `solved` has the whole solution played.
pub fn grade(solved: &Game) -> Grade {
    let start = solved.start();
    let side = solved.start().turn();
    let own = || solved.history().filter(|(position, _)| position.turn() == side);
    let replies = || solved.history().filter(|(position, _)| position.turn() != side);
    let given: usize = replies().map(|(_, played)| played.captured().count()).sum();
    let quiet_moves = replies().filter(|(_, reply)| !reply.is_capture()).count();
    let theme = theme_of(solved);

    // People find it harder to give much away, to see far, and to search a crowded board.
    let choices = own().filter(|(position, _)| position.legal_moves().len() > 1).count();
    let clutter = start.pieces().count() / 5 + start.legal_moves().len() / 4;
    let effort = 2 * own().count() + 2 * choices + given + 2 * quiet_moves + clutter;
    let difficulty = if solver_moves(solved) >= LONG_MOVES {
        TOP_DIFFICULTY
    } else {
        1 + [10, 13, 17, 21].into_iter().filter(|&most| effort > most).count() as u8
    };
    Grade { theme, difficulty }
}

/// Whether the line is a combination: all replies but one at most are captures, and the solver has
/// to find at least half of the moves. That rules out slow manoeuvres and mere runs of exchanges.
pub fn is_combination(solved: &Game) -> bool {
    let replies = solved.history().skip(1).step_by(2);
    let quiet_replies = replies.filter(|(_, reply)| !reply.is_capture()).count();
    let own = solved.history().step_by(2);
    let choices = own.filter(|(position, _)| position.legal_moves().len() > 1).count();
    quiet_replies <= 1 && 2 * choices >= solver_moves(solved)
}
