//! Draughts for three, rule by rule. Pieces on Bg1 and Cg1 only keep their owners in the game.
#![cfg(test)]

mod support;

use shashka_rules::any::{Game, IllegalReason, MoveTextError, PdnGame, Position, Side, Variant};
use shashka_rules::{FullMoves, IllegalMove, Reason};
use std::collections::BTreeSet;
use support::{body, end, idled, named, pdn_game};

const THREE: Variant = Variant::THREE_PLAYER;
const KINGS: &str = "W:WKAg1:RKBg1:BKCg1";

fn position(fen: &str) -> Position {
    support::position(THREE, fen)
}

fn routes(fen: &str) -> String {
    support::routes(THREE, fen)
}

fn played(fen: &str, moves: &str) -> Game {
    support::played(THREE, fen, moves)
}

fn from_the_start(moves: &str) -> Game {
    played(&Position::start(THREE).fen(), moves)
}

fn exits(game: &Game) -> Vec<(Side, u32, Option<Reason>)> {
    game.exits().iter().map(|exit| (exit.side, exit.ply.0, exit.reason)).collect()
}

#[test]
fn each_player_starts_on_the_first_three_ranks_of_a_sector() {
    let men = |sector| "?a1,?c1,?e1,?g1,?b2,?d2,?f2,?h2,?a3,?c3,?e3,?g3".replace('?', sector);
    assert_eq!(
        Position::start(THREE).fen(),
        format!("W:W{}:R{}:B{}", men("A"), men("B"), men("C"))
    );
}

#[test]
fn turns_go_white_red_black() {
    let game = from_the_start("Aa3-Ab4 Ba3-Bb4 Ca3-Cb4 Ab2-Aa3");
    let turns: Vec<Side> = game.history().map(|(before, _)| before.turn()).collect();
    assert_eq!(turns, [Side::White, Side::Red, Side::Black, Side::White]);
    assert_eq!(game.rounds().collect::<Vec<_>>(), [1, 1, 1, 2]);
}

#[test]
fn a_king_slides_along_the_twenty_one_lines_and_no_others() {
    let of_sector = "?g1 ?h2, ?c1 ?b2 ?a3, ?e1 ?f2 ?g3 ?h4, ?e1 ?d2 ?c3 ?b4 Lh4, \
        ?g1 ?f2 ?e3 ?d4 Lf4 Lg3 Lh2, ?a3 ?b4 Lf4 Le3 Ld2 Lc1, ?a1 ?b2 ?c3 ?d4 Ld4 Lc3 Lb2 La1";
    let text = [("A", "B"), ("B", "C"), ("C", "A")]
        .map(|(own, left)| of_sector.replace('?', own).replace('L', left))
        .join(", ");
    let lines: Vec<Vec<&str>> = text.split(", ").map(|line| line.split(' ').collect()).collect();
    let squares: BTreeSet<&str> = lines.iter().flatten().copied().collect();
    assert_eq!((lines.len(), squares.len()), (21, 48));
    for from in &squares {
        let seen: BTreeSet<&str> =
            lines.iter().filter(|line| line.contains(from)).flatten().copied().collect();
        let unseen = squares.difference(&seen).next().unwrap();
        let slides: Vec<String> =
            seen.iter().filter(|&to| to != from).map(|to| format!("{from}-{to}")).collect();
        assert_eq!(routes(&format!("W:WK{from}:RK{unseen}:B")), slides.join(" "));
    }
}

#[test]
fn a_long_diagonal_forks_towards_either_opponent() {
    assert_eq!(routes("W:WAd4:RBg1:BCg1"), "Ad4-Bd4 Ad4-Bf4 Ad4-Cd4");
    assert_eq!(routes("W:WAc3:RAd4,Bg1:BCg1"), "Ac3xBd4 Ac3xCd4");
}

#[test]
fn the_way_round_the_centre_is_not_straight() {
    assert_eq!(routes("W:WAd4:RBd4,Bc3:BCg1"), "Ad4-Bf4 Ad4-Cd4");
}

