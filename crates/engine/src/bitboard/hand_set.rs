//! A hand-set evaluation, in hundredths of a man. Its tables come from the board's shape, so it
//! serves every variant.

use crate::score::MAX_ESTIMATE;
use shashka_rules::kernel::{Bits, Board, Movement, Rules};
use shashka_rules::{ByColor, Color, Position, Square, Variant};

const MAN: i32 = 100;
const SHORT_KING: i32 = 140;
/// A side's first flying king is worth much more than the others.
const FIRST_FLYING_KING: i32 = 300;
const FURTHER_FLYING_KING: i32 = 190;
const LONG_DIAGONAL: i32 = 25;
const BACK_RANK_GUARD: i32 = 12;
const CENTRAL_MAN: i32 = 5;
const EDGE_MAN: i32 = -3;
const FREE_STEP: i32 = 2;
/// The penalty for each man more on one wing than on the other.
const WING_IMBALANCE: i32 = -2;
/// The penalty for each square between the leading side's short king and the nearest enemy piece.
const KING_DISTANCE: i32 = -3;
/// On a bare board a lead counts this many percent more, so that the side that is ahead exchanges.
const EXCHANGE_PERCENT: i32 = 50;

/// In giveaway a man is a spare move as well as a burden, and a king is hard to lose.
const GIVEAWAY_MAN: i32 = -15;
const GIVEAWAY_KING: i32 = -40;
const GIVEAWAY_FREE_STEP: i32 = 12;

const SQUARES: usize = 128;

pub struct HandSet<R: Rules> {
    rules: R,
    giveaway: bool,
    pieces_at_start: i32,
    /// What a man's square is worth on a full board, and on a bare one.
    placement: ByColor<[(i16, i16); SQUARES]>,
    left_wing: R::Bits,
}

impl<R: Rules> HandSet<R> {
    pub fn new(rules: R, variant: Variant) -> Self {
        let geometry = &rules.movement().geometry;
        let placement = ByColor::from_fn(|color| {
            let mut table = [(0, 0); SQUARES];
            for index in geometry.squares.indexes() {
                table[usize::from(index)] =
                    placement(rules.movement(), color, geometry.square(index));
            }
            table
        });
        Self {
            rules,
            giveaway: variant.is_giveaway(),
            pieces_at_start: 2 * Position::start(variant).count(Color::White) as i32,
            placement,
            left_wing: R::Bits::narrow(geometry.mask(|square| square.file < geometry.width / 2)),
        }
    }

    /// The static score for the side to move.
    #[inline(always)]
    pub fn estimate(&self, board: &Board<R::Bits>) -> i32 {
        let us = board.turn;
        let them = !board.turn;
        if self.giveaway {
            return self.giveaway_score(board, us) - self.giveaway_score(board, them);
        }
        let full = self.pieces_at_start;
        let gone = (full - board.occupied().count() as i32).max(0);
        let lead = self.material(board, us) - self.material(board, them);
        let total = lead
            + lead * gone * EXCHANGE_PERCENT / (100 * full)
            + self.position(board, us, gone, lead)
            - self.position(board, them, gone, -lead);
        total.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    #[inline(always)]
    fn material(&self, board: &Board<R::Bits>, color: Color) -> i32 {
        let (men, kings) = men_and_kings(board, color);
        let crowned = match (self.rules.movement().kings_fly, kings.count() as i32) {
            (true, count @ 1..) => FIRST_FLYING_KING + (count - 1) * FURTHER_FLYING_KING,
            (_, count) => count * SHORT_KING,
        };
        men.count() as i32 * MAN + crowned
    }

    #[inline(always)]
    fn position(&self, board: &Board<R::Bits>, color: Color, gone: i32, lead: i32) -> i32 {
        let movement = self.rules.movement();
        let (men, kings) = men_and_kings(board, color);
        let (early, late) = men.indexes().fold((0, 0), |(early, late), index| {
            let value = self.placement[color][usize::from(index) % SQUARES];
            (early + i32::from(value.0), late + i32::from(value.1))
        });
        let on_left = (men & self.left_wing).count() as i32;
        let mut value = early
            + (late - early) * gone / self.pieces_at_start
            + (2 * on_left - men.count() as i32).abs() * WING_IMBALANCE
            + self.free_steps(board, color) * FREE_STEP;
        if movement.kings_fly {
            let holds_diagonal = (kings & R::Bits::narrow(movement.long_diagonal)).any();
            value += i32::from(holds_diagonal) * LONG_DIAGONAL;
        } else if lead > 0 {
            value += king_distance(movement, kings, board.sides[!color]) * KING_DISTANCE;
        }
        value
    }

    #[inline(always)]
    fn giveaway_score(&self, board: &Board<R::Bits>, color: Color) -> i32 {
        let (men, kings) = men_and_kings(board, color);
        men.count() as i32 * GIVEAWAY_MAN
            + kings.count() as i32 * GIVEAWAY_KING
            + self.free_steps(board, color) * GIVEAWAY_FREE_STEP
    }

    #[inline(always)]
    fn free_steps(&self, board: &Board<R::Bits>, color: Color) -> i32 {
        let movement = self.rules.movement();
        let men = men_and_kings(board, color).0;
        let empty = board.empty(movement);
        let shifts =
            movement.man.steps.iter().map(|way| movement.geometry.shift(way.facing(color)));
        shifts.map(|shift| (men.shifted(shift) & empty).count() as i32).sum()
    }
}

#[inline(always)]
fn men_and_kings<B: Bits>(board: &Board<B>, color: Color) -> (B, B) {
    (board.sides[color] & !board.kings, board.sides[color] & board.kings)
}

/// Early on a man guards the back rank or holds the centre; later it runs for a crown.
fn placement(movement: &Movement, color: Color, square: Square) -> (i16, i16) {
    let width = movement.geometry.width;
    let height = movement.geometry.height;
    let advance = if color == Color::White { square.rank } else { height - 1 - square.rank };
    let from_side = square.file.min(width - 1 - square.file);
    let posted = match (advance, from_side) {
        (0, 0) => EDGE_MAN * 2,
        (0, _) => BACK_RANK_GUARD,
        (_, 0) => EDGE_MAN,
        (2.., 2..) => CENTRAL_MAN,
        _ => 0,
    };
    let nearly_crowned = match height - 1 - advance {
        1 => 40,
        2 => 14,
        _ => 0,
    };
    ((posted + nearly_crowned / 2) as i16, (i32::from(advance) * 5 + nearly_crowned) as i16)
}

fn king_distance<B: Bits>(movement: &Movement, kings: B, targets: B) -> i32 {
    let distance = |one: u8, other: u8| {
        let one = movement.geometry.square(one);
        let other = movement.geometry.square(other);
        i32::from(one.file.abs_diff(other.file).max(one.rank.abs_diff(other.rank)))
    };
    let nearest = |king| targets.indexes().map(|target| distance(king, target)).min();
    kings.indexes().filter_map(nearest).sum()
}
