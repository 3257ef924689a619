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
fn a_grown_up_hears_at_launch_that_the_code_is_said_to_be_forgotten() {
    let driver = locked();
    driver.taps(&["Settings", "I forgot it"]);
    assert!(driver.says("in 2 days"));
    assert!(driver.restart().says("The lock will come off"));
}
