//! Altai shatra, in the form with shatra, biy and batyr. Cell 0 is square 1, in Black's fortress.

use super::captures::{self, CaptureRules, Walk};
use super::{Board, Lines, RawMove, Role, Ruleset, Shape, mask};
use crate::bits::Bits;
use crate::illegal_reason::IllegalReason;
use crate::side::{BySide, Side};
use crate::{Reason, Square};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

const CELLS: u8 = 62;
const WIDTH: u8 = 7;
/// How many squares each row has, from the top. Every row is centred.
const ROWS: [u8; 14] = [3, 3, 3, 1, 7, 7, 7, 7, 7, 7, 1, 3, 3, 3];
const TOP_RANK: u8 = ROWS.len() as u8 - 1;
const IDLE_PLIES: u32 = 100;
const PLIES_OF_TWO_BIYS: u32 = 3;

pub static RULESET: Ruleset = Ruleset {
    id: "shatra",
    name: "Altai shatra",
    shape: Shape::Grid,
    width: WIDTH,
    height: TOP_RANK + 1,
    sides: &[Side::White, Side::Black],
    roles: [Role::Shatra, Role::Batyr],
    has_biys: true,
    cells: CELLS,
    square,
    cell_name: |cell| (cell + 1).to_string(),
    lines: || &TABLES.lines,
    start: || (BySide::new(numbered(39..=62), numbered(1..=24)), WHITE.gate | BLACK.gate),
    steps_to_promotion,
    walk,
    can_move,
    eliminate_blocked: |_| {},
    idle_limit: |board| {
        if board.occupied() == board.biys {
            (Reason::TwoBiys, PLIES_OF_TWO_BIYS)
        } else {
            (Reason::NoProgress, IDLE_PLIES)
        }
    },
    illegal_reason,
};

/// One side's part of the board.
struct Territory {
    /// The fortress and the gate.
    home: u64,
    gate: u64,
    half: u64,
    far_row: u64,
}

const WHITE: Territory = Territory {
    home: numbered(53..=62),
    gate: numbered(53..=53),
    half: numbered(32..=52),
    far_row: numbered(1..=3),
};
const BLACK: Territory = Territory {
    home: numbered(1..=10),
    gate: numbered(10..=10),
    half: numbered(11..=31),
    far_row: numbered(60..=62),
};

const fn numbered(squares: RangeInclusive<u8>) -> u64 {
    (1 << *squares.end()) - (1 << (*squares.start() - 1))
}

const SQUARES: [Square; CELLS as usize] = {
    let mut squares = [Square::new(0, 0); CELLS as usize];
    let mut cell = 0;
    let mut row = 0;
    let mut place = 0;
    while cell < squares.len() {
        squares[cell] = Square::new((WIDTH - ROWS[row]) / 2 + place, TOP_RANK - row as u8);
        cell = cell + 1;
        place = (place + 1) % ROWS[row];
        row += (place == 0) as usize;
    }
    squares
};

fn square(cell: u8) -> Square {
    SQUARES[usize::from(cell)]
}

fn steps_to_promotion(side: Side, cell: u8) -> u8 {
    if side == Side::White { TOP_RANK - square(cell).rank } else { square(cell).rank }
}

struct Tables {
    lines: Lines,
    /// For each side and cell, these are the cells that a shatra in the field can step to.
    steps: BySide<Vec<u64>>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let beside = |cell: u8, (files, ranks): (i8, i8)| {
        let Square { file, rank } = square(cell);
        RULESET.cell(Square::new(file.checked_add_signed(files)?, rank.checked_add_signed(ranks)?))
    };
    let lines = [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().flat_map(|way: (i8, i8)| {
        let starts = (0..CELLS).filter(move |&cell| beside(cell, (-way.0, -way.1)).is_none());
        starts.map(move |start| std::iter::successors(Some(start), |&at| beside(at, way)).collect())
    });
    let lines = Lines::new(CELLS, lines);
    let steps = |side, from| {
        let not_back = |&to: &u8| steps_to_promotion(side, to) <= steps_to_promotion(side, from);
        mask(lines.neighbours(from).indexes().filter(not_back))
    };
    let steps = BySide::from_fn(|side| (0..CELLS).map(|from| steps(side, from)).collect());
    Tables { lines, steps }
});

/// The position from the point of view of the side to move.
struct Mover<'a> {
    board: &'a Board,
    territory: &'static Territory,
    own: u64,
    /// The side's shatras that are still in its fortress or on its gate.
    reserve: u64,
}

