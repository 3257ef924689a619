//! Positions, move counts and endings whose answers come from outside this crate.
#![cfg(test)]

use serde_json::Value;
use shashka_rules::{Color, Game, Position, Variant};
use std::collections::{BTreeSet, HashMap};

fn rows(text: &str) -> Vec<(Position, Value)> {
    let rows = text.lines().map(|line| {
        let row: Value = serde_json::from_str(line).unwrap();
        let variant = row["variant"].as_str().unwrap().parse().unwrap();
        (Position::from_fen(variant, row["fen"].as_str().unwrap()).unwrap(), row)
    });
    rows.collect()
}

#[test]
fn tricky_positions_have_exactly_these_moves_and_routes() {
    let rows = rows(include_str!("data/positions.jsonl"));
    assert_eq!(rows.len(), 2400);
    for (position, row) in rows {
        let mut routes: HashMap<_, BTreeSet<String>> = HashMap::new();
        for route in position.legal_routes() {
            routes.entry(*route.as_move()).or_default().insert(route.to_string());
        }
        assert_eq!(routes.len(), position.legal_moves().len(), "{position:?}");
        let wanted: BTreeSet<_> = serde_json::from_value(row["moves"].clone()).unwrap();
        assert_eq!(routes.into_values().collect::<BTreeSet<_>>(), wanted, "{position:?}");
        assert_eq!(position.perft(3), row["perft3"], "{position:?}");
        assert_eq!(position.fen(), row["fen"]);
    }
}

#[test]
fn move_counts_equal_the_published_ones() {
    for (position, row) in rows(include_str!("data/perft.jsonl")) {
        let counts: Vec<u64> = serde_json::from_value(row["nodes"].clone()).unwrap();
        for (depth, count) in (1..).zip(counts).take_while(|&(_, count)| count < 2_000_000) {
            assert_eq!(position.perft(depth), count, "{position:?} at depth {depth}");
        }
    }
}

#[test]
fn games_end_on_the_right_ply_for_the_right_reason() {
    for (position, row) in rows(include_str!("data/endings.jsonl")) {
        let mut game = Game::new(position);
        for text in row["moves"].as_array().unwrap() {
            assert_eq!(game.outcome(), None, "{row}");
            game.play(&game.position().parse_move(text.as_str().unwrap()).unwrap()).unwrap();
        }
        let ends = game.outcome().map(|outcome| {
            let result = match outcome.winner {
                Some(Color::White) => "white",
                Some(Color::Black) => "black",
                None => "draw",
            };
            serde_json::json!({"ply": outcome.ply.0, "result": result, "reason": outcome.reason.id()})
        });
        assert_eq!(ends.unwrap_or_default(), row["ends"], "{row}");
    }
}

#[test]
fn each_variant_starts_where_its_published_counts_do() {
    let published: Vec<Position> =
        rows(include_str!("data/perft.jsonl")).iter().map(|row| row.0).collect();
    for &variant in Variant::ALL {
        assert!(published.contains(&Position::start(variant)), "{variant}");
    }
}

#[test]
fn the_house_rule_adds_the_plain_moves() {
    let start = Position::start(Variant::RUSSIAN.with_captures_optional(true));
    let counts: Vec<u64> = (1..=7).map(|depth| start.perft(depth)).collect();
    assert_eq!(counts, [7, 49, 379, 2872, 23_597, 189_345, 1_588_692]);
}
