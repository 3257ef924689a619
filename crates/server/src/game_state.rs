//! One game and its clocks, with no database. Times are in milliseconds.

use crate::failure::{Result, require};
use crate::limits::{SECOND, SLOWEST_MOVE, TIME_TO_RETURN};
use serde::{Deserialize, Serialize};
use shashka_protocol::limits::SILENCE;
use shashka_protocol::{
    Color, End, Game, GameId, Player, PlayerId, Refusal, Seat, Standing, Terms, TournamentId,
};

pub const COLORS: [Color; 2] = [Color::White, Color::Black];

#[derive(Clone)]
pub struct GameState {
    pub id: GameId,
    pub revision: i64,
    pub players: [Player; 2],
    pub state: State,
}

/// This is stored as JSON, so a new field needs a default.
#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub terms: Terms,
    pub moves: String,
    pub plies: u32,
    pub turn: Color,
    turn_began: i64,
    #[serde(rename = "chairs")]
    pub seats: [SeatState; 2],
    draw_offer: Option<Color>,
    pub rematch: Option<Color>,
    pub end: Option<End>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<TournamentId>,
    /// How many of the plies came from a ballot.
    #[serde(default)]
    ballot: u32,
    /// How long the first move may take, if not as long as any other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first_move_time: Option<i64>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct SeatState {
    /// The time that the player had when the current turn began.
    time_left: i64,
    /// When the grace period ends.
    away_until: Option<i64>,
    offered_draw_at: Option<u32>,
    pub standing: Option<Standing>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<i32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    forbids_watching: bool,
}

/// A legal move, and what follows from it.
pub struct JudgedMove {
    pub ply: u32,
    pub text: String,
    pub next: Color,
    pub end: Option<End>,
}

impl GameState {
    pub fn player(&self, color: Color) -> &Player {
        &self.players[color as usize]
    }

    /// Refuses anyone but the two players, as if the game did not exist.
    pub fn color_of(&self, player: PlayerId) -> Result<Color> {
        Ok(COLORS.into_iter().find(|&it| self.player(it).id == player).ok_or(Refusal::NotFound)?)
    }

    pub fn report(&self, now: i64) -> Game {
        let state = &self.state;
        let [white, black] = COLORS.map(|color| {
            let SeatState { away_until, standing, rating, forbids_watching, .. } =
                state.seats[color as usize];
            let away_until = away_until.filter(|_| state.end.is_none());
            Seat {
                player: self.player(color).clone(),
                millis_left: state.terms.clock.map(|_| state.time_left(color, now) as u64),
                away: away_until.is_some(),
                millis_to_return: away_until.map(|until| (until - now).max(0) as u64),
                rating,
                forbids_watching,
                standing,
            }
        });
        Game {
            id: self.id,
            revision: self.revision as u64,
            terms: state.terms.clone(),
            white,
            black,
            moves: state.moves.clone(),
            draw_offer: state.draw_offer,
            rematch: state.rematch,
            end: state.end.clone(),
            tournament: state.tournament,
            ballot: Some(state.ballot).filter(|&plies| plies > 0),
        }
    }
}

impl State {
    pub fn new(terms: Terms, first: Color, now: i64) -> Self {
        let time_left = terms.clock.map_or(0, |clock| i64::from(clock.base) * SECOND);
        let (moves, plies, draw_offer, rematch, end, tournament, first_move_time) =
            Default::default();
        let seats = [SeatState { time_left, ..SeatState::default() }; 2];
        Self {
            terms,
            moves,
            plies,
            turn: first,
            turn_began: now,
            seats,
            draw_offer,
            rematch,
            end,
            tournament,
            ballot: 0,
            first_move_time,
        }
    }

    /// The game begins after the moves of the ballot, if there are any.
    pub fn in_tournament(self, id: TournamentId, moves: String, no_show: i64) -> Self {
        let plies = moves.split_whitespace().count() as u32;
        Self {
            tournament: Some(id),
            first_move_time: Some(no_show),
            moves,
            plies,
            ballot: plies,
            ..self
        }
    }

