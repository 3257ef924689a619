//! The engine in shatra and in draughts for three.
#![cfg(test)]

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus as Seeded;
use shashka_engine::any::Analysis;
use shashka_engine::{Engine, Level, Limits, Stop};
use shashka_rules::Reason;
use shashka_rules::any::{Game, Position, Side, Variant};
use std::collections::HashSet;
use std::time::Duration;

const THREE: Variant = Variant::THREE_PLAYER;
const SHATRA: Variant = Variant::SHATRA;

fn game(variant: Variant, fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(variant, fen).unwrap());
    for text in moves.split_whitespace() {
        game.play(game.position().parse_route(text).unwrap().as_move()).unwrap();
    }
    game
}

fn start(variant: Variant) -> Game {
    Game::new(Position::start(variant))
}

fn levels() -> impl Iterator<Item = Level> {
    std::iter::successors(Some(Level::LOWEST), |level| level.next())
}

fn analyse(game: &Game, limits: Limits) -> Analysis {
    Engine::new().analyse_any(game, limits, &Stop::new()).unwrap()
}

fn play(game: &Game, level: Level, seed: u64) -> Analysis {
    Engine::new().play_any(game, level, seed, Duration::MAX, &Stop::new()).unwrap()
}

fn chosen(game: &Game, found: &Analysis) -> String {
    game.position().long_form(&found.chosen).unwrap()
}

/// One side plays at the level, if there is one, and the others at random.
fn play_out(variant: Variant, side: Side, level: Option<Level>, seed: u64) -> Game {
    let (mut game, mut rng) = (start(variant), Seeded::seed_from_u64(seed));
    while game.outcome().is_none() {
        let played = match level.filter(|_| game.position().turn() == side) {
            Some(level) => play(&game, level, rng.random()).chosen,
            None => *game.position().legal_moves().choose(&mut rng).unwrap(),
        };
        game.play(&played).unwrap();
    }
    game
}

/// Whether `side` can force a win within so many plies, by plain search over the rules.
fn can_win(game: &mut Game, side: Side, plies: i32) -> bool {
    if game.outcome().is_some() || plies <= 0 {
        return game.outcome().is_some_and(|outcome| outcome.winner == Some(side));
    }
    let to_move = game.position().turn() == side;
    let mut results = game.position().legal_moves().into_iter().map(|played| {
        game.play(&played).unwrap();
        let wins = can_win(game, side, plies - 1);
        game.undo();
        wins
    });
    if to_move { results.any(|wins| wins) } else { results.all(|wins| wins) }
}

#[test]
fn every_level_plays_a_legal_move_and_expects_a_legal_line() {
    for variant in [THREE, SHATRA] {
        let mut game = start(variant);
        for level in levels().chain(levels()) {
            let time = Duration::from_millis(2);
            let found = Engine::new().play_any(&game, level, 1, time, &Stop::new()).unwrap();
            let end = found.line.iter().try_fold(*game.position(), |now, played| now.play(played));
            assert!(end.is_ok() && found.line[0] == found.chosen, "{variant} {level:?}");
            game.play(&found.chosen).unwrap();
            // The moves depend on the clock, and a biy can fall early.
            if game.outcome().is_some() {
                game = start(variant);
            }
        }
    }
}

#[test]
fn a_stopped_or_starved_search_still_answers_with_a_legal_move() {
    for game in [THREE, SHATRA].map(start) {
        let (stop, endless) = (Stop::new(), Limits::depth(Limits::MAX_DEPTH));
        let stopped = std::thread::scope(|scope| {
            let search = scope.spawn(|| Engine::new().analyse_any(&game, endless, &stop));
            std::thread::sleep(Duration::from_millis(50));
            stop.request();
            search.join().unwrap().unwrap()
        });
        let unbegun = Engine::new().play_any(&game, Level::TOP, 1, Duration::MAX, &stop).unwrap();
        let starved = analyse(&game, Limits::nodes(5));
        assert_eq!((unbegun.nodes, starved.nodes), (0, 5));
        for answer in [stopped, unbegun, starved] {
            assert!(game.position().legal_moves().contains(&answer.chosen));
        }
    }
}

#[test]
fn every_level_takes_the_biy_rather_than_two_batyrs() {
    let game = game(SHATRA, "W:W32,38,Y62:BY31,K33,K35", "");
    for (level, seed) in levels().flat_map(|level| (0..8).map(move |seed| (level, seed))) {
        let found = play(&game, level, seed);
        assert_eq!((chosen(&game, &found).as_str(), found.score.win_in()), ("38x24", Some(1)));
    }
}

