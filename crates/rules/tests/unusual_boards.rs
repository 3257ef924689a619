//! Tests that the boards with holes, draughts for three and shatra all pass: move counts, whole
//! games, and their text.
#![cfg(test)]

mod support;

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus as Seeded;
use shashka_rules::any::{Game, Item, MoveTextError, PdnGame, Position, Role, Side, Variant};
use shashka_rules::pdn::{Reader, Topic};
use shashka_rules::{IllegalMove, Reason};
use std::collections::{BTreeSet, HashSet};
use support::{body, end, named, pdn_game, position};

const THREE: Variant = Variant::THREE_PLAYER;
const SHATRA: Variant = Variant::SHATRA;
const IDS: [&str; 5] = ["ring", "islands", "cross", "three-player", "shatra"];

/// No random game is longer than this.
const ENDLESS: u32 = 5_000;

fn random_game(variant: Variant, seed: u64) -> Game {
    let (mut game, mut rng) = (Game::new(Position::start(variant)), Seeded::seed_from_u64(seed));
    while game.outcome().is_none() {
        assert!(game.plies().0 < ENDLESS, "{variant}, seed {seed}");
        game.play(game.position().legal_moves().choose(&mut rng).unwrap()).unwrap();
    }
    game
}

#[test]
fn move_counts_equal_the_rule_books() {
    for (id, counts) in IDS.into_iter().zip([
        &[5, 25, 118, 461, 1941, 8172][..],
        &[7, 49, 322, 1809, 10_433, 58_396],
        &[9, 81, 658, 4265, 26_675, 160_516],
        &[7, 49, 343, 2102, 11_461, 55_579, 289_945],
        &[33, 1089, 34_293, 916_767],
    ]) {
        let start = Position::start(id.parse::<Variant>().unwrap());
        for (depth, &count) in (1..).zip(counts) {
            assert_eq!(start.perft(depth), count, "{id} at depth {depth}");
        }
    }
}

/// Works out from the positions alone that the stated rule does end the game here.
fn ends_legally(game: &Game) -> bool {
    let (last, variant, outcome) = (game.position(), game.variant(), game.outcome().unwrap());
    let positions: Vec<&Position> = game.history().map(|it| it.0).chain([last]).collect();
    let material = |it: &Position| {
        let pieces = it.pieces().into_iter();
        let men = pieces.filter(|(_, piece)| piece.role == variant.common_role());
        let mut ranks: Vec<_> = men.map(|(at, piece)| (piece.side.letter(), at.rank)).collect();
        ranks.sort_unstable();
        (it.pieces().len(), ranks)
    };
    let idle = positions.iter().rev().take_while(|it| material(it) == material(last)).count() - 1;
    let losers = || variant.sides().iter().filter(|&&side| Some(side) != outcome.winner);
    let has_biy = |side| last.pieces().iter().any(|it| it.1.side == side && it.1.role == Role::Biy);
    let holds = match outcome.reason {
        Reason::NoPieces => losers().all(|&side| last.count(side) == 0),
        Reason::Blocked if variant == THREE => losers().all(|&side| last.count(side) == 0),
        Reason::Blocked => losers().eq([&last.turn()]) && last.count(last.turn()) > 0,
        Reason::BiyTaken => losers().all(|&side| !has_biy(side)),
        Reason::Repetition => positions.iter().filter(|&&it| it == last).count() == 3,
        Reason::TwoBiys => last.pieces().len() == 2 && idle == 3,
        Reason::NoProgress if variant == SHATRA => idle == 100,
        Reason::NoProgress => idle == 15 * last.sides_left().count(),
        _ => false,
    };
    holds
        && outcome.ply == game.plies()
        && outcome.winner.is_some() == last.legal_moves().is_empty()
}

