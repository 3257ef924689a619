//! FEN and move text: what is accepted, and what each refusal says.
#![cfg(test)]

use shashka_rules::{IllegalMove, MoveTextError, Position, Variant};

fn international(fen: &str) -> Position {
    Position::from_fen(Variant::INTERNATIONAL, fen).unwrap()
}

#[test]
fn a_fen_is_read_as_people_write_it() {
    for fen in [
        "W:W31-33,K4:B1,2",
        "W:B1-2:WK4,31,32,33.",
        " w : w 31 - 33 , k4 , : b 01,02 \r\n",
        "W:WK4-4,33,32,31:B2,1",
    ] {
        assert_eq!(international(fen).fen(), "W:WK4,31,32,33:B1,2", "{fen:?}");
    }
    assert_eq!(international("B:W50:B").fen(), "B:W50:B");
    let capitals = Position::from_fen(Variant::RUSSIAN, "W:WKC3,A1:BB8").unwrap();
    assert_eq!(capitals.fen(), "W:Wa1,Kc3:Bb8");
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    let long = format!("W:W{}:B", "1-50,".repeat(1000));
    for (fen, cause) in [
        ("", "starts with W or B"),
        ("X:W31:B1", "not \"X\""),
        ("W:W31", "one list for each side"),
        ("W:W31:W32", "one list for each side"),
        ("W:W51:B1", "\"51\" is not a playing square"),
        ("W:W0:B1", "\"0\" is not"),
        ("W:W+31:B1", "\"+31\" is not"),
        ("W:W40-31:B1", "\"40-31\" is not"),
        ("W:W1-99999999999:B", "is not a playing square"),
        ("W:Wё:B1", "\"ё\" is not"),
        ("W:W31:B31", "square 31 is named twice"),
        ("W:W4:B49", "a man on 4 would be a king; a man on 49 would be a king"),
        (&long, "at most 4096 bytes"),
    ] {
        let error = Position::from_fen(Variant::INTERNATIONAL, fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen:?} gave {error:?}");
    }
    for light_or_outside in ["a2", "b1", "i1", "a9", "i2"] {
        let fen = format!("W:WK{light_or_outside}:B");
        assert!(Position::from_fen(Variant::RUSSIAN, &fen).is_err(), "{fen}");
    }
}

#[test]
fn a_capture_that_fits_two_moves_is_never_guessed_and_is_written_in_full() {
    let position = international("W:WK4:B13,32,37,20");
    let Err(MoveTextError::Ambiguous(routes)) = position.parse_move("4x15") else {
        panic!("4x15 fits two moves");
    };
    let mut written: Vec<_> =
        routes.iter().map(|route| position.short_form(route.as_move()).unwrap()).collect();
    written.sort();
    assert_eq!(written, ["4x27x38x15", "4x31x42x15"]);
    assert_eq!(position.parse_move("4x27x15"), position.parse_move("4x27x38x15"));
}

#[test]
fn text_that_names_no_move_says_why() {
    let start = Position::start(Variant::RUSSIAN);
    assert_eq!(start.parse_move("c3-c5"), Err(MoveTextError::Illegal));
    for text in ["", "c3", "c3-c4", "c3-ё4", "hello"] {
        assert_eq!(start.parse_move(text), Err(MoveTextError::Syntax), "{text:?}");
    }
}

#[test]
fn a_move_cannot_be_played_twice_or_in_another_variant() {
    let position = international("W:WK2,25:B14,15,16");
    let played = position.parse_move("25-20").unwrap();
    assert_eq!(position.play(&played).unwrap().play(&played), Err(IllegalMove));

    let russian = Position::start(Variant::RUSSIAN).parse_move("c3-d4").unwrap();
    assert_eq!(Position::start(Variant::BRAZILIAN).play(&russian), Err(IllegalMove));
}

#[test]
fn a_turkish_board_too_crowded_to_list_the_moves_of_is_refused() {
    let squares = Variant::TURKISH.squares().into_iter().filter(|at| (at.file + at.rank) % 2 == 1);
    let kings: Vec<String> = squares.map(|at| format!("K{at}")).collect();
    let read = |count: usize| {
        Position::from_fen(Variant::TURKISH, &format!("W:WKa1:B{}", kings[..count].join(",")))
    };
    assert!(read(16).is_ok());
    assert_eq!(read(17).unwrap_err().to_string(), "a side has more than 16 pieces");
}
