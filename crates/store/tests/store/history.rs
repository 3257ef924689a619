//! Listing, searching, changing and deleting finished games.

use crate::support::*;
use shashka_core::library::{Filter, Kind, Query};
use shashka_core::play::{GameId, PlayerResult, Record};
use shashka_core::ports::storage::{Change, Reply, Request};
use shashka_rules::Variant;
use shashka_rules::any::{BySide, PdnGame, Side};
use std::time::{Duration, Instant};

fn mixed() -> Data {
    let people =
        Record { profiles: BySide::new(profile(1), None), ..named(won(3), "Gʻani", "Bo") };
    let lost = named(ended(game(2, 3), Some(Side::Black)), "Пётр", "");
    Data::new().with([
        save(against_computer(won(1), profile(1))),
        save(against_computer(lost, profile(2))),
        save(people),
        save(ended(game(4, 4), None)),
    ])
}

fn search(text: &str) -> Filter {
    Filter { text: text.into(), ..Filter::default() }
}

#[test]
fn a_filter_narrows_the_list() {
    let (data, all) = (mixed(), Filter { viewer: profile(1), ..Filter::default() });
    let app = data.start();
    let result = |result| Filter { result: Some(result), ..all.clone() };
    for (filter, ids) in [
        (all.clone(), vec![4, 3, 2, 1]),
        (result(PlayerResult::Win), vec![3, 1]),
        (result(PlayerResult::Loss), vec![]),
        (Filter { profile: profile(2), ..result(PlayerResult::Loss) }, vec![2]),
        (result(PlayerResult::Draw), vec![4]),
        (Filter { kind: Some(Kind::Computer), ..all.clone() }, vec![2, 1]),
        (Filter { kind: Some(Kind::Written), ..all.clone() }, vec![]),
        (Filter { variant: Some(Variant::ENGLISH.into()), ..all.clone() }, vec![]),
        (Filter { variant: Some(Variant::RUSSIAN.into()), ..search("bo") }, vec![3]),
    ] {
        assert_eq!(app.ids(filter.clone()), ids, "{filter:?}");
    }
}

#[test]
fn a_search_finds_names_and_notes_however_they_are_typed() {
    let data = mixed().with([Change::Note(GameId(4), "A \"fine\" trap\nat the Club".into())]);
    let app = data.start();
    for (words, ids) in
        [("g'ani", vec![3]), ("ПЕТР", vec![2]), ("club \"fine\"", vec![4]), ("club bo", vec![])]
    {
        assert_eq!(app.ids(search(words)), ids, "{words}");
    }
}

#[test]
fn a_search_ignores_case_and_backslashes_and_does_not_look_in_a_records_field_names() {
    let data = Data::new().with([save(named(won(1), "AL\\I", "")), save(named(won(2), "LEV", ""))]);
    let app = data.start();
    for (words, ids) in [("ali", vec![1]), ("Lev", vec![2]), ("variant", vec![])] {
        assert_eq!(app.ids(search(words)), ids, "{words}");
    }
}

#[test]
fn wins_are_those_of_the_player_searched_for() {
    let data = Data::new();
    let app = data.start();
    for (white, black, result) in
        [("Bron", "Kos", "2-0"), ("Kos", "Bron", "0-2"), ("Lem", "Bron", "2-0")]
    {
        app.import(paste(&format!("[White \"{white}\"][Black \"{black}\"] 1. 32-28 {result}")));
    }
    let wins = app.list(Filter { result: Some(PlayerResult::Win), ..search("bron") });
    let whites: Vec<_> = wins.iter().map(|game| &game.names[Side::White]).collect();
    assert_eq!(whites, ["Kos", "Bron"]);
}

#[test]
fn the_pages_of_one_ticket_keep_their_rows() {
    let star = |id, on| Change::Favourite(GameId(id), on);
    let data = Data::new().with((1..=300).flat_map(|id| [save(won(id)), star(id, true)]));
    let app = data.start();
    let filter = Filter { favourites_only: true, ..Filter::default() };
    let page = |ticket, rows| app.page(Query { ticket, filter: filter.clone(), rows });
    let last = page(1, 298..320);
    assert_eq!((last.total, last.games.len(), last.games[1].id), (300, 2, GameId(1)));
    assert_eq!(last.overview.variants, [Variant::RUSSIAN.into()]);

    app.write([star(300, false)]);
    let first = &page(1, 0..1).games[0];
    assert_eq!((first.id, first.favourite), (GameId(300), false));
    assert_eq!(page(2, 0..1).games[0].id, GameId(299));
}

