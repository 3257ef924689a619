//! Answers to questions about the history.

use super::index::Place;
use super::{Body, Change, Facts, Filter, History, LogReader, Opened, Summary};
use crate::Problem;
use crate::document::Fault;
use crate::game_file::GameFile;
use shashka_core::play::GameId;
use shashka_rules::any::Variant;
use std::collections::BTreeSet;

/// Which rows of the history are wanted, the newest being row 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    /// The same for all pages of one list. A new ticket takes a fresh look at the history.
    pub ticket: u64,
    pub filter: Filter,
    pub rows: std::ops::Range<usize>,
}

#[derive(Debug, Default)]
pub struct Page {
    /// How many games match.
    pub total: usize,
    pub games: Vec<Summary>,
    /// Those that the whole history has games of.
    pub variants: Vec<Variant>,
}

/// The games of a ticket, so that its rows stay put when a star changes.
pub struct View {
    ticket: u64,
    ids: Vec<u64>,
    variants: Vec<Variant>,
}

impl History {
    pub fn page(&mut self, query: &Query) -> Result<Page, Problem> {
        self.reading(|history| history.try_page(query))
    }

    /// `None` if there is no such game. It comes with the changes that still wait to be written.
    pub fn game<'a>(
        &mut self,
        GameId(id): GameId,
        waiting: impl Iterator<Item = &'a Change> + Clone,
    ) -> Result<Option<Opened>, Problem> {
        self.reading(|history| {
            let Some(&place) = history.index.as_ref()?.place(id) else { return Some(None) };
            let mut entry = LogReader::new(&history.log, vec![place]).read(0)?;
            waiting.clone().for_each(|change| entry.amend(change));
            entry.open().map(Some)
        })
    }

    pub fn reader(&mut self, filter: &Filter) -> Result<LogReader, Problem> {
        self.reading(|history| history.try_reader(filter))
    }

    /// The games that the guest played against the computer or online.
    pub fn guests_games(&mut self) -> Result<Vec<GameFile>, Problem> {
        self.reading(|history| {
            let mut reader = history.try_reader(&Filter::default())?;
            reader.places.retain(|place| place.facts.side_played_by(None).is_some());
            let mut games = Vec::new();
            for row in 0..reader.places.len() {
                if let Body::Played(game) = reader.read(row)?.body {
                    games.push(*game);
                }
            }
            Some(games)
        })
    }

    /// After a reader has met damage.
    pub fn repair_and_reindex(&mut self) -> Result<(), Problem> {
        self.index = Some(self.recover()?);
        Ok(())
    }

    /// A `read` that gives `None` has met damage, and is tried again after a repair.
    fn reading<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Result<T, Problem> {
        self.open()?;
        if let Some(found) = read(self) {
            return Ok(found);
        }
        self.repair_and_reindex()?;
        read(self).ok_or_else(|| self.problem(&Fault::Unreadable))
    }

    fn try_reader(&self, filter: &Filter) -> Option<LogReader> {
        let all = self.index.as_ref()?.places().iter().copied();
        let mut reader = LogReader::new(&self.log, all.filter(filter.index_filter()).collect());
        if let Some(search) = filter.search() {
            let mut found = Vec::new();
            for row in 0..reader.places.len() {
                found.extend(
                    search(&reader.read(row)?, &reader.places[row].facts)
                        .then_some(reader.places[row]),
                );
            }
            reader.places = found;
        }
        Some(reader)
    }

    fn try_page(&mut self, Query { ticket, filter, rows }: &Query) -> Option<Page> {
        let kept = self.view.take().filter(|view| view.ticket == *ticket);
        let view = kept.or_else(|| {
            let ids = self.try_reader(filter)?.places.iter().rev().map(|place| place.id).collect();
            Some(View { ticket: *ticket, ids, variants: variants(self.index.as_ref()?.places()) })
        })?;
        let (index, wanted) =
            (self.index.as_ref()?, view.ids.iter().take(rows.end).skip(rows.start));
        let places: Option<Vec<Place>> = wanted.map(|&id| index.place(id).copied()).collect();
        let mut reader = LogReader::new(&self.log, places?);
        let games: Option<Vec<Summary>> =
            (0..reader.places.len()).map(|row| reader.read(row)?.summary()).collect();
        let page = Page { total: view.ids.len(), games: games?, variants: view.variants.clone() };
        self.view = Some(view);
        Some(page)
    }
}

fn variants(places: &[Place]) -> Vec<Variant> {
    let mut codes = BTreeSet::new();
    codes.extend(places.iter().filter(|place| !place.deleted).map(|it| it.facts.variant_code()));
    Variant::all().filter(|&it| codes.contains(&Facts::code(it))).collect()
}
