//! Drawing arrows and rings on the study's board.

use super::StudyController;
use crate::board::BoardAction;
use crate::controllers::request::Env;
use crate::study::{Brush, Shape};
use shashka_rules::Square;

#[derive(Default)]
pub struct Pen {
    pub brush: Brush,
    /// The square from which a shape is being drawn.
    pub from: Option<Square>,
}

impl StudyController {
    /// Two taps or a drag make an arrow, and two taps on one square make a ring.
    pub(super) fn draw(&mut self, action: BoardAction, env: &mut Env) {
        let touched = match action {
            BoardAction::Press(square) => square,
            BoardAction::Release { square, .. } => {
                square.filter(|&to| self.pen.from.is_some_and(|from| from != to))
            }
            BoardAction::Enter(_) if self.input.cursor.is_some() => self.input.cursor,
            BoardAction::Enter(square) | BoardAction::Cursor(square) => {
                self.input.cursor = square;
                None
            }
            BoardAction::Type(_) | BoardAction::Erase => None,
        };
        let variant = self.study.position().variant();
        let Some(to) = touched.filter(|&square| variant.has_square(square)) else { return };
        match self.pen.from.take() {
            Some(from) => {
                let shape = Shape { brush: self.pen.brush, from, to };
                self.edit(|study| study.toggle_shape(shape), env);
            }
            None => self.pen.from = Some(to),
        }
    }
}
