//! Keeps the network's first layer for the last board evaluated. The next board differs on few
//! squares, so only those are updated.

use super::output::weighted_sum;
use super::{Block, HIDDEN, Network, ONE, Row, STAGES, Weights, stage};
use crate::squares::Squares;
use shashka_rules::kernel::{Bits, Board, Cpu};
use shashka_rules::{Color, Variant};

static NO_ROW: Row = Row([0; HIDDEN]);

/// White's pieces, Black's, and the kings.
type Sets<B> = [B; 3];

pub struct Accumulator<'a, B> {
    weights: &'a Weights,
    cpu: Cpu,
    blocks: Vec<BlockSums<'a>>,
    /// The stage of the game for each count of pieces, which saves a division.
    stages: [u8; 128],
    seen: Sets<B>,
}

struct BlockSums<'a> {
    /// For each bit of a board and each kind of piece, the rows that White and Black add.
    rows: [[[&'a Row; 2]; 4]; 128],
    second: &'a [[i16; HIDDEN]; 2 * STAGES],
    /// White's sums and then Black's.
    sums: [Row; 2],
}

impl<'a, B: Bits> Accumulator<'a, B> {
    /// Returns `None` if the network is for a board of another size.
    pub fn new(network: &'a Network, variant: Variant) -> Option<Self> {
        let (weights, squares) = (&network.weights, Squares::of(variant));
        let count = usize::from(squares.count);
        let block = |(first, block): (&'a Vec<Row>, &'a Block)| {
            let bias = *first.last().filter(|_| count == weights.squares)?;
            let rows = std::array::from_fn(|at| {
                let square = usize::from(squares.number(at as u8));
                let row = |set: usize, square: usize| &first[set * count + square];
                std::array::from_fn(|set| [row(set, square), row(set ^ 2, count - 1 - square)])
            });
            Some(BlockSums { rows, second: block.second.first_chunk()?, sums: [bias; 2] })
        };
        Some(Self {
            weights,
            cpu: Cpu::detect(),
            blocks: network.rows.iter().zip(&weights.blocks).map(block).collect::<Option<_>>()?,
            stages: std::array::from_fn(|pieces| stage(pieces as u32, count) as u8),
            seen: [B::NONE; 3],
        })
    }

    /// The score for the side to move, in hundredths of a man.
    #[inline(always)]
    pub fn estimate(&mut self, board: &Board<B>) -> i32 {
        let now = [board.sides[Color::White], board.sides[Color::Black], board.kings];
        let before = std::mem::replace(&mut self.seen, now);
        let stage = usize::from(self.stages[board.occupied().count() as usize % 128]) % STAGES;
        let mover = usize::from(board.turn == Color::Black);
        let mut correction = 0_i32;
        for block in &mut self.blocks {
            block.update(before, now);
            let rows = [&block.second[2 * stage + mover], &block.second[2 * stage + 1 - mover]];
            let sums = [&block.sums[0].0, &block.sums[1].0];
            correction = correction.wrapping_add(weighted_sum(self.cpu, sums, rows));
        }
        let lead = |set: B| {
            (board.sides[board.turn] & set).count() as i32
                - (board.sides[!board.turn] & set).count() as i32
        };
        let [man, king] = self.weights.piece_values.map(i32::from);
        let material = man * lead(!board.kings) + king * lead(board.kings);
        material + i32::from(self.weights.biases[stage]) + correction / i32::from(ONE).pow(2)
    }
}

impl<'a> BlockSums<'a> {
    #[inline(always)]
    fn update<B: Bits>(&mut self, before: Sets<B>, now: Sets<B>) {
        let changed = (now[0] ^ before[0]) | (now[1] ^ before[1]) | (now[2] ^ before[2]);
        let mut come = changed & (now[0] | now[1]);
        let mut gone = changed & (before[0] | before[1]);
        let mut sums = self.sums;
        // Most changes are moves, so pairing them halves the turns of the loop.
        while (come | gone).any() {
            let (added, removed) =
                (self.next_rows(now, &mut come), self.next_rows(before, &mut gone));
            for side in 0..2 {
                let changes = added[side].0.iter().zip(&removed[side].0);
                for (sum, (added, removed)) in sums[side].0.iter_mut().zip(changes) {
                    *sum = sum.wrapping_add(*added).wrapping_sub(*removed);
                }
            }
        }
        self.sums = sums;
    }

    /// Takes one square out of `squares`, and returns the rows of its piece as White and as Black
    /// see it. With no square left, they are rows of zeros.
    #[inline(always)]
    fn next_rows<B: Bits>(&self, [_, black, kings]: Sets<B>, squares: &mut B) -> [&'a Row; 2] {
        let (at, piece) = (squares.lowest(), *squares ^ squares.without_lowest());
        *squares = *squares ^ piece;
        let set = 2 * usize::from((black & piece).any()) + usize::from((kings & piece).any());
        let rows = &self.rows[usize::from(at % 128)][set];
        *std::hint::select_unpredictable(piece.any(), rows, &[&NO_ROW; 2])
    }
}
