//! The boards with holes, rule by rule.
#![cfg(test)]

mod support;

use shashka_rules::{Color, Position, Reason, Variant, pdn};
use support::{end, idled, named, played, position, routes};

const BOARDS: [Variant; 3] = [Variant::RING, Variant::ISLANDS, Variant::CROSS];

#[test]
fn nothing_stands_on_a_hole() {
    for (variant, holes) in BOARDS.into_iter().zip(["d4 e5", "d4 g5", "a1 b2 i1 j2 a9 b10 i9 j10"])
    {
        let whole = usize::from(variant.width() * variant.height() / 2);
        assert_eq!(variant.squares().len(), whole - holes.split(' ').count(), "{variant}");
        for hole in holes.split(' ') {
            let error = Position::from_fen(variant, &format!("W:WK{hole}:B")).unwrap_err();
            assert!(error.to_string().contains("is not a playing square"), "{hole}: {error}");
        }
    }
}

#[test]
fn white_begins_with_twelve_fifteen_or_sixteen_men() {
    for (start, men) in BOARDS.map(Position::start).into_iter().zip([12, 15, 16]) {
        assert_eq!(start.turn(), Color::White);
        assert_eq!(Color::BOTH.map(|color| start.count(color)), [men; 2], "{start:?}");
    }
}

#[test]
fn a_man_does_not_step_into_a_hole() {
    assert_eq!(routes(Variant::RING, "W:Wc3:Bh8"), "c3-b4");
    assert_eq!(routes(Variant::ISLANDS, "B:Wa1:Bh6"), "h6-i5");
    assert_eq!(routes(Variant::CROSS, "W:Wb8:Bj8"), "b8-c9");
}

#[test]
fn a_king_does_not_slide_across_a_hole() {
    assert_eq!(routes(Variant::RING, "W:WKa1:Bb8"), "a1-b2 a1-c3");
    assert_eq!(routes(Variant::ISLANDS, "B:Wa1:BKj8"), "j8-h6 j8-i7");
}

#[test]
fn a_capture_neither_lands_in_a_hole_nor_crosses_one() {
    assert_eq!(routes(Variant::RING, "W:Wb2:Bc3"), "b2-a3");
    assert_eq!(routes(Variant::ISLANDS, "W:WKa1:Be5"), "a1-b2 a1-c3");
    assert_eq!(routes(Variant::ISLANDS, "W:WKa1:Bb2"), "a1xc3");
}

#[test]
fn capturing_is_compulsory_goes_backwards_and_is_a_free_choice() {
    assert_eq!(routes(Variant::RING, "W:Wa1,b4,h2:Bc3,g3,g5"), "b4xd2 h2xf4xh6");
}

#[test]
fn a_man_is_crowned_wherever_no_square_lies_ahead() {
    for (variant, white, black) in [
        (Variant::RING, "b8 d8 f8 h8", "a1 c1 e1 g1"),
        (Variant::ISLANDS, "b8 d8 f8 h8 j8", "a1 c1 e1 g1 i1"),
        (Variant::CROSS, "d10 f10 h10 j8", "a3 c1 e1 g1"),
    ] {
        for (fen, wanted) in [("W:W?:B", white), ("B:W:B?", black)] {
            let with_man = |at: String| Position::from_fen(variant, &fen.replace('?', &at)).ok();
            let steps = variant.squares().into_iter().filter_map(|at| with_man(at.to_string()));
            let crownings = steps.flat_map(|it| it.legal_moves()).filter(|it| it.crowns());
            let mut squares: Vec<String> = crownings.map(|it| it.to().to_string()).collect();
            squares.sort();
            squares.dedup();
            assert_eq!(squares.join(" "), wanted, "{variant}");
        }
    }
}

#[test]
fn a_man_crowned_in_a_capture_goes_on_as_a_king() {
    assert_eq!(routes(Variant::CROSS, "W:Wb8:Bc9,g7"), "b8xd10xh6 b8xd10xi5 b8xd10xj4");
    assert!(named(&position(Variant::CROSS, "W:Wh6:Bi7"), "h6xj8").crowns());
}

#[test]
fn the_third_occurrence_draws() {
    for variant in BOARDS {
        let game = played(variant, "W:WKe1:BKa7", &"e1-d2 a7-b8 d2-e1 b8-a7 ".repeat(2));
        assert_eq!(end(&game), Some((8, None, Reason::Repetition)), "{variant}");
    }
}

#[test]
fn thirty_idle_plies_draw_and_no_russian_ending_comes_sooner() {
    let fen = "W:WKe1:BKa7";
    assert_eq!(end(&idled(played(Variant::RUSSIAN, fen, ""))), Some((10, None, Reason::Balance)));
    for variant in BOARDS {
        let game = idled(played(variant, fen, ""));
        assert_eq!(end(&game), Some((30, None, Reason::NoProgress)), "{variant}");
    }
}

#[test]
fn a_file_that_names_no_rules_is_never_taken_for_a_board_with_holes() {
    let game = pdn::Reader::new("1. a3-b4 h6-g5 *".as_bytes()).next().unwrap().unwrap();
    let guess = game.warnings()[0].to_string();
    assert!(guess.contains("brazilian") && !guess.contains("ring"), "{guess}");
}
