use crate::driver::Driver;
use crate::saves::{Saves, computer};
use serde_json::json;
use shashka_core::ports::Sound;
use shashka_synth::Cue;
use std::collections::BTreeSet;

pub const THEMES: [&str; 6] = ["Wood", "Plain", "Classic", "Buttons", "Mega", "Looking-Glass"];

#[test]
fn each_theme_has_a_board_and_sounds_of_its_own_and_is_remembered() {
    let mut driver = Driver::start(Saves::empty().with_game(json!({"black": computer(1)})));
    let mut looks = BTreeSet::new();
    for name in THEMES {
        driver.taps(&["Settings", name]);
        driver = driver.restart();
        driver.tap("Continue");
        looks.insert(driver.color_in("d4", 0.5, 0.5));
        driver.play("b6");
        let Some(Sound::Effect { theme, .. }) = driver.take_sounds().pop() else {
            panic!("{name}")
        };
        assert_eq!(theme, name.to_lowercase());
        driver.tap("Back");
    }
    assert_eq!(looks.len(), THEMES.len());
}

#[test]
fn music_plays_in_mega_in_the_foreground_and_has_a_switch_of_its_own() {
    let (on, off) = (Sound::Music { theme: "mega" }, Sound::NoMusic);
    let driver = Driver::start(Saves::empty().with_game(json!({"black": computer(1)})));
    driver.taps(&["Settings", "Mega", "Sound", "Back", "Continue"]);
    driver.play("b6");
    assert_eq!(driver.take_sounds(), [on]);
    driver.app.pause();
    driver.resume();
    driver.taps(&["Back", "Looking-Glass", "Back"]);
    assert_eq!(driver.take_sounds(), [off, on, off, on]);
    driver.taps(&["Settings", "Sound", "Music in the Mega theme", "Back", "Continue"]);
    driver.play("b6");
    assert_eq!(driver.take_sounds(), [off, Sound::Effect { theme: "mega", cue: Cue::Refuse }]);
}
