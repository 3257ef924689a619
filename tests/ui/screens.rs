//! A tour of every screen at every size. `scripts/screenshots` keeps a picture of each stop.

use crate::driver::{Driver, is_control};
use crate::saves::{Saves, computer};
use crate::translations::catalogue;
use i_slint_backend_testing::{AccessibleRole, ElementHandle};
use serde_json::json;
use slint::ComponentHandle;
use slint::platform::{Key, WindowEvent};
use std::path::PathBuf;

/// The last three are what a small phone has left beside its system bars, and in split screen.
const SIZES: [(u32, u32); 7] =
    [(360, 640), (412, 915), (915, 412), (1280, 800), (360, 568), (592, 336), (360, 286)];
const MIDDLE_GAME: &str = "c3-d4 f6-g5 g3-f4 g7-f6 b2-c3 g5-h4 a1-b2 b6-a5 d4-c5 d6xb4 a3xc5 c7-b6 \
    c3-d4 d8-c7";

fn tour(language: &str, appearance: &str, visit: &dyn Fn(&Driver, &str)) {
    let words = if language == "en" { Default::default() } else { catalogue(language) };
    let tap = |driver: &Driver, labels: &[&str]| {
        for &label in labels {
            let translated = words.get(&(String::new(), label.into()));
            driver.tap(translated.map_or(label, |forms| &forms[0]));
        }
    };
    let stop = |driver: &Driver, name: &str| {
        for (width, height) in SIZES {
            driver.resize(width, height);
            driver.settle();
            driver.wait(1000);
            visit(driver, &format!("{name}-{width}x{height}"));
        }
        driver.resize(412, 915);
        driver.settle();
    };
    let settings = json!({"language": language, "appearance": appearance, "level": 3});
    let start = |saves: Saves| Driver::start(saves.with_settings(settings.clone()));
    let resume = |fields| {
        let driver = start(Saves::empty().with_game(fields));
        tap(&driver, &["Continue"]);
        driver
    };

    let driver = start(Saves::empty());
    stop(&driver, "home-first");
    for (door, name) in [
        ("Play the computer", "new-game"),
        ("Two players", "new-game-two"),
        ("History", "history-empty"),
        ("Rules", "rules-index"),
        ("Settings", "settings"),
        ("About", "about"),
    ] {
        tap(&driver, &[door]);
        stop(&driver, name);
        driver.key(Key::Escape);
    }
    tap(&driver, &["Two players", "Black’s name"]);
    driver.type_text("Shahzoda");
    stop(&driver, "name");
    tap(&driver, &["Done", "Back", "Play the computer", "Start"]);
    stop(&driver, "game-start");
    stop(&Driver::start(driver.saves.clone()), "already-open");

    let driver = start(
        Saves::frozen_sample()
            .with_game(json!({"id": 6, "black": computer(6), "moves": MIDDLE_GAME})),
    );
    stop(&driver, "home");
    tap(&driver, &["History"]);
    stop(&driver, "history");
    tap(&driver, &["Back", "Play the computer", "Start"]);
    stop(&driver, "replace");
    tap(&driver, &["Cancel", "Back", "Continue"]);
    driver.touch("f4");
    stop(&driver, "game");
    tap(&driver, &["Hint"]);
    stop(&driver, "game-hint");
    tap(&driver, &["Menu"]);
    stop(&driver, "menu");
    tap(&driver, &["Resign", "Resign"]);
    stop(&driver, "result-loss");
    tap(&driver, &["Look at the board"]);
    stop(&driver, "game-over");

    let driver = resume(json!({"black": computer(2), "start": "W:WKb8,e5,g3,e1:Bd4,Kh6,a7,f8"}));
    stop(&driver, "game-must-capture");

    let driver = resume(json!({"variant": "international", "start": "W:WK4,46,49:B13,32,37,20,6"}));
    driver.play("4x15");
    stop(&driver, "game-routes");
    driver.play("27");
    stop(&driver, "game-mid-capture");

    let driver = resume(json!({"variant": "english", "moves": "11-15 22-18 15x22 25x18"}));
    tap(&driver, &["Back"]);
    stop(&driver, "leave");
    tap(&driver, &["Play on", "Menu", "Offer a draw", "Accept the draw"]);
    stop(&driver, "result-draw");

    let driver =
        resume(json!({"black": computer(2), "start": "W:Wb4,c1,g1:Bb6", "moves": "c1-d2 b6-a5"}));
    driver.play("d2-c3");
    stop(&driver, "result-win");

    let clock = json!({"base": 600_000, "increment": 5000, "white": 19_000, "black": 512_000});
    let driver = resume(
        json!({"variant": "canadian", "black": computer(4), "clock": clock, "touch_move": true, "moves": "45-39 28-34 39x28 23x34"}),
    );
    driver.app.pause();
    stop(&driver, "game-canadian-clock");
    driver.app.resume(false);
    tap(&driver, &["Rules"]);
    stop(&driver, "rules");
    (0..2).for_each(|_| driver.key(Key::PageDown));
    stop(&driver, "rules-further");
    tap(
        &driver,
        &[
            "Back",
            "Back",
            "Play the computer",
            "Clock and house rules",
            "Play with a clock",
            "No take-backs or hints",
        ],
    );
    stop(&driver, "agreed-rules");
    tap(&driver, &["Done"]);
    stop(&driver, "new-game-agreed");
    tap(&driver, &["All variants"]);
    stop(&driver, "choose-variant");
    for variant in ["spantsiretti", "spanish", "turkish"] {
        stop(&resume(json!({"variant": variant})), &format!("game-{variant}"));
    }

    let saves = Saves::frozen_sample();
    saves.write("history.log", b"garbled");
    stop(&start(saves), "problem");
}