impl<'a> Mover<'a> {
    fn of(board: &'a Board) -> Self {
        let territory = if board.turn == Side::White { &WHITE } else { &BLACK };
        Self {
            board,
            territory,
            own: board.sides[board.turn],
            reserve: board.men(board.turn) & territory.home,
        }
    }

    /// The side's home is closed to its own pieces while a shatra is still in it.
    fn closed(&self) -> u64 {
        if self.reserve == 0 { 0 } else { self.territory.home }
    }

    /// Only one shatra of the reserve may be dropped, which is the nearest to the gate by number.
    fn is_next_out(&self, cell: u8) -> bool {
        let mut waiting = self.reserve.indexes();
        Some(cell) == if self.board.turn == Side::White { waiting.next() } else { waiting.last() }
    }

    fn walk_captures(&self, pieces: u64, walk: &mut Walk) -> bool {
        let board = self.board;
        let free = CaptureRules { barred: self.closed(), ..CaptureRules::default() };
        pieces.indexes().fold(false, |found, from| {
            let capture_rules = match (board.biys.has(from), board.promoted.has(from)) {
                (true, _) => CaptureRules { may_stop: true, ..free },
                (_, true) => CaptureRules { flies: true, ..free },
                _ => CaptureRules {
                    barred: self.territory.home,
                    promoted_at_end: self.territory.far_row,
                    ..free
                },
            };
            captures::walk(board, &TABLES.lines, from, capture_rules, walk) || found
        })
    }

    fn can_capture(&self, pieces: u64) -> bool {
        Walk::finds_capture(|walk| self.walk_captures(pieces, walk))
    }

    fn plain_moves(&self, from: u8) -> u64 {
        let board = self.board;
        let territory = self.territory;
        let drops = if territory.home.has(from) { territory.half } else { 0 };
        let reached = match (board.biys.has(from), board.promoted.has(from)) {
            (true, _) => drops | TABLES.lines.neighbours(from) & (!self.closed() | territory.gate),
            (_, true) => drops | TABLES.lines.slides(from, board.occupied()) & !self.closed(),
            _ if drops == 0 => TABLES.steps[board.turn][usize::from(from)],
            _ if self.is_next_out(from) => drops,
            _ => 0,
        };
        reached & !board.occupied()
    }
}

fn walk(board: &Board, walk: &mut Walk) {
    let turn = Mover::of(board);
    let biy = turn.own & board.biys;
    if biy == 0 {
        return;
    }
    let forced = turn.walk_captures(turn.own & !biy, walk);
    let movers = match (forced, turn.walk_captures(biy, walk)) {
        (true, _) => 0,
        (false, true) => biy,
        (false, false) => turn.own,
    };
    for from in movers.indexes() {
        let promoting = if board.men(board.turn).has(from) { turn.territory.far_row } else { 0 };
        for to in turn.plain_moves(from).indexes() {
            (walk.visit)(RawMove { captured: 0, from, to, crowns: promoting.has(to) }, &[]);
        }
    }
}

fn can_move(board: &Board) -> bool {
    let turn = Mover::of(board);
    // A plain move is forbidden only where there is a capture to play instead.
    let can_step = turn.own.indexes().any(|from| turn.plain_moves(from) != 0);
    turn.own & board.biys != 0 && (can_step || turn.can_capture(turn.own))
}

fn illegal_reason(board: &Board, from: u8, to: Option<u8>) -> Option<IllegalReason> {
    let turn = Mover::of(board);
    let waiting =
        (turn.reserve.has(from) && !turn.is_next_out(from)).then_some(IllegalReason::NotNextOut);
    let Some(to) = to else {
        let only_the_biy =
            turn.can_capture(turn.own & board.biys) && !turn.can_capture(turn.own & !board.biys);
        return only_the_biy.then_some(IllegalReason::BiyFirst).or(waiting);
    };
    let is_shatra = board.men(board.turn).has(from);
    if turn.plain_moves(from).has(to) {
        None
    } else if turn.reserve.has(from) {
        waiting.or(Some(IllegalReason::OwnHalf))
    } else if is_shatra && steps_to_promotion(board.turn, to) > steps_to_promotion(board.turn, from)
    {
        Some(IllegalReason::Backwards)
    } else if (turn.closed() & !turn.territory.gate).has(to)
        || turn.closed().has(to) && !board.biys.has(from)
    {
        Some(IllegalReason::HomeClosed)
    } else if turn.territory.home.has(from) && !turn.territory.home.has(to) {
        Some(IllegalReason::OwnHalf)
    } else {
        (!board.promoted.has(from)).then_some(IllegalReason::TooFar)
    }
}
