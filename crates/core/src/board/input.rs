//! Turns the pointer and the keyboard into touches on a board.

use crate::play::{MoveEntry, Refusal, Touch};
use shashka_rules::Square;
use shashka_rules::any::MoveTextError;

/// No route takes this many letters to type.
const MAX_TYPED: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardAction {
    /// There is no square if the pointer was too far from any.
    Press(Option<Square>),
    Release {
        square: Option<Square>,
        dragged: bool,
    },
    Cursor(Option<Square>),
    /// Plays what was typed, or taps at the cursor, or else shows the cursor on this square.
    Enter(Option<Square>),
    Type(char),
    Erase,
}

/// What the player is told about the move that is being entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputNotice {
    Typing,
    TypedUnknown,
    TypedAmbiguous,
    Refused(Refusal),
    /// The capture may end here, although it could go on.
    MayStop,
}

#[derive(Default)]
pub struct Input {
    pub cursor: Option<Square>,
    pub typed: String,
    /// Why Enter did not play what was typed. The next key then starts afresh.
    typing_error: Option<MoveTextError>,
    pub refusal: Option<Refusal>,
    /// How many touches have been refused. Each makes the marks throb.
    pub refusals: u32,
    /// Whether the press was on the selected piece, so that a release in place is a second tap.
    pressed_again: bool,
}

pub fn is_move_key(key: char) -> bool {
    key.is_ascii_alphanumeric() || "-: ".contains(key)
}

impl Input {
    /// `selected` is where the piece stands that is being moved. A touch clears any notice.
    pub fn read(&mut self, action: BoardAction, selected: Option<Square>) -> Option<Touch> {
        let touch = match action {
            BoardAction::Press(square) => {
                self.cursor = None;
                self.pressed_again = square.is_some() && square == selected;
                Some(square.filter(|_| !self.pressed_again).map_or(Touch::Hold, Touch::Tap))
            }
            BoardAction::Release { square, dragged: true } => {
                square.filter(|_| square != selected).map(Touch::Drop)
            }
            BoardAction::Release { square, dragged: false } => {
                square.filter(|_| self.pressed_again && square == selected).map(Touch::Tap)
            }
            BoardAction::Enter(_) if !self.typed.is_empty() => {
                Some(Touch::Text(self.typed.clone()))
            }
            BoardAction::Enter(_) if self.cursor.is_some() => self.cursor.map(Touch::Tap),
            BoardAction::Enter(square) | BoardAction::Cursor(square) => {
                self.cursor = square;
                None
            }
            BoardAction::Type(key) => {
                self.type_key(key);
                None
            }
            BoardAction::Erase => {
                self.typed.pop();
                self.typing_error = None;
                None
            }
        };
        touch.inspect(|_| self.clear_notice())
    }

    pub fn clear_notice(&mut self) {
        self.refusal = None;
        self.typed.clear();
        self.typing_error = None;
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        self.refusal = Some(refusal);
        self.refusals = self.refusals.wrapping_add(1);
    }

    /// Shows typed text again, with the reason why it is no move.
    pub fn reject(&mut self, touch: Touch, error: MoveTextError) {
        if let Touch::Text(text) = touch {
            self.typed = text;
            self.typing_error = Some(error);
        }
    }

    /// `entry` is `None` on a board where squares are wanted, and not moves.
    pub fn notice(&self, entry: Option<&MoveEntry>) -> Option<InputNotice> {
        if self.typed.is_empty() {
            let may_stop = entry.and_then(MoveEntry::stop).map(|_| InputNotice::MayStop);
            return self.refusal.map(InputNotice::Refused).or(may_stop);
        }
        Some(match self.typing_error {
            Some(MoveTextError::Ambiguous) => InputNotice::TypedAmbiguous,
            None if entry.is_none_or(|it| it.may_begin_move(&self.typed)) => InputNotice::Typing,
            _ => InputNotice::TypedUnknown,
        })
    }

    fn type_key(&mut self, key: char) {
        if self.typing_error.take().is_some() {
            self.typed.clear();
        }
        if is_move_key(key) && self.typed.len() < MAX_TYPED {
            self.typed.push(key.to_ascii_lowercase());
        }
    }
}
