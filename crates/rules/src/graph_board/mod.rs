//! Games whose boards do not fit a bitboard's shifts, so that their pieces follow listed lines.
//! Each game has a file here, and is reached through [`crate::any`].

mod capture_tree;
mod captures;
mod lines;
mod piece;
mod shatra;
mod text;
mod three;

pub(crate) use capture_tree::CaptureTree;
pub use lines::Lines;
pub use piece::{Piece, Role};

use crate::bits::Bits;
use crate::illegal_reason::IllegalReason;
use crate::side::{BySide, Side};
use crate::{Countdown, Plies, Reason, Square};
use captures::{MAX_EXHAUSTIVE_JUMPS, Walk};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Rules {
    ThreePlayer,
    Shatra,
}

impl Rules {
    pub const ALL: [Rules; 2] = [Rules::ThreePlayer, Rules::Shatra];

    pub fn ruleset(self) -> &'static Ruleset {
        match self {
            Rules::ThreePlayer => &three::RULESET,
            Rules::Shatra => &shatra::RULESET,
        }
    }
}

/// How a board's squares lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The squares lie in files and ranks.
    Grid,
    /// The squares lie in three sectors of four ranks each, in clockwise order.
    Hexagon,
}

/// The rules of one game. A cell is the number of a playing square, counted from 0.
pub struct Ruleset {
    pub id: &'static str,
    pub name: &'static str,
    pub shape: Shape,
    pub width: u8,
    pub height: u8,
    /// The sides, in the order of their turns.
    pub sides: &'static [Side],
    /// What a piece is before and after its promotion.
    pub roles: [Role; 2],
    pub has_biys: bool,
    pub cells: u8,
    pub square: fn(u8) -> Square,
    pub cell_name: fn(u8) -> String,
    pub lines: fn() -> &'static Lines,
    start: fn() -> (BySide<u64>, u64),
    /// How many steps a side's man is from being promoted.
    pub steps_to_promotion: fn(Side, u8) -> u8,
    walk: fn(&Board, &mut Walk),
    can_move: fn(&Board) -> bool,
    /// Removes the side to move if it is blocked, in a game that goes on without it.
    eliminate_blocked: fn(&mut Board),
    /// Returns the draw rule that applies, and how many plies without progress it allows.
    idle_limit: fn(&Board) -> (Reason, u32),
    illegal_reason: fn(&Board, u8, Option<u8>) -> Option<IllegalReason>,
}

impl Ruleset {
    pub fn cell(&self, square: Square) -> Option<u8> {
        (0..self.cells).find(|&cell| (self.square)(cell) == square)
    }

    fn promoting(&self, side: Side) -> u64 {
        mask((0..self.cells).filter(|&cell| (self.steps_to_promotion)(side, cell) == 0))
    }
}

