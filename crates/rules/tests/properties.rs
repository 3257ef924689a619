//! What holds throughout seeded random games of every variant.
#![cfg(test)]

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use shashka_rules::{Game, Position, Variant};

fn in_random_games(check: impl Fn(&Game, &mut Xoshiro256PlusPlus)) {
    for &variant in Variant::ALL {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..15 {
            let mut game = Game::new(Position::start(variant));
            while game.outcome().is_none() {
                check(&game, &mut rng);
                game.play(game.position().legal_moves().choose(&mut rng).unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn fen_and_move_text_round_trip() {
    in_random_games(|game, _| {
        let position = game.position();
        assert_eq!(Position::from_fen(game.variant(), &position.fen()).as_ref(), Ok(position));
        for played in position.legal_moves() {
            assert_eq!(position.parse_move(&position.long_form(&played).unwrap()), Ok(played));
            assert_eq!(position.parse_move(&position.short_form(&played).unwrap()), Ok(played));
        }
    });
}

#[test]
fn undo_restores_the_position_and_the_counters() {
    in_random_games(|game, rng| {
        let played = *game.position().legal_moves().choose(rng).unwrap();
        let mut tried = game.clone();
        tried.play(&played).unwrap();
        assert_eq!(tried.undo(), Some(played));
        assert_eq!(&tried, game);
    });
}

#[test]
fn the_specialised_generator_agrees_with_the_general_one() {
    in_random_games(|game, _| {
        let position = game.position();
        let replies = |played| position.play(played).unwrap().legal_moves().len() as u64;
        assert_eq!(position.perft(2), position.legal_moves().iter().map(replies).sum::<u64>());
    });
}

#[test]
fn a_garbled_fen_is_refused_or_read_as_a_position_that_round_trips() {
    in_random_games(|game, rng| {
        let mut text: Vec<char> = game.position().fen().chars().collect();
        for _ in 0..2 {
            let place = rng.random_range(0..text.len());
            text[place] = "WBKa19:,-. ё\0".chars().choose(rng).unwrap();
        }
        if let Ok(position) = Position::from_fen(game.variant(), &String::from_iter(text)) {
            assert_eq!(Position::from_fen(game.variant(), &position.fen()), Ok(position));
        }
    });
}
