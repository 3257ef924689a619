//! PDN as people save it.
#![cfg(test)]

use encoding_rs::{Encoding, IBM866, WINDOWS_1251, WINDOWS_1252};
use shashka_rules::any::{self, PdnGame, Side};
use shashka_rules::pdn::{self, Game, Item, ReadError, Reader};
use shashka_rules::{Color, Position, Variant};
use std::io::Read;

const RUSSIAN: &str = include_str!("data/russian.pdn");
const INTERNATIONAL: &str = include_str!("data/international.pdn");

fn read(file: impl AsRef<[u8]>) -> Vec<Game> {
    Reader::new(file.as_ref()).map(Result::unwrap).collect()
}

fn one(file: &str) -> Game {
    let mut games = read(file);
    assert_eq!(games.len(), 1, "{file}");
    games.remove(0)
}

fn clean(file: impl AsRef<[u8]>) -> String {
    read(file).iter().map(Game::to_string).collect::<Vec<_>>().join("\n")
}

/// The body as it is written again, on one line.
fn body(game: &impl ToString) -> String {
    game.to_string().split_once("\n\n").unwrap().1.replace('\n', " ").trim().into()
}

fn warns(game: &Game, part: &str) -> bool {
    game.warnings().iter().any(|warning| warning.to_string().contains(part))
}

