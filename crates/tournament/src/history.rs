//! Who has met whom, with which colours, and who has had a bye.

use crate::model::Tournament;

/// The want of a player who must have White. Its negative is that of one who must have Black.
const MUST: i32 = 100;

pub struct History {
    pub meetings: Vec<Vec<u32>>,
    pub byes: Vec<u32>,
    /// Each player's colours, as 1 for White and -1 for Black. A match counts by its first game.
    colors: Vec<Vec<i32>>,
}

impl History {
    pub fn of(tournament: &Tournament) -> Self {
        let count = tournament.entrants.len();
        let (meetings, colors) = (vec![vec![0; count]; count], vec![Vec::new(); count]);
        let mut history = Self { meetings, byes: vec![0; count], colors };
        for round in &tournament.rounds {
            round.byes.iter().for_each(|&it| history.byes[it] += 1);
            for game in round.games.iter().step_by(tournament.games_a_match()) {
                for (own, other, color) in
                    [(game.white, game.black, 1), (game.black, game.white, -1)]
                {
                    history.meetings[own][other] += 1;
                    history.colors[own].push(color);
                }
            }
        }
        history
    }

    /// How much the player is due White. It is negative for one who is due Black.
    pub fn wants_white(&self, player: usize) -> i32 {
        let colors = &self.colors[player];
        let surplus: i32 = colors.iter().sum();
        match colors[..] {
            _ if surplus.abs() >= 2 => -surplus * MUST,
            [.., before, last] if before == last => -last * MUST,
            _ => -2 * surplus - colors.last().unwrap_or(&0),
        }
    }

    /// Whether both players must have the same colour.
    pub fn colors_clash(&self, one: usize, other: usize) -> bool {
        self.wants_white(one) * self.wants_white(other) >= MUST * MUST
    }

    /// Puts White first. Where both are due the same, `senior` has their way.
    pub fn seat(&self, senior: usize, junior: usize, table: usize) -> [usize; 2] {
        let wants = [senior, junior].map(|it| self.wants_white(it));
        let is_white = match wants {
            [0, 0] => table.is_multiple_of(2),
            [own, other] if own == other => own > 0,
            [own, other] => own > other,
        };
        if is_white { [senior, junior] } else { [junior, senior] }
    }
}