fn a_thousand_games_end_legally_and_survive_pdn(id: &str) {
    let (variant, mut winners) = (id.parse().unwrap(), HashSet::new());
    for seed in 0..1000 {
        let game = random_game(variant, seed);
        assert!(ends_legally(&game), "seed {seed}: {:?} {:?}", end(&game), game.position());
        let (text, winner) = (PdnGame::from(&game).to_string(), game.outcome().unwrap().winner);
        let read = pdn_game(&text);
        let moves: Vec<Item> = game.history().map(|(_, played)| Item::Move(*played)).collect();
        assert!(read.error().is_none() && read.warnings().is_empty(), "{text}");
        assert_eq!((read.start(), read.items()), (game.start(), &moves[..]), "{text}");
        assert_eq!(
            (read.winner(), read.replay().outcome),
            (Some(winner), game.outcome()),
            "{text}"
        );
        winners.extend(winner);
    }
    assert_eq!(winners.len(), variant.sides().len());
}

#[test]
fn a_thousand_games_of_ring() {
    a_thousand_games_end_legally_and_survive_pdn("ring");
}

#[test]
fn a_thousand_games_of_islands() {
    a_thousand_games_end_legally_and_survive_pdn("islands");
}

#[test]
fn a_thousand_games_of_cross() {
    a_thousand_games_end_legally_and_survive_pdn("cross");
}

#[test]
fn a_thousand_games_for_three() {
    a_thousand_games_end_legally_and_survive_pdn("three-player");
}

#[test]
fn a_thousand_games_of_shatra() {
    a_thousand_games_end_legally_and_survive_pdn("shatra");
}

#[test]
fn position_and_move_text_round_trip() {
    for variant in IDS.map(|id| id.parse().unwrap()) {
        for game in (0..8).map(|seed| random_game(variant, seed)) {
            for now in game.history().map(|it| it.0).chain([game.position()]) {
                assert_eq!(Position::from_fen(variant, &now.fen()).as_ref(), Ok(now));
                for route in now.legal_routes() {
                    assert_eq!(now.parse_route(&route.to_string()).as_ref(), Ok(&route), "{now:?}");
                    let short = now.short_form(route.as_move()).unwrap();
                    assert_eq!(named(now, &short), *route.as_move(), "{now:?} {short}");
                }
            }
        }
    }
}

#[test]
fn undoing_a_move_restores_the_game_and_its_counters() {
    for variant in [THREE, SHATRA] {
        let (whole, mut game) = (random_game(variant, 1), Game::new(Position::start(variant)));
        for (_, played) in whole.history() {
            let before = game.clone();
            game.play(played).unwrap();
            assert_eq!((game.undo(), &game), (Some(*played), &before));
            game.play(played).unwrap();
        }
    }
}

#[test]
fn a_fen_is_read_in_any_case_order_and_spacing() {
    for (variant, typed, written) in [
        (THREE, " r : b cg1 : w kbc3, aa1 : r Bg1 .\n", "R:WAa1,KBc3:RBg1:BCg1"),
        (SHATRA, "b:bk12,y010:w39 - 41,Y53,", "B:W39,40,41,Y53:BY10,K12"),
    ] {
        assert_eq!(position(variant, typed).fen(), written);
    }
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    let long = format!("W:W{}:B", "1,".repeat(3000));
    for (variant, fen, cause) in [
        (THREE, "", "starts with W or R or B"),
        (THREE, "W:WAa1:BCa1", "one list for each of W, R, B"),
        (THREE, "W:WAa1:WAc1:BCa1", "one list for each of W, R, B"),
        (THREE, "W:WAa2:RBa1:BCa1", "\"Aa2\" is not a playing square in three-player"),
        (THREE, "W:Wa1:RBa1:BCa1", "\"a1\" is not a playing square"),
        (THREE, "W:WYAa1:RBa1:BCa1", "\"YAa1\" is not a playing square"),
        (THREE, "W:WAc3:RAc3:BCa1", "square Ac3 is named twice"),
        (THREE, "W:WBc1:RBa1:BCa1", "a man on Bc1 would be a king"),
        (THREE, "W:WAa1-Ab4:RBa1:BCa1", "more than 12 pieces"),
        (THREE, "W:W:R:B", "the board is empty"),
        (SHATRA, "R:WY53:BY10", "starts with W or B"),
        (SHATRA, "W:WY53:BY10:R20", "one list for each of W, B"),
        (SHATRA, "W:WY63:BY10", "\"Y63\" is not a playing square in shatra"),
        (SHATRA, "W:W0,Y53:BY10", "\"0\" is not"),
        (SHATRA, "W:W45-39,Y53:BY10", "\"45-39\" is not"),
        (SHATRA, "W:Wё,Y53:BY10", "\"ё\" is not"),
        (SHATRA, "W:W2,Y53:BY10", "a shatra on 2 would be a batyr"),
        (SHATRA, "W:WY53:B10", "each side needs one biy"),
        (SHATRA, "W:WY53,Y54:BY10", "each side needs one biy"),
        (SHATRA, "W:W28-52,Y53:BY10", "more than 24 pieces"),
        (SHATRA, &long, "at most 4096 bytes"),
    ] {
        let error = Position::from_fen(variant, fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen:?} gave {error:?}");
    }
}

