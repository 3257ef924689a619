//! Altai shatra, rule by rule. Biys on 1 and 62 only keep the game going.
//!
//! ```text
//!        1  2  3
//!        4  5  6
//!        7  8  9
//!          10
//! 11 12 13 14 15 16 17
//! 18 19 20 21 22 23 24
//! 25 26 27 28 29 30 31
//! 32 33 34 35 36 37 38
//! 39 40 41 42 43 44 45
//! 46 47 48 49 50 51 52
//!          53
//!       54 55 56
//!       57 58 59
//!       60 61 62
//! ```
#![cfg(test)]

mod support;

use shashka_rules::Reason;
use shashka_rules::any::{Game, IllegalReason, MoveTextError, Position, Side, Variant};
use std::ops::RangeInclusive;
use support::{end, idled, named};

const SHATRA: Variant = Variant::SHATRA;
const WHITES_HALF: RangeInclusive<u8> = 32..=52;
const WHITES_HOME: RangeInclusive<u8> = 53..=62;
const NOWHERE: [u8; 0] = [];

fn position(fen: &str) -> Position {
    support::position(SHATRA, fen)
}

fn routes(fen: &str) -> String {
    support::routes(SHATRA, fen)
}

fn captures(fen: &str) -> String {
    routes(fen).split(' ').filter(|text| text.contains('x')).collect::<Vec<_>>().join(" ")
}

fn played(fen: &str, moves: &str) -> Game {
    support::played(SHATRA, fen, moves)
}

fn after(fen: &str, moves: &str) -> String {
    played(fen, moves).position().fen()
}

/// Where the piece can go by a plain move, in order.
fn reach(fen: &str, from: u8) -> Vec<u8> {
    let (routes, start) = (routes(fen), format!("{from}-"));
    let ends = routes.split(' ').filter_map(|text| text.strip_prefix(&start));
    let mut ends: Vec<u8> = ends.map(|to| to.parse().unwrap()).collect();
    ends.sort_unstable();
    ends
}

fn reach_within(fen: &str, from: u8, area: RangeInclusive<u8>) -> Vec<u8> {
    reach(fen, from).into_iter().filter(|to| area.contains(to)).collect()
}

#[test]
fn each_biy_starts_on_its_gate_between_its_shatras_and_white_begins() {
    assert_eq!(Position::start(SHATRA), position("W:W39-52,Y53,54-62:B1-9,Y10,11-24"));
}

#[test]
fn three_lines_pass_through_a_gate_and_none_crosses_a_gap() {
    for (from, wanted) in [(13, &[9, 10][..]), (14, &[2, 5, 8, 10]), (15, &[7, 10]), (12, &[])] {
        assert_eq!(reach_within(&format!("W:WK{from},Y62:BY1"), from, 1..=10), wanted);
    }
}

#[test]
fn a_shatra_steps_forward_diagonally_forward_or_sideways() {
    assert_eq!(reach("W:W35,Y62:BY1", 35), [27, 28, 29, 34, 36]);
    assert_eq!(reach("B:WY62:B28,Y1", 28), [27, 29, 34, 35, 36]);
}

#[test]
fn the_biy_steps_in_any_direction() {
    assert_eq!(reach("W:WY35:BY1", 35), [27, 28, 29, 34, 36, 41, 42, 43]);
}

#[test]
fn a_batyr_slides_in_any_direction_as_far_as_the_next_piece() {
    let wanted = [11, 17, 19, 21, 23, 27, 28, 29, 32, 33, 34, 36, 41, 42, 43, 47, 51];
    assert_eq!(reach("W:W14,K35,37,Y49:BY1", 35), wanted);
}

#[test]
fn a_drop_goes_to_any_empty_square_of_the_own_half() {
    let empty: Vec<u8> = WHITES_HALF.filter(|to| ![32, 40, 45].contains(to)).collect();
    assert_eq!(reach("W:WY32,40,54:BY1,45", 54), empty);
    assert_eq!(reach("B:WY62:B9,Y1", 9), Vec::from_iter(11..=31));
}

