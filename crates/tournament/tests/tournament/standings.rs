//! The examples here are worked out by hand in `docs/tournaments.md`.

use super::*;
use shashka_tournament::{CrossTable, Game, Round, Standing, to_csv};

/// A round is written like `A-B 2, C-D 1, E`: White's points follow each pair, and a lone name has the bye.
fn written(format: Format, players: usize, rounds: &[&str]) -> Tournament {
    let mut tournament = tournament(format, players);
    for text in rounds {
        let mut round = Round::default();
        for part in text.split(", ").map(str::as_bytes) {
            let player = |at: usize| usize::from(part[at] - b'A');
            let Some(points) = part.get(4) else {
                round.byes.push(player(0));
                continue;
            };
            let result =
                [Outcome::BlackWins, Outcome::Draw, Outcome::WhiteWins][usize::from(points - b'0')];
            round.games.push(Game {
                white: player(0),
                black: player(2),
                result: Some(result),
                played_as: None,
            });
        }
        tournament.rounds.push(round);
    }
    tournament
}

/// Each line has the place, the player, the points, Buchholz, Sonneborn–Berger, the wins and the direct encounter.
fn lines(tournament: &Tournament) -> Vec<String> {
    let line = |Standing { entrant, place, points, buchholz, sonneborn_berger, wins, direct }| {
        format!(
            "{place} {} {points} {buchholz} {sonneborn_berger} {wins} {direct}",
            char::from(b'A' + entrant as u8)
        )
    };
    tournament.standings().into_iter().map(line).collect()
}

fn swiss_of_five() -> Tournament {
    written(swiss(3), 5, &["A-C 2, D-B 1, E", "E-A 0, C-D 2, B", "A-B 1, C-E 0, D"])
}

#[test]
fn sonneborn_berger_parts_a_round_robin() {
    let tournament = written(ROUND_ROBIN, 4, &["A-D 2, B-C 2", "D-C 0, A-B 0", "B-D 0, C-A 0"]);
    assert_eq!(
        lines(&tournament),
        ["1 B 4 0 12 2 0", "2 A 4 0 8 2 0", "3 D 2 0 8 1 0", "4 C 2 0 4 1 0"]
    );
    assert_eq!(CrossTable::of(&tournament).rows[1].1, ["0", "×", "2", "2"]);
}

#[test]
fn buchholz_parts_a_swiss_and_counts_a_bye_as_ones_own_points() {
    let expected = [
        "1 A 5 10 16 2 0",
        "2 B 4 12 16 0 0",
        "3 E 4 11 12 1 0",
        "4 D 3 9 10 0 0",
        "5 C 2 12 6 1 0",
    ];
    assert_eq!(lines(&swiss_of_five()), expected);
    assert_eq!(CrossTable::of(&swiss_of_five()).rows[2].1, ["2 (–)", "0 (1)", "2 (5)"]);
}

#[test]
fn wins_and_then_the_direct_encounter_part_the_rest_or_a_place_is_shared() {
    let circle = written(ROUND_ROBIN, 4, &["A-D 1, B-C 2", "D-C 1, A-B 2", "B-D 1, C-A 2"]);
    assert_eq!(
        lines(&circle),
        ["1 A 3 0 9 1 2", "1 B 3 0 9 1 2", "1 C 3 0 9 1 2", "4 D 3 0 9 0 0"]
    );
    // A and B have each beaten a player with two points, and only A has done so against the other.
    let unfinished = written(ROUND_ROBIN, 4, &["A-B 2", "B-C 2", "C-D 2"]);
    assert_eq!(lines(&unfinished)[..2], ["1 A 2 0 4 1 2", "2 B 2 0 4 1 0"]);
}

#[test]
fn a_name_stays_text_in_the_csv() {
    let names = ["=1+1", "+7", "-1", "@SUM(A1)", "1-2", "Ali;=1+1", "Петрова, \"М\"", "Oʻktam"];
    let rows = names.map(|name| vec!["1".to_owned(), name.to_owned()]);
    let expected = "\u{feff}1,'=1+1\r\n1,'+7\r\n1,'-1\r\n1,'@SUM(A1)\r\n1,'1-2\r\n1,Ali;'=1+1\r\n\
        1,\"Петрова, \"\"М\"\"\"\r\n1,Oʻktam\r\n";
    assert_eq!(String::from_utf8(to_csv(&rows, 1).unwrap()).unwrap(), expected);
}
