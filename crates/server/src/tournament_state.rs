//! One tournament and its waits, with no database. Times are in milliseconds.

use crate::limits::SECOND;
use serde::{Deserialize, Serialize};
use shashka_protocol::{Pace, Terms};
use shashka_tournament::{Board, Stage, Tournament};

/// This is stored as JSON, so a new field needs a default.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub terms: Terms,
    pub pace: Pace,
    pub paused: bool,
    pub tournament: Tournament,
    /// When each game that waits for its players may start.
    starts: Vec<(Board, i64)>,
    next_round: Option<i64>,
}

impl Schedule {
    pub fn new(terms: Terms, pace: Pace, tournament: Tournament) -> Self {
        Self { terms, pace, paused: false, tournament, starts: Vec::new(), next_round: None }
    }

    pub fn no_show(&self) -> i64 {
        i64::from(self.pace.no_show) * SECOND
    }

    pub fn is_waiting(&self) -> bool {
        !self.starts.is_empty() || self.next_round.is_some()
    }

    /// Begins and ends waits to suit the tournament, which may have changed in any way.
    pub fn update(&mut self, now: i64) {
        let (tournament, rested) = (&self.tournament, now + i64::from(self.pace.rest) * SECOND);
        let games: Vec<_> = tournament.current_games().collect();
        let start = |games: &[(Board, &shashka_tournament::Game)]| {
            let (board, _) = games.iter().find(|it| it.1.result.is_none())?;
            let known = self.starts.iter().find(|it| it.0 == *board).map(|it| it.1);
            let first = if *board == games[0].0 { now } else { rested };
            let is_busy = games.iter().any(|it| it.1.played_as.is_some() && it.1.result.is_none());
            (!is_busy).then_some((*board, known.unwrap_or(first)))
        };
        self.starts = games.chunks(tournament.games_a_match()).filter_map(start).collect();
        let goes_on = tournament.stage() == Stage::BetweenRounds && !self.paused;
        self.next_round = goes_on.then(|| self.next_round.unwrap_or(rested));
    }

    /// The games whose time has come, each with whether a missing player has now lost.
    pub fn due_games(&self, now: i64) -> Vec<(Board, bool)> {
        let due = self.starts.iter().filter(|it| it.1 <= now);
        due.map(|&(board, start)| (board, start + self.no_show() <= now)).collect()
    }

    /// If the next round's time has come, returns whether it has waited for its players long enough.
    pub fn due_round(&self, now: i64) -> Option<bool> {
        self.next_round.filter(|&start| start <= now).map(|start| start + self.no_show() <= now)
    }

    /// Gives everyone their whole time to come again, after a server went down.
    pub fn refund_outage(&mut self, now: i64) {
        let starts = self.starts.iter_mut().map(|it| &mut it.1);
        starts.chain(&mut self.next_round).for_each(|start| *start = now.max(*start));
    }

    pub fn millis_left(&self, now: i64) -> Option<u64> {
        let forfeits = self.starts.iter().map(|it| it.1 + self.no_show());
        self.next_round.or(forfeits.min()).map(|due| (due - now).max(0) as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use shashka_tournament::{Edit, Entrant, Format, Outcome};

    #[test]
    fn a_match_rests_between_its_games_and_an_outage_makes_nobody_late() {
        let entrants =
            ["A", "B", "C"].map(|name| Entrant { name: name.into(), ..Entrant::default() }).into();
        let format = Format { two_games: true, ..Format::default() };
        let tournament = Tournament { format, entrants, ..Tournament::default() };
        let mut schedule =
            Schedule::new(Terms::default(), Pace { no_show: 60, rest: 10 }, tournament);
        let [first, second] = [0, 1].map(|game| Board { round: 0, game });
        let edit = |schedule: &mut Schedule, edit, now| {
            schedule.tournament.apply(edit).unwrap();
            schedule.update(now);
        };

        edit(&mut schedule, Edit::PairRound, 0);
        assert_eq!(
            [59_999, 60_000].map(|now| schedule.due_games(now)),
            [[(first, false)], [(first, true)]]
        );
        schedule.refund_outage(500_000);
        assert_eq!(schedule.due_games(559_999), [(first, false)]);

        edit(&mut schedule, Edit::SetResult { board: first, result: Some(Outcome::Draw) }, 600_000);
        assert_eq!([609_999, 610_000].map(|now| schedule.due_games(now).len()), [0, 1]);
        let mut replayed = schedule.clone();
        replayed.tournament.game_mut(second).unwrap().played_as = Some(7);
        edit(&mut replayed, Edit::SetResult { board: first, result: None }, 620_000);
        assert_eq!(replayed.due_games(999_999), []);
        edit(
            &mut replayed,
            Edit::SetResult { board: second, result: Some(Outcome::Draw) },
            999_999,
        );
        assert_eq!(replayed.due_games(999_999), [(first, false)]);
        edit(
            &mut schedule,
            Edit::SetResult { board: second, result: Some(Outcome::Draw) },
            700_000,
        );
        assert_eq!(
            [709_999, 710_000, 770_000].map(|now| schedule.due_round(now)),
            [None, Some(false), Some(true)]
        );
    }
}
