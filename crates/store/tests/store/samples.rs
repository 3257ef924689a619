//! Every frozen sample opens whole.

use crate::support::*;
use shashka_core::club::problem_of;
use shashka_core::play::{Character, GameResult};
use shashka_core::ports::storage::{Change, Job};
use shashka_core::settings::{Appearance, Theme};
use shashka_rules::any::Side;
use std::path::Path;

type Check = fn(&Running);

const FOLDERS: [(&str, Check); 9] = [
    ("v1", version_1),
    ("v1-agreed-rules", agreed_rules),
    ("v2", version_2),
    ("v2-online", online_2),
    ("v3", version_3),
    ("v4", version_4),
    ("v4-online", online_1),
    ("v5", |app| assert_eq!(app.loaded.settings.language, "uz-Cyrl")),
    ("database-v1", |app| {
        version_3(app);
        online_2(app);
    }),
];
const BACKUPS: [&str; 2] = ["backup-v1.zip", "backup-v2.zip"];
const CLUB: &str = "backup-v2-club.zip";

#[test]
fn every_sample_has_a_check() {
    let mut checked: Vec<&str> =
        FOLDERS.iter().map(|it| it.0).chain(BACKUPS).chain([CLUB]).collect();
    checked.sort_unstable();
    assert_eq!(Data::sample("").names(), checked);
}

#[test]
fn every_folder_opens_whole_and_leaves_only_the_new_files() {
    for (name, check) in FOLDERS {
        let data = Data::sample(name);
        for _ in 0..2 {
            let app = data.start();
            check(&app);
            assert!(app.problems().is_empty() && !app.loaded.settings.newcomer, "{name}");
        }
        let mut names = data.names();
        names.retain(|name| !name.starts_with("snapshot-"));
        assert_eq!(names, ["lock", "shashka.db"], "{name}");
    }
}

#[test]
fn every_backup_restores_whole() {
    for name in BACKUPS {
        let data = Data::new();
        let mut app = data.start();
        app.restore(Job::Restore(Path::new(SAMPLES).join(name)));
        version_3(&app);
    }
}

#[test]
fn a_tournament_and_homework_restore_whole_and_a_deleted_tournament_leaves_the_disk() {
    let data = Data::new();
    data.start().restore(Job::Restore(Path::new(SAMPLES).join(CLUB)));
    let app = data.start();
    let [local] = &app.loaded.tournaments[..] else { panic!("there is not one tournament") };
    let (tournament, homework) = (&local.tournament, &app.loaded.guest_progress.homework);
    assert_eq!((&*tournament.name, tournament.points()), ("Кубок", vec![3, 1, 4]));
    assert!(
        local.terms.touch_move
            && tournament.entrants[1].withdrawn
            && tournament.board_of(u64::MAX).is_some()
    );
    assert_eq!((tournament.opening(1), tournament.planned_rounds()), ("c3-d4 d6-c5 b2-c3", 3));
    let left: Vec<_> =
        homework.list[0].tasks_left().filter_map(|it| problem_of(it.exercise.as_ref()?)).collect();
    assert_eq!((left[0].solution.len(), homework.list[0].marks[1].slips), (3, 2));

    app.write([Change::DeleteTournament(local.id)]);
    drop(app);
    assert!(data.start().loaded.tournaments.is_empty());
    assert!(!data.files_with("Кубок").contains(&"shashka.db".into()));
}

fn results(app: &Running) -> Vec<GameResult> {
    app.games().iter().map(|game| game.facts.score.result).collect()
}

fn version_1(app: &Running) {
    use GameResult::*;
    let (settings, game) = (&app.loaded.settings, &app.loaded.open_games[0]);
    assert_eq!((app.level(), settings.variant.id(), &*settings.black_name), (9, "english", "Лёва"));
    assert!(!settings.sound && settings.auto_move && settings.window.unwrap().width == 900);
    assert_eq!((game.played.len(), game.undone[0].to_string()), (2, "g7-h6".into()));
    assert_eq!(results(app), [White, White, Draw, Black, Unfinished]);
    assert!(app.games().iter().all(|game| game.favourite == (game.id.0 == 5)));
}

fn agreed_rules(app: &Running) {
    let game = &app.loaded.open_games[0];
    assert!(game.agreed.touch_move && game.agreed.unaided && game.variant().captures_optional());
    assert_eq!(game.agreed.clock.unwrap().left[Side::Black].as_millis(), 64_900);
    assert_eq!(app.loaded.settings.clock_minutes.get(), 3);
}

fn version_2(app: &Running) {
    let progress = &app.loaded.guest_progress;
    assert_eq!((progress.lessons.values().sum::<u8>(), progress.puzzles_solved()), (5, 2));
    assert!(progress.beaten.contains(&Character::Hare) && app.loaded.settings.theme == Theme::Mega);
    assert_eq!(app.loaded.open_games[0].character, Some(Character::Cat));
    assert_eq!(app.games()[0].character, Some(Character::Hare));
}

fn version_3(app: &Running) {
    let (loaded, games) = (&app.loaded, app.games());
    assert!(
        loaded.settings.appearance == Appearance::Dark
            && loaded.settings.lock.unwrap().opens_with("2468")
    );
    let ratings =
        loaded.players.profiles.iter().map(|it| (&*it.name, it.rating(game(0, 0).variant())));
    assert!(ratings.eq([("Gʻani", Some(1516)), ("Лиза", Some(1484))]));
    assert!(
        loaded.analysis.as_ref().unwrap().contains("g3-f4") && loaded.guest_progress.stars() == 3
    );
    assert_eq!(loaded.open_games[0].played.len(), 2);
    assert!(games.iter().map(|game| &game.names[Side::White]).eq(["Ali", "Gʻani"]));
    let first = app.open(games[1].id.0).unwrap();
    assert!(first.summary.favourite && first.summary.note == "Our first game");
    assert!(first.game.to_string().contains("Bold!"));
    assert_eq!(first.summary.standings[Side::Black].unwrap().place, 2);
}

fn version_4(app: &Running) {
    use GameResult::*;
    let game = &app.loaded.open_games[0];
    assert_eq!(game.agreed.clock.unwrap().left[Side::Red].as_secs(), 500);
    assert!(app.loaded.settings.red_name == "Dina" && !app.loaded.settings.computers.red);
    assert_eq!(results(app), [Unfinished, Draw, Unfinished, Red]);
    assert_eq!(app.games()[2].facts.score.out, Some(Side::White));
    assert_eq!(app.games()[3].facts.profiles[Side::Red], profile(7));
}

fn online_1(app: &Running) {
    assert_eq!(app.loaded.access.token(profile(7)).unwrap(), "another");
    assert_eq!(app.games()[0].names[Side::Black], "Борис");
}

fn online_2(app: &Running) {
    let mut access = app.loaded.access.clone();
    assert!(access.is_playing(None) && access.certificate.is_some());
    assert_eq!(
        (access.token(None).unwrap(), access.device(0)),
        ("sample".into(), "sample-device".into())
    );
}
