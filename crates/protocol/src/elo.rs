//! Elo, which moves only when one person beats another, on a server as on a device.

pub const FIRST_RATING: i32 = 1500;
/// The most that one game can move a rating.
const K: f64 = 32.0;

/// What the winner gains, and the loser loses.
pub fn stake(winner: i32, loser: i32) -> i32 {
    let expected = 1.0 / (1.0 + 10_f64.powf((f64::from(loser) - f64::from(winner)) / 400.0));
    (K * (1.0 - expected)).round() as i32
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_stake_follows_worked_examples() {
        // The winner was expected to score 0.5, 0.760, 0.240, 0.909, 0.091 and 0.997.
        let pairs =
            [(1500, 1500), (1600, 1400), (1400, 1600), (1900, 1500), (1500, 1900), (2500, 1500)];
        assert_eq!(pairs.map(|(winner, loser)| super::stake(winner, loser)), [16, 8, 24, 3, 29, 0]);
    }
}
