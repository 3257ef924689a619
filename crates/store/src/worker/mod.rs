//! The storage thread. What it cannot write it keeps, and tries again.

mod jobs;

use super::folder::{Document, Folder, GameChange, PendingWrites};
use super::game_file::GameFile;
use super::history::{Change, History, Written, read_pdn};
use super::transfer::{Job, Prepared};
use super::{Filter, Problem, Query, Report};
use shashka_core::play::{GameId, ProfileId};
use shashka_core::profiles::Players;
use shashka_engine::Stop;
use std::mem::discriminant;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// Only while something is unwritten. Otherwise the thread sleeps until it is asked.
const RETRY: Duration = Duration::from_secs(5);

/// A deleted game leaves the disk this much later, when it can no longer be brought back.
const PURGE_AFTER: Duration = Duration::from_secs(15);

pub enum Request {
    Write(Write),
    /// Served once all earlier writes have been tried.
    Ask(Question),
    /// After a restore.
    Resume,
    Flush(Sender<()>),
    Close(Sender<()>),
}

pub enum Write {
    Document(Document),
    Game(GameId, Option<Box<GameFile>>),
    /// A game that has ended, and the profiles with it counted.
    Finish(Box<GameFile>, Players),
    History(Change),
}

pub enum Question {
    Page(Query),
    Open(GameId),
    Delete(Filter),
    Undelete,
    GuestsGames,
    GiveGuestsGames(ProfileId),
    /// With a way for its thread to come back.
    Job(Job, Stop, Sender<Request>),
    Progress(u8),
    Commit(Prepared),
}

pub struct Worker<F> {
    folder: Folder,
    history: History,
    report: F,
    documents: Vec<Document>,
    games: Vec<GameChange>,
    /// Stars, notes and the like, which wait for their game.
    additions: Vec<Change>,
    /// Finished games, each safe in a file of its own until the history has it.
    to_file: Vec<Change>,
    /// An analysis that an earlier run left for the history.
    board: Option<String>,
    last_deleted: Vec<u64>,
    purge_at: Option<Instant>,
    copying: jobs::Copying,
    /// After a restore, what the app sends is about files that are gone, until it has caught up.
    ignores_writes: bool,
    /// Failures that the player has been told of, so that each is told once.
    told: Vec<Problem>,
}

impl<F: Fn(Report)> Worker<F> {
    pub fn new(
        folder: Folder,
        PendingWrites { games, documents, board }: PendingWrites,
        report: F,
    ) -> Self {
        let mut history = History::new(folder.path(), folder.disk());
        history.filing = !games.is_empty();
        let (additions, to_file, last_deleted, copying, ignores_writes, told) = Default::default();
        Self {
            folder,
            history,
            report,
            documents,
            games,
            additions,
            to_file,
            last_deleted,
            board,
            purge_at: Some(Instant::now()),
            copying,
            ignores_writes,
            told,
        }
    }

    pub fn run(mut self, queue: &Receiver<Request>) {
        self.remove_leftovers();
        let opened = self.history.open();
        self.tell(opened);
        self.file_waiting_board();
        let (mut questions, mut waiting, mut closing) = (Vec::new(), Vec::new(), false);
        loop {
            self.write_all();
            for question in questions.drain(..) {
                self.answer(question);
            }
            for repair in self.history.take_repairs() {
                if let Ok(kept_as) = repair.clone() {
                    (self.report)(Report::Problem(Problem::DamagedHistory { kept_as }));
                    (self.report)(Report::HistoryChanged);
                }
                self.tell(repair.map(drop));
            }
            // A result that still has a file of its own would be filed again without its deletion.
            if self.purge_at.take_if(|due| closing || *due <= Instant::now()).is_some()
                && self.folder.can_count_results()
            {
                let purged = self.history.compact();
                self.tell(purged);
            }
            if closing {
                // The lock must be free by the time the caller goes on.
                return drop(self);
            }
            waiting.clear();

            let failing = self.told.iter().any(Problem::is_failed_write) && self.has_unwritten();
            let until_purge =
                self.purge_at.map(|due| due.saturating_duration_since(Instant::now()));
            let pause = if failing { RETRY } else { until_purge.unwrap_or(Duration::MAX) };
            let next = queue.recv_timeout(pause);
            closing = matches!(next, Err(RecvTimeoutError::Disconnected));
            for request in next.into_iter().chain(queue.try_iter()) {
                match request {
                    Request::Write(_) if self.ignores_writes => {}
                    Request::Write(write) => self.queue(write),
                    Request::Ask(question) => questions.push(question),
                    Request::Resume => self.ignores_writes = false,
                    Request::Flush(done) => waiting.push(done),
                    Request::Close(done) => {
                        waiting.push(done);
                        closing = true;
                    }
                }
            }
        }
    }

    fn file_waiting_board(&mut self) {
        let game = self.board.take().and_then(|pdn| Written::of(&read_pdn(&pdn)?));
        if let Some(game) = game {
            self.additions.push(Change::Written(Box::new(game)));
            self.write_all();
            if !self.has_unwritten() {
                self.folder.remove_waiting_board();
            }
        }
    }