#[test]
fn a_man_steps_only_to_where_its_progress_is_one_higher() {
    assert_eq!(routes("W:WAc3:RBg1:BCg1"), "Ac3-Ab4 Ac3-Ad4");
    assert_eq!(routes("W:WBd4:RBg1:BCg1"), "Bd4-Bc3 Bd4-Be3");
    assert_eq!(routes("R:WAg1:RBd4:BCg1"), "Bd4-Ad4 Bd4-Cd4 Bd4-Cf4");
}

#[test]
fn a_man_is_crowned_on_either_opponents_back_rank_but_not_its_own() {
    let game = played("W:WBb2,Cb2:RBg1:BCg1", "Bb2-Ba1 Bg1-Bh2 Cg1-Ch2 Cb2-Cc1");
    assert_eq!(game.position().fen(), "R:WKBa1,KCc1:RBh2:BCh2");
    assert_eq!(played("W:WAc3:RAb2,Bg1:BCg1", "Ac3xAa1").position().fen(), "R:WAa1:RBg1:BCg1");
}

#[test]
fn capturing_is_compulsory_also_backwards() {
    assert_eq!(routes("W:WAc3,Ag1:RAb2,Bg1:BCg1"), "Ac3xAa1");
}

#[test]
fn any_complete_capture_may_be_chosen() {
    assert_eq!(routes("W:WAa1,Ae1:RAb2,Af2,Ab4:BCg1"), "Aa1xAc3xBh4 Ae1xAg3");
}

#[test]
fn a_king_captures_from_afar_and_lands_anywhere_behind() {
    assert_eq!(routes("W:WKAg1:RAd4:BCg1"), "Ag1xBf4 Ag1xBg3 Ag1xBh2");
}

#[test]
fn a_jumped_piece_stays_in_the_way_until_the_move_ends() {
    assert_eq!(routes("W:WKAe3:RAf2,Ad4:BCg1"), "Ae3xAg1 Ae3xBf4 Ae3xBg3 Ae3xBh2");
}

#[test]
fn a_man_crowned_in_a_capture_goes_on_as_a_king() {
    let fen = "W:WBc3:RBd2,Bg3,Bg1:BCg1";
    assert_eq!(routes(fen), "Bc3xBe1xBh4");
    assert_eq!(played(fen, "Bc3xBh4").position().fen(), "R:WKBh4:RBg1:BCg1");
}

#[test]
fn one_capture_takes_pieces_of_both_opponents() {
    let game = played("W:WAa1:RAb2,Bg1:BAb4,Cg1", "Aa1xAc3xBh4");
    assert_eq!(game.position().fen(), "R:WBh4:RBg1:BCg1");
}

#[test]
fn a_king_must_take_the_branch_on_which_it_can_go_on() {
    assert_eq!(routes("W:WKAa1:RAd4,Bg1:BCd2,Cg1"), "Aa1xCc3xCe1");
}

/// The rule book says so only of kings, but its move counts hold only if men do the same.
#[test]
fn a_man_must_take_the_branch_on_which_it_can_go_on() {
    assert_eq!(routes("W:WAc3:RAd4,Bg1:BCe3,Cg1"), "Ac3xCd4xCf2");
}

#[test]
fn a_player_who_loses_the_last_piece_is_out_and_passed_over() {
    let game = played("W:WAa1:RAb2:BCg1", "Aa1xAc3 Cg1-Ch2 Ac3-Ad4");
    assert_eq!((game.position().turn(), end(&game)), (Side::Black, None));
    assert_eq!(exits(&game), [(Side::Red, 1, Some(Reason::NoPieces))]);
}

