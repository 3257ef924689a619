//! Everything in one file, and back.

use crate::support::*;
use shashka_core::ports::storage::{Failure, Job, Outcome, Request};
use std::fs;
use std::path::Path;

#[test]
fn a_backup_replaces_all_and_each_restore_can_be_undone() {
    let (theirs, ours) = (Data::sample("v3"), Data::sample("v2"));
    let (source, mut app) = (theirs.start(), ours.start());
    let (backup, before) = (source.back_up(), app.restorable_contents());
    for _ in 0..2 {
        app.restore(Job::Restore(backup.path("all.zip")));
        assert_eq!(app.contents(), source.contents());
    }
    drop(app);
    let mut app = ours.start();
    assert_eq!(app.contents(), source.contents());
    assert_eq!(app.loaded.restore_points.iter().map(|it| it.id).collect::<Vec<_>>(), [2, 1]);
    app.restore(Job::UndoRestore(1));
    assert_eq!((app.restorable_contents(), app.loaded.restore_points.len()), (before, 3));
    let stored = shashka_store::inspect(ours.folder()).unwrap().settings.lock;
    assert!(stored.is_some() && stored == source.loaded.settings.lock);
    assert!(matches!(app.failure(Job::UndoRestore(9)), Failure::Missing(_)));
}

#[test]
fn after_a_restore_writes_are_dropped_until_the_core_resumes() {
    let data = Data::new().with([level(2)]);
    let app = data.start();
    let backup = app.back_up();
    assert!(matches!(app.run(Job::Restore(backup.path("all.zip"))), Outcome::Restored(_)));
    app.write([save(won(1))]);
    app.send(Request::Resume);
    app.write([save(won(2))]);
    assert_eq!(app.all_ids(), [2]);
}

#[test]
fn a_backup_with_any_byte_changed_or_cut_off_restores_whole_or_changes_nothing() {
    let (data, outside) = (Data::sample("v3"), Data::new());
    let mut app = data.start();
    let before = app.contents();
    let old = fs::read(Path::new(SAMPLES).join("backup-v1.zip")).unwrap();
    for whole in [app.back_up().read("all.zip"), old] {
        let mut refused = 0;
        for at in (0..whole.len()).step_by(29) {
            let mut garbled = whole.clone();
            garbled[at] ^= 0x10;
            for bad in [&garbled, &whole[..at]] {
                outside.write("b.zip", bad);
                match app.run(Job::Restore(outside.path("b.zip"))) {
                    Outcome::Restored(loaded) => app.loaded = *loaded,
                    Outcome::Failed(Failure::NotABackup(_) | Failure::DamagedBackup(_)) => {
                        refused += 1
                    }
                    Outcome::Failed(Failure::TooLarge(_)) => refused += 1,
                    other => panic!("byte {at}: {other:?}"),
                }
                assert_eq!(app.contents(), before, "byte {at}");
            }
        }
        assert!(refused > whole.len() / 29);
    }
}

#[test]
fn a_file_that_is_no_backup_of_ours_says_why() {
    let data = Data::new().with([signed_in(), save(won(1))]);
    let app = data.start();
    let label =
        |version| format!(r#"{{"format":"shashka-backup","version":{version},"data":["../out"]}}"#);
    let records = |line| archive(&[("backup.json", &label(2)), ("records.txt", line)]);
    let cases: [(_, fn(_) -> _); 7] = [
        (archive(&[("letter.txt", "hello")]), Failure::NotABackup),
        (archive(&[("backup.json", &label(3))]), Failure::NewerBackup),
        (archive(&[("backup.json", &label(1)), ("../out", "")]), Failure::DamagedBackup),
        (records("settings 0 {\"version\":2,\"data\":{}}\n"), Failure::NewerBackup),
        (records("local.access 0 {\"version\":1,\"data\":{}}\n"), Failure::DamagedBackup),
        (records("index.catalog 0 {\"version\":1,\"data\":{}}\n"), Failure::DamagedBackup),
        (records("games 1 nonsense\n"), Failure::DamagedBackup),
    ];
    for (outside, failure) in cases {
        assert_eq!(app.failure(Job::Restore(outside.path("b.zip"))), failure("b.zip".into()));
    }
    assert_eq!(app.all_ids(), [1]);
    assert_eq!(data.names(), ["lock", "shashka.db", "snapshot-1.zip"]);
}
