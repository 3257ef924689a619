//! The screens of tournaments, classes and homework. Each is a list of rows, which one screen of the
//! markup draws.

mod class;
mod homework;
mod new_tournament;
mod page;
mod pupil;
mod standings;
mod tournament;
mod tournament_dialogs;
mod wall;

use crate::convert::{int, online_error, refill};
use crate::dispatcher::{Dispatcher, wire};
use page::{Page, Row, Words};
use shashka_core::app::{Action, App as Core};
use shashka_core::controllers::club::ClubAction;
use shashka_core::navigation::{ClubDialog, ClubText, Modal, Screen};
use shashka_core::online::{OnlineError, SessionState};
use shashka_ui::{self as ui, AppWindow, Club, ClubRow, ClubRowKind, WallBoard};
use slint::{ComponentHandle, Model, ModelRc};
use std::cell::RefCell;
use std::rc::Rc;

/// A table whose results need more width than this takes the width of a large window.
const NARROW_TABLE: f32 = 240.0;

pub struct ClubPresenter {
    /// What the controls in view do. The markup knows each by its index.
    actions: Rc<RefCell<Vec<Action>>>,
}

impl ClubPresenter {
    pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) -> Self {
        let (club, actions) = (window.global::<Club>(), Rc::<RefCell<Vec<Action>>>::default());
        let (known, reader) = (actions.clone(), dispatcher.clone());
        let chosen = move |index: i32| known.borrow().get(usize::try_from(index).ok()?).cloned();
        let players_game =
            move || reader.read(|core| core.online().session.as_ref()?.known.page.as_ref()?.game);
        wire! { club, dispatcher;
            on_act(index) => chosen(index),
            on_open_classes() => Action::Club(ClubAction::OpenClasses),
            on_join_class() => page::prompt(ClubText::ClassCode),
            on_watch_player() => players_game().map(|game| Action::Club(ClubAction::Watch(Some(game)))),
            on_return_to_tournament() => Action::Club(ClubAction::ReturnToTournament),
        }
        Self { actions }
    }

    pub fn draw(&self, window: &AppWindow, core: &Core) {
        let (club, words) = (window.global::<Club>(), Words(core.language()));
        self.actions.borrow_mut().clear();
        let page = page_of(core, words);
        club.set_open(page.is_some());
        let Some(mut page) = page else { return };
        page.top.extend(connection_trouble(window, core, words));
        let state = core.club();
        club.set_place(slint::format!("{:?}", (core.screen(), state.tab, state.class_tab)));
        club.set_title(page::shown(&page.title).into());
        club.set_menu(self.number(page.menu));
        club.set_wide(
            page.rows.iter().any(|row| row.cells.len() as f32 * page.cell_width > NARROW_TABLE),
        );
        club.set_cell_width(page.cell_width.max(1.0));
        club.set_cuts_cells(page.cuts_cells);
        club.set_top(self.fill(club.get_top(), page.top));
        club.set_bottom(self.fill(club.get_bottom(), page.bottom));
        club.set_rows(self.fill(club.get_rows(), page.rows));
        let boards = page
            .boards
            .into_iter()
            .map(|(it, action)| WallBoard { action: self.number(action), ..it });
        club.set_boards(refill(club.get_boards(), boards));
        if let Some(&Modal::Club(dialog)) = core.modals().top() {
            let Page { title, rows, .. } = dialog_of(dialog, core, words).unwrap_or_default();
            club.set_dialog_title(page::shown(&title).into());
            club.set_dialog(self.fill(club.get_dialog(), rows));
        }
    }

    fn number(&self, action: Option<Action>) -> i32 {
        let mut actions = self.actions.borrow_mut();
        action.map_or(-1, |action| {
            actions.push(action);
            int(actions.len() - 1)
        })
    }

    /// A row keeps its inner lists, so that a press on one of its controls outlasts a drawing.
    fn fill(&self, shown: ModelRc<ClubRow>, rows: Vec<Row>) -> ModelRc<ClubRow> {
        let row = |(index, mut row): (usize, Row)| {
            let old = shown.row_data(index).unwrap_or_default();
            row.actions.resize(row.actions.len().max(1), None);
            ClubRow {
                cells: refill(old.cells, row.cells.into_iter().map(Into::into)),
                tie_breaks: refill(old.tie_breaks, row.tie_breaks.into_iter().map(Into::into)),
                actions: refill(old.actions, row.actions.into_iter().map(|it| self.number(it))),
                ..row.plain
            }
        };
        let rows: Vec<_> = rows.into_iter().enumerate().map(row).collect();
        refill(shown, rows)
    }
}

/// A page whose subject the server has yet to send is empty.
fn page_of(core: &Core, words: Words) -> Option<Page> {
    let page = match core.screen() {
        Screen::Tournaments => Some(tournament::list(core, words)),
        Screen::NewTournament | Screen::NewClassTournament => {
            Some(new_tournament::page(core, words))
        }
        Screen::Tournament | Screen::ClassTournament => tournament::page(core, words),
        Screen::Wall => Some(wall::page(core, words)),
        Screen::Classes => class::list(core, words),
        Screen::Class => class::page(core, words),
        Screen::Pupil => pupil::page(core, words),
        Screen::NewHomework => Some(homework::choice(core, words)),
        Screen::Homework => Some(homework::own(core, words)),
        _ => return None,
    };
    Some(page.unwrap_or_default())
}

fn dialog_of(dialog: ClubDialog, core: &Core, words: Words) -> Option<Page> {
    use ClubDialog::*;
    match dialog {
        TournamentMenu => tournament_dialogs::menu(core, words),
        Board(board) => tournament_dialogs::board(core, board, words),
        Entrant(entrant) => tournament_dialogs::entrant(core, entrant, words),
        DeleteTournament => tournament_dialogs::deletion(core, words),
        Homework(id) => homework::dialog(core, id, words),
        ClassMenu | DeleteClass | LeaveClass | Report(_) | Entry(_) => {
            class::dialog(core, dialog, words)
        }
        PupilMenu | RemovePupil | BanPupil | CancelCards => {
            pupil::dialog_about(core, dialog, words)
        }
    }
}

fn connection_trouble(window: &AppWindow, core: &Core, words: Words) -> Option<Row> {
    let stage = core.online().session.as_ref().filter(|_| core.screen().is_about_class())?.stage;
    let explain = |error| window.global::<ui::Online>().invoke_explain(online_error(error)).into();
    let text = match stage {
        SessionState::Inside => return None,
        SessionState::TurnedAway(why) => explain(OnlineError::Refused(why)),
        SessionState::Down(_) => explain(OnlineError::NO_CONNECTION),
        SessionState::Connecting | SessionState::Outside => words.say("club.connecting"),
    };
    Some(Row::new(ClubRowKind::Note, text).on(true))
}
