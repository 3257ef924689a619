//! The History screen. It holds only the pages near those in view, however long the list is.

use super::request::{Env, Request};
use crate::library::{Filter, Page, Query, Summary};
use crate::navigation::{Modal, Toast};
use crate::ports::files::Purpose;
use crate::ports::storage::{self, Change};
use shashka_rules::any::Variant;
use std::collections::{BTreeMap, BTreeSet};

const PAGE: usize = 24;
/// Pages further than this from the last one read are forgotten.
const NEARBY: usize = 8;

#[derive(Clone, Debug)]
pub enum HistoryAction {
    Filter(Filter),
    /// This row has come into view.
    NeedRow(usize),
    ToggleFavourite(usize),
    OpenGame(usize),
    Export(Batch),
    DeleteShown,
}

#[derive(Clone, Copy, Debug)]
pub enum Batch {
    All,
    Favourites,
    Shown,
}

#[derive(Default)]
pub struct HistoryController {
    pub filter: Filter,
    /// This changes with the filter, and the list then starts from the top.
    pub list_id: u64,
    /// How many games match. It is `None` until the store has said.
    pub total: Option<usize>,
    /// The variants that the whole history has games of.
    pub variants: Vec<Variant>,
    ticket: u64,
    /// The pages that have been asked for with this ticket.
    asked: BTreeSet<usize>,
    pages: BTreeMap<usize, Vec<Summary>>,
    /// Whether `pages` are of an earlier ticket. They stay in view until the new ones come.
    stale: bool,
}

impl HistoryController {
    /// The indices of the rows that have been read.
    pub fn rows_read(&self) -> impl Iterator<Item = usize> {
        self.pages.iter().flat_map(|(page, games)| page * PAGE..page * PAGE + games.len())
    }

    pub fn game(&self, row: usize) -> Option<&Summary> {
        self.pages.get(&(row / PAGE))?.get(row % PAGE)
    }

    pub fn act(&mut self, action: HistoryAction, env: &mut Env) {
        match action {
            HistoryAction::Filter(filter) => self.set_filter(filter, env),
            HistoryAction::NeedRow(row) => self.ask_for(row / PAGE, env),
            HistoryAction::ToggleFavourite(row) => {
                if let Some(game) = self.game_mut(row) {
                    game.favourite = !game.favourite;
                    env.save(Change::Favourite(game.id, game.favourite));
                }
            }
            HistoryAction::OpenGame(row) => {
                if let Some(game) = self.game(row) {
                    env.storage(storage::Request::Open(game.id));
                }
            }
            HistoryAction::Export(batch) => {
                env.request(Request::PickFiles(Purpose::Export(match batch {
                    Batch::All => Filter::default(),
                    Batch::Favourites => Filter { favourites_only: true, ..Filter::default() },
                    Batch::Shown => self.filter.clone(),
                })));
            }
            HistoryAction::DeleteShown => {
                if env.modals.close_if(|top| *top == Modal::DeleteGames).is_some() {
                    env.storage(storage::Request::Delete(self.filter.clone()));
                    env.toast(Toast::GamesDeleted(self.total.unwrap_or_default()));
                }
            }
        }
    }

    pub fn set_filter(&mut self, filter: Filter, env: &mut Env) {
        self.filter = filter;
        self.list_id += 1;
        self.total = None;
        self.pages.clear();
        self.refresh(env);
    }

    /// The list keeps its length until the answer comes, and so its place.
    pub fn refresh(&mut self, env: &mut Env) {
        self.ticket += 1;
        self.asked.clear();
        self.stale = true;
        let in_hand: Vec<usize> = self.pages.keys().copied().collect();
        for page in in_hand.into_iter().chain(self.pages.is_empty().then_some(0)) {
            self.ask_for(page, env);
        }
    }

    pub fn receive(&mut self, query: &Query, Page { total, games, variants }: Page) {
        if query.ticket != self.ticket {
            return;
        }
        if std::mem::take(&mut self.stale) && self.total != Some(total) {
            self.pages.clear();
        }
        let page = query.rows.start / PAGE;
        self.asked.retain(|other| other.abs_diff(page) <= NEARBY);
        self.asked.insert(page);
        self.pages.retain(|other, _| other.abs_diff(page) <= NEARBY);
        self.pages.insert(page, games);
        self.total = Some(total);
        self.variants = variants;
    }

    fn game_mut(&mut self, row: usize) -> Option<&mut Summary> {
        self.pages.get_mut(&(row / PAGE))?.get_mut(row % PAGE)
    }

    fn ask_for(&mut self, page: usize, env: &mut Env) {
        if self.asked.insert(page) {
            let rows = page * PAGE..(page + 1) * PAGE;
            let query = Query { ticket: self.ticket, filter: self.filter.clone(), rows };
            env.storage(storage::Request::Page(query));
        }
    }
}
