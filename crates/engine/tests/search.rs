//! Tests the search through the engine's public interface.
#![cfg(test)]

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use shashka_engine::{Analysis, Engine, Knowledge, Level, Limits, Stop, book_moves};
use shashka_rules::{Color, Game, Move, Position, Variant};
use std::collections::HashSet;

fn game(variant: Variant, fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(variant, fen).unwrap());
    for text in moves.split_whitespace() {
        game.play(&game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

fn analyse(game: &Game, depth: u8) -> Analysis {
    Engine::with_table_bytes(1 << 18).analyse(game, Limits::depth(depth), &Stop::new()).unwrap()
}

fn play_out(variant: Variant, [white, black]: [u8; 2], seed: u64) -> Game {
    let mut game = Game::new(Position::start(variant));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    while game.outcome().is_none() {
        let number = if game.position().turn() == Color::White { white } else { black };
        let level = Level::new(number).unwrap();
        let answer = Engine::new().play(&game, level, rng.random(), &Stop::new()).unwrap();
        game.play(&answer.chosen).unwrap();
    }
    game
}

/// Whether `side` can force a win within so many plies, by plain search over the rules.
fn can_win(game: &mut Game, side: Color, plies: i32) -> bool {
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
fn short_wins_are_those_of_a_plain_search_over_the_rules() {
    const DEPTH: i32 = 5;
    let mut proofs = 0;
    for &variant in Variant::ALL {
        for seed in 0..8 {
            let mut game = play_out(variant, [2, 1], seed);
            for _ in 0..7 {
                game.undo();
                let turn = game.position().turn();
                let shortest = (1..=DEPTH).find_map(|plies| {
                    let won = can_win(&mut game, turn, plies).then_some(plies);
                    won.or_else(|| can_win(&mut game, !turn, plies).then_some(-plies))
                });
                let claimed = analyse(&game, DEPTH as u8).score.win_in();
                assert_eq!(claimed.filter(|n| n.abs() <= DEPTH), shortest, "{:?}", game.position());
                proofs += usize::from(shortest.is_some());
            }
        }
    }
    assert!(proofs > 50, "only {proofs} positions had a proof");
}

#[test]
fn it_gives_one_man_to_take_two_and_sees_the_captures_past_its_depth() {
    let mut game = game(Variant::RUSSIAN, "W:Wc1,d2,e3:Bc5,e7,g5", "");
    let line = analyse(&game, 1).line;
    for played in &line {
        game.play(played).unwrap();
    }
    let taken: Vec<_> = line.iter().map(|played| played.captured().count()).collect();
    assert_eq!(taken[..3], [0, 1, 2]);
}

#[test]
fn a_losing_side_takes_a_draw_by_repetition() {
    let fen = "W:WK1:BK32,K31,K30,K29";
    assert!(analyse(&game(Variant::ENGLISH, fen, "1-5"), 4).score.hundredths() > 200);
    let twice =
        game(Variant::ENGLISH, "B:WK1:BK32,K31,K30,K29", "32-28 1-5 28-32 5-1 32-28 1-5 28-32");
    let found = analyse(&twice, 4);
    assert_eq!(twice.position().long_form(&found.chosen).unwrap(), "5-1");
    assert_eq!(found.score.hundredths(), 0);
}

#[test]
fn a_lead_is_worth_nothing_once_the_count_runs_out_first() {
    let two_against_one = game(Variant::INTERNATIONAL, "W:WK1,K2:BK46", "");
    let mut tableless = Engine::new().with_knowledge(Knowledge::HandSet);
    let mut score = |depth| {
        tableless.analyse(&two_against_one, Limits::depth(depth), &Stop::new()).unwrap().score
    };
    assert!(score(2).hundredths() > 100);
    assert_eq!(score(10).hundredths(), 0);
}

#[test]
fn a_seed_repeats_a_game_and_other_seeds_vary_it() {
    assert_eq!(play_out(Variant::RUSSIAN, [1, 6], 3), play_out(Variant::RUSSIAN, [1, 6], 3));
    let start = Game::new(Position::start(Variant::RUSSIAN));
    for level in [1, 9].map(|number| Level::new(number).unwrap()) {
        let first_move =
            |seed| Engine::new().play(&start, level, seed, &Stop::new()).unwrap().chosen;
        assert!((0..12).map(first_move).collect::<HashSet<_>>().len() >= 3, "{level:?}");
    }
}

#[test]
fn a_middle_level_beats_the_lowest_in_every_variant() {
    for &variant in Variant::ALL {
        let won = |&seed: &u64| {
            play_out(variant, [7, 1], seed).outcome().unwrap().winner == Some(Color::White)
        };
        let wins = (0..10).filter(won).count();
        assert!(wins >= 8, "{variant}: {wins} of 10");
    }
}

#[test]
fn a_stopped_or_starved_search_still_answers_with_a_legal_move() {
    let game = Game::new(Position::start(Variant::INTERNATIONAL));
    let stop = Stop::new();
    let starved = Engine::new().analyse(&game, Limits::nodes(5), &stop).unwrap();
    assert_eq!(starved.nodes, 5);

    let endless = Limits::depth(Limits::MAX_DEPTH);
    let stopped = std::thread::scope(|scope| {
        let search = scope.spawn(|| Engine::new().analyse(&game, endless, &stop));
        std::thread::sleep(std::time::Duration::from_millis(50));
        stop.request();
        search.join().unwrap().unwrap()
    });
    for answer in [starved, stopped] {
        assert!(game.position().legal_moves().contains(&answer.chosen));
    }
}

#[test]
fn a_search_cut_short_claims_no_loss_while_moves_are_untried() {
    let game = game(Variant::GIVEAWAY, "W:Wh6,g7,g5,e7:Ba5,c3,c5,f2", "");
    assert_eq!(analyse(&game, 15).score.win_in(), None);
    for nodes in (20_000..160_000).step_by(4_000) {
        let found = Engine::new().analyse(&game, Limits::nodes(nodes), &Stop::new()).unwrap();
        assert_eq!(found.score.win_in(), None, "after {nodes} nodes");
    }
    let level = Level::new(9).unwrap();
    assert_eq!(Engine::new().play(&game, level, 1, &Stop::new()).unwrap().score.win_in(), None);
}

#[test]
fn with_no_move_there_is_no_answer() {
    let blocked = game(Variant::RUSSIAN, "B:Wb4,c3:Ba5", "");
    assert_eq!(Engine::new().analyse(&blocked, Limits::depth(3), &Stop::new()), None);
}

#[test]
fn every_level_finds_a_legal_move_under_all_rules() {
    for variant in
        Variant::ALL.iter().flat_map(|it| [false, true].map(|on| it.with_captures_optional(on)))
    {
        let mut game = Game::new(Position::start(variant));
        for level in (1..=12).filter_map(Level::new) {
            let time = std::time::Duration::from_millis(2);
            let found = Engine::new().play_within(&game, level, 1, time, &Stop::new()).unwrap();
            assert_eq!(game.play(&found.chosen), Ok(()), "{variant} {level:?}");
        }
    }
}

#[test]
fn under_the_house_rule_a_capture_that_loses_is_declined() {
    let fen = "B:Wc1,d2,f4:Bc5,e7,g5";
    assert!(analyse(&game(Variant::RUSSIAN, fen, ""), 1).chosen.is_capture());
    let optional = game(Variant::RUSSIAN.with_captures_optional(true), fen, "");
    assert!(!analyse(&optional, 1).chosen.is_capture());
}

#[test]
fn a_child_who_only_checks_the_reply_wins_most_games_at_the_lowest_level() {
    let won = |&seed: &u64| {
        let (mut game, mut rng) =
            (Game::new(Position::start(Variant::RUSSIAN)), StdRng::seed_from_u64(seed));
        while game.outcome().is_none() {
            let (position, mut moves) = (*game.position(), game.position().legal_moves());
            moves.shuffle(&mut rng);
            let gain = |played: &Move| {
                let replies = position.play(played).unwrap().legal_moves();
                let lost = replies.iter().map(|reply| reply.captured().count()).max();
                played.captured().count() as i32 - lost.unwrap_or(0) as i32
            };
            let played = match position.turn() {
                Color::White => moves.into_iter().max_by_key(gain),
                Color::Black => Engine::new()
                    .play(&game, Level::LOWEST, rng.random(), &Stop::new())
                    .map(|it| it.chosen),
            };
            game.play(&played.unwrap()).unwrap();
        }
        game.outcome().unwrap().winner == Some(Color::White)
    };
    let wins = (0..100).filter(won).count();
    assert!(wins >= 70, "{wins} of 100");
}

#[test]
fn limits_mean_the_same_in_any_order() {
    let (start, time) =
        (Game::new(Position::start(Variant::RUSSIAN)), std::time::Duration::from_secs(9));
    assert_eq!(Limits::depth(8).and_nodes(90_000), Limits::nodes(90_000).and_depth(8));
    assert_eq!(Limits::depth(8).and_time(time), Limits::time(time).and_depth(8));
    assert_eq!(Limits::nodes(5).and_nodes(9), Limits::nodes(9).and_nodes(5));
    let nodes = |limits| Engine::new().analyse(&start, limits, &Stop::new()).unwrap().nodes;
    let roomy = Limits::depth(8).and_nodes(u64::MAX - 1);
    assert!(nodes(roomy) < nodes(Limits::depth(8)));
    assert_eq!(nodes(roomy.full_width()), nodes(Limits::depth(8)));
}

#[test]
fn a_search_that_is_cut_short_gives_its_move_that_moves_own_score() {
    let (mut rng, stop) = (Xoshiro256PlusPlus::seed_from_u64(3), &Stop::new());
    let mut engine = Engine::with_table_bytes(32).with_knowledge(Knowledge::HandSet);
    for _ in 0..60 {
        let mut game = Game::new(Position::start(Variant::RUSSIAN));
        while game.outcome().is_none() {
            game.play(game.position().legal_moves().choose(&mut rng).unwrap()).unwrap();
        }
        (0..rng.random_range(4..8)).for_each(|_| _ = game.undo());
        for nodes in (5..400).step_by(3) {
            let found = engine.analyse(&game, Limits::nodes(nodes).full_width(), stop).unwrap();
            let mut own = |depth| {
                engine
                    .analyse_among(&game, &[found.chosen], Limits::depth(depth), stop)
                    .unwrap()
                    .score
            };
            assert!(
                found.depth == 0 || [own(found.depth), own(found.depth + 1)].contains(&found.score),
                "{:?} after {nodes} positions: {found:?}",
                game.position()
            );
        }
    }
}

#[test]
fn a_search_among_crowded_positions_keeps_to_its_limit() {
    let fen = "B:WK34:B3,8,9,10,17,44,35,20,27,42,29,7,28,39,40,36,24,11,30,33";
    let optional = game(Variant::FRISIAN.with_captures_optional(true), fen, "");
    let found = Engine::new().analyse(&optional, Limits::nodes(200_000), &Stop::new()).unwrap();
    assert!(found.depth <= 1 && found.nodes == 200_000, "{found:?}");
}

#[test]
fn pruning_hides_no_win_of_several_sacrifices() {
    for (variant, fen, first) in [
        (Variant::ENGLISH, "W:W30,29,22,21,9,6:B24,20,16,13,8,7", "22-17"),
        (Variant::ENGLISH, "W:W32,29,K27,24,12,K10:BK31,26,K21,20,K17,4", "29-25"),
        (Variant::INTERNATIONAL, "W:W12,18,22,28,38,40,41:B2,9,10,13,24,30,36", "12-7"),
    ] {
        let game = game(variant, fen, "");
        let found = Engine::new().analyse(&game, Limits::nodes(2_000_000), &Stop::new()).unwrap();
        assert_eq!(found.chosen, game.position().parse_move(first).unwrap(), "{fen}");
        assert!(found.score.win_in() > Some(0) && found.line.len() > 4, "{fen}: {found:?}");
    }
}

#[test]
fn pruning_hides_no_forced_loss() {
    let game = game(Variant::RUSSIAN, "W:Wa7,c3,e5,g1:Bb8,d8,f8,g5", "");
    let rash = [game.position().parse_move("e5-f6").unwrap()];
    let mut tableless = Engine::new().with_knowledge(Knowledge::HandSet);
    let found = tableless.analyse_among(&game, &rash, Limits::nodes(2_000_000), &Stop::new());
    assert!(found.unwrap().score.win_in().is_some_and(|plies| plies < 0));
}

#[test]
fn a_selective_search_claims_only_wins_that_a_full_one_confirms() {
    let mut claims = 0;
    for &variant in Variant::ALL {
        for seed in 0..4 {
            let mut game = play_out(variant, [3, 1], seed);
            for _ in 0..6 {
                (0..2).for_each(|_| _ = game.undo());
                let found = Engine::new().analyse(&game, Limits::nodes(60_000), &Stop::new());
                let Some(plies) = found.unwrap().score.win_in().filter(|it| it.abs() <= 9) else {
                    continue;
                };
                let exact = analyse(&game, plies.unsigned_abs() as u8).score.win_in().unwrap();
                assert!(exact.signum() == plies.signum() && exact.abs() <= plies.abs(), "{game:?}");
                claims += 1;
            }
        }
    }
    assert!(claims > 100, "only {claims} claims");
}

#[test]
fn the_upper_levels_open_from_the_book_and_vary_their_games() {
    for variant in [Variant::RUSSIAN, Variant::INTERNATIONAL, Variant::ENGLISH] {
        let opening = |seed: u64| {
            let mut game = Game::new(Position::start(variant));
            for ply in 0..2 {
                let book = book_moves(game.position());
                let found = Engine::new().play(&game, Level::TOP, 10 * seed + ply, &Stop::new());
                let Analysis { chosen, nodes, .. } = found.unwrap();
                let is_forced = game.position().legal_moves().len() == 1;
                assert!(is_forced || book.contains(&chosen) && nodes <= 2_000, "{game:?}");
                game.play(&chosen).unwrap();
            }
            *game.position()
        };
        let openings: HashSet<_> = (0..20).map(opening).collect();
        assert!(openings.len() >= 3, "{variant}: {}", openings.len());
    }
}

#[test]
fn contempt_favours_the_searcher_only_where_draws_are_the_rule() {
    for (variant, gains) in [(Variant::RUSSIAN, true), (Variant::INTERNATIONAL, false)] {
        let game = Game::new(Position::start(variant));
        let score = |limits| Engine::new().analyse(&game, limits, &Stop::new()).unwrap().score;
        let (plain, eager) = (score(Limits::depth(4)), score(Limits::depth(4).with_contempt()));
        assert_eq!((eager > plain, eager == plain), (gains, !gains), "{variant}");
    }
}
