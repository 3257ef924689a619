//! Keeps the network's first layer for the last board evaluated. The next board differs on few
//! squares, so only those are updated.

use super::output::weighted_sum;
use super::{Network, ONE, Perspectives, stage};
use crate::squares::Squares;
use shashka_rules::kernel::{Bits, Board, Cpu};
use shashka_rules::{Color, Variant};

pub struct Accumulator<'a, B> {
    network: &'a Network,
    cpu: Cpu,
    squares: Squares,
    sums: Perspectives,
    /// White's pieces, Black's, and the kings.
    seen: [B; 3],
}

impl<'a, B: Bits> Accumulator<'a, B> {
    /// Returns `None` if the network is for a board of another size.
    pub fn new(network: &'a Network, variant: Variant) -> Option<Self> {
        let squares = Squares::of(variant);
        let bias = *network.weights.first.last()?;
        let fits = usize::from(squares.count) == network.weights.squares;
        fits.then_some(Self {
            network,
            cpu: Cpu::detect(),
            squares,
            sums: Perspectives([bias; 2]),
            seen: [B::NONE; 3],
        })
    }

    /// The score for the side to move, in hundredths of a man.
    #[inline(always)]
    pub fn estimate(&mut self, board: &Board<B>) -> i32 {
        self.update([board.sides[Color::White], board.sides[Color::Black], board.kings]);
        let weights = &self.network.weights;
        let stage = stage(board.occupied().count(), weights.squares);
        let mover = usize::from(board.turn == Color::Black);
        let own = weighted_sum(self.cpu, &self.sums.0[mover], &weights.second[2 * stage]);
        let other = weighted_sum(self.cpu, &self.sums.0[1 - mover], &weights.second[2 * stage + 1]);
        let lead = |set: B| {
            (board.sides[board.turn] & set).count() as i32
                - (board.sides[!board.turn] & set).count() as i32
        };
        let [man, king] = weights.piece_values.map(i32::from);
        let material = man * lead(!board.kings) + king * lead(board.kings);
        material
            + i32::from(weights.biases[stage])
            + own.wrapping_add(other) / i32::from(ONE).pow(2)
    }

    #[inline(always)]
    fn update(&mut self, now: [B; 3]) {
        let before = std::mem::replace(&mut self.seen, now);
        let changed = (now[0] ^ before[0]) | (now[1] ^ before[1]) | (now[2] ^ before[2]);
        let occupant = |[white, black, kings]: [B; 3], at: u8| {
            usize::from(white.has(at)) + 3 * usize::from(black.has(at)) + usize::from(kings.has(at))
        };
        let mut sums = self.sums;
        for at in changed.indexes() {
            let rows = &self.network.occupants[usize::from(self.squares.number(at))];
            let added = &rows[occupant(now, at)].0;
            let removed = &rows[occupant(before, at)].0;
            let changes = added.as_flattened().iter().zip(removed.as_flattened());
            for (sum, (added, removed)) in sums.0.as_flattened_mut().iter_mut().zip(changes) {
                *sum = sum.wrapping_add(*added).wrapping_sub(*removed);
            }
        }
        self.sums = sums;
    }
}
