//! Games as people paste them and sites export them.
#![cfg(test)]

use serde_json::Value;
use shashka_rules::any::{Item, PdnGame, Side};
use shashka_rules::pdn::{ReadError, Reader, Topic};
use shashka_rules::{Position, Variant};

fn read(file: impl AsRef<[u8]>) -> Vec<PdnGame> {
    Reader::new(file.as_ref()).any_games().map(Result::unwrap).collect()
}

fn one(file: &str) -> PdnGame {
    let mut games = read(file);
    assert_eq!((games.len(), games[0].error()), (1, None), "{file}");
    games.remove(0)
}

fn warns(game: &PdnGame, topic: Topic) -> bool {
    game.warnings().iter().any(|warning| warning.topic() == topic)
}

#[test]
fn each_sample_has_its_expected_reading_and_keeps_it_when_written_again() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/pasted");
    let expected: Value = serde_json::from_str(include_str!("data/pasted/expected.json")).unwrap();
    for (name, wanted) in expected.as_object().unwrap() {
        let games = read(std::fs::read(format!("{folder}/{name}")).unwrap());
        assert_eq!(games.len(), wanted["games"], "{name}");
        for game in [&games[0], &one(&games[0].to_string())] {
            let replay = game.replay();
            assert_eq!(game.error(), None, "{name}");
            assert_eq!(game.variant().id(), wanted["variant"], "{name}");
            assert_eq!(replay.plies.0, wanted["plies"], "{name}");
            if let Some(fen) = wanted["fen"].as_str() {
                assert_eq!(replay.position.fen(), fen, "{name}");
            }
            for (tag, value) in wanted["tags"].as_object().into_iter().flatten() {
                assert_eq!(game.tag(tag), value.as_str(), "{name}");
            }
        }
    }
}

#[test]
fn a_position_above_the_moves_is_read_in_each_books_manner() {
    for (text, fen) in [
        ("White: king a1, men c3, g3.\nBlack: men a7, b6.\nWhite to play.", "W:WKa1,c3,g3:Ba7,b6"),
        (
            "Черные (2): а7, b6. Белые (3): дамки a1, c3; простая g3. Ход чёрных.",
            "B:WKa1,Kc3,g3:Ba7,b6",
        ),
        (
            "Задача 12\nБелые: Дa1, c3 (дамка),\ng3, h2.\nЧерные: a7, b6\nБелые начинают",
            "W:WKa1,Kc3,g3,h2:Ba7,b6",
        ),
        ("Oqlar: damka a1, c3. Qoralar: a7, b6. Qoralar yuradi.", "B:WKa1,c3:Ba7,b6"),
        ("FEN: B:WKa1, c3:Ba7, b6", "B:WKa1,c3:Ba7,b6"),
        ("Problem 3. \"B:WKa1,c3:Ba7,b6:H0:F1\"", "B:WKa1,c3:Ba7,b6"),
    ] {
        let first = if fen.starts_with('W') { "1. c3-d4" } else { "1... b6-a5" };
        for file in [
            format!("{text}\n{first}"),
            format!("{text} {first}"),
            format!("{text}\n[White \"A\"]\n{first}"),
        ] {
            let game = one(&file);
            assert_eq!((game.start().fen().as_str(), game.replay().plies.0), (fen, 1), "{file}");
            assert!(warns(&game, Topic::GuessedPosition), "{file}");
        }
    }
    let dutch = one("Zwart: 3 schijven op 8, 9, 14 en dam op 1\nWit: 31-33, dam 46\n1. 32-27");
    assert_eq!(dutch.start().fen(), "W:W31,32,33,K46:BK1,8,9,14");
}

#[test]
fn each_position_begins_a_game_of_its_own() {
    for file in [
        "W:Wc3:Bb6\n1. c3-d4\nW:We3:Bb6\n1. e3-f4",
        "Белые: c3, a1; черные: b6, h8.\nc3-d4\n\nБелые: e3, a1;\nчерные: b6, h8.\ne3-f4",
    ] {
        let games = read(file);
        let plies: Vec<_> =
            games.iter().map(|it| (it.replay().plies.0, it.tag("FEN").is_some())).collect();
        assert_eq!(plies, [(1, true); 2], "{file}");
    }
}

#[test]
fn an_unreadable_position_or_move_is_an_error_and_a_title_is_not() {
    for (file, topic) in [
        ("Fehér: a1, c3, g3; fekete: a7, b6\n1. c3-d4 b6-a5", Topic::Position),
        ("Белые: a1, c3, g3\n1. c3-d4 b6-a5", Topic::Position),
        ("1. c3-d4 b6-a5 2. q3-h4 7б-Ж5 3. b2-c3", Topic::IllegalMove),
    ] {
        assert_eq!(read(file)[0].error().map(|it| it.topic()), Some(topic), "{file}");
    }
    let titled = one("Белые: Иванов, 12 лет. Черные: Петров, 11 лет\n1. c3-d4 b6-a5");
    assert!(titled.tag("FEN").is_none() && warns(&titled, Topic::NotPdn));
}

