//! What the presenters may read.

use super::App;
use crate::board::Scene;
use crate::controllers::club::ClubController;
use crate::controllers::editor::EditorController;
use crate::controllers::exercise::ExerciseController;
use crate::controllers::game::GameController;
use crate::controllers::history::HistoryController;
use crate::controllers::journey::JourneyController;
use crate::controllers::narrator::Narrator;
use crate::controllers::new_game::NewGameController;
use crate::controllers::online::OnlineController;
use crate::controllers::players::PlayersController;
use crate::controllers::puzzles::PuzzlesController;
use crate::controllers::rules::RulesController;
use crate::controllers::study::StudyController;
use crate::controllers::transfer::TransferController;
use crate::navigation::{Modals, Screen, Toast};
use crate::ports::storage::Problem;
use crate::profiles::Roster;
use crate::search::Lane;
use crate::settings::{Settings, Theme};
use crate::texts::Language;
use crate::time::Time;

impl App {
    pub fn screen(&self) -> Screen {
        self.shared.routes.top()
    }

    pub fn modals(&self) -> &Modals {
        &self.shared.modals
    }

    pub fn toast(&self) -> Option<&Toast> {
        self.toaster.current()
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.problems.front()
    }

    /// How many things Back can close, one after another. With none, a phone's Back leaves the app.
    pub fn depth(&self) -> usize {
        self.shared.routes.depth() + self.modals().count() + usize::from(self.problem().is_some())
    }

    /// Whether the player may be looking at a board, or waiting for one, for minutes with no touch.
    pub fn keeps_screen_on(&self) -> bool {
        let is_playing = self.game().is_some_and(|game| game.record().ending.is_none());
        [Screen::Exercise, Screen::Wall, Screen::ClassTournament]
            .into_iter()
            .any(|it| self.shows(it))
            || self.shows(Screen::Game) && is_playing
    }

    pub fn settings(&self) -> &Settings {
        &self.shared.settings
    }

    /// The time of the last action or reply.
    pub fn time(&self) -> Time {
        self.shared.time
    }

    pub fn language(&self) -> &'static Language {
        self.shared.language()
    }

    /// The journey is shown in its own theme, in place of the player's.
    pub fn theme(&self) -> Theme {
        match (self.screen(), &self.game) {
            (Screen::Journey, _) => Theme::LookingGlass,
            (Screen::Game, Some(game)) => game.theme(self.settings()),
            _ => self.settings().theme,
        }
    }

    /// The board that can be played on, if one is in view.
    pub fn scene(&self) -> Option<Scene<'_>> {
        match self.screen() {
            Screen::Game => Some(self.game.as_ref()?.scene(self.settings())),
            Screen::Exercise => Some(self.exercise.as_ref()?.board.scene()),
            Screen::Study => Some(self.study.as_ref()?.scene(self.settings())),
            Screen::Editor => Some(self.editor.scene()),
            _ => None,
        }
    }

    /// Whether the engine or a file is being waited for.
    pub fn is_thinking(&self) -> bool {
        [Lane::Opponent, Lane::Tutor, Lane::Moves].iter().any(|&lane| self.searches.is_busy(lane))
            || self.study.as_ref().is_some_and(StudyController::is_thinking)
            || self.transfers.is_busy()
    }

    /// Whether a board is showing a move or pausing after one.
    pub fn is_animating(&self) -> bool {
        let exercise = self.exercise.as_ref().filter(|_| !self.paused);
        self.game.as_ref().is_some_and(GameController::is_animating)
            || self.study.as_ref().is_some_and(StudyController::is_animating)
            || exercise.is_some_and(|exercise| exercise.board.is_animating())
    }

    /// A backup cannot be restored while an online game is open.
    pub fn may_restore(&self) -> bool {
        self.online_game().is_none()
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn club(&self) -> &ClubController {
        &self.club
    }

    pub fn editor(&self) -> &EditorController {
        &self.editor
    }

    pub fn exercise(&self) -> Option<&ExerciseController> {
        self.exercise.as_ref()
    }

    pub fn game(&self) -> Option<&GameController> {
        self.game.as_ref()
    }

    pub fn history(&self) -> &HistoryController {
        &self.history
    }

    pub fn journey(&self) -> &JourneyController {
        &self.journey
    }

    pub fn narrator(&self) -> &Narrator {
        &self.narrator
    }

    pub fn new_game(&self) -> &NewGameController {
        &self.new_game
    }

    pub fn online(&self) -> &OnlineController {
        &self.online
    }

    pub fn players(&self) -> &PlayersController {
        &self.players
    }

    pub fn puzzles(&self) -> &PuzzlesController {
        &self.puzzles
    }

    pub fn rules(&self) -> &RulesController {
        &self.rules
    }

    pub fn study(&self) -> Option<&StudyController> {
        self.study.as_ref()
    }

    pub fn transfers(&self) -> &TransferController {
        &self.transfers
    }
}
