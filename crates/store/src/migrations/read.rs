//! Reading a whole set of old files into one transaction.

use super::document::{self, Format};
use super::log;
use super::source::{self, GAMES, INDEX, LOG, Source};
use crate::database::tables::{ACCESS, PLAYERS, PROGRESS, SETTINGS};
use crate::database::{self, Writer};
use crate::error::{Error, Result};
use crate::records::{PlayedGame, identity};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use shashka_core::online::Access;
use shashka_core::play::Record;
use shashka_core::ports::storage::Problem;
use shashka_core::profiles::{Players, Progress};
use shashka_core::settings::Settings;
use std::io::Read;

/// Makes the problem for a damaged file, given the name that the file is kept under.
pub type Damage = fn(String) -> Problem;

/// What became of each old file.
#[derive(Default)]
pub struct Report {
    /// The database has all that these files hold.
    pub migrated: Vec<String>,
    pub damaged: Vec<(String, Damage)>,
    /// These are about files that stay where they are, for a later launch to try again.
    pub problems: Vec<Problem>,
}

#[derive(Deserialize)]
struct OldPlayers {
    #[serde(flatten)]
    players: serde_json::Value,
    /// These games are in the ratings already, though they may still have a file of their own.
    #[serde(default)]
    counted: Vec<u64>,
}

struct OldGame {
    file: String,
    game: PlayedGame,
    record: Record,
    is_new: bool,
}

/// A file that an earlier call took in is not taken in again.
pub fn read(
    source: &mut dyn Source,
    now: i64,
    progress: database::Progress,
    writer: &mut Writer,
) -> Result<Report> {
    let mut migration = Migration { source, writer, report: Report::default() };
    let damage: Damage = |kept_as| Problem::DamagedSettings { kept_as };
    migration.absorb("settings", document::SETTINGS, damage, SETTINGS, Settings::absorb)?;
    migration.absorb("online", document::ACCESS, damage, ACCESS, Access::absorb)?;
    let damage: Damage = |kept_as| Problem::DamagedProgress { kept_as };
    migration.absorb("progress", document::PROGRESS, damage, PROGRESS, Progress::absorb)?;

    let games = migration.read_games()?;
    migration.history(games.iter().any(|old| old.game.has_ended()), progress)?;
    migration.players_and_games(&games)?;
    let damage: Damage = |kept_as| Problem::DamagedBoard { kept_as };
    for pdn in migration.documents("analysis", document::ANALYSIS, damage, Some)? {
        migration.writer.join_analysis(&pdn, now)?;
    }
    Ok(migration.report)
}

struct Migration<'a> {
    source: &'a mut dyn Source,
    writer: &'a mut Writer,
    report: Report,
}

