//! The ways into the Study screen and the editor, and between them.

use super::App;
use crate::controllers::editor::EditorController;
use crate::controllers::study::{StudyAction, StudyController, StudyTab};
use crate::library::{Filter, Opened};
use crate::navigation::{Modal, Screen};
use crate::ports::storage;
use shashka_rules::any::{PdnGame, Position, Side};

impl App {
    pub(super) fn open_analysis(&mut self) {
        let left = self.left_analysis();
        self.study = Some(StudyController::of_analysis(left, &self.shared.env()));
        self.go_through(&[Screen::Home], Screen::Study);
    }

    pub(super) fn analyse_position(&mut self) {
        let Some(position) = self.editor.position() else { return };
        self.analyse(position.into(), self.editor.near.into(), Screen::Home);
    }

    /// Opens the analysis board with this position. Back leads to the screen that is given.
    pub(super) fn analyse(&mut self, position: Position, near: Side, back_to: Screen) {
        let left = self.left_analysis();
        self.study =
            Some(StudyController::of_position(position, near, left, &mut self.shared.env()));
        self.go_through(&[back_to], Screen::Study);
    }

    /// The game comes back from the store, as any game of the history does.
    pub(super) fn review_last_game(&mut self) {
        if let Some(game) = self.game.as_ref().filter(|game| game.record().ending.is_some()) {
            self.shared.env().storage(storage::Request::Open(game.record().id));
        }
    }

    pub(super) fn study_game(&mut self, opened: Opened, tab: StudyTab) {
        if self.screen() == Screen::Game {
            // A rematch may have begun while the game was being read.
            if self.game.as_ref().is_none_or(|game| game.record().id != opened.summary.id) {
                return;
            }
            self.filter_history(Filter::in_collection(""));
            self.history.is_from_analysis = false;
        }
        let viewer = self.roster.players.current;
        let env = &mut self.shared.env();
        let mut study = StudyController::of_game(opened, viewer, tab, env);
        if let Some(position) = &self.history.filter.position {
            study.find(position, env);
        }
        self.study = Some(study);
        let way = if self.screen().is_about_class() { &[][..] } else { &[Screen::History] };
        self.go_through(way, Screen::Study);
    }

    pub(super) fn show_positions_games(&mut self) {
        if let Some(study) = &self.study {
            let filter = study.explorer.filter(study.study.position());
            let is_from_analysis = study.filed.is_none();
            self.open_history(filter);
            self.history.is_from_analysis = is_from_analysis;
        }
    }

    pub(super) fn back_to_openings(&mut self) {
        self.open_analysis();
        let searched = self.history.filter.position.clone();
        self.in_study(|study, env| {
            searched.inspect(|position| study.find(position, env));
            study.act(StudyAction::ShowTab(StudyTab::Openings), env);
        });
    }

    pub(super) fn set_up_position(&mut self) {
        let editor = |study: &StudyController| {
            Some(EditorController::new(study.study.position().draughts()?, study.near.color()?))
        };
        let tool = self.editor.tool;
        self.editor = self.study.as_ref().and_then(editor).unwrap_or_default();
        self.editor.tool = tool;
        self.go_to(Screen::Editor);
    }

    pub(super) fn offer_to_play_on(&mut self, side: Option<Side>) {
        if let Some(position) = self.position_in_view() {
            self.new_game.two_players &= side.is_some();
            self.shared.modals.close_if(Modal::is_menu);
            self.shared.modals.open(Modal::PlayFrom(side.unwrap_or(position.turn())));
        }
    }

    /// The position of the study or the editor, if it can be played.
    pub fn position_in_view(&self) -> Option<Position> {
        match self.screen() {
            Screen::Editor => self.editor.position().map(Position::from),
            _ => self.study.as_ref().map(|study| *study.study.position()),
        }
    }

    fn left_analysis(&self) -> Option<PdnGame> {
        PdnGame::from_stored(self.analysis.as_deref()?)
    }
}
