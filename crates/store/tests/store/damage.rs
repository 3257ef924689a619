//! A garbled database comes back from its snapshot, and never by way of a panic.

use crate::support::*;
use rand::prelude::*;
use shashka_core::library::Filter;
use shashka_core::ports::storage::{Change, Problem};
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering};

const DATABASE: &str = "shashka.db";
const ASIDE: &str = "shashka.db.damaged-1";
const BLOCK: usize = 4100;

/// The store catches panics where it can, but in the shipped app a panic ends the program.
fn panics_in_redb() -> usize {
    static PANICS: AtomicUsize = AtomicUsize::new(0);
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if panic.location().is_some_and(|place| !place.file().contains("tests")) {
                PANICS.fetch_add(1, Ordering::Relaxed);
            }
            usual(panic);
        }));
    });
    PANICS.load(Ordering::Relaxed)
}

fn garble_text(data: &Data, text: &str) {
    data.edit(DATABASE, |bytes| {
        let pages = bytes.chunks_mut(BLOCK);
        for page in pages.filter(|page| String::from_utf8_lossy(page).contains(text)) {
            page[BLOCK / 2] ^= 1;
        }
    });
}

fn is_rolled_back(problems: &[Problem]) -> bool {
    matches!(problems, [Problem::RolledBack { kept_as, to }] if kept_as == ASIDE && *to > 0)
}

#[test]
fn any_garbling_is_harmless_or_is_told_and_loses_nothing_that_a_snapshot_has() {
    let damages: [fn(&mut Vec<u8>, &mut StdRng); 7] = [
        |bytes, rng| bytes.truncate(rng.random_range(0..bytes.len())),
        |bytes, rng| bytes.truncate(BLOCK * rng.random_range(0..bytes.len() / BLOCK)),
        |bytes, rng| bytes.resize(bytes.len() + rng.random_range(0..100_000), 7),
        |bytes, rng| bytes[rng.random_range(0..2) * BLOCK + rng.random_range(0..330)] ^= 4,
        |bytes, rng| {
            for _ in 0..20 {
                *bytes.choose_mut(rng).unwrap() ^= 0x40;
            }
        },
        |bytes, rng| {
            let start = rng.random_range(0..bytes.len());
            bytes[start..].iter_mut().take(30_000).for_each(|byte| *byte = 0);
        },
        |bytes, rng| {
            let [from, to] = [(); 2].map(|()| BLOCK * rng.random_range(0..bytes.len() / BLOCK));
            bytes.copy_within(from..from + BLOCK, to);
        },
    ];
    let closed = Data::sample("v3").with((1..40).map(|id| save(won(id))));
    let app = closed.start();
    let (whole, killed) = (app.contents(), Data::copy_of(closed.folder()));
    drop(app);

    let (rng, mut rolled_back) = (&mut StdRng::seed_from_u64(1), 0);
    assert_eq!(panics_in_redb(), 0);
    for round in 0..140 {
        let data = Data::copy_of([&closed, &killed][round % 2].folder());
        let garbled = data.edit(DATABASE, |bytes| damages[round % damages.len()](bytes, rng));
        let app = data.start();
        assert_eq!(app.contents(), whole, "round {round}");
        let problems = app.problems();
        if !problems.is_empty() {
            assert!(is_rolled_back(&problems), "round {round}: {problems:?}");
            assert!(data.read(ASIDE) == garbled, "round {round}");
            rolled_back += 1;
        }
        app.write([level(4)]);
        drop(app);
        let app = data.start();
        assert_eq!(
            (app.level(), app.problems(), panics_in_redb()),
            (4, vec![], 0),
            "round {round}"
        );
    }
    assert!(rolled_back > 40, "{rolled_back}");
}

#[test]
fn a_file_with_pages_from_two_moments_comes_back_too() {
    let data = Data::new().with((1..20).map(|id| save(won(id))));
    let earlier = data.read(DATABASE);
    let data = (20..24).fold(data, |data, id| data.with([save(won(id))]));
    assert_eq!(panics_in_redb(), 0);
    for (place, page) in earlier.chunks(BLOCK).enumerate().skip(2) {
        let mixed = Data::copy_of(data.folder());
        mixed.edit(DATABASE, |bytes| {
            if let Some(later) = bytes.chunks_mut(BLOCK).nth(place) {
                later.copy_from_slice(page);
            }
        });
        assert_eq!((mixed.start().games().len(), panics_in_redb()), (23, 0), "page {place}");
    }
}

