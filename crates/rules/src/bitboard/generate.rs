//! Legal moves. Lists are appended to, so that a search keeps all its plies in one stack.

use super::captures::{MAX_ROUTES, Sink, jumping_men, king_can_jump, only_jump, walk_captures};
use super::{Board, RawMove, Rules, capture_graph};
use crate::Color;
use crate::bits::Bits;

/// Positions from real games have fewer routes than this.
const ORDINARY_ROUTES: u32 = 256;

/// Compiles a body once per side to move, which makes the men's shifts constants.
macro_rules! for_side_to_move {
    ($board:expr, |$color:ident| $body:expr) => {
        match $board.turn {
            Color::White => {
                let $color = Color::White;
                $body
            }
            Color::Black => {
                let $color = Color::Black;
                $body
            }
        }
    };
}

#[inline(always)]
pub fn legal_moves<R: Rules>(rules: R, board: &Board<R::Bits>, list: &mut Vec<RawMove<R::Bits>>) {
    let capture_due = can_capture(rules, board);
    if capture_due {
        captures(rules, board, list);
    }
    if !capture_due || rules.captures_optional() {
        plain_moves(rules, board, list);
    }
}

/// Appends the plain moves, even if a capture is compulsory.
#[inline(always)]
pub fn plain_moves<R: Rules>(rules: R, board: &Board<R::Bits>, list: &mut Vec<RawMove<R::Bits>>) {
    plain_moves_by(rules, board, !R::Bits::NONE, list);
}

#[inline(always)]
pub fn count_plain_moves<R: Rules>(rules: R, board: &Board<R::Bits>) -> u32 {
    let mut count = 0;
    for_side_to_move!(board, |color| {
        steps(
            rules,
            board,
            color,
            !R::Bits::NONE,
            #[inline(always)]
            |targets, _, _| count += targets.count(),
        );
    });
    count
}

/// Appends the plain moves of the pieces in `movers`.
#[inline(always)]
pub fn plain_moves_by<R: Rules>(
    rules: R,
    board: &Board<R::Bits>,
    movers: R::Bits,
    list: &mut Vec<RawMove<R::Bits>>,
) {
    for_side_to_move!(board, |color| {
        steps(
            rules,
            board,
            color,
            movers,
            #[inline(always)]
            |targets, distance, crowning| {
                for to in targets.indexes() {
                    let from = (i32::from(to) - distance) as u8;
                    list.push(RawMove {
                        captured: R::Bits::NONE,
                        from,
                        to,
                        crowns: crowning.has(to),
                    });
                }
            },
        );
    });
}

/// Appends the legal captures. Returns how many more routes and stages they took than an ordinary
/// position has, so that a search can charge for them.
#[inline(always)]
pub fn captures<R: Rules>(
    rules: R,
    board: &Board<R::Bits>,
    list: &mut Vec<RawMove<R::Bits>>,
) -> u64 {
    if let Some(jump) = for_side_to_move!(board, |color| only_jump(rules, board, color)) {
        list.push(jump);
        return 0;
    }
    let routes = walked_captures(rules, board, list);
    match routes {
        Some(routes) => u64::from(routes.saturating_sub(ORDINARY_ROUTES)),
        None => u64::from(MAX_ROUTES) + capture_graph::best_captures(rules.movement(), board, list),
    }
}

/// Appends the legal captures, and returns the number of routes walked. If there are too many
/// routes, it returns `None` and leaves the list as it was.
#[inline(always)]
pub fn walked_captures<R: Rules>(
    rules: R,
    board: &Board<R::Bits>,
    list: &mut Vec<RawMove<R::Bits>>,
) -> Option<u32> {
    let mut best = BestCaptures { start: list.len(), list, rank: 0, routes: 0 };
    for_side_to_move!(board, |color| walk_captures(rules, board, color, &mut best));
    if rules.movement().has_capture_graph() && best.is_full() {
        best.list.truncate(best.start);
        return None;
    }
    Some(best.routes)
}

#[inline(always)]
pub fn can_capture<R: Rules>(rules: R, board: &Board<R::Bits>) -> bool {
    for_side_to_move!(board, |color| {
        jumping_men(rules.movement(), board, color).any() || king_can_jump(rules, board, color)
    })
}

/// Whether the side to move has a plain move, ignoring any compulsory capture.
#[inline(always)]
pub fn can_step<R: Rules>(rules: R, board: &Board<R::Bits>) -> bool {
    let movement = rules.movement();
    let mut reached = R::Bits::NONE;
    for_side_to_move!(board, |color| {
        let men = board.sides[color] & !board.kings;
        let kings = board.sides[color] & board.kings & !board.resting_king(movement);
        for direction in movement.man.steps {
            reached = reached | men.shifted(movement.geometry.shift(direction.facing(color)));
        }
        for &direction in movement.king.steps {
            reached = reached | kings.shifted(movement.geometry.shift(direction));
        }
    });
    (reached & board.empty(movement)).any()
}

/// Gives `add` the squares reached by each shift, with that shift and the squares that crown.
#[inline(always)]
fn steps<R: Rules>(
    rules: R,
    board: &Board<R::Bits>,
    color: Color,
    movers: R::Bits,
    mut add: impl FnMut(R::Bits, i32, R::Bits),
) {
    let movement = rules.movement();
    let empty = board.empty(movement);
    let men = board.sides[color] & movers & !board.kings;
    for direction in movement.man.steps {
        let shift = movement.geometry.shift(direction.facing(color));
        add(men.shifted(shift) & empty, shift, R::Bits::narrow(movement.crowning[color]));
    }

    let kings = board.sides[color] & movers & board.kings & !board.resting_king(movement);
    if !kings.any() {
        return;
    }
    for &direction in movement.king.steps {
        let shift = movement.geometry.shift(direction);
        let mut front = kings.shifted(shift) & empty;
        let mut distance = shift;
        while front.any() {
            add(front, distance, R::Bits::NONE);
            front = if movement.kings_fly { front.shifted(shift) & empty } else { R::Bits::NONE };
            distance += shift;
        }
    }
}

/// Keeps the captures that rank highest, each once.
struct BestCaptures<'a, B> {
    list: &'a mut Vec<RawMove<B>>,
    start: usize,
    rank: u64,
    routes: u32,
}

impl<B: Bits> Sink<B> for BestCaptures<'_, B> {
    #[inline]
    fn complete(&mut self, capture: RawMove<B>, rank: u64) {
        self.routes += 1;
        if rank > self.rank {
            self.rank = rank;
            self.list.truncate(self.start);
        }
        if rank == self.rank
            && !self.list[self.start..].iter().any(|known| known.is_same_move(&capture))
        {
            self.list.push(capture);
        }
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.routes > MAX_ROUTES
    }
}
