//! PDN in and out, and pictures.

use crate::driver::Driver;
use crate::review::{ANNOTATED, pasted};
use crate::saves::{Fault, Saves};
use serde_json::json;
use shashka_core::ports::files::Picked;
use shashka_rules::pdn::{Game, Item, Reader};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

const RUSSIAN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/rules/tests/data/russian.pdn");
pub const FAULTY: &str = "[White \"Ali\"]\n[Black \"Lev\"]\n[GameType \"25\"]\n1. c3-d4 f6-g5 2. d4-d5 *\n\n\
    [GameType \"0\"]\n1. e4 e5 *\n\n[GameType \"25\"]\n[FEN \"W:Wb8:Ba1\"]\n*\n\n[Event \"Cup\"]\n1. 32-28 19-23 *";

/// Imports a file from the History screen, and returns the heading of the report.
fn import(driver: &Driver, path: impl AsRef<Path>) -> String {
    driver.will_pick(path.as_ref());
    driver.taps(&["Import and export", "Import a PDN file"]);
    let heading =
        driver.texts().into_iter().find(|it| it.ends_with(" imported") || it == "No new games");
    driver.tap("Done");
    heading.unwrap()
}

fn export(driver: &Driver, way: &[&str]) -> String {
    let folder = TempDir::new().unwrap();
    driver.will_pick(folder.path().join("out.pdn"));
    driver.taps(way);
    assert!(driver.read("toast").ends_with("out.pdn"));
    driver.wait(20_000);
    fs::read_to_string(folder.path().join("out.pdn")).unwrap()
}

pub fn export_all(driver: &Driver) -> String {
    export(driver, &["Import and export", "Export all games"])
}

fn empty_history() -> Driver {
    let driver = Driver::start(Saves::empty());
    driver.tap("History");
    driver
}

/// How many games the file has, and how many of them can be imported.
fn goes_round(path: &Path) -> (usize, usize) {
    let read = |bytes: &[u8]| Reader::new(bytes).map(Result::unwrap).collect::<Vec<Game>>();
    let (all, mut seen) = (read(&fs::read(path).unwrap()), std::collections::HashSet::new());
    let playable = |game: &&Game| {
        game.error().is_none() || game.items().iter().any(|it| matches!(it, Item::Move(_)))
    };
    let wanted: Vec<&Game> =
        all.iter().filter(playable).filter(|it| seen.insert(it.to_string())).collect();

    let driver = empty_history();
    assert!(import(&driver, path).starts_with(&format!("{} game", wanted.len())), "{path:?}");
    assert_eq!(import(&driver, path), "No new games");
    let (exported, folder) = (export_all(&driver), TempDir::new().unwrap());
    let found = read(exported.as_bytes());
    assert_eq!(found.len(), wanted.len());
    for (found, wanted) in found.iter().zip(&wanted) {
        assert!(
            found.tags().eq(wanted.tags()) && found.items() == wanted.items(),
            "{path:?}: {wanted}"
        );
    }
    fs::write(folder.path().join("again.pdn"), &exported).unwrap();
    assert_eq!(import(&driver, folder.path().join("again.pdn")), "No new games");
    driver.close();

    let driver = empty_history();
    import(&driver, folder.path().join("again.pdn"));
    assert!(export_all(&driver) == exported, "{path:?}");
    (all.len(), wanted.len())
}

#[test]
fn a_file_imports_once_and_its_export_imports_to_the_same_games() {
    let (all, imported) = goes_round(RUSSIAN.as_ref());
    assert!(all == imported && all > 1);
}

#[test]
#[ignore = "needs PDN_FOLDER, a folder of folders of PDN files"]
fn so_does_every_file_of_a_collection() {
    let folders = fs::read_dir(std::env::var_os("PDN_FOLDER").unwrap()).unwrap();
    let files = folders.filter_map(|it| fs::read_dir(it.unwrap().path()).ok()).flatten();
    let counts = files.map(|file| {
        let path = file.unwrap().path();
        println!("{path:?}: {:?}", goes_round(&path));
    });
    assert!(counts.count() > 0);
}

