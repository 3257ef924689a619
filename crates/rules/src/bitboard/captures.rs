//! The walk over every complete capture. Moves and routes both come from it.

use super::{Board, RawMove, Rules};
use crate::Color;
use crate::bits::Bits;
use crate::movement::{Movement, Priority};

/// The most routes that are walked one by one where the [capture graph](super::capture_graph) can
/// take over.
pub const MAX_ROUTES: u32 = 1024;
/// Four doublings reach fifteen squares, which is further than any board is wide.
const SLIDE_ROUNDS: u32 = 4;

/// Receives the hops and the captures that a walk finds. Move lists ignore the hops, so a search
/// pays nothing for routes.
pub trait Sink<B> {
    #[inline(always)]
    fn hop(&mut self, _victim: B, _landing: B, _crowned: bool) {}
    #[inline(always)]
    fn retreat(&mut self) {}
    /// Only the captures of the highest `rank` are legal.
    fn complete(&mut self, capture: RawMove<B>, rank: u64);
    /// Once this is true, the walk ends early.
    fn is_full(&self) -> bool;
}

/// The men of `color` that have a first jump.
#[inline(always)]
pub fn jumping_men<B: Bits>(movement: &Movement, board: &Board<B>, color: Color) -> B {
    let targets = targets_of_men(movement, board.sides[!color], board.kings);
    jump_starts(movement, color, targets, board.empty(movement)) & board.sides[color] & !board.kings
}

#[inline(always)]
fn targets_of_men<B: Bits>(movement: &Movement, enemies: B, kings: B) -> B {
    if movement.men_take_kings { enemies } else { enemies & !kings }
}

/// The squares from which a man of `color` could jump one of the targets.
#[inline(always)]
fn jump_starts<B: Bits>(movement: &Movement, color: Color, targets: B, empty: B) -> B {
    let mut starts = B::NONE;
    for direction in movement.man.jumps {
        let back = -movement.geometry.shift(direction.facing(color));
        starts = starts | (empty.shifted(back) & targets).shifted(back);
    }
    starts
}

/// Returns the capture if `color` has exactly one, in which a man takes one piece. Most captures
/// in a search are of this kind, and they need no walk.
#[inline(always)]
pub fn only_jump<R: Rules>(
    rules: R,
    board: &Board<R::Bits>,
    color: Color,
) -> Option<RawMove<R::Bits>> {
    let movement = rules.movement();
    let empty = board.empty(movement);
    let targets = targets_of_men(movement, board.sides[!color], board.kings);
    let starts = jump_starts(movement, color, targets, empty);
    let man = starts & board.sides[color] & !board.kings;
    let mut landings = R::Bits::NONE;
    for direction in movement.man.jumps {
        let shift = movement.geometry.shift(direction.facing(color));
        landings = landings | (man.shifted(shift) & targets).shifted(shift) & empty;
    }
    let crowns = (landings & R::Bits::narrow(movement.crowning[color])).any();
    let more = man.without_lowest() | landings.without_lowest() | landings & starts;
    let may_go_on = more.any() || crowns && movement.crowns_at_once;
    if !man.any() || may_go_on || king_can_jump(rules, board, color) {
        return None;
    }
    let (from, to) = (man.lowest(), landings.lowest());
    Some(RawMove { captured: R::Bits::only(from.midpoint(to)), from, to, crowns })
}

/// Whether any king of `color` has a first jump.
#[inline(always)]
pub fn king_can_jump<R: Rules>(rules: R, board: &Board<R::Bits>, color: Color) -> bool {
    let movement = rules.movement();
    let empty = board.empty(movement);
    let targets = board.sides[!color];
    let kings = board.sides[color] & board.kings;
    if !kings.any() {
        return false;
    }
    let mut landings = R::Bits::NONE;
    for &direction in movement.king.jumps {
        let shift = movement.geometry.shift(direction);
        let reach = if movement.kings_fly { slide(kings, empty, shift) } else { kings };
        landings = landings | (reach.shifted(shift) & targets).shifted(shift);
    }
    (landings & empty).any()
}

/// The pieces and every square that they can slide to in one direction. Each round doubles the
/// distance, so no branch depends on the position.
#[inline(always)]
fn slide<B: Bits>(mut reach: B, mut empty: B, mut shift: i32) -> B {
    for _ in 0..SLIDE_ROUNDS {
        if shift.unsigned_abs() < B::BITS {
            reach = reach | reach.shifted(shift) & empty;
            empty = empty & empty.shifted(shift);
            shift *= 2;
        }
    }
    reach
}