#[test]
fn text_that_names_no_move_says_why() {
    for (variant, illegal, garbled) in [
        (THREE, ["Aa3-Ad4", "Ba3-Bb4"], ["", "Aa3", "a3-b4", "Aa3-Ab5", "Aa3-Db4", "W-outside"]),
        (SHATRA, ["39-25", "55-32"], ["", "39", "39-63", "0-32", "a3-b4", "39-ё"]),
    ] {
        let start = Position::start(variant);
        for text in illegal {
            assert_eq!(start.parse_route(text), Err(MoveTextError::Illegal), "{text:?}");
        }
        for text in garbled {
            assert_eq!(start.parse_route(text), Err(MoveTextError::Syntax), "{text:?}");
        }
    }
}

#[test]
fn a_capture_that_fits_two_moves_is_never_guessed_and_is_written_in_full() {
    let now = position(SHATRA, "W:WY32:B19,25,27,33,Y1");
    assert_eq!(now.parse_route("32x20"), Err(MoveTextError::Ambiguous));
    assert_eq!(now.short_form(&named(&now, "32x18x20")).unwrap(), "32x18x20");
}

#[test]
fn a_move_of_one_game_is_illegal_in_every_other() {
    let starts = [THREE, SHATRA, Variant::default()].map(Position::start);
    for (own, other) in starts.iter().flat_map(|own| starts.iter().map(move |other| (own, other))) {
        let refusal = Game::new(*other).play(&own.legal_moves()[0]).err();
        assert_eq!(refusal, (own != other).then_some(IllegalMove));
    }
}

const ANNOTATED: [&str; 2] = [
    "[Result \"*\"]\n[Variant \"three-player\"]\n[FEN \"R:WAa1:RAb2,Bg1:BCg1\"]\n\n\
    7... Bg1-Bh2! {Quiet.} (7... Bg1-Bf2 B-out) 7... Cg1-Ch2 $2 8. Aa1xAc3 *\n",
    "[Result \"1-0\"]\n[Variant \"shatra\"]\n\n\
    1. 39-32 24-31 (1... 9-25?) /FEN \"W:W32,Y62:BY33\"/ 2. 32x34 *\n",
];

#[test]
fn comments_variations_and_set_ups_are_written_as_they_were_read() {
    for text in ANNOTATED {
        let read = pdn_game(text);
        assert_eq!((read.error(), read.to_string().as_str()), (None, text));
    }
}

#[test]
fn the_moves_before_an_illegal_one_stand_and_the_rest_is_kept() {
    let read = pdn_game("[Variant \"shatra\"]\n1. 39-32 24-31\n2. 55-33 23-30 *");
    let error = read.error().unwrap();
    assert_eq!((error.topic(), error.line(), read.replay().plies.0), (Topic::IllegalMove, 3, 2));
    assert!(error.to_string().contains("55-33 is illegal in shatra"), "{error}");
    assert_eq!(body(&read), "1. 39-32 24-31 {55-33 23-30} *");

    let read = pdn_game("[Variant \"three-player\"]\n[FEN \"W:WAa1:BCa1\"]\n1. Aa1-Ab2 *");
    assert_eq!(read.error().unwrap().topic(), Topic::Position);
    assert_eq!((read.tag("FEN"), body(&read).as_str()), (Some("W:WAa1:BCa1"), "{Aa1-Ab2} *"));
}

