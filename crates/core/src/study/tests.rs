use super::*;
use crate::texts::Language;
use rand::prelude::*;
use shashka_engine::{Engine, Stop};
use shashka_rules::{self as rules, Color, Variant, pdn};

fn study(body: &str, fixed: bool) -> Study {
    Study::new(PdnGame::from_stored(&format!("[GameType \"25\"]\n\n{body}")).unwrap(), fixed)
}

fn body(study: &Study) -> String {
    study.pdn().to_string().split_once("\n\n").unwrap().1.replace('\n', " ").trim().into()
}

fn play(study: &mut Study, moves: &str) {
    for text in moves.split(' ') {
        assert!(study.play(&[*study.position().parse_route(text).unwrap().as_move()]), "{text}");
    }
}

fn game(fen: &str) -> rules::Game {
    rules::Game::new(rules::Position::from_fen(Variant::RUSSIAN, fen).unwrap())
}

#[test]
fn a_tree_gives_back_all_that_it_read() {
    let text = "{Before.} 1. c3-d4!? $3 {One.} {Two.} ({Or} 1. g3-h4 f6-g5 (1... b6-a5 {Edge.})) \
        (1. a3-b4) 1... f6-g5 /FEN \"W:Wa1:Bh8\"/ {Later.} 2. a1-b2 *";
    let study = study(text, true);
    assert_eq!(study.tree().items().unwrap(), study.pdn().items());
    assert_eq!(body(&study), text);
}

#[test]
fn what_was_played_stays_the_main_line() {
    let mut study = study("1. c3-d4 f6-g5 *", true);
    play(&mut study, "c3-d4 f6-g5");
    assert!(!study.cut());
    play(&mut study, "b2-c3 g7-f6");
    assert!(!study.promote());
    assert_eq!(body(&study), "1. c3-d4 f6-g5 (1... f6-g5 2. b2-c3 g7-f6) *");
    study.at = NodeId(2);
    play(&mut study, "g3-h4");
    assert!(study.promote());
    assert_eq!(body(&study), "1. c3-d4 f6-g5 (1... f6-g5 2. g3-h4 (2. b2-c3 g7-f6)) *");
}

#[test]
fn any_edits_leave_pdn_that_reads_back_the_same() {
    let mut rng = StdRng::seed_from_u64(1);
    for fixed in [false, true] {
        let mut study = study("1. c3-d4 f6-g5 /FEN \"W:WKa1,g1:BKh8,a7\"/ 2. g1-h2 *", fixed);
        let mut edits = 0;
        for _ in 0..600 {
            let (node, moves) = (study.tree()[study.at].clone(), study.position().legal_moves());
            match rng.random_range(0..12) {
                0 => edits += usize::from(study.cut()),
                1 => edits += usize::from(study.promote()),
                2 => assert!(
                    study.set_comment(["a } b\n{", "", "1-0 [x \"y\"]"].choose(&mut rng).unwrap())
                ),
                3..=6 => study.at = node.parent.unwrap_or(study.at),
                7 => study.at = study.tree().next(study.at).unwrap_or(study.at),
                _ => {
                    edits +=
                        usize::from(moves.choose(&mut rng).is_some_and(|it| study.play(&[*it])))
                }
            }
            let stored = PdnGame::from_stored(&study.pdn().to_stored()).unwrap();
            assert_eq!(stored.items(), study.pdn().items());
            let exported = study.pdn().to_string();
            assert_eq!(PdnGame::from_stored(&exported).unwrap().to_string(), exported);
        }
        assert!(edits > 100);
    }
}

#[test]
fn variations_stop_at_the_depth_that_pdn_can_be_read_to() {
    let mut study = Study::of_position(game("W:WKc1:BKh6,Ka7").position().into());
    let deeper = std::iter::from_fn(|| {
        let (at, mut moves) = (study.at, study.position().legal_moves());
        moves.retain(|it| {
            !study.position().play(it).unwrap().legal_moves().iter().any(Move::is_capture)
        });
        study.play(&moves[..1]);
        study.at = at;
        study.play(&moves[1..2]).then_some(())
    });
    assert_eq!(deeper.take(200).count(), pdn::MAX_NESTING);
}