    /// The plies that the players have made themselves.
    pub fn own_plies(&self) -> u32 {
        self.plies - self.ballot
    }

    pub fn is_private(&self) -> bool {
        self.seats.iter().any(|seat| seat.forbids_watching)
    }

    pub fn forbid_watching(&mut self, color: Color, on: bool) -> Result<()> {
        self.require_live()?;
        require(self.tournament.is_none(), Refusal::SwitchedOff)?;
        self.seats[color as usize].forbids_watching = on;
        Ok(())
    }

    pub fn require_turn(&self, color: Color, ply: u32) -> Result<()> {
        self.require_live()?;
        require(self.turn == color && self.plies == ply, Refusal::NotYourTurn)
    }

    pub fn has_move(&self, color: Color, ply: u32, text: &str) -> bool {
        let stored = self.moves.split_whitespace().nth(ply as usize);
        stored == Some(text) && (self.plies - ply).is_multiple_of(2) == (color == self.turn)
    }

    /// Returns false if the move came too late, which ends the game.
    pub fn play(&mut self, color: Color, judged_move: &JudgedMove, now: i64) -> Result<bool> {
        self.require_turn(color, judged_move.ply)?;
        if now >= self.flag_falls() {
            self.finish(Some(!color), "time", now);
            return Ok(false);
        }
        let increment = self.terms.clock.map_or(0, |clock| i64::from(clock.increment) * SECOND);
        let earned = if self.clock_runs() { increment } else { 0 };
        self.seats[color as usize].time_left = self.time_left(color, now) + earned;
        self.moves.extend([if self.plies > 0 { " " } else { "" }, &judged_move.text]);
        (self.plies, self.turn, self.turn_began) = (self.plies + 1, judged_move.next, now);
        self.draw_offer.take_if(|by| *by != color);
        self.first_move_time = None;
        judged_move.end.iter().for_each(|end| self.finish(end.winner, &end.reason, now));
        Ok(true)
    }

    pub fn offer_draw(&mut self, color: Color, now: i64) -> Result<()> {
        self.require_live()?;
        if self.draw_offer == Some(!color) {
            self.finish(None, "agreed", now);
        } else {
            // A player may offer a draw once a move, so that offers cannot be used to pester.
            let round = self.plies / 2;
            let last = self.seats[color as usize].offered_draw_at.replace(round);
            require(last != Some(round), Refusal::TooFast)?;
            self.draw_offer = Some(color);
        }
        Ok(())
    }

    pub fn decline_draw(&mut self, color: Color) -> Result<()> {
        self.require_live()?;
        Ok(self.draw_offer.take_if(|by| *by != color).map(drop).ok_or(Refusal::NotFound)?)
    }

    pub fn resign(&mut self, color: Color, leaving: bool, now: i64) -> Result<()> {
        self.require_live()?;
        self.finish(Some(!color), if leaving { "left" } else { "resigned" }, now);
        Ok(())
    }

    /// Returns whether anything changed.
    pub fn set_away(&mut self, color: Color, until: Option<i64>) -> bool {
        std::mem::replace(&mut self.seats[color as usize].away_until, until) != until
    }

    /// Gives back the time that has passed since a server went down.
    pub fn refund_outage(&mut self, since: i64, now: i64, grace: i64) {
        let thought = (since - self.turn_began).max(0);
        self.turn_began = now + TIME_TO_RETURN - thought;
        self.seats.iter_mut().flat_map(|it| &mut it.away_until).for_each(|it| *it = now + grace);
    }

    /// When the game ends if nobody does anything.
    pub fn due(&self) -> i64 {
        self.seats.iter().filter_map(|it| it.away_until).fold(self.flag_falls(), i64::min)
    }

    pub fn expire(&mut self) {
        let due = self.due();
        match self.seats.map(|chair| chair.away_until) {
            // One outage cut off both players, though the two may have been noticed at different
            // times.
            [Some(white), Some(black)]
                if u128::from(white.abs_diff(black)) <= SILENCE.as_millis() =>
            {
                self.finish(None, "left", due)
            }
            [Some(white), _] if white == due => self.finish(Some(Color::Black), "left", due),
            [_, Some(black)] if black == due => self.finish(Some(Color::White), "left", due),
            _ => self.finish(Some(!self.turn), "time", due),
        }
    }