impl Migration<'_> {
    fn absorb<T: Serialize + DeserializeOwned>(
        &mut self,
        stem: &str,
        format: Format,
        damage: Damage,
        table: &str,
        absorb: fn(&mut T, T),
    ) -> Result<()> {
        for value in self.documents(stem, format, damage, Some)? {
            self.writer.absorb(table, Some(value), absorb)?;
        }
        Ok(())
    }

    /// Reads a document, and then the one that took its changes while it could not be read.
    fn documents<D: DeserializeOwned, T>(
        &mut self,
        stem: &str,
        format: Format,
        damage: Damage,
        validate: fn(D) -> Option<T>,
    ) -> Result<Vec<T>> {
        let mut values = Vec::new();
        for name in [format!("{stem}.json"), format!("{stem}.waiting.json")] {
            if let Some((value, is_new)) = self.document(&name, format, damage, validate)? {
                values.extend(is_new.then_some(value));
                self.report.migrated.push(name);
            }
        }
        Ok(values)
    }

    /// Returns the contents of a sound file, and whether the database has yet to take them in.
    fn document<D: DeserializeOwned, T>(
        &mut self,
        name: &str,
        format: Format,
        damage: Damage,
        validate: impl FnOnce(D) -> Option<T>,
    ) -> Result<Option<(T, bool)>> {
        let mut bytes = Vec::new();
        let read = || -> Result<Option<T>> {
            let Some(file) = self.source.open(name)? else { return Ok(None) };
            file.take(format.most_bytes).read_to_end(&mut bytes)?;
            validate(format.decode(&bytes)?).ok_or(Error::Damaged).map(Some)
        };
        match read() {
            Ok(Some(value)) => {
                let fingerprint = identity::fingerprint([name.as_bytes(), &bytes].concat());
                return Ok(Some((value, self.writer.is_new_file(fingerprint)?)));
            }
            Ok(None) => {}
            Err(Error::Damaged) => self.report.damaged.push((name.into(), damage)),
            Err(error) => self.leave(name, &error),
        }
        Ok(None)
    }

    /// The oldest comes first.
    fn read_games(&mut self) -> Result<Vec<OldGame>> {
        let mut games = Vec::new();
        let files = self.source.games().map_err(|error| self.leave(GAMES, &error.into()));
        for file in files.unwrap_or_default() {
            let validate = |game: PlayedGame| {
                let (record, _) = game.replay()?;
                (source::game_id(&file) == Some(game.id)).then_some((game, record))
            };
            let damage: Damage = |kept_as| Problem::DamagedGame { kept_as };
            if let Some(((game, record), is_new)) =
                self.document(&file, document::GAME, damage, validate)?
            {
                games.push(OldGame { file, game, record, is_new });
            }
        }
        games.sort_by_key(|old| (old.game.saved, old.game.id));
        Ok(games)
    }

    /// With `was_filing`, a game was on its way into the log, so a torn last line is that game's.
    fn history(&mut self, was_filing: bool, progress: database::Progress) -> Result<()> {
        let surveyed = (self.source.open(LOG).map_err(Error::from))
            .and_then(|log| log.map(|log| log::survey(log, progress)).transpose());
        let survey = match surveyed {
            Ok(Some(survey)) => survey,
            Ok(None) => return Ok(()),
            Err(Error::Stopped) => return Err(Error::Stopped),
            Err(error) => {
                self.leave(LOG, &error);
                return Ok(());
            }
        };
        if self.writer.is_new_file(survey.fingerprint)?
            && let Some(log) = self.source.open(LOG)?
        {
            log::apply(log, &survey, progress, self.writer)?;
        }
        let indexed = self.source.open(INDEX).ok().flatten().and_then(log::indexed_length);
        if survey.is_damaged || (survey.is_torn && !was_filing) || indexed > Some(survey.length) {
            self.report.damaged.push((LOG.into(), |kept_as| Problem::DamagedHistory { kept_as }));
        } else {
            self.report.migrated.push(LOG.into());
        }
        self.report.migrated.push(INDEX.into());
        Ok(())
    }

    /// A finished game's file was written before the ratings, so it may have yet to be counted.
    fn players_and_games(&mut self, games: &[OldGame]) -> Result<()> {
        let problems_before = self.report.problems.len();
        let damage: Damage = |kept_as| Problem::DamagedPlayers { kept_as };
        let validate =
            |old: OldPlayers| Some((Players::deserialize(old.players).ok()?, old.counted));
        for (mut players, counted) in
            self.documents("players", document::PLAYERS, damage, validate)?
        {
            for OldGame { game, record, .. } in games {
                if let Some(score) = game.score().filter(|_| !counted.contains(&game.id)) {
                    players.count(record, score, game.saved);
                }
            }
            self.writer.absorb(PLAYERS, Some(players), Players::absorb)?;
        }
        let can_count = self.report.problems.len() == problems_before;

        for OldGame { file, game, is_new, .. } in games {
            if *is_new && game.has_ended() {
                self.writer.put_finished_game(game)?;
            } else if *is_new {
                self.writer.join_open_game(game)?;
            }
            // While the profiles cannot be read, a result keeps its file for a later launch to count.
            if can_count || !game.has_ended() {
                self.report.migrated.push(file.clone());
            }
        }
        Ok(())
    }

    fn leave(&mut self, name: &str, error: &Error) {
        let file = name.rsplit('/').next().unwrap_or(name);
        self.report.problems.push(error.while_reading(file.into()));
    }
}