fn mask(cells: impl IntoIterator<Item = u8>) -> u64 {
    cells.into_iter().fold(0, |mask, cell| mask | u64::only(cell))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct RawMove {
    pub captured: u64,
    pub from: u8,
    pub to: u8,
    pub crowns: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Jump {
    pub victim: u8,
    pub to: u8,
    pub crowned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Board {
    pub rules: Rules,
    pub sides: BySide<u64>,
    /// The cells that hold a king or a batyr.
    pub promoted: u64,
    pub biys: u64,
    pub turn: Side,
}

impl Board {
    pub fn start(rules: Rules) -> Self {
        let (sides, biys) = (rules.ruleset().start)();
        Self { rules, sides, promoted: 0, biys, turn: Side::White }
    }

    pub fn occupied(&self) -> u64 {
        Side::ALL.into_iter().fold(0, |all, side| all | self.sides[side])
    }

    pub fn men(&self, side: Side) -> u64 {
        self.sides[side] & !self.promoted & !self.biys
    }

    /// How many sides have pieces.
    pub fn sides_left(&self) -> u32 {
        Side::ALL.into_iter().map(|side| u32::from(self.sides[side] != 0)).sum()
    }

    pub fn piece_on(&self, cell: u8) -> Option<Piece> {
        let side = Side::ALL.into_iter().find(|&side| self.sides[side].has(cell))?;
        let ordinary = self.rules.ruleset().roles[usize::from(self.promoted.has(cell))];
        Some(Piece { side, role: if self.biys.has(cell) { Role::Biy } else { ordinary } })
    }

    /// Visits every legal move, the captures first, with the jumps of at least one way to play it.
    pub fn walk(&self, mut visit: impl FnMut(RawMove, &[Jump])) {
        let mut walk = Walk { visit: &mut visit, prefix: &[], jumps_left: u32::MAX };
        (self.rules.ruleset().walk)(self, &mut walk);
    }

    /// Visits every route that begins with these cells. Returns false if it stopped early because
    /// the captures have more than `max_jumps` jumps in all.
    pub fn walk_along(
        &self,
        prefix: &[u8],
        max_jumps: u32,
        mut visit: impl FnMut(RawMove, &[Jump]),
    ) -> bool {
        let mut visit = |played: RawMove, jumps: &[Jump]| {
            if !jumps.is_empty() || [played.from, played.to].starts_with(prefix) {
                visit(played, jumps);
            }
        };
        let jumps_left = max_jumps.min(MAX_EXHAUSTIVE_JUMPS);
        let mut walk = Walk { visit: &mut visit, prefix, jumps_left };
        (self.rules.ruleset().walk)(self, &mut walk);
        walk.jumps_left > 0
    }

    /// Whether the captures have too many routes to list.
    pub fn is_crowded(&self) -> bool {
        !self.walk_along(&[], MAX_EXHAUSTIVE_JUMPS, |_, _| {})
    }

    /// Replaces the list with each legal move once, the captures first.
    pub fn legal_moves(&self, list: &mut Vec<RawMove>) {
        list.clear();
        self.walk(|played, _| list.push(played));
        let captures = list.iter().take_while(|played| played.captured != 0).count();
        if captures > 1 {
            list[..captures].sort_unstable();
            list.dedup();
        }
    }

    /// This check lists no moves, since a crowded position has very many.
    pub fn can_move(&self) -> bool {
        (self.rules.ruleset().can_move)(self)
    }

    pub fn play_unchecked(&self, played: &RawMove) -> Self {
        let mut next = self.moved(played);
        next.turn = next.next_side();
        (self.rules.ruleset().eliminate_blocked)(&mut next);
        next
    }

    /// The pieces after a move, before the turn passes.
    pub fn moved(&self, played: &RawMove) -> Self {
        let mut next = *self;
        let to = u64::only(played.to);
        next.remove(played.captured | u64::only(played.from));
        next.sides[self.turn] |= to;
        next.promoted |= if played.crowns || self.promoted.has(played.from) { to } else { 0 };
        next.biys |= if self.biys.has(played.from) { to } else { 0 };
        next
    }

    /// Returns the board without that side's pieces.
    pub fn without(&self, side: Side) -> Self {
        let mut next = *self;
        next.remove(self.sides[side]);
        (self.rules.ruleset().eliminate_blocked)(&mut next);
        next
    }

    /// Whether a move that led here restarts the count towards a draw.
    pub fn is_progress_from(&self, before: &Board, played: &RawMove) -> bool {
        let rank = |cell| (self.rules.ruleset().square)(cell).rank;
        self.occupied().count() < before.occupied().count()
            || before.men(before.turn).has(played.from) && rank(played.from) != rank(played.to)
    }

    pub fn countdown(&self, idle: Plies) -> Countdown {
        let (reason, allowed) = (self.rules.ruleset().idle_limit)(self);
        Countdown { reason, left: Plies(allowed.saturating_sub(idle.0)) }
    }

    /// Returns the winner of a position that has no legal move.
    pub fn winner(&self) -> Side {
        if self.sides_left() == 1 && self.sides[self.turn] != 0 {
            self.turn
        } else {
            self.next_side()
        }
    }

    /// Returns the rule that keeps the piece on `from` from moving to `to`, or from moving at all
    /// if `to` is `None`.
    pub fn illegal_reason(&self, from: u8, to: Option<u8>) -> Option<IllegalReason> {
        (self.rules.ruleset().illegal_reason)(self, from, to)
    }

    pub fn perft(&self, depth: u8) -> u64 {
        let mut moves = Vec::new();
        self.legal_moves(&mut moves);
        match depth {
            0 => 1,
            1 => moves.len() as u64,
            _ => moves.iter().map(|played| self.play_unchecked(played).perft(depth - 1)).sum(),
        }
    }

    fn next_side(&self) -> Side {
        let sides = self.rules.ruleset().sides;
        let place = sides.iter().position(|&side| side == self.turn).unwrap_or(0);
        sides[(place + 1) % sides.len()]
    }

    fn remove(&mut self, cells: u64) {
        for side in Side::ALL {
            self.sides[side] &= !cells;
        }
        self.promoted &= !cells;
        self.biys &= !cells;
    }
}