#[test]
fn a_search_stopped_at_once_still_sees_a_win_by_a_block() {
    let (mut blocked, stop) = (game(SHATRA, "W:WK40,K54,K57,K58,K61,Y62:BY60", ""), Stop::new());
    stop.request();
    let found = Engine::new().analyse_any(&blocked, Limits::depth(3), &stop).unwrap();
    blocked.play(&found.chosen).unwrap();
    assert_eq!(blocked.outcome().map(|outcome| outcome.reason), Some(Reason::Blocked));
}

#[test]
fn a_seed_repeats_a_move_and_other_seeds_vary_it() {
    for game in [THREE, SHATRA].map(start) {
        for level in levels().take(10) {
            assert_eq!(play(&game, level, 7), play(&game, level, 7), "{level:?}");
        }
        let moves: HashSet<_> =
            (0..12).map(|seed| play(&game, Level::LOWEST, seed).chosen).collect();
        assert!(moves.len() >= 3, "{}", game.variant());
    }
}

#[test]
fn short_wins_are_those_of_a_plain_search_over_the_rules() {
    const DEPTH: i32 = 3;
    for variant in [THREE, SHATRA] {
        let mut proofs = 0;
        for seed in 0..12 {
            let mut game = play_out(variant, Side::White, None, seed);
            for _ in 0..6 {
                game.undo();
                let turn = game.position().turn();
                let shortest = (1..=DEPTH).find(|&plies| can_win(&mut game, turn, plies));
                let claimed = analyse(&game, Limits::depth(DEPTH as u8)).score.win_in();
                let claimed = claimed.filter(|plies| (1..=DEPTH).contains(plies));
                assert_eq!(claimed, shortest, "{:?}", game.position());
                proofs += usize::from(shortest.is_some());
            }
        }
        assert!(proofs >= 8, "only {proofs} positions of {variant} had a proof");
    }
}

#[test]
fn a_search_cut_short_claims_no_loss_while_moves_are_untried() {
    // The greedy 32x34 loses the biy.
    let game = game(SHATRA, "W:WY32,46:B20,27,33,Y1", "");
    assert_eq!(chosen(&game, &analyse(&game, Limits::nodes(0))), "32x34");
    for nodes in 2..40 {
        let found = analyse(&game, Limits::nodes(nodes));
        assert_eq!(found.score.win_in(), None, "after {nodes} nodes");
        assert_ne!(chosen(&game, &found), "32x34", "after {nodes} nodes");
    }
}

#[test]
fn the_captures_of_a_lattice_count_towards_the_limits() {
    let fen = "B:WK32,Y62:B12,14,16,19,21,23,26,28,30,33,35,37,40,42,44,47,49,51,Y1";
    let game = game(SHATRA, fen, "");
    let (replies, found) = (game.position().perft(2), analyse(&game, Limits::depth(1)));
    assert!(found.nodes > replies / 2, "{} positions for {replies} replies", found.nodes);
}

#[test]
fn a_losing_side_takes_a_draw_by_repetition() {
    let fen = "B:WY62:BK11,K12,Y1";
    assert!(analyse(&game(SHATRA, fen, "1-2"), Limits::depth(2)).score.hundredths() < -200);
    let twice = game(SHATRA, fen, "1-2 62-59 2-1 59-62 1-2 62-59 2-1");
    let found = analyse(&twice, Limits::depth(2));
    assert_eq!((chosen(&twice, &found).as_str(), found.score.hundredths()), ("59-62", 0));
}

#[test]
fn a_middle_level_beats_random_play_from_every_seat() {
    for variant in [THREE, SHATRA] {
        let won = |&(&side, seed): &(&Side, u64)| {
            play_out(variant, side, Level::new(5), seed).outcome().unwrap().winner == Some(side)
        };
        let wins = variant.sides().iter().cycle().zip(0..12).filter(won).count();
        assert!(wins >= 10, "{variant}: {wins} of 12");
    }
}

#[test]
fn a_small_table_is_kept_to_and_costs_only_time() {
    let search = |bytes| {
        let mut engine = Engine::with_table_bytes(bytes);
        engine.analyse_any(&start(THREE), Limits::depth(6), &Stop::new()).unwrap()
    };
    let (small, large) = (search(0), search(1 << 22));
    assert!(small.depth == 6 && small.nodes > large.nodes, "{} {}", small.nodes, large.nodes);
}

#[test]
fn with_no_move_there_is_no_answer() {
    for over in [game(SHATRA, "W:W32,Y62:BY33", "32x34"), game(THREE, "W:WAa1:R:B", "")] {
        assert_eq!(Engine::new().analyse_any(&over, Limits::depth(3), &Stop::new()), None);
    }
}
