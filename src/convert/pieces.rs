//! Sides, pieces, positions and moves.

use shashka_core::variants::is_for_three;
use shashka_rules::any::{Move, Piece, Position, Side, Variant};
use shashka_ui::{self as ui, AppWindow};
use slint::{ComponentHandle, SharedString};

pub fn side(side: Side) -> ui::Side {
    match side {
        Side::White => ui::Side::White,
        Side::Black => ui::Side::Black,
        Side::Red => ui::Side::Red,
    }
}

pub fn chosen_side(side: ui::Side) -> Side {
    match side {
        ui::Side::White => Side::White,
        ui::Side::Black => Side::Black,
        ui::Side::Red => Side::Red,
    }
}

pub fn figure(variant: Variant, piece: Piece) -> ui::Figure {
    let role = piece.role.id().into();
    ui::Figure { side: side(piece.side), role, of_three: is_for_three(variant) }
}

/// The piece that stands for a player.
pub fn emblem(variant: Variant, side: Side) -> ui::Figure {
    figure(variant, Piece { side, role: variant.common_role() })
}

pub fn diagram(position: impl Into<Position>) -> ui::Diagram {
    let position = position.into();
    let (variant, fen) = (position.variant(), position.fen().into());
    ui::Diagram { variant: variant.id().into(), fen, of_three: is_for_three(variant) }
}

/// Numbered boards write captures with a sign that depends on the language.
pub fn move_text(window: &AppWindow, position: &Position, played: &Move) -> SharedString {
    let numbered = position.variant().numbers_squares();
    let sign = if numbered { window.global::<ui::Game>().get_capture_sign() } else { ":".into() };
    position.short_form(played).unwrap_or_default().replace('x', &sign).into()
}
