//! Settings, profiles and games on disk, written by one thread. `docs/storage.md` has the formats.
#![doc(hidden)]

mod access;
mod disk;
mod document;
mod folder;
mod game_file;
mod history;
mod problem;
mod swap;
#[cfg(test)]
mod tests;
mod transfer;
mod worker;

pub use access::Access;
pub use disk::{Disk, RealDisk};
pub use history::{Filter, Kind, Opened, Page, Query, Source, Summary, read_pdn, tags};
pub use problem::Problem;
pub use swap::Replaced;
pub use transfer::{Contents, Failure, ImportReport, Input, Job, Misread, Outcome, Trouble};

use folder::{Document, Folder};
use game_file::GameFile;
use history::{Change, Written};
use shashka_core::play::{GameId, ProfileId, Record, Score};
use shashka_core::profiles::{Players, Progress};
use shashka_core::settings::Settings;
use shashka_engine::Stop;
use shashka_rules::any::PdnGame;
use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;
use worker::{Question, Request, Worker, Write};

#[derive(Debug)]
pub enum Report {
    Problem(Problem),
    /// What could not be written has been written after all.
    Recovered,
    /// It has gained or lost games.
    HistoryChanged,
    /// This finished game is on the disk.
    Stored(GameId),
    /// The guest's games against the computer or online, each with its result and its time.
    GuestsGames(Vec<(Record, Score, i64)>),
    Page(Query, Page),
    Opened(Option<Box<Opened>>),
    /// Of a job, in percent.
    Progress(u8),
    Done(Outcome),
}

/// What the app starts from.
#[derive(Debug, Default)]
pub struct Loaded {
    pub settings: Settings,
    /// The guest's.
    pub progress: Progress,
    pub players: Players,
    /// What was on the analysis board, as PDN.
    pub board: Option<String>,
    pub access: Access,
    pub open_game: Option<Record>,
    pub problems: Vec<Problem>,
    pub replaced: Vec<Replaced>,
}

/// Another copy of the app has the folder. Its settings say which language to explain that in.
#[derive(Debug)]
pub struct InUse(pub Box<Settings>);

/// A way to the storage thread. Only [`Store::flush`] waits for it.
#[derive(Clone, Default)]
pub struct Store {
    /// `None` where there is no folder to keep anything in.
    requests: Option<Sender<Request>>,
    /// The last game to end, and when. Its exports must agree on that, or they import as two games.
    last_end: Cell<Option<(GameId, i64)>>,
}

impl Store {
    /// Reads the small files, and leaves the history to the thread, however long it is.
    pub fn open(
        path: &Path,
        disk: Arc<dyn Disk>,
        report: impl Fn(Report) + Send + 'static,
    ) -> Result<(Store, Loaded), InUse> {
        let mut folder = Folder::new(path, disk);
        if folder.claim() == Err(Problem::InUse) {
            return Err(InUse(Box::new(folder.peek_at_settings())));
        }
        let (mut loaded, pending) = folder.load();
        let (requests, queue) = mpsc::channel();
        let worker = Worker::new(folder, pending, report);
        let spawned =
            thread::Builder::new().name("storage".into()).spawn(move || worker.run(&queue));
        loaded.problems.extend(spawned.err().map(|error| Problem::writing(path, &error)));
        Ok((Store { requests: Some(requests), ..Store::default() }, loaded))
    }

    pub fn save_settings(&self, settings: &Settings) {
        self.write(Write::Document(Document::Settings(settings.clone())));
    }

    pub fn save_progress(&self, progress: &Progress) {
        self.write(Write::Document(Document::Progress(progress.clone())));
    }

    pub fn save_players(&self, players: &Players) {
        self.write(Write::Document(Document::Players(players.clone())));
    }

    pub fn save_access(&self, access: &Access) {
        self.write(Write::Document(Document::Access(access.clone())));
    }

    pub fn save_board(&self, game: &PdnGame) {
        self.write(Write::Document(Document::Board(game.to_stored())));
    }