#[test]
fn rows_pair_the_moves_and_hide_what_is_meant_for_programs() {
    let study =
        study("1. c3-d4 {[%clock 0:09:58]} f6-g5 (1... b6-a5 {Edge [%eval 1].}) 2. b2-c3 *", true);
    let [a, b, c, d] = [1, 2, 3, 4].map(|id| Some(NodeId(id)));
    let moves = |depth, number, moves| Row::Moves { depth, opens: depth > 0, number, moves };
    let comment = Row::Comment { depth: 1, text: "Edge .".into() };
    assert_eq!(
        rows(study.tree()),
        [
            moves(0, 1, [a, b, None]),
            moves(1, 1, [None, c, None]),
            comment,
            moves(0, 2, [d, None, None])
        ]
    );
}

fn reviewed(fen: &str, moves: &str, language: &str) -> PdnGame {
    let text = format!("[GameType \"25\"]\n[FEN \"{fen}\"]\n\n{moves} *");
    let language = Language::from_code(language).unwrap();
    annotate(&PdnGame::from_stored(&text).unwrap(), Depth::Usual, language).unwrap()
}

const SHOT: &str = "W:Wc1,d2,c3,g1,h2:Bc5,g5,d8,b8,a7";

#[test]
fn a_review_names_what_a_move_missed_or_allowed() {
    for (fen, played, mark, words) in [
        (SHOT, "g1-f2", Some(Mark::MissedCombination), "gives 1 and takes 2. Better is c3-d4."),
        (SHOT, "c3-d4", None, ""),
        (
            "W:Wg3:Bf6",
            "g3-h4",
            Some(Mark::MissedWin),
            "There was a forced win. Better is g3-f4. (+−→0.00)",
        ),
        (
            "W:Wc1,e1,g1,c3,h2,g3:Bb8,d8,f8,h8,a5,g7",
            "c3-b4",
            Some(Mark::Blunder),
            "It loses a piece.",
        ),
    ] {
        let game = reviewed(fen, &format!("1. {played}"), "en");
        assert_eq!(review::pdn::extract(&game).1[0].as_ref().unwrap().mark, mark, "{game}");
        assert!(game.to_string().contains(words), "{game}");
    }
}

#[test]
fn a_review_leaves_a_persons_signs_comments_and_variations_as_they_were() {
    for moves in
        ["1. g1-f2 c5-b4", "1. g1-f2? {Mine.} (1. c3-d4 {Mine too.}) 1... c5-b4!", "1. g1-f2 $1"]
    {
        let game = reviewed(SHOT, moves, "ru");
        let exported = PdnGame::from_stored(&game.to_string()).unwrap();
        let (plain, judged) = review::pdn::extract(&exported);
        assert_eq!(body(&Study::new(plain.clone(), true)), format!("{moves} *"));
        assert_eq!(judged, review::pdn::extract(&game).1);
        assert_eq!(judged[0].as_ref().unwrap().better.len(), 3);
        assert!(game.to_string().contains("Лучше c3-d4."), "{game}");
        let again = review::pdn::insert(&plain, &judged, Language::from_code("ru").unwrap());
        assert_eq!(again.to_string(), game.to_string());
    }
}

#[test]
fn words_that_another_program_joined_to_a_reviews_are_kept() {
    let text = "1. c3-d4? {Mine. [%review 1e99 mistake signed] Theirs. [%eval -0.5] Mine too.} \
        ({[%review better]} 1. g3-h4 {Why?}) 1... f6-g5 {[%review what] [%eval 1]} *";
    let (plain, judged) = review::pdn::extract(study(text, true).pdn());
    let left = "1. c3-d4 {Mine. Mine too.} ({[%review better]} 1. g3-h4 {Why?}) 1... f6-g5 {[%review what] [%eval 1]} *";
    assert_eq!(body(&Study::new(plain, true)), left);
    assert_eq!(
        judged[0].as_ref().map(|it| (it.before, it.after)),
        Some((review::LARGEST_LEAD, -50))
    );
    assert_eq!(judged[1], None);
}

#[test]
fn accuracy_leaves_out_forced_moves_and_gives_a_blunder_nothing() {
    let judged = |after, is_forced| Judged { after, is_forced, ..Judged::default() };
    let moves = [judged(0, false), judged(-300, false), judged(0, true)];
    assert_eq!(
        (review::accuracy(moves.iter()), review::accuracy(moves[2..].iter())),
        (Some(50), None)
    );
}

