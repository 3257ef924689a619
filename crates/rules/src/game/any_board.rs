//! The methods that only a game on either kind of board has. Most of them serve games for three.

use super::{Game, State};
use crate::any_board::{Move, Position};
use crate::side::Side;
use crate::{FullMoves, Outcome, Plies, Reason};

/// How a player came to have no pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    pub side: Side,
    pub ply: Plies,
    /// The reason is `None` if the player withdrew.
    pub reason: Option<Reason>,
}

#[doc(hidden)]
impl Game<Position> {
    /// A copy of the game with the types of draughts for two, if that is what is being played.
    pub fn draughts(&self) -> Option<Game> {
        let convert = |state: &State<Position>| {
            let outcome = state.outcome.map(|Outcome { ply, winner, reason }| Outcome {
                ply,
                winner: winner.and_then(Side::color),
                reason,
            });
            Some(State { position: *state.position.draughts()?, counters: state.counters, outcome })
        };
        let past = self.past.iter().map(|(state, played)| convert(state).zip(played.draughts()));
        Some(Game { now: convert(&self.now)?, past: past.collect::<Option<_>>()? })
    }

    /// The number of the round that each move was played in, from 1.
    pub fn rounds(&self) -> impl Iterator<Item = u32> {
        self.steps().scan(1, |round, (before, _, after)| {
            Some(std::mem::replace(round, *round + u32::from(before.ends_round(after))))
        })
    }

    /// The players who have lost all their pieces, in the order in which that happened.
    pub fn exits(&self) -> Vec<Exit> {
        let mut exits = Vec::new();
        for ((before, played, after), ply) in self.steps().zip(1..) {
            for (side, reason) in before.eliminated(played, after) {
                exits.push(Exit { side, ply: Plies(ply), reason });
            }
        }
        // A block follows from the capture or the withdrawal of the same ply.
        exits.sort_by_key(|exit| (exit.ply, exit.reason == Some(Reason::Blocked)));
        exits
    }

    /// The turns that each player has before a counting rule draws the game.
    pub fn moves_to_draw(&self) -> FullMoves {
        let players = self.position().sides_left().count().max(2) as u32;
        FullMoves(self.countdown().left.0.div_ceil(players))
    }

    /// Each move, between the positions before and after it.
    fn steps(&self) -> impl Iterator<Item = (&Position, &Move, &Position)> {
        let afters = self.history().skip(1).map(|(position, _)| position).chain([self.position()]);
        self.history().zip(afters).map(|((before, played), after)| (before, played, after))
    }
}
