//! The move list.

use super::StudyScreen;
use crate::screens::context::Context;
use crate::screens::models::{int, move_text, side, update};
use shashka_core::study::{self, Mark, NodeId, Row};
use shashka_ui::{MoveCell, MoveMark, NotationRow, RowKind};
use slint::SharedString;

/// Only the rows near the move on the board are made, so that a book of a game stays quick. They
/// change in steps of this many, and there is at least one step's worth on either side.
const WINDOW_STEP: usize = 80;
/// In letters. The rest of a comment can be read where it is edited.
const LONGEST_COMMENT: usize = 4000;

pub fn mark(mark: Option<Mark>) -> MoveMark {
    match mark {
        None => MoveMark::None,
        Some(Mark::Mistake) => MoveMark::Mistake,
        Some(Mark::Blunder) => MoveMark::Blunder,
        Some(Mark::MissedCombination) => MoveMark::MissedCombination,
        Some(Mark::MissedWin) => MoveMark::MissedWin,
    }
}

impl StudyScreen {
    pub(super) fn draw_notation(&self, context: &Context) {
        let rows = study::rows(self.study.tree());
        let here = rows.iter().position(|row| row.has(self.study.at)).unwrap_or(0);
        let near = rows.into_iter().skip((here / WINDOW_STEP).saturating_sub(1) * WINDOW_STEP);
        update(&self.rows, near.take(3 * WINDOW_STEP).map(|row| self.row(context, row)).collect());
    }

    /// With its number, as in `12… c3-d4`. Empty where no move leads there.
    pub(super) fn numbered(&self, context: &Context, at: NodeId) -> SharedString {
        let tree = self.study.tree();
        let Some((before, played)) = tree[at].parent.map(|it| &tree[it]).zip(tree[at].played)
        else {
            return SharedString::new();
        };
        let dots =
            if before.position.turn() == self.layout.variant.first_mover() { "." } else { "…" };
        slint::format!(
            "{}{dots} {}",
            before.number,
            move_text(&context.ui, &before.position, &played)
        )
    }

    fn row(&self, context: &Context, row: Row) -> NotationRow {
        let none = MoveCell { node: -1, ..MoveCell::default() };
        let blank = NotationRow {
            first: none.clone(),
            second: none.clone(),
            third: none.clone(),
            ..NotationRow::default()
        };
        match row {
            Row::Moves { depth, opens, number, moves } => {
                let [first, second, third] = moves
                    .map(|at| at.and_then(|at| self.cell(context, at)).unwrap_or(none.clone()));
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
                let first = MoveCell { node: int(node.0), ..none };
                let row = NotationRow { kind: RowKind::SetUp, depth: int(depth), first, ..blank };
                match self.study.tree()[node].played.and_then(|played| played.withdraws()) {
                    Some(out) => NotationRow { kind: RowKind::Withdrawal, out: side(out), ..row },
                    None => row,
                }
            }
        }
    }

    fn cell(&self, context: &Context, at: NodeId) -> Option<MoveCell> {
        let tree = self.study.tree();
        let text = move_text(&context.ui, &tree[tree[at].parent?].position, &tree[at].played?);
        let mark = mark(self.review.of(at).and_then(|judged| judged.mark));
        Some(MoveCell { node: int(at.0), text: text + tree[at].marks(), mark })
    }
}
