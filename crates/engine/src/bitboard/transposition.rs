//! The transposition table. An entry is one word, so threads share it with no lock.

use crate::score::{MAX_ESTIMATE, Window, ending_distance};
use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

/// From its lowest bit up, an entry has 16 bits of score, 7 of move, 7 of depth, 2 of bound, 2 of
/// age and 30 of key.
const KEY_SHIFT: u32 = 34;
const AGES: u8 = 4;
const FIELD: u8 = 127;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact = 1,
    Lower,
    Upper,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub score: i32,
    pub bound: Bound,
    pub depth: u8,
    /// The best move's place in the generator's order.
    pub best: Option<u8>,
}

impl Entry {
    /// Whether the score lies outside the window or is exact, so that no search is needed.
    #[inline(always)]
    pub fn settles(&self, (alpha, beta): Window) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
        }
    }

    /// Whether any end that the score promises comes within the `left` plies that the draw rules
    /// allow a node at `ply`.
    #[inline(always)]
    pub fn is_in_time(&self, ply: usize, left: u32) -> bool {
        ending_distance(self.score).is_none_or(|end| end - ply as i32 <= left as i32)
    }

    /// Whether the entry shows a forced win or loss, which holds whatever its depth.
    #[inline(always)]
    pub fn is_proof(&self, ply: usize, left: u32) -> bool {
        let wrong_way = if self.score > 0 { Bound::Upper } else { Bound::Lower };
        self.score.abs() > MAX_ESTIMATE && self.bound != wrong_way && self.is_in_time(ply, left)
    }
}

#[derive(Debug, Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

#[derive(Debug)]
pub struct Table {
    buckets: Vec<Bucket>,
    age: AtomicU8,
}

impl Table {
    /// The table is no larger than `max_bytes`, nor than a search of `max_nodes` can fill.
    pub fn new(max_bytes: usize, max_nodes: u64) -> Self {
        let useful = usize::try_from(max_nodes / 4).unwrap_or(usize::MAX);
        let count = (max_bytes / size_of::<Bucket>()).min(useful).max(1);
        let buckets = std::iter::repeat_with(Bucket::default).take(1 << count.ilog2());
        Self { buckets: buckets.collect(), age: AtomicU8::new(0) }
    }

    /// A copy of another size. A smaller one keeps the most valuable entries. A larger one repeats
    /// them, since an entry does not hold the part of its key that chose its bucket.
    pub fn resized(&self, max_bytes: usize) -> Self {
        let (mut copy, age) = (Self::new(max_bytes, u64::MAX), self.age.load(Relaxed));
        let stride = copy.buckets.len().min(self.buckets.len());
        let mut words = Vec::new();
        for (index, Bucket(slots)) in copy.buckets.iter_mut().enumerate() {
            let sources = self.buckets[index % stride..].iter().step_by(stride);
            words.clear();
            words.extend(sources.flat_map(|it| &it.0).map(|slot| slot.load(Relaxed)));
            if words.len() > slots.len() {
                words.sort_unstable_by_key(|&word| std::cmp::Reverse(worth(word, age)));
            }
            *slots = std::array::from_fn(|place| AtomicU64::new(words[place]));
        }
        Self { age: AtomicU8::new(age), ..copy }
    }

    /// From now on, entries of earlier searches are the first to be replaced.
    pub fn next_generation(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    #[inline(always)]
    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let mut word = 0;
        for slot in self.bucket(key) {
            let held = slot.load(Relaxed);
            word = select_unpredictable((held ^ key) >> KEY_SHIFT == 0, held, word);
        }
        let bound = match word >> 30 & 3 {
            0 => return None,
            1 => Bound::Exact,
            2 => Bound::Lower,
            _ => Bound::Upper,
        };
        let score = rebase_score(i32::from(word as i16), -(ply as i32));
        let best = Some((word >> 16) as u8 & FIELD).filter(|&place| place != FIELD);
        Some(Entry { score, bound, depth: depth_in(word), best })
    }

    #[inline(always)]
    pub fn put(&self, key: u64, ply: usize, entry: Entry) {
        let age = self.age.load(Relaxed);
        let bucket = self.bucket(key);
        // The two lowest bits hold the slot's place, so the least value also tells where it is.
        let mut least = usize::MAX;
        for (place, slot) in bucket.iter().enumerate() {
            let held = slot.load(Relaxed);
            let value =
                select_unpredictable((held ^ key) >> KEY_SHIFT == 0, 0, 1 + worth(held, age));
            least = least.min(usize::from(value) << 2 | place);
        }
        let word = u64::from(rebase_score(entry.score, ply as i32) as u16)
            | u64::from(entry.best.map_or(FIELD, |place| place.min(FIELD))) << 16
            | u64::from(entry.depth.min(FIELD)) << 23
            | (entry.bound as u64) << 30
            | u64::from(age) << 32
            | key >> KEY_SHIFT << KEY_SHIFT;
        bucket[least & 3].store(word, Relaxed);
    }

    /// Begins to bring a key's entries into the processor's cache, since waiting for them is the
    /// slowest part of a node.
    #[inline(always)]
    #[allow(unsafe_code, unused_variables)]
    pub fn prefetch(&self, key: u64) {
        let address = self.bucket(key).as_ptr();
        // SAFETY: a prefetch is only a hint, and every x86-64 processor has this one.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
        }
        // SAFETY: a prefetch is only a hint, and changes no register, flag or memory.
        #[cfg(target_arch = "aarch64")]
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
        }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[AtomicU64; 4] {
        &self.buckets[key as usize & (self.buckets.len() - 1)].0
    }
}

/// Deep entries of the current search are the last to be replaced.
#[inline(always)]
fn worth(word: u64, age: u8) -> u8 {
    depth_in(word) + 8 * u8::from((word >> 32) as u8 % AGES == age)
}

#[inline(always)]
fn depth_in(word: u64) -> u8 {
    (word >> 23) as u8 & FIELD
}

/// A score for an ending counts plies from the root, but an entry may be met at any ply.
#[inline(always)]
fn rebase_score(score: i32, plies: i32) -> i32 {
    ending_distance(score).map_or(score, |_| score + plies * score.signum())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::WIN;

    #[test]
    fn it_stays_within_its_bound() {
        for bytes in [32, 1000, 3 << 20] {
            assert!(size_of_val(&Table::new(bytes, u64::MAX).buckets[..]) <= bytes);
        }
    }

    #[test]
    fn shrinking_and_growing_again_keeps_the_deepest_entries() {
        let table = Table::new(4 * size_of::<Bucket>(), u64::MAX);
        let key = |depth: u8| u64::from(depth) << 40 | u64::from(depth);
        for depth in 1..=16 {
            table.put(key(depth), 0, Entry { score: 0, bound: Bound::Exact, depth, best: None });
        }
        let copy = table.resized(size_of::<Bucket>()).resized(1024);
        let kept = (1..=16).filter_map(|depth| copy.get(key(depth), 0)).map(|entry| entry.depth);
        assert_eq!(kept.collect::<Vec<_>>(), [13, 14, 15, 16]);
    }

    #[test]
    fn a_proven_loss_met_at_another_ply_is_as_far_from_there() {
        let table = Table::new(1024, u64::MAX);
        let entry = Entry { score: -(WIN - 9), bound: Bound::Lower, depth: 5, best: Some(100) };
        table.put(77 << 40, 4, entry);
        assert_eq!(table.get(77 << 40, 6), Some(Entry { score: -(WIN - 11), ..entry }));
        assert_eq!((table.get(78 << 40, 6), table.get(0, 6)), (None, None));
    }
}
