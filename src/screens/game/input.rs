//! Pointer and keyboard on the board.

use super::GameScreen;
use crate::screens::context::Context;
use shashka_rules::Square;
use shashka_rules::any::MoveTextError;

/// Longer than any route.
const MAX_TYPED: usize = 100;

#[derive(Default)]
pub struct Typing {
    pub text: String,
    /// Why Enter did not play it. The next key or action then starts afresh.
    pub error: Option<MoveTextError>,
}

impl GameScreen {
    /// True if the press took hold of a piece.
    pub(super) fn press(&mut self, context: &mut Context, point: (f32, f32)) -> bool {
        let touched = self.touched(point);
        self.act(context, |game| {
            game.cursor = None;
            game.pressed_again = touched.is_some() && touched == game.live.entry().current();
            if let Some(square) = touched.filter(|_| !game.pressed_again) {
                game.live.tap(square);
            }
            touched.is_some() && touched == game.live.entry().current()
        })
    }

    pub(super) fn release(&mut self, context: &mut Context, point: (f32, f32), dragged: bool) {
        let (touched, current) = (self.touched(point), self.live.entry().current());
        match touched {
            Some(square) if dragged && touched != current => self.act(context, |game| {
                game.script.dropped = true;
                game.live.drop_on(square);
            }),
            Some(square) if !dragged && self.pressed_again && touched == current => {
                self.act(context, |game| game.live.tap(square));
            }
            _ => {}
        }
    }

    pub(super) fn move_cursor(&mut self, context: &mut Context, right: i32, down: i32) {
        self.cursor = self.layout.cursor(self.cursor, right, down, self.live.entry());
        self.draw_board(context);
    }

    pub(super) fn hide_cursor(&mut self, context: &mut Context) {
        self.cursor = None;
        self.draw_board(context);
    }

    pub(super) fn press_enter(&mut self, context: &mut Context) {
        if !self.typing.text.is_empty() {
            let text = std::mem::take(&mut self.typing).text;
            self.act(context, |game| {
                if let Err(error) = game.live.play_text(&text) {
                    game.typing = Typing { text, error: Some(error) };
                }
            });
        } else if let Some(square) = self.cursor {
            self.act(context, |game| game.live.tap(square));
        } else {
            self.move_cursor(context, 0, 0);
        }
    }

    /// False if the key is no part of a move. Space taps, unless a move is being typed.
    pub(super) fn type_key(&mut self, context: &mut Context, key: &str) -> bool {
        if key == " " && self.typing.text.is_empty() {
            self.press_enter(context);
            return true;
        }
        let fits =
            key.len() == 1 && key.chars().all(|c| c.is_ascii_alphanumeric() || "-: ".contains(c));
        if fits && self.typing.error.take().is_some() {
            self.typing.text.clear();
        }
        if fits && self.typing.text.len() < MAX_TYPED && !self.live.is_over() {
            self.typing.text.push_str(&key.to_ascii_lowercase());
            self.draw_panels(context);
        }
        fits
    }

    pub(super) fn erase(&mut self, context: &mut Context) {
        self.typing.text.pop();
        self.typing.error = None;
        self.draw_panels(context);
    }

    /// Whether some legal move, in long or short form, starts with what has been typed.
    pub(super) fn typing_may_become_a_move(&self) -> bool {
        let variant = self.layout.variant;
        let typed = self.typing.text.replace(['x', ':', ' '], "-");
        let starts = |squares: &[Square]| {
            let names: Vec<String> = squares.iter().map(|&at| variant.square_name(at)).collect();
            names.join("-").to_ascii_lowercase().starts_with(&typed)
        };
        self.live.entry().all_routes().iter().any(|route| {
            let (played, all) = (route.as_move(), route.squares().collect::<Vec<_>>());
            starts(&all) || starts(&[played.from(), played.to()])
        })
    }

    fn touched(&self, point: (f32, f32)) -> Option<Square> {
        self.layout.touched_in(point, self.live.entry())
    }
}
