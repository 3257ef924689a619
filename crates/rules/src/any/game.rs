use super::{Move, Position, Side, Variant};
use crate::graph_board::Board;
use crate::{Countdown, FullMoves, IllegalMove, Plies, Reason};

/// The occurrence of a position that draws a lined game.
const REPETITIONS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub ply: Plies,
    /// `None` for a draw among those who are still in.
    pub winner: Option<Side>,
    pub reason: Reason,
}

/// How a player came to have no pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    pub side: Side,
    pub ply: Plies,
    /// `None` for a withdrawal.
    pub reason: Option<Reason>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    past: Vec<(Moment, Move)>,
    now: Moment,
    /// The same game, which judges itself.
    draughts: Option<crate::Game>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Moment {
    position: Position,
    /// In a lined game, since the last progress.
    idle: Plies,
    outcome: Option<Outcome>,
}

impl Game {
    pub fn new(start: impl Into<Position>) -> Self {
        let position = start.into();
        let now = Moment { position, idle: Plies(0), outcome: None };
        let draughts = position.draughts().copied().map(crate::Game::new);
        let mut game = Self { past: Vec::new(), now, draughts };
        game.now.outcome = game.judge();
        game
    }

    pub fn draughts(&self) -> Option<&crate::Game> {
        self.draughts.as_ref()
    }

    pub fn variant(&self) -> Variant {
        self.now.position.variant()
    }

    pub fn position(&self) -> &Position {
        &self.now.position
    }

    pub fn start(&self) -> &Position {
        &self.past.first().map_or(&self.now, |(moment, _)| moment).position
    }

    pub fn history(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&Position, &Move)> + ExactSizeIterator + Clone {
        self.past.iter().map(|(moment, played)| (&moment.position, played))
    }

    pub fn plies(&self) -> Plies {
        Plies(u32::try_from(self.past.len()).unwrap_or(u32::MAX))
    }

    /// The number of the round that each move was played in, from 1.
    pub fn rounds(&self) -> impl Iterator<Item = u32> {
        self.steps().scan(1, |round, (before, _, after)| {
            Some(std::mem::replace(round, *round + u32::from(before.ends_round(after))))
        })
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.now.outcome
    }

    /// The first to go comes first.
    pub fn exits(&self) -> Vec<Exit> {
        let mut exits = Vec::new();
        for ((before, played, after), ply) in self.steps().zip(1..) {
            for side in before.standing().filter(|&side| after.count(side) == 0) {
                let own = |at: &_| before.piece_at(*at).is_some_and(|piece| piece.side == side);
                let all_taken =
                    played.captured().filter(own).count() == before.count(side) as usize;
                let reason = if all_taken { Reason::NoPieces } else { Reason::Blocked };
                let reason = (played.withdraws() != Some(side)).then_some(reason);
                exits.push(Exit { side, ply: Plies(ply), reason });
            }
        }
        // A block follows from the capture or the withdrawal of the same ply.
        exits.sort_by_key(|exit| (exit.ply, exit.reason == Some(Reason::Blocked)));
        exits
    }

    /// The turns that each player has before a counting rule draws the game.
    pub fn moves_to_draw(&self) -> FullMoves {
        let players = self.position().standing().count().max(2) as u32;
        FullMoves(self.countdown().map_or(u32::MAX, |it| it.left.0).div_ceil(players))
    }

    /// For a search of a lined game: the boards since the last progress, ending with this one.
    pub fn reversible(&self) -> impl DoubleEndedIterator<Item = &Board> {
        let recent = &self.past[self.past.len().saturating_sub(self.now.idle.0 as usize)..];
        let moments = recent.iter().map(|(moment, _)| moment).chain([&self.now]);
        moments.filter_map(|moment| match &moment.position {
            Position::GraphBoard(board) => Some(board),
            Position::Draughts(_) => None,
        })
    }

    pub fn play(&mut self, played: &Move) -> Result<(), IllegalMove> {
        self.now.position.play(played)?;
        self.play_unchecked(played);
        Ok(())
    }

    pub(crate) fn play_unchecked(&mut self, played: &Move) {
        let (before, position) = (self.now, self.now.position.play_unchecked(played));
        let idle = match (&before.position, played, &position) {
            (Position::GraphBoard(old), Move::GraphBoard(_, raw), Position::GraphBoard(new))
                if !new.is_progress_from(old, raw) =>
            {
                before.idle.next()
            }
            _ => Plies(0),
        };
        if let Some((game, played)) = self.draughts.as_mut().zip(played.draughts()) {
            game.play_unchecked(&played);
        }
        self.past.push((before, *played));
        self.now = Moment { position, idle, outcome: None };
        self.now.outcome = before.outcome.or_else(|| self.judge());
    }

    pub fn undo(&mut self) -> Option<Move> {
        let (before, played) = self.past.pop()?;
        self.draughts.as_mut().and_then(crate::Game::undo);
        self.now = before;
        Some(played)
    }

    pub(crate) fn reserve(&mut self, plies: usize) {
        self.past.reserve(plies);
        self.draughts.iter_mut().for_each(|game| game.reserve(plies));
    }

    fn steps(&self) -> impl Iterator<Item = (&Position, &Move, &Position)> {
        let afters = self.history().skip(1).map(|(position, _)| position).chain([self.position()]);
        self.history().zip(afters).map(|((before, played), after)| (before, played, after))
    }

    fn countdown(&self) -> Option<Countdown> {
        match &self.now.position {
            Position::GraphBoard(board) => Some(board.countdown(self.now.idle)),
            Position::Draughts(_) => self.draughts().map(crate::Game::countdown),
        }
    }

    fn judge(&self) -> Option<Outcome> {
        let Position::GraphBoard(board) = &self.now.position else {
            let crate::Outcome { ply, winner, reason } = self.draughts()?.outcome()?;
            return Some(Outcome { ply, winner: winner.map(Side::from), reason });
        };
        let (winner, reason) = if !board.can_move() {
            (Some(board.winner()), self.why_lost(board))
        } else if self.reversible().filter(|&other| other == board).count() >= REPETITIONS {
            (None, Reason::Repetition)
        } else {
            (None, self.countdown().filter(|countdown| countdown.left == Plies(0))?.reason)
        };
        Some(Outcome { ply: self.plies(), winner, reason })
    }

    fn why_lost(&self, board: &Board) -> Reason {
        if board.rules.ruleset().has_biys && board.sides[board.turn] & board.biys == 0 {
            Reason::BiyTaken
        } else if board.standing() > 1 {
            Reason::Blocked
        } else {
            self.exits().iter().rev().find_map(|exit| exit.reason).unwrap_or(Reason::NoPieces)
        }
    }
}
