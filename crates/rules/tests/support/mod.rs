//! Short ways to set up and question a game of any kind.
#![allow(dead_code, reason = "each test program uses its own part")]

use shashka_rules::Reason;
use shashka_rules::any::{Game, Move, PdnGame, Position, Side, Variant};
use shashka_rules::pdn::Reader;

pub fn position(variant: impl Into<Variant>, fen: &str) -> Position {
    Position::from_fen(variant, fen).unwrap()
}

pub fn named(position: &Position, text: &str) -> Move {
    *position.parse_route(text).unwrap_or_else(|why| panic!("{position:?} {text}: {why}")).as_move()
}

/// The long form of every legal route, sorted.
pub fn routes(variant: impl Into<Variant>, fen: &str) -> String {
    let routes = position(variant, fen).legal_routes();
    let mut texts: Vec<String> = routes.iter().map(ToString::to_string).collect();
    texts.sort();
    texts.join(" ")
}

pub fn played(variant: impl Into<Variant>, fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(variant, fen));
    for text in moves.split_whitespace() {
        assert_eq!(game.outcome(), None, "before {text}");
        game.play(&named(game.position(), text)).unwrap();
    }
    game
}

/// The ply, the winner and the reason.
pub fn end(game: &Game) -> Option<(u32, Option<Side>, Reason)> {
    game.outcome().map(|outcome| (outcome.ply.0, outcome.winner, outcome.reason))
}

/// Plays on to a draw, with no capture, no man changing its rank and no position twice.
pub fn idled(mut game: Game) -> Game {
    assert!(idle(&mut game), "{:?} has no quiet way on", game.position());
    game
}

fn idle(game: &mut Game) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner.is_none();
    }
    let now = *game.position();
    now.legal_moves().iter().any(|played| {
        let is_man = now.piece_at(played.from()).unwrap().role == now.variant().common_role();
        let next = now.play(played).unwrap();
        if is_man && played.from().rank != played.to().rank
            || next.pieces().len() < now.pieces().len()
            || game.history().any(|(earlier, _)| *earlier == next)
        {
            return false;
        }
        game.play(played).unwrap();
        idle(game) || game.undo().is_none()
    })
}

/// The only game of a PDN text.
pub fn pdn_game(text: &str) -> PdnGame {
    let mut games: Vec<_> = Reader::new(text.as_bytes()).any_games().map(Result::unwrap).collect();
    assert_eq!(games.len(), 1, "{text}");
    games.remove(0)
}

/// Returns a game's moves as they are written, on one line.
pub fn body(game: &PdnGame) -> String {
    game.to_string().split_once("\n\n").unwrap().1.replace('\n', " ").trim().into()
}