    fn finish(&mut self, winner: Option<Color>, reason: &str, now: i64) {
        self.seats[self.turn as usize].time_left = self.time_left(self.turn, now);
        (self.end, self.draw_offer) = (Some(End { winner, reason: reason.into() }), None);
    }

    fn require_live(&self) -> Result<()> {
        require(self.end.is_none(), Refusal::GameOver)
    }

    fn clock_runs(&self) -> bool {
        self.terms.clock.is_some() && self.own_plies() > 0 && self.end.is_none()
    }

    fn time_left(&self, color: Color, now: i64) -> i64 {
        let thinks = self.clock_runs() && color == self.turn;
        let spent = if thinks { (now - self.turn_began).max(0) } else { 0 };
        (self.seats[color as usize].time_left - spent).max(0)
    }

    pub fn flag_falls(&self) -> i64 {
        let own = self.seats[self.turn as usize].time_left;
        self.turn_began
            + if self.clock_runs() { own } else { self.first_move_time.unwrap_or(SLOWEST_MOVE) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Color::{Black, White};
    use shashka_protocol::Clock;

    fn timed() -> State {
        let clock = Some(Clock { base: 60, increment: 2 });
        State::new(Terms { clock, ..Terms::default() }, White, 0)
    }

    fn play(state: &mut State, now: i64) -> bool {
        let judged_move =
            JudgedMove { ply: state.plies, text: "m".into(), next: !state.turn, end: None };
        state.play(state.turn, &judged_move, now).unwrap()
    }

    fn expired(mut state: State) -> (Option<Color>, String) {
        state.expire();
        state.end.map(|end| (end.winner, end.reason)).unwrap()
    }

    #[test]
    fn the_first_move_starts_the_clock_and_a_late_one_loses() {
        let mut state = timed();
        assert_eq!(state.due(), SLOWEST_MOVE);
        assert!(play(&mut state, 100_000) && play(&mut state, 110_000));
        assert_eq!(COLORS.map(|it| state.time_left(it, 115_000)), [55_000, 52_000]);
        assert_eq!(expired(state.clone()), (Some(Black), "time".into()));
        assert!(play(&mut state.clone(), 169_999) && !play(&mut state, 170_000));
        assert_eq!((state.plies, state.time_left(White, 0)), (2, 0));
    }

    #[test]
    fn a_ballot_starts_no_clock_and_a_first_move_that_never_comes_loses() {
        let mut state = timed().in_tournament(TournamentId(1), "a b c".into(), 5_000);
        assert_eq!(
            (state.due(), state.time_left(White, 4_000), state.own_plies()),
            (5_000, 60_000, 0)
        );
        assert!(play(&mut state, 4_000));
        assert_eq!(state.due(), 64_000);
    }

    #[test]
    fn an_outage_costs_no_time_and_takes_no_side() {
        let mut state = timed();
        play(&mut state, 0);
        state.set_away(White, Some(25_000));
        assert_eq!(expired(state.clone()), (Some(Black), "left".into()));
        state.refund_outage(20_000, 900_000, 30_000);
        assert_eq!((state.time_left(Black, 910_000), state.due()), (40_000, 930_000));
        state.set_away(Black, Some(961_000));
        assert_eq!(expired(state.clone()), (Some(Black), "left".into()));
        state.set_away(Black, Some(930_010));
        assert_eq!(expired(state), (None, "left".into()));
    }

    #[test]
    fn a_draw_offer_outlives_its_own_move_only_and_cannot_pester() {
        let mut state = timed();
        state.offer_draw(White, 0).unwrap();
        assert!(state.decline_draw(White).is_err() && state.offer_draw(White, 0).is_err());
        play(&mut state, 0);
        assert_eq!(state.draw_offer, Some(White));
        play(&mut state, 0);
        assert!(state.draw_offer.is_none() && state.offer_draw(White, 0).is_ok());
    }
}