#[test]
fn what_cannot_be_read_is_listed_with_its_cause_and_the_rest_comes_in() {
    let driver = empty_history();
    driver.set_clipboard(FAULTY);
    driver.taps(&["Import and export", "Paste PDN"]);
    for said in [
        "2 games imported",
        "Games that name no rules were read as: International draughts.",
        "Game 1, line 4",
        "It cannot be played on from move 2. The rest is kept as a comment.",
        "Left out: it is not a game that Shashka plays.",
        "Left out: its position cannot be played.",
    ] {
        assert!(driver.shows(said), "{said}: {:?}", driver.texts());
    }
    driver.tap("Done");
    assert!(driver.shows("Cup") && driver.shows("Ali – Lev"));
}

#[test]
fn a_file_that_is_no_use_says_why() {
    let (driver, folder) = (empty_history(), TempDir::new().unwrap());
    let path = |name: &str| folder.path().join(name);
    fs::write(path("letter.pdn"), "Dear Anna").unwrap();
    fs::File::create(path("huge.pdn")).unwrap().set_len(3 << 30).unwrap();
    for (name, said) in [
        ("gone.pdn", "no file called gone.pdn"),
        ("", "cannot be read"),
        ("huge.pdn", "too large"),
        ("letter.pdn", "no games in it"),
    ] {
        driver.import(path(name));
        driver.settle();
        assert!(driver.says(said), "{name}: {:?}", driver.texts());
        driver.key(slint::platform::Key::Escape);
    }
    driver.saves.disk.set(Fault::Full);
    driver.import(RUSSIAN);
    driver.settle();
    assert!(driver.says("The disk is full"));
    driver.saves.disk.set(Fault::None);
    let driver = driver.restart();
    driver.tap("History");
    assert!(driver.shows("Your finished games will appear here."));
}

#[test]
fn files_that_come_with_the_launch_or_from_the_one_folder_are_imported() {
    let driver = Driver::start(Saves::untouched());
    driver.import(RUSSIAN);
    driver.settle();
    assert!(driver.says(" games imported"));
    driver.tap("Done");
    driver.will_answer(Picked::Offer {
        folder: "/games".into(),
        files: vec!["a.pdn".into(), RUSSIAN.into()],
    });
    driver.taps(&["Import and export", "Import a PDN file", "russian.pdn"]);
    assert!(driver.says("were here already"));

    let second = Driver::start(driver.saves.clone());
    second.import(RUSSIAN);
    assert!(second.says("To import russian.pdn"));
}

#[test]
fn one_game_or_the_favourites_can_be_exported_but_not_into_the_apps_folder() {
    let driver = pasted(&format!("{ANNOTATED}\n\n[White \"Bo\"]\n[GameType \"25\"]\n1. a3-b4 *"));
    driver.will_pick(driver.saves.path("shashka.db"));
    driver.taps(&["Import and export", "Export all games"]);
    assert!(driver.says("Shashka’s own"));
    driver.taps(&["Close", "Ali – Lev", "Add to favourites"]);
    let one = export(&driver, &["Menu", "Export this game"]);
    driver.tap("Back");
    assert_eq!(export(&driver, &["Import and export", "Export the favourites"]), one);
    assert_eq!(
        one.split_whitespace().collect::<Vec<_>>(),
        ANNOTATED.replace("} f6", "} 1... f6").split_whitespace().collect::<Vec<_>>()
    );
}