#[test]
fn moves_in_other_forms_give_the_same_game() {
    let clean = one("1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14").replay().position;
    for text in [
        "1. З2-28 l9-2З 2. 28xl9 14x23 3. 37-32 1O-14",
        "32-28 (19-23!) 28x19 (14x23) 37-32 (10-14)",
        "1. 32x28 19-23 2. 28x19x23 14x23x19 3. 37-32 10-14",
        "1. 32-28 19-23 [of 18-23,\nen dan 33-29] 2. 28x19 14x23 3. 37-32 [White hesitated] 10-14",
    ] {
        assert_eq!(one(text).replay().position, clean, "{text}");
    }
    let variation = one("1. 32-28 (1. 31-27) 19-23 (1... 18-23) (19-24)");
    assert_eq!(variation.replay().plies.0, 2);
}

#[test]
fn the_first_player_at_the_bottom_keeps_name_and_result() {
    for tags in [
        "[P1 \"a\"][P2 \"b\"][P1Elo \"9\"][Variant \"Pool\"]",
        "[White \"a\"][Black \"b\"][WhiteElo \"9\"][GameType \"21\"]",
    ] {
        let game = one(&format!("{tags}[Result \"1-0\"] 1. a3-b4 f6-e5"));
        assert_eq!(
            [game.tag("Black"), game.tag("White"), game.tag("BlackElo")],
            ["a", "b", "9"].map(Some)
        );
        assert_eq!(game.winner(), Some(Some(Side::Black)), "{tags}");
    }
}

#[test]
fn the_board_decides_a_result_and_shows_the_order_of_the_whole_file() {
    let game = |result, moves| format!("[Result \"{result}\"][GameType \"21\"]{moves} *\n\n");
    let resigned = game("1-0", "1. 11-15").repeat(200);
    let white_wins = "[FEN \"B:W23:B15\"] 1. 15-18 23x14";
    for (result, winner) in [("1-0", Side::White), ("0-1", Side::Black)] {
        let games = read([resigned.clone(), game(result, white_wins), resigned.clone()].concat());
        assert_eq!(games[200].winner(), Some(Some(Side::White)));
        for game in [&games[0], &games[400]] {
            assert_eq!(game.winner(), Some(Some(winner)));
            assert_eq!(warns(game, Topic::Result), winner == Side::White);
        }
    }
    for result in ["0-1", "1/2-1/2"] {
        let russian =
            one(&format!("[Result \"{result}\"][GameType \"25\"][FEN \"W:Wc3:Bd4\"] 1. c3:e5"));
        assert!(russian.winner() == Some(Some(Side::White)) && warns(&russian, Topic::Result));
    }
    let giveaway = one("[Result \"0-1\"][FEN \"W:Wc3:Bd4\"] 1. c3:e5");
    assert_eq!((giveaway.variant().id(), giveaway.tag("Result")), ("giveaway", Some("0-1")));
}

#[test]
fn a_name_far_into_a_file_is_decoded_and_what_cannot_be_is_told() {
    let late = "[White \"Смирнов\"][Black \"Орлова\"] 1. c3-d4 *";
    let file =
        [&"1. c3-d4 *\n".repeat(30_000).into_bytes(), &*encoding_rs::WINDOWS_1251.encode(late).0]
            .concat();
    assert_eq!(read(file).last().unwrap().tag("Black"), Some("Орлова"));

    let mixed = read([b"\xEF\xBB\xBF[White \"".as_slice(), b"\xD0\"] 1. c3-d4"].concat());
    assert!(warns(&mixed[0], Topic::LostLetters));
    let unmarked: Vec<u8> = "1. 32-28 *".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(matches!(Reader::new(&unmarked[..]).next(), Some(Err(ReadError::NotText))));
}

#[test]
fn a_fen_is_read_alike_in_a_tag_and_alone() {
    for fen in ["W:W29,K22:B1:H0:F1", "[FEN \"W:Wa1,Kc3:Bb8:H0:F21:+0+0\"]", "?:Wа1,Кс3:Bb8."] {
        assert_eq!(Position::from_fen(Variant::RUSSIAN, fen).unwrap().fen(), "W:Wa1,Kc3:Bb8");
    }
}

