//! Swiss pairing. Each possible pair has a cost, and the round is the matching that costs the least.

use crate::history::History;
use crate::matching::cheapest;
use crate::model::Tournament;
use std::cmp::Reverse;

const REPEAT: i32 = 100_000_000;
const COLOR_CLASH: i32 = 20_000_000;
/// This is multiplied by the square of the difference in points.
const POINTS_APART: i32 = 2000;
const SAME_COLOR_DUE: i32 = 600;
const PLACE_APART: i32 = 4;
/// How many schedules are tried for the rounds to come.
const SCHEDULES: usize = 12;

/// Pairs of places in the ranking.
type Pairs = Vec<[usize; 2]>;

struct Field {
    /// The players, the best first. With an odd number, the place after the last stands for the bye.
    ranked: Vec<usize>,
    points: Vec<i32>,
    history: History,
    balances_colors: bool,
}

/// Each pair has White first, and the leaders' pair comes first. Whoever is left out has the bye.
pub fn pair(tournament: &Tournament, players: &[usize]) -> Vec<[usize; 2]> {
    let (points, mut ranked) = (tournament.points(), players.to_vec());
    ranked.sort_by_key(|&it| (Reverse(points[it]), Reverse(tournament.entrants[it].rating), it));
    let field = Field {
        points: ranked.iter().map(|&it| points[it] as i32).collect(),
        history: History::of(tournament),
        balances_colors: !tournament.format.two_games,
        ranked,
    };
    let (best, rounds) = (field.best(None), tournament.format.rounds);
    // With fewer rounds than half the field, a round with no repeat exists whatever came before it.
    let pairs = if field.places() > 2 * rounds {
        best
    } else {
        field.with_room_for(rounds - tournament.rounds.len() - 1, best)
    };
    let games = pairs.into_iter().filter(|pair| pair[1] < players.len()).enumerate();
    let seat = |(table, [high, low]): (_, [usize; 2])| {
        field.history.seat(field.ranked[high], field.ranked[low], table)
    };
    games.map(seat).collect()
}

impl Field {
    fn places(&self) -> usize {
        self.ranked.len().next_multiple_of(2)
    }

    /// A colour clash is allowed only if there is no round without one, and then likewise a repeat.
    fn best(&self, barred: Option<[usize; 2]>) -> Pairs {
        let within = |limit: i32| {
            cheapest(self.places(), |high, low| {
                Some(self.cost(high, low)).filter(|&it| it < limit && barred != Some([high, low]))
            })
        };
        let mut tries = [COLOR_CLASH, REPEAT, i32::MAX].into_iter().map(within);
        tries.find(|pairs| 2 * pairs.len() == self.places()).unwrap_or_default()
    }

    /// How often the two have met, or the player has had the bye.
    fn repeats(&self, high: usize, low: usize) -> u32 {
        match self.ranked.get(low) {
            Some(&other) => self.history.meetings[self.ranked[high]][other],
            None => self.history.byes[self.ranked[high]],
        }
    }

    fn cost(&self, high: usize, low: usize) -> i32 {
        let repeats = REPEAT * self.repeats(high, low).min(3) as i32;
        let Some(&points) = self.points.get(low) else {
            let above_last = self.points[high] - self.points[low - 1] + 1;
            return repeats
                + 2 * POINTS_APART * above_last.pow(2)
                + 2 * PLACE_APART * (low - high) as i32;
        };
        // Among equals the upper half meets the lower half. Otherwise neighbours meet.
        let apart = self.points[high] - points;
        let equals = self.points.iter().filter(|&&it| it == points && apart == 0).count();
        let misplaced = (low - high).abs_diff(equals / 2) as i32;
        repeats + self.color_cost(high, low) + POINTS_APART * apart.pow(2) + PLACE_APART * misplaced
    }

    fn color_cost(&self, high: usize, low: usize) -> i32 {
        let [one, other] = [high, low].map(|it| self.ranked[it]);
        let wants = [one, other].map(|it| self.history.wants_white(it).signum());
        match self.history.colors_clash(one, other) {
            _ if !self.balances_colors => 0,
            true => COLOR_CLASH,
            false => SAME_COLOR_DUE * (wants[0] * wants[1]).max(0),
        }
    }

    /// In a small field, the best round can leave a later one with no way to avoid a repeat. This
    /// returns the first near variant of it that does not.
    fn with_room_for(&self, later_rounds: usize, best: Pairs) -> Pairs {
        let later_rounds = later_rounds.min(self.fewest_new_opponents().saturating_sub(1));
        let variants = best.iter().rev().map(|&pair| self.best(Some(pair)));
        let leaves_room = |pairs: &Pairs| {
            2 * pairs.len() == self.places()
                && pairs.iter().all(|&[high, low]| self.repeats(high, low) == 0)
                && self.schedule(pairs, later_rounds).is_some()
        };
        let near = [best.clone()].into_iter().chain(variants).find(leaves_room);
        let planned = || self.schedule(&[], later_rounds + 1)?.into_iter().next();
        near.or_else(planned).unwrap_or(best)
    }

    fn fewest_new_opponents(&self) -> usize {
        let is_new = |own: usize, other: usize| {
            own != other && self.repeats(own.min(other), own.max(other)) == 0
        };
        let places = 0..self.places();
        places
            .clone()
            .map(|own| places.clone().filter(|&it| is_new(own, it)).count())
            .min()
            .unwrap_or(0)
    }

    /// Looks for so many rounds with no repeat after the pairs that are `taken`. The tries do not
    /// depend on the ranking, so a schedule that was found before is found again.
    fn schedule(&self, taken: &[[usize; 2]], rounds: usize) -> Option<Vec<Pairs>> {
        let mut places: Vec<usize> = (0..self.places()).collect();
        places.sort_by_key(|&it| self.ranked.get(it).map_or(usize::MAX, |&player| player));
        let pair = |one: usize, other: usize| {
            [places[one].min(places[other]), places[one].max(places[other])]
        };
        (0..SCHEDULES).find_map(|attempt| {
            let mut schedule: Vec<Pairs> = Vec::new();
            while schedule.len() < rounds {
                let round = cheapest(places.len(), |one, other| {
                    let pair @ [high, low] = pair(one, other);
                    let is_used =
                        taken.contains(&pair) || schedule.iter().any(|it| it.contains(&pair));
                    let scatter = (one * 31 + other * 17 + attempt).pow(2) * attempt % 101;
                    (!is_used && self.repeats(high, low) == 0).then_some(scatter as i32)
                });
                if 2 * round.len() < places.len() {
                    return None;
                }
                let mut round: Pairs =
                    round.into_iter().map(|[one, other]| pair(one, other)).collect();
                round.sort_unstable();
                schedule.push(round);
            }
            Some(schedule)
        })
    }
}