#[test]
fn a_player_with_no_move_is_out_and_their_pieces_are_removed() {
    let fen = "W:WAa1,Bg3,Bf4:RBh2:BCg1";
    let route = position(fen).parse_route("Aa1-Ab2").unwrap();
    assert_eq!(
        Side::ALL.map(|side| route.removes_side(side)),
        Side::ALL.map(|side| side == Side::Red)
    );
    let game = played(fen, "Aa1-Ab2");
    assert_eq!(game.position().fen(), "B:WAb2,Bg3,Bf4:R:BCg1");
    assert_eq!(exits(&game), [(Side::Red, 1, Some(Reason::Blocked))]);
    assert_eq!(position("R:WAb2,Bg3,Bf4:RBh2:BCg1"), *game.position());
}

#[test]
fn a_blocked_player_stays_in_until_their_turn_comes() {
    let game = played("B:WBg3,Bf4:RBh2:BCg1", "Cg1-Ch2 Bg3-Bf2 Bh2-Bg3");
    assert_eq!(exits(&game), []);
}

#[test]
fn the_sector_of_a_player_who_is_out_still_crowns() {
    assert_eq!(played("W:WBb2:R:BCg1", "Bb2-Ba1").position().fen(), "B:WKBa1:R:BCg1");
}

#[test]
fn the_last_one_left_wins_and_the_first_out_comes_first() {
    let game = played("W:WAa1:RAb2:BKAe1", "Aa1xAc3 Ae1xAb4");
    assert_eq!(end(&game), Some((2, Some(Side::Black), Reason::NoPieces)));
    let taken = Some(Reason::NoPieces);
    assert_eq!(exits(&game), [(Side::Red, 1, taken), (Side::White, 2, taken)]);
    assert_eq!(PdnGame::from(&game).tag("Result"), Some("0-0-1"));
}

#[test]
fn two_can_be_out_on_the_same_ply() {
    let game = played("W:WAa1:RAb2:BAb4", "Aa1xAc3xBh4");
    assert_eq!(end(&game), Some((1, Some(Side::White), Reason::NoPieces)));
    let taken = Some(Reason::NoPieces);
    assert_eq!(exits(&game), [(Side::Red, 1, taken), (Side::Black, 1, taken)]);
}

#[test]
fn a_block_that_follows_a_last_capture_is_what_ends_the_game() {
    let game = played("W:WAa1,Bg3,Bf4:RBh2:BAb2", "Aa1xAc3");
    assert_eq!(end(&game), Some((1, Some(Side::White), Reason::Blocked)));
    let (taken, blocked) = (Some(Reason::NoPieces), Some(Reason::Blocked));
    assert_eq!(exits(&game), [(Side::Black, 1, taken), (Side::Red, 1, blocked)]);
}

#[test]
fn the_third_occurrence_draws() {
    let game = played(KINGS, &"Ag1-Ah2 Bg1-Bh2 Cg1-Ch2 Ah2-Ag1 Bh2-Bg1 Ch2-Cg1 ".repeat(2));
    assert_eq!(end(&game), Some((12, None, Reason::Repetition)));
    assert_eq!(PdnGame::from(&game).tag("Result"), Some("1/2-1/2-1/2"));
}

#[test]
fn fifteen_idle_turns_each_draw_among_those_still_in() {
    for (fen, plies, result) in [(KINGS, 45, "1/2-1/2-1/2"), ("W:WKAg1:R:BKCg1", 30, "1/2-0-1/2")] {
        assert_eq!(played(fen, "").moves_to_draw(), FullMoves(15));
        let game = idled(played(fen, ""));
        assert_eq!(end(&game), Some((plies, None, Reason::NoProgress)));
        assert_eq!(PdnGame::from(&game).tag("Result"), Some(result));
    }
}

#[test]
fn a_mans_move_a_capture_or_an_elimination_restarts_the_count() {
    for (fen, moves, plies) in [
        ("W:WKAg1,Aa1:RKBg1:BKCg1", "Ag1-Ah2 Bg1-Bh2 Cg1-Ch2 Aa1-Ab2", 4 + 45),
        ("W:WKAa1:RKBg1,Ab2:BKCg1", "Aa1xAc3", 1 + 45),
        ("W:WKAg1,Bg3,Bf4:RBh2:BKCg1", "Ag1-Ah2", 1 + 30),
        (KINGS, "Ag1-Ah2 Bg1-Bh2 W-out", 3 + 30),
    ] {
        let game = idled(played(fen, moves));
        assert_eq!(end(&game), Some((plies, None, Reason::NoProgress)), "{moves}");
    }
}

