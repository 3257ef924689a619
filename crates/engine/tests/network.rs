//! The learned evaluation: its file, its arithmetic, and its worth.
#![cfg(test)]

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use shashka_engine::training::{Accumulator, ONE, Squares, Weights, shipped, stage};
use shashka_engine::{Engine, Knowledge, Limits, Stop};
use shashka_rules::{Color, Game, Position, Variant, kernel};
use std::num::NonZero;
use std::time::Duration;

/// Evaluates the network from scratch, in numbers too wide to overflow.
fn plain_estimate(weights: &Weights, position: &Position) -> i64 {
    let sets = Squares::of(position.variant()).view::<u128>(&kernel::board::<u128>(position)).sets;
    let (count, stage) =
        (weights.squares, stage(position.pieces().count() as u32, weights.squares));
    let inputs = (0..4).flat_map(|set| (0..count).map(move |square| (set, square)));
    let inputs: Vec<_> = inputs.filter(|&(set, square)| sets[set] >> square & 1 == 1).collect();
    let mut total = 0;
    for (block, side) in weights.blocks.iter().flat_map(|block| [(block, 0), (block, 1)]) {
        for (unit, &weight) in block.second[2 * stage + side].iter().enumerate() {
            let row = |&(set, square): &(usize, usize)| {
                [set * count + square, (set ^ 2) * count + count - 1 - square][side]
            };
            let rows = inputs.iter().map(row).chain([4 * count]);
            let sum: i64 = rows.map(|row| i64::from(block.first[row][unit])).sum();
            total += sum.clamp(0, ONE.into()).pow(2) * i64::from(weight);
        }
    }
    let worth = |&(set, _): &(usize, usize)| {
        i64::from(weights.piece_values[set % 2]) * if set < 2 { 1 } else { -1 }
    };
    inputs.iter().map(worth).sum::<i64>()
        + i64::from(weights.biases[stage])
        + total / i64::from(ONE).pow(2)
}

#[test]
fn the_incremental_sums_give_what_plain_arithmetic_does() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for &variant in Variant::ALL {
        let network = shipped(variant).unwrap();
        let mut accumulator = Accumulator::<u128>::new(network, variant).unwrap();
        for _ in 0..4 {
            let mut game = Game::new(Position::start(variant));
            while game.outcome().is_none() {
                let board = kernel::board(game.position());
                let estimate = kernel::Cpu::detect().run(
                    #[inline(always)]
                    || accumulator.estimate(&board),
                );
                assert_eq!(i64::from(estimate), plain_estimate(&network.weights, game.position()));
                game.play(game.position().legal_moves().choose(&mut rng).unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn only_a_whole_file_of_weights_is_read() {
    let bytes = shipped(Variant::RUSSIAN).unwrap().weights.to_bytes();
    assert_eq!(bytes, include_bytes!("../data/russian.weights"));
    let without_a_block = bytes.len() - (4 * 32 + 17) * 256;
    for length in [0, 17, 19, 40, without_a_block, bytes.len() - 256, bytes.len() - 1] {
        assert_eq!(Weights::from_bytes(&bytes[..length]), None, "{length}");
    }
}

#[test]
fn weights_of_the_first_version_are_still_read_and_written() {
    let bytes = include_bytes!("../data/giveaway.weights");
    assert!(bytes.starts_with(b"shashka-weights 1\n"));
    assert_eq!(Weights::from_bytes(bytes).unwrap().to_bytes(), bytes);
}

#[test]
fn weights_and_tables_stay_under_eight_megabytes() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data")).unwrap();
    assert!(files.map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>() < 8_000_000);
}

/// Four random moves that lose no piece.
fn even_opening(variant: Variant, rng: &mut impl Rng) -> Game {
    loop {
        let mut game = Game::new(Position::start(variant));
        for _ in 0..4 {
            game.play(game.position().legal_moves().choose(rng).unwrap()).unwrap();
        }
        let mut judge = Engine::with_table_bytes(1 << 16).with_knowledge(Knowledge::HandSet);
        let found = judge.analyse(&game, Limits::depth(4), &Stop::new()).unwrap();
        if found.score.hundredths().abs() < 50 {
            return game;
        }
    }
}

#[test]
fn the_learned_evaluation_beats_the_hand_set_one() {
    // Borrowed weights gain too little to show in so few games.
    let weights = |variant| &shipped(variant).unwrap().weights;
    let has_own =
        |&it: &Variant| it == Variant::RUSSIAN || weights(it) != weights(Variant::RUSSIAN);
    for variant in Variant::ALL.iter().copied().filter(has_own) {
        let (mut rng, mut lead) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
        for learned in Color::BOTH.repeat(30) {
            let mut game = even_opening(variant, &mut rng);
            while game.outcome().is_none() {
                let knowledge = if game.position().turn() == learned {
                    Knowledge::Full
                } else {
                    Knowledge::HandSet
                };
                let found = Engine::new().with_knowledge(knowledge).analyse(
                    &game,
                    Limits::nodes(2000),
                    &Stop::new(),
                );
                game.play(&found.unwrap().chosen).unwrap();
            }
            lead += game
                .outcome()
                .unwrap()
                .winner
                .map_or(0, |winner| if winner == learned { 1 } else { -1 });
        }
        assert!(lead >= 15, "{variant}: {lead} ahead after 60 games");
    }
}

#[test]
fn threads_and_memory_find_the_same_win_and_leave_a_counted_search_alone() {
    let game =
        Game::new(Position::from_fen(Variant::RUSSIAN, "W:Wa1,c1,e3,g3,h4:Bb4,d6,e5").unwrap());
    let several = || Engine::with_table_bytes(1 << 20).with_threads(NonZero::new(3).unwrap());
    let counted = |mut engine: Engine| engine.analyse(&game, Limits::nodes(5000), &Stop::new());
    assert_eq!(counted(several()), counted(Engine::with_table_bytes(1 << 20)));

    let (timed, mut own) = (Limits::time(Duration::from_secs(600)).and_depth(18), 0);
    let start = Game::new(Position::start(Variant::RUSSIAN));
    let found = several().analyse_aloud(&start, timed, &Stop::new(), |pass| own = pass.nodes);
    assert!(found.unwrap().nodes > own);

    let game = Game::new(Position::from_fen(Variant::GERMAN, "W:Wg3:Bf6").unwrap());
    let mut engine = several().with_memory();
    for _ in 0..2 {
        let found = engine.analyse(&game, Limits::time(Duration::from_secs(600)), &Stop::new());
        assert_eq!(found.unwrap().score.win_in(), Some(3));
    }
}
