use super::*;
use crate::{RealDisk, game_file::GameFile};
use shashka_core::play::{Cause, GameId, LiveGame, Record, Seat};
use shashka_rules::any::{BySide, Position, Side, Variant};
use std::fs;
use tempfile::TempDir;

fn game(id: u64) -> Change {
    let seats = BySide::new(Seat::Person, Seat::Person);
    let record =
        Record::new(GameId(rand::random()), Position::start(Variant::default()), seats, false, 0);
    let mut live = LiveGame::resume(Record { id: GameId(id), ..record }).unwrap();
    for text in ["c3-d4", "f6-g5", "b2-c3"] {
        live.play_text(text).unwrap();
    }
    live.concede(Side::Black, Cause::Resigned);
    Change::Game(Box::new(GameFile::of(live.record())))
}

fn open(folder: &TempDir) -> History {
    History::new(folder.path(), Arc::new(RealDisk))
}

fn ids(history: &mut History, favourites_only: bool) -> Vec<u64> {
    let filter = Filter { favourites_only, ..Filter::default() };
    let Page { total, games, .. } =
        history.page(&Query { ticket: 0, filter, rows: 0..999 }).unwrap();
    assert_eq!(total, games.len());
    games.iter().map(|game| game.id.0).collect()
}

/// A folder with games 1 to 3, and the bytes of its log and index.
fn three_games() -> (TempDir, Vec<u8>, Vec<u8>) {
    let folder = TempDir::new().unwrap();
    let mut history = open(&folder);
    (1..=3).for_each(|id| history.append(&[game(id)]).unwrap());
    let (log, index) = (fs::read(&history.log).unwrap(), fs::read(&history.index_path).unwrap());
    (folder, log, index)
}

fn reopen_with(folder: &TempDir, log: &[u8], index: &[u8]) -> (Vec<u64>, bool) {
    let mut history = open(folder);
    fs::write(&history.log, log).unwrap();
    fs::write(&history.index_path, index).unwrap();
    let found = ids(&mut history, false);
    let repairs = history.take_repairs();
    for kept_as in repairs.iter().flatten() {
        assert_eq!(fs::read(folder.path().join(kept_as)).unwrap(), log, "the damaged log is kept");
        fs::remove_file(folder.path().join(kept_as)).unwrap();
    }
    (found, !repairs.is_empty())
}

#[test]
fn a_game_filed_twice_is_there_once_and_keeps_its_star() {
    let (folder, ..) = three_games();
    open(&folder).append(&[Change::Favourite { id: 2, on: true }, game(2)]).unwrap();
    assert_eq!(ids(&mut open(&folder), false), [3, 2, 1]);
    assert_eq!(ids(&mut open(&folder), true), [2]);
}

#[test]
fn a_log_cut_anywhere_is_reported_and_keeps_every_whole_game() {
    let (folder, log, index) = three_games();
    let line_ends = (0..log.len()).filter(|&at| at > 0 && log[at - 1] == b'\n');
    for cut in (0..log.len()).step_by(23).chain(line_ends) {
        let whole = log[..cut].iter().filter(|&&byte| byte == b'\n').count().saturating_sub(1);
        let wanted: Vec<u64> = (1..=whole as u64).rev().collect();
        assert_eq!(reopen_with(&folder, &log[..cut], &index), (wanted, true), "cut at {cut}");
    }
}

#[test]
fn a_garbled_byte_is_reported_and_costs_only_its_own_line() {
    let (folder, log, index) = three_games();
    for at in (0..log.len()).step_by(17).filter(|&at| log[at] != b'\n') {
        let mut garbled = log.clone();
        garbled[at] ^= 0x80;
        let line = log[..at].iter().filter(|&&byte| byte == b'\n').count() as u64;
        let wanted: Vec<u64> = [3, 2, 1].into_iter().filter(|&id| id != line).collect();
        assert_eq!(reopen_with(&folder, &garbled, &index), (wanted, true), "garbled at {at}");
    }
}

#[test]
fn a_bad_index_is_made_again_and_loses_nothing() {
    let (folder, log, index) = three_games();
    for at in 0..index.len() {
        let mut garbled = index.clone();
        garbled[at] ^= 1;
        for bad in [&garbled, &index[..at]].into_iter().filter(|_| at % 7 == 0) {
            assert_eq!(reopen_with(&folder, &log, bad), (vec![3, 2, 1], false));
        }
    }
}

