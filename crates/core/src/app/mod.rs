//! The whole app: it takes actions and replies, changes its state, and gives effects.
//!
//! This is the only place that knows every controller. Each file here has one part of that job.

mod action;
mod backup_offer;
mod choices;
mod classes;
mod dispatch;
mod exercises;
mod games;
mod homework;
mod learning;
mod lifecycle;
mod narration;
mod prompts;
mod replies;
mod requests;
mod rewards;
mod routing;
mod studying;
mod switching;
mod tournaments;
mod view;

pub use action::Action;
pub use choices::{Choice, Offered};
pub use lifecycle::Launch;
pub use tournaments::TournamentView;

use crate::controllers::club::ClubController;
use crate::controllers::editor::EditorController;
use crate::controllers::exercise::{ExerciseController, LessonRun};
use crate::controllers::game::GameController;
use crate::controllers::history::HistoryController;
use crate::controllers::journey::JourneyController;
use crate::controllers::lock::LockController;
use crate::controllers::narrator::Narrator;
use crate::controllers::new_game::NewGameController;
use crate::controllers::online::OnlineController;
use crate::controllers::players::PlayersController;
use crate::controllers::puzzles::PuzzlesController;
use crate::controllers::request::{Env, Request};
use crate::controllers::rules::RulesController;
use crate::controllers::study::StudyController;
use crate::controllers::transfer::TransferController;
use crate::learn::rewards::Reward;
use crate::navigation::{Modals, RouteStack, Toaster};
use crate::play::{GameId, ProfileId, Record};
use crate::ports::storage::Problem;
use crate::ports::{Effect, Reply};
use crate::profiles::Roster;
use crate::random::Random;
use crate::search::Searches;
use crate::settings::{Settings, Theme};
use crate::texts::Language;
use crate::time::Time;
use std::collections::VecDeque;

#[derive(Default)]
pub struct App {
    shared: Shared,
    roster: Roster,
    /// The player whose choices are in the settings, and whose game is open.
    player: Option<ProfileId>,
    /// The open games of the other players.
    parked_games: Vec<Record>,
    /// The player's rewards that need no celebration, since they are not new.
    celebrated: Vec<Reward>,
    /// What was last on the analysis board, as stored PDN.
    analysis: Option<String>,
    toaster: Toaster,
    /// Messages about the saved data, which are shown one at a time.
    problems: VecDeque<Problem>,

    /// The open game, or one that has just ended and is still in view.
    game: Option<GameController>,
    /// The open game, put aside while an online game is played.
    suspended_game: Option<GameController>,
    /// The game whose result was counted last, so that it is not counted again.
    last_result: Option<GameId>,
    exercise: Option<ExerciseController>,
    /// The lesson that was left. It goes on at the same step if it is opened next.
    left_lesson: Option<LessonRun>,
    /// The study that is in view, or behind the editor.
    study: Option<StudyController>,
    club: ClubController,
    editor: EditorController,
    history: HistoryController,
    journey: JourneyController,
    narrator: Narrator,
    new_game: NewGameController,
    online: OnlineController,
    players: PlayersController,
    puzzles: PuzzlesController,
    rules: RulesController,
    transfers: TransferController,
    lock: LockController,
    /// The action that waits for the grown-ups' code.
    locked_action: Option<Action>,

    random: Random,
    searches: Searches,
    /// Whether the app is in the background.
    paused: bool,
    /// Whether a file was being chosen or worked on when the app went there.
    paused_for_file: bool,
    /// Whether a browser may clear the saved data by itself.
    may_be_evicted: bool,
    /// The theme whose music is playing.
    music: Option<Theme>,
    effects: Vec<Effect>,
}

/// The part of the state that every controller is lent.
#[derive(Default)]
struct Shared {
    settings: Settings,
    /// The system's languages, the most wanted first.
    locales: Vec<String>,
    time: Time,
    routes: RouteStack,
    modals: Modals,
    requests: VecDeque<Request>,
}

impl Shared {
    fn env(&mut self) -> Env<'_> {
        let language = self.language();
        let Self { settings, time, routes, modals, requests, .. } = self;
        Env { settings, language, time: *time, screen: routes.top(), modals, requests }
    }

    fn language(&self) -> &'static Language {
        let chosen = Language::from_code(&self.settings.language);
        chosen.unwrap_or_else(|| Language::for_locales(&self.locales))
    }
}

impl App {
    pub fn act(&mut self, action: Action, time: Time) {
        self.shared.time = time;
        self.dispatch(action);
        self.finish_turn();
    }

    pub fn receive(&mut self, reply: Reply, time: Time) {
        self.shared.time = time;
        self.route_reply(reply);
        self.finish_turn();
    }

    /// The platform carries these out in order.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    fn finish_turn(&mut self) {
        self.serve_requests();
        self.transfers.start_next(&mut self.shared.env());
        self.follow_player();
        self.serve_requests();
        self.celebrate();
        self.update_music();
        self.update_speech();
    }
}
