//! The grown-ups' lock.

use crate::driver::Driver;
use crate::saves::Saves;
use serde_json::json;
use slint::platform::Key;

fn locked() -> Driver {
    let driver = Driver::start(Saves::empty().with_players(&["Ali"]).with_result(1, json!({})));
    driver.taps(&["Settings", "Grown-ups’ lock", "1", "2", "3", "4", "1", "2", "3", "5"]);
    assert!(driver.shows("The two did not match. Begin again."));
    driver.type_text("24682468");
    assert_eq!(driver.control("Grown-ups’ lock").accessible_checked(), Some(true));
    driver.restart()
}

#[test]
fn it_guards_the_settings_and_every_deletion() {
    let driver = locked();
    for way in [
        &["Settings"][..],
        &["Players", "Profile of Ali", "Delete this player"],
        &["History", "Import and export", "Delete the games shown"],
        &["History", "Two players", "Menu", "Delete this game"],
        &["Play the computer", "Start", "Menu", "Settings"],
    ] {
        driver.taps(way);
        driver.type_text("1111");
        assert!(driver.shows("That is not the code."), "{way:?}");
        while !driver.shows("Looking-Glass") || driver.shows("Cancel") {
            driver.key(Key::Escape);
            driver.settle();
        }
    }
    driver.taps(&["Settings", "2", "4", "7", "Erase", "6", "8", "Back", "Settings"]);
    assert!(driver.shows("Ask a grown-up"), "it locks again at Home");
    driver.type_text("2468");
    driver.settle();
    driver.taps(&["Grown-ups’ lock", "Back", "Settings"]);
    assert!(driver.shows("Language"));
}

#[test]
fn it_guards_the_variations_of_a_game_and_locks_again_in_the_background() {
    let driver = locked();
    driver.taps(&["History", "Two players"]);
    driver.play("a3-b4");
    driver.taps(&["Menu", "Delete from this move", "2", "4", "6", "8", "Bring back"]);
    driver.app.pause();
    driver.app.resume(false);
    driver.taps(&["Menu", "Delete from this move"]);
    assert!(driver.shows("Ask a grown-up"));
}

#[test]
fn settings_that_were_left_open_close_in_the_background() {
    let driver = locked();
    for further in [&[][..], &["About"]] {
        driver.taps(&["Settings", "2", "4", "6", "8"]);
        driver.taps(further);
        driver.app.pause();
        driver.app.resume(false);
        driver.settle();
        assert!(driver.shows("Play the computer"), "{further:?}");
    }
}

#[test]
fn a_grown_up_hears_at_launch_that_the_code_is_said_to_be_forgotten() {
    let driver = locked();
    driver.taps(&["Settings", "I forgot it"]);
    assert!(driver.restart().says("The lock will come off"));
}

#[test]
fn a_forgotten_code_lifts_after_two_days_unless_it_is_entered() {
    let driver = locked();
    driver.taps(&["Settings", "I forgot it"]);
    assert!(driver.says("in 2 days"));
    driver.taps(&["2", "4", "6", "8", "Back"]);
    for (days, shown) in [(2, "I forgot it"), (1, "Cancel"), (1, "Language")] {
        driver.today.update(|day| day + days);
        driver.tap("Settings");
        assert!(driver.shows(shown) && driver.shows("Language") == (shown == "Language"));
        if shown == "I forgot it" {
            driver.tap(shown);
        }
        driver.key(Key::Escape);
        driver.settle();
    }
}
