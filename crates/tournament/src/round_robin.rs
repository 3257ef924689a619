//! A round robin follows the Berger tables. Latecomers play those who are free, and then catch up.

use crate::history::History;
use crate::matching::cheapest;
use crate::model::Tournament;

/// Each pair has White first.
pub fn pair(tournament: &Tournament) -> Vec<[usize; 2]> {
    let (history, count) = (History::of(tournament), tournament.entrants.len());
    let is_new =
        |one: usize, other: usize| one.max(other) < count && history.meetings[one][other] == 0;
    let mut pairs = berger(tournament.starters.next_multiple_of(2), tournament.rounds.len());
    pairs.retain(|&[white, black]| is_new(white, black));

    // Those with the most games still to play go first, so that catching up takes few rounds.
    let played = |player: usize| history.meetings[player].iter().sum::<u32>() as i32;
    let free: Vec<_> =
        (0..count).filter(|it| !pairs.iter().any(|pair| pair.contains(it))).collect();
    let cost = |one: usize, other: usize| {
        is_new(free[one], free[other]).then(|| played(free[one]) + played(free[other]))
    };
    for [one, other] in cheapest(free.len(), cost) {
        pairs.push(history.seat(free[one], free[other], pairs.len()));
    }
    pairs
}

/// One round of the table for an even number of seats. It is empty after the last.
fn berger(seats: usize, round: usize) -> Vec<[usize; 2]> {
    let last = seats.saturating_sub(1);
    if round >= last {
        return Vec::new();
    }
    let pivot = round * (seats / 2) % last;
    let first = if round.is_multiple_of(2) { [pivot, last] } else { [last, pivot] };
    let rest = (1..seats / 2).map(|step| [(pivot + step) % last, (pivot + last - step) % last]);
    [first].into_iter().chain(rest).collect()
}
