//! How the core's changes are written.

use super::history;
use super::tables::{ACCESS, ANALYSIS, DEVICE, GAMES, ONLINE_GAMES, OPEN_GAME};
use super::tables::{PLAYERS, PROGRESS, SETTINGS, TOURNAMENTS, Tables, Writer};
use crate::error::Result;
use crate::records::{self, PlayedGame, WrittenGame};
use serde_json::{Value, json};
use shashka_core::play::{Cause, GameResult};
use shashka_core::ports::storage::Change;
use shashka_core::profiles::Players;

impl Writer {
    /// Applying a list of changes twice does no harm, so a commit in doubt can be made again.
    pub fn apply(&mut self, change: &Change) -> Result<()> {
        match change {
            Change::Settings(settings) => self.put(SETTINGS, DEVICE, settings),
            Change::GuestProgress(progress) => self.put(PROGRESS, DEVICE, progress),
            Change::Players(players) => self.put_players(players),
            Change::Access(access) => self.put(ACCESS, DEVICE, access),
            Change::Analysis(pdn) => self.put(ANALYSIS, DEVICE, pdn),
            Change::Game { record, at } if record.ending.is_none() => {
                self.put_open_game(&PlayedGame::of(record, *at))
            }
            Change::Game { record, at } if record.counts() => {
                self.put_finished_game(&PlayedGame::of(record, *at))
            }
            Change::Game { record, .. } => self.take_open_game(record.id.0).map(drop),
            Change::AddGame { game, collection, at } => WrittenGame::of(game, *at)
                .map_or(Ok(()), |game| self.add_to_collection(game, collection)),
            Change::Favourite(id, on) => self.amend(id.0, |entry| entry.favourite = *on),
            Change::Note(id, note) => self.amend(id.0, |entry| entry.note = note.clone()),
            Change::Annotation(id, pdn) => self.amend(id.0, |entry| entry.annotate(pdn)),
            Change::Tournament(local) => self.put(TOURNAMENTS, local.id, local),
            Change::DeleteTournament(id) => self.remove_tournament(*id),
            Change::GiveGuestsGames(profile) => self.give_guests_games(*profile),
        }
    }

    pub fn put_finished_game(&mut self, game: &PlayedGame) -> Result<()> {
        let mut stored = self.take_open_game(game.id)?;
        if let (None, Some((number, _))) = (&stored, history::find(self, game.id)?) {
            stored = self.raw(GAMES, number)?.and_then(|entry| entry.get("played").cloned());
        }
        self.file(game.id, records::update(stored, game)?)
    }

    /// Files the online games that an earlier run left open. Only their server can continue them.
    pub fn abandon_online_games(&mut self) -> Result<()> {
        for (id, _) in self.records(ONLINE_GAMES)? {
            if let Some(game) = self.take_open_game(id)? {
                self.abandon(game)?;
            }
        }
        Ok(())
    }

    pub(super) fn put_open_game(&mut self, game: &PlayedGame) -> Result<()> {
        if game.is_online() {
            return self.put(ONLINE_GAMES, game.id, game);
        }
        let key = open_game_key(game);
        if let Some(replaced) = self.raw(OPEN_GAME, key)?.filter(|open| open["id"] != game.id) {
            self.remove(OPEN_GAME, key)?;
            self.abandon(replaced)?;
        }
        // The game may have had another keeper until now.
        let merged = records::update(self.take_open_game(game.id)?, game)?;
        self.put_bytes(OPEN_GAME, key, &records::encode(&merged)?)
    }

    /// Files an open game as unfinished, even if only a newer release can show it.
    pub(super) fn abandon(&mut self, mut stored: Value) -> Result<()> {
        let Some(id) = stored["id"].as_u64() else { return Ok(()) };
        let known = records::known_part::<PlayedGame>(stored.clone());
        match known.filter(|game| game.replay().is_some()).map(|game| game.abandoned()) {
            Some(Some(ended)) => self.file(id, records::update(Some(stored), &ended)?),
            Some(None) => Ok(()),
            None => {
                let reason = Cause::Unfinished.id();
                stored["end"] = json!({"result": GameResult::Unfinished, "reason": reason});
                self.file(id, stored)
            }
        }
    }

    fn take_open_game(&mut self, id: u64) -> Result<Option<Value>> {
        let kept = self.records(OPEN_GAME)?.into_iter().map(|(key, _)| (OPEN_GAME, key));
        for (table, key) in kept.chain([(ONLINE_GAMES, id)]) {
            if let Some(game) = self.raw(table, key)?.filter(|game| game["id"] == id) {
                self.remove(table, key)?;
                return Ok(Some(game));
            }
        }
        Ok(None)
    }

    /// A tournament holds people's names, so its pages are purged like a profile's.
    fn remove_tournament(&mut self, id: u64) -> Result<()> {
        self.state.has_deleted_profile = true;
        self.remove(TOURNAMENTS, id)
    }

    fn put_players(&mut self, players: &Players) -> Result<()> {
        let stored: Players = self.get(PLAYERS, DEVICE)?.unwrap_or_default();
        if stored.profiles.iter().any(|profile| players.get(Some(profile.id)).is_none()) {
            self.state.has_deleted_profile = true;
        }
        self.put(PLAYERS, DEVICE, players)
    }
}

/// The guest and each profile have one open game at most.
pub(super) fn open_game_key(game: &PlayedGame) -> u64 {
    game.keeper.map_or(DEVICE, |profile| profile.0.get().into())
}
