//! Launch, restore, the background, and the passing of time.

use super::App;
use crate::controllers::club::ClubController;
use crate::controllers::lock;
use crate::controllers::online::OnlineController;
use crate::navigation::{Modal, Screen, Toast};
use crate::online::WebPage;
use crate::ports::storage::{self, Loaded};
use crate::ports::{Effect, Sound};
use crate::profiles::Roster;
use crate::random::Random;
use crate::settings::WindowSize;
use crate::time::Time;
use std::time::Duration;

/// What the platform knows when the app starts.
#[derive(Default)]
pub struct Launch {
    pub loaded: Loaded,
    /// Whether another copy of the app has the saved data.
    pub already_open: bool,
    /// The system's languages, such as `uz-Latn-UZ`, the most wanted first.
    pub locales: Vec<String>,
    /// Random bytes from the system, which ids and secrets are made from.
    pub entropy: [u8; 16],
    /// A fixed seed for the drawing of colours and the computer's moves.
    pub seed: Option<u64>,
    pub page: WebPage,
}

impl App {
    pub fn new(
        Launch { mut loaded, already_open, locales, entropy, seed, page }: Launch,
        time: Time,
    ) -> Self {
        let mut app = Self {
            online: OnlineController::new(std::mem::take(&mut loaded.access), page),
            random: Random::new(entropy, seed),
            ..Self::default()
        };
        (app.shared.time, app.shared.locales) = (time, locales);
        let first_screen = match loaded.settings.newcomer {
            _ if already_open => Screen::AlreadyOpen,
            true => Screen::Welcome,
            false => Screen::Home,
        };
        app.begin(loaded, first_screen);
        if app.online.page.card.is_some() && !already_open {
            app.welcome(false);
            app.dispatch(super::Action::Open(Screen::Online));
        }
        app.finish_turn();
        app
    }

    /// When [`super::Action::Tick`] is next wanted, as [`Time::monotonic`] counts. An idle app wants
    /// none.
    pub fn next_tick(&self) -> Option<Duration> {
        let deadlines = [self.screen_deadline(), self.toaster.deadline(), self.online.deadline()];
        deadlines.into_iter().flatten().min()
    }

    pub(super) fn tick(&mut self) {
        let now = self.shared.time.monotonic;
        self.toaster.tick(now);
        if self.screen_deadline().is_some_and(|due| due <= now) {
            self.advance();
        }
        if self.online.deadline().is_some_and(|due| due <= now) {
            self.online.refresh(&mut self.shared.env());
        }
    }

    pub(super) fn pause(&mut self) {
        self.stop_screen();
        self.narrator.stop();
        self.paused = true;
        self.paused_for_file = self.transfers.is_busy();
        self.lock.unlocked = false;
    }

    pub(super) fn resume(&mut self, to_game: bool) {
        let just_launched = !std::mem::take(&mut self.paused);
        if just_launched && to_game && self.game.is_some() {
            self.go_to(Screen::Game);
        }
        self.narrator.refresh_voices();
        self.leave_locked_settings();
        lock::warn_if_forgotten(&mut self.shared.env());
        self.in_game(|game, env| game.resume(env));
        self.advance();
    }

    /// Begins again from what a restore has brought.
    pub(super) fn restore(&mut self, loaded: Loaded) {
        // What the open screens save as they close is about the old data, and the store drops it.
        self.close_online_game();
        self.go_to(Screen::Home);
        self.serve_requests();
        self.effects.push(Effect::Storage(storage::Request::Resume));
        self.left_lesson = None;
        self.last_result = None;
        self.players = Default::default();
        self.begin(loaded, Screen::Home);
        self.shared.env().toast(Toast::Restored);
    }

    pub(super) fn remember_window(&mut self, size: WindowSize) {
        self.change_settings(|settings| {
            settings.window = Some(match settings.window {
                Some(before) if size.maximized => WindowSize { maximized: true, ..before },
                _ => size,
            });
        });
    }

    /// Starts or stops the music, to suit the theme and the settings.
    pub(super) fn update_music(&mut self) {
        let is_heard =
            self.shared.settings.music && !self.paused && !self.shows(Screen::AlreadyOpen);
        let wanted = Some(self.theme()).filter(|theme| is_heard && theme.has_music());
        if std::mem::replace(&mut self.music, wanted) != wanted {
            let sound = wanted.map_or(Sound::NoMusic, |theme| Sound::Music { theme: theme.id() });
            self.effects.push(Effect::Sound(sound));
        }
    }

    fn begin(&mut self, loaded: Loaded, screen: Screen) {
        self.shared.settings = loaded.settings;
        self.roster = Roster { players: loaded.players, guest_progress: loaded.guest_progress };
        self.analysis = loaded.analysis;
        self.club = ClubController::new(loaded.tournaments);
        self.problems.extend(loaded.problems);
        self.transfers.restore_points = loaded.restore_points;
        self.open_games(loaded.open_games);
        self.go_to(screen);
        lock::warn_if_forgotten(&mut self.shared.env());
    }

    fn screen_deadline(&self) -> Option<Duration> {
        match self.screen() {
            _ if self.paused => None,
            Screen::Game => self.game.as_ref()?.deadline(),
            Screen::Study => self.study.as_ref()?.deadline(),
            Screen::Exercise => self.exercise.as_ref()?.board.deadline(),
            _ => self.rules.deadline(),
        }
    }

    /// A file dialog may have sent the app to the background, and then the grown-up is still here.
    fn leave_locked_settings(&mut self) {
        let is_locked = self.shared.settings.lock.is_some() && !self.lock.unlocked;
        let has_chosen_file = std::mem::take(&mut self.paused_for_file)
            && matches!(self.shared.modals.top(), Some(Modal::Restore(..)));
        while is_locked
            && !has_chosen_file
            && !self.transfers.is_busy()
            && self.shared.routes.contains(Screen::Settings)
        {
            self.shared.modals.retain(|_| false);
            self.close_screen();
        }
    }
}
