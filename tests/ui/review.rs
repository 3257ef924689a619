//! Going through a finished game.

use crate::driver::{Driver, centre};
use crate::saves::{Saves, computer};
use serde_json::json;
use slint::platform::Key;

/// White could give one and take two with c3-d4, and plays g1-f2.
pub const MISSED: &str = "W:Wc1,d2,c3,g1,h2:Bc5,g5,d8,b8,a7";
pub const ANNOTATED: &str = "[White \"Ali\"]\n[Black \"Lev\"]\n[Result \"1-0\"]\n[GameType \"25\"]\n\n\
    1. c3-d4 {The centre.} f6-g5 (1... b6-a5 {To the edge.} 2. d4-c5) 2. b2-c3! g7-f6 *";

pub fn pasted(pdn: &str) -> Driver {
    let driver = Driver::start(Saves::empty());
    driver.set_clipboard(pdn);
    driver.taps(&["History", "Import and export", "Paste PDN", "Done"]);
    driver
}

/// The moves of the game in view, on one line.
pub fn moves(driver: &Driver) -> String {
    driver.taps(&["Menu", "Copy PDN"]);
    let pdn = driver.clipboard();
    driver.wait(20_000);
    pdn.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

fn missed_combination() -> Driver {
    let driver = Driver::in_game(
        json!({"start": MISSED, "black": computer(3), "moves": "g1-f2 g5-h4 f2-e3 d8-e7"}),
    );
    driver.taps(&["Menu", "Resign", "Resign", "Review", "Next mistake"]);
    driver
}

#[test]
fn buttons_keys_and_the_list_go_through_moves_comments_and_variations() {
    let driver = pasted(ANNOTATED);
    driver.tap("Ali – Lev");
    assert!(driver.shows("The centre.") && driver.shows("To the edge.") && driver.shows("b2-c3!"));
    for (control, shown) in [
        ("One move on", "1. c3-d4"),
        ("To the end", "2… g7-f6"),
        ("b6-a5", "1… b6-a5"),
        ("One move on", "2. d4-c5"),
        ("One move back", "1… b6-a5"),
    ] {
        driver.tap(control);
        assert_eq!(driver.read("announcer"), shown);
    }
    assert_eq!(driver.read("a5"), "a5, black man");
    for (key, shown) in [(Key::UpArrow, "1… f6-g5"), (Key::RightArrow, "2. b2-c3"), (Key::Home, "")]
    {
        driver.key(key);
        assert_eq!(driver.read("announcer"), shown);
    }
}

#[test]
fn autoplay_goes_to_the_end_and_can_be_paused() {
    let driver = pasted(ANNOTATED);
    driver.tap("Ali – Lev");
    driver.stroke(&[centre(&driver.control("Play the moves"))]);
    driver.wait_until(|driver| driver.read("announcer") == "1… f6-g5");
    driver.tap("Pause");
    assert_eq!(driver.read("announcer"), "1… f6-g5");
    driver.tap("Play the moves");
    assert_eq!(driver.read("announcer"), "2… g7-f6");
}

#[test]
fn the_menu_stops_autoplay_so_that_a_comment_stays_with_its_move() {
    let driver = pasted(ANNOTATED);
    driver.tap("Ali – Lev");
    driver.stroke(&[centre(&driver.control("Play the moves"))]);
    driver.wait_until(|driver| driver.read("announcer") == "1… f6-g5");
    driver.taps(&["Menu", "Comment on the move"]);
    driver.answer("Bold.");
    assert!(moves(&driver).contains("f6-g5 {Bold.}"), "{}", moves(&driver));
}

#[test]
fn tries_at_a_problem_with_a_result_can_still_be_deleted_on_a_later_visit() {
    let driver = pasted(
        "[White \"Ali\"]\n[Black \"Lev\"]\n[GameType \"25\"]\n[Result \"1-0\"]\n\
        [FEN \"W:Wc3,e3:Bb6,f6\"]\n\n1-0",
    );
    driver.tap("Ali – Lev");
    driver.play("c3-b4");
    driver.taps(&["Back", "Ali – Lev", "To the end", "Menu", "Delete from this move"]);
    assert!(!moves(&driver).contains("c3-b4"));
}

#[test]
fn a_game_copied_straight_after_its_end_is_not_imported_again() {
    let driver = Driver::in_game(json!({"black": computer(3), "moves": "c3-d4 f6-g5 b2-c3 g7-f6"}));
    driver.taps(&["Menu", "Resign", "Resign"]);
    // Into another second of the wall clock.
    std::thread::sleep(std::time::Duration::from_millis(1100));
    driver.taps(&["Review", "Menu", "Copy PDN", "Back", "Import and export", "Paste PDN"]);
    assert!(driver.shows("1 game was here already."));
}

#[test]
fn a_missed_combination_is_marked_and_can_be_tried_again() {
    let driver = missed_combination();
    assert_eq!(driver.read("review"), "Missed combination: 1. g1-f2");
    assert!(
        driver.read("explanation").starts_with("There was a combination that gives 1 and takes 2.")
    );
    driver.resize(412, 915);
    assert!(driver.shows("Evaluation graph") && driver.shows("g1-f2?"));
    driver.tap("Try it again");
    assert_eq!(driver.read("review"), "White had a better move. Find it.");
    driver.play("h2-g3");
    assert_eq!(
        (&*driver.read("review"), &*driver.read("h2")),
        ("Not that one. Try another.", "h2, white man")
    );
    driver.play("c3-d4");
    assert_eq!(driver.read("review"), "Yes! That is a good move.");
    assert!(moves(&driver).contains("]} (1. c3-d4) ("));
}

#[test]
fn the_better_line_and_a_comment_are_kept_with_the_game() {
    let driver = missed_combination();
    driver.taps(&["Better line", "Menu", "Comment on the move"]);
    driver.answer("Two {for} one");
    let driver = driver.restart();
    driver.taps(&["History", "Computer, level 3"]);
    assert!(
        moves(&driver).contains("]} (1. c3-d4 {Two {for) one} 1... c5:e3 2. d2:h6"),
        "{}",
        moves(&driver)
    );
}

#[test]
fn the_search_for_mistakes_shows_its_progress_stops_and_goes_on() {
    let game = json!({"moves": crate::tour::MIDDLE_GAME, "white_name": "Ali"});
    let driver = Driver::start(Saves::empty().with_result(1, game));
    driver.taps(&["History", "Ali – Black", "Mistakes"]);
    // The app hears nothing until it is let to, so the search cannot have ended by then.
    driver.control("Find the mistakes").invoke_accessible_default_action();
    let bars = driver.all(|it| {
        it.accessible_role() == Some(i_slint_backend_testing::AccessibleRole::ProgressIndicator)
    });
    assert_eq!(bars[0].accessible_value().unwrap(), "0%");
    driver.control("Stop").invoke_accessible_default_action();
    driver.settle();
    assert_eq!(driver.read("review"), "No mistakes so far.");
    driver.tap("Go on");
    assert!(
        !driver.shows("Go on")
            && !driver.shows("Stop")
            && driver.read("review") != "No mistakes so far."
    );
}

#[test]
fn the_computer_plays_on_from_any_position() {
    let game = json!({"start": "W:Wb4,c1,g1:Bb6", "moves": "c1-d2 b6-a5 g1-h2"});
    let driver = Driver::start(Saves::empty().with_players(&["Ali"]).with_result(1, game));
    driver.taps(&[
        "History",
        "Two players",
        "c1-d2",
        "Menu",
        "Play on from here",
        "Harder",
        "White",
        "Start",
    ]);
    assert!(driver.shows("Level 2") && driver.read("announcer").starts_with("Black played"));
    assert_eq!(driver.stored_game().unwrap().start.fen(), "B:Wb4,d2,g1:Bb6");
}
