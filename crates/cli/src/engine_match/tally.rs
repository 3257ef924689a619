//! The score of a match, the Elo difference that it implies, and the sequential probability ratio
//! test.

use std::fmt;

/// A sequential test ends at this log-likelihood ratio, which errs one time in twenty.
const LLR_BOUND: f64 = 2.944;

/// The first player's results. The two games of an opening are not independent, so the error is
/// worked out from pairs.
#[derive(Default)]
pub struct Tally {
    /// The numbers of losses, draws and wins.
    games: [u32; 3],
    /// How many pairs of games gave each number of half-points.
    pairs: [u32; 5],
}

impl Tally {
    /// Adds a pair of games, given as the half-points won in each.
    pub fn add(&mut self, pair: [usize; 2]) {
        for halves in pair {
            self.games[halves] += 1;
        }
        self.pairs[pair[0] + pair[1]] += 1;
    }

    pub fn pairs(&self) -> u32 {
        self.pairs.iter().sum()
    }

    /// Whether the first player is this much stronger rather than no stronger, once that is clear.
    pub fn sprt_result(&self, elo: f64) -> Option<bool> {
        let hoped = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
        let ratio = self.log_likelihood_loss(0.5) - self.log_likelihood_loss(hoped);
        (self.pairs() >= 20 && ratio.abs() >= LLR_BOUND).then_some(ratio > 0.0)
    }

    /// How much less likely the pairs are, as a logarithm, under the best distribution that has
    /// this mean than under their own. Unlike a normal curve, that distribution may give weight to
    /// results that have not come up yet, so a run of draws does not pass for proof.
    fn log_likelihood_loss(&self, mean: f64) -> f64 {
        let dual = |slope: f64| -> f64 {
            let seen = (0..).zip(self.pairs).filter(|&(_, pairs)| pairs > 0);
            seen.map(|(halves, pairs)| {
                f64::from(pairs) * (slope * (f64::from(halves) / 4.0 - mean)).ln_1p()
            })
            .sum()
        };
        // The dual problem is concave, so a ternary search finds its maximum.
        let mut low = -1.0 / (1.0 - mean);
        let mut high = 1.0 / mean;
        for _ in 0..40 {
            let third = (high - low) / 3.0;
            if dual(low + third) < dual(high - third) {
                low += third;
            } else {
                high -= third;
            }
        }
        dual(f64::midpoint(low, high))
    }

    /// The score from 0 to 1, and the variance of that figure.
    fn mean_and_variance(&self) -> (f64, f64) {
        let count = f64::from(self.pairs().max(1));
        let average = |of: &dyn Fn(f64) -> f64| {
            (0..)
                .zip(self.pairs)
                .map(|(halves, pairs)| of(f64::from(halves) / 4.0) * f64::from(pairs))
                .sum::<f64>()
                / count
        };
        let mean = average(&|score| score);
        (mean, average(&|score| (score - mean).powi(2)) / count)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [losses, draws, wins] = self.games;
        let (mean, variance) = self.mean_and_variance();
        write!(f, "{wins}-{draws}-{losses}, {:.1}%", 100.0 * mean)?;
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        let margin = 1.96 * variance.sqrt();
        match (elo(mean + margin) - elo(mean - margin)) / 2.0 {
            error if error.is_finite() && error > 0.0 => {
                write!(f, ", Elo {:+.0} ± {error:.0}", elo(mean))
            }
            _ if margin > 0.0 && mean + margin >= 1.0 && mean - margin > 0.0 => {
                write!(f, ", Elo {:+.0}, at least {:+.0}", elo(mean), elo(mean - margin))
            }
            _ if margin > 0.0 && mean - margin <= 0.0 && mean + margin < 1.0 => {
                write!(f, ", Elo {:+.0}, at most {:+.0}", elo(mean), elo(mean + margin))
            }
            _ => write!(f, ", too few or too alike for an Elo"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(pairs: &[([usize; 2], u32)]) -> Tally {
        let mut tally = Tally::default();
        pairs.iter().for_each(|&(pair, count)| (0..count).for_each(|_| tally.add(pair)));
        tally
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        // A pair scores 1 or 0.5, so the deviation is 0.25, and over 100 pairs 0.025.
        let tally = tally(&[([2, 2], 50), ([1, 1], 50)]);
        assert_eq!(tally.to_string(), "100-100-0, 75.0%, Elo +191 ± 46");
        assert_eq!(tally.sprt_result(20.0), Some(true));
    }

    #[test]
    fn a_clean_sweep_and_a_dead_heat_are_both_called() {
        let sprt_results = [[2, 2], [2, 0]].map(|pair| tally(&[(pair, 60)]).sprt_result(20.0));
        assert_eq!(sprt_results, [Some(true), Some(false)]);
        assert_eq!(tally(&[([2, 0], 40)]).sprt_result(20.0), None);
        let nearly = tally(&[([2, 2], 8), ([2, 0], 2)]);
        assert_eq!(nearly.to_string(), "18-0-2, 90.0%, Elo +382, at least +216");
    }

    #[test]
    fn a_true_gain_in_drawish_games_is_rejected_about_one_time_in_twenty() {
        use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
        // A gain of 20 Elo is a score of 52.9%. Here it comes from rare wins, and all else is drawn.
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut is_rejected = |&_: &u32| {
            let mut tally = Tally::default();
            while tally.sprt_result(20.0).is_none() {
                tally.add([(); 2].map(|()| if rng.random_bool(0.0575) { 2 } else { 1 }));
            }
            tally.sprt_result(20.0) == Some(false)
        };
        let rejected = (0..400).filter(&mut is_rejected).count();
        assert!(rejected <= 20, "{rejected} of 400");
    }

    #[test]
    fn a_level_match_is_called_only_after_enough_games() {
        let level = |count| tally(&[([2, 1], count), ([1, 0], count)]).sprt_result(20.0);
        assert_eq!((level(100), level(300)), (None, Some(false)));
        assert_eq!(
            tally(&[([2, 2], 3)]).to_string(),
            "6-0-0, 100.0%, too few or too alike for an Elo"
        );
    }
}
