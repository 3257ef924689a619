//! The cheapest way to pair as many as possible, as a maximum-weight matching.

use mwmatching::Matching;

/// The matching works in `i32`, and adds up to four weights.
pub const HIGHEST_COST: i32 = 400_000_000;

/// Pairs the numbers below `count`. `cost` is `None` for two that may not meet. It is asked with the
/// lower number first, and so is each pair given, in the order of those.
pub fn cheapest(count: usize, cost: impl Fn(usize, usize) -> Option<i32>) -> Vec<[usize; 2]> {
    let pairs = (0..count).flat_map(|low| (low + 1..count).map(move |high| (low, high)));
    let edge = |(low, high)| Some((low, high, HIGHEST_COST - cost(low, high)?.min(HIGHEST_COST)));
    let mates = Matching::new(pairs.filter_map(edge).collect()).max_cardinality().solve();
    let pairs = mates.into_iter().enumerate().map(|(own, mate)| [own, mate]);
    pairs.filter(|&[own, mate]| own < mate && mate < count).collect()
}