#[test]
fn a_batch_without_its_last_line_never_happened() {
    let (folder, mut log, index) = three_games();
    line::encode(&game(4), false, &mut log).unwrap();
    assert_eq!(reopen_with(&folder, &log, &index), (vec![3, 2, 1], false));
    open(&folder).append(&[game(5), game(6)]).unwrap();
    assert_eq!(ids(&mut open(&folder), false), [6, 5, 3, 2, 1]);
}

#[test]
fn a_long_batch_cut_anywhere_never_happened_and_raises_no_alarm() {
    let (folder, mut log, index) = three_games();
    let before = log.len();
    (4..=6).for_each(|id| encode(&game(id), id == 6, &mut log).unwrap());
    for cut in (before + 9..log.len()).step_by(11).chain([log.len() - 1]) {
        assert_eq!(reopen_with(&folder, &log[..cut], &index), (vec![3, 2, 1], false), "{cut}");
    }
}

#[test]
fn deleted_games_leave_the_disk_at_the_next_launch_and_the_rest_keep_what_they_had() {
    let (folder, ..) = three_games();
    let note = |id, text: &str| Change::Note { id, text: text.into() };
    let changes = [
        note(1, "kept"),
        note(2, "secret"),
        Change::Favourite { id: 3, on: true },
        Change::Deleted { id: 2, on: true },
    ];
    open(&folder).append(&changes).unwrap();
    let mut history = open(&folder);
    history.compact().unwrap();
    assert!(!fs::read_to_string(&history.log).unwrap().contains("secret"));
    assert_eq!(history.game(GameId(1), [].iter()).unwrap().unwrap().summary.note, "kept");
    assert_eq!((ids(&mut history, false), ids(&mut open(&folder), true)), (vec![3, 1], vec![3]));
    assert_eq!(history.take_repairs(), []);
}

#[test]
fn games_that_a_long_index_has_not_caught_up_with_are_found() {
    let folder = TempDir::new().unwrap();
    let mut history = open(&folder);
    history.append(&(1..=300).map(game).collect::<Vec<_>>()).unwrap();
    let index = fs::read(&history.index_path).unwrap();
    history.append(&[game(301)]).unwrap();
    assert_eq!(fs::read(&history.index_path).unwrap(), index);
    assert_eq!(ids(&mut open(&folder), false), (1..=301).rev().collect::<Vec<_>>());
}

#[test]
fn a_newer_log_is_left_alone() {
    let (folder, log, _) = three_games();
    let unknown = " {\"hologram\":{}}";
    let line = format!("{:08x}{unknown}\n", crc32fast::hash(unknown.as_bytes()));
    let header = "{\"format\":\"shashka-history\",\"version\":99}\nwho knows\n";
    for newer in [header.into(), [&log, line.as_bytes()].concat()] {
        let mut history = open(&folder);
        fs::write(&history.log, &newer).unwrap();
        assert_eq!(history.append(&[game(4)]), Err(Problem::Newer("history.log".into())));
        assert_eq!(fs::read(&history.log).unwrap(), newer);
    }
}

#[test]
fn a_damaged_log_on_a_full_disk_is_still_read_and_is_not_written() {
    struct Full;
    impl Disk for Full {
        fn write(&self, _: &mut File, _: &[u8]) -> io::Result<()> {
            Err(io::ErrorKind::StorageFull.into())
        }
    }
    let (folder, mut log, _) = three_games();
    log[60] ^= 0x80;
    let mut history = History::new(folder.path(), Arc::new(Full));
    fs::write(&history.log, &log).unwrap();
    assert_eq!(ids(&mut history, false), [3, 2]);
    assert_eq!(history.append(&[game(4)]), Err(Problem::DiskFull));
    assert_eq!(fs::read(&history.log).unwrap(), log);

    history.disk = Arc::new(RealDisk);
    history.append(&[game(4)]).unwrap();
    assert_eq!(ids(&mut open(&folder), false), [4, 3, 2]);
}

#[test]
fn a_deleted_log_begins_again_with_no_false_alarm() {
    let (folder, ..) = three_games();
    let mut history = open(&folder);
    fs::remove_file(&history.log).unwrap();
    history.append(&[game(4)]).unwrap();
    assert_eq!((ids(&mut history, false), history.take_repairs()), (vec![4], vec![]));
}

#[test]
fn a_new_variant_needs_a_new_version_of_every_format() {
    use crate::{document, game_file};
    let formats = [
        FORMAT,
        game_file::FORMAT,
        document::SETTINGS_FORMAT,
        document::PROGRESS_FORMAT,
        document::PLAYERS_FORMAT,
    ];
    assert_eq!(
        (formats.map(|format| format.version), Variant::all().count()),
        ([4, 4, 5, 1, 1], 24)
    );
}
