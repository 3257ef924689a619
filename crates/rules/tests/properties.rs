//! What holds in seeded random games and positions of every variant, with and without the house rule.
#![cfg(test)]

mod slow;

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus as Seeded;
use shashka_rules::{Color, Game, Piece, Position, Role, Setup, Square, Variant, pdn};
use std::collections::{BTreeSet, HashSet};

fn all_rules() -> impl Iterator<Item = Variant> {
    Variant::ALL
        .iter()
        .flat_map(|variant| [false, true].map(|optional| variant.with_captures_optional(optional)))
}

/// Scattered pieces and many kings make for captures that games seldom reach.
fn scattered(variant: Variant, rng: &mut Seeded) -> Position {
    let mut setup = Setup::empty(variant);
    setup.turn = *Color::BOTH.choose(rng).unwrap();
    for square in variant.squares() {
        let on_edge = square.rank == 0 || square.rank == variant.height() - 1;
        let role = if on_edge || rng.random_ratio(1, 3) { Role::King } else { Role::Man };
        let color = if rng.random_ratio(1, 4) { setup.turn } else { !setup.turn };
        setup.pieces.extend(rng.random_ratio(1, 4).then_some((square, Piece { color, role })));
    }
    Position::try_from(&setup).unwrap_or_else(|_| scattered(variant, rng))
}

fn in_random_games(check: impl Fn(&Game, &mut Seeded)) {
    for variant in all_rules() {
        let mut rng = Seeded::seed_from_u64(1);
        for round in 0..24 {
            let (start, plies) = if round < 2 {
                (Position::start(variant), 150)
            } else {
                (scattered(variant, &mut rng), 8)
            };
            let mut game = Game::new(start);
            while game.outcome().is_none() && game.plies().0 < plies {
                check(&game, &mut rng);
                game.play(game.position().legal_moves().choose(&mut rng).unwrap()).unwrap();
            }
        }
    }
}

/// In Frisian, the king that has made its side's last three moves, none of them a capture.
fn resting_king(game: &Game) -> Option<Square> {
    let (position, own) = (game.position(), game.history().rev().skip(1).step_by(2));
    let last_three: Vec<_> = own.take(3).collect();
    let by_king = last_three.iter().all(|(before, played)| {
        !played.is_capture() && before.piece_at(played.from()).unwrap().role == Role::King
    });
    let one_piece = last_three.windows(2).all(|pair| pair[1].1.to() == pair[0].1.from());
    let has_man = position
        .pieces()
        .any(|(_, piece)| piece == Piece { color: position.turn(), role: Role::Man });
    let rests = game.variant().id() == "frisian"
        && last_three.len() == 3
        && by_king
        && one_piece
        && has_man;
    rests.then(|| last_three[0].1.to())
}

#[test]
fn the_fast_generator_equals_a_plain_one() {
    in_random_games(|game, _| {
        let (position, routes) = (game.position(), game.position().legal_routes());
        let fast: BTreeSet<Vec<Square>> =
            routes.iter().map(|route| route.squares().collect()).collect();
        assert_eq!(fast, slow::routes(position, resting_king(game)), "{position:?}");

        let moves = position.legal_moves();
        let of_routes: HashSet<_> = routes.iter().map(|route| *route.as_move()).collect();
        assert!(
            moves.len() == of_routes.len() && moves.iter().all(|played| of_routes.contains(played))
        );
        let replies = moves.iter().map(|played| position.play(played).unwrap().legal_moves().len());
        assert_eq!(
            position.perft(2),
            replies.sum::<usize>() as u64,
            "the specialised copy, {position:?}"
        );
    });
}

#[test]
fn a_frisian_king_rests_after_three_moves_while_its_side_has_a_man() {
    for (fen, rests) in [("W:WK46,50:BK1", true), ("W:WK46,K50:BK1,5", false)] {
        let mut game = Game::new(Position::from_fen(Variant::FRISIAN, fen).unwrap());
        for text in ["46-41", "1-7", "41-46", "7-1", "46-41", "1-7"] {
            game.play(&game.position().parse_move(text).unwrap()).unwrap();
        }
        assert_eq!(game.position().resting_king(), resting_king(&game));
        assert_eq!(game.position().parse_move("41-46").is_err(), rests, "{fen}");
    }
}

#[test]
fn fen_and_move_text_round_trip() {
    in_random_games(|game, rng| {
        let position = game.position();
        let read = Position::from_fen(game.variant(), &position.fen()).unwrap();
        assert!(read.turn() == position.turn() && read.pieces().eq(position.pieces()));
        let played = *position.legal_moves().choose(rng).unwrap();
        assert_eq!(position.parse_move(&position.long_form(&played).unwrap()), Ok(played));
        assert_eq!(position.parse_move(&position.short_form(&played).unwrap()), Ok(played));
    });
}

#[test]
fn pdn_round_trips_with_no_guess() {
    in_random_games(|game, _| {
        if [7, 40, 149].contains(&game.plies().0) {
            let written = pdn::Game::from(game);
            let text = written.to_string();
            let read: Vec<_> = pdn::Reader::new(text.as_bytes()).map(Result::unwrap).collect();
            assert!(read.len() == 1 && read[0].warnings().is_empty(), "{text}");
            assert_eq!(
                (read[0].start(), read[0].items()),
                (game.start(), written.items()),
                "{text}"
            );
            assert_eq!((read[0].to_string(), &read[0].replay().position), (text, game.position()));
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
