//! Which screen is showing, and the way back from it.

mod handle;
mod messages;
mod remote;

pub use handle::Handle;
pub use messages::Message;

use super::context::{Context, Sound};
use super::editor::EditorScreen;
use super::exercise::{ExerciseScreen, LessonRun};
use super::game::GameScreen;
use super::history::HistoryScreen;
use super::lock::{self, Gate};
use super::online::{self, OnlineScreens};
use super::players::{self, PlayersScreen};
use super::problems::ProblemQueue;
use super::rules::RulesScreen;
use super::study::StudyScreen;
use super::transfer::{self, Transfers};
use super::{home, journey, learn, looks, new_game, puzzles, settings, toast, variants};
use shashka_core::play::Record;
use shashka_core::search::Lane;
use shashka_core::settings::{Settings, Theme};
use shashka_store::{Loaded, Problem};
use shashka_ui::{
    Asking, Dialog, HistoryFilter, Navigation, NewGame, News, Preferences, Prompt, Screen,
};
use slint::ComponentHandle;
use std::sync::mpsc::Receiver;

pub struct Shell {
    pub context: Context,
    /// The open game, or one that has just ended and is still in view.
    pub game: Option<GameScreen>,
    /// The open game, put aside while an online game is played.
    suspended_game: Option<GameScreen>,
    pub online: OnlineScreens,
    /// A new game that waits for the player's permission to end the open one.
    pub waiting_game: Option<Record>,
    /// The lesson or puzzle on view.
    pub exercise: Option<ExerciseScreen>,
    /// The lesson that was left. It goes on at the same step if it is opened next.
    pub left_lesson: Option<LessonRun>,
    pub history: HistoryScreen,
    /// The study that is on view, or behind the editor.
    pub study: Option<StudyScreen>,
    pub editor: EditorScreen,
    pub players: PlayersScreen,
    pub transfers: Transfers,
    pub gate: Gate,
    pub rules: RulesScreen,
    pub problems: ProblemQueue,
    handle: Handle,
    inbox: Receiver<Message>,
    screen: Screen,
    /// The screens that Back returns through.
    below: Vec<Screen>,
    paused: bool,
    /// The theme whose music is playing.
    music: Option<Theme>,
}

impl Shell {
    pub fn new(
        context: Context,
        handle: Handle,
        inbox: Receiver<Message>,
        transfers: Transfers,
        online: OnlineScreens,
    ) -> Self {
        let (history, problems) = (HistoryScreen::new(&context), ProblemQueue::default());
        let (screen, below) = (Screen::Home, Vec::new());
        Self {
            context,
            game: None,
            suspended_game: None,
            online,
            waiting_game: None,
            exercise: None,
            left_lesson: None,
            history,
            study: None,
            editor: EditorScreen::default(),
            players: PlayersScreen::default(),
            transfers,
            gate: Gate::default(),
            rules: RulesScreen::new(handle.clone()),
            problems,
            handle,
            inbox,
            screen,
            below,
            paused: false,
            music: None,
        }
    }

    pub fn begin(&mut self, open_game: Option<Record>, problems: Vec<Problem>, screen: Screen) {
        self.game = open_game.and_then(|record| self.game_screen(record));
        for problem in problems {
            self.problems.add(&self.context, problem);
        }
        self.show(screen);
        lock::warn_if_forgotten(&self.context);
    }

