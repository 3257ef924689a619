//! Profiles, the history, and going through games.

use super::{Guide, MIDDLE_GAME};
use crate::club_evening::{games, import};
use crate::driver::{Driver, is_control};
use crate::importing::FAULTY;
use crate::review::MISSED;
use crate::saves::{Saves, computer};
use serde_json::json;
use shashka_core::ports::files::Picked;
use slint::platform::Key;

const NAMES: [&str; 4] = ["Shahzoda", "Дедушка Константин", "Gʻani", "Лиза"];
const BOOK: &str = "[Event \"Club championship, second round\"]\n[Date \"2019.04.13\"]\n[White \"Karimov, A.\"]\n\
    [Black \"Петрова, М.\"]\n[Result \"0-1\"]\n[GameType \"25\"]\n\n1. c3-d4 f6-g5 2. g3-f4 {White takes the \
    centre early, and Black means to surround it from both wings.} g7-f6 (2... g5-h4 3. b2-c3 (3. d4-e5) b6-a5) \
    3. b2-c3 g5-h4 4. a1-b2 b6-a5 5. d4-c5 d6:b4 6. a3:c5 c7-b6 7. c3-d4 d8-c7 8. d4-e5? f6:d4 9. h2-g3 \
    h8-g7 10. c5-d6 e7:c5 *";

fn close(driver: &Driver) {
    driver.key(Key::Escape);
    driver.settle();
}

fn tap_named(driver: &Driver, name: &'static str, place: usize) {
    let named = driver
        .all(move |it| is_control(it) && it.accessible_label().is_some_and(|it| it.contains(name)));
    named[place].invoke_accessible_default_action();
    driver.settle();
}

fn evening() -> Saves {
    let pairs = [(1, 2), (1, 3), (2, 1), (1, 4), (3, 4), (1, 2), (4, 1), (1, 3), (2, 3), (2, 1)];
    let saves = pairs.into_iter().zip(2..).fold(Saves::empty().with_players(&NAMES), |saves, ((white, black), id)| {
        let standing = |place| json!({"place": place, "rating": 1500, "change": 0});
        saves.with_result(id, json!({
            "moves": MIDDLE_GAME, "white_standing": standing(white), "black_standing": standing(black),
            "white_profile": white, "white_name": NAMES[white - 1], "black_profile": black, "black_name": NAMES[black - 1],
        }))
    });
    saves.with_result(20, json!({"black": computer(3), "white_profile": 1, "white_name": NAMES[0], "moves": MIDDLE_GAME}))
}

pub fn family(guide: &Guide) {
    let driver = guide.start(Saves::empty());
    guide.tap(&driver, &["Players"]);
    guide.stop(&driver, "players-empty");

    let game = json!({"moves": MIDDLE_GAME, "white_profile": 1, "white_name": NAMES[0], "black_profile": 2, "black_name": NAMES[1]});
    let driver = guide.start(evening().with_game(game));
    guide.stop(&driver, "home-profile");
    guide.tap(&driver, &["Continue"]);
    guide.stop(&driver, "game-profiles");
    guide.tap(&driver, &["Menu", "Resign"]);
    driver.tap(&guide.word("{} resigns").replace("{}", NAMES[1]));
    guide.stop(&driver, "result-rated");
    guide.tap(&driver, &["Home", "Two players"]);
    guide.tap_about(&driver, "a colour => {}’s name", shashka_ui::Side::White, false);
    guide.stop(&driver, "seat");
    guide.tap(&driver, &[NAMES[0], "Back", "Players"]);
    guide.stop(&driver, "players");
    tap_named(&driver, NAMES[0], 1);
    guide.stop(&driver, "profile");
    guide.tap(&driver, &["Choose a picture"]);
    guide.stop(&driver, "profile-picture");
    guide.tap(&driver, &["Panda", "Back", "Back", "Settings", "Grown-ups’ lock", "1"]);
    guide.stop(&driver, "lock");
    driver.will_pick("shashka-backup-2026-12-25.zip");
    guide.tap(&driver, &["Cancel", "Restore a backup"]);
    guide.stop(&driver, "restore");
    guide.tap(&driver, &["Cancel", "Back", "History", "Import and export"]);
    guide.stop(&driver, "history-menu");
    let files = ["club-2026.pdn", "Чемпионат города.pdn"].map(Into::into).into();
    driver.will_answer(Picked::Offer {
        folder: "/storage/emulated/0/Android/media/org.shashka.Shashka".into(),
        files,
    });
    guide.tap(&driver, &["Import a PDN file"]);
    guide.stop(&driver, "files");
    driver.set_clipboard(&format!("{FAULTY}\n\n{BOOK}"));
    guide.tap(&driver, &["Cancel", "Import and export", "Paste PDN"]);
    guide.stop(&driver, "imported");
    guide.tap(&driver, &["Done"]);
    guide.stop(&driver, "history-full");
    guide.tap(&driver, &["Filter", "Wins"]);
    guide.stop(&driver, "filter");
    close(&driver);
    tap_named(&driver, NAMES[0], 0);
    guide.tap(&driver, &["Menu", "Delete this game"]);
    guide.stop(&driver, "history-deleted");
}

