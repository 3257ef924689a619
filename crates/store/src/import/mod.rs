//! Turning PDN into entries for the history, with a report of what could not be read.

mod duplicates;

use crate::database::{Progress, Reader};
use crate::error::Result;
use crate::records::{Entry, WrittenGame};
use chrono::{DateTime, Local};
use duplicates::KnownGames;
use shashka_core::library::{collection_name, is_exercise, tags};
use shashka_core::ports::storage::{Failure, ImportReport, Misread, Trouble};
use shashka_rules::any::{Item, PdnGame, Side};
use shashka_rules::pdn::{self, ReadError, Topic};
use std::path::Path;

/// The report lists this many faults and this many warnings, and only counts the rest.
const MOST_LISTED: usize = 100;

pub struct Import {
    known: KnownGames,
    /// When the import began, in seconds since 1970.
    at: i64,
    pub report: ImportReport,
}

impl Import {
    pub fn new(history: &Reader, at: i64, progress: Progress) -> Result<Self> {
        Ok(Self { known: KnownGames::of(history, progress)?, at, report: ImportReport::default() })
    }

    /// Reads one file into a collection of its name. `next` is called after each game, with its id and entry if the game is new.
    pub fn read(
        &mut self,
        file: &str,
        mut reader: pdn::Reader,
        mut next: impl FnMut(Option<(u64, Entry)>) -> Result<()>,
    ) -> Result<()> {
        let misread = |game, line, players: &str, trouble| Misread {
            file: file.into(),
            game,
            line,
            players: players.into(),
            trouble,
        };
        let mut games = 0;
        for game in reader.any_games() {
            games += 1;
            match game {
                Ok(game) => {
                    let players = players(&game);
                    let line = game.error().map_or(0, pdn::Remark::line);
                    let warnings = game.warnings().to_vec();
                    let (entry, trouble) = self.take(game, file);
                    if let Some(trouble) = trouble {
                        self.list(misread(games, line, &players, trouble));
                    }
                    // A game that only seems known may owe that to what was skipped in it.
                    for it in warnings {
                        if entry.is_some() || it.topic() == Topic::NotPdn {
                            self.warn(misread(games, it.line(), &players, warned(&it)));
                        }
                    }
                    next(entry)?;
                }
                Err(ReadError::LineTooLong(line) | ReadError::GameTooLong(line)) => {
                    self.list(misread(games, line, "", Trouble::RestOfFile));
                }
                Err(ReadError::NotText) => self.list(misread(0, 0, "", Trouble::NotText)),
                Err(_) => return Err(Failure::Unreadable(file.into()).into()),
            }
        }
        if games == 0 {
            self.list(misread(0, 0, "", Trouble::NoGames));
        } else {
            for warning in reader.leftovers() {
                self.warn(misread(0, warning.line(), "", warned(warning)));
            }
        }
        Ok(())
    }

    fn take(&mut self, mut game: PdnGame, file: &str) -> (Option<(u64, Entry)>, Option<Trouble>) {
        let trouble = trouble(&game);
        if !matches!(trouble, None | Some(Trouble::BreaksOff(_))) {
            return (None, trouble);
        }
        let guessed = game.warnings().iter().any(|warning| warning.topic() == Topic::GuessedRules);
        if guessed && !self.report.guessed.contains(&game.variant()) {
            self.report.guessed.push(game.variant());
        }

        // The note goes where an export puts it, so that both have one fingerprint.
        let note = tags::text(&game, tags::NOTE);
        tags::set_text(&mut game, tags::NOTE, &note);
        let Some(written) = WrittenGame::of(&game, self.at) else {
            return (None, Some(Trouble::TooLong));
        };
        if !self.known.insert(written.id, &game) {
            self.report.duplicates += 1;
            return (None, trouble);
        }
        self.report.added += 1;
        let collection = self.collection(&game, file);
        self.report.collection = collection.clone();
        let id = written.id;
        (
            Some((id, Entry { written: Some(written), note, collection, ..Entry::default() })),
            trouble,
        )
    }

    /// Pasted games join those played here. Pasted exercises with no names go into a collection named after the
    /// day, since only a collection hides their solutions.
    fn collection(&self, game: &PdnGame, file: &str) -> String {
        match Path::new(file).file_stem() {
            Some(stem) => collection_name(&stem.to_string_lossy()),
            None if is_exercise(game) && players(game).is_empty() => {
                let now = DateTime::from_timestamp(self.at, 0).unwrap_or_default();
                now.with_timezone(&Local).date_naive().to_string()
            }
            None => String::new(),
        }
    }

    /// A guessed encoding is told once for each file, and guessed rules have a place of their own.
    fn warn(&mut self, warning: Misread) {
        let is_told =
            |other: &Misread| (&other.file, &other.trouble) == (&warning.file, &warning.trouble);
        match warning.trouble {
            Trouble::Warning(Topic::GuessedRules, _) => {}
            Trouble::Warning(Topic::GuessedEncoding, _)
                if self.report.warnings.iter().any(is_told) => {}
            _ if self.report.warnings.len() < MOST_LISTED => self.report.warnings.push(warning),
            _ => self.report.unlisted_warnings += 1,
        }
    }

    fn list(&mut self, misread: Misread) {
        if self.report.misread.len() < MOST_LISTED {
            self.report.misread.push(misread);
        } else {
            self.report.unlisted += 1;
        }
    }
}

fn players(game: &PdnGame) -> String {
    let sides = Side::ALL.into_iter().take(game.variant().sides().len());
    let names: Vec<String> = sides.map(|side| tags::text(game, tags::player(side))).collect();
    if names.concat().is_empty() { String::new() } else { names.join(" – ") }
}

fn trouble(game: &PdnGame) -> Option<Trouble> {
    let topic = game.error()?.topic();
    let plies = game.items().iter().filter(|item| matches!(item, Item::Move(_))).count();
    let skipped = game.variant().turn_order(game.start().turn());
    let full_moves = (plies + skipped) / game.variant().sides().len();
    Some(match topic {
        _ if plies > 0 => Trouble::BreaksOff(game.first_number() + full_moves as u32),
        Topic::IllegalMove => Trouble::FirstMove,
        Topic::Position => Trouble::Position,
        Topic::AnotherGame => Trouble::AnotherGame,
        _ => Trouble::Garbled,
    })
}

fn warned(warning: &pdn::Remark) -> Trouble {
    Trouble::Warning(warning.topic(), warning.excerpt().into())
}