#[test]
fn a_biy_or_batyr_at_home_may_drop_whether_it_is_open_or_closed() {
    for fen in ["W:W54,K60,Y62:BY1", "W:WK60,Y62:BY1"] {
        for from in [60, 62] {
            assert_eq!(reach_within(fen, from, 1..=52), Vec::from_iter(WHITES_HALF), "{fen}");
        }
    }
}

#[test]
fn nothing_drops_out_of_the_enemy_fortress() {
    assert_eq!(routes("W:WY4,8:BY31"), "4-1 4-2 4-5 4-7 8-5 8-6 8-7 8-9");
}

#[test]
fn shatras_leave_home_in_order_and_by_a_drop_alone() {
    for (fen, next, waiting, half) in [
        ("W:W55,57,62,Y17:BY1", 55, [57, 62], WHITES_HALF),
        ("W:W53,54,55,Y17:BY1", 53, [54, 55], WHITES_HALF),
        ("B:WY62:B2,5,9,Y46", 9, [2, 5], 11..=31),
    ] {
        assert_eq!(reach(fen, next), Vec::from_iter(half), "{fen}");
        assert_eq!(waiting.map(|from| reach(fen, from)), [NOWHERE; 2], "{fen}");
    }
}

#[test]
fn no_plain_move_ends_in_a_closed_home() {
    assert_eq!(reach_within("W:WK49,62,Y32:BY1", 49, WHITES_HOME), NOWHERE);
    assert_eq!(reach_within("W:WK58,62,Y32:BY1", 58, WHITES_HOME), NOWHERE);
    assert_eq!(reach_within("W:WY53,62:BY1", 53, WHITES_HOME), NOWHERE);
}

#[test]
fn only_its_own_shatras_close_a_home_and_only_to_their_side() {
    assert_eq!(reach_within("W:WK49,K62,Y32:BY1,54", 49, WHITES_HOME), [53, 55, 58, 61]);
    assert_eq!(reach("B:W62,Y32:B49,Y1", 49), [48, 50, 53]);
}

#[test]
fn the_biy_may_step_onto_the_gate_of_a_closed_home() {
    assert_eq!(reach_within("W:WY49,62:BY1", 49, WHITES_HOME), [53]);
    assert_eq!(reach_within("W:WY55,62:BY1", 55, WHITES_HOME), [53]);
}

#[test]
fn a_batyr_may_slide_out_through_a_closed_home() {
    assert_eq!(reach_within("W:WK58,62,Y32:BY1", 58, 11..=31), [14, 21, 28]);
}

#[test]
fn a_shatra_and_the_biy_jump_a_neighbour_in_any_direction() {
    for victim in [27, 28, 29, 34, 36, 41, 42, 43] {
        for own in ["35,Y62", "Y35"] {
            assert_eq!(
                captures(&format!("W:W{own}:B{victim},Y1")),
                format!("35x{}", 2 * victim - 35)
            );
        }
    }
    assert_eq!(captures("W:W32,Y38:B35,Y1"), "");
}

#[test]
fn a_batyr_captures_from_afar_and_lands_anywhere_behind() {
    assert_eq!(routes("W:WK32,Y62:B35,Y1"), "32x36 32x37 32x38");
}

#[test]
fn a_batyr_must_land_where_it_can_go_on_and_any_such_square_will_do() {
    assert_eq!(routes("W:WK32,Y62:B22,34,Y1"), "32x36x15 32x38x14");
}

#[test]
fn a_jumped_piece_stays_in_the_way_until_the_move_ends() {
    assert_eq!(routes("W:WK35,Y62:B33,37,Y1"), "35x32 35x38");
}

#[test]
fn a_shatra_must_capture_and_finish_but_may_choose_the_shorter_way() {
    assert_eq!(routes("W:W32,38,46,Y62:B31,33,35,Y1"), "32x34x36 38x24");
}

