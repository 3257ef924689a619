//! The History screen.

mod filter;
mod rows;

use crate::convert::refill;
use crate::dispatcher::{Dispatcher, wire};
use rows::Rows;
use shashka_core::app::Action;
use shashka_core::controllers::history::{Batch, HistoryAction, HistoryController};
use shashka_ui::{self as ui, AppWindow, History};
use slint::ComponentHandle;
use std::rc::Rc;

pub struct HistoryPresenter {
    rows: Rc<Rows>,
    /// The list that was drawn last.
    list_id: u64,
}

impl HistoryPresenter {
    pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) -> Self {
        use HistoryAction::{DeleteShown, Export, Filter, OpenGame, ToggleFavourite};
        let (shown, rows) = (window.global::<History>(), Rc::new(Rows::new(dispatcher.clone())));
        shown.set_rows(rows.clone().into());
        wire! { shown, dispatcher;
            on_refilter(chosen) => Action::History(Filter(filter::read(chosen))),
            on_toggle_favourite(row) => Action::History(ToggleFavourite(row as usize)),
            on_review(row) => Action::History(OpenGame(row as usize)),
            on_delete_shown() => Action::History(DeleteShown),
            on_export(batch) => Action::History(Export(match batch {
                ui::Batch::All => Batch::All,
                ui::Batch::Favourites => Batch::Favourites,
                ui::Batch::Shown => Batch::Shown,
            })),
        }
        Self { rows, list_id: 0 }
    }

    pub fn draw(&mut self, window: &AppWindow, history: &HistoryController) {
        let shown = window.global::<History>();
        if std::mem::replace(&mut self.list_id, history.list_id) != history.list_id {
            shown.set_scrolled(0.0);
            self.rows.set_count(0);
        }
        self.rows.set_count(history.total.unwrap_or(0));
        history.rows_read().for_each(|row| self.rows.redraw(row));
        shown.set_loaded(history.total.is_some());
        shown.set_filter(filter::show(&history.filter));
        shown.set_variants(refill(
            shown.get_variants(),
            history.variants.iter().map(|it| it.id().into()),
        ));
    }
}
