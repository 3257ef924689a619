//! A round robin follows the Berger tables while they have a seat for everyone.

use crate::history::History;
use crate::matching::cheapest;
use crate::model::Tournament;

/// Pairs the players of `field` who have not met. Each pair has White first.
pub fn pair(tournament: &Tournament, field: &[usize]) -> Vec<[usize; 2]> {
    let (history, seats) = (History::of(tournament), tournament.starters.next_multiple_of(2));
    let is_new = |one: usize, other: usize| history.meetings[one][other] == 0;
    // The tables would leave a latecomer who has no seat in them idle until their last round.
    let has_seats = field.iter().all(|&it| it < seats);
    let mut pairs = if has_seats { berger(seats, tournament.rounds.len()) } else { Vec::new() };
    pairs.retain(|pair| pair.iter().all(|it| field.contains(it)) && is_new(pair[0], pair[1]));

    // Those with the most games still to play go first, so that catching up takes few rounds.
    let is_free = |player: &usize| !pairs.iter().any(|pair| pair.contains(player));
    let free: Vec<_> = field.iter().copied().filter(is_free).collect();
    let played = |&player: &usize| field.iter().filter(|&&it| !is_new(player, it)).count() as i32;
    let played: Vec<_> = free.iter().map(played).collect();
    let cost = |one: usize, other: usize| {
        is_new(free[one], free[other]).then(|| played[one] + played[other])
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
