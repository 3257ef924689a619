//! A tournament on one device, with no network.

use crate::driver::Driver;
use crate::saves::Saves;
use shashka_core::texts::Language;
use std::collections::BTreeSet;

fn with_players(choices: &[&str], names: &str) -> Driver {
    let driver = Driver::start(Saves::empty());
    driver.taps(&["Tournaments", "New tournament"]);
    driver.taps(choices);
    driver.taps(&["Create the tournament", "Add players"]);
    driver.answer(names);
    driver.tap("Start round 1");
    driver
}

fn saved(driver: &Driver, item: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    driver.will_pick(folder.path().join("table"));
    driver.taps(&["Menu", item]);
    std::fs::read(folder.path().join("table")).unwrap()
}

#[test]
fn a_round_robin_on_wooden_boards_outlasts_a_restart_a_correction_and_a_latecomer() {
    let driver = with_players(&[], "Anora, =1+1\n Борис ");
    driver.taps(&["=1+1 – Борис", "Draw", "Players", "Add players"]);
    driver.answer("anora");
    assert!(driver.says("anora is in the tournament already"));
    driver.answer("Zarna");
    driver.taps(&["Zarna", "Change the name"]);
    driver.answer("ANORA");
    assert!(driver.says("ANORA is in the tournament already"));
    driver.answer("Zarina");

    let driver = driver.restart();
    driver.taps(&["Tournaments", "Club tournament", "Start round 2", "Anora – =1+1", "Anora wins"]);
    driver.taps(&[
        "Zarina – Борис",
        "Zarina did not come",
        "Earlier round",
        "=1+1 – Борис",
        "=1+1 wins",
    ]);
    driver.taps(&["Start round 3", "=1+1 – Zarina", "Draw", "Борис – Anora", "Anora wins"]);
    driver.taps(&["Start round 4", "Anora – Zarina", "Draw"]);
    assert!(driver.shows("First place: Anora"));

    let csv = "\u{feff}№,Player,1,2,3,4,Points,Sonneborn–Berger,Wins,Place\r\n1,Anora,×,2,1,2,5,12,2,1\r\n\
        2,'=1+1,0,×,1,2,3,6,1,2\r\n3,Zarina,1,1,×,0*,2,8,0,3\r\n4,Борис,0,0,2*,×,2,4,0,4\r\n";
    assert_eq!(String::from_utf8(saved(&driver, "Save for a spreadsheet (CSV)")).unwrap(), csv);
    assert!(saved(&driver, "Print the table (PDF)").starts_with(b"%PDF"));
    assert!(driver.suggested_name().starts_with("Club-tournament-2"));

    driver.taps(&["Menu", "Delete the tournament", "Delete the tournament"]);
    let driver = driver.restart();
    driver.tap("Tournaments");
    assert!(!driver.shows("Club tournament"));
}

#[test]
fn a_round_robin_can_end_when_the_evening_does_and_a_game_names_its_winner() {
    let driver = with_players(&[], "Anora, Борис, Zarina");
    driver.taps(&["Борис – Zarina", "Play on this device", "Menu", "Resign", "Борис resigns"]);
    assert_eq!(driver.read("result"), "Zarina wins");
    driver.taps(&["Back to the tournament", "Menu", "This round is the last"]);

    let driver = driver.restart();
    driver.taps(&["Tournaments", "Club tournament", "Table"]);
    assert!(driver.shows("First place: Zarina") && !driver.shows("Start round 2"));
}

#[test]
fn a_match_in_the_app_begins_with_its_ballot_and_gives_its_results_by_itself() {
    let driver = with_players(
        &["Swiss", "Matches of two games", "Opening by ballot"],
        "Anora, Борис, Zarina",
    );
    assert!(driver.shows("No opponent this round"));
    driver.taps(&["Anora – Борис", "Play on this device"]);
    let first = driver.stored_game().unwrap();
    assert!(first.played.len() >= 3 && first.agreed.unaided && first.agreed.clock.is_some());

    let driver = driver.restart();
    driver.taps(&[
        "Continue",
        "Menu",
        "Offer a draw",
        "Accept the draw",
        "Accept the draw",
        "Back to the tournament",
    ]);
    assert_eq!(driver.control("Anora – Борис").accessible_description().unwrap(), "1 : 1");
    driver.taps(&["Борис – Anora", "Play on this device"]);
    let second = driver.stored_game().unwrap();
    assert_eq!(
        (&second.played, &*second.names[shashka_rules::any::Side::White]),
        (&first.played, "Борис")
    );
}

#[test]
fn the_club_has_words_for_every_key_that_it_names_and_no_others() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let keys = |text: String| -> BTreeSet<String> {
        text.split("\"club.")
            .skip(1)
            .filter_map(|it| Some(format!("club.{}", it.split_once('"')?.0)))
            .collect()
    };
    let sources = ["src", "crates/core/src"]
        .map(|folder| crate::translations::files(&root.join(folder), "rs").concat());
    let mut named = keys(sources.concat() + &crate::translations::markup());
    // These are the names of servers.
    named.retain(|key| !key.starts_with("club.example.org") && key != "club.local");
    let written =
        keys(std::fs::read_to_string(root.join("assets/translations/content.pot")).unwrap());
    assert_eq!(&named ^ &written, BTreeSet::new());
    for (key, language) in written
        .iter()
        .flat_map(|key| shashka_core::texts::LANGUAGES.iter().map(move |it| (key, it)))
    {
        let places = |language: &Language| ["{0}", "{1}"].map(|it| language.say(key).contains(it));
        assert_eq!(places(language), places(Language::ENGLISH), "{key} in {}", language.code);
    }
}
