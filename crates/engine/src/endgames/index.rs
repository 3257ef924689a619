//! Gives every position of up to four pieces an index, with the board turned so that the side to
//! move is at the bottom.

use crate::squares::View;
use shashka_rules::kernel::Bits;

pub const MAX_PIECES: u32 = 4;

/// How many pieces each set of a view has.
pub type Material = [u32; 4];

pub struct Index {
    squares: u8,
    /// How many squares the last rank has. A man never stands there.
    rank: u8,
    /// The first index of each material, found by its digits in base four.
    starts: [usize; 256],
    pub size: usize,
}

impl Index {
    pub fn new(squares: u8, rank: u8) -> Self {
        let mut index = Self { squares, rank, starts: [0; 256], size: 0 };
        for material in materials() {
            index.starts[code(material)] = index.size;
            let sizes = (0..4).map(|set| choose(index.allowed_squares(set).len(), material[set]));
            index.size += sizes.product::<usize>();
        }
        index
    }

    /// Sets may overlap, which wastes indexes but keeps this quick. Men vary slowest, so that the
    /// positions of one search lie together.
    #[inline]
    pub fn place(&self, View { sets }: View) -> usize {
        let material = sets.map(u64::count_ones);
        let within = [0, 2, 3, 1].into_iter().fold(0, |place, set| {
            let allowed_squares = self.allowed_squares(set);
            let squares =
                sets[set].indexes().map(|square| usize::from(square - allowed_squares.start));
            let order: usize = squares.zip(1..).map(|(square, nth)| choose(square, nth)).sum();
            place * choose(allowed_squares.len(), material[set]) + order
        });
        self.starts[code(material)] + within
    }

    pub fn for_each(&self, material: Material, visit: &mut impl FnMut(View)) {
        self.fill(View::default(), material, visit);
    }

    fn fill(&self, view: View, mut wanted: Material, visit: &mut impl FnMut(View)) {
        let Some(set) = wanted.iter().position(|&count| count > 0) else { return visit(view) };
        wanted[set] -= 1;
        let taken = view.sets.iter().fold(0, |all, set| all | set);
        for square in
            self.allowed_squares(set).filter(|&it| !taken.has(it) && view.sets[set] >> it == 0)
        {
            let mut next = view;
            next.sets[set] |= 1 << square;
            self.fill(next, wanted, visit);
        }
    }

    fn allowed_squares(&self, set: usize) -> std::ops::Range<u8> {
        match set {
            0 => 0..self.squares - self.rank,
            2 => self.rank..self.squares,
            _ => 0..self.squares,
        }
    }
}

/// Every material in which both sides have a piece.
pub fn materials() -> impl Iterator<Item = Material> {
    let all = (0..256).map(|code| [code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3]);
    all.filter(|it| it[0] + it[1] > 0 && it[2] + it[3] > 0 && it.iter().sum::<u32>() <= MAX_PIECES)
}

fn code(material: Material) -> usize {
    material.iter().fold(0, |code, &count| code * 4 + count as usize)
}

fn choose(among: usize, count: u32) -> usize {
    match count {
        0 => 1,
        1 => among,
        2 => among * among.saturating_sub(1) / 2,
        _ => among * among.saturating_sub(1) * among.saturating_sub(2) / 6,
    }
}
