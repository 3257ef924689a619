//! The opening's name, and the moves that are known in the position.

use crate::convert::{int, move_text, refill, results};
use shashka_core::controllers::study::{KnownMove, StudyController};
use shashka_core::openings::opening_name;
use shashka_core::texts::Language;
use shashka_ui::{self as ui, AppWindow};
use slint::ComponentHandle;

pub fn draw(window: &AppWindow, screen: &StudyController, language: &Language) {
    let (shown, explorer) = (window.global::<ui::Study>(), &screen.explorer);
    let row = |known: &KnownMove| ui::KnownMove {
        r#move: move_text(window, screen.study.position(), &known.played),
        results: results(known.results),
        in_book: known.is_in_book,
    };
    shown.set_opening(opening_name(&screen.study.opening(), language).into());
    shown.set_known_moves(refill(shown.get_known_moves(), explorer.moves.iter().map(row)));
    shown.set_known_games(explorer.games.map_or(-1, int));
    shown.set_collection(explorer.collection.as_deref().unwrap_or_default().into());
    shown.set_all_collections(explorer.collection.is_none());
}
