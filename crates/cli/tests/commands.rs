//! The exact forms that scripts rely on.
#![cfg(test)]

use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Output, Stdio};

fn run(line: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_shashka-cli")).args(line.split_whitespace()).output().unwrap()
}

fn stdout(line: &str) -> String {
    let output = run(line);
    assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn analyse(options: &str) -> Value {
    serde_json::from_str(stdout(&format!("analyse {options}")).lines().last().unwrap()).unwrap()
}

#[test]
fn variants_come_id_first() {
    let listed = stdout("variants");
    let ids: Vec<_> = listed.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(ids[..3], ["russian", "international", "english"]);
    assert_eq!(ids.len(), shashka_rules::any::Variant::all().count());
}

#[test]
fn moves_come_once_each_in_long_form() {
    assert_eq!(stdout("moves --fen W:Wh6:Bg7,c5,d2"), "h6xf8xb4xe1\n");
    assert_eq!(stdout("moves --fen B:Wb4,c3:Ba5"), "");
    let circling = "moves --variant english --fen B:W6,7,8,14,15,16,22,23,24:BK2";
    assert_eq!(stdout(circling).lines().count(), 10);
}

#[test]
fn perft_prints_the_bare_count() {
    assert_eq!(stdout("perft --depth 5"), "7482\n");
    assert_eq!(stdout("perft --variant international --depth 0"), "1\n");
}

#[test]
fn analyse_reports_proofs_for_the_side_to_move() {
    let won = analyse("--fen W:Wb4,d2:Ba5 --time 5");
    assert_eq!((&won["move"], &won["win_in"]), (&json!("d2-c3"), &json!(1)));
    assert_eq!(analyse("--variant giveaway --fen W:Wc3:Bd4 --depth 3")["win_in"], -1);

    let over = analyse("--fen B:Wb4,c3:Ba5 --depth 3");
    assert_eq!((&over["move"], &over["score"]), (&Value::Null, &json!(-30_000)));

    let open = analyse("--depth 4");
    assert_eq!((&open["depth"], &open["win_in"]), (&json!(4), &Value::Null));
    assert!(open["nodes"].as_u64().unwrap() > 7 && open["score"].is_i64());
}

fn fed(line: &str, input: &str) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shashka-cli"));
    let command = command.args(line.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn replay_prints_a_line_for_each_game_and_a_bad_one_stops_no_other() {
    let (status, out, _) =
        fed("replay --variant russian -", "1. c3-c5 *\n[FEN \"W:Wc3:Bd4\"] 1. c3:e5 *");
    let lines: Vec<&str> = out.lines().collect();
    let good = r#"{"game":2,"variant":"russian","plies":1,"fen":"B:We5:B","ends":{"ply":1,"result":"white","reason":"no-pieces"},"warnings":[],"error":null}"#;
    assert_eq!((status, lines[1]), (Some(1), good));
    assert!(lines[0].contains(r#""error":"game 1, line 1: c3-c5 is illegal"#), "{out}");
}

#[test]
fn convert_writes_clean_pdn_and_its_remarks_apart() {
    let (status, out, said) = fed("convert -", "1.cd4 fg5 2-0");
    assert_eq!(
        (status, out.as_str()),
        (Some(0), "[Result \"1-0\"]\n[GameType \"25\"]\n\n1. c3-d4 f6-g5 *\n")
    );
    assert!(said.starts_with("warning: game 1, line 1: there is no GameType"), "{said}");
    let (status, _, said) = fed("convert -", "Dear diary");
    assert!(status == Some(1) && said.contains("no game was found"), "{said}");
}

#[test]
fn a_level_repeats_under_a_seed() {
    assert_eq!(analyse("--level 7 --seed 5"), analyse("--level 7 --seed 5"));
}

#[test]
fn bad_data_exits_1_and_a_wrong_call_exits_2() {
    for (line, status, cause) in [
        ("moves --fen W:Wa2:B", 1, "\"a2\" is not a playing square"),
        ("perft --depth 1 --fen W:Wb8:B", 1, "a man on b8"),
        ("replay no-such-file.pdn", 1, "no-such-file.pdn"),
        ("moves --variant chess", 2, "russian, international"),
        ("perft", 2, "--depth"),
        ("perft --depth 101", 2, "101"),
        ("analyse", 2, "--time"),
        ("analyse --depth 2 --level 3", 2, "cannot be used with"),
        ("analyse --level 13", 2, "1 to 12"),
        ("analyse --time NaN", 2, "seconds"),
        ("analyse --time 1e300", 2, "seconds"),
    ] {
        let output = run(line);
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{line}");
        assert!(output.stdout.is_empty() && said.contains(cause), "{line}: {said}");
    }
}

/// The id, a first move, and the moves in all at one ply and at three.
const BEYOND: [(&str, &str, usize, u32); 5] = [
    ("ring", "a3-b4", 5, 118),
    ("islands", "a3-b4", 7, 322),
    ("cross", "b4-a5", 9, 658),
    ("three-player", "Aa3-Ab4", 7, 343),
    ("shatra", "39-32", 33, 34_293),
];

#[test]
fn the_games_beyond_the_plain_boards_are_listed_counted_and_searched() {
    let listed = stdout("variants");
    for (id, first, count, perft) in BEYOND {
        assert!(listed.lines().any(|line| line.split(' ').next() == Some(id)), "{id}");
        let moves = stdout(&format!("moves --variant {id}"));
        assert_eq!((moves.lines().next(), moves.lines().count()), (Some(first), count));
        assert_eq!(stdout(&format!("perft --variant {id} --depth 3")), format!("{perft}\n"));
        for effort in ["--depth 3", "--level 4 --seed 1"] {
            let found = analyse(&format!("--variant {id} {effort}"));
            assert!(moves.lines().any(|text| found["move"] == text), "{id}: {found}");
        }
    }
}

#[test]
fn the_games_beyond_the_plain_boards_convert_and_then_replay_by_their_tag() {
    for (id, first, ..) in BEYOND {
        let (status, out, said) = fed(&format!("convert --variant {id} -"), &format!("1.{first}"));
        let clean = format!("[Result \"*\"]\n[Variant \"{id}\"]\n\n1. {first} *\n");
        assert_eq!((status, &out, said.as_str()), (Some(0), &clean, ""));
        let (status, out, _) = fed("replay -", &clean);
        let game: Value = serde_json::from_str(&out).unwrap();
        assert_eq!((status, &game["variant"], &game["plies"]), (Some(0), &json!(id), &json!(1)));
    }
}

#[test]
fn lined_games_end_in_replay_and_analyse() {
    for (id, fen, played, result, reason) in [
        ("three-player", "R:WBb2:RBa1:BBb4", "Ba1xBc3xCh4", "red", "no-pieces"),
        ("shatra", "W:W32,Y62:BY33", "32x34", "white", "biy-taken"),
    ] {
        let (_, out, _) = fed("replay -", &format!("[Variant \"{id}\"][FEN \"{fen}\"] {played} *"));
        let game: Value = serde_json::from_str(&out).unwrap();
        assert_eq!(game["ends"], json!({"ply": 1, "result": result, "reason": reason}));
        let found = analyse(&format!("--variant {id} --fen {fen} --depth 2"));
        assert_eq!((&found["move"], &found["win_in"]), (&json!(played), &json!(1)));

        // Among three the turn stays with the winner.
        let over =
            analyse(&format!("--variant {id} --fen {} --depth 2", game["fen"].as_str().unwrap()));
        let score = if id == "shatra" { -30_000 } else { 30_000 };
        assert_eq!((&over["move"], &over["score"]), (&Value::Null, &json!(score)));
    }
}

#[test]
fn a_command_that_cannot_serve_a_lined_game_says_so() {
    let folder = tempfile::tempdir().unwrap();
    for id in ["three-player", "shatra"] {
        let only_draughts = format!("this command serves only draughts for two, which {id} is not");
        for (line, status, cause) in [
            ("hub", 2, only_draughts.as_str()),
            ("match depth=1 depth=1", 2, &only_draughts),
            ("bench", 2, &only_draughts),
            ("train play out", 2, &only_draughts),
            ("puzzles mine --count 1 out", 2, &only_draughts),
            ("endgames out", 2, "tables are made for russian"),
            ("moves --captures-optional", 1, "no capture may be declined"),
            ("moves --fen W:Wa1:Bb8", 1, "bad FEN"),
        ] {
            let mut command = Command::new(env!("CARGO_BIN_EXE_shashka-cli"));
            command.current_dir(&folder).args(line.split(' ')).args(["--variant", id]);
            let output = command.output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            assert_eq!(output.status.code(), Some(status), "{line}");
            assert!(output.stdout.is_empty() && said.contains(cause), "{line}: {said}");
        }
        let (_, out, _) = fed("hub", &format!("set-param name=variant value={id}\nquit\n"));
        assert!(out.starts_with("error") && out.contains(&only_draughts), "{out}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn annotate_marks_and_explains_and_its_own_output_comes_out_the_same() {
    let annotate = |pdn: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shashka-cli"));
        let mut child = command
            .args(["annotate", "-"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(pdn.as_bytes()).unwrap();
        String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
    };
    let once = annotate(
        "[GameType \"25\"]\n[FEN \"W:Wc1,e1,g1,c3,h2,g3:Bb8,d8,f8,h8,a5,g7\"]\n1. c3-b4 *",
    );
    assert!(once.contains("c3-b4??") && once.contains("It loses a piece. Better is"), "{once}");
    assert_eq!(annotate(&once), once);
}
