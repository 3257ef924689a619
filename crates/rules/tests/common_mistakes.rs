//! Faults that players met in other draughts programs. Those in entering moves, the computer and
//! keeping games are tested through the app's window; those in FEN and move text in `text.rs`.
#![cfg(test)]

use shashka_rules::{Color, Game, Plies, Position, Reason, Role, Variant, pdn};

fn game(variant: Variant, fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(variant, fen).unwrap());
    for text in moves.split_whitespace() {
        assert_eq!(game.outcome(), None, "before {text}");
        game.play(&game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

fn routes(variant: Variant, fen: &str) -> Vec<String> {
    let mut routes: Vec<String> =
        game(variant, fen, "").position().legal_routes().iter().map(ToString::to_string).collect();
    routes.sort();
    routes
}

#[test]
fn a_capture_cannot_be_cut_short_and_a_man_crowned_on_the_way_stays_a_king() {
    assert_eq!(routes(Variant::RUSSIAN, "W:Wh6:Bg7,c5,d2"), ["h6xf8xb4xe1"]);
    assert_eq!(game(Variant::RUSSIAN, "W:Wh6:Bg7,c5,d2", "h6:e1").position().fen(), "B:WKe1:B");
}

#[test]
fn jumped_pieces_block_and_are_not_jumped_twice() {
    // Were the first victim lifted, the king could turn back through its square for the second.
    assert_eq!(
        routes(Variant::RUSSIAN, "W:WKd4:Bc3,e5"),
        ["d4xa1", "d4xb2", "d4xf6", "d4xg7", "d4xh8"]
    );
}

#[test]
fn a_circle_is_one_move_with_two_routes() {
    let circle = game(Variant::INTERNATIONAL, "W:WK2:B7,8,17,18", "");
    let moves = circle.position().legal_moves();
    assert_eq!(
        (moves.len(), moves[0].from(), circle.position().legal_routes().len()),
        (1, moves[0].to(), 2)
    );
}

#[test]
fn fourteen_english_routes_are_ten_moves_and_each_can_be_written() {
    let position = *game(Variant::ENGLISH, "B:W6,7,8,14,15,16,22,23,24:BK2", "").position();
    let moves = position.legal_moves();
    let to_four = moves.iter().filter(|played| Variant::ENGLISH.square_name(played.to()) == "4");
    assert_eq!((position.legal_routes().len(), moves.len(), to_four.count()), (14, 10, 4));
    for played in moves {
        assert_eq!(position.parse_move(&position.short_form(&played).unwrap()), Ok(played));
    }
}

#[test]
fn an_english_king_never_flies() {
    assert_eq!(routes(Variant::ENGLISH, "W:WK29:B18"), ["29-25"]);
    assert_eq!(routes(Variant::ENGLISH, "W:WK29:B25"), ["29x22"]);
}

#[test]
fn the_duty_to_capture_binds_the_whole_side() {
    assert_eq!(routes(Variant::RUSSIAN, "W:Wc3,g3:Bd4"), ["c3xe5"]);
}

#[test]
fn a_blocked_side_has_not_lost_while_it_is_the_opponents_turn() {
    let fen = "W:Wb4,c3:Ba5";
    assert_eq!(game(Variant::RUSSIAN, fen, "").outcome(), None);
    assert_eq!(game(Variant::RUSSIAN, fen, "b4-c5").outcome(), None);
}

#[test]
fn a_limit_of_five_moves_is_ten_plies() {
    let nine = "46-41 1-6 41-37 6-1 37-32 1-7 32-38 7-2 38-43";
    assert_eq!(game(Variant::INTERNATIONAL, "W:WK46:BK1", nine).outcome(), None);
    let end = game(Variant::INTERNATIONAL, "W:WK46:BK1", &format!("{nine} 2-7")).outcome().unwrap();
    assert_eq!((end.ply, end.reason), (Plies(10), Reason::FiveMoves));
}

#[test]
fn an_ending_is_counted_from_the_crowning_that_made_it() {
    let crowned = game(Variant::INTERNATIONAL, "W:W20:BK47", "20-14 47-36 14-10 36-47 10-5");
    assert_eq!(
        (crowned.countdown().reason, crowned.countdown().left),
        (Reason::FiveMoves, Plies(10))
    );
}

#[test]
fn a_finished_game_is_exported_with_its_result() {
    for (variant, fen, played, result) in [
        (Variant::RUSSIAN, "W:Wc3:Bd4", "c3:e5", "1-0"),
        (Variant::GIVEAWAY, "W:Wc3:Bd4", "c3:e5", "0-1"),
        (Variant::INTERNATIONAL, "B:W28:B23", "23x32", "0-2"),
        (Variant::ENGLISH, "B:W18:B15", "15x22", "1-0"),
    ] {
        assert_eq!(
            pdn::Game::from(&game(variant, fen, played)).tag("Result"),
            Some(result),
            "{variant}"
        );
    }
}

#[test]
fn an_international_man_that_passes_over_the_far_row_gets_no_crown() {
    let passed = game(Variant::INTERNATIONAL, "W:W13:B8,7,40", "13x2x11");
    let man = passed.position().pieces().find(|(_, piece)| piece.color == Color::White);
    assert_eq!(man.unwrap().1.role, Role::Man);
}
