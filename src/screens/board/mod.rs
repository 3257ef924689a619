//! Fills the board widget's lists from a description of what should be on it.

mod arrow;
mod hexagon;
mod hop;
mod labels;
mod layout;
mod scene;

pub use arrow::WRONG;
pub use hop::{Hop, MOVE};
pub use labels::labels;
pub use layout::Layout;
pub use scene::{Scene, Sticker};

use super::models::{figure, update};
use shashka_core::play::{Presence, Token};
use shashka_rules::Square;
use shashka_rules::any::{Piece, Route};
use shashka_ui::{
    Board, BoardArrow, BoardBurst, BoardCell, BoardDot, BoardHand, BoardLabel, BoardPiece,
    BoardSticker, Figure,
};
use slint::{SharedString, VecModel};
use std::rc::Rc;

const GHOST: f32 = 0.4;
const DOTS_PER_CELL: f32 = 2.8;

/// The lists last as long as the game, so that pieces slide rather than jump.
#[derive(Default)]
pub struct BoardModel {
    cells: Rc<VecModel<BoardCell>>,
    pieces: Rc<VecModel<BoardPiece>>,
    labels: Rc<VecModel<BoardLabel>>,
    trail: Rc<VecModel<BoardDot>>,
    arrows: Rc<VecModel<BoardArrow>>,
    stickers: Rc<VecModel<BoardSticker>>,
    hand: Rc<VecModel<BoardHand>>,
    burst: Rc<VecModel<BoardBurst>>,
}

impl BoardModel {
    pub fn board(&self, layout: Layout) -> Board {
        let ((columns, rows), (notch_columns, notch_rows)) = (layout.size(), layout.notch());
        Board {
            columns,
            rows,
            ground: if layout.is_rectangle() { "" } else { layout.variant.id() }.into(),
            notch_columns: notch_columns.into(),
            notch_rows: notch_rows.into(),
            cells: self.cells.clone().into(),
            pieces: self.pieces.clone().into(),
            labels: self.labels.clone().into(),
            trail: self.trail.clone().into(),
            arrows: self.arrows.clone().into(),
            stickers: self.stickers.clone().into(),
            hand: self.hand.clone().into(),
            burst: self.burst.clone().into(),
        }
    }

    pub fn set_hand(&self, hand: Option<BoardHand>) {
        update(&self.hand, hand.into_iter().collect());
    }

    /// Throws stars from a square, or else the theme's own sparks.
    pub fn throw_sparks(&self, layout: Layout, square: Square, stars: bool) {
        let (x, y) = layout.centre(square);
        // A new row starts from the beginning, which a changed one would not.
        self.burst.set_vec(vec![BoardBurst { x, y, stars }]);
    }

    /// Without this, old sparks would fly again when the board comes back into view.
    pub fn forget_sparks(&self) {
        self.burst.clear();
    }

    /// `decorate` adds the piece and the marks to the bare cell of each playing square.
    pub fn set_cells(&self, layout: Layout, decorate: impl Fn(Square, BoardCell) -> BoardCell) {
        let tiled = layout.is_rectangle();
        let cells = layout.squares().map(|square| {
            let (x, y) = layout.centre(square);
            let picture = if tiled { layout.square_picture(square) } else { "".into() };
            let outline = if layout.is_grid() { "".into() } else { outline(layout, square) };
            let bare = BoardCell { x, y, picture, outline, ..Default::default() };
            match layout.variant.has_square(square) {
                true => decorate(
                    square,
                    BoardCell { name: layout.variant.square_name(square).into(), ..bare },
                ),
                false => bare,
            }
        });
        update(&self.cells, cells.collect());
    }

    pub fn set_pieces(&self, pieces: Vec<BoardPiece>) {
        update(&self.pieces, pieces);
    }

    pub fn set_coordinates(&self, layout: Layout, shown: bool) {
        let labels = (0..)
            .zip(layout.squares())
            .filter(|_| shown)
            .flat_map(|(cell, square)| labels(layout, cell, square));
        update(&self.labels, labels.collect());
    }

    /// Draws each route from its hop `from_hop` on.
    pub fn set_trail<'a>(
        &self,
        layout: Layout,
        routes: impl Iterator<Item = &'a Route>,
        from_hop: usize,
    ) {
        let mut dots = Vec::new();
        for route in routes {
            let stops: Vec<_> =
                route.squares().skip(from_hop).map(|at| layout.centre(at)).collect();
            for (&(x0, y0), &(x1, y1)) in stops.iter().zip(stops.iter().skip(1)) {
                let count = ((x1 - x0).hypot(y1 - y0) * DOTS_PER_CELL).round();
                // The stops themselves have marks of their own.
                let along = (1..count as u32).map(|step| step as f32 / count);
                dots.extend(
                    along.map(|part| BoardDot {
                        x: x0 + (x1 - x0) * part,
                        y: y0 + (y1 - y0) * part,
                    }),
                );
            }
        }
        update(&self.trail, dots);
    }
}

/// At rest on its square.
pub fn piece(layout: Layout, token: &Token) -> BoardPiece {
    let (x, y) = layout.centre(token.square);
    let presence = match token.presence {
        Presence::Standing => 1.0,
        Presence::Ghost => GHOST,
        Presence::Taken => 0.0,
    };
    BoardPiece { x, y, figure: figure(layout.variant, token.piece), presence, ..Default::default() }
}

pub fn occupant(layout: Layout, piece: Option<Piece>) -> Figure {
    piece.map(|piece| figure(layout.variant, piece)).unwrap_or_default()
}

/// In a box of two cells by two, about its centre.
fn outline(layout: Layout, square: Square) -> SharedString {
    let (x, y) = layout.centre(square);
    let corners = layout.corners(square);
    let corners = corners.map(|at| format!("{:.3} {:.3}", at.0 - x + 1.0, at.1 - y + 1.0));
    slint::format!("M {} Z", corners.join(" L "))
}