#[test]
fn every_control_is_named_and_large_enough_for_a_finger() {
    tour("ru", "light", &|driver, stop| {
        let is_square =
            |element: &ElementHandle| element.accessible_item_selectable() == Some(true);
        // Eleven keys to a row cannot all be that wide, on any phone's keyboard.
        let is_key =
            |element: &ElementHandle| element.type_name().is_some_and(|name| name == "Cap");
        let controls = driver
            .all(move |element| is_control(element) && !is_square(element) && !is_key(element));
        assert!(!controls.is_empty(), "{stop}");
        for control in controls {
            let (label, size) = (control.accessible_label().unwrap(), control.size());
            assert!(
                !label.is_empty() && size.width.min(size.height) >= 48.0,
                "{stop}: {label:?} is {size:?}"
            );
        }
    });
}

#[test]
fn a_dense_screen_lays_out_as_a_plain_one_does() {
    let driver = Driver::start(Saves::frozen_sample().with_settings(json!({})));
    let window = driver.app.window().window();
    let texts_at = |scale_factor: f32| -> Vec<f32> {
        driver.send(WindowEvent::ScaleFactorChanged { scale_factor });
        driver.send(WindowEvent::Resized { size: slint::LogicalSize::new(412.0, 915.0) });
        driver.settle();
        assert_eq!(window.scale_factor(), scale_factor);
        let texts = driver.all(|element| element.accessible_role() == Some(AccessibleRole::Text));
        texts
            .iter()
            .flat_map(|text| [text.absolute_position().x, text.absolute_position().y])
            .collect()
    };
    for door in [
        None,
        Some("Continue"),
        Some("Two players"),
        Some("History"),
        Some("Settings"),
        Some("About"),
    ] {
        door.inspect(|door| driver.tap(door));
        let (dense, plain) = (texts_at(3.0), texts_at(1.0));
        let moved = dense.iter().zip(&plain).map(|(dense, plain)| (dense - plain).abs());
        assert!(
            !plain.is_empty() && moved.fold(0.0, f32::max) < 4.0,
            "{door:?}: {dense:?} {plain:?}"
        );
        driver.key(Key::Escape);
        driver.settle();
    }
}

#[test]
fn the_board_takes_the_full_width_of_a_portrait_phone() {
    let driver = Driver::in_game(json!({}));
    for (width, height, cell) in [(360, 568, 45.0), (360, 640, 45.0), (412, 915, 51.0)] {
        driver.resize(width, height);
        assert_eq!(driver.by_id("a1").size(), slint::LogicalSize::new(cell, cell));
    }
}

#[test]
fn a_game_can_be_played_in_half_of_a_small_phone() {
    let driver = Driver::start(Saves::empty().with_game(json!({"black": computer(1)})));
    driver.resize(360, 286);
    driver.taps(&["Settings", "Back", "Continue"]);
    assert!(driver.by_id("a1").size().width >= 28.0);
    driver.play("c3-d4");
    driver.taps(&["Undo", "Menu", "Resign", "Resign", "Rematch"]);
    assert_eq!(driver.read("c3"), "c3, white man");
}

#[test]
#[ignore = "run by scripts/screenshots"]
fn screenshots() {
    let folder = PathBuf::from(std::env::var_os("SCREENSHOTS").unwrap());
    std::thread::scope(|scope| {
        for (language, appearance) in
            [("en", "light"), ("ru", "light"), ("uz", "light"), ("en", "dark")]
        {
            let folder = folder.join(format!("{language}-{appearance}"));
            std::fs::create_dir_all(&folder).unwrap();
            scope.spawn(move || {
                tour(language, appearance, &|driver, name| {
                    let image = driver.snapshot();
                    let file = std::fs::File::create(folder.join(format!("{name}.png"))).unwrap();
                    let mut encoder = png::Encoder::new(file, image.width(), image.height());
                    encoder.set_color(png::ColorType::Rgba);
                    encoder.set_compression(png::Compression::Fast);
                    encoder.write_header().unwrap().write_image_data(image.as_bytes()).unwrap();
                });
            });
        }
    });
}
