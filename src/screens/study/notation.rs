//! The move list.

use crate::convert::{int, move_text, refill, side};
use shashka_core::controllers::study::StudyController;
use shashka_core::study::{self, Mark, NodeId, Row, Tree};
use shashka_ui::{self as ui, AppWindow, MoveCell, MoveMark, NotationRow, RowKind};
use slint::{ComponentHandle, SharedString};

/// Only the rows near the move on the board are made, so that a book of a game stays quick. They
/// change in steps of this many, and there is at least one step's worth on either side.
const WINDOW_STEP: usize = 80;
/// This many letters of a comment are shown. The rest can be read where it is edited.
const LONGEST_COMMENT: usize = 4000;

pub fn draw(window: &AppWindow, screen: &StudyController) {
    let (shown, rows) = (window.global::<ui::Study>(), study::rows(screen.study.tree()));
    let here = rows.iter().position(|row| row.has(screen.study.at)).unwrap_or(0);
    let near = rows.into_iter().skip((here / WINDOW_STEP).saturating_sub(1) * WINDOW_STEP);
    let near = near.take(3 * WINDOW_STEP).map(|it| row(window, screen, it));
    shown.set_rows(refill(shown.get_rows(), near));
}

pub fn mark(mark: Option<Mark>) -> MoveMark {
    match mark {
        None => MoveMark::None,
        Some(Mark::Mistake) => MoveMark::Mistake,
        Some(Mark::Blunder) => MoveMark::Blunder,
        Some(Mark::MissedCombination) => MoveMark::MissedCombination,
        Some(Mark::MissedWin) => MoveMark::MissedWin,
    }
}

/// Writes the move that leads to a node with its number, as in `12… c3-d4`.
pub fn numbered(window: &AppWindow, tree: &Tree, at: NodeId) -> SharedString {
    let Some((before, played)) = tree[at].parent.map(|it| &tree[it]).zip(tree[at].played) else {
        return SharedString::new();
    };
    let position = &before.position;
    let dots = if position.turn() == position.variant().first_mover() { "." } else { "…" };
    slint::format!("{}{dots} {}", before.number, move_text(window, position, &played))
}

fn row(window: &AppWindow, screen: &StudyController, row: Row) -> NotationRow {
    let none = || MoveCell { node: -1, ..MoveCell::default() };
    let blank = NotationRow { first: none(), second: none(), third: none(), ..Default::default() };
    match row {
        Row::Moves { depth, opens, number, moves } => {
            let [first, second, third] =
                moves.map(|at| at.and_then(|at| cell(window, screen, at)).unwrap_or_else(none));
            NotationRow {
                depth: int(depth),
                opens,
                number: int(number),
                first,
                second,
                third,
                ..blank
            }
        }
        Row::Comment { depth, text } => {
            let comment = text.chars().take(LONGEST_COMMENT).collect::<String>().into();
            NotationRow { kind: RowKind::Comment, depth: int(depth), comment, ..blank }
        }
        Row::Apart { depth, node } => {
            let first = MoveCell { node: int(node.0), ..none() };
            let row = NotationRow { kind: RowKind::SetUp, depth: int(depth), first, ..blank };
            match screen.study.tree()[node].played.and_then(|played| played.withdraws()) {
                Some(out) => NotationRow { kind: RowKind::Withdrawal, out: side(out), ..row },
                None => row,
            }
        }
    }
}

fn cell(window: &AppWindow, screen: &StudyController, at: NodeId) -> Option<MoveCell> {
    let tree = screen.study.tree();
    let text = move_text(window, &tree[tree[at].parent?].position, &tree[at].played?);
    let mark = mark(screen.review.of(at).and_then(|judged| judged.mark));
    Some(MoveCell { node: int(at.0), text: text + tree[at].marks(), mark })
}
