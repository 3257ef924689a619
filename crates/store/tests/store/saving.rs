//! What is kept from one launch to the next.

use crate::support::*;
use shashka_core::play::{GameId, GameResult, ProfileId, Record, Seat};
use shashka_core::ports::storage::{Change, Job, Problem, Reply};
use shashka_core::profiles::Progress;
use shashka_rules::any::BySide;
use shashka_store::{InUse, RealDisk, Store, inspect, inspect_games};
use std::sync::Arc;

#[test]
fn all_that_is_written_is_loaded_at_the_next_launch() {
    let progress = Progress { lessons: [("move".into(), 3)].into(), ..Progress::default() };
    let data = Data::new().with([
        level(7),
        Change::GuestProgress(Box::new(progress.clone())),
        Change::Players(players(&["Ali", "../Лола"])),
        signed_in(),
        Change::Analysis("1. c3-d4 {Plan:\nhold} *".into()),
        save(game(1, 2)),
    ]);
    let app = data.start();
    assert_eq!((app.level(), &app.loaded.guest_progress), (7, &progress));
    assert_eq!(app.loaded.players, players(&["Ali", "../Лола"]));
    assert_eq!(app.loaded.access.token(None).unwrap(), TOKEN);
    assert_eq!(app.loaded.analysis.as_deref(), Some("1. c3-d4 {Plan:\nhold} *"));
    assert_eq!(app.loaded.open_games, vec![game(1, 2)]);
    assert_eq!(app.problems(), []);
    assert_eq!(data.names(), ["lock", "shashka.db", "snapshot-1.zip"]);
}

#[test]
fn every_move_is_on_the_disk_without_the_store_closing() {
    let data = Data::new();
    let app = data.start();
    for plies in 0..=4 {
        app.write([save(game(1, plies))]);
        assert_eq!(inspect(data.folder()).unwrap().open_games, vec![game(1, plies)]);
    }
    app.write([save(won(1))]);
    assert!(matches!(app.news()[..], [Reply::HistoryChanged, Reply::Stored(GameId(1))]));
    assert_eq!(inspect_games(data.folder()).unwrap().len(), 1);
    assert_eq!(inspect_games(data.folder()).unwrap()[0]["played"]["moves"], "c3-d4 b6-a5 b2-c3");
}

#[test]
fn a_player_is_a_newcomer_until_something_is_saved() {
    let data = Data::new();
    assert!(data.start().loaded.settings.newcomer);
    assert!(data.start().loaded.settings.newcomer);
    assert!(!data.with([save(game(1, 0))]).start().loaded.settings.newcomer);

    let old = Data::new();
    std::fs::create_dir(old.path("playing")).unwrap();
    assert!(!old.start().loaded.settings.newcomer);
    assert!(!old.start().loaded.settings.newcomer);
}

#[test]
fn a_game_counts_from_its_third_ply_and_is_filed_once() {
    let short = ended(game(1, 2), None);
    let app = Data::new().with([save(game(1, 2)), save(short), save(won(2)), save(won(2))]);
    let app = app.start();
    assert_eq!((app.all_ids(), &app.loaded.open_games), (vec![2], &vec![]));
}

#[test]
fn a_new_game_files_the_open_one_as_unfinished() {
    let data = Data::new().with([save(game(1, 3)), save(game(2, 2)), save(game(3, 0))]);
    let app = data.start();
    assert_eq!((app.all_ids(), &app.loaded.open_games), (vec![1], &vec![game(3, 0)]));
    assert_eq!(app.games()[0].facts.score.result, GameResult::Unfinished);
}

#[test]
fn an_online_game_leaves_the_open_game_alone_and_is_filed_at_the_next_launch() {
    let online = Record { seats: BySide::new(Seat::Person, Seat::Remote), ..game(2, 4) };
    let data = Data::new().with([save(game(1, 3)), save(online)]);
    let app = data.start();
    assert_eq!((app.all_ids(), &app.loaded.open_games), (vec![2], &vec![game(1, 3)]));
}

#[test]
fn a_second_copy_gets_the_settings_and_touches_nothing() {
    let data = Data::new();
    let first = data.start();
    first.write([level(5)]);
    let before = data.read("shashka.db");
    let Err(InUse(settings)) = Store::open(Some(data.folder()), Arc::new(RealDisk), drop) else {
        panic!("the folder was opened twice");
    };
    assert!(settings.level.number() == 5 && data.read("shashka.db") == before);
    first.store.close();
    assert_eq!(data.start().level(), 5);
}

#[test]
fn with_no_folder_all_works_in_memory_and_nothing_counts_as_stored() {
    let mut app = Running::on(None, Arc::new(RealDisk));
    assert_eq!(app.loaded.problems, [Problem::NoFolder]);
    app.write([save(won(1))]);
    assert!(matches!(app.news()[..], [Reply::HistoryChanged]));
    let backup = app.back_up();
    assert_eq!((app.import(rounds(2)).added, app.games().len()), (2, 3));
    app.restore(Job::Restore(backup.path("all.zip")));
    assert_eq!(app.all_ids(), [1]);
}

#[test]
fn only_the_latest_three_snapshots_are_kept_and_an_idle_launch_adds_none() {
    let data = (1..=5).fold(Data::new(), |data, number| data.with([level(number)]));
    drop(data.start());
    assert_eq!(data.names()[2..], ["snapshot-3.zip", "snapshot-4.zip", "snapshot-5.zip"]);
}

#[test]
fn tokens_are_only_in_the_database_and_every_file_is_private() {
    let data = Data::new().with([signed_in(), level(3)]);
    let mut app = data.start();
    let backup = app.back_up();
    app.restore(Job::Restore(backup.path("all.zip")));
    assert_eq!(app.loaded.access.token(None).unwrap(), TOKEN);
    drop(app);
    assert_eq!(data.files_with(TOKEN), ["shashka.db"]);
    assert!(backup.files_with(TOKEN).is_empty() && backup.files_with("\"level\":3").len() == 1);
    #[cfg(unix)]
    for path in data.names().iter().map(|name| data.path(name)).chain([backup.path("all.zip")]) {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600, "{path:?}");
    }
}

#[test]
fn each_keeper_has_an_open_game_and_one_can_change_hands() {
    let kept =
        |id, keeper: u32| Record { keeper: keeper.try_into().ok().map(ProfileId), ..game(id, 3) };
    let data =
        Data::new().with([(1, 0), (2, 7), (3, 8), (4, 8), (1, 9)].map(|it| save(kept(it.0, it.1))));
    let app = data.start();
    assert_eq!(app.loaded.open_games, [kept(2, 7), kept(4, 8), kept(1, 9)]);
    assert_eq!(app.all_ids(), [3]);
}
