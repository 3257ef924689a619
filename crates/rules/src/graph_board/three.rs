//! Draughts for three, on a hexagon of three half chessboards. In a `Square`, sector B begins at
//! rank 4 and sector C at rank 8.

use super::captures::{self, CaptureRules, Walk};
use super::{Board, Lines, RawMove, Role, Rules, Ruleset, Shape, mask};
use crate::bits::Bits;
use crate::illegal_reason::IllegalReason;
use crate::side::{BySide, Side};
use crate::{Reason, Square};
use std::sync::LazyLock;

const SIDES: [Side; 3] = [Side::White, Side::Red, Side::Black];
const SECTOR: u8 = 16;
const CELLS: u8 = 3 * SECTOR;
/// The game is drawn after this many turns by each player with no capture, man's move or
/// elimination.
const IDLE_TURNS: u32 = 15;

/// Each sector has these lines. The prefix L marks a square of the sector on its left.
const LINES: [&str; 7] = [
    "g1 h2",
    "c1 b2 a3",
    "e1 f2 g3 h4",
    "e1 d2 c3 b4 Lh4",
    "g1 f2 e3 d4 Lf4 Lg3 Lh2",
    "a3 b4 Lf4 Le3 Ld2 Lc1",
    "a1 b2 c3 d4 Ld4 Lc3 Lb2 La1",
];

pub static RULESET: Ruleset = Ruleset {
    id: "three-player",
    name: "Draughts for three",
    shape: Shape::Hexagon,
    width: 8,
    height: 12,
    sides: &SIDES,
    roles: [Role::Man, Role::King],
    has_biys: false,
    cells: CELLS,
    square,
    cell_name: |cell| {
        let sector = char::from(b'A' + cell / SECTOR);
        format!("{sector}{}", square(cell % SECTOR))
    },
    lines: || &TABLES.lines,
    start: || (BySide::from_fn(|side| mask(0..12) << (SECTOR * sector(side))), 0),
    steps_to_promotion,
    walk,
    can_move,
    eliminate_blocked,
    idle_limit: |board| (Reason::NoProgress, IDLE_TURNS * board.sides_left()),
    illegal_reason,
};

struct Tables {
    lines: Lines,
    steps: BySide<Vec<u64>>,
    crowning: BySide<u64>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let cell = |sector: u8, name: &str| match *name.as_bytes() {
        [ref left @ .., file, rank] => {
            (sector + left.len() as u8) % 3 * SECTOR + (rank - b'1') * 4 + (file - b'a') / 2
        }
        _ => 0,
    };
    let of_sector =
        |sector| LINES.map(|line| line.split(' ').map(|name| cell(sector, name)).collect());
    let lines = Lines::new(CELLS, (0..3).flat_map(of_sector));
    let steps = |side, from| {
        let nearer = |&to: &u8| steps_to_promotion(side, to) + 1 == steps_to_promotion(side, from);
        mask(lines.neighbours(from).indexes().filter(nearer))
    };
    Tables {
        steps: BySide::from_fn(|side| (0..CELLS).map(|from| steps(side, from)).collect()),
        crowning: BySide::from_fn(|side| Rules::ThreePlayer.ruleset().promoting(side)),
        lines,
    }
});

fn square(cell: u8) -> Square {
    Square::new(cell % 4 * 2 + cell / 4 % 2, cell / 4)
}

fn sector(side: Side) -> u8 {
    SIDES.iter().take_while(|&&other| other != side).count() as u8
}

fn steps_to_promotion(side: Side, cell: u8) -> u8 {
    let rank = cell % SECTOR / 4;
    if cell / SECTOR == sector(side) { 7 - rank } else { rank }
}

fn walk(board: &Board, walk: &mut Walk) {
    if board.sides_left() < 2 || walk_captures(board, walk) {
        return;
    }
    for from in board.sides[board.turn].indexes() {
        let crowning = if board.promoted.has(from) { 0 } else { TABLES.crowning[board.turn] };
        for to in plain_moves(board, from).indexes() {
            (walk.visit)(RawMove { captured: 0, from, to, crowns: crowning.has(to) }, &[]);
        }
    }
}

fn walk_captures(board: &Board, walk: &mut Walk) -> bool {
    let king = CaptureRules { flies: true, ..CaptureRules::default() };
    let man = CaptureRules { promoted_on: TABLES.crowning[board.turn], ..CaptureRules::default() };
    board.sides[board.turn].indexes().fold(false, |found, from| {
        let capture_rules = if board.promoted.has(from) { king } else { man };
        captures::walk(board, &TABLES.lines, from, capture_rules, walk) || found
    })
}

fn plain_moves(board: &Board, from: u8) -> u64 {
    if board.promoted.has(from) {
        TABLES.lines.slides(from, board.occupied())
    } else {
        TABLES.steps[board.turn][usize::from(from)] & !board.occupied()
    }
}

fn can_move(board: &Board) -> bool {
    let can_step = board.sides[board.turn].indexes().any(|from| plain_moves(board, from) != 0);
    board.sides_left() > 1 && (can_step || Walk::finds_capture(|walk| walk_captures(board, walk)))
}

/// A player with no move is out, and the turn passes on.
fn eliminate_blocked(board: &mut Board) {
    while board.sides_left() > 1 && !can_move(board) {
        board.remove(board.sides[board.turn]);
        board.turn = board.next_side();
    }
    if board.sides_left() == 1 {
        board.turn = SIDES.into_iter().find(|&side| board.sides[side] != 0).unwrap_or(board.turn);
    }
}

fn illegal_reason(board: &Board, from: u8, to: Option<u8>) -> Option<IllegalReason> {
    let to = to?;
    let is_man = !board.promoted.has(from);
    if !TABLES.lines.slides(from, 0).has(to) {
        Some(IllegalReason::NotDiagonal)
    } else if is_man && steps_to_promotion(board.turn, to) >= steps_to_promotion(board.turn, from) {
        Some(IllegalReason::Backwards)
    } else {
        (is_man && !TABLES.lines.neighbours(from).has(to)).then_some(IllegalReason::TooFar)
    }
}
