//! Every variant, a row each.

use crate::counters::MAX_ENDINGS;
use crate::ending::{Ending, FIVE_MOVES, LONG_DIAGONAL, SIXTEEN_MOVES, THREE_KINGS, balance};
use crate::geometry::Geometry;
use crate::movement::{DIAGONAL, DIAGONAL_FORWARD, Gait, Movement, Priority};
use crate::naming::Naming;
use crate::{Color, FullMoves};

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub id: &'static str,
    pub name: &'static str,
    pub movement: Movement,
    pub naming: Naming,
    /// Men start on these ranks, counted from 0 at their owner's side.
    pub start_ranks: &'static [u8],
    pub first: Color,
    /// A player with no move wins.
    pub giveaway: bool,
    /// The occurrence of a position that draws the game.
    pub repetitions: usize,
    /// In the order in which they are tested.
    pub endings: &'static [Ending],
    pub no_progress: FullMoves,
}

const MAN: Gait = Gait { steps: DIAGONAL_FORWARD, jumps: DIAGONAL };
const FORWARD_MAN: Gait = Gait { steps: DIAGONAL_FORWARD, jumps: DIAGONAL_FORWARD };
const KING: Gait = Gait { steps: DIAGONAL, jumps: DIAGONAL };
const SMALL_BOARD: Geometry = Geometry::new(8, 8, true);

pub const RUSSIAN: Row = Row {
    id: "russian",
    name: "Russian draughts",
    movement: Movement { crowns_at_once: true, ..Movement::new(SMALL_BOARD, MAN, KING) },
    naming: Naming::Algebraic,
    start_ranks: &[0, 1, 2],
    first: Color::White,
    giveaway: false,
    repetitions: 3,
    endings: &[
        LONG_DIAGONAL,
        THREE_KINGS,
        balance(2, 3, FullMoves(5)),
        balance(4, 5, FullMoves(30)),
        balance(6, 7, FullMoves(60)),
    ],
    no_progress: FullMoves(15),
};

pub const INTERNATIONAL: Row = Row {
    id: "international",
    name: "International draughts",
    movement: Movement {
        priority: Priority::MostPieces,
        ..Movement::new(Geometry::new(10, 10, true), MAN, KING)
    },
    naming: Naming::FromTop,
    start_ranks: &[0, 1, 2, 3],
    endings: &[FIVE_MOVES, SIXTEEN_MOVES],
    no_progress: FullMoves(25),
    ..RUSSIAN
};

pub const ENGLISH: Row = Row {
    id: "english",
    name: "English draughts",
    movement: Movement { kings_fly: false, ..Movement::new(SMALL_BOARD, FORWARD_MAN, KING) },
    naming: Naming::FromTop,
    first: Color::Black,
    endings: &[],
    no_progress: FullMoves(40),
    ..RUSSIAN
};

pub const BRAZILIAN: Row = Row {
    id: "brazilian",
    name: "Brazilian draughts",
    movement: Movement { priority: Priority::MostPieces, ..Movement::new(SMALL_BOARD, MAN, KING) },
    ..RUSSIAN
};

pub const GIVEAWAY: Row =
    Row { id: "giveaway", name: "Giveaway", giveaway: true, endings: &[], ..RUSSIAN };

const _: () = {
    let mut next = 0;
    while next < super::Variant::ALL.len() {
        assert!(super::Variant::ALL[next].0.endings.len() <= MAX_ENDINGS);
        next += 1;
    }
};
