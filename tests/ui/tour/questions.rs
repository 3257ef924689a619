//! Where the app asks before it acts, or says what it guessed.

use super::Guide;
use crate::online::club::Club;
use crate::saves::{Saves, computer};
use serde_json::json;

const DOUBTFUL: &str = "[Result \"1-0\"][GameType \"21\"][FEN \"B:W23:B15\"] 1. 15-18 [or 15-19] 23x14\n\n\
    [White \"Karimov\"][Black \"Петрова\"] 1. c3-d4 f6-g5 3. g3-f4 (3. b2-c3 *\n";

pub fn about_data(guide: &Guide) {
    let saves = Saves::empty().with_progress(json!({"lessons": {"move": 3}}));
    let driver = guide.start(saves.with_result(1, json!({"black": computer(2)})));
    guide.tap(&driver, &["Players", "Add a player"]);
    guide.answer(&driver, "Дедушка Константин");
    guide.stop(&driver, "claim");

    guide.tap(&driver, &["They are someone else’s", "Panda", "Back", "History"]);
    driver.set_clipboard(DOUBTFUL);
    guide.tap(&driver, &["Import and export", "Paste PDN"]);
    guide.stop(&driver, "import-warnings");

    guide.tap(&driver, &["Done", "Back", "Analysis", "Menu", "Set up a position", "FEN"]);
    guide.answer(&driver, "W:Wa2:Bb8");
    guide.stop(&driver, "editor-refusal");

    let (driver, elsewhere) = (guide.start(Saves::empty()), Saves::untouched());
    let backup = elsewhere.path("backup.zip");
    guide.tap(&driver, &["Settings"]);
    driver.will_pick(&backup);
    guide.tap(&driver, &["Back up everything"]);
    for _ in 0..2 {
        driver.wait(20_000);
        driver.will_pick(&backup);
        guide.tap(&driver, &["Restore a backup", "Restore", "Settings"]);
    }
    driver.wait(20_000);
    guide.tap(&driver, &["Undo a restore"]);
    guide.stop(&driver, "undo-restore");
}

pub fn about_servers(guide: &Guide) {
    let mut club = Club::open_as(true);
    let driver = guide.start(Saves::empty());
    guide.tap(&driver, &["Online", "Enter the address"]);
    guide.answer(&driver, &format!("wss://{}", club.address));
    driver.taps_on_sight(&[guide.word("Play as a guest")]);
    guide.answer(&driver, "a guess");
    driver.sees(guide.word("That is not the club’s code. Ask the person who runs the server."));
    guide.stop(&driver, "club-code");
    guide.answer(&driver, &club.code());

    let other = guide.start(club.known_to(Saves::empty()));
    guide.tap(&other, &["Online"]);
    other.taps_on_sight(&[guide.word("Play as a guest")]);
    guide.answer(&other, &club.code());
    for player in [&driver, &other] {
        player.taps_on_sight(&[guide.word("Quick game")]);
    }
    driver.until(|it| it.find("a1").is_some());
    let driver = driver.restart();
    guide.stop(&driver, "home-online-game");

    club.stop();
    club.folder = Saves::untouched();
    club.start();
    guide.tap(&driver, &["Online"]);
    driver.sees(guide.word("Check the certificate"));
    guide.stop(&driver, "certificate-changed");
    guide.tap(&driver, &["Check the certificate"]);
    guide.stop(&driver, "certificate-question");
}
