use crate::driver::Driver;
use crate::saves::{Saves, computer};
use serde_json::{Value, json};
use shashka_core::texts::Language;

/// White wins with d2-c3.
pub fn nearly_won(character: &str) -> Value {
    let (start, moves) = ("W:Wb4,c1,g1:Bb6", "c1-d2 b6-a5");
    json!({"black": computer(1), "character": character, "start": start, "moves": moves})
}

fn says_one_of(driver: &Driver, occasion: &str) -> bool {
    let key = |number| format!("character.hare.{occasion}.{number}");
    let mut lines = (1..).map_while(|number| Language::ENGLISH.text(&key(number)));
    lines.any(|line| driver.read("guest") == line)
}

#[test]
fn each_character_waits_until_the_one_before_is_beaten() {
    let driver = Driver::start(Saves::empty().with_game(nearly_won("hare")));
    driver.taps(&["Looking-Glass", "Cheshire Cat"]);
    assert_eq!(driver.control("Cheshire Cat").accessible_enabled(), Some(false));
    driver.tap("March Hare");
    driver.play("d2-c3");
    driver.tap("On with the journey");
    assert_eq!(driver.control("The Queen").accessible_enabled(), Some(false));

    let driver = driver.restart();
    driver.tap("History");
    assert!(driver.shows("March Hare"));
    driver.taps(&["Back", "Looking-Glass", "Cheshire Cat"]);
    assert!(driver.shows("Alice") && driver.shows("Level 3"));
}

#[test]
fn beating_the_queen_wins_the_crown_and_losing_wins_nothing() {
    let saves = Saves::empty().with_progress(json!({"beaten": ["hare", "cat"]}));
    let driver = Driver::start(saves.with_game(nearly_won("queen")));
    driver.taps(&["Continue", "Menu", "Resign", "Resign"]);
    assert_eq!(driver.read("result"), "The Queen wins");
    driver.tap("Rematch");
    assert!(driver.shows("The Queen"));
    assert_eq!(driver.stored("progress")["beaten"], json!(["hare", "cat"]));

    let saves = Saves::empty().with_progress(json!({"beaten": ["hare", "cat"]}));
    let driver = Driver::start(saves.with_game(nearly_won("queen")));
    driver.tap("Continue");
    driver.play("d2-c3");
    driver.tap("On with the journey");
    assert!(driver.says("The crown is yours!"));
}

#[test]
fn a_character_answers_what_happens_on_the_board() {
    let game = json!({"black": computer(1), "character": "hare", "start": crate::coach::BLUNDER});
    let driver = Driver::in_game(game);
    assert!(says_one_of(&driver, "greeting"));
    driver.play("c3-d4");
    assert!(says_one_of(&driver, "captures"));
    driver.tap("Undo");
    assert!(says_one_of(&driver, "take-back"));
}
