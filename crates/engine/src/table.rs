//! The transposition table.

use crate::score::proven_distance;

const BYTES_PER_SLOT: usize = size_of::<[u64; 2]>();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub score: i32,
    pub bound: Bound,
    pub depth: u8,
    /// The best move's place in the generator's order.
    pub best: u16,
}

/// Pairs of slots: the first keeps the deeper entry, the second the latest.
pub struct Table {
    /// A key and a packed entry. Plain words, so that the system hands out zeroed pages lazily.
    slots: Vec<[u64; 2]>,
}

impl Table {
    /// No larger than `max_bytes`, nor than a search of `max_nodes` can fill.
    pub fn new(max_bytes: usize, max_nodes: u64) -> Self {
        let useful = usize::try_from(max_nodes).unwrap_or(usize::MAX);
        let slots = (max_bytes / BYTES_PER_SLOT).min(useful).max(2);
        Self { slots: vec![[0; 2]; 1 << slots.ilog2()] }
    }

    fn pair(&self, key: u64) -> usize {
        key as usize & (self.slots.len() - 2)
    }

    #[inline]
    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let pair = &self.slots[self.pair(key)..][..2];
        let &[_, packed] = pair.iter().find(|slot| slot[0] == key && slot[1] != 0)?;
        let entry = unpack(packed);
        Some(Entry { score: move_origin(entry.score, -(ply as i32)), ..entry })
    }

    #[inline]
    pub fn put(&mut self, key: u64, ply: usize, entry: Entry) {
        let first = self.pair(key);
        let [held_key, held] = self.slots[first];
        let takes_first = held_key == key || entry.depth >= unpack(held).depth;
        let entry = Entry { score: move_origin(entry.score, ply as i32), ..entry };
        self.slots[first + usize::from(!takes_first)] = [key, pack(entry)];
    }
}

/// A proven score counts plies from the root, but an entry may be met at any ply.
fn move_origin(score: i32, plies: i32) -> i32 {
    proven_distance(score).map_or(score, |_| score + plies * score.signum())
}

fn pack(entry: Entry) -> u64 {
    u64::from(entry.score as u16)
        | u64::from(entry.best) << 16
        | u64::from(entry.depth) << 32
        | (entry.bound as u64 + 1) << 40
}

fn unpack(packed: u64) -> Entry {
    let bound = match packed >> 40 {
        1 => Bound::Exact,
        2 => Bound::AtLeast,
        _ => Bound::AtMost,
    };
    let (best, depth) = ((packed >> 16) as u16, (packed >> 32) as u8);
    Entry { score: i32::from(packed as i16), bound, depth, best }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::WIN;

    #[test]
    fn it_stays_within_its_bound() {
        for bytes in [32, 1000, 3 << 20] {
            assert!(Table::new(bytes, u64::MAX).slots.len() * BYTES_PER_SLOT <= bytes);
        }
    }

    #[test]
    fn a_proven_loss_met_at_another_ply_is_as_far_from_there() {
        let mut table = Table::new(1024, u64::MAX);
        let entry = Entry { score: -(WIN - 9), bound: Bound::AtLeast, depth: 5, best: 300 };
        table.put(77, 4, entry);
        assert_eq!(table.get(77, 6), Some(Entry { score: -(WIN - 11), ..entry }));
        assert_eq!(table.get(78, 6), None);
    }
}