#[test]
fn signs_and_shapes_are_written_as_lidraughts_writes_them_and_outlast_a_new_comment() {
    let mut study = study("1. c3-d4 $2 {Old. [%cal Yc3b4,Gz9z9,B0099,é]} *", true);
    let square = |name| Variant::RUSSIAN.parse_square(name).unwrap();
    let shape = |brush, from, to| Shape { brush, from: square(from), to: square(to) };
    study.at = NodeId(1);
    assert_eq!(
        (study.shapes(), study.comment()),
        (vec![shape(Brush::Yellow, "c3", "b4")], "Old.".into())
    );
    assert!(study.toggle_shape(shape(Brush::Red, "b8", "b8")) && study.toggle_sign("!?"));
    assert!(study.set_comment("New."));
    assert_eq!(body(&study), "1. c3-d4!? {New. [%csl R01][%cal Y2217]} *");
    assert!(study.toggle_shape(shape(Brush::Red, "b8", "b8")) && study.toggle_sign("!?"));
    assert!(study.toggle_shape(shape(Brush::Blue, "c3", "b4")) && study.set_comment(""));
    assert_eq!(body(&study), "1. c3-d4 {[%cal B2217]} *");
}

#[test]
fn an_exercise_needs_a_move_that_stands_out_and_a_sound_solution() {
    let check = |game: &rules::Game, given: &str| {
        let given: Vec<_> =
            given.split_whitespace().map(|it| game.position().parse_move(it).unwrap()).collect();
        problem_check::check(&mut Engine::new(), game, &given, &Stop::new()).unwrap()
    };
    let found = check(&game(SHOT), "");
    assert!(
        matches!(&found, Checked::Sound { solution, is_unique: true } if solution.len() == 3),
        "{found:?}"
    );
    assert_eq!(check(&game(SHOT), "g1-f2"), Checked::Flawed(0));
    let start = rules::Game::new(rules::Position::start(Variant::RUSSIAN));
    assert_eq!(check(&start, ""), Checked::NothingToFind);
}

#[test]
fn the_three_lines_begin_differently_and_take_results_from_the_tables() {
    let first = rules::Game::new(
        rules::Position::from_fen(Variant::ENGLISH, "W:WK27,K23:BK28,12").unwrap(),
    );
    let lines = lines::best(&mut Engine::new(), &first, 5_000, &Stop::new(), |it| {
        Outlook::proven_after(&first, it)
    });
    let won = Outlook::Wins { side: Color::White, moves: 29 };
    assert_eq!((lines.len(), lines[0].outlook, Outlook::proven(&first)), (3, won, Some(won)));
    assert!(lines[0].moves[0] != lines[1].moves[0] && lines[1].moves[0] != lines[2].moves[0]);
}

#[test]
fn a_draft_says_why_it_cannot_be_played() {
    let square = |name| Variant::RUSSIAN.parse_square(name).unwrap();
    for (text, flaw) in [
        ("W:Wb8:Bh6", Some(Flaw::Uncrowned(vec![square("b8")]))),
        ("W:Wa1:B", Some(Flaw::NoPieces(Color::Black))),
        ("W:Wa1:Bb2,c3", Some(Flaw::CannotMove(Color::White))),
        ("W:Wa2:Bh8", Some(Flaw::NoSuchSquare("a2".into()))),
        ("W:Wa1:Ba1", Some(Flaw::SquareTwice(square("a1")))),
        ("hello", Some(Flaw::NotFen)),
        ("[Event \"x\"]\r\n[FEN \"W:Wa1:Bh8.\"]\r\n", None),
        (" w: wa1 :bh8\n", None),
    ] {
        assert_eq!(
            Draft::from_fen(Variant::RUSSIAN, text).and_then(|it| it.position()).err(),
            flaw
        );
    }
}

#[test]
fn a_round_of_three_is_one_row_and_a_withdrawal_has_its_own() {
    let text =
        "[Variant \"three-player\"]\n\n1. Aa3-Ab4 Bg3-Bf4 Cc3-Cd4 2. R-out Ag3-Ah4 Cg3-Ch4 *";
    let study = Study::new(PdnGame::from_stored(text).unwrap(), true);
    let [a, b, c, e, f] = [1, 2, 3, 5, 6].map(|id| Some(NodeId(id)));
    let moves = |number, moves| Row::Moves { depth: 0, opens: false, number, moves };
    let out = Row::Apart { depth: 0, node: NodeId(4) };
    assert_eq!(rows(study.tree()), [moves(1, [a, b, c]), out, moves(2, [e, None, f])]);
}
