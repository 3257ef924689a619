//! The History screen.

mod row;
mod rows;

pub use row::{day_at, row};

use super::context::Context;
use super::models::{int, list};
use super::shell::Handle;
use super::transfer::{self, FileAction};
use super::{lock, players, toast};
use rows::Rows;
use shashka_core::play::PlayerResult;
use shashka_store::{Filter, Kind, Page, Query};
use shashka_ui::{self as ui, AppWindow, Batch, Dialog, GameKind, History, HistoryFilter, News};
use slint::{ComponentHandle, Model, ModelRc};
use std::rc::Rc;

pub fn connect(ui: &AppWindow, handle: &Handle) {
    let history = ui.global::<History>();
    history.on_refilter(handle.on(|shell| shell.history.refilter(&shell.context)));
    history.on_toggle_favourite(handle.on_value(|shell, place: i32| {
        shell.history.0.toggle_favourite(place as usize);
    }));
    history.on_review(handle.on_value(|shell, place: i32| {
        shell.history.0.with_game(place as usize, |game| shell.context.store.fetch(game.id));
    }));
    history.on_export(handle.on_value(|shell, batch| {
        let filter = match batch {
            Batch::All => Filter::default(),
            Batch::Favourites => Filter { favourites_only: true, ..Filter::default() },
            Batch::Shown => shell.history.0.filter(),
        };
        transfer::pick(shell, FileAction::Export(filter));
    }));
    history.on_ask_to_delete(handle.on(|shell| {
        lock::guard(shell, |shell| shell.context.show_dialog(Dialog::DeleteGames));
    }));
    history.on_delete_shown(handle.on(|shell| {
        delete(&shell.context, shell.history.0.filter(), shell.history.0.row_count());
    }));
}

pub fn delete(context: &Context, games: Filter, count: usize) {
    context.store.delete(games);
    toast::show_with(context, News::GamesDeleted, "", int(count));
}

pub struct HistoryScreen(Rc<Rows>);

impl HistoryScreen {
    pub fn new(context: &Context) -> Self {
        let rows = Rc::new(Rows::new(context.store.clone()));
        context.ui.global::<History>().set_rows(ModelRc::from(rows.clone()));
        Self(rows)
    }

    pub fn show_all(&self, context: &Context) {
        self.show(context, HistoryFilter::default());
    }

    pub fn show(&self, context: &Context, filter: HistoryFilter) {
        context.ui.global::<History>().set_filter(filter);
        self.refilter(context);
    }

    pub fn refilter(&self, context: &Context) {
        let history = context.ui.global::<History>();
        let chosen = history.get_filter();
        history.set_scrolled(0.0);
        history.set_loaded(!self.0.begin(Filter {
            game: None,
            favourites_only: chosen.favourites_only,
            variant: chosen.variant.parse().ok(),
            kind: match chosen.kind {
                GameKind::Any => None,
                GameKind::Computer => Some(Kind::Computer),
                GameKind::People => Some(Kind::People),
                GameKind::Written => Some(Kind::Written),
            },
            result: match chosen.result {
                ui::ResultFilter::Any => None,
                ui::ResultFilter::Win => Some(PlayerResult::Win),
                ui::ResultFilter::Draw => Some(PlayerResult::Draw),
                ui::ResultFilter::Loss => Some(PlayerResult::Loss),
            },
            profile: players::parse_id(&chosen.profile),
            viewer: context.players.current,
            text: chosen.text.into(),
        }));
    }

    pub fn refresh(&self) {
        self.0.refresh();
    }

    pub fn receive(&self, context: &Context, query: &Query, page: Page) {
        let (history, variants) = (context.ui.global::<History>(), page.variants.clone());
        if self.0.receive(query, page) {
            history.set_loaded(true);
            let ids = variants.iter().map(|variant| variant.id().into());
            // A new list would take the focus from the filter's dialog.
            if !history.get_variants().iter().eq(ids.clone()) {
                history.set_variants(list(ids));
            }
        }
    }
}
