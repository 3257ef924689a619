//! Taking in data that was kept somewhere else, without losing what the database has.

use super::changes::open_game_key;
use super::copy::no_progress;
use super::tables::{ACCESS, ANALYSIS, DEVICE, MIGRATED, ONLINE_GAMES, OPEN_GAME};
use super::tables::{PLAYERS, PROGRESS, Reader, SETTINGS, TOURNAMENTS, Tables, Writer};
use crate::error::Result;
use crate::records::{PlayedGame, WrittenGame};
use serde::Serialize;
use serde::de::DeserializeOwned;
use shashka_core::online::Access;
use shashka_core::profiles::{Players, Progress};
use shashka_core::settings::Settings;
use shashka_rules::any::PdnGame;

impl Writer {
    /// Notes that a file is being taken in, and returns whether that is the first time. A kill can
    /// come between the commit and the file's removal.
    pub fn is_new_file(&mut self, fingerprint: u64) -> Result<bool> {
        let is_new = self.bytes(MIGRATED, fingerprint)?.is_none();
        self.put(MIGRATED, fingerprint, &true)?;
        Ok(is_new)
    }

    /// Takes in the database that stood in while this one could not be read.
    pub fn join(&mut self, other: &Reader, now: i64) -> Result<()> {
        self.absorb(SETTINGS, other.get(SETTINGS, DEVICE)?, Settings::absorb)?;
        self.absorb(PROGRESS, other.get(PROGRESS, DEVICE)?, Progress::absorb)?;
        self.absorb(PLAYERS, other.get(PLAYERS, DEVICE)?, Players::absorb)?;
        self.absorb(ACCESS, other.get(ACCESS, DEVICE)?, Access::absorb)?;
        other.each_game(&no_progress, &mut |id, record| self.add_record(id, record))?;
        if let Some(pdn) = other.get(ANALYSIS, DEVICE)? {
            self.join_analysis(&pdn, now)?;
        }
        for (id, record) in other.records(TOURNAMENTS)? {
            self.put_bytes(TOURNAMENTS, id, &record)?;
        }
        for table in [OPEN_GAME, ONLINE_GAMES] {
            for (key, _) in other.records(table)? {
                if let Some(game) = other.get(table, key)? {
                    self.join_open_game(&game)?;
                }
            }
        }
        Ok(())
    }

    /// The board has room for one analysis, so a second one goes to the history.
    pub fn join_analysis(&mut self, pdn: &String, now: i64) -> Result<()> {
        if self.get::<String>(ANALYSIS, DEVICE)?.is_none_or(|stored| stored == *pdn) {
            return self.put(ANALYSIS, DEVICE, pdn);
        }
        let game = PdnGame::from_stored(pdn).and_then(|game| WrittenGame::of(&game, now));
        game.map_or(Ok(()), |game| self.add_written(game))
    }

    /// Of one player's two open games, the later stays open and the other is filed as unfinished.
    pub fn join_open_game(&mut self, game: &PlayedGame) -> Result<()> {
        let later = self.get::<PlayedGame>(OPEN_GAME, open_game_key(game))?;
        let later = later.filter(|it| it.saved > game.saved);
        match later {
            Some(later) if later.id == game.id => Ok(()),
            None if !game.is_online() => self.put_open_game(game),
            _ => self.abandon(serde_json::to_value(game)?),
        }
    }

    /// Merges a value into the stored one, or stores it if there is none.
    pub fn absorb<T: Serialize + DeserializeOwned>(
        &mut self,
        table: &str,
        other: Option<T>,
        absorb: fn(&mut T, T),
    ) -> Result<()> {
        let Some(other) = other else { return Ok(()) };
        let Some(mut value) = self.get(table, DEVICE)? else {
            return self.put(table, DEVICE, &other);
        };
        absorb(&mut value, other);
        self.put(table, DEVICE, &value)
    }
}
