//! The list's model. It makes a row only when Slint asks for it, however long the list is.

use crate::convert::{history_row, int};
use crate::dispatcher::{Dispatcher, Message};
use shashka_core::app::{Action, App as Core};
use shashka_core::controllers::history::HistoryAction;
use shashka_core::library::Summary;
use shashka_core::problem::id_of;
use shashka_ui::HistoryRow;
use slint::{Model, ModelNotify, ModelTracker};
use std::cell::Cell;

pub fn row(core: &Core, index: usize, game: &Summary) -> HistoryRow {
    let exercise = if game.is_exercise { int(index + 1) } else { 0 };
    let start = game.last_position.draughts().filter(|_| game.is_exercise);
    let solved = start.is_some_and(|it| core.roster().progress().exercises.contains(&id_of(it)));
    let plain = history_row(game, &core.history().filter, core.time(), core.language());
    HistoryRow { exercise, solved, ..plain }
}

pub struct Rows {
    dispatcher: Dispatcher,
    count: Cell<usize>,
    notify: ModelNotify,
}

impl Rows {
    pub fn new(dispatcher: Dispatcher) -> Self {
        Self { dispatcher, count: Cell::new(0), notify: ModelNotify::default() }
    }

    pub fn set_count(&self, count: usize) {
        if self.count.replace(count) != count {
            self.notify.reset();
        }
    }

    pub fn redraw(&self, row: usize) {
        self.notify.row_changed(row);
    }
}

impl Model for Rows {
    type Data = HistoryRow;

    fn row_count(&self) -> usize {
        self.count.get()
    }

    fn row_data(&self, index: usize) -> Option<HistoryRow> {
        if index >= self.row_count() {
            return None;
        }
        let read = self.dispatcher.read(|core| Some(row(core, index, core.history().game(index)?)));
        if read.is_none() {
            // Slint is in the middle of its layout, so the action has to wait.
            let action = Action::History(HistoryAction::NeedRow(index));
            self.dispatcher.outbox.post(Message::Action(action));
        }
        Some(read.unwrap_or_default())
    }

    fn model_tracker(&self) -> &dyn ModelTracker {
        &self.notify
    }
}
