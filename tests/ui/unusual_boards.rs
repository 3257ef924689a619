//! Boards with holes, draughts for three and shatra, from New game to the history.

use crate::driver::{Driver, centre};
use crate::saves::{PERSON, Saves, computer};
use rand::prelude::*;
use serde_json::{Value, json};
use shashka_rules::any::{Game, Route, Variant};

pub const THREE_MOVES: &str = "Ac3-Ad4 Bg3-Bh4 Ca3-Cb4";
pub const BIY_MAY_STOP: &str = "W:WY42,46,50,54,55:BY2,5,12,16,21,35";

pub fn of_three(fields: Value) -> Value {
    let mut game = json!({"variant": "three-player", "red": PERSON});
    game.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    game
}

/// The open game, as it is on disk.
fn saved(driver: &Driver, variant: Variant) -> Option<Game> {
    let mut game = Game::new(shashka_rules::any::Position::start(variant));
    for route in driver.stored_game()?.played {
        game.play(route.as_move()).unwrap();
    }
    Some(game)
}

fn tap_out(driver: &Driver, route: &Route) {
    driver.play(&route.to_string());
    if driver.read("status").starts_with("Jump on, or tap the biy") {
        driver.play(route.to_string().rsplit('x').next().unwrap());
    }
}

#[test]
fn each_is_played_to_its_end_through_a_restart_and_replayed_from_the_history() {
    for id in ["ring", "islands", "cross", "three-player", "shatra"] {
        let variant: Variant = id.parse().unwrap();
        let name = crate::variants::name(variant);
        let mut rng = StdRng::seed_from_u64(1);
        let mut driver = Driver::start(Saves::empty().with_settings(json!({"level": 6})));
        driver.taps(&["Play the computer", "All variants", &name, "Start", "Hint"]);
        assert!(driver.read("status").starts_with("Try "), "{variant}");
        let first = saved(&driver, variant).unwrap().position().legal_routes().remove(0);
        tap_out(&driver, &first);
        driver.tap("Undo");
        assert_eq!(saved(&driver, variant).unwrap().history().len(), 0, "{variant}");
        driver.tap("Redo");
        driver = driver.restart();
        driver.resize(360, 640);
        driver.tap("Continue");
        while let Some(game) = saved(&driver, variant) {
            tap_out(&driver, game.position().legal_routes().choose(&mut rng).unwrap());
        }
        let result = driver.read("result");
        assert!(
            ["Parrot wins", "Computer wins", "You are out"].contains(&&*result),
            "{variant}: {result}"
        );
        assert!(!driver.read("reason").is_empty(), "{variant}");
        driver.taps(&["Home", "History"]);
        assert!(driver.shows("Loss") && driver.says(&name), "{variant}");
        driver.taps(&["Computer, level 6", "One move on"]);
        assert_eq!(driver.read("announcer"), format!("1. {first}"));
        assert_eq!(driver.shows("Mistakes"), variant.draughts().is_some());
    }
}

#[test]
fn a_hole_has_no_square_and_no_piece_crosses_it() {
    let driver = Driver::in_game(json!({"variant": "ring", "start": "W:WKa1:Bb8"}));
    assert!(driver.find("d4").is_none() && driver.find("c3").is_some());
    driver.play("a1-f6");
    assert_eq!(driver.read("status"), "That piece cannot go there.");
}

#[test]
fn any_mix_of_people_and_computers_takes_the_three_seats() {
    let driver = Driver::start(Saves::empty().with_settings(json!({"variant": "three-player"})));
    driver.taps(&[
        "Two players",
        "White: the computer",
        "Red: a person",
        "Black: a person",
        "Red’s name",
    ]);
    driver.answer("Oʻgʻiloy");
    driver.tap("Start");
    assert!(driver.read("announcer").starts_with("White played") && driver.shows("Oʻgʻiloy"));
    let own = centre(&driver.by_id("Ba1"));
    assert!(["Aa1", "Ca1"].iter().all(|other| centre(&driver.by_id(other)).y < own.y));
    driver.play("Bg3-Bh4");
    assert_eq!(driver.read("status"), "Black to move");
    driver.type_text("ca3-cb4\n");
    driver.settle();
    assert!(driver.shows("Ca3-Cb4") && driver.read("status") == "Red to move");
}