#[test]
fn a_player_may_withdraw_in_or_out_of_turn() {
    for (text, side, fen) in [
        ("W-out", Side::White, "R:W:RKBg1:BKCg1"),
        ("R-out", Side::Red, "W:WKAg1:R:BKCg1"),
        ("B-out", Side::Black, "W:WKAg1:RKBg1:B"),
    ] {
        let route = position(KINGS).withdrawal(side).unwrap();
        assert!(route.to_string() == text && route.removes_side(side) && route.hops().is_empty());
        assert!(!position(KINGS).legal_moves().contains(route.as_move()));
        let mut game = played(KINGS, text);
        assert_eq!((game.position().fen().as_str(), end(&game)), (fen, None));
        assert_eq!(exits(&game), [(side, 1, None)]);
        assert_eq!(game.undo(), Some(*route.as_move()));
        assert_eq!(game, played(KINGS, ""));
    }
}

#[test]
fn nobody_withdraws_twice_or_from_a_game_of_two() {
    let mut game = played(KINGS, "R-out");
    for text in ["R-out", "B-out"] {
        assert_eq!(game.position().parse_route(text), Err(MoveTextError::Illegal));
        assert_eq!(game.play(&named(&position(KINGS), text)), Err(IllegalMove));
    }
    for variant in [Variant::SHATRA, Variant::default()] {
        assert_eq!(Position::start(variant).parse_route("B-out"), Err(MoveTextError::Illegal));
        assert_eq!(Position::start(variant).parse_route("R-out"), Err(MoveTextError::Syntax));
    }
}

#[test]
fn a_withdrawal_that_leaves_the_turn_to_a_blocked_player_ends_the_game() {
    let game = played("W:WAa1:RBh2:BBg3,Bf4", "W-out");
    assert_eq!(end(&game), Some((1, Some(Side::Black), Reason::Blocked)));
    assert_eq!(exits(&game), [(Side::White, 1, None), (Side::Red, 1, Some(Reason::Blocked))]);
}

#[test]
fn withdrawals_are_written_in_pdn_and_rounds_keep_their_numbers() {
    for text in [
        "1. Aa3-Ab4 R-out Ca3-Cb4 2. Ab2-Aa3 Cb2-Ca3 *",
        "1. Aa3-Ab4 W-out Ba3-Bb4 Ca3-Cb4 2. Bb2-Ba3 Cb2-Ca3 *",
        "1. Aa3-Ab4 Ba3-Bb4 B-out 2. Ab2-Aa3 *",
        "1. B-out 1. Aa3-Ab4 Ba3-Bb4 2. Ab2-Aa3 *",
    ] {
        let moves: Vec<&str> = text.split(' ').filter(|word| word.contains('-')).collect();
        let written = PdnGame::from(&from_the_start(&moves.join(" ")));
        assert_eq!(body(&written), text);
        let read = pdn_game(&written.to_string());
        assert_eq!((read.items(), read.warnings()), (written.items(), &[][..]), "{text}");
    }
}

#[test]
fn a_refused_step_names_the_rule_that_it_breaks() {
    let (now, at) = (position("W:WAc3:RBg1:BCg1"), |name| THREE.parse_square(name));
    for (to, bar) in [
        ("Ad4", None),
        ("Ae3", Some(IllegalReason::NotDiagonal)),
        ("Ab2", Some(IllegalReason::Backwards)),
        ("Bd4", Some(IllegalReason::TooFar)),
    ] {
        assert_eq!(now.illegal_reason(at("Ac3").unwrap(), at(to)), bar, "{to}");
    }
}
