//! The list of finished games.

use crate::driver::{Driver, centre};
use crate::saves::{Saves, computer};
use serde_json::json;
use slint::platform::WindowEvent;

#[test]
fn a_game_counts_from_its_third_ply() {
    for (moves, counts) in [("c3-d4 b6-a5", false), ("c3-d4 b6-a5 b2-c3", true)] {
        let driver = Driver::in_game(json!({"moves": moves}));
        driver.taps(&["Menu", "Resign", "Black resigns"]);
        assert_eq!(driver.shows("Add to favourites"), counts);
        driver.taps(&["Home", "History"]);
        assert_eq!(driver.shows("White wins"), counts);
        assert_eq!(driver.shows("Your finished games will appear here."), !counts);
    }
}

#[test]
fn a_star_is_kept_and_can_be_put_back_at_once() {
    let driver = Driver::start(Saves::frozen_sample().with_settings(json!({})));
    driver.taps(&["History", "Favourites", "Remove from favourites", "Add to favourites"]);
    let driver = driver.restart();
    driver.taps(&["History", "Favourites", "Remove from favourites", "Favourites"]);
    assert!(driver.shows("Tap the star on a game, and it will appear here."));
}

#[test]
fn a_long_history_scrolls_to_its_oldest_game() {
    let saves = (1..=60).fold(Saves::empty(), |saves, id| {
        saves.with_game(json!({
            "id": id, "saved": 1_589_284_800 + id, "black": computer(if id == 1 { 7 } else { 2 }),
            "moves": "c3-d4 b6-a5 b2-c3", "end": {"result": "draw", "reason": "agreed"},
        }))
    });
    let driver = Driver::start(saves);
    driver.tap("History");
    assert!(driver.shows("Draw") && driver.says("May 2020") && !driver.shows("Computer, level 7"));
    let position = centre(&driver.control("Add to favourites"));
    for _ in 0..20 {
        driver.send(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y: -500.0 });
        driver.settle();
        driver.texts();
    }
    assert!(driver.shows("Computer, level 7"));
}

fn mixed() -> Driver {
    let draw = json!({"result": "draw", "reason": "agreed"});
    let saves = Saves::empty()
        .with_players(&["Gʻani", "Пётр"])
        .with_result(1, json!({"black": computer(2), "white_profile": 1}))
        .with_result(2, json!({"white": computer(3), "black_profile": 2, "black_name": "Пётр"}))
        .with_result(3, json!({"white_profile": 1, "white_name": "Gʻani", "black_name": "Bo"}))
        .with_result(4, json!({"variant": "english", "moves": "11-15 22-18 15x22", "end": draw}));
    let driver = Driver::start(saves);
    driver.tap("History");
    driver
}

const TITLES: [&str; 4] = ["Computer, level 2", "Computer, level 3", "Gʻani – Bo", "Two players"];

/// Which of the four are listed.
fn listed(driver: &Driver) -> Vec<usize> {
    (1..=4).filter(|number| driver.shows(TITLES[number - 1])).collect()
}

#[test]
fn a_filter_narrows_the_list() {
    let driver = mixed();
    for (choices, games) in [
        (&["Wins"][..], vec![1, 3]),
        (&["Losses"], vec![]),
        (&["Losses", "Пётр"], vec![2]),
        (&["Draws"], vec![4]),
        (&["People", "Russian"], vec![3]),
        (&["Пётр"], vec![2]),
        (&["Computer", "Wins", "Wins"], vec![1, 2]),
        (&["Imported"], vec![]),
    ] {
        driver.tap("Filter");
        driver.taps(choices);
        driver.tap(&format!(
            "Show {} game{}",
            games.len(),
            if games.len() == 1 { "" } else { "s" }
        ));
        assert_eq!(listed(&driver), games, "{choices:?}");
        driver.tap("Clear the filter");
    }
    assert_eq!(listed(&driver), [1, 2, 3, 4]);
}

#[test]
fn a_search_finds_names_and_notes_however_they_are_typed() {
    let driver = mixed();
    driver.taps(&["Two players", "Menu", "Note on the game"]);
    driver.answer("A \"fine\" trap\nat the Club");
    let driver = driver.restart();
    driver.tap("History");
    assert!(driver.shows("A \"fine\" trap at the Club"));
    for (words, games) in
        [("g'ani", vec![3]), ("ПЕТР", vec![2]), ("club \"fine\"", vec![4]), ("club bo", vec![])]
    {
        driver.tap("Search");
        driver.answer(words);
        assert_eq!(listed(&driver), games, "{words}");
    }
}

#[test]
fn a_deleted_game_can_be_brought_back_and_otherwise_stays_gone() {
    let driver = mixed();
    driver.taps(&["Gʻani – Bo", "Add to favourites", "Menu", "Delete this game"]);
    assert_eq!(listed(&driver), [1, 2, 4]);
    driver.taps(&["Bring back", "Favourites"]);
    assert_eq!(listed(&driver), [3]);

    driver.taps(&["All games", "Filter", "Computer", "Show 2 games", "Import and export"]);
    driver.taps(&["Delete the games shown", "Delete"]);
    assert_eq!(driver.read("toast"), "2 games deleted.");
    let driver = driver.restart();
    driver.tap("History");
    assert_eq!(listed(&driver), [3, 4]);
}

#[test]
fn the_list_keeps_its_place_while_a_game_is_looked_at() {
    let named = |saves: Saves, id| saves.with_result(id, json!({"white_name": format!("P{id}")}));
    let driver = Driver::start(Driver::start((1..=60).fold(Saves::empty(), named)).close());
    driver.tap("History");
    let position = centre(&driver.control("P58 – Black"));
    for _ in 0..8 {
        driver.send(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y: -500.0 });
        driver.settle();
        driver.texts();
    }
    driver.settle();
    let cards = || driver.texts().into_iter().filter(|it| it.contains(" – ")).collect::<Vec<_>>();
    let before = cards();
    driver.taps(&[&before[2], "Back"]);
    driver.texts();
    driver.settle();
    assert!(
        cards().contains(&before[2]) && !driver.shows("P58 – Black"),
        "{before:?} {:?}",
        cards()
    );
}
