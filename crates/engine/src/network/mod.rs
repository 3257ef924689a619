//! A learned evaluation: material, and a correction from a small network.
//!
//! Each side sees the board from its own end through the same first layer. The two results are
//! clipped, squared and multiplied by a row of output weights, which is chosen by how many pieces
//! are left. All of it is in integers, so every device gives the same score.
//!
//! The hidden units come in blocks that fill a processor's vector registers. A wider network has
//! more blocks, and their outputs are added.

mod accumulator;
mod output;
mod shipped;

pub use accumulator::Accumulator;
pub use shipped::shipped;

/// The hidden units of one block.
pub const HIDDEN: usize = 128;
pub const MAX_BLOCKS: usize = 4;
pub const STAGES: usize = 8;
/// This integer stands for 1.0 in the first layer.
pub const ONE: i16 = 255;
/// A score of this many hundredths of a man multiplies the odds of winning by e.
pub const LOGIT: i16 = 64;
/// This bound lets a weight times a clipped sum fit 16 bits.
pub const LARGEST_OUTPUT_WEIGHT: i16 = 127;

/// The first lines of the versions of the file, oldest first. Version 1 has one block.
const MAGIC: [&[u8]; 2] = [b"shashka-weights 1\n", b"shashka-weights 2\n"];

/// The numbers of a network, as its file has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub squares: usize,
    /// The worth of a man and of a king, in hundredths of a man.
    pub piece_values: [i16; 2],
    pub biases: [i16; STAGES],
    pub blocks: Vec<Block>,
}

/// The weights of [`HIDDEN`] units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// The first layer has a row for each kind of piece on each square, and then a row of biases.
    pub first: Vec<[i16; HIDDEN]>,
    /// The second layer has two rows for each stage, the mover's and the opponent's, in hundredths
    /// of a man.
    pub second: Vec<[i16; HIDDEN]>,
}

#[inline(always)]
pub fn stage(pieces: u32, squares: usize) -> usize {
    (pieces as usize * 10 / squares).min(STAGES - 1)
}

impl Weights {
    pub fn to_bytes(&self) -> Vec<u8> {
        let head = [self.squares as i16].into_iter().chain(self.piece_values).chain(self.biases);
        let rows = self.blocks.iter().flat_map(|block| block.first.iter().chain(&block.second));
        let numbers = head.chain(rows.flatten().copied());
        MAGIC[usize::from(self.blocks.len() > 1)]
            .iter()
            .copied()
            .chain(numbers.flat_map(i16::to_le_bytes))
            .collect()
    }

    /// Returns `None` unless the bytes are a whole file of a known version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let is_wide = bytes.starts_with(MAGIC[1]);
        let (pairs, []) = bytes.strip_prefix(MAGIC[usize::from(is_wide)])?.as_chunks() else {
            return None;
        };
        let numbers: Vec<i16> = pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        let (&[squares, man, king], rest) = numbers.split_first_chunk()?;
        let (&biases, rest) = rest.split_first_chunk()?;
        let (rows, []) = rest.as_chunks() else { return None };
        let squares = usize::try_from(squares).ok().filter(|count| (1..=128).contains(count))?;
        let block = |rows: &[[i16; HIDDEN]]| {
            let (first, second) = rows.split_at_checked(4 * squares + 1)?;
            let block = Block { first: first.to_vec(), second: second.to_vec() };
            (second.len() == 2 * STAGES).then_some(block)
        };
        let blocks: Vec<Block> =
            rows.chunks(4 * squares + 1 + 2 * STAGES).map(block).collect::<Option<_>>()?;
        let allowed = if is_wide { 2..=MAX_BLOCKS } else { 1..=1 };
        let weights = Self { squares, piece_values: [man, king], biases, blocks };
        allowed.contains(&weights.blocks.len()).then_some(weights)
    }
}

/// A row of the first layer, aligned for vector instructions.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Row([i16; HIDDEN]);

/// Weights laid out for the search.
#[derive(Debug)]
pub struct Network {
    pub weights: Weights,
    /// The first layer of each block.
    rows: Vec<Vec<Row>>,
}

impl Network {
    pub fn new(weights: Weights) -> Self {
        let aligned = |block: &Block| block.first.iter().copied().map(Row).collect();
        Self { rows: weights.blocks.iter().map(aligned).collect(), weights }
    }
}
