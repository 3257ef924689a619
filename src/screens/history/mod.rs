//! The History screen.

mod filter;
mod rows;

use crate::convert::{chosen_sort_key, int, refill, results, sort_key};
use crate::dispatcher::{Dispatcher, wire};
use rows::Rows;
use shashka_core::app::{Action, App as Core};
use shashka_core::controllers::history::{Batch, HistoryAction};
use shashka_core::library::{Filter, Overview, years_text};
use shashka_core::openings::opening_name;
use shashka_core::ports::storage::ExerciseUse;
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
        use HistoryAction::{
            DeleteShown, Export, OpenGame, Preview, SortBy, ToggleFavourite, UseExercises,
        };
        let (shown, rows) = (window.global::<History>(), Rc::new(Rows::new(dispatcher.clone())));
        shown.set_rows(rows.clone().into());
        let [refilter, clear, choose_list] = [(); 3].map(|()| dispatcher.clone());
        shown.on_refilter(move |chosen| change_filter(&refilter, |it| filter::read(chosen, it)));
        shown.on_show_all(move || change_filter(&clear, filter::cleared));
        shown.on_show_favourites(move |on| {
            change_filter(&choose_list, |it| filter::with_favourites(on, it))
        });
        wire! { shown, dispatcher;
            on_sort_by(key) => Action::History(SortBy(chosen_sort_key(key))),
            on_select(row) => Action::History(Preview(row as usize)),
            on_solve() => Action::History(UseExercises(ExerciseUse::Solve(None))),
            on_print(per_page) => Action::History(UseExercises(ExerciseUse::Print(per_page as usize))),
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

    pub fn draw(&mut self, window: &AppWindow, core: &Core) {
        let (history, language) = (core.history(), core.language());
        let shown = window.global::<History>();
        if std::mem::replace(&mut self.list_id, history.list_id) != history.list_id {
            shown.set_scrolled(0.0);
            self.rows.set_count(0);
        }
        self.rows.set_count(history.total.unwrap_or(0));
        history.rows_read().for_each(|row| self.rows.redraw(row));
        shown.set_loaded(history.total.is_some());
        shown.set_filter(filter::show(&history.filter));
        let Overview { variants, collections, score, exercises, .. } = &history.overview;
        shown.set_variants(refill(shown.get_variants(), variants.iter().map(|it| it.id().into())));
        shown.set_has_collections(collections.iter().any(|(name, _)| !name.is_empty()));
        shown.set_score(results(*score));
        shown.set_exercises(int(*exercises));

        let Filter { collection, player, years, opening, position, sort, .. } = &history.filter;
        shown.set_collection(collection.as_deref().unwrap_or_default().into());
        shown.set_all_collections(collection.is_none());
        shown.set_player_name(player.into());
        shown.set_years(years.as_ref().map(years_text).unwrap_or_default().into());
        shown.set_opening(opening_name(opening.as_deref().unwrap_or_default(), language).into());
        shown.set_by_position(position.is_some());
        shown.set_sort_key(sort_key(sort.key));
        shown.set_sort_reversed(sort.is_reversed);

        shown.set_previewed(history.previewed.as_ref().map_or(-1, |it| int(it.0)));
        if let Some((index, kept)) = &history.previewed {
            let game = history.game(*index).unwrap_or(kept);
            shown.set_preview(rows::row(core, *index, game));
        }
    }
}

fn change_filter(dispatcher: &Dispatcher, change: impl FnOnce(&Filter) -> Filter) {
    let filter = dispatcher.read(|core| change(&core.history().filter));
    dispatcher.send(Action::History(HistoryAction::Filter(Box::new(filter))));
}
