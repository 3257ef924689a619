//! Which legal moves a written move can mean, and why it can mean none.

use super::squares::Name;
use crate::bitboard::RawMove;
use crate::bits::Bits;
use crate::{Color, Position, Route, Square};

/// A message lists no more moves than this.
const MAX_LISTED: usize = 4;

/// Leaves in `found` the moves that fit. A move's sign is ignored, since files get it wrong.
pub fn fitting_moves(position: &Position, names: &[Name], found: &mut Vec<RawMove<u128>>) {
    found.clear();
    let variant = position.variant;
    let geometry = &position.variant.movement().geometry;
    let [first, between @ .., last] = names else { return };
    let index = |name: &Name| geometry.index_of(name.square(variant)?);
    let from = index(first);
    let starts_so = |raw: &RawMove<u128>| {
        Some(raw.from) == from || *first == Name::File(geometry.square(raw.from).file)
    };
    let to = index(last);
    if between.is_empty() && from.is_some() {
        // A plain move is found without listing the captures, which can be slow.
        position.plain_moves_by(from.map_or(0, u128::only), found);
        found.retain(|raw| Some(raw.to) == to);
        if !found.is_empty() {
            return;
        }
    }

    position.moves_by(from.map_or(!0, u128::only), found);
    found.retain(starts_so);
    if between.is_empty() {
        found.retain(|raw| Some(raw.to) == to);
        // Two squares are the complete route of a single jump.
        let direct = found.iter().find(|raw| raw.captured.count() <= 1 && from.is_some());
        if let Some(&direct) = direct.filter(|_| found.len() > 1) {
            *found = vec![direct];
        }
        return;
    }

    let Some(later) = names[1..].iter().map(index).collect::<Option<Vec<u8>>>() else {
        return found.clear();
    };
    let by_landings = by_landings(position, found, &later);
    // Some files list the victims after the two ends, or between them.
    let set = |squares: &[u8]| squares.iter().fold(0, |set, &at| set | u128::only(at));
    let lists_victims = |raw: &RawMove<u128>| {
        let (victims, end) = later.split_at(later.len() - 1);
        (raw.to, raw.captured) == (later[0], set(&later[1..]))
            || (raw.to, raw.captured) == (end[0], set(victims))
    };
    if by_landings.is_empty() {
        found.retain(lists_victims);
    } else {
        found.retain(|raw| by_landings.contains(raw));
    }
}

/// Returns the captures that land on these squares in turn.
fn by_landings(
    position: &Position,
    captures: &[RawMove<u128>],
    landings: &[u8],
) -> Vec<RawMove<u128>> {
    let geometry = &position.variant.movement().geometry;
    let mut starts: Vec<u8> = captures.iter().map(|raw| raw.from).collect();
    starts.dedup();
    let routes = starts.into_iter().flat_map(|from| {
        let named: Vec<Square> =
            [from].iter().chain(landings).map(|&at| geometry.square(at)).collect();
        position.routes_fitting(&named)
    });
    routes.map(|route| route.as_move().raw).collect()
}

pub fn why_illegal(position: &Position, names: &[Name]) -> String {
    let variant = position.variant;
    if names.contains(&Name::Unreadable) {
        return "its squares cannot be read".into();
    }
    let squares: Vec<Option<Square>> = names.iter().map(|name| name.square(variant)).collect();
    let is_missing = |(name, square): (&Name, &Option<Square>)| {
        square.is_none() && !matches!(name, Name::File(_))
    };
    if names.iter().zip(&squares).any(is_missing) {
        return format!("it names a square that {} does not have", variant.name());
    }
    let side = if position.turn() == Color::White { "White" } else { "Black" };
    let routes = position.legal_routes();
    let from = squares.first().copied().flatten();
    let list = |routes: &[&Route]| {
        let texts: Vec<String> = routes.iter().take(MAX_LISTED).map(ToString::to_string).collect();
        texts.join(" or ") + if routes.len() > MAX_LISTED { " or another" } else { "" }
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
