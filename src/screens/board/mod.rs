//! Fills the board widget's lists from a description of what should be on it.

mod arrow;
mod hop;
mod layout;
mod scene;

pub use arrow::WRONG;
pub use hop::{Hop, MOVE};
pub use layout::Layout;
pub use scene::{Scene, Sticker};

use super::models::update;
use crate::play::{Presence, Token};
use shashka_rules::{Color, Piece, Role, Route, Square};
use shashka_ui::{
    Board, BoardArrow, BoardBurst, BoardCell, BoardDot, BoardHand, BoardLabel, BoardPiece,
    BoardSticker, Occupant,
};
use slint::VecModel;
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
        Board {
            columns: layout.variant.width().into(),
            rows: layout.variant.height().into(),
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

    /// Or they would fly again when the board comes back into view.
    pub fn forget_sparks(&self) {
        self.burst.clear();
    }

    /// `dress` adds occupant and marks to the bare cell of each playing square.
    pub fn set_cells(&self, layout: Layout, dress: impl Fn(Square, BoardCell) -> BoardCell) {
        let cells = layout.squares().map(|square| {
            let (x, y) = layout.centre(square);
            let bare =
                BoardCell { x, y, picture: layout.square_picture(square), ..Default::default() };
            match layout.variant.has_square(square) {
                true => dress(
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
    BoardPiece {
        x,
        y,
        white: token.piece.color == Color::White,
        king: token.piece.role == Role::King,
        presence,
        ..Default::default()
    }
}

pub fn occupant(piece: Option<Piece>) -> Occupant {
    match piece.map(|piece| (piece.color, piece.role == Role::King)) {
        None => Occupant::Nobody,
        Some((Color::White, false)) => Occupant::WhiteMan,
        Some((Color::White, true)) => Occupant::WhiteKing,
        Some((Color::Black, false)) => Occupant::BlackMan,
        Some((Color::Black, true)) => Occupant::BlackKing,
    }
}

/// Numbered squares carry their number. Otherwise ranks run down the left and files along the foot.
pub fn labels(layout: Layout, cell: i32, square: Square) -> Vec<BoardLabel> {
    let (variant, (x, y)) = (layout.variant, layout.centre(square));
    let on_dark = !layout.is_light(square);
    let name = variant.square_name(square);
    let (file, rank) = name.split_at(1);
    let texts = match variant.numbers_squares() {
        true => vec![(variant.has_square(square), name.as_str(), false)],
        false => vec![(x < 1.0, rank, false), (y > f32::from(variant.height() - 1), file, true)],
    };
    let shown = texts.into_iter().filter(|&(shown, ..)| shown);
    shown
        .map(|(_, text, at_foot)| BoardLabel { cell, x, y, text: text.into(), on_dark, at_foot })
        .collect()
}
