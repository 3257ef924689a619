//! What a phone or a desktop does to the app. The Android library itself runs in `tests/phone`.

use crate::driver::Driver;
use crate::saves::{Saves, computer};
use serde_json::json;
use slint::{ComponentHandle, PhysicalSize};

#[test]
fn a_pause_saves_stops_the_engine_and_is_silent_and_resuming_carries_on() {
    let driver = Driver::in_game(json!({"black": computer(9)}));
    driver.touch("c3-d4");
    driver.app.pause();
    assert_eq!(driver.stored_game().unwrap().played.len(), 1);
    assert!(!driver.is_thinking());
    driver.settle();
    assert!(driver.take_cues().is_empty() && driver.read("announcer").starts_with("White"));

    driver.resume();
    driver.settle();
    assert!(driver.read("announcer").starts_with("Black"));
}

#[test]
fn the_window_comes_back_at_its_last_size_but_never_an_absurd_one() {
    let driver = Driver::start(Saves::empty());
    driver.resize(777, 555);
    driver.app.remember_window_size();
    let absurd = json!({"window": {"width": 1, "height": 60_000, "maximized": false}});
    for (saves, width, height) in
        [(driver.close(), 777, 555), (Saves::empty().with_settings(absurd), 320, 8192)]
    {
        let driver = Driver::start(saves);
        driver.app.restore_window_size();
        assert_eq!(driver.app.window().window().size(), PhysicalSize::new(width, height));
    }
}