    /// An open game is kept for Continue. One that has ended moves to the history, if it counts.
    pub fn save_game(&self, record: &Record) {
        let kept = record.ending.is_none() || record.counts();
        self.write(Write::Game(record.id, kept.then(|| self.file_of(record))));
    }

    /// A game that has ended and the profiles that count it: both are kept, or neither.
    pub fn save_result(&self, record: &Record, players: &Players) {
        self.write(Write::Finish(self.file_of(record), players.clone()));
    }

    /// A game that has just ended, and may not be on the disk yet.
    pub fn just_played(&self, record: &Record, favourite: bool) -> Option<Opened> {
        Opened::of_played(self.file_of(record), favourite)
    }

    fn file_of(&self, record: &Record) -> Box<GameFile> {
        let mut file = Box::new(GameFile::of(record));
        if file.has_ended() {
            let known = self.last_end.get().filter(|end| end.0 == record.id);
            file.saved = known.map_or(file.saved, |end| end.1);
            self.last_end.set(Some((record.id, file.saved)));
        }
        file
    }

    /// Puts a game in the history that was not played here. False if it is too long.
    pub fn add(&self, game: &PdnGame) -> bool {
        let change = Written::of(game).map(|written| Change::Written(Box::new(written)));
        change.map(|change| self.write(Write::History(change))).is_some()
    }

    pub fn set_favourite(&self, GameId(id): GameId, on: bool) {
        self.write(Write::History(Change::Favourite { id, on }));
    }

    pub fn set_note(&self, GameId(id): GameId, text: String) {
        self.write(Write::History(Change::Note { id, text }));
    }

    pub fn annotate(&self, GameId(id): GameId, game: &PdnGame) {
        self.write(Write::History(Change::Annotation { id, pdn: game.to_stored() }));
    }

    /// The page comes as a [`Report`]. False if there is no history to ask.
    pub fn ask(&self, query: Query) -> bool {
        self.send(Request::Ask(Question::Page(query)))
    }

    /// The game comes as a [`Report`].
    pub fn fetch(&self, id: GameId) {
        self.send(Request::Ask(Question::Open(id)));
    }

    /// They come as a [`Report`]. False if there is no history to ask.
    pub fn ask_for_guests_games(&self) -> bool {
        self.send(Request::Ask(Question::GuestsGames))
    }

    pub fn give_guests_games_to(&self, profile: ProfileId) {
        self.send(Request::Ask(Question::GiveGuestsGames(profile)));
    }

    pub fn delete(&self, games: Filter) {
        self.send(Request::Ask(Question::Delete(games)));
    }

    /// Brings back what the last deletion took.
    pub fn undelete(&self) {
        self.send(Request::Ask(Question::Undelete));
    }

    /// It ends with a [`Report::Done`]. `None` if there is no folder to work in.
    pub fn begin(&self, job: Job) -> Option<Stop> {
        let (stop, back) = (Stop::new(), self.requests.clone()?);
        self.send(Request::Ask(Question::Job(job, stop.clone(), back))).then_some(stop)
    }

    /// The app now holds what a restore brought.
    pub fn resume(&self) {
        self.send(Request::Resume);
    }

    /// Waits until all that was queued has been written or has failed.
    pub fn flush(&self) {
        self.wait_for(Request::Flush);
    }

    /// Flushes, and lets go of the folder.
    pub fn close(&self) {
        self.wait_for(Request::Close);
    }

    fn wait_for(&self, request: fn(Sender<()>) -> Request) {
        let (done, wait) = mpsc::channel();
        self.send(request(done));
        // Ends when the thread drops the sender.
        let _ = wait.recv();
    }

    fn write(&self, write: Write) {
        self.send(Request::Write(write));
    }

    fn send(&self, request: Request) -> bool {
        self.requests.as_ref().is_some_and(|requests| requests.send(request).is_ok())
    }
}
