//! Choosing a variant, playing it against the computer, and reading its rules.

use crate::driver::{Driver, centre};
use crate::saves::{Saves, computer};
use serde_json::json;
use shashka_core::texts::Language;
use shashka_rules::{Position, Variant};
use shashka_synth::Cue;
use slint::platform::Key;

/// The variant's short English name in the app.
pub fn name(variant: impl std::fmt::Display) -> String {
    Language::ENGLISH.text(&format!("variant.{variant}.name")).unwrap().into()
}

#[test]
fn the_computer_answers_in_every_variant_on_a_board_of_its_own_shape() {
    for &variant in Variant::ALL {
        let start = Position::start(variant);
        let side =
            if variant.first_mover() == shashka_rules::Color::White { "black" } else { "white" };
        let driver = Driver::in_game(json!({"variant": variant.id(), side: computer(5)}));
        assert_eq!(driver.position(variant, start.turn()), start);
        let first = start.legal_routes().remove(0);
        let own = centre(&driver.by_id(&variant.square_name(first.as_move().from())));
        driver.play(&first.to_string());
        assert!(driver.read("announcer").to_lowercase().starts_with(side), "{variant}");

        let all = variant
            .squares()
            .into_iter()
            .map(|square| centre(&driver.by_id(&variant.square_name(square))));
        let (rows_above, count) =
            all.fold((0, 0), |(above, count), at| (above + usize::from(at.y < own.y), count + 1));
        assert!(
            variant == Variant::DIAGONAL || rows_above * 2 >= count,
            "{variant}: the player sits at the bottom"
        );
    }
}

#[test]
fn italian_and_spanish_boards_have_no_playing_square_at_the_bottom_left() {
    for (variant, bottom_right) in [("italian", "32"), ("spanish", "1")] {
        let driver = Driver::in_game(json!({"variant": variant}));
        driver.resize(360, 640);
        assert_eq!(centre(&driver.by_id(bottom_right)).x, 360.0 - 22.5);
    }
}

#[test]
fn a_near_miss_counts_on_twelve_by_twelve_and_never_where_all_squares_are_played_on() {
    for (variant, from, to, moves) in
        [("canadian", "45", "39", true), ("turkish", "d3", "d4", false)]
    {
        let driver = Driver::in_game(json!({"variant": variant}));
        driver.resize(360, 640);
        let (target, cell) = (centre(&driver.by_id(to)), driver.by_id(to).size().width);
        driver.touch(from);
        driver.stroke(&[slint::LogicalPosition::new(target.x, target.y - 0.7 * cell)]);
        assert_eq!(driver.read(to).contains("white man"), moves, "{variant}");
    }
}

#[test]
fn a_variant_from_the_full_list_leads_the_mode_panel_next_time() {
    let driver = Driver::start(Saves::empty());
    driver.taps(&["Play the computer", "All variants", "Rules: Thai"]);
    assert!(driver.shows("Thai draughts") && driver.shows("How it differs from Russian"));
    driver.taps(&["Back", "Thai"]);
    let driver = driver.restart();
    driver.tap("Play the computer");
    assert_eq!(driver.control("Thai").accessible_checked(), Some(true));
}

#[test]
fn the_game_screen_opens_the_rules_being_played_in_the_apps_language() {
    let saves = Saves::empty().with_game(json!({"variant": "frisian", "moves": "32-28"}));
    let driver = Driver::start_in(saves, "ru");
    driver.taps(&["Продолжить", "Правила"]);
    assert!(driver.shows("Фризские шашки") && driver.says("дамк"), "{:?}", driver.texts());
    driver.key(Key::Escape);
    assert_eq!(driver.read("28"), "28, белая простая");
}

#[test]
fn a_diagram_plays_its_move_and_then_goes_back() {
    let driver = Driver::start(Saves::empty());
    driver.taps(&["Rules", "Russian"]);
    driver.key(Key::PageDown);
    let button = centre(&driver.control("Show the move"));
    let before = driver.snapshot();
    driver.stroke(&[button]);
    (0..6).for_each(|_| driver.wait(200));
    assert!(driver.snapshot().as_bytes() != before.as_bytes());
    assert!(matches!(driver.take_cues()[..], [Cue::Move | Cue::Capture, ..]));
    for _ in 0..20 {
        driver.wait(200);
    }
    driver.snapshot();
    driver.wait(500);
    assert!(driver.snapshot().as_bytes() == before.as_bytes());
}

#[test]
fn a_resting_frisian_king_is_explained() {
    let moves = "46-41 1-7 41-46 7-1 46-41 1-7";
    let driver =
        Driver::in_game(json!({"variant": "frisian", "start": "W:WK46,50:BK1", "moves": moves}));
    driver.play("41");
    assert!(driver.read("status").starts_with("That king has moved three times"));
}
