//! Builds the window and starts the threads. Every platform, and every test, begins here.

use super::context::{Context, Services};
use super::online::OnlineScreens;
use super::shell::{Handle, Message, Shell};
use super::transfer::{self, FileAction, Transfers};
use super::{
    art, editor, exercise, game, history, home, journey, keyboard, learn, lock, new_game, online,
    players, problems, prompt, puzzles, rules, settings, study, toast, variants,
};
use crate::search_threads;
use rand::SeedableRng;
use shashka_core::search::Lane;
use shashka_core::settings::WindowSize;
use shashka_store::{InUse, Loaded, Problem, Store};
use shashka_ui::{About, AppWindow, Device, Navigation, Screen, Transfer};
use slint::{ComponentHandle, PlatformError};
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::{self, Sender};

const WINDOW_SIDE: std::ops::RangeInclusive<u16> = 320..=8192;

pub struct App {
    ui: AppWindow,
    shell: Rc<RefCell<Shell>>,
}

impl App {
    pub fn start(services: Services) -> Result<Self, PlatformError> {
        let Services { data_folder, disk, sound, locales, now, today, seed, pick_files, .. } =
            services;
        let ui = AppWindow::new()?;
        let (outbox, inbox) = mpsc::channel();
        let searches = search_threads::start(ui_sender(&ui, &outbox, Message::Search))
            .map_err(|error| PlatformError::OtherError(error.into()))?;

        let opened = match &data_folder {
            Some(folder) => Store::open(folder, disk, ui_sender(&ui, &outbox, Message::Report)),
            None => Ok((
                Store::default(),
                Loaded { problems: vec![Problem::NoFolder], ..Loaded::default() },
            )),
        };
        let ((store, loaded), first_screen) = match opened {
            Ok(opened) if opened.1.settings.newcomer => (opened, Screen::Welcome),
            Ok(opened) => (opened, Screen::Home),
            Err(InUse(settings)) => (
                (Store::default(), Loaded { settings: *settings, ..Loaded::default() }),
                Screen::AlreadyOpen,
            ),
        };

        let about = ui.global::<About>();
        about.set_version(env!("CARGO_PKG_VERSION").into());
        about.set_data_folder(data_folder.unwrap_or_default().to_string_lossy().as_ref().into());
        art::connect(&ui);
        keyboard::connect(&ui, services.on_screen_keyboard);
        ui.global::<Device>().set_has_clipboard(services.clipboard.is_some());
        ui.global::<Device>().set_has_files(pick_files.is_some());
        let mut transfers = Transfers::new(pick_files, ui_sender(&ui, &outbox, Message::Picked));

        let online = OnlineScreens::new(&ui, ui_sender(&ui, &outbox, Message::Online));

        let rng = SeedableRng::seed_from_u64(seed.unwrap_or_else(rand::random));
        let Loaded { settings, progress, players, board, access, open_game, problems, replaced } =
            loaded;
        let context = Context {
            ui: ui.clone_strong(),
            settings,
            guest_progress: progress,
            players,
            board,
            journey_theme: None,
            access,
            online: None,
            store,
            searches,
            clipboard: services.clipboard,
            sound,
            locales,
            now,
            today,
            rng,
        };
        transfer::offer_replaced(&ui, &mut transfers, replaced);
        settings::show(&context);
        let shell = Rc::new_cyclic(|shell| {
            let handle = Handle::new(shell.clone());
            connect(&ui, &handle);
            RefCell::new(Shell::new(context, handle, inbox, transfers, online))
        });
        shell.borrow_mut().begin(open_game, problems, first_screen);
        Ok(Self { ui, shell })
    }

    pub fn window(&self) -> &AppWindow {
        &self.ui
    }

    /// Imports PDN files that came with the launch, or were dropped on the window.
    pub fn import(&self, files: Vec<PathBuf>) {
        let shell = &mut *self.shell.borrow_mut();
        match files.first() {
            Some(file) if shell.screen() == Screen::AlreadyOpen => {
                self.ui.global::<Transfer>().set_file(transfer::name(file));
            }
            _ => transfer::run(shell, FileAction::Import, files),
        }
    }

    /// Takes in what the other threads have sent. The event loop calls this when they wake it.
    pub fn read_messages(&self) {
        self.shell.borrow_mut().read_messages();
    }

    /// Waits until all that is queued for the disk has been written or has failed.
    pub fn flush(&self) {
        self.shell.borrow().context.store.flush();
    }

    /// The app has left the foreground, and may be killed without further notice.
    pub fn pause(&self) {
        self.shell.borrow_mut().pause();
        self.flush();
    }

