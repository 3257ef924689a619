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
