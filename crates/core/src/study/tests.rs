use super::*;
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

#[test]
fn a_review_names_what_a_move_missed() {
    for (fen, played, mark, better) in [
        ("W:Wc1,d2,c3,g1,h2:Bc5,g5,d8,b8,a7", "g1-f2", Some(Mark::MissedCombination), "c3-d4"),
        ("W:Wc1,d2,c3,g1,h2:Bc5,g5,d8,b8,a7", "c3-d4", None, ""),
        ("W:Wg3:Bf6", "g3-h4", Some(Mark::MissedWin), "g3-f4"),
        ("W:Wc1,e1,g1,c3,h2,g3:Bb8,d8,f8,h8,a5,g7", "c3-b4", Some(Mark::Blunder), "?"),
    ] {
        let game = game(fen);
        let played = game.position().parse_move(played).unwrap();
        let judged = review::judge(&mut Engine::new(), &game, &played, &Stop::new()).unwrap();
        let first = judged.better.first().map(|it| game.position().long_form(it).unwrap());
        assert_eq!(judged.mark, mark, "{fen}");
        assert!(better == "?" || first.unwrap_or_default() == better, "{fen}: {judged:?}");
    }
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
