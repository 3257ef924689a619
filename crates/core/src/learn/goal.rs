//! What a task asks for. It is decided by trying every move and every reply, and not by a list of
//! answers, so any correct solution counts.

use super::line_summary::{MaterialChange, can_capture};
use serde::{Deserialize, Serialize};
use shashka_rules::{Color, Game, Move, Square};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// Capture this many pieces.
    Take(u32),
    /// Come out this many men ahead.
    Gain(i32),
    /// Make a king that is not taken at once.
    Crown,
    /// Give and take, and be no worse off.
    Exchange,
    /// Leave the opponent no way to gain within this many moves.
    Safe(u32),
    Win,
    Draw,
    Reach(Vec<Square>),
    Play(Vec<Move>),
}

/// A goal, as one side pursues it from some point of a game.
pub struct Quest<'a> {
    pub goal: &'a Goal,
    pub side: Color,
    /// How many plies the game had when the task was set.
    pub begun: usize,
}

impl Quest<'_> {
    pub fn tally(&self, game: &Game) -> MaterialChange {
        MaterialChange::of(game, self.begun, self.side)
    }

    /// Whether the side's last move has met the goal.
    pub fn is_met(&self, game: &mut Game) -> bool {
        let last = game.history().next_back().map(|(_, played)| *played);
        let winner = game.outcome().map(|outcome| outcome.winner);
        match self.goal {
            Goal::Take(pieces) => self.tally(game).taken >= *pieces,
            Goal::Win => winner == Some(Some(self.side)),
            Goal::Draw => winner == Some(None),
            Goal::Reach(squares) => last.is_some_and(|last| squares.contains(&last.to())),
            Goal::Play(moves) => last.is_some_and(|last| moves.contains(&last)),
            Goal::Safe(moves) => match winner {
                Some(winner) => winner != Some(!self.side),
                None => !self.opposed().can_force(game, *moves),
            },
            Goal::Gain(_) | Goal::Crown | Goal::Exchange => self.holds(game) && self.lasts(game),
        }
    }

    /// Whether `played` meets the goal, or keeps it in reach against every reply. It is one of the
    /// `moves` that are left.
    pub fn allows(&self, game: &mut Game, played: &Move, moves: u32) -> bool {
        // In giveaway it is the opponent's capture that wins.
        let reply_may_do_it = game.variant().is_giveaway() || *self.goal == Goal::Draw;
        after(game, played, |game| {
            self.is_met(game)
                || (moves > 1 || reply_may_do_it)
                    && game.outcome().is_none()
                    && game
                        .position()
                        .legal_moves()
                        .iter()
                        .all(|reply| after(game, reply, |game| self.can_force(game, moves - 1)))
        })
    }

    /// Whether the side to move can force the goal. The opponent's last move may have ended the
    /// game.
    pub fn can_force(&self, game: &mut Game, moves: u32) -> bool {
        match game.outcome() {
            Some(_) => matches!(self.goal, Goal::Win | Goal::Draw) && self.is_met(game),
            None => {
                let legal = game.position().legal_moves();
                moves > 0 && legal.iter().any(|played| self.allows(game, played, moves))
            }
        }
    }

    /// The opponent's goal, which is to come out ahead.
    pub fn opposed(&self) -> Quest<'static> {
        Quest { goal: &Goal::Gain(1), side: !self.side, begun: self.begun }
    }

    fn holds(&self, game: &Game) -> bool {
        if let Some(outcome) = game.outcome() {
            return outcome.winner == Some(self.side);
        }
        let tally = self.tally(game);
        match self.goal {
            Goal::Gain(men) => tally.balance >= *men,
            Goal::Exchange => tally.lost > 0 && tally.balance >= 0,
            _ => tally.crowned,
        }
    }

    /// Whether the goal is still met once the captures that are due have been made.
    fn lasts(&self, game: &mut Game) -> bool {
        if game.outcome().is_some() || !can_capture(game.position()) {
            return self.holds(game);
        }
        let (ours, captures) = (game.position().turn() == self.side, game.position().legal_moves());
        let mut lasting = captures.iter().map(|taken| after(game, taken, |game| self.lasts(game)));
        if ours { lasting.any(|lasts| lasts) } else { lasting.all(|lasts| lasts) }
    }
}

/// Looks at the game with one more move made.
pub fn after<T: Default>(game: &mut Game, played: &Move, look: impl FnOnce(&mut Game) -> T) -> T {
    if game.play(played).is_err() {
        return T::default();
    }
    let seen = look(game);
    game.undo();
    seen
}