    /// Begins again from what a restore has brought.
    pub fn adopt(&mut self, loaded: Loaded) {
        let Loaded { settings, progress, players, board, open_game, problems, replaced, .. } =
            loaded;
        transfer::offer_replaced(&self.context.ui, &mut self.transfers, replaced);
        self.close_online_game();
        // What these would save is about files that are gone, and the store drops it.
        self.open(Screen::Home);
        (self.game, self.waiting_game, self.left_lesson, self.players) = Default::default();
        let context = &mut self.context;
        context.store.resume();
        // An older backup must not take the lock off, or bring back a code that nobody remembers.
        let (window, lock) = (context.settings.window, context.settings.lock.or(settings.lock));
        let relocked = lock != settings.lock;
        context.settings = Settings { window, lock, ..settings };
        (context.guest_progress, context.players, context.board) = (progress, players, board);
        if relocked {
            settings::save(context)
        } else {
            settings::show(context)
        }
        self.begin(open_game, problems, Screen::Home);
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    pub fn open(&mut self, screen: Screen) {
        match screen {
            Screen::Settings => lock::guard(self, |shell| shell.enter(Screen::Settings)),
            Screen::Online if self.context.online.is_none() => {
                lock::guard(self, |shell| shell.enter(Screen::Online));
            }
            Screen::History => self.open_history(HistoryFilter::default()),
            _ => self.enter(screen),
        }
    }

    pub fn open_history(&mut self, filter: HistoryFilter) {
        self.history.show(&self.context, filter);
        match self.screen {
            Screen::History => {}
            Screen::Profile => self.enter(Screen::History),
            _ => {
                self.below = vec![Screen::Home];
                self.show(Screen::History);
            }
        }
    }

    /// Back leads through these screens to Home, unless it was opened from one of them.
    pub fn start_study(&mut self, study: StudyScreen, through: &[Screen]) {
        self.in_study(StudyScreen::pause);
        match through.contains(&self.screen) {
            true => self.below.push(self.screen),
            false => self.below = [&[Screen::Home], through].concat(),
        }
        self.study = Some(study);
        self.show(Screen::Study);
    }

    fn enter(&mut self, screen: Screen) {
        match screen {
            Screen::Home => self.below.clear(),
            Screen::Game | Screen::Learn | Screen::Journey | Screen::Online => {
                self.below = vec![Screen::Home]
            }
            _ => self.below.push(self.screen),
        }
        self.show(screen);
    }

    /// From a lesson or a puzzle, Back leads to where the others are.
    pub fn start_exercise(&mut self, among: Screen, make: impl FnOnce(&Handle) -> ExerciseScreen) {
        self.below = vec![Screen::Home, among];
        self.exercise = Some(make(&self.handle));
        self.show(Screen::Exercise);
    }

    /// Closes the topmost thing. False if there is none.
    pub fn back(&mut self) -> bool {
        let new_game = self.context.ui.global::<NewGame>();
        let (prompt, dialog) = (self.context.ui.global::<Prompt>(), self.context.dialog());
        if matches!(prompt.get_asking(), Asking::Note | Asking::Comment) {
            prompt.set_leavings(prompt.get_leavings().wrapping_add(1));
        } else if prompt.get_asking() != Asking::Nothing {
            prompt.set_asking(Asking::Nothing);
        } else if dialog == Dialog::Working {
            self.transfers.stop();
        } else if dialog != Dialog::None {
            self.context.show_dialog(Dialog::None);
            transfer::begin_next(self);
        } else if self.context.ui.global::<Preferences>().get_agreeing() {
            self.context.ui.global::<Preferences>().set_agreeing(false);
        } else if new_game.get_asking() {
            new_game.set_asking(false);
        } else if self.screen == Screen::Game {
            self.in_game(GameScreen::back);
        } else {
            return self.in_study(StudyScreen::back)
                || self.close_screen()
                || self.problems.dismiss(&self.context);
        }
        true
    }

    /// Returns false on Home, which has no screen behind it.
    pub fn close_screen(&mut self) -> bool {
        self.below.pop().map(|screen| self.show(screen)).is_some()
    }

    /// Ends any open game as unfinished, and begins this one.
    pub fn start_game(&mut self, record: Record) {
        if let Some(game) = self.game.take() {
            game.abandon(&mut self.context);
        }
        self.game = self.game_screen(record);
        self.open(Screen::Game);
    }

    /// Hands something to the Game screen if that is showing, and leaves it if it then asks to.
    pub fn in_game<T: Default>(
        &mut self,
        act: impl FnOnce(&mut GameScreen, &mut Context) -> T,
    ) -> T {
        let Some(game) = self.game.as_mut().filter(|_| self.screen == Screen::Game && !self.paused)
        else {
            return T::default();
        };
        let result = act(game, &mut self.context);
        if let Some(screen) = game.take_exit() {
            new_game::offer_opponent(&self.context, game.record().solo().is_none());
            self.open(screen);
        }
        result
    }

    /// Hands something to the lesson or puzzle, if one is showing.
    pub fn in_exercise<T: Default>(
        &mut self,
        act: impl FnOnce(&mut ExerciseScreen, &mut Context) -> T,
    ) -> T {
        let exercise = self.exercise.as_mut().filter(|_| !self.paused);
        exercise.map(|exercise| act(exercise, &mut self.context)).unwrap_or_default()
    }

    /// Hands something to the game or position that is being studied, if that is showing.
    pub fn in_study<T: Default>(
        &mut self,
        act: impl FnOnce(&mut StudyScreen, &mut Context) -> T,
    ) -> T {
        let study = self.study.as_mut().filter(|_| self.screen == Screen::Study && !self.paused);
        study.map(|study| act(study, &mut self.context)).unwrap_or_default()
    }

    /// Starts or stops the music, to suit the theme and the settings.
    pub fn update_music(&mut self) {
        let heard =
            self.context.settings.music && !self.paused && self.screen != Screen::AlreadyOpen;
        let wanted = Some(self.context.theme()).filter(|&theme| heard && looks::has_music(theme));
        if std::mem::replace(&mut self.music, wanted) != wanted {
            let music = wanted.map(|theme| Sound::Music { theme: theme.id() });
            (self.context.sound)(music.unwrap_or(Sound::NoMusic));
        }
    }

    pub fn pause(&mut self) {
        self.in_game(GameScreen::pause);
        self.in_exercise(|exercise, _| exercise.pause());
        self.in_study(StudyScreen::pause);
        self.rules.stop(&self.context);
        (self.paused, self.gate.open) = (true, false);
        self.update_music();
    }

    pub fn resume(&mut self, to_game: bool) {
        let just_launched = !std::mem::take(&mut self.paused);
        if just_launched && to_game && self.game.is_some() {
            self.open(Screen::Game);
        }
        self.leave_locked_settings();
        lock::warn_if_forgotten(&self.context);
        self.in_game(GameScreen::resume);
        self.in_exercise(ExerciseScreen::advance);
        self.in_study(StudyScreen::resume);
        self.update_music();
    }

    /// A file dialog may have sent the app to the background, and then the grown-up is still here.
    fn leave_locked_settings(&mut self) {
        let locked = self.context.settings.lock.is_some() && !self.gate.open;
        while locked
            && !self.transfers.is_busy()
            && (self.screen == Screen::Settings || self.below.contains(&Screen::Settings))
            && self.back()
        {}
    }

    fn apply_theme(&mut self) {
        let character = self.game.as_ref().and_then(|game| game.record().character);
        let on_journey =
            self.screen == Screen::Journey || self.screen == Screen::Game && character.is_some();
        self.context.journey_theme = on_journey.then_some(Theme::LookingGlass);
        looks::show(&self.context);
        self.update_music();
    }

    fn game_screen(&self, record: Record) -> Option<GameScreen> {
        GameScreen::new(&self.context, record, self.handle.clone())
    }

    fn show(&mut self, screen: Screen) {
        let screen = self.guard_online_game(screen);
        if let Some(game) = &mut self.game {
            game.suspend(&mut self.context);
        }
        self.rules.stop(&self.context);
        self.in_study(StudyScreen::pause);
        self.study.take_if(|_| !matches!(screen, Screen::Study | Screen::Editor));
        toast::show(&self.context, News::None);
        // A grown-up's code lasts until the child is back on a screen of their own.
        self.gate.open &= !matches!(screen, Screen::Home | Screen::Game);
        let from = std::mem::replace(&mut self.screen, screen);
        self.context.searches.stop(Lane::Tutor);
        let left = self.exercise.take_if(|_| screen != Screen::Exercise);
        self.left_lesson =
            left.and_then(ExerciseScreen::unfinished_lesson).or(self.left_lesson.take());
        self.apply_theme();
        players::show(self);
        online::show(self);
        variants::offer(&self.context, screen);
        match screen {
            Screen::Home => {
                self.game.take_if(|game| game.record().ending.is_some());
                home::show(&self.context, self.game.as_ref().map(GameScreen::live));
            }
            Screen::NewGame => new_game::show(&self.context),
            Screen::Game => self.in_game(GameScreen::resume),
            Screen::History if from == Screen::Study => self.history.refresh(),
            Screen::Study => self.in_study(StudyScreen::resume),
            Screen::Editor => self.editor.draw(&self.context),
            Screen::Rules => {
                let played =
                    self.game.as_ref().filter(|_| from == Screen::Game).map(GameScreen::record);
                self.rules.show(&self.context, played);
            }
            Screen::Exercise => self.in_exercise(ExerciseScreen::begin),
            Screen::Learn => learn::show(&self.context),
            Screen::Puzzles => puzzles::show(&self.context),
            Screen::Journey => journey::show(&self.context),
            Screen::Welcome
            | Screen::History
            | Screen::Players
            | Screen::Profile
            | Screen::Parents
            | Screen::Online
            | Screen::Account
            | Screen::OnlinePlayer
            | Screen::Chat
            | Screen::Guestbook
            | Screen::ChooseVariant
            | Screen::RulesIndex
            | Screen::Settings
            | Screen::About
            | Screen::AlreadyOpen => {}
        }
        self.context.ui.global::<Navigation>().set_screen(screen);
    }
}
