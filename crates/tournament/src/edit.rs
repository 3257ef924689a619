//! Every change that can be made to a tournament.

use crate::model::{Board, Entrant, Game, Outcome, Round, Stage, System, Tournament};
use crate::model::{MOST_ENTRANTS, MOST_SWISS_ROUNDS};
use crate::{round_robin, swiss};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Edit {
    /// A latecomer plays from the next round. Someone who has withdrawn comes back.
    Enter(Entrant),
    /// Before the start, this takes the entrant off the list.
    Withdraw {
        entrant: usize,
    },
    /// Only a result of the last round can be cleared.
    SetResult {
        board: Board,
        result: Option<Outcome>,
    },
    PairRound,
    /// Takes the last round back, if none of its games has begun.
    UnpairRound,
    SetRounds {
        rounds: usize,
    },
    /// Makes the current round of a round robin its last, or undoes that.
    EndEarly {
        on: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditError {
    AlreadyEntered,
    TooManyEntrants,
    TooFewEntrants,
    /// The change does not suit the stage that the tournament is at.
    WrongStage,
    NotFound,
}

impl Tournament {
    /// Nothing changes if there is an error.
    pub fn apply(&mut self, edit: Edit) -> Result<(), EditError> {
        match edit {
            Edit::Enter(entrant) => self.enter(entrant),
            Edit::Withdraw { entrant } => self.withdraw(entrant),
            Edit::SetResult { board, result } => {
                let may_set =
                    result.is_some() || self.rounds.len().checked_sub(1) == Some(board.round);
                let game = self.game_mut(board)?;
                require(may_set, EditError::WrongStage)?;
                game.result = result;
                game.played_as.take_if(|_| result.is_none());
                Ok(())
            }
            Edit::PairRound => self.pair_round(),
            Edit::UnpairRound => {
                require(self.can_unpair(), EditError::WrongStage)?;
                self.rounds.pop();
                self.ends_early = false;
                if self.rounds.is_empty() {
                    self.starters = 0;
                    self.entrants.retain(|it| !it.withdrawn);
                }
                Ok(())
            }
            Edit::SetRounds { rounds } => {
                let allowed = self.rounds.len().max(1)..=MOST_SWISS_ROUNDS;
                require(allowed.contains(&rounds), EditError::WrongStage)?;
                self.format.rounds = rounds;
                Ok(())
            }
            Edit::EndEarly { on } => {
                require(self.can_end_early(), EditError::WrongStage)?;
                self.ends_early = on;
                Ok(())
            }
        }
    }

    pub fn can_end_early(&self) -> bool {
        self.format.system == System::RoundRobin
            && !self.rounds.is_empty()
            && (self.ends_early || self.planned_rounds() > self.rounds.len())
    }

    pub fn can_unpair(&self) -> bool {
        let has_begun = |game: &Game| {
            game.played_as.is_some() || game.result.is_some_and(|it| !it.is_forfeit())
        };
        self.rounds.last().is_some_and(|round| !round.games.iter().any(has_begun))
    }

    pub fn game_mut(&mut self, board: Board) -> Result<&mut Game, EditError> {
        let round = self.rounds.get_mut(board.round);
        round.and_then(|it| it.games.get_mut(board.game)).ok_or(EditError::NotFound)
    }

    /// Counts the result of the game with this id, unless the arbiter has given one already.
    /// Returns whether it did.
    pub fn record(&mut self, id: u64, outcome: Outcome) -> bool {
        let game = self.board_of(id).and_then(|board| self.game_mut(board).ok());
        game.filter(|it| it.result.is_none()).map(|it| it.result = Some(outcome)).is_some()
    }

    fn enter(&mut self, new: Entrant) -> Result<(), EditError> {
        let is_same = |it: &&mut Entrant| match it.player.zip(new.player) {
            Some((one, other)) => one == other,
            None => it.name.to_lowercase() == new.name.to_lowercase(),
        };
        if let Some(known) = self.entrants.iter_mut().find(is_same) {
            return require(std::mem::take(&mut known.withdrawn), EditError::AlreadyEntered);
        }
        require(self.stage() != Stage::Finished, EditError::WrongStage)?;
        require(self.entrants.len() < MOST_ENTRANTS, EditError::TooManyEntrants)?;
        self.entrants.push(Entrant { withdrawn: false, ..new });
        Ok(())
    }

    fn withdraw(&mut self, entrant: usize) -> Result<(), EditError> {
        self.entrants.get_mut(entrant).ok_or(EditError::NotFound)?.withdrawn = true;
        if self.rounds.is_empty() {
            self.entrants.remove(entrant);
        }
        self.forfeit_games_of_the_withdrawn();
        Ok(())
    }

    fn pair_round(&mut self) -> Result<(), EditError> {
        require(
            matches!(self.stage(), Stage::Entering | Stage::BetweenRounds),
            EditError::WrongStage,
        )?;
        let field = self.field();
        require(field.len() >= 2, EditError::TooFewEntrants)?;
        if self.rounds.is_empty() {
            self.starters = self.entrants.len();
        }
        let pairs = match self.format.system {
            System::Swiss => swiss::pair(self, &field),
            System::RoundRobin => round_robin::pair(self, &field),
        };
        let byes =
            field.into_iter().filter(|it| !pairs.iter().any(|pair| pair.contains(it))).collect();
        let game = |white, black| Game { white, black, result: None, played_as: None };
        let matches = pairs.iter().map(|&[white, black]| [game(white, black), game(black, white)]);
        let games = matches.flat_map(|both| both.into_iter().take(self.games_a_match())).collect();
        self.rounds.push(Round { games, byes });
        Ok(())
    }

    /// A game that has begun is played to its end.
    fn forfeit_games_of_the_withdrawn(&mut self) {
        let games = self.rounds.last_mut().into_iter().flat_map(|round| &mut round.games);
        for game in games.filter(|it| it.result.is_none() && it.played_as.is_none()) {
            game.result = Outcome::of_absence(game.players().map(|it| self.entrants[it].withdrawn));
        }
    }
}

fn require(holds: bool, otherwise: EditError) -> Result<(), EditError> {
    if holds { Ok(()) } else { Err(otherwise) }
}
