use crate::counters::Counters;
use crate::{Countdown, IllegalMove, Move, Outcome, Plies, Position, Reason, Variant};

/// A position with its history, judged by every win and draw rule.
///
/// ```
/// use shashka_rules::{Game, Plies, Position, Reason, Variant};
///
/// let game = Game::new(Position::from_fen(Variant::INTERNATIONAL, "W:WK46:BK1")?);
/// assert_eq!((game.countdown().reason, game.countdown().left), (Reason::FiveMoves, Plies(10)));
/// # Ok::<(), shashka_rules::FenError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The moment before each move, and the move.
    past: Vec<(Moment, Move)>,
    now: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Moment {
    position: Position,
    counters: Counters,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game with no earlier history. It may be over at once.
    pub fn new(start: Position) -> Self {
        let counters = Counters::new(start.variant, &start.board);
        let now = Moment { position: start, counters, outcome: None };
        let mut game = Self { past: Vec::new(), now };
        game.now.outcome = game.judge();
        game
    }

    /// The rules that it is played under.
    pub fn variant(&self) -> Variant {
        self.now.position.variant
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.now.position
    }

    /// Where it began.
    pub fn start(&self) -> &Position {
        &self.past.first().map_or(&self.now, |(moment, _)| moment).position
    }

    /// Each move played, with the position that it was played in.
    pub fn history(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&Position, &Move)> + ExactSizeIterator {
        self.past.iter().map(|(moment, played)| (&moment.position, played))
    }

    /// How many turns have been played.
    pub fn plies(&self) -> Plies {
        Plies(u32::try_from(self.past.len()).unwrap_or(u32::MAX))
    }

    /// The first point at which the rules ended the game.
    pub fn outcome(&self) -> Option<Outcome> {
        self.now.outcome
    }

    /// The counting rule that is nearest to drawing the game.
    pub fn countdown(&self) -> Countdown {
        self.now.counters.countdown(self.variant())
    }

    /// Plays a legal move. Records go on past draws that nobody claimed, so this does too, and
    /// [`Game::outcome`] keeps the first end.
    pub fn play(&mut self, played: &Move) -> Result<(), IllegalMove> {
        self.now.position.play(played)?;
        self.play_unchecked(played);
        Ok(())
    }

    pub(crate) fn play_unchecked(&mut self, played: &Move) {
        let before = self.now;
        let position = before.position.play_unchecked(&played.raw);
        let counters = before.counters.after(position.variant, &played.raw, &position.board);
        self.past.push((before, *played));
        self.now = Moment { position, counters, outcome: None };
        self.now.outcome = before.outcome.or_else(|| self.judge());
    }

    /// Takes back the last move, counters and all.
    pub fn undo(&mut self) -> Option<Move> {
        let (before, played) = self.past.pop()?;
        self.now = before;
        Some(played)
    }

    pub(crate) fn reserve(&mut self, plies: usize) {
        self.past.reserve(plies);
    }

    pub(crate) fn counters(&self) -> Counters {
        self.now.counters
    }

    fn judge(&self) -> Option<Outcome> {
        let (position, row) = (self.position(), self.variant().row());
        let (winner, reason) = if !position.can_move() {
            let stuck = position.turn();
            let reason =
                if position.count(stuck) == 0 { Reason::NoPieces } else { Reason::Blocked };
            (Some(if row.giveaway { stuck } else { !stuck }), reason)
        } else if self.occurrences() >= row.repetitions {
            (None, Reason::Repetition)
        } else {
            (None, Some(self.countdown()).filter(|countdown| countdown.left == Plies(0))?.reason)
        };
        Some(Outcome { ply: self.plies(), winner, reason })
    }

    fn occurrences(&self) -> usize {
        let reversible = self.past.iter().rev().take(self.now.counters.idle.0 as usize);
        1 + reversible
            .filter(|(moment, _)| moment.position.board.repeats(&self.now.position.board))
            .count()
    }
}
