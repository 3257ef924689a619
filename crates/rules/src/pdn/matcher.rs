//! Which legal moves a written move can mean, and why it can mean none.

use super::squares::Name;
use crate::kernel::{self, Bits, RawMove};
use crate::{Color, Position, Route, Square};

/// A message lists no more moves than this.
const LISTED: usize = 4;

/// Leaves in `found` the moves that fit. A move's sign is ignored, since files get it wrong.
pub fn fitting_moves(position: &Position, names: &[Name], found: &mut Vec<RawMove<u128>>) {
    found.clear();
    let (variant, geometry) = (position.variant, &position.variant.movement().geometry);
    let [first, between @ .., last] = names else { return };
    let index = |name: &Name| geometry.index_of(name.square(variant)?);
    let (from, Some(to)) = (index(first), index(last)) else { return };

    kernel::moves_by(position.rules(), &position.board, from.map_or(!0, u128::only), found);
    found.retain(|raw| {
        raw.to == to
            && (Some(raw.from) == from || *first == Name::File(geometry.square(raw.from).file))
    });
    if !between.is_empty() {
        let landings: Option<Vec<Square>> =
            names[1..].iter().map(|name| name.square(variant)).collect();
        let Some(landings) = landings else { return found.clear() };
        let named = |route: &Route| [&[route.as_move().from()][..], &landings].concat();
        let mut routes = position.legal_routes();
        routes.retain(|route| {
            found.contains(&route.as_move().raw) && route.passes_through(&named(route))
        });
        if routes.iter().any(|route| route.hops().len() == landings.len()) {
            routes.retain(|route| route.hops().len() == landings.len());
        }
        found.retain(|raw| routes.iter().any(|route| route.as_move().raw == *raw));
    } else if found.len() > 1 && from.is_some() {
        // Two squares are the complete route of a plain move or a single jump.
        if let Some(&direct) = found.iter().find(|raw| raw.captured.count() <= 1) {
            *found = vec![direct];
        }
    }
}

pub fn why_illegal(position: &Position, names: &[Name]) -> String {
    let variant = position.variant;
    let squares: Vec<Option<Square>> = names.iter().map(|name| name.square(variant)).collect();
    let is_missing = |(name, square): (&Name, &Option<Square>)| {
        square.is_none() && !matches!(name, Name::File(_))
    };
    if names.iter().zip(&squares).any(is_missing) {
        return format!("it names a square that {} does not have", variant.name());
    }
    let side = if position.turn() == Color::White { "White" } else { "Black" };
    let (routes, from) = (position.legal_routes(), squares.first().copied().flatten());
    let list = |routes: &[&Route]| {
        let texts: Vec<String> = routes.iter().take(LISTED).map(ToString::to_string).collect();
        texts.join(" or ") + if routes.len() > LISTED { " or another" } else { "" }
    };
    let all: Vec<&Route> = routes.iter().collect();
    let own: Vec<&Route> =
        routes.iter().filter(|route| Some(route.as_move().from()) == from).collect();
    let named: Vec<Square> = squares.iter().flatten().copied().collect();
    match from {
        _ if routes.is_empty() => format!("{side} has no move, so the game is over"),
        Some(from)
            if position.piece_at(from).is_none_or(|piece| piece.color != position.turn()) =>
        {
            format!("{side} is to move, and has no piece on {}", variant.square_name(from))
        }
        _ if position.outranked_routes().iter().any(|route| route.passes_through(&named)) => {
            format!("another capture takes priority: {}", list(&all))
        }
        _ if routes.iter().all(|route| route.as_move().is_capture()) => {
            format!("{side} must capture: {}", list(&all))
        }
        Some(_) if own.is_empty() => "that piece has no move".into(),
        Some(_) => format!("that piece can only play {}", list(&own)),
        None => format!("no piece of {side}'s on that file can go there"),
    }
}
