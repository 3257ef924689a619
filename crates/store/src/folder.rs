//! The data folder: its lock, its small files, and the games that are not yet in the history.

use super::disk::{self, Disk};
use super::document::{
    self, ACCESS, BOARD, DOCUMENTS, Fault, Format, GAMES, LARGE, PLAYERS, PROGRESS, SETTINGS,
};
use super::game_file::{self, GameFile};
use super::problem::file_name;
use super::{Access, Loaded, Problem, access, history, swap};
use serde::de::DeserializeOwned;
use shashka_core::play::{Cause, Ending, GameId, Record};
use shashka_core::profiles::{Players, Progress};
use shashka_core::settings::Settings;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const BOARD_FORMAT: Format = Format { name: "shashka-analysis", version: 1, most_bytes: LARGE };

pub enum Document {
    Settings(Settings),
    /// The guest's.
    Progress(Progress),
    Players(Players),
    /// What is on the analysis board, as PDN.
    Board(String),
    Access(Access),
}

/// What an earlier run had no time to do.
#[derive(Default)]
pub struct PendingWrites {
    pub games: Vec<GameChange>,
    pub documents: Vec<Document>,
    /// An analysis that was made while the stored one could not be read. It goes to the history.
    pub board: Option<String>,
}

/// A game to write, or with `None` one to forget.
pub type GameChange = (GameId, Option<Box<GameFile>>);

pub struct Folder {
    path: PathBuf,
    disk: Arc<dyn Disk>,
    lock: Option<File>,
    /// Files that could not be read or set aside. They are never written over: what would go there
    /// waits in a file beside them, and joins them at a launch that can read both.
    protected: Vec<PathBuf>,
}