#[test]
fn only_an_export_changes_a_comments_breaks_and_braces() {
    let mut game = one("1. c3-d4 {First.\n\nSecond.} *");
    assert_eq!(game.items()[1], Item::Comment("First.\n\nSecond.".into()));
    let items =
        vec![game.items()[0].clone(), Item::comment("a {set}\r\n[Event \"x\"]\n\n1. e3-f4")];
    assert!(game.set_items(items.clone()));
    assert_eq!(items[1], Item::Comment("a {set}\n[Event \"x\"]\n\n1. e3-f4".into()));
    assert_eq!(PdnGame::from_stored(&game.to_stored()).unwrap().items(), items);
    assert!(game.to_string().contains("{a {set) [Event \"x\"] 1. e3-f4}"));
}

#[test]
fn a_line_of_players_belongs_to_the_game_below_it() {
    let games = read(
        "Jansen - De Vries 2-0\n1. 32-27 17-21\n\n2. Smit — van der Wal 0-2\n1. 31-26 18-22\n\nA. Kos - Lem\n1. 32-28",
    );
    let tags: Vec<_> = games
        .iter()
        .map(|it| ["White", "Black", "Result"].map(|tag| it.tag(tag).unwrap()))
        .collect();
    assert_eq!(
        tags,
        [["Jansen", "De Vries", "2-0"], ["Smit", "van der Wal", "0-2"], ["A. Kos", "Lem", "*"]]
    );
    assert_eq!(
        one("Tinsley - Long\n1. 11-15 23-19 2. 8-11 22-17 3. 9-13 17-14 4. 10x17 21x14")
            .replay()
            .plies
            .0,
        8
    );
    assert_eq!(
        one("1. 32-28 19-23\n\nThis is sharp - White must take\n2. 28x19").replay().plies.0,
        3
    );
}

#[test]
fn lists_of_pieces_are_read_whole_or_say_what_they_left_out() {
    for (text, fen) in [
        ("Белые: a1, c3; черные: а7, Ь6, f6, hб.\n1. c3-d4", "W:Wa1,c3:Ba7,b6,f6,h6"),
        ("Wit: 32, 36 t/m 38\nZwart: 17\n1. 32-28", "W:W32,36,37,38:B17"),
        ("White: 32 and 33, and a king on 46. Black: 17.\n1. 32-28", "W:W32,33,K46:B17"),
        ("Wit 2 schijven op 32, 38.\nZwart 1 schijf op 17.\n1. 32-28", "W:W32,38:B17"),
        ("[Position \"W:W32,38:B17\"]\n1. 32-28", "W:W32,38:B17"),
    ] {
        assert_eq!(one(text).start().fen(), fen, "{text}");
    }
    let game = one("White: 32, 33, perhaps 46. Black: 17.\n1. 32-28");
    assert!(game.warnings().iter().any(|it| it.excerpt() == "46"));
    assert!(warns(&one("[GameType \"20\"]\n{W:W32,33:B17}\n1. 32-27 17-21"), Topic::NotPdn));
}

#[test]
fn two_games_are_not_taken_for_one_nor_one_for_two() {
    for (text, plies) in [
        (
            "Diagram 1\nWit: 32, 33\nZwart: 17, 18\n\nDiagram 2\nWit: 40, 45\nZwart: 6, 7",
            &[0, 0][..],
        ),
        (
            "№1\nБелые: a1, c3; черные: a7, h6.\n\n№2\nБелые: c3, e3; черные: b6, f6.\n1. c3-d4",
            &[0, 1],
        ),
        ("1) 32-28 19-23\n2) 28x19 14x23\n\n1) 31-27 17-21", &[4, 2]),
        (
            "[White \"A\"]\n[Black \"B\"]\n\n[Event \"2\"]\n[White \"C\"]\n[Black \"D\"]\n1. 32-27 *",
            &[0, 1],
        ),
        ("1. 32-27 17-21 2. 34-29 21x32 stand 1-1 3. 38x27 20-24 2-0", &[6]),
        ("1. 32-27 17-21 55% 2. 34-29 21x32", &[4]),
    ] {
        let games = read(text);
        assert_eq!(games.iter().map(|it| it.replay().plies.0).collect::<Vec<_>>(), plies, "{text}");
        assert!(games.iter().all(|it| it.error().is_none()), "{text}");
        assert!(games[0].tag("Event").is_none(), "{text}");
    }
    assert!(warns(&one("[GameType \"20\"] 1. 32-27 17-21 % 2. 34-29 21x32"), Topic::NotPdn));
    assert!(warns(&one("[GameType \"20\"] 1. 32-28 17-21\n\n1. 34-30"), Topic::Numbering));
}

#[test]
fn tags_that_name_two_variants_are_settled_by_the_moves_with_a_warning() {
    for (name, moves, variant) in
        [("Frisian", "32-28", "frisian"), ("Russian", "32-28", "international")]
    {
        let game = one(&format!("[Variant \"{name}\"][GameType \"20\"] 1. {moves} 19-23"));
        assert!(game.variant().id() == variant && warns(&game, Topic::Tag), "{name}");
    }
}