#[test]
fn a_game_keeps_its_star_note_and_annotation_when_it_is_filed_again() {
    let pdn = "[GameType \"25\"]\n\n1. c3-d4 {Bold!} *\n";
    let data = mixed().with([
        Change::Favourite(GameId(4), true),
        Change::Note(GameId(4), "Ours".into()),
        Change::Annotation(GameId(4), pdn.into()),
        Change::Note(GameId(99), "No such game".into()),
        save(won(4)),
    ]);
    let app = data.start();
    let opened = app.open(4).unwrap();
    assert!(opened.summary.favourite && opened.summary.note == "Ours" && opened.is_record);
    assert!(opened.game.to_string().contains("Bold!") && app.open(99).is_none());
    assert_eq!(app.ids(search("bold")), [4]);
}

#[test]
fn a_saved_analysis_is_added_once_and_is_no_record() {
    let game = PdnGame::from_stored("[GameType \"25\"]\n\n1. a3-b4 *\n").unwrap();
    let add =
        || Change::AddGame { game: Box::new(game.clone()), collection: String::new(), at: AT };
    let data = Data::new().with([add(), add()]);
    let app = data.start();
    let [id] = app.all_ids()[..] else { panic!("{:?}", app.games()) };
    assert!(!app.open(id).unwrap().is_record);
}

#[test]
fn the_guests_games_go_to_whoever_claims_them() {
    let data = mixed().with([save(against_computer(won(5), None))]);
    let app = data.start();
    let guests = || {
        app.store.send(Request::GuestsGames);
        match app.wait_for(|reply| matches!(reply, Reply::GuestsGames(_))) {
            Reply::GuestsGames(games) => {
                games.iter().map(|it| (it.0.id.0, it.2)).collect::<Vec<_>>()
            }
            _ => unreachable!(),
        }
    };
    assert_eq!(guests(), [(5, AT)]);
    app.write([Change::GiveGuestsGames(profile(2).unwrap())]);
    assert_eq!(guests(), []);
    assert_eq!(app.ids(Filter { profile: profile(2), ..Filter::default() }), [5, 2]);
}

#[test]
fn the_last_deletion_can_be_brought_back_and_otherwise_stays_gone() {
    let data = mixed().with([Change::Favourite(GameId(3), true)]);
    let app = data.start();
    app.send(Request::Delete(Filter { kind: Some(Kind::Computer), ..Filter::default() }));
    app.delete(3);
    assert!(app.all_ids() == [4] && app.open(3).is_none());
    app.send(Request::Undelete);
    assert!(app.all_ids() == [4, 3] && app.games()[1].favourite);
    drop(app);
    assert_eq!(data.start().all_ids(), [4, 3]);
}

#[test]
fn a_deleted_games_text_leaves_the_disk_after_a_while() {
    let data = mixed().with([save(named(won(5), "Secret", "Name")), signed_in()]);
    let app = data.start();
    let deleted = Instant::now();
    app.delete(5);
    while String::from_utf8_lossy(&data.read("shashka.db")).contains("Secret") {
        assert!(deleted.elapsed() < Duration::from_secs(120));
        std::thread::sleep(Duration::from_millis(500));
    }
    assert!(deleted.elapsed() >= Duration::from_secs(15));
    app.send(Request::Undelete);
    assert!(app.all_ids() == [4, 3, 2, 1] && data.files_with("Secret").is_empty());
    assert_eq!(data.files_with(TOKEN), ["shashka.db"]);
}

#[test]
fn closing_or_the_launch_after_a_kill_purges_deleted_games_and_profiles() {
    let data = mixed().with([save(named(won(5), "Secret", "Name"))]);
    let app = data.start();
    app.delete(5);
    let killed = Data::copy_of(data.folder());
    drop(app);
    let app = killed.start();
    assert_eq!(app.all_ids(), [4, 3, 2, 1]);
    assert!(data.files_with("Secret").is_empty() && killed.files_with("Secret").is_empty());

    let data = data.with([Change::Players(players(&["Ali", "Secret"]))]);
    assert!(data.with([Change::Players(players(&["Ali"]))]).files_with("Secret").is_empty());
}
