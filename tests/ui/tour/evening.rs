use super::Guide;
use crate::driver::Driver;
use crate::online::classes::print_cards;
use crate::online::club::{Club, PASSWORD};
use crate::saves::Saves;

const NAMES: &str = "Anora, Борис Константинович, Dilnoza, Gʻayrat, Елена, Jasur, Oʻktam, Zarina";

/// Waits for each control and taps it. A label is a key of the club's, the markup's English, or a name.
fn go(guide: &Guide, driver: &Driver, labels: &[&str]) {
    for label in labels {
        let (key, value) = label.split_once('=').unwrap_or((label, ""));
        driver.taps_on_sight(&[&guide.say(guide.word(key)).replace("{0}", value)]);
    }
}

pub fn on_one_device(guide: &Guide) {
    let driver = guide.start(Saves::frozen_sample());
    let go = |labels: &[&str]| go(guide, &driver, labels);
    go(&["club.tournaments"]);
    guide.stop(&driver, "tournaments");
    go(&["club.new-tournament", "club.ballot"]);
    guide.stop(&driver, "tournament-new");
    go(&["club.create", "club.add-players"]);
    guide.stop(&driver, "tournament-names");
    guide.answer(&driver, NAMES);
    guide.stop(&driver, "tournament-players");
    go(&[
        "club.start-round=1",
        "Anora – Zarina",
        "club.wins=Anora",
        "Dilnoza – Jasur",
        "club.draw",
    ]);
    go(&["Gʻayrat – Елена", "club.absent=Елена"]);
    guide.stop(&driver, "tournament-round");
    go(&["Борис Константинович – Oʻktam"]);
    guide.stop(&driver, "tournament-result");
    go(&["club.wins=Oʻktam", "club.tab.table"]);
    guide.stop(&driver, "tournament-table");
    go(&["Anora"]);
    guide.stop(&driver, "tournament-player");
    go(&["Cancel", "Menu"]);
    guide.stop(&driver, "tournament-menu");
    if let Some(folder) = std::env::var_os("SCREENSHOTS") {
        driver.will_pick(std::path::Path::new(&folder).join(guide.say("club.tab.table") + ".pdf"));
        go(&["club.print-table"]);
    }
}

pub fn with_a_class(guide: &Guide) {
    let club = Club::open();
    let coach = guide.start(club.known_to(Saves::empty()));
    let as_coach = |labels: &[&str]| go(guide, &coach, labels);
    as_coach(&["Online", "Register"]);
    ["Karimov", PASSWORD].iter().for_each(|text| guide.answer(&coach, text));
    coach.sees(guide.word("Quick game"));
    club.add_coach("Karimov");
    as_coach(&["My classes"]);
    guide.stop(&coach, "classes");
    as_coach(&["club.new-class"]);
    guide.answer(&coach, "Seshanba 3-B");
    as_coach(&["club.add-pupils"]);
    guide.answer(&coach, "Anora, Борис Константинович, Dilnoza, Gʻayrat");
    coach.sees("Gʻayrat");
    let pupils: Vec<_> = print_cards(&coach, &guide.say("club.print-cards"))
        .iter()
        .map(|code| {
            let pupil = guide.start(club.known_to(Saves::empty()));
            go(guide, &pupil, &["Online", "Sign in with a code"]);
            guide.answer(&pupil, code);
            pupil.sees("Karimov");
            pupil
        })
        .collect();
    coach.wait(20_000);
    guide.stop(&coach, "class-pupils");

    as_coach(&["club.tab.homework", "club.set-homework", "lesson.diagonals", "lesson.moving"]);
    guide.stop(&coach, "class-set-homework");
    as_coach(&["club.set-lessons=2"]);
    coach.sees("№1");
    guide.stop(&coach, "class-homework");
    as_coach(&["club.tournaments", "club.new-tournament", "club.swiss"]);
    guide.stop(&coach, "class-new-tournament");
    as_coach(&["club.create"]);
    pupils[0].sees(&guide.say("club.usual-name"));
    guide.stop(&pupils[0], "class-of-pupil");
    go(guide, &pupils[0], &["club.homework"]);
    guide.stop(&pupils[0], "homework");
    go(guide, &pupils[0], &["Back", "Back", "Back"]);
    guide.stop(&pupils[0], "home-with-homework");
    go(guide, &pupils[0], &["Online", "My class", "club.usual-name", "club.join"]);
    pupils[0].sees(&guide.say("club.you-are-in"));
    guide.stop(&pupils[0], "class-entered");

    as_coach(&["club.enter-present"]);
    coach.sees(&guide.say("club.players-count").replace("{0}", "4"));
    as_coach(&["club.start-round=1"]);
    pupils.iter().for_each(|pupil| pupil.until(|it| it.find("a1").is_some()));
    for (who, played) in [(0, "c3-d4"), (2, "f6-g5"), (0, "b2-c3")] {
        pupils[who].play(played);
        [0, 2].iter().for_each(|&it| pupils[it].sees(played));
    }
    pupils[0].touch("a3 b4");
    guide.stop(&pupils[0], "online-premove");
    go(guide, &pupils[2], &["Resign", "Resign"]);
    pupils[0].sees(guide.word("Back to the tournament"));
    guide.stop(&pupils[0], "class-result");
    coach.sees("2 : 0");
    guide.stop(&coach, "class-round");
    as_coach(&["club.wall"]);
    coach.sees("2 : 0");
    guide.stop(&coach, "class-wall");
    as_coach(&["Back", "club.tab.table"]);
    guide.stop(&coach, "class-table");
    as_coach(&["Back", "club.pupils", "Dilnoza", "club.watch"]);
    coach.sees(&guide.say("club.no-moves"));
    guide.stop(&coach, "class-watch");
    as_coach(&["Back", "Back", "Anora"]);
    coach.sees("2 : 0");
    guide.stop(&coach, "class-pupil");
    as_coach(&["Menu"]);
    guide.stop(&coach, "class-pupil-menu");
}
