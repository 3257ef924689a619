use super::*;
use rand::prelude::*;
use shashka_rules::Variant;
use shashka_rules::any::{self, Game, IllegalReason};

fn tap(variant: impl Into<any::Variant>, fen: &str, squares: &str) -> (MoveEntry, Tap) {
    let variant = variant.into();
    let mut entry = MoveEntry::new(Position::from_fen(variant, fen).unwrap(), false);
    let taps = squares.split(' ').map(|name| entry.tap(variant.parse_square(name).unwrap()));
    let last = taps.collect::<Vec<_>>().pop().unwrap();
    (entry, last)
}

fn completed(variant: impl Into<any::Variant>, fen: &str, squares: &str) -> String {
    match tap(variant, fen, squares).1 {
        Tap::Completed(route) => route.to_string(),
        other => panic!("{squares} gave {other:?}"),
    }
}

fn assert_every_route_can_be_tapped(position: &Position) {
    for route in position.legal_routes() {
        let mut entry = MoveEntry::new(position, false);
        let mut taps: Vec<Tap> = route.squares().map(|square| entry.tap(square)).collect();
        if entry.stop() == Some(&route) {
            taps.push(entry.tap(route.as_move().to()));
        }
        let jumps_there = |other: &Route| {
            other.as_move().is_capture() && other.hops()[0].to == route.as_move().to()
        };
        let shadowed = !route.as_move().is_capture() && entry.open_routes().any(jumps_there);
        assert!(shadowed || taps.last() == Some(&Tap::Completed(route)), "{position:?} {taps:?}");
    }
}

#[test]
fn every_route_of_every_legal_move_can_be_tapped() {
    for (variant, fen) in [
        (Variant::INTERNATIONAL, "W:WK4:B13,32,37,20"),
        (Variant::INTERNATIONAL, "W:WK2:B7,8,17,18"),
        (Variant::ENGLISH, "B:W6,7,8,14,15,16,22,23,24:BK2"),
    ] {
        assert_every_route_can_be_tapped(&Position::from_fen(variant, fen).unwrap());
    }
    let mut rng = StdRng::seed_from_u64(1);
    for (round, variant) in any::Variant::all().flat_map(|it| [it; 4]).enumerate() {
        let variant = variant.with_captures_optional(round % 2 == 1);
        let mut game = Game::new(Position::start(variant));
        while game.outcome().is_none() {
            assert_every_route_can_be_tapped(game.position());
            game.play(game.position().legal_moves().choose(&mut rng).unwrap()).unwrap();
        }
    }
}

#[test]
fn the_last_square_of_one_move_plays_all_of_it() {
    assert_eq!(completed(Variant::RUSSIAN, "W:Wh6:Bg7,c5,d2", "h6 e1"), "h6xf8xb4xe1");
}

#[test]
fn a_circular_capture_needs_its_first_hop() {
    let (variant, fen) = (Variant::INTERNATIONAL, "W:WK2:B7,8,17,18");
    assert_eq!(tap(variant, fen, "2 2").0.from(), None);
    assert_eq!(completed(variant, fen, "2 13 2"), "2x13x22x11x2");
}

#[test]
fn another_own_piece_restores_the_start_of_the_turn() {
    let (entry, _) = tap(Variant::RUSSIAN, "W:Wa1,h6:Bg7,c5,d2,b2", "h6 f8 a1");
    assert_eq!((entry.from(), entry.hops()), (Some(Square::new(0, 0)), &[][..]));
}

#[test]
fn each_wrong_touch_has_its_own_reason() {
    let (russian, brazilian) = (Variant::RUSSIAN, Variant::BRAZILIAN);
    let two_or_one = "W:Wa1,g3:Bb2,d4,f4";
    for (variant, fen, squares, refusal) in [
        (russian, "W:Wc3,g3:Bd4", "g3", Refusal::MustCapture),
        (russian, "W:Wc3,g3:Bd4", "c3 b4", Refusal::MustCapture),
        (russian, "W:We5,g3:Bd4", "g3", Refusal::MustCaptureBackwards),
        (russian, "B:We5:Bd4,h8", "h8", Refusal::MustCaptureBackwards),
        (brazilian, "W:Wa1,g5:Bb2,d4,f6", "g5", Refusal::MustTakeMost(3)),
        (brazilian, "W:Wc3:Bb4,d4,f6", "c3 a5", Refusal::MustTakeMost(2)),
        (
            brazilian.with_captures_optional(true),
            "W:Wc3:Bb4,d4,f6",
            "c3 a5",
            Refusal::MustTakeMost(2),
        ),
        (Variant::CZECH, "W:WKa1,g3:Bc3,f4,d6", "g3", Refusal::KingFirst),
        (Variant::ITALIAN, "W:WK21,24:B18,20", "24", Refusal::KingFirst),
        (Variant::ITALIAN, "W:WK22:B18,K19", "22 13", Refusal::MustTakeKings),
        (Variant::SPANISH, "W:WK1,12:B5,K15", "1", Refusal::MustTakeKings),
        (Variant::FRISIAN, "W:W46,50:B41,K44", "46", Refusal::MustTakeWorth),
        (Variant::TURKISH, "B:Wd4:Bc4,h7", "h7", Refusal::MustCapture),
        (russian, two_or_one, "a1 c3 b4", Refusal::KeepJumping),
        (russian, "W:Wa1,b2:Bh8", "a1", Refusal::PieceStuck),
        (russian, "W:Wa1:Bh8", "a1 c3", Refusal::Illegal(IllegalReason::TooFar)),
        (russian, "W:Wc3:Bh8", "c3 c5", Refusal::Illegal(IllegalReason::NotDiagonal)),
        (russian, "W:Wc3:Bh8", "c3 b2", Refusal::Illegal(IllegalReason::Backwards)),
        (russian, "W:Wc3:Bh8", "d4", Refusal::PieceFirst),
        (russian, "W:Wc3:Bd4", "c3 d4", Refusal::LandBehind),
        (russian, "W:Wc3:Bb4,d4,e5", "c3 e5", Refusal::Occupied),
        (russian, "W:WKa1:Bc3,d4", "a1 e5", Refusal::NotThere),
        (russian, "W:Wa1:Bh8", "h8", Refusal::NotYourPiece),
        (
            Variant::INTERNATIONAL,
            "W:WK4:B13,32,37,20",
            "4 15",
            Refusal::ChooseRoute(Square::new(9, 7)),
        ),
    ] {
        assert_eq!(tap(variant, fen, squares).1, Tap::Refused(refusal), "{fen} {squares}");
    }
}

