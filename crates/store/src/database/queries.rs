//! The answers to the core's questions.

use super::catalog;
use super::filtering::Match;
use super::tables::{
    ACCESS, ANALYSIS, DEVICE, OPEN_GAME, PLAYERS, PROGRESS, SETTINGS, TOURNAMENTS,
};
use super::tables::{Reader, Tables};
use super::{history, index};
use crate::error::Result;
use crate::records::{Entry, PlayedGame};
use shashka_core::club::LocalTournament;
use shashka_core::library::{Continuations, Filter, Opened, Overview, Page, Query};
use shashka_core::library::{Results, Sort, SortKey, Source};
use shashka_core::play::{GameId, Record, Score};
use shashka_core::ports::storage::Loaded;
use shashka_core::problem::Problem;
use shashka_rules::any::{Move, Side};
use std::cmp::Reverse;
use std::collections::HashMap;

/// No more exercises than this are solved or printed at a time.
const MOST_EXERCISES: usize = 5000;

/// The games of one ticket, in their order, so that its rows stay put when a star changes.
pub struct List {
    ticket: u64,
    numbers: Vec<u64>,
    overview: Overview,
}

impl Reader {
    pub fn load(&self) -> Result<Loaded> {
        let mut open_games = Vec::new();
        for (key, _) in self.records(OPEN_GAME)? {
            let game = self.get::<PlayedGame>(OPEN_GAME, key)?;
            open_games.extend(game.and_then(|game| Some(game.replay()?.0)));
        }
        let mut tournaments = Vec::new();
        for (id, _) in self.records(TOURNAMENTS)? {
            let local = self.get::<LocalTournament>(TOURNAMENTS, id)?;
            tournaments.extend(local.filter(|it| it.tournament.is_consistent()));
        }
        Ok(Loaded {
            tournaments,
            settings: self.get(SETTINGS, DEVICE)?.unwrap_or_default(),
            guest_progress: self.get(PROGRESS, DEVICE)?.unwrap_or_default(),
            players: self.get(PLAYERS, DEVICE)?.unwrap_or_default(),
            analysis: self.get(ANALYSIS, DEVICE)?,
            access: self.get(ACCESS, DEVICE)?.unwrap_or_default(),
            open_games,
            ..Loaded::default()
        })
    }

    /// `kept` holds the list of the last ticket, and is replaced for a new ticket.
    pub fn page(&self, query: &Query, kept: &mut Option<List>) -> Result<Page> {
        let list = match kept.take().filter(|list| list.ticket == query.ticket) {
            Some(list) => list,
            None => {
                let (matches, overview) = self.listed(&query.filter)?;
                let numbers = matches.into_iter().map(|found| found.number).collect();
                List { ticket: query.ticket, numbers, overview }
            }
        };
        let List { numbers, overview, .. } = kept.insert(list);
        let mut games = Vec::new();
        while games.len() < query.rows.len()
            && let Some(&number) = numbers.get(query.rows.start + games.len())
        {
            match self.entry(number)?.summary() {
                Some(summary) => games.push(summary),
                // Only a newer release can read this game's moves.
                None => numbers.retain(|&other| other != number),
            }
        }
        Ok(Page { total: numbers.len(), games, overview: overview.clone() })
    }

    pub fn open(&self, GameId(id): GameId) -> Result<Option<Opened>> {
        match history::find(self, id)? {
            Some((number, row)) if !row.deleted => Ok(self.entry(number)?.open()),
            _ => Ok(None),
        }
    }

    pub fn guests_games(&self) -> Result<Vec<(Record, Score, i64)>> {
        let result = |game: PlayedGame| Some((game.replay()?.0, game.score()?, game.saved));
        let mut games = Vec::new();
        for number in history::guests_games(self)? {
            games.extend(self.entry(number)?.played.and_then(result));
        }
        Ok(games)
    }

    pub fn entry(&self, number: u64) -> Result<Entry> {
        history::entry(self, number)
    }

    /// Returns the numbers of the games that match, oldest first.
    pub fn numbers(&self, filter: &Filter) -> Result<Vec<u64>> {
        Ok(self.filter(filter)?.0.into_iter().map(|found| found.number).collect())
    }

    pub fn ids(&self, filter: &Filter) -> Result<Vec<u64>> {
        Ok(self.filter(filter)?.0.into_iter().map(|found| found.id).collect())
    }

    /// Lists the id of every game that is not deleted, with no need of the indexes.
    pub fn all_ids(&self) -> Result<Vec<u64>> {
        catalog::collect(self, |_, row| (!row.deleted).then_some(row.id))
    }

    /// Lists the games whose export differs from what was imported, or that were played here.
    pub fn games_with_own_text(&self) -> Result<Vec<u64>> {
        catalog::collect(self, |number, row| {
            let is_own = row.amended || row.facts().is_none_or(|it| it.source != Source::Written);
            (!row.deleted && is_own).then_some(number)
        })
    }

    pub fn collections(&self) -> Result<Overview> {
        Ok(self.filter(&Filter::default())?.1)
    }

    pub fn continuations(&self, filter: &Filter) -> Result<Continuations> {
        let matches = self.filter(filter)?.0;
        let mut results = HashMap::<u16, Results>::new();
        for found in &matches {
            results.entry(found.next).or_default().add(found.score.for_side(Side::White));
        }
        let legal = filter.position.iter().flat_map(|position| {
            let next = |played: Move| Some((played, index::link(&position.play(&played).ok()?)));
            position.legal_moves().into_iter().filter_map(next)
        });
        let mut moves: Vec<_> =
            legal.filter_map(|(played, next)| Some((played, results.remove(&next)?))).collect();
        moves.sort_by_key(|(_, results)| Reverse(results.games));
        Ok(Continuations { games: matches.len(), moves })
    }

    pub fn exercises(&self, filter: &Filter) -> Result<Vec<Problem>> {
        let mut problems = Vec::new();
        let matches = self.listed(filter)?.0.into_iter().filter(|found| found.is_exercise);
        for found in matches.take(MOST_EXERCISES) {
            let game = self.entry(found.number)?.pdn();
            problems.extend(game.and_then(|game| Problem::of(&game, GameId(found.id))));
        }
        Ok(problems)
    }

    /// Returns the matches in the order of the list.
    fn listed(&self, filter: &Filter) -> Result<(Vec<Match>, Overview)> {
        let (mut matches, overview) = self.filter(filter)?;
        if filter.named_collection().is_none() {
            matches.reverse();
        }
        // Games that lack what they are sorted by come last.
        matches.sort_by(|one, other| {
            let order = one.sort_text.cmp(&other.sort_text);
            let order = if filter.sort.is_reversed { order.reverse() } else { order };
            one.sort_text.is_empty().cmp(&other.sort_text.is_empty()).then(order)
        });
        if filter.sort == (Sort { key: SortKey::Added, is_reversed: true }) {
            matches.reverse();
        }
        Ok((matches, overview))
    }
}
