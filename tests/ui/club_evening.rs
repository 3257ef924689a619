//! A coach's evening: a collection, its openings, annotations, and exercises for the pupils.

use crate::driver::{Driver, centre};
use crate::review::{MISSED, moves};
use crate::saves::Saves;
use slint::platform::{Key, WindowEvent};

pub const GAMES: [(&str, &str, &str, &str); 5] = [
    ("Karimov, A.", "Петрова, М.", "2019.04.13", "c3-d4 b6-a5 d4-c5 d6:b4 a3:c5 f6-g5 2-0"),
    ("Петрова, М.", "Gʻaniyev, Sh.", "2019.04.14", "c3-b4 b6-a5 b4-c5 d6:b4 a3:c5 f6-e5 1-1"),
    ("Gʻaniyev, Sh.", "Karimov, A.", "2021.??.??", "c3-d4 d6-c5 b2-c3 f6-g5 c3-b4 0-2"),
    ("Константинопольский, В.", "Karimov, A.", "1987.11.02", "c3-d4 d6-c5 b2-c3 e7-d6 2-0"),
    ("Karimov, A.", "Константинопольский, В.", "1987.11.03", "g3-h4 b6-a5 f2-g3 1-1"),
];

pub fn games() -> String {
    let game = |(white, black, date, moves)| {
        format!(
            "[Event \"City cup\"]\n[Date \"{date}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\
             [GameType \"25\"]\n1. {moves}\n\n"
        )
    };
    GAMES.map(game).concat()
}

pub fn import(driver: &Driver, name: &str, pdn: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), pdn).unwrap();
    driver.import(folder.path().join(name));
    driver.settle();
}

fn with_cup() -> Driver {
    let driver = Driver::start(Saves::empty());
    import(&driver, "City cup.pdn", &games());
    driver.tap("Done");
    driver
}

#[test]
fn an_import_is_a_collection_that_shows_a_players_score_and_is_a_table_in_a_wide_window() {
    let driver = with_cup();
    driver.taps(&["Filter", "Player’s name"]);
    driver.answer("karimov");
    driver.tap("Show 4 games");
    assert_eq!(driver.read("score"), "Score: +2 =1 −1 (63%)");
    driver.taps(&["Clear the filter", "City cup", "My games"]);
    assert!(driver.shows("Your finished games will appear here."));

    driver.taps(&["My games", "City cup"]);
    driver.resize(1280, 800);
    driver.taps(&["Date", "Open"]);
    assert!(driver.shows("Константинопольский, В. – Karimov, A."));
    driver.taps(&["To the end", "Menu"]);
    driver.will_pick(std::env::temp_dir().join("no such folder/game.pdn"));
    driver.tap("Export this game");
    assert!(driver.suggested_name().starts_with("Константинопольский-В-Karimov-A-2"));
}

#[test]
fn the_opening_tree_follows_a_transposition_to_its_games() {
    let driver = with_cup();
    driver.taps(&["Back", "Analysis", "Openings", "c3-d4", "b6-a5", "d4-c5", "d6:b4", "a3:c5"]);
    assert_eq!(driver.read("opening"), "Kol");
    driver.tap("2 games");
    assert!(driver.shows("2 games with this position"));
    driver.tap("Петрова, М. – Gʻaniyev, Sh.");
    assert_eq!(driver.read("announcer"), "3. a3:c5");
}

#[test]
fn signs_and_arrows_are_drawn_and_taken_back_and_a_line_is_played_to_any_move() {
    let driver = Driver::start(Saves::empty());
    driver.tap("Analysis");
    driver.play("c3-d4");
    driver.taps(&["Menu", "Signs and arrows", "!?", "Red"]);
    let plain = driver.color_in("e5", 0.5, 0.5);
    driver.touch("f4 d6");
    assert_ne!(driver.color_in("e5", 0.5, 0.5), plain);
    driver.stroke(&["f6", "g5"].map(|square| centre(&driver.by_id(square))));
    driver.touch("d4 d4");
    assert_eq!(moves(&driver), "1. c3-d4!? {[%csl R18][%cal R1910,R1116]} *");
    driver.taps(&["Undo the edit", "Undo the edit"]);
    driver.send(WindowEvent::KeyPressed { text: Key::Control.into() });
    driver.key("z");
    driver.send(WindowEvent::KeyReleased { text: Key::Control.into() });
    assert_eq!(moves(&driver), "1. c3-d4!? *");

    driver.taps(&["Done", "Menu", "Set up a position"]);
    driver.set_clipboard(MISSED);
    driver.taps(&["Paste FEN", "Analyse", "The whole line after c3-d4", "c5:e3"]);
    assert_eq!(driver.read("announcer"), "1… c5:e3");
}

#[test]
fn a_game_from_a_score_sheet_is_headed_by_its_players_once_they_are_named() {
    let driver = Driver::start(Saves::empty());
    driver.tap("Analysis");
    driver.play("c3-d4");
    driver.taps(&["Menu", "Names and result"]);
    for (side, name) in [("White", "Anora"), ("Black", "Борис")] {
        driver.tap(side);
        driver.answer(name);
    }
    assert!(driver.shows("Anora – Борис"));
}

#[test]
fn an_exercise_is_made_printed_sent_and_solved_with_no_sight_of_its_solution() {
    let (coach, folder) = (Driver::start(Saves::empty()), tempfile::tempdir().unwrap());
    coach.set_clipboard(MISSED);
    coach.taps(&["Analysis", "Menu", "Set up a position", "Paste FEN", "Analyse"]);
    coach.taps(&["Menu", "Make an exercise"]);
    assert!(coach.says("checked the solution: 1. c3-d4"));
    coach.tap("New collection…");
    coach.answer("Week 1");
    coach.taps(&["Back", "History", "My games", "Week 1"]);
    for (item, file) in
        [("Worksheet, 6 to a page", "sheet.pdf"), ("Export the games shown", "Week 1.pdn")]
    {
        coach.will_pick(folder.path().join(file));
        coach.taps(&["Import and export", item]);
        assert!(coach.suggested_name().starts_with("Week-1-2"));
    }
    assert!(std::fs::read(folder.path().join("sheet.pdf")).unwrap().starts_with(b"%PDF"));
    coach.close();

    let pupil = Driver::start(Saves::empty());
    pupil.import(folder.path().join("Week 1.pdn"));
    pupil.taps(&["Done", "Exercise 1"]);
    assert!(pupil.shows("White to move. Find the best way!") && !pupil.says("c3-d4"));
    pupil.play("c3-d4 d2-h6");
    assert!(pupil.shows("Solved! Well done!"));
    pupil.tap("Back");
    assert!(pupil.says("Solved") && !pupil.says("To solve"));
}
