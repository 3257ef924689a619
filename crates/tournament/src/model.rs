//! What is kept of a tournament. An entrant is named by their index, which never changes after the start.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

pub const MOST_ENTRANTS: usize = 200;
pub const MOST_SWISS_ROUNDS: usize = 15;
pub const WIN: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tournament {
    pub name: String,
    pub format: Format,
    /// The balloted openings, as moves with spaces between them. The rounds take them in turn.
    pub openings: Vec<String>,
    pub entrants: Vec<Entrant>,
    pub rounds: Vec<Round>,
    /// How many entrants there were when the first round was paired.
    pub starters: usize,
    /// Whether the round that was paired last is the final one, though not everyone has met.
    pub ends_early: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Format {
    pub system: System,
    /// The number of rounds of a Swiss. A round robin has as many as it needs.
    pub rounds: usize,
    /// Whether each pair plays a match of two games, one with each colour.
    pub two_games: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum System {
    #[default]
    RoundRobin,
    Swiss,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entrant {
    pub name: String,
    /// The id of a profile on a device, or of a player on a server.
    pub player: Option<i64>,
    pub rating: i32,
    pub withdrawn: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Round {
    /// The two games of a match follow one another.
    pub games: Vec<Game>,
    pub byes: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub white: usize,
    pub black: usize,
    pub result: Option<Outcome>,
    /// The id of the game that is played for it in the app or on a server.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub played_as: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    WhiteWins,
    Draw,
    BlackWins,
    WhiteAbsent,
    BlackAbsent,
    BothAbsent,
}

/// Where a game is. Both numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub round: usize,
    pub game: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Entering,
    Playing,
    BetweenRounds,
    Finished,
}

impl Outcome {
    /// White's points, and then Black's.
    pub fn points(self) -> [u32; 2] {
        match self {
            Outcome::WhiteWins | Outcome::BlackAbsent => [WIN, 0],
            Outcome::Draw => [WIN / 2; 2],
            Outcome::BlackWins | Outcome::WhiteAbsent => [0, WIN],
            Outcome::BothAbsent => [0; 2],
        }
    }

    /// Returns `None` if both players are there.
    pub fn of_absence([white, black]: [bool; 2]) -> Option<Self> {
        match (white, black) {
            (true, true) => Some(Outcome::BothAbsent),
            (true, false) => Some(Outcome::WhiteAbsent),
            (false, true) => Some(Outcome::BlackAbsent),
            (false, false) => None,
        }
    }

    pub fn is_forfeit(self) -> bool {
        matches!(self, Outcome::WhiteAbsent | Outcome::BlackAbsent | Outcome::BothAbsent)
    }
}

impl Game {
    pub fn players(&self) -> [usize; 2] {
        [self.white, self.black]
    }
}

impl Tournament {
    /// Check this of a tournament that was read or received. Every other method relies on it.
    pub fn is_consistent(&self) -> bool {
        let (count, most) = (self.entrants.len(), MOST_ENTRANTS);
        let is_sound = |round: &Round| {
            round.games.len() <= most
                && round.byes.len() <= count
                && round.byes.iter().all(|&it| it < count)
                && round
                    .games
                    .iter()
                    .all(|it| it.white != it.black && it.white.max(it.black) < count)
        };
        count <= most
            && self.starters <= count
            && self.format.rounds <= MOST_SWISS_ROUNDS
            && self.rounds.len() <= 2 * most
            && self.rounds.iter().all(is_sound)
    }

    pub fn games_a_match(&self) -> usize {
        1 + usize::from(self.format.two_games)
    }

    pub fn game(&self, board: Board) -> Option<&Game> {
        self.rounds.get(board.round)?.games.get(board.game)
    }

    /// The games of the last round that was paired.
    pub fn current_games(&self) -> impl Iterator<Item = (Board, &Game)> {
        let round = self.rounds.len().saturating_sub(1);
        let games = self.rounds.last().into_iter().flat_map(|it| it.games.iter().enumerate());
        games.map(move |(game, it)| (Board { round, game }, it))
    }

    /// Finds the board of the game with this id.
    pub fn board_of(&self, id: u64) -> Option<Board> {
        self.rounds.iter().enumerate().find_map(|(round, it)| {
            Some(Board { round, game: it.games.iter().position(|it| it.played_as == Some(id))? })
        })
    }

    pub fn entrant_of(&self, player: i64) -> Option<usize> {
        self.entrants.iter().position(|it| it.player == Some(player))
    }

    /// The moves that the games of this round begin with. There are none without a ballot.
    pub fn opening(&self, round: usize) -> &str {
        round.checked_rem(self.openings.len()).map_or("", |index| &self.openings[index])
    }

    pub fn stage(&self) -> Stage {
        match self.format.system {
            _ if self.rounds.is_empty() => Stage::Entering,
            _ if self.current_games().any(|it| it.1.result.is_none()) => Stage::Playing,
            _ if self.ends_early => Stage::Finished,
            System::Swiss if self.rounds.len() >= self.format.rounds => Stage::Finished,
            System::RoundRobin if self.meetings_left().iter().all(|&it| it == 0) => Stage::Finished,
            _ => Stage::BetweenRounds,
        }
    }

    /// A round robin whose field has changed may take a round or two more than this.
    pub fn planned_rounds(&self) -> usize {
        let planned = match self.format.system {
            _ if self.ends_early => 0,
            System::Swiss => self.format.rounds,
            System::RoundRobin => {
                let left = self.meetings_left();
                let by_boards = (left.iter().sum::<usize>() / 2).div_ceil((left.len() / 2).max(1));
                self.rounds.len() + left.into_iter().fold(by_boards, usize::max)
            }
        };
        planned.max(self.rounds.len())
    }

    /// The entrants who have not withdrawn.
    pub(crate) fn field(&self) -> Vec<usize> {
        (0..self.entrants.len()).filter(|&it| !self.entrants[it].withdrawn).collect()
    }

    /// The games that players who have withdrawn from a round robin would still have had. They count as
    /// forfeits, and are in no round, so that the other player is free to meet someone else.
    pub(crate) fn cancelled_games(&self) -> Vec<Game> {
        let count = self.entrants.len();
        if self.format.system == System::Swiss || self.ends_early || self.field().len() == count {
            return Vec::new();
        }
        let met: BTreeSet<_> =
            self.meetings().map(|[one, other]| (one.min(other), one.max(other))).collect();
        let pairs = (0..count).flat_map(|low| (low + 1..count).map(move |high| (low, high)));
        let forfeit = |(white, black): (usize, usize)| {
            let result = Outcome::of_absence([white, black].map(|it| self.entrants[it].withdrawn));
            result.map(|_| Game { white, black, result, played_as: None })
        };
        let forfeits = pairs.filter(|it| !met.contains(it)).filter_map(forfeit);
        forfeits.flat_map(|game| std::iter::repeat_n(game, self.games_a_match())).collect()
    }

    fn meetings(&self) -> impl Iterator<Item = [usize; 2]> {
        let games = self.rounds.iter().flat_map(|it| it.games.iter().step_by(self.games_a_match()));
        games.map(|game| game.players())
    }

    /// How many others of the field each of its players has yet to meet in a round robin.
    fn meetings_left(&self) -> Vec<usize> {
        let (field, mut met) = (self.field(), vec![0; self.entrants.len()]);
        let is_in_field = |pair: &[usize; 2]| pair.iter().all(|&it| !self.entrants[it].withdrawn);
        self.meetings().filter(is_in_field).flatten().for_each(|it| met[it] += 1);
        field.iter().map(|&it| (field.len() - 1).saturating_sub(met[it])).collect()
    }
}
