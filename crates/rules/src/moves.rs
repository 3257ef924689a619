use crate::kernel::{Bits, RawMove, Sink};
use crate::{Square, Variant};
use std::collections::HashMap;

/// A start, an end and a set of captured pieces. Routes that share all three are one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) variant: Variant,
    pub(crate) raw: RawMove<u128>,
}

impl Move {
    /// Where the piece starts.
    pub fn from(&self) -> Square {
        self.variant.movement().geometry.square(self.raw.from)
    }

    /// Where it ends. A capture may end where it began.
    pub fn to(&self) -> Square {
        self.variant.movement().geometry.square(self.raw.to)
    }

    /// Where its victims stand, in no particular order.
    pub fn captured(&self) -> impl Iterator<Item = Square> + use<> {
        let geometry = &self.variant.movement().geometry;
        self.raw.captured.indexes().map(|index| geometry.square(index))
    }

    /// Whether it takes anything.
    pub fn is_capture(&self) -> bool {
        self.raw.captured.any()
    }

    /// Whether it turns a man into a king.
    pub fn crowns(&self) -> bool {
        self.raw.crowns
    }
}

/// The move is not legal in this position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move is not legal in this position")]
pub struct IllegalMove;

/// One step or jump of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hop {
    /// Where the piece lands.
    pub to: Square,
    /// The piece jumped on the way.
    pub victim: Option<Square>,
    /// Whether the piece began the move as a man and is a king after this hop.
    pub crowned: bool,
}

/// One way to play a move, hop by hop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) played: Move,
    pub(crate) hops: Vec<Hop>,
}

impl Route {
    pub(crate) fn of_plain_move(played: Move) -> Self {
        let hop = Hop { to: played.to(), victim: None, crowned: played.crowns() };
        Self { played, hops: vec![hop] }
    }

    fn set_crowning(&mut self, crowns: bool) {
        self.played.raw.crowns = crowns;
        let last = self.hops.len() - 1;
        for (place, hop) in self.hops.iter_mut().enumerate() {
            hop.crowned = crowns && (hop.crowned || place == last);
        }
    }

    /// The move that it makes.
    pub fn as_move(&self) -> &Move {
        &self.played
    }

    /// At least one.
    pub fn hops(&self) -> &[Hop] {
        &self.hops
    }

    /// The start, then every landing square.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        std::iter::once(self.played.from()).chain(self.hops.iter().map(|hop| hop.to))
    }
}

/// Writes down the route of every complete capture, with its rank.
pub(crate) struct RouteRecorder {
    variant: Variant,
    trail: Vec<Hop>,
    ranked: Vec<(Route, u64)>,
}

impl RouteRecorder {
    pub fn new(variant: Variant) -> Self {
        Self { variant, trail: Vec::new(), ranked: Vec::new() }
    }

    /// The legal routes, and those that are outranked.
    pub fn finish(self) -> (Vec<Route>, Vec<Route>) {
        let best = self.ranked.iter().map(|&(_, rank)| rank).max();
        let (mut legal, mut outranked) = (Vec::<Route>::new(), Vec::new());
        for (route, rank) in self.ranked {
            if Some(rank) == best { &mut legal } else { &mut outranked }.push(route);
        }
        // The first route of a move decides whether it crowns, as in the move list.
        if legal.iter().any(|route| route.played.crowns()) {
            let mut crowns = HashMap::new();
            for route in &mut legal {
                let RawMove { from, to, captured, crowns: own } = route.played.raw;
                route.set_crowning(*crowns.entry((from, to, captured)).or_insert(own));
            }
        }
        (legal, outranked)
    }
}

impl Sink<u128> for RouteRecorder {
    fn hop(&mut self, victim: u128, landing: u128, crowned: bool) {
        let geometry = &self.variant.movement().geometry;
        let victim = Some(geometry.square(victim.lowest()));
        self.trail.push(Hop { to: geometry.square(landing.lowest()), victim, crowned });
    }

    fn retreat(&mut self) {
        self.trail.pop();
    }

    fn complete(&mut self, raw: RawMove<u128>, rank: u64) {
        let played = Move { variant: self.variant, raw };
        self.ranked.push((Route { played, hops: self.trail.clone() }, rank));
    }
}
