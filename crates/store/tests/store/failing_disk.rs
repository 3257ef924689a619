//! A disk that refuses writes or is full.

use crate::support::*;
use shashka_core::library::Filter;
use shashka_core::play::GameId;
use shashka_core::ports::storage::{Change, Failure, Job, Problem, Reply};
use shashka_store::{inspect, inspect_games};

#[test]
fn a_failed_write_is_told_once_is_shown_meanwhile_and_is_written_later() {
    let refused = Problem::WriteRefused("shashka.db".into());
    for (fault, problem) in [(Fault::Refused, refused), (Fault::Full, Problem::DiskFull)] {
        let data = Data::new().with([level(2), save(won(1))]);
        let app = data.start();
        app.store.flush();
        data.disk.set(fault);
        app.write([level(3), save(game(2, 3))]);
        app.write([save(won(2)), Change::Note(GameId(2), "Unsaved".into())]);
        app.delete(1);
        assert_eq!(app.open(2).unwrap().summary.note, "Unsaved");
        assert_eq!(app.all_ids(), [2]);
        let mut news = app.news();
        news.retain(|reply| !matches!(reply, Reply::HistoryChanged));
        assert!(matches!(&news[..], [Reply::Problem(told)] if *told == problem), "{news:?}");
        assert_eq!(inspect(data.folder()).unwrap().settings.level.number(), 2);

        data.disk.set(Fault::None);
        let news = app.news();
        assert!(matches!(news[..], [.., Reply::Stored(GameId(2)), Reply::Recovered]), "{news:?}");
        drop(app);
        let app = data.start();
        assert_eq!((app.level(), app.all_ids(), app.problems()), (3, vec![2], vec![]));
        assert_eq!(app.games()[0].note, "Unsaved");
    }
}

#[test]
fn a_failed_write_is_tried_again_with_no_request() {
    let data = Data::new();
    let app = data.start();
    data.disk.set(Fault::Full);
    app.write([save(won(1))]);
    data.disk.set(Fault::None);
    app.wait_for(|reply| matches!(reply, Reply::Recovered));
    assert_eq!(inspect_games(data.folder()).unwrap().len(), 1);
}

#[test]
fn a_game_is_not_stored_until_the_sync_succeeds_and_closing_tries_once_more() {
    let data = Data::new().with([level(2)]);
    let app = data.start();
    app.store.flush();
    data.disk.set(Fault::SyncFails);
    app.write([save(won(1))]);
    assert!(!app.news().iter().any(|reply| matches!(reply, Reply::Stored(_))));
    data.disk.set(Fault::None);
    drop(app);
    assert_eq!(data.start().all_ids(), [1]);
}

#[test]
fn a_disk_that_fills_at_any_write_leaves_the_database_sound() {
    let before = Data::new().with([level(2), save(won(1))]);
    let mut states = Vec::new();
    for writes in 0..40 {
        let data = Data::copy_of(before.folder());
        data.disk.set(Fault::FullAfter(writes));
        data.start().write([level(3), save(won(2))]);
        data.disk.set(Fault::None);
        let app = data.start();
        assert_eq!(app.problems(), [], "after {writes} writes");
        states.push((app.level(), app.all_ids()));
    }
    states.dedup();
    assert_eq!(states, [(2, vec![1]), (3, vec![2, 1])]);
}

#[test]
fn a_folder_that_refuses_all_writes_from_the_start_still_opens() {
    let data = Data::new().with([level(2), save(won(1))]);
    data.disk.set(Fault::Refused);
    let app = data.start();
    app.write([save(won(2))]);
    assert_eq!((app.level(), app.all_ids()), (2, vec![2, 1]));
    assert_eq!(app.problems(), [Problem::WriteRefused("shashka.db".into())]);
}

#[test]
fn a_job_on_a_full_disk_says_so_and_changes_nothing() {
    let (data, outside) = (Data::new().with([save(won(1))]), Data::new());
    let app = data.start();
    let backup = app.back_up();
    data.disk.set(Fault::Full);
    for job in [
        rounds(3),
        Job::Restore(backup.path("all.zip")),
        Job::BackUp(outside.path("all.zip")),
        Job::Export(Filter::default(), outside.path("out.pdn")),
    ] {
        assert_eq!(app.failure(job), Failure::DiskFull);
    }
    data.disk.set(Fault::None);
    assert!(app.all_ids() == [1] && outside.names().is_empty());
    assert_eq!(data.names(), ["lock", "shashka.db", "snapshot-1.zip"]);
}

#[test]
fn an_export_has_the_changes_that_the_data_folder_refused() {
    let data = Data::new().with([save(won(1))]);
    data.disk.set(Fault::DatabaseRefused);
    let app = data.start();
    app.write([Change::Note(GameId(1), "Unsaved".into())]);
    assert!(app.export(Filter::default()).contains("[Note \"Unsaved\"]"));
    assert_eq!(app.problems(), [Problem::WriteRefused("shashka.db".into())]);
}