#[test]
fn odd_names_and_notes_survive_storage_export_and_import_and_choose_no_path() {
    let names = ["\"Gʻani\"] [x \\ {y}", "../Пётр/\nВторой\\"];
    let saves =
        Saves::empty().with_result(1, json!({"white_name": names[0], "black_name": names[1]}));
    let (driver, title) = (Driver::start(saves), format!("{} – ../Пётр/ Второй\\", names[0]));
    driver.tap("Players");
    crate::players::add_player(&driver, "../../x\"[oʻ]", "Fox");
    driver.taps(&["Back", "History", &title, "Menu", "Note on the game"]);
    driver.answer("One \"line\"]\n\n%1-0 {and} another");
    let driver = driver.restart();
    assert_eq!(driver.control("Players").accessible_value().unwrap(), "../../x\"[oʻ]");
    driver.tap("History");
    let exported = export_all(&driver);
    assert!(
        driver.suggested_name().chars().all(|it| it.is_ascii_alphanumeric() || "-.".contains(it))
    );
    let is_the_stores =
        |name: &String| name == "lock" || name.ends_with(".db") || name.starts_with("snapshot");
    assert!(driver.saves.files().iter().all(is_the_stores), "{:?}", driver.saves.files());
    driver.set_clipboard(&exported);
    driver.taps(&["Import and export", "Paste PDN"]);
    assert!(driver.shows("1 game was here already."));
    driver.close();

    let driver = pasted(&exported);
    assert_eq!(export_all(&driver), exported);
    let game = Reader::new(exported.as_bytes()).next().unwrap().unwrap();
    assert_eq!(
        ["White", "Black"].map(|tag| game.tag(tag).unwrap().replace('\u{2028}', "\n")),
        names
    );
    driver.tap(&title);
    assert!(driver.shows("One \"line\"]\n\n%1-0 {and} another"));
}

#[test]
fn a_diagram_is_saved_as_a_picture_of_the_position() {
    let (driver, folder) = (Driver::start(Saves::empty()), TempDir::new().unwrap());
    driver.tap("Analysis");
    driver.play("c3-d4");
    let path = folder.path().join("d.png");
    driver.will_pick(&path);
    driver.taps(&["Menu", "Save a picture of the board"]);
    let file = std::io::BufReader::new(fs::File::open(path).unwrap());
    let (mut reader, mut pixels) =
        (png::Decoder::new(file).read_info().unwrap(), vec![0; 1080 * 1080 * 4]);
    assert_eq!(reader.next_frame(&mut pixels).unwrap().width, 1080);
    let red = |file: usize, rank: usize| {
        pixels[4 * (1080 * (1040 - 125 * rank + 62) + 40 + 125 * file - 62)]
    };
    assert!(
        red(4, 4) > 200 && red(3, 3) < 180 && red(2, 6) < 100,
        "d4 is white, c3 empty and b6 black"
    );
}

#[test]
fn an_export_is_still_known_after_the_game_has_gained_a_note_and_a_variation() {
    let driver = Driver::start(Saves::empty().with_result(1, json!({})));
    driver.tap("History");
    let exported = export_all(&driver);
    driver.tap("Two players");
    driver.play("a3-b4");
    driver.taps(&["Menu", "Note on the game"]);
    driver.answer("Later");
    driver.set_clipboard(&exported);
    driver.taps(&["Back", "Import and export", "Paste PDN"]);
    assert!(driver.shows("No new games"));
}

#[test]
fn a_note_that_the_disk_refuses_is_still_shown_and_is_stored_once_the_disk_recovers() {
    let driver = pasted(ANNOTATED);
    driver.saves.disk.set(Fault::Refused);
    driver.taps(&["Ali – Lev", "Menu", "Note on the game"]);
    driver.answer("Unsaved");
    driver.app.flush();
    driver.settle();
    driver.taps(&["Close the message", "Back", "Ali – Lev"]);
    assert!(driver.shows("Unsaved"));
    driver.saves.disk.set(Fault::None);
    driver.app.flush();
    let games = shashka_store::inspect_games(&driver.saves.path("")).unwrap();
    assert_eq!(games[0]["note"], "Unsaved");
}

#[test]
fn a_dropped_file_leaves_the_player_at_the_board() {
    let driver = Driver::in_game(json!({}));
    driver.import(RUSSIAN);
    driver.settle();
    driver.tap("Done");
    driver.play("c3-d4");
    assert_eq!(driver.read("d4"), "d4, white man");
}
