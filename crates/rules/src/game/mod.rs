//! A game's history, and the win and draw rules that depend on it.

#[allow(missing_docs, reason = "only hidden modules export it")]
mod any_board;
mod position;

pub use any_board::Exit;
pub use position::GamePosition;

use crate::counters::Counters;
#[cfg(feature = "wire")]
use crate::wire::Wire;
use crate::{Countdown, IllegalMove, Outcome, Plies, Position, Reason};

/// A position with its history, judged by every win and draw rule.
///
/// ```
/// use shashka_rules::{Game, Plies, Position, Reason, Variant};
///
/// let game = Game::new(Position::from_fen(Variant::INTERNATIONAL, "W:WK46:BK1")?);
/// assert_eq!((game.countdown().reason, game.countdown().left), (Reason::FiveMoves, Plies(10)));
/// # Ok::<(), shashka_rules::FenError>(())
/// ```
///
/// Leave the type parameter out: it is for Shashka's own use. `P` is then [`Position`], `P::Move`
/// is [`Move`](crate::Move), `P::Variant` is [`Variant`](crate::Variant) and `P::Side` is
/// [`Color`](crate::Color).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "wire", serde(bound = "P: Wire, P::Move: Wire, P::Side: Wire"))]
pub struct Game<P: GamePosition = Position> {
    /// Each move that was played, with the state before it.
    past: Vec<(State<P>, P::Move)>,
    now: State<P>,
}

/// Everything that taking a move back has to restore.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "wire", serde(bound = "P: Wire, P::Side: Wire"))]
struct State<P: GamePosition> {
    position: P,
    counters: Counters,
    outcome: Option<Outcome<P::Side>>,
}

impl<P: GamePosition> Game<P> {
    /// A game with no earlier history. It may be over at once.
    pub fn new(start: P) -> Self {
        let now = State { position: start, counters: start.initial_counters(), outcome: None };
        let mut game = Self { past: Vec::new(), now };
        game.now.outcome = game.judge();
        game
    }

    /// The rules that the game is played under.
    pub fn variant(&self) -> P::Variant {
        self.now.position.variant()
    }

    /// The position now.
    pub fn position(&self) -> &P {
        &self.now.position
    }

    /// The position in which the game began.
    pub fn start(&self) -> &P {
        &self.past.first().map_or(&self.now, |(state, _)| state).position
    }

    /// Each move played, with the position that it was played in.
    pub fn history(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&P, &P::Move)> + ExactSizeIterator + Clone {
        self.past.iter().map(|(state, played)| (&state.position, played))
    }

    /// How many turns have been played.
    pub fn plies(&self) -> Plies {
        Plies(u32::try_from(self.past.len()).unwrap_or(u32::MAX))
    }

    /// The first point at which the rules ended the game.
    pub fn outcome(&self) -> Option<Outcome<P::Side>> {
        self.now.outcome
    }

    /// The counting rule that is nearest to drawing the game.
    pub fn countdown(&self) -> Countdown {
        self.now.position.countdown(&self.now.counters)
    }

    /// Plays a legal move. Records go on past draws that nobody claimed, so this does too, and
    /// [`Game::outcome`] keeps the first end.
    pub fn play(&mut self, played: &P::Move) -> Result<(), IllegalMove> {
        if !self.now.position.is_legal(played) {
            return Err(IllegalMove);
        }
        self.play_unchecked(played);
        Ok(())
    }

    pub(crate) fn play_unchecked(&mut self, played: &P::Move) {
        self.past.push((self.now, *played));
        let now = &mut self.now;
        now.position.advance(played, &mut now.counters);
        if now.outcome.is_none() {
            self.now.outcome = self.judge();
        }
    }

    /// Takes back the last move, and restores the draw counters.
    pub fn undo(&mut self) -> Option<P::Move> {
        let (before, played) = self.past.pop()?;
        self.now = before;
        Some(played)
    }

    /// The positions since the last irreversible move, ending with the current one. Only these can
    /// occur again.
    #[doc(hidden)]
    pub fn reversible(&self) -> impl Iterator<Item = &P> {
        let first = self.past.len().saturating_sub(self.now.counters.idle.0 as usize);
        self.past[first..].iter().map(|(state, _)| &state.position).chain([self.position()])
    }

    pub(crate) fn reserve(&mut self, plies: usize) {
        self.past.reserve(plies);
    }

    pub(crate) fn counters(&self) -> Counters {
        self.now.counters
    }

    fn judge(&self) -> Option<Outcome<P::Side>> {
        let position = self.position();
        let (winner, reason) = match position.win(self.history().next_back()) {
            Some((winner, reason)) => (Some(winner), reason),
            None => (None, self.draw_reason()?),
        };
        Some(Outcome { ply: self.plies(), winner, reason })
    }

    fn draw_reason(&self) -> Option<Reason> {
        let position = self.position();
        let occurrences = self.reversible().filter(|earlier| position.repeats(earlier)).count();
        if occurrences >= position.repetitions_to_draw() {
            return Some(Reason::Repetition);
        }
        let countdown = self.countdown();
        (countdown.left == Plies(0)).then_some(countdown.reason)
    }
}
