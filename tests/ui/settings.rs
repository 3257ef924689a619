//! Each setting changes what it says it does.

use crate::driver::Driver;
use crate::saves::{Saves, computer};
use serde_json::json;
use slint::platform::Key;

fn switch(driver: &Driver, label: &str) {
    driver.taps(&["Menu", "Settings", label]);
    driver.key(Key::Escape);
    driver.settle();
}

fn after_an_exchange() -> Driver {
    Driver::in_game(json!({"moves": "c3-d4 f6-e5 d4xf6 g7xe5"}))
}

#[test]
fn captured_pieces_and_the_move_list_can_be_hidden_and_stay_hidden() {
    let driver = after_an_exchange();
    assert!(driver.shows("1 piece captured") && driver.shows("d4:f6"));
    switch(&driver, "Show captured pieces");
    assert!(!driver.shows("1 piece captured") && driver.shows("d4:f6"));
    switch(&driver, "Show the move list");
    let driver = driver.restart();
    driver.tap("Continue");
    assert!(!driver.shows("1 piece captured") && !driver.shows("d4:f6"));
}

#[test]
fn dots_can_be_hidden() {
    let driver = after_an_exchange();
    let dot_shows = || {
        driver.play("a3");
        driver.color_in("b4", 0.5, 0.5) == [0x2F, 0xBF, 0x9B]
    };
    assert!(dot_shows());
    switch(&driver, "Show legal moves");
    assert!(!dot_shows());
}

#[test]
fn coordinates_can_be_hidden() {
    let driver = after_an_exchange();
    let labels =
        || driver.all(|element| element.id().is_some_and(|id| id == "BoardView::coordinate")).len();
    assert_eq!(labels(), 16);
    switch(&driver, "Show coordinates");
    assert_eq!(labels(), 0);
}

#[test]
fn pieces_change_colour_and_the_app_goes_dark() {
    let driver = after_an_exchange();
    switch(&driver, "White and blue");
    let [red, _, blue] = driver.color_in("e5", 0.35, 0.5);
    assert!(blue > red + 40);
    assert_eq!(driver.snapshot().as_bytes()[..3], [0xF7, 0xF1, 0xE6]);
    switch(&driver, "Dark");
    assert_eq!(driver.snapshot().as_bytes()[..3], [0x1C, 0x18, 0x15]);
}

#[test]
fn sound_and_motion_can_be_switched_off() {
    let driver = after_an_exchange();
    driver.touch("a3-b4");
    assert!(driver.is_animating());
    driver.settle();
    assert!(!driver.take_cues().is_empty());

    switch(&driver, "Sound");
    switch(&driver, "Reduced motion");
    driver.touch("h6-g5");
    assert!(!driver.is_animating() && driver.take_cues().is_empty());
}

#[test]
fn an_only_move_plays_itself_but_not_again_after_an_undo() {
    let driver = Driver::in_game(json!({"black": computer(1), "start": "W:Wc3,g1:Bd4,b8"}));
    assert_eq!(driver.read("e5"), "e5, empty");
    switch(&driver, "Move by itself when only one move is legal");
    assert_eq!(driver.read("e5"), "e5, white man");
    driver.tap("Undo");
    assert_eq!(driver.read("e5"), "e5, empty");
}

#[test]
fn the_level_stays_between_1_and_12_and_is_used_by_the_next_game() {
    let driver = Driver::start(Saves::empty());
    driver.taps(&["Settings", "Easier"]);
    assert!(driver.shows("Level 1"));
    driver.taps(&["Harder"; 13]);
    driver.taps(&["Easier", "Back", "Play the computer", "Start"]);
    assert!(driver.shows("Level 11"));
}

#[test]
fn the_language_follows_the_system_until_one_is_chosen() {
    for (locale, word) in
        [("ru_RU.UTF-8", "Настройки"), ("uz-Latn-UZ", "Sozlamalar"), ("de-DE", "Settings")]
    {
        let driver = Driver::start_in(Saves::empty(), locale);
        driver.taps(&[word, "Oʻzbekcha"]);
        assert!(driver.shows("Sozlamalar"));
        driver.taps(&["English", "Automatic"]);
        assert!(driver.shows(word));
    }
}