#[test]
fn three_computers_play_a_game_out_by_themselves() {
    let [white, red, black] = [1, 6, 1].map(computer);
    let start = "W:WAc3:RKBa1,KBc1,Be1:BCc3";
    let driver = Driver::in_game(of_three(
        json!({"white": white, "red": red, "black": black, "start": start}),
    ));
    assert_eq!(driver.read("result"), "Red wins");
}

#[test]
fn two_play_on_when_the_third_resigns_and_all_three_are_placed() {
    let driver = Driver::in_game(of_three(json!({"moves": THREE_MOVES, "red_name": "Dina"})));
    driver.taps(&["Menu", "Resign", "White resigns"]);
    assert_eq!(
        (driver.read("Ad4"), driver.read("status")),
        ("Ad4, empty".into(), "Red to move".into())
    );
    let driver = driver.restart();
    driver.taps(&["Continue", "Menu", "Resign"]);
    assert!(driver.shows("Out") && !driver.shows("White resigns"));
    driver.tap("Black resigns");
    assert_eq!(
        (driver.read("result"), driver.read("reason")),
        ("Dina wins".into(), "Black resigned.".into())
    );
    let places = driver.texts().join(" ");
    assert!(places.contains("1. Dina 2. Black 3. White"), "{places}");
    driver.taps(&["Review", "To the end"]);
    assert!(driver.shows("White is out") && driver.shows("Red wins"));
}

#[test]
fn a_draw_among_three_needs_the_computers_consent_too() {
    for (start, drawn) in
        [("W:WKAa1,KAc1,Ae1:RBa1:BCa1", true), ("W:WAa1:RBa1:BKCa1,KCc1,Ce1", false)]
    {
        let driver = Driver::in_game(of_three(json!({"start": start, "black": computer(3)})));
        driver.taps(&["Menu", "Offer a draw", "Accept the draw"]);
        assert_eq!(driver.find("result").is_some(), drawn, "{start}");
    }
}

#[test]
fn a_biy_is_stopped_by_a_second_tap_and_taking_the_other_wins() {
    let driver = Driver::in_game(json!({"variant": "shatra", "start": BIY_MAY_STOP}));
    driver.play("46");
    assert_eq!(driver.read("status"), "Your biy can capture. Capture with it, or move it.");
    driver.play("42 28");
    assert_eq!(driver.read("status"), "Jump on, or tap the biy again to stop here.");
    driver.play("28");
    assert_eq!(
        (driver.read("28"), driver.read("35")),
        ("28, white biy".into(), "35, empty".into())
    );
    driver.play("21x35");
    assert_eq!(
        (driver.read("result"), driver.read("reason")),
        ("Black wins".into(), "White’s biy is captured.".into())
    );
}

#[test]
fn both_games_are_exported_and_imported_with_their_players_and_results() {
    let red_won = json!({"result": "red", "reason": "resigned"});
    let three = of_three(
        json!({"moves": format!("{THREE_MOVES} B-out"), "red_name": "Dina", "end": red_won}),
    );
    let shatra = json!({"variant": "shatra", "moves": "42-35 21-28 35x21", "white_name": "Aysulu"});
    let driver = Driver::start(Saves::empty().with_result(1, three).with_result(2, shatra));
    let elsewhere = Saves::untouched();
    let file = elsewhere.path("all.pdn");
    driver.will_pick(&file);
    driver.taps(&["History", "Import and export", "Export all games"]);

    let other = Driver::start(Saves::empty());
    other.will_pick(&file);
    other.taps(&["History", "Import and export", "Import a PDN file", "Done"]);
    for text in
        ["White – Dina – Black", "Red wins", "For three", "Aysulu – Black", "White wins", "Shatra"]
    {
        assert!(other.says(text), "{text}: {:?}", other.texts());
    }
}

#[test]
fn the_frozen_sample_of_version_4_opens_whole() {
    let driver = Driver::start(Saves::sample("v4"));
    driver.tap("History");
    for text in ["White – Dina – Computer", "Red wins", "Loss", "Shatra", "Cross"] {
        assert!(driver.says(text), "{text}: {:?}", driver.texts());
    }
    driver.taps(&["Back", "Two players"]);
    assert_eq!(driver.control("Red’s name").accessible_value().unwrap(), "Dina");
    assert_eq!(driver.control("Black: the computer").accessible_checked(), Some(true));
    driver.taps(&["Back", "Continue"]);
    assert_eq!(
        (driver.read("Bh4"), driver.read("red-clock")),
        ("Bh4, red man".into(), "8:20".into())
    );
    assert!(!driver.shows("Close the message"));
}
