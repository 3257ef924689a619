//! Results are right, and nothing that a player made is lost.

use crate::driver::Driver;
use crate::review::pasted;
use crate::saves::{Saves, computer};
use serde_json::json;

const CROWDED: &str = "W:WK34:B3,8,9,10,17,44,35,20,27,42,29,7,28,39,40,36,24,11,30,33";

fn paste(driver: &Driver, text: &str) {
    driver.set_clipboard(text);
    driver.taps(&["Import and export", "Paste PDN"]);
}

fn history(saves: Saves) -> Driver {
    let driver = Driver::start(saves);
    driver.tap("History");
    driver
}

fn count(driver: &Driver, text: &str) -> usize {
    driver.texts().iter().filter(|shown| *shown == text).count()
}

#[test]
fn a_win_that_the_draw_rule_leaves_no_time_for_is_shown_as_a_draw() {
    let driver = pasted(
        "[GameType \"25\"][FEN \"W:WKa1,Kc1,Kg1:BKh4\"] g1-a7 h4-d8 c1-h6 d8-h4 h6-f4 h4-d8 a7-d4 d8-e7 \
        f4-c7 e7-b4 c7-d8 b4-a3 d8-g5 a3-d6 d4-h8 d6-a3 h8-g7 a3-f8 g7-e5 f8-a3 g5-e3 a3-f8 e3-d2 f8-h6 *",
    );
    driver.taps(&["Exercise 1", "Open with the solution", "Best moves"]);
    driver.key(slint::platform::Key::End);
    driver.until(|it| it.read("outlook") == "Tables: Draw");
    assert!(!driver.says("wins"), "{:?}", driver.texts());
}

#[test]
fn wins_are_those_of_the_player_searched_for_and_otherwise_ones_own() {
    let against_computer = |profile| json!({"black": computer(1), "white_profile": profile});
    let saves = Saves::empty().with_players(&["Ali", "Lola"]);
    let driver =
        history(saves.with_result(1, against_computer(1)).with_result(2, against_computer(2)));
    let game = |white, black, result| {
        format!("[White \"{white}\"][Black \"{black}\"] 1. 32-28 {result}\n\n")
    };
    paste(
        &driver,
        &[game("Bron", "Kos", "2-0"), game("Kos", "Bron", "0-2"), game("Lem", "Bron", "2-0")]
            .concat(),
    );
    driver.taps(&["Done", "Filter", "Wins", "Show 1 game"]);
    assert_eq!(count(&driver, "Win"), 1, "{:?}", driver.texts());
    driver.tap("Search");
    driver.answer("bron");
    assert!(count(&driver, "Win") == 2 && !driver.says("Lem"), "{:?}", driver.texts());
}

#[test]
fn the_import_report_shows_what_was_guessed_or_skipped() {
    let driver = history(Saves::empty());
    paste(
        &driver,
        "[Result \"1-0\"][GameType \"21\"][FEN \"B:W23:B15\"] 1. 15-18 [or 15-19] 23x14\n",
    );
    assert!(driver.says("The result disagreed with the board") && driver.says("[or 15-19]"));
    driver.taps(&["Done", "Exercise 1", "Open with the solution"]);
    assert!(driver.says("White wins"), "{:?}", driver.texts());
}

#[test]
fn the_editor_says_why_it_refuses_a_typed_fen_and_takes_what_a_tag_would() {
    let driver = Driver::start(Saves::empty());
    driver.taps(&["Analysis", "Menu", "Set up a position", "FEN"]);
    driver.answer("W:Wa2:Bb8");
    assert!(driver.read("advice").contains("a2"));
    driver.answer("W:WK29:B1:H0:F1");
    assert_eq!(driver.read("a1"), "a1, white king");
}

#[test]
fn a_position_with_billions_of_routes_can_be_played() {
    let driver = Driver::in_game(json!({"variant": "frisian", "start": CROWDED}));
    let position =
        shashka_rules::Position::from_fen(shashka_rules::Variant::FRISIAN, CROWDED).unwrap();
    driver.play(&position.legal_routes()[0].to_string());
    assert!(driver.texts().iter().filter(|it| it.ends_with(", black man")).count() < 3);
}

