//! Which rule a move breaks.

use shashka_rules::any::{self, IllegalReason};
use shashka_rules::{Color, Position, Role, Route, Square};
use std::cmp::Ordering;

/// Why a touch did nothing, so that the player can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    MustCapture,
    /// Every capture on offer is a man's jump backwards, which some variants do not have.
    MustCaptureBackwards,
    MustTakeMost(usize),
    /// A king can capture, and goes before a man.
    KingFirst,
    /// Another capture takes more kings, or takes them sooner.
    MustTakeKings,
    /// Another capture is worth more, a king being just under two men.
    MustTakeWorth,
    Illegal(IllegalReason),
    TouchMove,
    KeepJumping,
    /// Several moves end on that square.
    ChooseRoute(Square),
    PieceStuck,
    NotThere,
    /// The touch was on the victim, and not on the square behind it.
    LandBehind,
    Occupied,
    PieceFirst,
    NotYourPiece,
    NotYourTurn,
}

/// The rule of priority that forbids the longest capture that the player `tried`, if any does.
pub fn priority(position: &Position, tried: impl Fn(&any::Route) -> bool) -> Option<Refusal> {
    let outranked = position.outranked_routes().into_iter().filter(|route| tried(&route.into()));
    let lesser = outranked.max_by_key(|route| route.hops().len())?;
    let is_king = |square| position.piece_at(square).is_some_and(|it| it.role == Role::King);
    let measure = |route: &Route| {
        let kings = route.as_move().captured().filter(|&victim| is_king(victim)).count();
        (route.hops().len(), kings, is_king(route.as_move().from()))
    };
    let routes = position.legal_routes();
    let legal = routes.iter().filter(|route| route.as_move().is_capture());
    let by_king = legal.clone().all(|route| is_king(route.as_move().from()));
    let ((pieces, kings, _), tried) =
        (legal.map(measure).max().unwrap_or_default(), measure(&lesser));
    let variant = position.variant();
    Some(if variant.must_take_most() && pieces > tried.0 {
        Refusal::MustTakeMost(pieces)
    } else if variant.must_take_greatest_value() && (pieces, kings) != (tried.0, tried.1) {
        Refusal::MustTakeWorth
    } else if by_king && !tried.2 && variant.kings_capture_first() {
        Refusal::KingFirst
    } else {
        Refusal::MustTakeKings
    })
}

pub fn man_jumps_backwards(position: &Position, route: &any::Route) -> bool {
    let from = route.as_move().from();
    let rise = route.hops().first().map(|hop| hop.to.rank.cmp(&from.rank));
    position.piece_at(from).is_some_and(|piece| {
        let back = if piece.color == Color::White { Ordering::Less } else { Ordering::Greater };
        piece.role == Role::Man && rise == Some(back)
    })
}