impl Folder {
    pub fn new(path: &Path, disk: Arc<dyn Disk>) -> Self {
        Self { path: path.to_owned(), disk, lock: None, protected: Vec::new() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn disk(&self) -> Arc<dyn Disk> {
        self.disk.clone()
    }

    /// Makes the folder and locks it. The system lifts the lock however the app ends.
    pub fn claim(&mut self) -> Result<(), Problem> {
        let refused = |error: io::Error| Problem::writing(&self.path, &error);
        fs::create_dir_all(&self.path).map_err(refused)?;
        if self.lock.is_none() {
            let file = self.disk.open(&self.path.join("lock")).map_err(refused)?;
            // A file system with no locks is no reason not to save.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(Problem::InUse);
            }
            self.lock = Some(file);
        }
        // Nothing may be written among files that are half old and half new.
        swap::finish(&*self.disk, &self.path).map_err(refused)
    }

    pub fn load(&mut self) -> (Loaded, PendingWrites) {
        self.protected.clear();
        let (mut loaded, mut pending) = (Loaded::default(), PendingWrites::default());
        if swap::is_under_way(&self.path) {
            loaded.problems.push(Problem::WriteRefused(file_name(&self.path)));
            self.protected = DOCUMENTS.map(|name| self.path.join(name)).into();
            return (loaded, pending);
        }
        let mut traces = [GAMES, history::LOG].into_iter().chain(DOCUMENTS);
        let newcomer = !traces.any(|name| self.path.join(name).exists());

        let problems = &mut loaded.problems;
        let damaged = |kept_as| Problem::DamagedSettings { kept_as };
        let settings = self.read(SETTINGS, document::SETTINGS_FORMAT, damaged, problems);
        loaded.settings = settings.unwrap_or(Settings { newcomer, ..Settings::default() });
        let damaged = |kept_as| Problem::DamagedProgress { kept_as };
        loaded.progress =
            self.read(PROGRESS, document::PROGRESS_FORMAT, damaged, problems).unwrap_or_default();
        let damaged = |kept_as| Problem::DamagedPlayers { kept_as };
        loaded.players =
            self.read(PLAYERS, document::PLAYERS_FORMAT, damaged, problems).unwrap_or_default();
        let damaged = |kept_as| Problem::DamagedBoard { kept_as };
        loaded.board = self.read(BOARD, BOARD_FORMAT, damaged, problems);
        let damaged = |kept_as| Problem::DamagedSettings { kept_as };
        loaded.access = self.read(ACCESS, access::FORMAT, damaged, problems).unwrap_or_default();

        self.merge_waiting(&mut loaded.players, PLAYERS, document::PLAYERS_FORMAT, Players::absorb);
        self.merge_waiting(
            &mut loaded.progress,
            PROGRESS,
            document::PROGRESS_FORMAT,
            Progress::absorb,
        );
        self.merge_waiting(&mut loaded.access, ACCESS, access::FORMAT, Access::absorb);
        self.merge_waiting(
            &mut loaded.settings,
            SETTINGS,
            document::SETTINGS_FORMAT,
            Settings::absorb,
        );
        let board = self.path.join(BOARD);
        let waiting_board = BOARD_FORMAT.read(&waiting_beside(&board)).ok().flatten();
        if self.protected.contains(&board) {
            loaded.board = waiting_board;
        } else {
            pending.board = waiting_board;
        }
        loaded.replaced = swap::replaced(&self.path);

        let mut games = self.read_games(problems);
        let newest_open =
            games.iter().rposition(|(file, _)| !file.has_ended() && !file.is_online());
        loaded.open_game = newest_open.map(|place| games.remove(place).1);

        let players = &mut loaded.players;
        players.counted.retain(|&id| self.game(GameId(id)).exists());
        let counted = players.counted.len();
        for (file, record) in &games {
            if let Some(score) = file.score() {
                players.count(record, score, file.saved);
            }
        }
        pending
            .documents
            .extend((players.counted.len() > counted).then(|| Document::Players(players.clone())));
        pending.games = games.into_iter().map(close).collect();
        (loaded, pending)
    }

    fn read<T: DeserializeOwned>(
        &mut self,
        name: &str,
        format: Format,
        damaged: fn(String) -> Problem,
        problems: &mut Vec<Problem>,
    ) -> Option<T> {
        let path = self.path.join(name);
        format
            .read(&path)
            .map_err(|fault| problems.push(self.put_aside(&path, &fault, damaged)))
            .ok()?
    }

    /// Adds what was made while the file could not be read. Doing so twice changes nothing more.
    fn merge_waiting<T: DeserializeOwned + serde::Serialize>(
        &self,
        known: &mut T,
        name: &str,
        format: Format,
        absorb: fn(&mut T, T),
    ) {
        let path = self.path.join(name);
        let Ok(Some(waiting)) = format.read(&waiting_beside(&path)) else { return };
        absorb(known, waiting);
        if !self.protected.contains(&path) && self.write(&path, format, known).is_ok() {
            let _ = self.disk.remove(&waiting_beside(&path));
        }
    }

    /// Call this once the history has the waiting analysis.
    pub fn remove_waiting_board(&self) {
        // If it stays, it is only filed again, as the same game.
        let _ = self.disk.remove(&waiting_beside(&self.path.join(BOARD)));
    }

    /// While the profiles cannot be read, a result stays in its own file for a later launch to count.
    pub fn can_count_results(&self) -> bool {
        !self.protected.contains(&self.path.join(PLAYERS))
    }

    /// The oldest first.
    fn read_games(&mut self, problems: &mut Vec<Problem>) -> Vec<(GameFile, Record)> {
        let mut games = Vec::new();
        let entries = fs::read_dir(self.games()).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        if entries.as_ref().is_err_and(|error| error.kind() != io::ErrorKind::NotFound) {
            problems.push(Problem::Unreadable(file_name(&self.games())));
        }
        for path in entries.iter().flatten().map(|entry| entry.path()) {
            match self.read_game(&path) {
                Ok(game) => games.extend(game),
                Err(fault) => {
                    let damaged = |kept_as| Problem::DamagedGame { kept_as };
                    problems.push(self.put_aside(&path, &fault, damaged));
                }
            }
        }
        games.sort_by_key(|(file, _)| file.saved);
        games
    }

    pub fn peek_at_settings(&self) -> Settings {
        document::SETTINGS_FORMAT.read(&self.path.join(SETTINGS)).ok().flatten().unwrap_or_default()
    }

    pub fn write_document(&self, document: &Document) -> Result<(), Problem> {
        let path = |name| self.path.join(name);
        match document {
            Document::Settings(it) => self.write(&path(SETTINGS), document::SETTINGS_FORMAT, it),
            Document::Progress(it) => self.write(&path(PROGRESS), document::PROGRESS_FORMAT, it),
            Document::Players(it) => self.write(&path(PLAYERS), document::PLAYERS_FORMAT, it),
            Document::Board(it) => self.write(&path(BOARD), BOARD_FORMAT, it),
            Document::Access(it) => self.write(&path(ACCESS), access::FORMAT, it),
        }
    }

    pub fn write_game(&self, game: &GameFile) -> Result<(), Problem> {
        fs::create_dir_all(self.games())
            .map_err(|error| Problem::writing(&self.games(), &error))?;
        self.write(&self.game(GameId(game.id)), game_file::FORMAT, game)
    }

    pub fn remove_game(&self, id: GameId) -> Result<(), Problem> {
        let path = self.game(id);
        self.disk.remove(&path).map_err(|error| Problem::writing(&path, &error))
    }

    fn games(&self) -> PathBuf {
        self.path.join(GAMES)
    }

    fn game(&self, id: GameId) -> PathBuf {
        self.games().join(format!("{}.json", id.0))
    }

    /// A file is ours only if a game's id is its name; a person's copy of one is left in peace.
    fn read_game(&self, path: &Path) -> Result<Option<(GameFile, Record)>, Fault> {
        let id = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
        let Some(id) = id.filter(|&id| self.game(GameId(id)) == path) else { return Ok(None) };
        let Some(file) = game_file::FORMAT.read::<GameFile>(path)? else { return Ok(None) };
        let (record, _) = file.replay().filter(|_| file.id == id).ok_or(Fault::Damaged)?;
        Ok(Some((file, record)))
    }

    fn write(
        &self,
        path: &Path,
        format: Format,
        data: &impl serde::Serialize,
    ) -> Result<(), Problem> {
        let waiting = self.protected.iter().any(|it| it == path).then(|| waiting_beside(path));
        let path = waiting.as_deref().unwrap_or(path);
        let written =
            format.encode(data).and_then(|bytes| disk::replace(&*self.disk, path, &bytes));
        written.map_err(|error| Problem::writing(path, &error))
    }

    fn put_aside(&mut self, path: &Path, fault: &Fault, damaged: fn(String) -> Problem) -> Problem {
        let aside = disk::aside(path);
        if *fault == Fault::Damaged && self.disk.rename(path, &aside).is_ok() {
            return damaged(file_name(&aside));
        }
        self.protected.push(path.to_owned());
        match fault {
            Fault::Newer => Problem::Newer(file_name(path)),
            Fault::Damaged | Fault::Unreadable => Problem::Unreadable(file_name(path)),
        }
    }
}

fn waiting_beside(path: &Path) -> PathBuf {
    path.with_extension("waiting.json")
}

/// A game that has ended, or that a newer open game has replaced, belongs in the history.
fn close((file, mut record): (GameFile, Record)) -> GameChange {
    if file.has_ended() {
        return (record.id, Some(Box::new(file)));
    }
    let last = file.replay().map_or(record.start, |(_, last)| last);
    record.ending = Some(Ending::of(&last, None, Cause::Unfinished));
    let mut closed = GameFile::of(&record);
    closed.saved = file.saved;
    (record.id, record.counts().then(|| Box::new(closed)))
}