#[test]
fn the_guests_stars_and_results_go_to_whoever_claims_them() {
    let saves = Saves::empty().with_progress(json!({"lessons": {"move": 3}}));
    let driver = Driver::start(saves.with_result(1, json!({"black": computer(2)})));
    driver.taps(&["Players", "Add a player"]);
    driver.answer("Mother");
    assert!(driver.says("Stars: 3. Puzzles: 0. Games: 1."));
    driver.taps(&["They are someone else’s", "Fox", "Add a player"]);
    driver.answer("Lola");
    driver.taps(&["Give them to Lola", "Cat"]);
    let profiles = driver.stored("players")["profiles"].take();
    assert_eq!(profiles[0]["progress"]["lessons"], json!({}));
    assert_eq!(profiles[1]["progress"]["lessons"], json!({"move": 3}));
    assert_eq!(profiles[1]["careers"]["russian"]["by_level"]["2"]["wins"], 1);
    driver.taps(&["Profile of Lola", "This player’s games"]);
    assert_eq!(count(&driver, "Win"), 1);
}

#[test]
fn each_restore_keeps_what_it_replaced_and_the_app_offers_it() {
    let driver = Driver::start(Saves::empty().with_players(&["Only here"]));
    driver.tap("Settings");
    for _ in 0..2 {
        driver.will_pick(crate::backup::FROZEN);
        driver.taps(&["Restore a backup", "Restore"]);
        driver.wait(20_000);
        driver.taps(&["Settings", "2", "4", "6", "8"]);
    }
    driver.tap("Undo a restore");
    let first = driver.texts().into_iter().find(|text| text.starts_with("Copy 1")).unwrap();
    driver.taps(&[&first, "Restore", "Players"]);
    assert!(driver.shows("Only here"));
}

#[test]
fn a_deleted_games_text_leaves_the_disk() {
    let driver = history(Saves::empty());
    let games: String = (0..30).map(|round| format!("[Round \"{round}\"] 1. c3-d4 *\n")).collect();
    paste(&driver, &format!("{games}[White \"Secret\"][Black \"Name\"] 1. c3-d4 *"));
    driver.taps(&["Done", "Secret – Name", "Menu", "Delete this game"]);
    let saves = driver.close();
    assert!(
        saves
            .files()
            .iter()
            .all(|name| !String::from_utf8_lossy(&saves.read(name)).contains("Secret"))
    );
}

#[test]
fn a_comment_keeps_its_lines_and_braces() {
    let driver = Driver::start(Saves::empty());
    driver.tap("Analysis");
    driver.play("c3-d4");
    driver.taps(&["Menu", "Comment on the move"]);
    driver.answer("Plan {A}:\nhold the centre");
    let driver = driver.restart();
    driver.taps(&["Analysis", "Menu", "Comment on the move"]);
    assert_eq!(driver.by_id("name").accessible_value().unwrap(), "Plan {A}:\nhold the centre");
}

#[test]
fn an_export_from_another_time_zone_is_no_new_game() {
    let driver = history(Saves::empty().with_result(1, json!({})));
    let exported = crate::importing::export_all(&driver);
    let time = exported.lines().find(|line| line.starts_with("[Time ")).unwrap();
    let hour: u32 = time[7..9].parse().unwrap();
    let moved = exported.replace(time, &format!("[Time \"{:02}{}", (hour + 5) % 24, &time[9..]));
    let before_utc_tags: Vec<&str> =
        moved.lines().filter(|line| !line.starts_with("[UTC")).collect();
    for text in [moved.clone(), before_utc_tags.join("\n")] {
        paste(&driver, &text);
        assert!(driver.shows("No new games"), "{text}");
        driver.tap("Done");
    }
}

#[test]
fn a_profiles_losses_stay_losses_when_the_opponent_is_searched_for() {
    let game = json!({"white_name": "Anora", "black_profile": 1, "black_name": "Bob"});
    let driver = history(Saves::empty().with_players(&["Bob"]).with_result(1, game));
    driver.taps(&["Filter", "Bob", "Show 1 game", "Search"]);
    driver.answer("Anora");
    assert!(driver.shows("Loss") && !driver.shows("Win"));
}
