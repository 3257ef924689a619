//! The engine's network in floating point, and the gradient of its error.

use rand::{Rng, RngExt};
use shashka_engine::training::{
    Block, HIDDEN, LARGEST_OUTPUT_WEIGHT, LOGIT, MAX_BLOCKS, ONE, STAGES, View, Weights, stage,
};
use shashka_rules::kernel::Bits;

type Row = [f32; HIDDEN];

/// No weight passes this, so that the engine's sums fit its integers.
pub const MAX_WEIGHT: f32 = LARGEST_OUTPUT_WEIGHT as f32 / LOGIT as f32;

#[derive(Clone)]
pub struct Model {
    squares: usize,
    piece_values: [i16; 2],
    /// A row that begins with the stages' biases, and then for each block its first layer, that
    /// layer's bias, and its second layer.
    pub rows: Vec<Row>,
}

impl Model {
    /// The model has no hidden units until it is widened.
    pub fn of_material(squares: usize, piece_values: [i16; 2]) -> Self {
        Self { squares, piece_values, rows: vec![[0.0; HIDDEN]] }
    }

    /// Adds random blocks until there are this many.
    pub fn widen(&mut self, blocks: usize, rng: &mut impl Rng) {
        while self.block_starts().len() < blocks {
            let mut random = |most: f32| std::array::from_fn(|_| rng.random_range(-most..most));
            self.rows.extend((0..self.bias()).map(|_| random(0.12)));
            self.rows.push([0.25; HIDDEN]);
            // The stages begin alike, and with the two sides' rows opposed.
            let own: Row = random(0.1);
            self.rows.extend([own, own.map(|weight| -weight)].repeat(STAGES));
        }
    }

    pub fn from_weights(weights: &Weights) -> Self {
        let scaled =
            |one: i16| move |row: &[i16; HIDDEN]| row.map(|it| f32::from(it) / f32::from(one));
        let biases = std::array::from_fn(|stage| weights.biases.get(stage).copied().unwrap_or(0));
        let mut rows = vec![scaled(LOGIT)(&biases)];
        for Block { first, second } in &weights.blocks {
            rows.extend(first.iter().map(scaled(ONE)).chain(second.iter().map(scaled(LOGIT))));
        }
        Self { squares: weights.squares, piece_values: weights.piece_values, rows }
    }

    pub fn to_weights(&self) -> Weights {
        let rounded =
            |one: i16| move |row: &Row| row.map(|it| (it * f32::from(one)).round() as i16);
        let block = |start: usize| {
            let (first, second) =
                self.rows[start..][..self.second(STAGES)].split_at(self.second(0));
            Block {
                first: first.iter().map(rounded(ONE)).collect(),
                second: second.iter().map(rounded(LOGIT)).collect(),
            }
        };
        Weights {
            squares: self.squares,
            piece_values: self.piece_values,
            biases: std::array::from_fn(|stage| rounded(LOGIT)(&self.rows[0])[stage]),
            blocks: self.block_starts().map(block).collect(),
        }
    }

    /// Returns the expected score of the side to move, from 0 to 1. Given a target, it also adds to
    /// the gradient of the cross-entropy.
    #[inline(always)]
    pub fn predict(&self, view: View<u128>, learning: Option<(f32, &mut [Row])>) -> f32 {
        let counts = view.sets.map(u128::count_ones);
        let stage = stage(counts.iter().sum(), self.squares);
        let second = self.second(stage);
        let lead = |set: usize| {
            (counts[set] as f32 - counts[set + 2] as f32) * f32::from(self.piece_values[set])
        };
        let mut logit = (lead(0) + lead(1)) / f32::from(LOGIT) + self.rows[0][stage];

        let mut inputs = [[0; 2]; 257];
        let mut count = 1;
        inputs[0] = [self.bias() as u16; 2];
        for (set, squares) in view.sets.into_iter().enumerate() {
            for square in squares.indexes().map(usize::from) {
                let turned = (set ^ 2) * self.squares + self.squares - 1 - square;
                inputs[count] = [(set * self.squares + square) as u16, turned as u16];
                count += 1;
            }
        }
        let inputs = &inputs[..count];
        let mut clipped = [[[0.0; HIDDEN]; 2]; MAX_BLOCKS];
        let mut weighed = [0.0; HIDDEN];
        for (start, clipped) in self.block_starts().zip(&mut clipped) {
            let rows = &self.rows[start..];
            for side in 0..2 {
                let mut sums = [0.0; HIDDEN];
                for input in inputs {
                    add(&mut sums, &rows[usize::from(input[side])]);
                }
                for unit in 0..HIDDEN {
                    clipped[side][unit] = sums[unit].clamp(0.0, 1.0);
                    weighed[unit] += clipped[side][unit].powi(2) * rows[second + side][unit];
                }
            }
        }
        // The sum is split into lanes here, because the compiler may not reorder a sum of floats to
        // vectorise it.
        let lanes = weighed.as_chunks::<8>().0.iter().fold([0.0; 8], |mut lanes, chunk| {
            add(&mut lanes, chunk);
            lanes
        });
        logit += lanes.iter().sum::<f32>();
        let chance = sigmoid(logit);

        if let Some((target, gradients)) = learning {
            let error = chance - target;
            gradients[0][stage] += error;
            for (start, clipped) in self.block_starts().zip(&clipped) {
                let (rows, gradients) = (&self.rows[start..], &mut gradients[start..]);
                for side in 0..2 {
                    let mut back = [0.0; HIDDEN];
                    for (unit, &value) in clipped[side].iter().enumerate() {
                        gradients[second + side][unit] += error * value * value;
                        let gradient = if value < 1.0 { 2.0 * value } else { 0.0 };
                        back[unit] = error * rows[second + side][unit] * gradient;
                    }
                    for input in inputs {
                        add(&mut gradients[usize::from(input[side])], &back);
                    }
                }
            }
        }
        chance
    }

    #[inline(always)]
    fn block_starts(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        (1..self.rows.len()).step_by(self.second(STAGES))
    }

    /// This place and the next function's count from the start of a block.
    fn bias(&self) -> usize {
        4 * self.squares
    }

    fn second(&self, stage: usize) -> usize {
        self.bias() + 1 + 2 * stage
    }
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], row: &[f32; N]) {
    for place in 0..N {
        sums[place] += row[place];
    }
}
