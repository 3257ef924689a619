//! A kill at any write leaves all of an import, a restore or a result, or none of it.

use super::*;
use shashka_core::play::GameResult;
use shashka_core::play::{Cause, GameId, LiveGame, ProfileId, Seat};
use shashka_core::profiles::Profile;
use shashka_rules::any::{BySide, Side};
use shashka_rules::{Position, Variant};
use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::Receiver;
use tempfile::TempDir;

/// Copies the folder before each change and in the middle of each write: what a kill would leave.
struct Witness {
    folder: PathBuf,
    copies: Mutex<Vec<TempDir>>,
}

impl Witness {
    fn look(&self) {
        let copy = TempDir::new().unwrap();
        copy_folder(&self.folder, copy.path());
        self.copies.lock().unwrap().push(copy);
    }
}

impl Disk for Witness {
    fn write(&self, file: &mut File, bytes: &[u8]) -> io::Result<()> {
        let (first, rest) = bytes.split_at(bytes.len() / 2);
        file.write_all(first).map(|()| self.look())?;
        file.write_all(rest).map(|()| self.look())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        RealDisk.rename(from, to).map(|()| self.look())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        RealDisk.remove(path).map(|()| self.look())
    }
}

fn copy_folder(from: &Path, to: &Path) {
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            fs::create_dir(&target).map(|()| copy_folder(&entry.path(), &target)).unwrap();
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

struct Running(Store, Loaded, Receiver<Report>);

impl Running {
    fn on(folder: &Path, disk: Arc<dyn Disk>) -> Self {
        let (tell, reports) = mpsc::channel();
        let (store, loaded) = Store::open(folder, disk, move |it| drop(tell.send(it))).unwrap();
        Self(store, loaded, reports)
    }

    fn run(&self, job: Job) -> Outcome {
        self.0.begin(job).unwrap();
        self.2
            .iter()
            .find_map(|it| if let Report::Done(end) = it { Some(end) } else { None })
            .unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// The level in the settings, the first profile's rating, whether a game is open, and how many are
/// in the history.
type State = (u8, Option<i32>, bool, usize);

fn state(folder: &Path) -> State {
    // The first launch finishes what was begun, and the second shows what that left on the disk.
    let [first, second] = [(); 2].map(|()| {
        let Running(store, loaded, reports) = &Running::on(folder, Arc::new(RealDisk));
        store.ask(Query { ticket: 0, filter: Filter::default(), rows: 0..1 });
        store.flush();
        let total = reports.try_iter().find_map(|report| match report {
            Report::Problem(problem) => panic!("{problem:?}"),
            Report::Page(_, page) => Some(page.total),
            _ => None,
        });
        assert_eq!(loaded.problems, []);
        let rating =
            loaded.players.profiles.first().and_then(|it| it.rating(Variant::RUSSIAN.into()));
        (loaded.settings.level.number(), rating, loaded.open_game.is_some(), total.unwrap())
    });
    assert_eq!(first, second);
    first
}

/// The states that a kill could leave, each once, in order.
fn states_during(folder: &TempDir, act: impl FnOnce(&mut Running)) -> Vec<State> {
    let witness = Arc::new(Witness { folder: folder.path().into(), copies: Mutex::default() });
    act(&mut Running::on(folder.path(), witness.clone()));
    let copies = witness.copies.lock().unwrap();
    assert!(copies.len() > 8);
    let mut states: Vec<State> = copies.iter().map(|copy| state(copy.path())).collect();
    states.dedup();
    states
}

fn games(count: usize) -> Job {
    let game =
        |round| format!("[GameType \"25\"]\n[Round \"{round}\"]\n[Note \"n\"]\n1. c3-d4 *\n");
    Job::Import(vec![Input::Pasted((0..count).map(game).collect())])
}

/// Two profiles, and their game three plies in.
fn family() -> (TempDir, LiveGame) {
    let (folder, ids) =
        (TempDir::new().unwrap(), [1, 2].map(|it| ProfileId(it.try_into().unwrap())));
    let (progress, careers) = (Progress::default(), Default::default());
    let profile = Profile { id: ids[0], name: "A".into(), picture: 1, progress, careers };
    let profiles = ids.map(|id| Profile { id, ..profile.clone() }).into();
    let seats = BySide::new(Seat::Person, Seat::Person);
    let record =
        Record::new(GameId(rand::random()), Position::start(Variant::RUSSIAN), seats, false, 0);
    let mut live =
        LiveGame::resume(Record { profiles: BySide::new(Some(ids[0]), Some(ids[1])), ..record })
            .unwrap();
    ["c3-d4", "f6-g5", "b2-c3"].iter().for_each(|text| live.play_text(text).unwrap());
    let app = Running::on(folder.path(), Arc::new(RealDisk));
    app.0.save_players(&Players { profiles, ..Players::default() });
    app.0.save_game(live.record());
    app.run(games(2));
    (folder, live)
}

fn resign(Running(store, loaded, _): &mut Running, mut live: LiveGame) {
    live.concede(Side::Black, Cause::Resigned);
    live.set_standings(loaded.players.count(live.record(), GameResult::White.into(), 0));
    store.save_result(live.record(), &loaded.players);
}

#[test]
fn an_import_happens_whole_or_not_at_all() {
    let states = states_during(&family().0, |app| drop(app.run(games(900))));
    assert_eq!(states, [(1, None, true, 2), (1, None, true, 900)]);
}

#[test]
fn a_result_moves_the_ratings_and_enters_the_history_or_does_neither() {
    let (folder, live) = family();
    let states = states_during(&folder, |app| resign(app, live));
    assert_eq!(states, [(1, None, true, 2), (1, Some(1516), false, 3)]);
}

#[test]
fn a_restore_happens_whole_or_not_at_all() {
    let ((other, live), files) = (family(), TempDir::new().unwrap());
    let (mut app, backup) =
        (Running::on(other.path(), Arc::new(RealDisk)), files.path().join("b.zip"));
    resign(&mut app, live);
    app.0.save_settings(&Settings { level: shashka_engine::Level::TOP, ..Settings::default() });
    app.run(Job::BackUp(backup.clone()));

    let states = states_during(&family().0, |app| drop(app.run(Job::Restore(backup))));
    assert_eq!(states, [(1, None, true, 2), (12, Some(1516), false, 3)]);
}

#[test]
fn a_backup_with_any_byte_changed_or_cut_off_restores_whole_or_changes_nothing() {
    let ((folder, _), files) = (family(), TempDir::new().unwrap());
    let (path, before) = (files.path().join("b.zip"), state(folder.path()));
    Running::on(folder.path(), Arc::new(RealDisk)).run(Job::BackUp(path.clone()));
    let (whole, mut refused) = (fs::read(&path).unwrap(), 0);
    for at in (0..whole.len()).step_by(13) {
        let mut garbled = whole.clone();
        garbled[at] ^= 0x10;
        for bad in [&garbled, &whole[..at]] {
            fs::write(&path, bad).unwrap();
            let outcome =
                Running::on(folder.path(), Arc::new(RealDisk)).run(Job::Restore(path.clone()));
            refused += usize::from(matches!(outcome, Outcome::Failed(_)));
            assert_eq!(state(folder.path()), before, "{at}");
        }
    }
    assert!(refused > whole.len() / 13);
}

#[test]
fn no_name_in_a_backup_chooses_a_path() {
    let ((folder, _), files) = (family(), TempDir::new().unwrap());
    let (app, path) = (Running::on(folder.path(), Arc::new(RealDisk)), files.path().join("b.zip"));
    app.run(Job::BackUp(path.clone()));
    let file = File::options().read(true).write(true).open(&path).unwrap();
    let (mut archive, outside) =
        (zip::ZipWriter::new_append(file).unwrap(), files.path().join("out"));
    for name in ["../out", "playing/../../out", outside.to_str().unwrap()] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    }
    archive.finish().unwrap();
    assert!(matches!(app.run(Job::Restore(path.clone())), Outcome::Restored(_)));

    let mut archive = zip::ZipWriter::new(File::create(&path).unwrap());
    archive.start_file("backup.json", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(br#"{"format":"shashka-backup","version":1,"data":["../out"]}"#).unwrap();
    archive.start_file("../out", zip::write::SimpleFileOptions::default()).unwrap();
    archive.finish().unwrap();
    assert!(matches!(app.run(Job::Restore(path)), Outcome::Failed(Failure::DamagedBackup(_))));
    assert!(!outside.exists() && !folder.path().join("out").exists());
}

#[test]
fn a_stopped_import_changes_nothing() {
    /// Holds the job at its first write, until it has been told to stop.
    struct Slow(Mutex<Receiver<()>>);
    impl Disk for Slow {
        fn open(&self, path: &Path) -> io::Result<File> {
            if path.ends_with(transfer::STAGED) {
                self.0.lock().unwrap().recv().unwrap();
            }
            RealDisk.open(path)
        }
    }
    let ((folder, _), (release, held)) = (family(), mpsc::channel());
    let app = Running::on(folder.path(), Arc::new(Slow(Mutex::new(held))));
    app.0.begin(games(50)).unwrap().request();
    release.send(()).unwrap();
    assert!(app.2.iter().any(|it| matches!(it, Report::Done(Outcome::Stopped))));
    drop(app);
    assert_eq!(state(folder.path()), (1, None, true, 2));
}