#[test]
fn a_biy_stops_where_it_is_tapped_again_or_jumps_on() {
    let (shatra, fen) = (any::Variant::SHATRA, "W:WY42:BY2,35,21");
    assert_eq!(tap(shatra, fen, "42 28").1, Tap::Hopped);
    assert_eq!(completed(shatra, fen, "42 28 28"), "42x28");
    assert_eq!(completed(shatra, fen, "42 28 14"), "42x28x14");
    assert_eq!(completed(shatra, fen, "42 43"), "42-43");
}

#[test]
fn shatra_and_draughts_for_three_name_the_rule_that_a_touch_breaks() {
    let (shatra, three) = (any::Variant::SHATRA, any::Variant::THREE_PLAYER);
    for (variant, fen, squares, bar) in [
        (shatra, "W:WY42,46:BY2,35", "46", IllegalReason::BiyFirst),
        (shatra, "W:WY53,54,55:BY2", "55", IllegalReason::NotNextOut),
        (shatra, "W:WY53,54,55:BY2", "54 31", IllegalReason::OwnHalf),
        (shatra, "W:WY40,K49,62:BY2", "49 53", IllegalReason::HomeClosed),
        (shatra, "W:WY53,42:BY2", "42 49", IllegalReason::Backwards),
        (three, "W:WAc3:RBa1:BCa1", "Ac3 Ae3", IllegalReason::NotDiagonal),
        (three, "W:WAc3:RBa1:BCa1", "Ac3 Bd4", IllegalReason::TooFar),
    ] {
        assert_eq!(tap(variant, fen, squares).1, Tap::Refused(Refusal::Illegal(bar)), "{fen}");
    }
}

#[test]
fn a_crowded_position_waits_for_its_moves_and_then_takes_any_legal_route() {
    let fen = "W:WK34:B3,8,9,10,17,44,35,20,27,42,29,7,28,39,40,36,24,11,30,33";
    let position =
        shashka_rules::any::Position::from_fen(shashka_rules::Variant::FRISIAN, fen).unwrap();
    let (mut entry, from) =
        (MoveEntry::new(position, false), position.variant().parse_square("34").unwrap());
    assert_eq!(
        (entry.waits_for(), entry.tap(from), entry.from()),
        (Some(position), Tap::Noted, None)
    );
    position.prepare_moves();
    entry.refresh();
    entry.tap(from);
    // The last of the hops on offer is seldom one of those that were listed at first.
    let route = loop {
        let next = entry.open_routes().map(|route| route.hops()[entry.hops().len()].to).max();
        match entry.tap(next.unwrap()) {
            Tap::Completed(route) => break route,
            tap => assert_eq!(tap, Tap::Hopped),
        }
    };
    assert!(!entry.all_routes().contains(&route) && position.play(route.as_move()).is_ok());
}

#[test]
fn a_move_may_be_typed_as_a_score_sheet_has_it() {
    let typed = |fen: &str, text: &str| {
        let mut entry = MoveEntry::new(Position::from_fen(Variant::RUSSIAN, fen).unwrap(), false);
        match entry.touch(&Touch::Text(text.into()))? {
            Tap::Completed(route) if entry.may_begin_move(text) => Ok(route.to_string()),
            other => panic!("{other:?}"),
        }
    };
    for text in ["c3d4", "cd4", "c-d4"] {
        assert_eq!(typed("W:Wc3,e3:Bh8", text), Ok("c3-d4".into()));
    }
    assert_eq!(typed("W:Wc3:Bd4", "c:e5"), Ok("c3xe5".into()));
    assert_eq!(typed("W:Wc3,Kc5:Bh8", "cd4"), Err(MoveTextError::Ambiguous));
    assert_eq!(typed("W:Wc3:Bh8", "ed4"), Err(MoveTextError::Syntax));
}
