//! The names of openings, from `assets/openings/moves.txt`, and openings by ballot.

use crate::learn::can_capture;
use crate::texts::{Key, Language};
use rand::prelude::*;
use shashka_rules::{Game, Position, Variant};
use std::collections::HashMap;
use std::sync::LazyLock;

/// A game has left its opening after this many plies.
pub const OPENING_PLIES: usize = 24;
/// A ballot decides at least this many plies.
const BALLOT_PLIES: usize = 3;

/// It is not among [`crate::assets`], or the browser's storage worker would carry all of those.
const MOVES: &str = include_str!("../../../assets/openings/moves.txt");

/// Each opening has the key of its name, and its moves.
static OPENINGS: LazyLock<Vec<(Key, Game)>> =
    LazyLock::new(|| MOVES.lines().filter_map(read).collect());
static NAMES: LazyLock<HashMap<Position, &str>> =
    LazyLock::new(|| OPENINGS.iter().map(|(key, game)| (*game.position(), &**key)).collect());

/// Returns the key of the last opening that a game's positions pass through, in whatever order its
/// moves were made.
pub fn opening_of(positions: impl IntoIterator<Item = Position>) -> Option<&'static str> {
    positions.into_iter().take(OPENING_PLIES + 1).filter_map(|it| NAMES.get(&it).copied()).last()
}

/// An opening is known by a key, or by the words of a game's Opening tag.
pub fn opening_name<'a>(opening: &'a str, language: &Language) -> &'a str {
    let known = opening.starts_with("opening.").then(|| language.text(opening));
    known.flatten().unwrap_or(opening)
}

/// Draws one of the variant's named openings, if it has any. Moves that offer no capture make a
/// short one longer.
pub fn ballot(variant: Variant, rng: &mut impl Rng) -> Game {
    let named = OPENINGS.iter().filter(|(_, game)| game.variant() == variant).choose(rng);
    let mut game = named.map_or_else(|| Game::new(Position::start(variant)), |it| it.1.clone());
    while game.history().len() < BALLOT_PLIES {
        let mut moves = game.position().legal_moves();
        moves.retain(|played| game.position().play(played).is_ok_and(|next| !can_capture(&next)));
        if moves.choose(rng).is_none_or(|played| game.play(played).is_err()) {
            break;
        }
    }
    game
}

/// A line has a variant, an id and the moves.
fn read(line: &str) -> Option<(Key, Game)> {
    let mut words = line.split_whitespace();
    let mut game = Game::new(Position::start(words.next()?.parse().ok()?));
    let key = format!("opening.{}.name", words.next()?);
    for text in words {
        game.play(&game.position().parse_move(text).ok()?).ok()?;
    }
    Some((key, game))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_opening_is_legal_has_a_name_and_differs_from_the_rest() {
        for line in MOVES.lines() {
            let (key, _) = read(line).unwrap_or_else(|| panic!("{line}"));
            assert_ne!(opening_name(&key, Language::ENGLISH), key);
        }
        assert_eq!(NAMES.len(), MOVES.lines().count());
    }

    #[test]
    fn an_opening_is_known_through_a_transposition_and_after_later_moves() {
        let (_, game) = read("russian x c3-b4 b6-a5 b4-c5 d6xb4 a3xc5 f6-g5 b2-c3").unwrap();
        let key = opening_of(game.history().map(|(before, _)| *before)).unwrap();
        assert_eq!(opening_name(key, Language::from_code("ru").unwrap()), "Кол");
    }

    #[test]
    fn a_ballot_varies_and_leaves_a_game_to_play() {
        let mut rng = StdRng::seed_from_u64(1);
        // Every first move of diagonal draughts offers a capture.
        for &variant in Variant::ALL.iter().filter(|&&it| it != Variant::DIAGONAL) {
            let games = [(); 12].map(|()| ballot(variant, &mut rng));
            assert!(games.iter().all(|it| it.outcome().is_none()), "{variant}");
            assert!(games.iter().any(|it| it.position() != games[0].position()), "{variant}");
        }
    }
}
