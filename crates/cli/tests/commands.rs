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
    assert_eq!((ids.len(), &ids[..3]), (19, &["russian", "international", "english"][..]));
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
