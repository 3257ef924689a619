//! The History screen. It holds only the pages near those in view, however long the list is.

use super::request::{Env, Request};
use crate::library::{Filter, Overview, Page, Query, SortKey, Summary};
use crate::navigation::{Modal, Toast};
use crate::ports::files::Purpose;
use crate::ports::storage::{self, Change, ExerciseUse};
use std::collections::{BTreeMap, BTreeSet};

const PAGE: usize = 24;
/// Pages further than this from the last one read are forgotten.
const NEARBY: usize = 8;

#[derive(Clone, Debug)]
pub enum HistoryAction {
    Filter(Box<Filter>),
    SortBy(SortKey),
    /// This row has come into view.
    NeedRow(usize),
    ToggleFavourite(usize),
    /// Shows this row beside the table.
    Preview(usize),
    /// An exercise is opened to be solved, with its solution hidden.
    OpenGame(usize),
    UseExercises(ExerciseUse),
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
    /// Whether the list was opened from the analysis board, to which Back then leads.
    pub is_from_analysis: bool,
    /// This changes with the filter, and the list then starts from the top.
    pub list_id: u64,
    /// How many games match. It is `None` until the store has said.
    pub total: Option<usize>,
    pub overview: Overview,
    /// The row that is shown beside the table, with its game.
    pub previewed: Option<(usize, Summary)>,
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
            HistoryAction::Filter(filter) => self.set_filter(*filter, env),
            HistoryAction::SortBy(key) => {
                self.set_filter(
                    Filter { sort: self.filter.sort.by(key), ..self.filter.clone() },
                    env,
                );
            }
            HistoryAction::Preview(row) => {
                self.previewed = self.game(row).map(|it| (row, it.clone()))
            }
            HistoryAction::UseExercises(purpose) => {
                env.storage(storage::Request::Exercises(self.filter.clone(), purpose));
            }
            HistoryAction::NeedRow(row) => self.ask_for(row / PAGE, env),
            HistoryAction::ToggleFavourite(row) => {
                if let Some(game) = self.game_mut(row) {
                    game.favourite = !game.favourite;
                    env.save(Change::Favourite(game.id, game.favourite));
                }
            }
            HistoryAction::OpenGame(row) => {
                let previewed = self.previewed.as_ref().filter(|it| it.0 == row).map(|it| &it.1);
                match self.game(row).or(previewed) {
                    Some(game) if game.is_exercise => {
                        let purpose = ExerciseUse::Solve(Some(game.id));
                        self.act(HistoryAction::UseExercises(purpose), env);
                    }
                    Some(game) => env.storage(storage::Request::Open(game.id)),
                    None => {}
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
        self.previewed = None;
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

    pub fn receive(&mut self, query: &Query, Page { total, games, overview }: Page) {
        if query.ticket != self.ticket {
            return;
        }
        if std::mem::take(&mut self.stale) && self.total != Some(total) {
            self.pages.clear();
            self.previewed = None;
        }
        let page = query.rows.start / PAGE;
        self.asked.retain(|other| other.abs_diff(page) <= NEARBY);
        self.asked.insert(page);
        self.pages.retain(|other, _| other.abs_diff(page) <= NEARBY);
        self.pages.insert(page, games);
        self.total = Some(total);
        self.overview = overview;
        let row = self.previewed.as_ref().map_or(0, |it| it.0);
        self.previewed = self.game(row).map(|it| (row, it.clone())).or(self.previewed.take());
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