pub fn study(guide: &Guide) {
    let driver = guide.start(Saves::empty());
    driver.set_clipboard(BOOK);
    guide.tap(&driver, &["History", "Import and export", "Paste PDN", "Done"]);
    tap_named(&driver, "Karimov", 0);
    guide.tap(&driver, &["g3-f4"]);
    guide.stop(&driver, "study-moves");
    guide.tap(&driver, &["Menu"]);
    guide.stop(&driver, "study-menu");
    guide.tap(&driver, &["Comment on the move"]);
    guide.stop(&driver, "study-comment");
    guide.tap(&driver, &["Done", "Mistakes"]);
    guide.stop(&driver, "study-unreviewed");
    guide.tap(&driver, &["Find the mistakes", "Next mistake"]);
    guide.stop(&driver, "study-mistake");
    guide.tap(&driver, &["Try it again"]);
    guide.stop(&driver, "study-retry");
    guide.tap(&driver, &["Best moves"]);
    guide.stop(&driver, "study-engine");
    guide.tap(&driver, &["Menu", "Play on from here"]);
    guide.stop(&driver, "play-from");
    close(&driver);

    guide.tap(&driver, &["Back", "Back", "Analysis", "Menu", "Set up a position"]);
    guide.stop(&driver, "editor");
    driver.play("b8");
    guide.stop(&driver, "editor-flaw");
    driver.set_clipboard("W:WKc1,Ke1,Ka1:BKh6");
    guide.tap(&driver, &["Paste FEN", "Analyse"]);
    guide.stop(&driver, "analysis-tables");
    driver.set_clipboard(MISSED);
    guide.tap(&driver, &["Menu", "Set up a position", "Paste FEN", "Choose a variant"]);
    guide.stop(&driver, "variant-picker");
    guide.tap(&driver, &["International draughts", "Analyse"]);
    driver.play("32-28 19-23");
    guide.stop(&driver, "analysis-capture");
}

pub fn club(guide: &Guide) {
    let driver = guide.start(Saves::empty());
    import(&driver, "Чемпионат города 2019.pdn", &games());
    guide.tap(&driver, &["Done"]);
    guide.stop(&driver, "collection");
    tap_named(&driver, "Чемпионат", 0);
    guide.stop(&driver, "collections");
    guide.tap(&driver, &["Cancel", "Filter", "Player’s name"]);
    driver.type_text("Karimov");
    guide.tap(&driver, &["Done"]);
    guide.stop(&driver, "collection-filter");
    close(&driver);
    guide.stop(&driver, "collection-score");

    guide.tap(&driver, &["Back", "Analysis", "Openings"]);
    driver.play("c3-d4");
    guide.stop(&driver, "openings");
    guide.tap(&driver, &["Menu", "Signs and arrows", "!?"]);
    driver.touch("d6 c5 f6 g5 d4 d4");
    guide.stop(&driver, "annotate");
    guide.tap(&driver, &["Done", "Menu", "Names and result"]);
    guide.stop(&driver, "game-tags");
    for (side, name) in [
        (shashka_ui::Side::White, "Константинопольский, В."),
        (shashka_ui::Side::Black, "Gʻaniyev, Sh."),
    ] {
        guide.tap_about(&driver, "{}", side, false);
        guide.answer(&driver, name);
    }
    guide.tap(&driver, &["Done"]);
    guide.stop(&driver, "study-named");
    guide.tap(&driver, &["Menu", "Names and result"]);
    driver.set_clipboard(MISSED);
    guide.tap(&driver, &["Done", "Menu", "Set up a position", "Paste FEN", "Analyse"]);
    guide.tap(&driver, &["Menu", "Make an exercise"]);
    guide.stop(&driver, "add-exercise");
    guide.tap(&driver, &["New collection…"]);
    driver.type_text("Dars 1");
    guide.tap(&driver, &["Done"]);
    driver.play("g1-f2 a7-b6");
    guide.tap(&driver, &["Mistakes", "Find the mistakes"]);
    guide.stop(&driver, "review-summary");
    guide.tap(&driver, &["Back", "History", "My games", "Dars 1"]);
    guide.stop(&driver, "exercises");
    guide.tap(&driver, &["Import and export", "Solve the exercises"]);
    guide.stop(&driver, "exercise");
}