#[test]
fn two_ways_round_a_ring_are_one_move() {
    let fen = "W:W32,Y62:B19,25,27,33,Y1";
    assert_eq!(routes(fen), "32x18x20x34x32 32x34x20x18x32");
    assert_eq!(position(fen).legal_moves().len(), 1);
    assert_eq!(after(fen, "32x32"), "B:W32,Y62:BY1");
}

#[test]
fn a_shatra_never_jumps_into_its_home() {
    assert_eq!(captures("W:W42,Y32:B49,Y1"), "");
    assert_eq!(captures("W:W53,Y62:B41,48,49,Y1"), "53x40x42 53x42x40");
}

#[test]
fn a_biy_or_batyr_jumps_into_its_home_only_while_that_is_open() {
    assert_eq!(captures("W:WY42:B49,Y1"), "42x53");
    assert_eq!(captures("W:WY42,62:B49,Y1"), "");
    assert_eq!(captures("W:WK42,Y32:B49,Y1"), "42x53 42x55 42x58 42x61");
    assert_eq!(captures("W:WK42,Y32,62:B49,Y1"), "");
}

#[test]
fn pieces_at_home_capture_in_any_order_and_can_be_captured() {
    assert_eq!(routes("W:W54,58,Y32:B55,Y1"), "54x56 58x53");
    assert_eq!(routes("W:W53,Y32:B49,Y1"), "53x42");
    assert_eq!(routes("B:W53,Y32:B49,Y1"), "49x55");
}

#[test]
fn when_a_shatra_or_batyr_can_capture_the_biy_may_capture_but_not_step() {
    assert_eq!(routes("W:W32,Y38,46:B31,33,Y1"), "32x34 38x24");
    assert_eq!(routes("W:WK46,Y38:B31,51,Y1"), "38x24 46x52");
}

#[test]
fn when_only_the_biy_can_capture_it_must_capture_move_or_drop() {
    assert_eq!(routes("W:WY38,46,54:B31,Y1"), "38-30 38-37 38-44 38-45 38x24");
    let at_home = "W:W32,Y53:B49,Y1";
    assert_eq!(reach_within(at_home, 53, 32..=35), [33, 34, 35]);
    assert_eq!(reach(at_home, 32), NOWHERE);
}

#[test]
fn the_biy_may_stop_after_any_jump() {
    assert_eq!(captures("W:WY32:B33,35,37,Y1"), "32x34 32x34x36 32x34x36x38");
}

#[test]
fn a_shatra_that_ends_on_the_far_row_becomes_a_batyr() {
    assert_eq!(after("W:W5,Y32:B58,Y31", "5-2 58-61"), "W:WK2,Y32:BY31,K61");
    assert_eq!(after("W:W7,Y62:B2,4,Y31", "7x1x3"), "B:WK3,Y62:BY31");
    assert_eq!(after("W:WY5,32:BY31", "5-2"), "B:WY2,32:BY31");
}

#[test]
fn passing_through_the_far_row_does_not_promote() {
    assert_eq!(after("W:W7,Y62:B2,4,6,Y31", "7x1x3x9"), "B:W9,Y62:BY31");
}

#[test]
fn jumping_the_biy_ends_the_ply_and_wins() {
    let fen = "W:W32,Y62:BY33,35";
    assert_eq!(routes(fen), "32x34");
    let game = played(fen, "32x34");
    assert_eq!(end(&game), Some((1, Some(Side::White), Reason::BiyTaken)));
    assert_eq!(game.position().legal_moves(), []);
    assert_eq!(routes("W:WK32,Y62:B22,Y34"), "32x35 32x36 32x37 32x38");
}

#[test]
fn a_player_with_no_move_loses() {
    let game = played("W:W32,54,56,57,58,61,Y62:BY60", "32-25");
    assert_eq!(end(&game), Some((1, Some(Side::White), Reason::Blocked)));
    assert_eq!(end(&played("W:W32,54,57,58,61,Y62:BY60", "32-25")), None, "60x56 is a move");
}