    /// `to_game` returns to the open game where the system had killed the app in it.
    pub fn resume(&self, to_game: bool) {
        self.shell.borrow_mut().resume(to_game);
    }

    /// Returns to an online game, after the system has killed the app in it.
    pub fn return_online(&self) {
        self.shell.borrow_mut().return_online();
    }

    pub fn plays_online(&self) -> bool {
        self.shell.borrow().game.as_ref().is_some_and(game::GameScreen::holds_player)
    }

    pub fn shows_game(&self) -> bool {
        self.ui.global::<Navigation>().get_screen() == Screen::Game
    }

    pub fn set_locales(&self, locales: Vec<String>) {
        let mut shell = self.shell.borrow_mut();
        shell.context.locales = locales;
        settings::show(&shell.context);
        shell.in_game(game::GameScreen::resume);
        shell.in_study(study::StudyScreen::resume);
    }

    pub fn restore_window_size(&self) {
        let Some(size) = self.shell.borrow().context.settings.window else { return };
        let side = |pixels: u16| f32::from(pixels.clamp(*WINDOW_SIDE.start(), *WINDOW_SIDE.end()));
        self.ui.window().set_size(slint::LogicalSize::new(side(size.width), side(size.height)));
        self.ui.window().set_maximized(size.maximized);
    }

    pub fn remember_window_size(&self) {
        let (window, context) = (self.ui.window(), &mut self.shell.borrow_mut().context);
        let size = window.size().to_logical(window.scale_factor());
        let (width, height) = (size.width.round() as u16, size.height.round() as u16);
        let now = WindowSize { width, height, maximized: window.is_maximized() };
        let kept = match context.settings.window {
            Some(before) if now.maximized => WindowSize { maximized: true, ..before },
            _ => now,
        };
        // A minimised window may report no size at all.
        if WINDOW_SIDE.contains(&width) && context.settings.window.replace(kept) != Some(kept) {
            context.store.save_settings(&context.settings);
        }
    }

    /// Whether the engine or a file is being waited for.
    pub fn is_thinking(&self) -> bool {
        let Shell { context, study, transfers, .. } = &*self.shell.borrow();
        [Lane::Opponent, Lane::Tutor, Lane::Moves]
            .iter()
            .any(|&lane| context.searches.is_busy(lane))
            || study.as_ref().is_some_and(study::StudyScreen::is_thinking)
            || transfers.is_busy()
    }

    /// Whether the board is showing a move or pausing after one.
    pub fn is_animating(&self) -> bool {
        let Shell { game, exercise, study, .. } = &*self.shell.borrow();
        game.as_ref().is_some_and(game::GameScreen::is_animating)
            || exercise.as_ref().is_some_and(exercise::ExerciseScreen::is_animating)
            || study.as_ref().is_some_and(study::StudyScreen::is_animating)
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.shell.borrow_mut().pause();
        self.shell.borrow_mut().transfers.stop();
        self.shell.borrow().context.store.close();
    }
}

/// Lets another thread leave a message and wake the event loop.
fn ui_sender<T: 'static>(
    ui: &AppWindow,
    outbox: &Sender<Message>,
    wrap: fn(T) -> Message,
) -> impl Fn(T) + Send + Sync + 'static {
    let (ui, outbox) = (ui.as_weak(), outbox.clone());
    move |content| {
        // These fail only once the app is closing.
        let _ = outbox.send(wrap(content));
        let _ = ui.upgrade_in_event_loop(|ui| ui.invoke_wake());
    }
}

fn connect(ui: &AppWindow, handle: &Handle) {
    ui.on_wake(handle.on(Shell::read_messages));
    let navigation = ui.global::<Navigation>();
    navigation.on_open(handle.on_value(Shell::open));
    navigation.on_back(handle.on(Shell::back));
    navigation.on_quit(|| drop(slint::quit_event_loop()));

    editor::connect(ui, handle);
    exercise::connect(ui, handle);
    game::connect(ui, handle);
    history::connect(ui, handle);
    home::connect(ui, handle);
    journey::connect(ui, handle);
    learn::connect(ui, handle);
    lock::connect(ui, handle);
    new_game::connect(ui, handle);
    online::connect(ui, handle);
    players::connect(ui, handle);
    problems::connect(ui, handle);
    prompt::connect(ui, handle);
    puzzles::connect(ui, handle);
    rules::connect(ui, handle);
    settings::connect(ui, handle);
    study::connect(ui, handle);
    toast::connect(ui, handle);
    transfer::connect(ui, handle);
    variants::connect(ui, handle);
}
