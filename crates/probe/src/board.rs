//! Reads an 8×8 board off the screen, and moves on it.

use crate::Result;
use crate::display::{Display, Frame, Point, Rgb, WINDOW, wait_for};
use shashka_rules::{Color, Position, Route, Square};

const FRAME: Rgb = [0x5B, 0x37, 0x1B];

#[derive(Clone, Copy)]
pub struct Board {
    corner: f32,
    cell: f32,
}

impl Board {
    /// By its frame, down the window's left part. `None` on any other screen.
    pub fn find(frame: &Frame) -> Option<Self> {
        let is_frame = |y: &i16| frame.at((100, *y)) == FRAME && frame.at((400, *y)) == FRAME;
        let middle = WINDOW.1 as i16 / 2;
        let top = (0..middle).rfind(is_frame)? + 1;
        let bottom = (middle..WINDOW.1 as i16).find(is_frame)?;
        let left = (0..100).rfind(|&x| frame.at((x, top + 2)) == FRAME)? + 1;
        // The board is square and centred, so it is as far from the left as from the top.
        (left.abs_diff(top) < 3)
            .then(|| Self { corner: top.into(), cell: f32::from(bottom - top) / 8.0 })
    }

    pub fn wait_for(display: &Display) -> Result<Self> {
        wait_for("the board", || Ok(Self::find(&display.frame()?)))
    }

    /// A point so many cells from a square's centre.
    pub fn point(self, square: Square, right: f32, down: f32) -> Point {
        let (x, y) = (f32::from(square.file) + 0.5 + right, 7.5 - f32::from(square.rank) + down);
        ((self.corner + x * self.cell) as i16, (self.corner + y * self.cell) as i16)
    }

    pub fn play(self, display: &Display, route: &Route) -> Result<()> {
        route.squares().try_for_each(|square| display.click(self.point(square, 0.0, 0.0)))
    }

    /// Whether each square has a piece of the right colour, at rest on it.
    pub fn shows(self, frame: &Frame, position: &Position) -> bool {
        position.variant().squares().into_iter().all(|square| {
            let wanted = position.piece_at(square).map(|piece| piece.color);
            [-0.345, 0.345]
                .into_iter()
                .all(|right| color_of(frame.at(self.point(square, right, 0.0))) == wanted)
        })
    }
}

fn color_of([red, green, blue]: Rgb) -> Option<Color> {
    let (white, black) = (red > 205 && green > 175 && blue > 120, red.max(green).max(blue) < 105);
    white.then_some(Color::White).or(black.then_some(Color::Black))
}
