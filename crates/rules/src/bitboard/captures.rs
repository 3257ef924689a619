//! The walk over every complete capture. Moves and routes both come from it.

use super::{Board, RawMove, Rules};
use crate::Color;
use crate::bits::Bits;
use crate::movement::{Movement, Priority};

/// The most routes that are walked one by one where the [capture graph](super::capture_graph) can
/// take over.
pub const MAX_ROUTES: u32 = 1024;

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
    let immune = if movement.men_take_kings { B::NONE } else { board.kings };
    let empty = board.empty(movement);
    let targets = board.sides[!color] & !immune;
    let mut starts = B::NONE;
    for direction in movement.man.jumps {
        let back = -movement.geometry.shift(direction.facing(color));
        starts = starts | (empty.shifted(back) & targets).shifted(back);
    }
    starts & board.sides[color] & !board.kings
}

/// Whether any king of `color` has a first jump.
#[inline(always)]
pub fn king_can_jump<R: Rules>(rules: R, board: &Board<R::Bits>, color: Color) -> bool {
    let movement = rules.movement();
    let empty = board.empty(movement);
    let targets = board.sides[!color];
    let kings = board.sides[color] & board.kings;
    kings.any()
        && movement.king.jumps.iter().any(|&direction| {
            let shift = movement.geometry.shift(direction);
            let mut front = kings.shifted(shift);
            let mut reached = front;
            while movement.kings_fly && (front & empty).any() {
                front = (front & empty).shifted(shift);
                reached = reached | front;
            }
            ((reached & targets).shifted(shift) & empty).any()
        })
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
            went_on |= if king {
                self.jump_on::<true>(Step { at, ..first })
            } else {
                self.jump_on::<false>(Step { at, ..first })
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