    fn queue(&mut self, write: Write) {
        match write {
            Write::Document(document) => {
                self.documents.retain(|queued| discriminant(queued) != discriminant(&document));
                self.documents.push(document);
            }
            Write::Game(id, game) => {
                self.games.retain(|(queued, _)| *queued != id);
                self.games.push((id, game));
            }
            Write::Finish(game, players) => {
                self.queue(Write::Game(GameId(game.id), Some(game)));
                self.queue(Write::Document(Document::Players(players)));
            }
            Write::History(change) => self.additions.push(change),
        }
    }

    /// One failure does not hold up the other files. But a result goes in this order: the game's own
    /// file, the profiles, the history. Wherever the app is killed, the next launch does the rest.
    fn write_all(&mut self) {
        if !self.has_unwritten() {
            return;
        }
        let claimed = self.folder.claim();
        if !self.tell(claimed) {
            return;
        }
        for (id, game) in std::mem::take(&mut self.games) {
            let written = self.write_game(id, game.as_deref());
            if !self.tell(written) {
                self.games.push((id, game));
            }
        }
        let results_are_safe =
            self.games.iter().flat_map(|(_, game)| game).all(|it| !it.has_ended());
        let is_players = |document: &Document| matches!(document, Document::Players(_));
        for document in std::mem::take(&mut self.documents) {
            let its_turn = results_are_safe || !is_players(&document);
            if !(its_turn && self.tell(self.folder.write_document(&document))) {
                self.documents.push(document);
            }
        }
        if results_are_safe {
            self.to_file.append(&mut self.additions);
        }
        if !self.documents.iter().any(is_players) {
            let filed = self.file_finished();
            self.tell(filed);
        }

        if !self.has_unwritten() && self.told.iter().any(Problem::is_failed_write) {
            self.told.retain(|problem| !problem.is_failed_write());
            (self.report)(Report::Recovered);
        }
    }

    fn has_unwritten(&self) -> bool {
        self.documents.len() + self.games.len() + self.additions.len() + self.to_file.len() > 0
    }

    fn write_game(&mut self, id: GameId, game: Option<&GameFile>) -> Result<(), Problem> {
        let Some(game) = game else { return self.folder.remove_game(id) };
        self.folder.write_game(game)?;
        if game.has_ended() {
            self.to_file.push(Change::Game(Box::new(game.clone())));
            (self.report)(Report::Stored(id));
        }
        Ok(())
    }

    fn file_finished(&mut self) -> Result<(), Problem> {
        if self.to_file.is_empty() {
            return Ok(());
        }
        self.history.append(&self.to_file)?;
        let mut rows_changed = false;
        for change in self.to_file.drain(..) {
            rows_changed |=
                matches!(change, Change::Game(_) | Change::Written(_) | Change::Deleted { .. });
            if let Change::Game(game) = change
                && self.folder.can_count_results()
            {
                // Left behind, it is only filed again at the next launch.
                let _ = self.folder.remove_game(GameId(game.id));
            }
        }
        if rows_changed {
            (self.report)(Report::HistoryChanged);
        }
        Ok(())
    }

    fn answer(&mut self, question: Question) {
        match question {
            Question::Page(query) => {
                let page = self.history.page(&query);
                let page = self.or_default(page);
                (self.report)(Report::Page(query, page));
            }
            Question::Open(id) => {
                let game = self.history.game(id, self.to_file.iter().chain(&self.additions));
                let game = self.or_default(game);
                (self.report)(Report::Opened(game.map(Box::new)));
            }
            Question::Delete(filter) => {
                let places = self.history.reader(&filter).map(|reader| reader.places);
                self.last_deleted = self.or_default(places).iter().map(|place| place.id).collect();
                self.mark_deleted(true);
                self.purge_at = Some(Instant::now() + PURGE_AFTER);
            }
            Question::Undelete => self.mark_deleted(false),
            Question::GuestsGames => {
                let games = self.history.guests_games();
                let result = |game: GameFile| Some((game.replay()?.0, game.score()?, game.saved));
                let results = self.or_default(games).into_iter().filter_map(result).collect();
                (self.report)(Report::GuestsGames(results));
            }
            Question::GiveGuestsGames(profile) => {
                let games = self.history.guests_games();
                for mut game in self.or_default(games) {
                    if let Some(side) = game.solo() {
                        game.set_profile(side, profile);
                        self.additions.push(Change::Game(Box::new(game)));
                    }
                }
                self.write_all();
            }
            Question::Job(job, stop, back) => self.begin(job, stop, back),
            Question::Progress(percent) => (self.report)(Report::Progress(percent)),
            Question::Commit(prepared) => self.commit(prepared),
        }
    }

    fn mark_deleted(&mut self, on: bool) {
        self.additions.extend(self.last_deleted.iter().map(|&id| Change::Deleted { id, on }));
        self.write_all();
    }

    fn or_default<T: Default>(&mut self, result: Result<T, Problem>) -> T {
        result.map_err(|problem| self.tell(Err(problem))).unwrap_or_default()
    }

    /// True if it went well.
    fn tell(&mut self, result: Result<(), Problem>) -> bool {
        let Err(problem) = result else { return true };
        if !self.told.contains(&problem) {
            self.told.push(problem.clone());
            (self.report)(Report::Problem(problem));
        }
        false
    }
}