#[test]
fn the_third_occurrence_with_the_same_player_to_move_draws() {
    let fen = "W:W32,Y62:B31,Y1";
    let game = played(fen, &"32-33 31-30 33-32 30-31 ".repeat(2));
    assert_eq!(end(&game), Some((8, None, Reason::Repetition)));
    let turn_lost = "62-61 1-2 61-59 2-1 59-62 ".to_owned() + &"1-2 62-61 2-1 61-62 ".repeat(2);
    assert_eq!(end(&played(fen, &turn_lost)), Some((13, None, Reason::Repetition)));
}

#[test]
fn two_bare_biys_draw_after_three_plies_unless_the_last_of_them_wins() {
    let game = played("W:WY32:B33,Y1", "32x34 1-2 34-35 2-3");
    assert_eq!(end(&game), Some((4, None, Reason::TwoBiys)));
    let game = played("W:WY32:BY35", "32-33 35-34 33x35");
    assert_eq!(end(&game), Some((3, Some(Side::White), Reason::BiyTaken)));
}

#[test]
fn a_hundred_plies_draw_with_no_capture_and_no_shatra_changing_its_row() {
    for (fen, first, plies) in [
        ("W:W32,Y62:B17,Y1", "32-33", 100),
        ("W:W32,Y62:B17,Y1", "62-52", 100),
        ("W:W32,Y62:B17,Y1", "32-25", 101),
        ("W:W54,Y62:B17,Y1", "54-46", 101),
        ("W:W32,Y62:B17,33,Y1", "32x34", 101),
    ] {
        let game = idled(played(fen, first));
        assert_eq!(end(&game), Some((plies, None, Reason::NoProgress)), "{first}");
    }
}

#[test]
fn the_sign_tells_a_drop_from_a_capture_between_the_same_squares() {
    let now = position("W:WY53:B43,49,Y1");
    for (text, victims) in [("53-42", 0), ("53x42", 1), ("53-44", 0), ("53x44", 2), ("53:44", 2)] {
        assert_eq!(named(&now, text).captured().count(), victims, "{text}");
    }
    assert_eq!(now.parse_route("53 42"), Err(MoveTextError::Ambiguous));
    assert_eq!(
        named(&now, "53-42-44"),
        named(&now, "53x44"),
        "no drop fits, so the sign is a slip"
    );
}

#[test]
fn a_refused_move_names_the_rule_that_it_breaks() {
    let at = |number: u8| SHATRA.parse_square(&number.to_string()).unwrap();
    for (fen, from, to, bar) in [
        ("W:W54,55,Y32:BY1", 55, None, Some(IllegalReason::NotNextOut)),
        ("W:W54,55,Y32:BY1", 55, Some(40), Some(IllegalReason::NotNextOut)),
        ("W:W54,55,Y32:BY1", 54, Some(25), Some(IllegalReason::OwnHalf)),
        ("W:W54,55,Y32:BY1", 54, Some(40), None),
        ("W:WY53:BY1", 53, Some(25), Some(IllegalReason::OwnHalf)),
        ("W:W35,Y62:BY1", 35, Some(42), Some(IllegalReason::Backwards)),
        ("W:W35,Y62:BY1", 35, Some(21), Some(IllegalReason::TooFar)),
        ("W:W35,Y62:BY1", 35, Some(28), None),
        ("W:WK49,Y32,62:BY1", 49, Some(53), Some(IllegalReason::HomeClosed)),
        ("W:WY53,62:BY1", 53, Some(55), Some(IllegalReason::HomeClosed)),
        ("W:WY38,46:B31,Y1", 46, None, Some(IllegalReason::BiyFirst)),
        // Moving the biy would not do here, since a shatra can capture.
        ("W:W32,Y38,46:B31,33,Y1", 46, None, None),
    ] {
        assert_eq!(position(fen).illegal_reason(at(from), to.map(at)), bar, "{fen} {from} {to:?}");
    }
}
