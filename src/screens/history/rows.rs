//! The list's model. It holds only the pages near those in view, however long the list is.

use super::row;
use shashka_store::{Filter, Page, Query, Store, Summary};
use shashka_ui::HistoryRow;
use slint::{Model, ModelNotify, ModelTracker};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

const PAGE: usize = 24;
/// Pages further than this from the last one read are forgotten.
const NEARBY: usize = 8;

#[derive(Default)]
pub struct Rows {
    store: Store,
    ticket: Cell<u64>,
    filter: RefCell<Filter>,
    total: Cell<usize>,
    /// A page is empty from being asked for until it comes.
    pages: RefCell<HashMap<usize, Vec<Summary>>>,
    notify: ModelNotify,
}

impl Rows {
    pub fn new(store: Store) -> Self {
        Self { store, ..Self::default() }
    }

    pub fn filter(&self) -> Filter {
        self.filter.borrow().clone()
    }

    /// From the top. False if there is no history to ask.
    pub fn begin(&self, filter: Filter) -> bool {
        self.filter.replace(filter);
        self.total.set(0);
        self.notify.reset();
        self.refresh()
    }

    /// The list keeps its length until the answer comes, and so its place.
    pub fn refresh(&self) -> bool {
        self.ticket.update(|ticket| ticket + 1);
        self.pages.borrow_mut().clear();
        self.ask(0)
    }

    /// False if it is no longer wanted.
    pub fn receive(&self, query: &Query, Page { total, games, .. }: Page) -> bool {
        if query.ticket != self.ticket.get() {
            return false;
        }
        let page = query.rows.start / PAGE;
        let is_first = self.pages.borrow().values().all(Vec::is_empty);
        self.pages.borrow_mut().retain(|other, _| other.abs_diff(page) <= NEARBY);
        self.pages.borrow_mut().insert(page, games);
        if self.total.replace(total) != total || is_first && page == 0 {
            self.notify.reset();
        } else {
            let rows = query.rows.clone().take_while(|&row| row < total);
            rows.for_each(|row| self.notify.row_changed(row));
        }
        true
    }

    pub fn with_game<T>(&self, row: usize, act: impl FnOnce(&mut Summary) -> T) -> Option<T> {
        self.pages.borrow_mut().get_mut(&(row / PAGE))?.get_mut(row % PAGE).map(act)
    }

    pub fn toggle_favourite(&self, row: usize) {
        self.with_game(row, |game| {
            game.favourite = !game.favourite;
            self.store.set_favourite(game.id, game.favourite);
        });
        self.notify.row_changed(row);
    }

    fn ask(&self, page: usize) -> bool {
        self.pages.borrow_mut().insert(page, Vec::new());
        let (ticket, filter) = (self.ticket.get(), self.filter());
        self.store.ask(Query { ticket, filter, rows: page * PAGE..(page + 1) * PAGE })
    }
}

impl Model for Rows {
    type Data = HistoryRow;

    fn row_count(&self) -> usize {
        self.total.get()
    }

    fn row_data(&self, place: usize) -> Option<HistoryRow> {
        if place >= self.row_count() {
            return None;
        }
        if !self.pages.borrow().contains_key(&(place / PAGE)) {
            self.ask(place / PAGE);
        }
        Some(self.with_game(place, |game| row(game, &self.filter.borrow())).unwrap_or_default())
    }

    fn model_tracker(&self) -> &dyn ModelTracker {
        &self.notify
    }
}
