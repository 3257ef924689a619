//! Positions whose captures have too many routes to list.
#![cfg(test)]

mod slow;

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use shashka_rules::any::{self, Position, Variant};
use shashka_rules::{FenError, SetupFault, Square, pdn};
use std::collections::BTreeSet;

/// All but the first position are the worst that `examples/worst_captures.rs` found.
const WORST: &str = include_str!("data/crowded.txt");

fn worst() -> impl Iterator<Item = (Position, usize)> {
    WORST.lines().map(|line| {
        let [variant, moves, fen] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let variant: Variant = variant.parse().unwrap();
        (Position::from_fen(variant, fen).unwrap(), moves.parse().unwrap())
    })
}

/// Enters a capture hop by hop as a player would, choosing each hop at random.
fn random_route(position: &Position, rng: &mut impl Rng) -> any::Route {
    let longest = position.legal_routes().into_iter().max_by_key(|route| route.hops().len());
    let mut squares = vec![longest.unwrap().as_move().from()];
    loop {
        let routes = position.continuations(&squares).routes;
        assert!(routes.len() < 10_000, "{} routes", routes.len());
        let onward: Vec<Square> =
            routes.iter().filter_map(|it| it.squares().nth(squares.len())).collect();
        match onward.choose(rng) {
            Some(&next) => squares.push(next),
            None => return routes[0].clone(),
        }
    }
}

#[test]
fn the_worst_positions_have_their_moves_and_a_short_list_of_routes() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (position, count) in worst() {
        assert_eq!(position.legal_moves().len(), count, "{position:?}");
        assert!(position.has_moves_ready() && position.legal_routes().len() < 2000, "{position:?}");
        if let Some(draughts) = position.draughts() {
            assert!(draughts.outranked_routes().len() < 2000, "{position:?}");
            assert_eq!(draughts.perft(1), count as u64, "{position:?}");
        }
        for route in [(); 3].map(|()| random_route(&position, &mut rng)) {
            assert_eq!(position.parse_route(&route.to_string()), Ok(route.clone()));
            let mut game = any::Game::new(position);
            game.play(route.as_move()).unwrap();
            let written = any::PdnGame::from(&game).to_string();
            let read = pdn::Reader::from_text(&written).any_games().next().unwrap().unwrap();
            assert_eq!((read.replay().position, read.warnings()), (*game.position(), &[][..]));
        }
    }
}

#[test]
fn a_whole_route_with_one_wrong_square_is_refused() {
    for (position, _) in worst()
        .filter(|it| it.0.draughts().is_none_or(|it| it.variant().must_take_greatest_value()))
    {
        let route = position.legal_routes().into_iter().max_by_key(|it| it.hops().len()).unwrap();
        let mut squares: Vec<Square> = route.squares().collect();
        squares[2] = route.hops()[0].victim.unwrap();
        let names: Vec<String> =
            squares.iter().map(|&at| position.variant().square_name(at)).collect();
        assert!(position.parse_route(&names.join("x")).is_err(), "{position:?}");
    }
}

/// Thinned out, the worst positions are still crowded, but the slow generator can list their routes.
#[test]
fn the_graph_of_captures_agrees_with_the_slow_generator() {
    let (mut rng, mut cut_short) = (Xoshiro256PlusPlus::seed_from_u64(2), BTreeSet::new());
    let mut crowded = 0;
    for mut position in worst().filter_map(|it| it.0.draughts().copied()) {
        let variant = position.variant();
        // Frisian keeps enough pieces for its list of routes to be cut short as well.
        let fewest = if variant.id() == "frisian" { 13 } else { 0 };
        for _ in 0..30 {
            let mut setup = shashka_rules::Setup::from_fen(variant, &position.fen()).unwrap();
            let enemies = setup.pieces.iter().filter(|it| it.1.color != position.turn());
            let gone = enemies.choose(&mut rng).unwrap().0;
            setup.pieces.retain(|it| it.0 != gone);
            let thinner: shashka_rules::Position = (&setup).try_into().unwrap();
            if Position::from(thinner).is_crowded() && thinner.count(!thinner.turn()) >= fewest {
                position = thinner;
            }
        }
        let (all, any) = (slow::routes(&position, None), Position::from(position));
        let moves: std::collections::HashSet<_> = (all.iter().step_by(all.len() / 300 + 1))
            .map(|squares| {
                let route = any.continuations(squares).routes.pop().unwrap();
                assert!(route.squares().eq(squares.iter().copied()), "{position:?}");
                *route.as_move()
            })
            .collect();
        assert!(moves.iter().all(|played| any.play(played).is_ok()), "{position:?}");
        for route in position.legal_routes() {
            assert!(all.contains(&route.squares().collect::<Vec<_>>()), "{position:?} {route}");
        }
        // After each first hop, the same second hops are on offer.
        for start in all.iter().map(|squares| &squares[..2]).collect::<BTreeSet<_>>() {
            let expected: BTreeSet<_> =
                all.iter().filter(|it| it.starts_with(start)).map(|it| it[2]).collect();
            let offered = any.continuations(start).routes;
            assert_eq!(offered.iter().map(|it| it.hops()[1].to).collect::<BTreeSet<_>>(), expected);
        }
        crowded += usize::from(any.is_crowded());
        if position.legal_routes().len() < all.len() {
            cut_short.insert(variant.id());
        }
    }
    assert!(crowded >= 6 && cut_short.contains("frisian"), "{crowded}, {cut_short:?}");
}

#[test]
fn frisian_takes_no_more_pieces_than_it_starts_with_but_a_stored_game_still_opens() {
    let (frisian, fen) = (shashka_rules::Variant::FRISIAN, "W:WK50:B1-21");
    let Err(FenError::Setup(error)) = shashka_rules::Position::from_fen(frisian, fen) else {
        panic!("it was accepted");
    };
    assert_eq!(error.faults(), [SetupFault::MorePiecesThan(20)]);
    let stored =
        any::PdnGame::from_stored(&format!("[GameType \"40\"]\n[FEN \"{fen}\"]\n\n1. 50-45 *"));
    assert_eq!(stored.unwrap().replay().plies.0, 1);
    assert!(Position::from_stored_fen(frisian.into(), fen).is_some());
}
