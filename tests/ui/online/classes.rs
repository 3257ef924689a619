//! A coach and a class, from the screen alone.

use super::club::{Club, exchange};
use crate::driver::Driver;
use crate::review::MISSED;
use crate::saves::Saves;

/// Has the coach print the cards, and returns their codes in the order of the pupils' names.
pub fn print_cards(coach: &Driver, button: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cards.pdf");
    coach.will_pick(&path);
    coach.taps_on_sight(&[button]);
    coach.until(|_| path.exists());
    if let Some(kept) = std::env::var_os("SCREENSHOTS") {
        std::fs::copy(&path, std::path::Path::new(&kept).join(format!("{button}.pdf"))).unwrap();
    }
    coach.printed_codes()
}

fn class(club: &Club) -> (Driver, [Driver; 2]) {
    let coach = club.member("Karimov");
    club.add_coach("Karimov");
    coach.taps_on_sight(&["My classes", "New class"]);
    coach.answer("Tuesdays");
    coach.taps_on_sight(&["Add pupils"]);
    coach.answer("Anora, Al, Борис, Karimov");
    coach.until(|it| {
        it.find("name").is_some_and(|it| it.accessible_value().unwrap() == "Al, Karimov")
    });
    coach.answer("");
    let codes: [String; 2] = print_cards(&coach, "Print sign-in cards").try_into().unwrap();
    let pupils = codes.map(|code| {
        let pupil = club.door(Saves::empty());
        pupil.tap("Sign in with a code");
        pupil.answer(&code);
        pupil.sees("Your coach is Karimov.");
        pupil
    });
    (coach, pupils)
}

#[test]
fn a_tournament_starts_its_game_and_the_coach_watches_it_and_then_reviews_it() {
    let club = Club::open();
    let (coach, pupils) = class(&club);
    coach.taps(&["Tournaments", "New tournament", "Create the tournament"]);
    for pupil in &pupils {
        pupil.taps_on_sight(&["Club tournament", "Join the tournament"]);
        pupil.sees("You are in!");
    }
    coach.taps_on_sight(&["Start round 1", "Watch all boards"]);
    pupils.iter().for_each(|it| it.sees("a1, white man"));
    exchange(&pupils, 0, "c3-d4 f6-e5 d4xf6 g7xe5");
    let board =
        || coach.all(|it| it.accessible_label().is_some_and(|it| it == "Anora – Борис")).pop();
    coach.until(|_| board().is_some_and(|it| it.accessible_description().unwrap() == "2… g7xe5"));
    assert_eq!(board().unwrap().accessible_enabled(), Some(false));

    pupils[1].taps(&["Menu", "Resign", "Resign"]);
    pupils[0].taps_on_sight(&["Back to the tournament", "Table"]);
    pupils[0].sees("First place: Anora");
    coach.until(|_| board().unwrap().accessible_description().unwrap() == "2 : 0");
    coach.taps_on_sight(&["Back", "Back", "Pupils", "Борис", "Anora – Борис", "To the end"]);
    assert_eq!(coach.read("announcer"), "2… g7:e5");
    coach.tap("Back");
    coach.sees("Finished games");

    coach.taps_on_sight(&[
        "Back",
        "Tournaments",
        "Club tournament",
        "Menu",
        "Delete the tournament",
        "Delete the tournament",
    ]);
    coach.sees("Open a tournament");
    pupils[0].sees("What the coach sees");
    coach.taps(&["Menu", "Delete the class", "Delete the class"]);
    coach.sees("Make a class");
    pupils[0].sees("Sign in with a code");
}

#[test]
fn homework_is_done_with_no_server_and_reported_when_it_is_back() {
    let mut club = Club::open();
    let (coach, [anora, _boris]) = class(&club);
    coach.taps(&["Back", "Back", "Back"]);
    crate::club_evening::import(
        &coach,
        "Week 1.pdn",
        &format!("[GameType \"25\"]\n[FEN \"{MISSED}\"]\n1. c3-d4 c5:e3 2. d2:h6 *"),
    );
    coach.taps_on_sight(&["Done", "Back"]);
    crate::club_evening::import(&coach, "Cup.pdn", "[GameType \"25\"]\n1. c3-d4 f6-e5 *");
    coach.taps_on_sight(&["Done", "Back", "Online", "My classes", "Tuesdays", "Homework"]);
    coach.tap("Set homework");
    coach.sees("Week 1");
    assert!(!coach.shows("Cup"), "a collection with no exercises is not offered");
    coach.tap("Week 1");
    coach.sees("Finished by 0 of 2");
    anora.sees("Tasks left: 1");

    club.stop();
    let anora = anora.restart();
    anora.tap("Homework");
    assert!(!anora.says("has reached your coach") && !anora.says("Your work is saved."));
    anora.tap("Week 1");
    anora.play("h2-g3");
    anora.play("c3-d4 d2-h6");
    let anora = anora.restart();
    anora.tap("Homework");
    assert!(anora.shows("All done! Well done!") && anora.says("Your work is saved."));

    club.start();
    anora.taps(&["Back", "Homework"]);
    anora.sees("Your homework has reached your coach.");
    anora.tap("Back");
    assert!(!anora.shows("Homework"));
    coach.sees("Finished by 1 of 2");
    assert!(coach.says("Pupils who slipped: 1 of 1 who tried"));

    anora.taps_on_sight(&["Online", "My class", "What the coach sees"]);
    coach.tap("Anora");
    let rows = [&coach, &anora].map(|it| {
        it.sees("Finished games");
        it.control("Week 1").accessible_description().unwrap()
    });
    assert!(rows[0] == rows[1] && rows[0].ends_with("×1, 1/1"), "{rows:?}");
}

#[test]
fn a_coach_answers_the_guestbook_closes_a_report_renames_and_bans() {
    let club = Club::open();
    let (coach, [anora, boris]) = class(&club);
    anora.taps(&["Back", "Guestbook", "Write"]);
    anora.write("When is the cup?");
    boris.taps_on_sight(&["Back", "Anora", "Report this player"]);
    boris.write("She hums.");

    coach.taps_on_sight(&[
        "Борис reports Anora",
        "I have dealt with it",
        "Anora in the guestbook",
        "Answer",
    ]);
    coach.answer("On Tuesday.");
    anora.sees("On Tuesday.");
    assert!(!coach.says("She hums."));
    coach.taps(&["Anora", "Menu", "Change the name"]);
    coach.answer("Anorxon");
    coach.sees("Anorxon");
    coach.taps(&["Menu", "Ban from the server", "Ban from the server"]);
    anora.sees("This account is banned from the server.");
}
