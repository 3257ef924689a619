//! What a puzzle is about.

use shashka_rules::{Game, Move, Role};

pub const THEMES: [&str; 6] =
    ["two-for-one", "right-capture", "quiet-move", "crowning", "king-trap", "combination"];
/// The id of the lesson that teaches each theme.
const LESSONS: [&str; THEMES.len()] =
    ["two-for-one", "which-capture", "fork", "breakthrough", "catch-the-king", "combinations"];

pub fn lesson_for(theme: &str) -> Option<&'static str> {
    THEMES.into_iter().zip(LESSONS).find(|it| it.0 == theme).map(|it| it.1)
}

/// `solved` has the whole solution played.
pub fn theme_of(solved: &Game) -> &'static str {
    let side = solved.start().turn();
    let own = || solved.history().filter(|(position, _)| position.turn() == side);
    let replies = || solved.history().filter(|(position, _)| position.turn() != side);
    let given: usize = replies().map(|(_, played)| played.captured().count()).sum();
    let takes_king = own().any(|(position, played)| {
        played.captured().any(|at| position.piece_at(at).is_some_and(|it| it.role == Role::King))
    });
    if solved.start().legal_moves().iter().any(Move::is_capture) {
        "right-capture"
    } else if takes_king {
        "king-trap"
    } else if own().any(|(_, played)| played.crowns()) {
        "crowning"
    } else if replies().next().is_some_and(|(_, reply)| !reply.is_capture()) {
        "quiet-move"
    } else if own().count() == 2 && given == 1 {
        "two-for-one"
    } else {
        "combination"
    }
}
