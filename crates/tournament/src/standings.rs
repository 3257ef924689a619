//! Points, tie-breaks and places.

use crate::model::{System, Tournament, WIN};
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub entrant: usize,
    /// Players whom no tie-break parts share a place.
    pub place: usize,
    pub points: u32,
    /// The sum of the opponents' points. It is 0 in a round robin, where it would part nobody.
    pub buchholz: u32,
    /// The sum, over the games, of the points won times the opponent's points.
    pub sonneborn_berger: u32,
    /// A win by forfeit does not count.
    pub wins: u32,
    /// The points won against those who are level on all of the above.
    pub direct: u32,
}

impl Standing {
    fn merit(&self) -> [u32; 4] {
        [self.points, self.buchholz, self.sonneborn_berger, self.wins]
    }
}

/// One finished game or bye, for one player.
struct Score {
    player: usize,
    /// A bye counts as a win over an opponent who has the player's own points.
    opponent: usize,
    points: u32,
    is_played: bool,
}

impl Tournament {
    /// Each entrant's points, by index.
    pub fn points(&self) -> Vec<u32> {
        let mut points = vec![0; self.entrants.len()];
        self.scores().for_each(|score| points[score.player] += score.points);
        points
    }

    /// The leader comes first.
    pub fn standings(&self) -> Vec<Standing> {
        let points = self.points();
        let standing = |(entrant, &points)| Standing { entrant, points, ..Standing::default() };
        let mut all: Vec<_> = points.iter().enumerate().map(standing).collect();
        for score in self.scores() {
            let (own, theirs) = (&mut all[score.player], points[score.opponent]);
            own.buchholz += if self.format.system == System::Swiss { theirs } else { 0 };
            own.sonneborn_berger += score.points * theirs;
            own.wins += u32::from(score.is_played && score.points == WIN);
        }
        for score in self.scores().filter(|it| it.player != it.opponent) {
            if all[score.player].merit() == all[score.opponent].merit() {
                all[score.player].direct += score.points;
            }
        }
        let key = |it: &Standing| Reverse((it.merit(), it.direct));
        all.sort_by_key(key);
        for index in 0..all.len() {
            all[index].place = 1 + all.partition_point(|it| key(it) < key(&all[index]));
        }
        all
    }

    /// A bye in a round robin is a free round, and earns nothing.
    pub fn points_for_bye(&self) -> u32 {
        if self.format.system == System::Swiss { WIN * self.games_a_match() as u32 } else { 0 }
    }

    fn scores(&self) -> impl Iterator<Item = Score> {
        let games = self.rounds.iter().flat_map(|round| &round.games).copied();
        let games = games.chain(self.cancelled_games());
        let of_games = games.filter_map(|game| Some((game.players(), game.result?))).flat_map(
            |(players, result)| {
                [0, 1].map(|side| Score {
                    player: players[side],
                    opponent: players[1 - side],
                    points: result.points()[side],
                    is_played: !result.is_forfeit(),
                })
            },
        );
        let byes = self.rounds.iter().flat_map(|round| &round.byes);
        let wins = (self.points_for_bye() / WIN) as usize;
        let bye = |player| Score { player, opponent: player, points: WIN, is_played: false };
        of_games.chain(byes.flat_map(move |&it| std::iter::repeat_n(it, wins)).map(bye))
    }
}
