//! Judges terms and moves by the same rules as the app.

use crate::failure::{Failure, Result, require};
use crate::game_state::{GameState, JudgedMove};
use shashka_protocol::{Color, End, GameId, Refusal, Terms, limits};
use shashka_rules::any::{Game, Position, Side, Variant};

const LONGEST_MOVE: usize = 400;
const LONGEST_OPENING: usize = 24;

/// Keeps the board, so that only the latest moves are replayed.
pub struct Referee {
    id: GameId,
    game: Game,
}

pub fn variant(id: &str) -> Result<Variant> {
    let for_two = id.parse().ok().filter(|it: &Variant| it.sides().len() == 2);
    Ok(for_two.ok_or(Refusal::BadTerms)?)
}

/// Validates the terms, and returns them as they will be played.
pub fn check(terms: Terms) -> Result<Terms> {
    let variant = variant(&terms.variant)?.with_captures_optional(terms.captures_optional);
    let sound = terms.clock.is_none_or(|clock| {
        limits::CLOCK_SECONDS.contains(&clock.base)
            && limits::INCREMENT_SECONDS.contains(&clock.increment)
    });
    require(sound, Refusal::BadTerms)?;
    let captures_optional = variant.captures_optional();
    Ok(Terms { variant: variant.id().into(), captures_optional, ..terms })
}

/// Returns the moves of a ballot in long form, and whose turn it is after them.
pub fn opening(terms: &Terms, moves: &str) -> Result<(String, Color)> {
    let start =
        Position::start(variant(&terms.variant)?.with_captures_optional(terms.captures_optional));
    let (mut game, mut routes) = (Game::new(start), Vec::new());
    for text in moves.split_whitespace() {
        let is_quick = routes.len() < LONGEST_OPENING && game.position().has_moves_ready();
        require(is_quick && text.len() <= LONGEST_MOVE, Refusal::BadTerms)?;
        let route = game.position().parse_route(text).map_err(|_| Refusal::BadTerms)?;
        require(game.play(route.as_move()).is_ok() && game.outcome().is_none(), Refusal::BadTerms)?;
        routes.push(route.to_string());
    }
    Ok((routes.join(" "), color(game.position().turn())))
}

pub fn color(side: Side) -> Color {
    if side == Side::White { Color::White } else { Color::Black }
}

impl Referee {
    pub fn of(game_state: &GameState, earlier: Option<Self>) -> Result<Self> {
        if let Some(same) = earlier.filter(|it| it.id == game_state.id) {
            return Ok(same);
        }
        let terms = &game_state.state.terms;
        let variant = variant(&terms.variant)?.with_captures_optional(terms.captures_optional);
        Ok(Self { id: game_state.id, game: Game::new(Position::start(variant)) })
    }

    /// Catches up with the stored moves. Unless it may be slow, it stops with false at a position
    /// whose captures are slow to list.
    fn catch_up(&mut self, game_state: &GameState, may_be_slow: bool) -> Result<bool> {
        let replayed = self.game.history().len();
        let mut stored = game_state.state.moves.split_whitespace().skip(replayed);
        while may_be_slow || self.game.position().has_moves_ready() {
            let Some(text) = stored.next() else { return Ok(true) };
            let route = self.game.position().parse_route(text).map_err(Failure::other)?;
            self.game.play(route.as_move()).map_err(Failure::other)?;
        }
        Ok(false)
    }

    /// Returns `None` if judging needs a position whose captures are slow to list, unless
    /// `may_be_slow`.
    pub fn judge(
        &mut self,
        game_state: &GameState,
        text: &str,
        may_be_slow: bool,
    ) -> Result<Option<JudgedMove>> {
        if !self.catch_up(game_state, may_be_slow)? {
            return Ok(None);
        }
        require(text.len() <= LONGEST_MOVE, Refusal::IllegalMove)?;
        let route = self.game.position().parse_route(text).map_err(|_| Refusal::IllegalMove)?;
        self.game.play(route.as_move()).map_err(|_| Refusal::IllegalMove)?;
        let end = self.game.outcome().map(|outcome| End {
            winner: outcome.winner.map(color),
            reason: outcome.reason.id().into(),
        });
        let next = color(self.game.position().turn());
        // The move may yet fail to be stored, so the referee's board does not keep it.
        self.game.undo();
        Ok(Some(JudgedMove { ply: game_state.state.plies, text: route.to_string(), next, end }))
    }
}