#[test]
fn a_damaged_snapshot_gives_way_to_the_one_before_and_no_damaged_file_is_overwritten() {
    let data = Data::new().with([level(2)]).with([level(3)]).with([level(4)]);
    data.write(DATABASE, "first");
    data.write("snapshot-3.zip", "");
    data.edit("snapshot-2.zip", |bytes| {
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
    });
    let app = data.start();
    assert!(app.level() == 2 && is_rolled_back(&app.problems()));
    drop(app);

    data.remove_snapshots();
    data.write(DATABASE, "");
    let app = data.start();
    let kept_as = "shashka.db.damaged-2".into();
    assert_eq!((app.level(), app.problems()), (1, vec![Problem::DamagedDatabase { kept_as }]));
    assert_eq!(data.read(ASIDE), b"first");
}

#[test]
fn a_missing_database_comes_back_from_its_snapshot() {
    let data = Data::new().with([level(2)]);
    std::fs::remove_file(data.path(DATABASE)).unwrap();
    let app = data.start();
    assert!(app.level() == 2 && !app.loaded.settings.newcomer);
    assert!(matches!(app.problems()[..], [Problem::RolledBack { .. }]));
}

#[test]
fn what_is_newer_than_the_snapshot_and_still_sound_is_kept() {
    let data =
        Data::new().with([save(won(1)), save(won(2)), Change::Players(players(&["Garbled"]))]);
    let app = data.start();
    app.write([level(6), signed_in(), save(won(3))]);
    app.delete(2);
    let killed = Data::copy_of(data.folder());
    garble_text(&killed, "Garbled");
    let app = killed.start();
    assert!(is_rolled_back(&app.problems()));
    assert_eq!((app.level(), app.all_ids()), (6, vec![3, 1]));
    assert_eq!(app.loaded.players, players(&["Garbled"]));
    assert_eq!(app.loaded.access.token(None).unwrap(), TOKEN);
}

#[test]
fn damage_that_a_list_or_a_job_meets_is_repaired_and_the_answer_comes() {
    let whole = Data::new();
    whole.start().import(rounds(200));
    let meetings: [fn(&Running) -> usize; 2] =
        [|app| app.games().len(), |app| app.export(Filter::default()).matches("[Round ").count()];
    for meet in meetings {
        let data = Data::copy_of(whole.folder());
        let app = data.start();
        app.write([save(won(1))]);
        garble_text(&data, "round-3.");
        assert!(meet(&app) >= 200 && is_rolled_back(&app.problems()));
        assert_eq!(app.games().len(), 201);
    }
}

#[test]
fn a_large_database_is_checked_whole_at_the_launch_after_a_crash() {
    let data = Data::new();
    let long_game =
        |round| format!("[Round \"{round}\"] 1. c3-d4 {{{}}} *\n", "long ".repeat(170_000));
    data.start().import(paste(&(0..6).map(long_game).collect::<String>()));
    garble_text(&data, "long long");
    assert_eq!(Data::copy_of(data.folder()).start().problems(), []);

    data.write("check-database", "");
    let app = data.start();
    assert!(is_rolled_back(&app.problems()) && !data.path("check-database").exists());
    assert_eq!(app.games().len(), 6);
}

#[test]
fn a_damaged_database_is_left_alone_while_there_is_no_room_to_replace_it() {
    let data = Data::new().with([level(2)]);
    data.write(DATABASE, "garbled");
    data.disk.set(Fault::Full);
    assert_eq!(data.start().problems(), [Problem::Unreadable(DATABASE.into())]);
    data.disk.set(Fault::None);
    let app = data.start();
    assert!(app.level() == 2 && is_rolled_back(&app.problems()) && data.read(ASIDE) == b"garbled");
}