#[test]
fn a_lined_game_is_not_written_under_the_number_of_another() {
    let text = "[GameType \"20\"]\n1. 39-32 *";
    let read = Reader::new(text.as_bytes()).with_any_variant(SHATRA).any_games().next();
    let written = read.unwrap().unwrap().to_string();
    assert_eq!(written, "[Result \"*\"]\n[Variant \"shatra\"]\n\n1. 39-32 *\n");
}

#[test]
fn a_program_that_reads_only_draughts_is_told_that_these_are_other_games() {
    let file = ANNOTATED.join("\n") + "\n[Variant \"ring\"]\n1. a3-b4 *";
    let games = Reader::new(file.as_bytes()).map(Result::unwrap);
    let topics: Vec<_> = games.map(|game| game.error().map(|error| error.topic())).collect();
    assert_eq!(topics, [Some(Topic::AnotherGame), Some(Topic::AnotherGame), None]);
}

fn mangled(text: &str, rng: &mut Seeded) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..rng.random_range(1..=3) {
        let place = rng.random_range(0..=letters.len());
        let removed = place..letters.len().min(place + rng.random_range(0..2));
        let added = "WRBKYACahx0149:,-. (){}/\"\nё×\0".chars().choose(rng);
        letters.splice(removed, added.filter(|_| rng.random_ratio(3, 4)));
    }
    String::from_iter(letters)
}

#[test]
fn a_mangled_position_or_move_is_refused_or_sound() {
    let (mut rng, mut positions, mut moves) = (Seeded::seed_from_u64(1), 0, 0);
    for variant in [THREE, SHATRA] {
        for game in (0..30).map(|seed| random_game(variant, seed)) {
            for (now, played) in game.history() {
                if let Ok(read) = Position::from_fen(variant, &mangled(&now.fen(), &mut rng)) {
                    assert_eq!(Position::from_fen(variant, &read.fen()), Ok(read));
                    let won = Game::new(read).outcome().and_then(|outcome| outcome.winner);
                    assert_eq!(won.is_some(), read.legal_moves().is_empty(), "{read:?}");
                    positions += 1;
                }
                if let Ok(route) =
                    now.parse_route(&mangled(&now.long_form(played).unwrap(), &mut rng))
                {
                    assert!(now.play(route.as_move()).is_ok(), "{now:?} {route}");
                    moves += 1;
                }
            }
        }
    }
    assert!(positions > 100 && moves > 100, "only {positions} and {moves} were read");
}

#[test]
fn a_mangled_file_gives_errors_or_games_that_can_be_read_again() {
    let (mut rng, mut sound, mut refused) = (Seeded::seed_from_u64(1), 0, 0);
    for text in ANNOTATED.iter().cycle().take(4000).map(|text| mangled(text, &mut rng)) {
        for read in Reader::new(text.replace('\0', " ").as_bytes()).any_games().map(Result::unwrap)
        {
            let (written, replay) = (read.to_string(), read.replay());
            if read.error().is_some() {
                refused += 1;
                continue;
            }
            let again = pdn_game(&written).replay();
            assert_eq!((again.plies, again.position), (replay.plies, replay.position), "{text}");
            sound += 1;
        }
    }
    assert!(sound > 500 && refused > 500, "{sound} were sound and {refused} refused");
}

#[test]
fn the_hexagon_is_too_narrow_for_a_large_lattice() {
    let fen = "W:WKCa1:RAb2,Aa3,Af4,Bc1,Bd2,Bd4,Bf4,Cd2,Cb4\
        :BAd2,Af2,Ab4,KBg1,Bf2,Ba3,Be3,Bb4,Cb2,Ce3,Cg3";
    let now = position(THREE, fen);
    assert_eq!((now.legal_moves().len(), now.legal_routes().len()), (100, 301));
    for route in now.legal_routes() {
        let victims: BTreeSet<_> = route.hops().iter().map(|hop| hop.victim).collect();
        let left = now.play(route.as_move()).unwrap();
        assert_eq!(victims.len(), route.hops().len(), "{route} jumps a piece twice");
        assert_eq!(left.count(Side::White), 1);
        assert_eq!(named(&now, &route.to_string()), *route.as_move());
    }
}