#[test]
fn the_samples_give_the_same_games_however_they_are_saved() {
    let legacy: [&[&'static Encoding]; 2] = [&[WINDOWS_1251, IBM866], &[WINDOWS_1252]];
    for (sample, legacy) in [RUSSIAN, INTERNATIONAL].into_iter().zip(legacy) {
        let texts = [
            sample.to_owned(),
            sample.replace('\n', "\r\n"),
            sample.replace('\n', "\r"),
            sample.replace('\n', " "),
            sample.replace('\n', " \t\n\n  "),
            sample.replace("[", "[ ").replace("\"]", "\" ]").replace(". ", ".\u{A0} "),
            sample.trim_end().trim_end_matches('*').to_owned() + "\u{1A}",
            format!("Club games 2023-2024\n10-12 May, final (2-0 win)\n\n{sample}"),
        ];
        for text in texts {
            let marked = format!("\u{FEFF}{text}");
            let mut files = vec![text.clone().into_bytes(), marked.clone().into_bytes()];
            files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
            files.extend(legacy.iter().map(|encoding| encoding.encode(&text).0.into_owned()));
            for file in files {
                assert_eq!(clean(&file), sample, "{}", String::from_utf8_lossy(&file));
            }
        }
    }
}

#[test]
fn a_guessed_encoding_or_variant_is_owned_up_to() {
    assert!(read(RUSSIAN).iter().all(|game| game.warnings().is_empty()));
    assert!(warns(&read(IBM866.encode(RUSSIAN).0)[0], "read as IBM866"));
    let short = one("1. c3-d4 f6-g5");
    assert!(short.variant() == Variant::RUSSIAN && warns(&short, "they fit brazilian"));
    assert_eq!(one("1. 11-15 22-18 2. 15x22").variant(), Variant::ENGLISH);
    assert_eq!(one("[Gametype \"100\"] 1. 32-28").variant(), Variant::INTERNATIONAL);
}

#[test]
fn most_of_a_files_games_decide_its_variant() {
    let games = read("1. 32-28 * 1. 11-15 * 1. 9-14 22-18 * [GameType \"25\"] 1. c3-d4 *");
    let found: Vec<_> =
        games.iter().map(|game| (game.variant().id(), game.error().is_some())).collect();
    assert_eq!(
        found,
        [("english", true), ("english", false), ("english", false), ("russian", false)]
    );
}

#[test]
fn every_way_of_writing_russian_moves_is_read() {
    for text in [
        "1. c3-d4 f6-e5 2. d4xf6 g7:e5",
        "1.c3d4 f6e5 2.d4f6 g7e5",
        "1. cd4 fe5 2. d:f6 ge5",
        "1. C3-D4 F6-E5 2. D4-F6 G7XE5",
        "1. с3-d4 f6-е5 2. d4хf6 g7хе5",
        "1. 22-18 11-15 2. 18:11 08:15",
        "1 c3 - d4 1... f6–e5\n2.\nd4: f6 g7×e5",
    ] {
        let named = format!("[White \"Смирнов\"]\n{}", text.replace('×', "x"));
        for file in [text.as_bytes(), &WINDOWS_1251.encode(&named).0] {
            let game = Reader::new(file).with_variant(Variant::RUSSIAN).next().unwrap().unwrap();
            assert_eq!(body(&game), "1. c3-d4 f6-e5 2. d4:f6 g7:e5 *", "{text}");
        }
    }
}

#[test]
fn every_spelling_of_a_result_is_read_and_written_in_the_variants_own() {
    for (spellings, russian, international) in [
        (&["1-0", "2-0", "2:0", "1 - 0"][..], "1-0", "2-0"),
        (&["0-1", "0-2", "0:2", "0–1"], "0-1", "0-2"),
        (&["1/2-1/2", "1-1", "1:1", "½-½", "0.5-0.5", "1/2"], "1/2-1/2", "1-1"),
        (&["0-0"], "0-0", "0-0"),
        (&["*", ""], "*", "*"),
    ] {
        for spelling in spellings {
            assert_eq!(
                one(&format!("1. c3-d4 {spelling}")).tag("Result"),
                Some(russian),
                "{spelling}"
            );
            assert_eq!(
                one(&format!("[Result \"{spelling}\"] 1. 32-28 *")).tag("Result"),
                Some(international)
            );
        }
    }
    let delft = one("[Result \"4-6\"]\n1. 32-28 4-6");
    assert_eq!((delft.tag("Result"), delft.error()), (Some("4-6"), None));
    assert_eq!(one("[GameType \"20\"][FEN \"W:WK1:B30\"] 1-18 30-35 18-1 1-1").replay().plies.0, 3);
    assert!(warns(&one("[Result \"1-0\"] 1. c3-d4 0-1"), "differs from the Result tag"));
}

#[test]
fn an_illegal_move_names_its_line_and_cause_and_the_other_games_load() {
    for (moves, cause) in [
        ("1. 32-28 19-23 2. 31-27", "31-27 is illegal in international: White must capture: 28x19"),
        ("1. 32-23", "that piece can only play 32-27 or 32-28"),
        ("1. 19-23", "White is to move, and has no piece on 19"),
        ("1. 46-41", "that piece has no move"),
        ("1. 32-57", "a square that International draughts does not have"),
        ("/FEN \"W:W32:B27,28,19\"/ 1. 32x21", "another capture takes priority: 32x23x14"),
        ("/FEN \"W:W4:B49\"/", "a man on 4 would be a king"),
    ] {
        let file = format!(
            "[GameType \"20\"]\r\n\r\n{moves} {{kept}} 2-0\r\n[GameType \"25\"] 1. c3-d4 *"
        );
        let games = read(&file);
        let error = games[0].error().unwrap();
        assert!(error.line() == 3 && error.to_string().contains(cause), "{error}");
        assert!(body(&games[0]).contains("kept") && one(&games[0].to_string()).error().is_none());
        assert_eq!((games[1].error(), games[1].replay().plies.0), (None, 1));
    }
    assert!(
        one("[GameType \"0\"] 1. e4 e5").error().unwrap().to_string().contains("does not play")
    );
}

#[test]
fn a_capture_that_fits_two_moves_is_settled_by_what_follows_or_warned_of() {
    let start = "[GameType \"20\"][FEN \"W:WK4:B13,32,37,20\"]";
    for (reply, route) in [("32-38", "4x31x42x15"), ("37-41", "4x27x38x15")] {
        let game = one(&format!("{start} 1. 4x15 {reply}"));
        assert!(body(&game).starts_with(&format!("1. {route}")) && game.warnings().is_empty());
    }
    assert!(warns(&one(&format!("{start} 1. 4x15")), "4x15 fits more than one move"));

    // Two squares are the whole route of the single jump, though a longer capture has the same ends.
    let both = one("[GameType \"25\"][FEN \"W:We3:Bb2,b4,d2,d4,f2\"] 1. e3:g1");
    assert!(both.replay().position.count(Color::Black) == 4 && both.warnings().is_empty());
}

#[test]
fn what_is_not_pdn_is_warned_of_and_kept_as_a_comment() {
    let game = one(
        "[GameType \"21\"][Empty] [\n1. 11-15* 23-19(?) 2. 8-11Red was late (5-14 9-13) % so } be it\n2... 22-17 (a note) 1-0 {after}",
    );
    let kept = "1. 11-15 $7 23-19? 2. 8-11 {Red was late} {5-14 9-13} {so ) be it} 2... 22-17 {a note} {after} *";
    assert_eq!(body(&game), kept);
    assert!(warns(&game, "\"[Empty]\" is not PDN") && warns(&game, "part of a variation"));
}

#[test]
fn an_unclosed_comment_or_variation_costs_only_its_own_game() {
    for (opener, warning) in [("{", "comment is not closed"), ("(", "variation is not closed")] {
        let games =
            read(format!("[Event \"a\"]\n1. c3-d4 {opener} 1. a3-b4\n\n[Event \"b\"]\n1. g3-h4 *"));
        assert!(games.len() == 2 && warns(&games[0], warning) && games[1].replay().plies.0 == 1);
    }
}

#[test]
fn a_variation_written_before_its_move_is_put_after_it() {
    let game = one("1. c3-d4 (1... b6-a5) (see game 12.) f6-g5! 2. b2-c3");
    assert_eq!(body(&game), "1. c3-d4 {see game 12.} 1... f6-g5! (1... b6-a5) 2. b2-c3 *");
}

#[test]
fn games_stay_apart_however_their_ends_are_left_out() {
    for file in [
        "1. c3-d4 b6-a5\n\n1. e3-f4 h6-g5",
        "[GameType \"25\"]\n1. c3-d4 b6-a5*\n1. e3-f4 h6-g5*",
        "[White \"A\"]\n1. c3-d4 b6-a5 {oops 1-0\n\n  [White \"B\"]\n1. e3-f4 h6-g5",
        "1. c3-d4 b6-a5 (1... f6-g5 1-0\n\n1. e3-f4 h6-g5",
        "[Event \"a\"]\n[Result \"2-0\"]\n[Event \"b\"]\n1. e3-f4 h6-g5",
    ] {
        let games = read(file);
        assert_eq!((games.len(), body(&games[1]).as_str()), (2, "1. e3-f4 h6-g5 *"), "{file}");
        assert_eq!(games[1].tag("Result"), Some("*"), "{file}");
    }
    assert!(warns(&one("1. c3-d4 b6-a5 7. e3-f4"), "move 7 follows move 1"));
}

#[test]
fn words_around_a_game_stay_with_that_game() {
    let games = read("Иванов - Петров\n1. c3-d4 ± 1-0 on time\n{A pity.}\n\n{Next.} 1. e3-f4");
    assert_eq!(body(&games[0]), "{Иванов - Петров} 1. c3-d4 {± on time} {A pity.} *");
    assert_eq!(body(&games[1]), "{Next.} 1. e3-f4 *");
}

#[test]
fn tags_and_moves_typed_by_hand_are_understood() {
    let game = one(
        "[GameType 26]\n[White \"Ivanov]\n[FEN \"W:Wa1:Bb2,d4,h8\"\n34. a:c3:e5, h8-g7; 35. е5-д6",
    );
    assert_eq!((game.variant(), game.tag("White")), (Variant::BRAZILIAN, Some("Ivanov")));
    assert_eq!(body(&game), "34. a1xe5 h8-g7 35. e5-d6 *");
    assert!(warns(&game, "lacks a quote"));
    assert_eq!(body(&one("[FEN \"W:W46:B41,32,1\"] 1. 46 x 37 x 28")), "1. 46x28 *");
    assert_eq!(body(&one("[GameType \"23,B,8,8,A1,1\"] 1. a3-b4 h6-g5")), "1. 12-16 21-17 *");
}

#[test]
fn games_of_tags_alone_stay_apart() {
    let games = read("[Event \"1\"]\n[FEN \"W:Wa1:Bb8\"]\n\n[Event \"2\"]\n[FEN \"B:W29:BK1.\"]\n");
    assert_eq!(
        games.iter().map(|game| game.start().fen()).collect::<Vec<_>>(),
        ["W:Wa1:Bb8", "B:Wa1:BKb8"]
    );
}

#[test]
fn a_set_up_starts_the_game_or_gets_it_past_an_illegal_move() {
    let game = one(
        "[GameType \"20\"] /FEN \"?:W31:B20\"/ 1. ... 20-24 2. 31-22 24-29 /FEN \"W:W22:B29\"/ 22-17",
    );
    assert_eq!(game.tag("FEN"), Some("B:W31:B20"));
    assert_eq!(body(&game), "1... 20-24 {31-22 24-29} /FEN \"W:W22:B29\"/ 2. 22-17 *");
    assert!(
        game.error().is_none()
            && warns(&game, "31-22 is illegal")
            && warns(&game, "who is to move")
    );
}

#[test]
fn tags_are_brought_to_their_standard_form_where_that_is_no_guess() {
    let game =
        one(r#"[Bianco "Rossi "il Lungo""] [site "C:\games\"] [Round ""] [Очки "2"] 1. c3-d4"#);
    let tags: Vec<_> = game.tags().take(2).collect();
    assert_eq!(tags, [("Site", r"C:\games\"), ("White", r#"Rossi "il Lungo""#)]);
    assert!(matches!(&game.items()[0], Item::Comment(text) if text.contains("Очки")));
    for (date, standard) in [
        ("1.2.1965", "1965.02.01"),
        ("1950.", "1950.??.??"),
        ("2024-12-14", "2024.12.14"),
        ("01/02/2024", "01/02/2024"),
    ] {
        assert_eq!(one(&format!("[Date \"{date}\"]")).tag("Date"), Some(standard));
    }
}

#[test]
fn agreed_rules_and_awkward_names_survive_a_round_trip() {
    let variant = Variant::GIVEAWAY.with_captures_optional(true);
    let mut game = Game::from(&shashka_rules::Game::new(Position::start(variant)));
    for (name, value) in
        [("TimeControl", "300+3"), ("TouchMove", "yes"), ("White", "Gʻani \"] [x\\\" {\\")]
    {
        assert!(game.set_tag(name, value));
        assert_eq!(one(&game.to_string()).tag(name), Some(value));
    }
    assert!(
        !game.set_tag("FEN", "W:W:B")
            && !game.set_tag("a\"]", "b")
            && game.set_tag("Black", "two\nlines")
    );
    let read = one(&game.to_string());
    assert_eq!((read.variant(), read.tag("Black")), (variant, Some("two lines")));
}

#[test]
fn input_past_a_limit_is_refused_without_reading_it_all() {
    let first = || "1. c3-d4 *\n".as_bytes();
    let endless_line = first().chain(std::io::repeat(b'x'));
    let results: Vec<_> = Reader::new(endless_line).collect();
    assert!(matches!(results[..], [Ok(_), Err(ReadError::LineTooLong(2))]));

    let long_game = format!("1. c3-d4 {{{}", "words and words\n".repeat(pdn::MAX_GAME_BYTES / 10));
    let results: Vec<_> = Reader::new(first().chain(long_game.as_bytes())).collect();
    assert!(matches!(results[..], [Ok(_), Err(ReadError::GameTooLong(2))]));

    for (depth, refused) in
        [(pdn::MAX_NESTING, false), (pdn::MAX_NESTING + 1, true), (50_000, true)]
    {
        let games = read(format!(
            "1. c3-d4 {}{} * 1. a3-b4",
            "(1. c3-d4 ".repeat(depth),
            ")".repeat(depth)
        ));
        assert_eq!((games[0].error().is_some(), games[1].error()), (refused, None));
    }
}

#[test]
fn a_body_is_replaced_only_by_one_that_can_be_read_again() {
    use any::{Item, Position};
    let mut game = PdnGame::from(one("[GameType \"25\"]\n1. c3-d4 *"));
    let step = |text| Item::Move(*game.start().parse_route(text).unwrap().as_move());
    let (first, other, old) = (step("c3-b4"), step("g3-h4"), game.clone());
    let nested = (0..=pdn::MAX_NESTING)
        .fold(vec![first.clone()], |inside, _| vec![first.clone(), Item::Variation(inside)]);
    for bad in [
        vec![first.clone(), other.clone()],
        vec![Item::Variation(vec![other.clone()])],
        vec![first.clone(), Item::Variation(vec![])],
        vec![first.clone(), Item::Strength("1-0".into())],
        vec![Item::Comment("\u{1D} 1-0".into())],
        vec![Item::Setup(Position::start(Variant::ENGLISH))],
        nested,
    ] {
        assert!(!game.set_items(bad) && game == old);
    }
    let comment = Item::comment(" a }\n[b] ");
    assert!(game.set_items(vec![first, comment, Item::Variation(vec![other])]));
    assert_eq!(body(&game), "1. c3-b4 {a ) [b]} (1. g3-h4) *");
    assert_eq!(PdnGame::from_stored(&game.to_stored()).unwrap().items(), game.items());
}

#[test]
fn the_winner_is_read_in_each_variants_own_order() {
    for (game_type, result, winner) in [
        (20, "0-2", Some(Some(Side::Black))),
        (21, "1-0", Some(Some(Side::Black))),
        (25, "1-0", Some(Some(Side::White))),
        (25, "1-1", Some(None)),
        (25, "0-0", None),
        (25, "*", None),
    ] {
        let game = one(&format!("[GameType \"{game_type}\"]\n[Result \"{result}\"]\n*"));
        assert_eq!(PdnGame::from(game).winner(), winner, "{game_type} {result}");
    }
}

#[test]
fn a_remark_says_what_it_is_about() {
    for (file, topic) in [
        ("[GameType \"25\"]\n1. c3-c4", pdn::Topic::IllegalMove),
        ("[GameType \"25\"]\n[FEN \"W:Wb8:Ba1\"]\n*", pdn::Topic::Position),
        ("[GameType \"0\"]\n1. e4", pdn::Topic::AnotherGame),
        ("1. c3-d4", pdn::Topic::GuessedRules),
    ] {
        let game = one(file);
        assert_eq!(game.error().or(game.warnings().first()).unwrap().topic(), topic, "{file}");
    }
}

#[test]
fn a_word_that_only_begins_like_a_withdrawal_is_prose() {
    let game = one("[GameType \"25\"]\n1. c3-d4 B-outplayed f6-g5 *");
    assert_eq!((game.error(), body(&game).as_str()), (None, "1. c3-d4 {B-outplayed} 1... f6-g5 *"));
}
