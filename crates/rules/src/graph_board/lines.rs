//! What lies in each direction from each cell.

use super::mask;
use crate::bits::Bits;

pub struct Lines {
    /// The cells of each ray, nearest first. Where a line forks, two rays begin with the same
    /// cells.
    rays: Vec<Vec<Vec<u8>>>,
    neighbours: Vec<u64>,
}

impl Lines {
    /// Each line is followed in both directions.
    pub fn new(cells: u8, lines: impl IntoIterator<Item = Vec<u8>>) -> Self {
        let mut rays = vec![Vec::new(); cells.into()];
        for line in lines.into_iter().flat_map(|line| [line.iter().rev().copied().collect(), line])
        {
            for (place, &cell) in line.iter().enumerate().take(line.len().saturating_sub(1)) {
                rays[usize::from(cell)].push(line[place + 1..].to_vec());
            }
        }
        let firsts = |rays: &Vec<Vec<u8>>| mask(rays.iter().map(|ray| ray[0]));
        Self { neighbours: rays.iter().map(firsts).collect(), rays }
    }

    pub fn rays(&self, from: u8) -> &[Vec<u8>] {
        &self.rays[usize::from(from)]
    }

    pub fn neighbours(&self, of: u8) -> u64 {
        self.neighbours[usize::from(of)]
    }

    /// Where a flying piece can slide to.
    pub fn slides(&self, from: u8, occupied: u64) -> u64 {
        let free = |cell: &u8| !occupied.has(*cell);
        mask(self.rays(from).iter().flat_map(|ray| ray.iter().copied().take_while(free)))
    }
}