/// Passes every complete capture by `color` to `sink`, whatever its priority.
#[inline(always)]
pub fn walk_captures<R: Rules>(
    rules: R,
    board: &Board<R::Bits>,
    color: Color,
    sink: &mut impl Sink<R::Bits>,
) {
    let men = jumping_men(rules.movement(), board, color);
    let kings = if king_can_jump(rules, board, color) {
        board.sides[color] & board.kings
    } else {
        R::Bits::NONE
    };
    for from in (men | kings).indexes() {
        let at = R::Bits::only(from);
        let began_as_man = (at & men).any();
        let mut walk = Walk {
            rules,
            color,
            from,
            began_as_man,
            enemies: board.sides[!color],
            kings: board.kings,
            sink,
        };
        let empty = board.empty(rules.movement()) | at;
        let start = Step { at, empty, captured: R::Bits::NONE, shift: 0, order: 0 };
        if began_as_man {
            walk.jump_on::<false>(start);
        } else {
            walk.jump_on::<true>(start);
        }
    }
}

/// The variant's tests of priority as the digits of one number.
#[inline(always)]
pub fn rank<B: Bits>(movement: &Movement, captured: B, kings: B, by_king: bool, order: u32) -> u64 {
    let pieces = captured.count();
    let kings = (captured & kings).count();
    movement.priority.iter().fold(0, |rank, test| {
        let (bits, score) = match test {
            Priority::MostPieces => (8, pieces),
            Priority::GreatestValue => (16, 100 * pieces + 99 * kings),
            Priority::ByKing => (1, u32::from(by_king)),
            Priority::MostKings => (8, kings),
            Priority::KingsEarliest => (32, order),
        };
        rank << bits | u64::from(score)
    })
}

struct Walk<'a, R: Rules, S> {
    rules: R,
    color: Color,
    from: u8,
    began_as_man: bool,
    enemies: R::Bits,
    kings: R::Bits,
    sink: &'a mut S,
}

/// The state of a capture after some of its jumps.
#[derive(Clone, Copy)]
struct Step<B> {
    at: B,
    empty: B,
    captured: B,
    /// The shift of the last jump.
    shift: i32,
    /// Each victim so far has a bit here, which is set for a king. The first victim's bit is the
    /// highest.
    order: u32,
}

impl<R: Rules, S: Sink<R::Bits>> Walk<'_, R, S> {
    /// Follows every further jump, and says whether there was one.
    fn jump_on<const KING: bool>(&mut self, step: Step<R::Bits>) -> bool {
        let movement = self.rules.movement();
        if movement.has_capture_graph() && self.sink.is_full() {
            return true;
        }
        let immune = if KING || movement.men_take_kings { R::Bits::NONE } else { self.kings };
        let mut jumped = false;
        for &direction in if KING { movement.king.jumps } else { movement.man.jumps } {
            let direction = if KING { direction } else { direction.facing(self.color) };
            let shift = movement.geometry.shift(direction);
            if !movement.may_reverse && shift == -step.shift {
                continue;
            }
            let mut victim = step.at.shifted(shift);
            while KING && movement.kings_fly && (victim & step.empty).any() {
                victim = victim.shifted(shift);
            }
            let at =
                (victim & self.enemies & !(step.captured | immune)).shifted(shift) & step.empty;
            if at.any() {
                let empty = if movement.removes_at_once { step.empty | victim } else { step.empty };
                let order = step.order << 1 | u32::from((victim & self.kings).any());
                self.land::<KING>(
                    victim,
                    Step { at, empty, captured: step.captured | victim, shift, order },
                );
                jumped = true;
            }
        }
        jumped
    }

    /// This test has no branch for each direction, so it is quicker than a walk that finds nothing.
    #[inline(always)]
    fn man_can_jump(&self, step: Step<R::Bits>) -> bool {
        let movement = self.rules.movement();
        let targets = targets_of_men(movement, self.enemies & !step.captured, self.kings);
        let starts = match self.color {
            Color::White => jump_starts(movement, Color::White, targets, step.empty),
            Color::Black => jump_starts(movement, Color::Black, targets, step.empty),
        };
        (starts & step.at).any()
    }

    /// Tries the squares behind a victim. A king may stop only if none of them leads further.
    #[inline(always)]
    fn land<const KING: bool>(&mut self, victim: R::Bits, first: Step<R::Bits>) {
        let movement = self.rules.movement();
        let far_rank = R::Bits::narrow(movement.crowning[self.color]);
        let flies = KING && movement.kings_fly && movement.kings_land_anywhere;
        let landings = std::iter::successors(Some(first.at), move |at| {
            Some(at.shifted(first.shift) & first.empty).filter(|next| flies && next.any())
        });

        let mut went_on = false;
        for at in landings.clone() {
            let king = KING || movement.crowns_at_once && (at & far_rank).any();
            self.sink.hop(victim, at, king && self.began_as_man);
            let step = Step { at, ..first };
            went_on |= if king {
                self.jump_on::<true>(step)
            } else {
                self.man_can_jump(step) && self.jump_on::<false>(step)
            };
            self.sink.retreat();
        }
        for at in landings.take_while(|_| !went_on) {
            let crowns = self.began_as_man && (KING || (at & far_rank).any());
            let from = self.from;
            let captured = first.captured;
            self.sink.hop(victim, at, crowns);
            let rank = rank(movement, captured, self.kings, !self.began_as_man, first.order);
            self.sink.complete(RawMove { captured, from, to: at.lowest(), crowns }, rank);
            self.sink.retreat();
        }
    }
}
