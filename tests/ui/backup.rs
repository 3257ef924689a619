//! Everything in one file, and back.

use crate::driver::Driver;
use crate::saves::Saves;
use serde_json::json;
use std::path::Path;
use tempfile::TempDir;

pub const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/backup-v1.zip");

fn restore(driver: &Driver, path: impl AsRef<Path>) {
    driver.will_pick(path.as_ref());
    driver.taps(&["Settings", "Restore a backup", "Restore"]);
}

/// All that `tests/samples/v3` holds.
fn assert_whole(driver: &Driver) {
    driver.wait(20_000);
    assert!(driver.shows("Continue") && !driver.shows("Close the message"), "{:?}", driver.texts());
    driver.tap("Players");
    assert!(
        driver.shows("Gʻani: place 1, rating 1516") && driver.shows("Лиза: place 2, rating 1484")
    );
    driver.taps(&["Back", "Analysis"]);
    assert_eq!(driver.read("announcer"), "1. g3-f4");
    driver.taps(&["Back", "History"]);
    assert!(driver.shows("Ali – Lev") && !driver.shows("Bo – Black") && driver.shows("No. 2"));
    driver.taps(&["Favourites", "Gʻani – Лиза"]);
    assert!(driver.shows("Our first game") && driver.shows("Bold!") && driver.shows("a3-b4"));
    driver.taps(&["Back", "Back", "Settings", "2", "4", "6", "8"]);
    assert_eq!(driver.control("Dark").accessible_checked(), Some(true));
}

#[test]
fn the_frozen_sample_of_version_3_opens_whole() {
    assert_whole(&Driver::start(Saves::sample("v3")));
}

#[test]
fn the_frozen_backup_restores_whole() {
    let driver = Driver::start(Saves::empty());
    restore(&driver, FROZEN);
    assert_whole(&driver);
}

#[test]
fn a_backup_replaces_all_that_another_device_had() {
    let (driver, folder) = (Driver::start(Saves::sample("v3")), TempDir::new().unwrap());
    driver.will_pick(folder.path().join("all.zip"));
    driver.taps(&["Settings", "2", "4", "6", "8", "Back up everything"]);
    assert!(driver.read("toast").ends_with("all.zip"));
    driver.close();

    let driver = Driver::start(Saves::sample("v2"));
    restore(&driver, folder.path().join("all.zip"));
    assert_eq!(driver.read("toast"), "The backup is restored.");
    let driver = driver.restart();
    assert!(!driver.shows("Cheshire Cat"));
    assert_whole(&driver);
}

#[test]
fn a_file_that_is_no_whole_backup_changes_nothing() {
    let (driver, folder) =
        (Driver::start(Saves::empty().with_result(1, json!({}))), TempDir::new().unwrap());
    let (whole, path) = (std::fs::read(FROZEN).unwrap(), folder.path().join("b.zip"));
    let mut garbled = whole.clone();
    garbled[300] ^= 0xFF;
    for (bytes, said) in [
        (&b"hello"[..], "not a whole"),
        (&whole[..whole.len() / 2], "not a whole"),
        (&garbled, "is damaged"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        restore(&driver, &path);
        assert!(driver.says(said), "{:?}", driver.texts());
        driver.taps(&["Close", "Back"]);
    }
    driver.tap("History");
    assert!(driver.shows("White wins"));
}

#[test]
fn a_restore_leaves_the_lock_on() {
    let (driver, folder) = (Driver::start(Saves::empty()), TempDir::new().unwrap());
    driver.will_pick(folder.path().join("all.zip"));
    driver.taps(&["Settings", "Back up everything"]);
    driver.wait(20_000);
    driver.taps(&["Grown-ups’ lock", "1", "1", "1", "1", "1", "1", "1", "1"]);
    driver.will_pick(folder.path().join("all.zip"));
    driver.taps(&["Restore a backup", "Restore"]);
    let driver = driver.restart();
    driver.tap("Settings");
    assert!(driver.shows("Ask a grown-up"));
}
