//! Starts the app on Linux, Windows and macOS.

mod handover;
mod system;

use super::sound::Speaker;
use crate::app::App;
use crate::ports::Services;
use shashka_core::app::Action;
use shashka_core::controllers::transfer::TransferAction;
use shashka_core::navigation::Screen;
use shashka_store::RealDisk;
use slint::ComponentHandle;
use slint::winit_030::{EventResult, WinitWindowAccessor, winit};
use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use system::Desktop;

/// Ties the window to its desktop entry and icon.
const APP_ID: &str = "org.shashka.Shashka";
/// A window's size is saved once it has stayed the same for this long.
const RESIZE_REST: Duration = Duration::from_millis(500);

const HELP: &str = "Shashka: draughts against the computer or a friend.

Usage: shashka [FILE.pdn...]
       shashka --help | --version

The games in the files are imported into the history, by the copy that is open if there is one.

SHASHKA_DATA_DIR  where settings and games are kept
SHASHKA_SEED      a number that makes the computer's choices repeat";

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("unknown argument {0:?}; try --help")]
    Argument(String),
    #[error("there is no file {0:?}; try --help")]
    NoFile(PathBuf),
    #[error("SHASHKA_SEED must be a whole number, not {0:?}")]
    Seed(String),
    #[error("there is no display to open a window on (DISPLAY and WAYLAND_DISPLAY are not set)")]
    NoDisplay,
    #[error("cannot open a window on the display: {0}")]
    Window(#[from] slint::PlatformError),
}

pub fn run() -> ExitCode {
    let files: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let option =
        files.iter().map(|it| it.to_string_lossy().into_owned()).find(|it| it.starts_with('-'));
    let say = |text: &str| {
        let _ = writeln!(io::stdout(), "{text}");
        Ok(())
    };
    let result = match option.as_deref() {
        None => open_window(files),
        Some("--help" | "-h") => say(HELP),
        Some("--version" | "-V") => say(concat!("shashka ", env!("CARGO_PKG_VERSION"))),
        Some(other) => Err(Failure::Argument(other.into())),
    };
    let Err(failure) = result else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "shashka: {}", failure.to_string().replace('\n', " "));
    ExitCode::from(if matches!(failure, Failure::NoDisplay | Failure::Window(_)) { 1 } else { 2 })
}

fn open_window(files: Vec<PathBuf>) -> Result<(), Failure> {
    if let Some(missing) = files.iter().find(|file| !file.exists()) {
        return Err(Failure::NoFile(missing.clone()));
    }
    let seed = variable("SHASHKA_SEED").map(|text| {
        let text = text.to_string_lossy();
        text.trim().parse().map_err(|_| Failure::Seed(text.into()))
    });
    let seed = seed.transpose()?;
    let usual_folder = || Some(dirs::data_dir()?.join("shashka"));
    let folder = variable("SHASHKA_DATA_DIR").map(PathBuf::from).or_else(usual_folder);
    if !files.is_empty() && folder.as_ref().is_some_and(|it| handover::send(it, &files).is_ok()) {
        return Ok(());
    }
    let displays = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"];
    if cfg!(target_os = "linux") && displays.into_iter().all(|name| variable(name).is_none()) {
        return Err(Failure::NoDisplay);
    }
    return_freed_memory();
    let speaker = Speaker::start();
    let app = Rc::new(App::start(Services {
        data_folder: folder.clone(),
        disk: Arc::new(RealDisk),
        sound: Box::new(move |sound| speaker.play(sound)),
        locales: sys_locale::get_locales().collect(),
        clock: super::clock(),
        seed,
        system: Arc::<Desktop>::default(),
    })?);
    slint::set_xdg_app_id(APP_ID)?;
    app.restore_window_size();
    watch_window(&app);
    if let Some(folder) = folder.filter(|_| app.read(|core| core.screen() != Screen::AlreadyOpen)) {
        take_handed_files(&app, &folder);
    }
    import(&app, files);
    app.window().run()?;
    app.remember_window_size();
    Ok(())
}

/// Once a large block has been freed, glibc keeps later ones of that size in its heap. A fixed
/// threshold makes it give the engine's tables back to the system after each search.
fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: `mallopt` takes two numbers, and only changes a setting of the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}

fn import(app: &App, files: Vec<PathBuf>) {
    app.act(Action::Transfer(TransferAction::ImportFiles(files)));
}

/// Imports the files that later copies of the app are started with.
fn take_handed_files(app: &App, folder: &Path) {
    let (post, window) = (app.poster(), app.window().as_weak());
    // Without this, a later copy says that the app is already open.
    let _ = handover::listen(folder, move |files| {
        post(Action::Transfer(TransferAction::ImportFiles(files)));
        let _ = window.upgrade_in_event_loop(|window| {
            window.window().set_minimized(false);
            window.window().with_winit_window(winit::window::Window::focus_window);
        });
    });
}

fn watch_window(app: &Rc<App>) {
    let (weak, rest) = (Rc::downgrade(app), slint::Timer::default());
    let (mut paused, mut has_drawn) = (false, false);
    app.window().window().on_winit_window_event(move |window, event| {
        use winit::event::{TouchPhase, WindowEvent};
        let hidden = match event {
            WindowEvent::Occluded(hidden) => Some(*hidden),
            WindowEvent::Focused(_) | WindowEvent::Resized(_) => Some(
                window.with_winit_window(winit::window::Window::is_minimized) == Some(Some(true)),
            ),
            // Whatever was missed, a window that gets input is in view.
            WindowEvent::MouseInput { .. }
            | WindowEvent::KeyboardInput { .. }
            | WindowEvent::Touch(_) => Some(false),
            _ => None,
        };
        match (hidden.filter(|&hidden| hidden != paused), weak.upgrade()) {
            (Some(true), Some(app)) => app.pause(),
            (Some(false), Some(app)) => app.act(Action::Resume { to_game: false }),
            _ => {}
        }
        paused = hidden.unwrap_or(paused);

        match event {
            WindowEvent::Touch(touch) if touch.phase == TouchPhase::Moved => {}
            // On X11 and Windows Slint waits a whole frame before it draws, which a tap would feel.
            WindowEvent::Touch(_)
            | WindowEvent::MouseInput { .. }
            | WindowEvent::KeyboardInput { .. } => {
                window.with_winit_window(winit::window::Window::request_redraw);
            }
            WindowEvent::DroppedFile(file) => {
                weak.upgrade().inspect(|app| import(app, vec![file.clone()]));
            }
            // A window that opens at the size that it asked for may never be told of a resize.
            WindowEvent::RedrawRequested if !std::mem::replace(&mut has_drawn, true) => {
                let size = window.with_winit_window(winit::window::Window::inner_size);
                weak.upgrade().inspect(|app| zoom_window(app, size));
            }
            WindowEvent::Resized(size) => {
                weak.upgrade().inspect(|app| zoom_window(app, Some(*size)));
                let weak = weak.clone();
                rest.start(slint::TimerMode::SingleShot, RESIZE_REST, move || {
                    weak.upgrade().inspect(|app| app.remember_window_size());
                });
            }
            _ => {}
        }
        EventResult::Propagate
    });
}

fn zoom_window(app: &App, size: Option<winit::dpi::PhysicalSize<u32>>) {
    // Whoever sets Slint's own variable has chosen the scale.
    let scale = app.window().window().with_winit_window(winit::window::Window::scale_factor);
    let scale = scale.filter(|_| env::var_os("SLINT_SCALE_FACTOR").is_none());
    if let Some((size, scale)) = size.filter(|it| it.width > 0).zip(scale) {
        app.zoom_for(slint::PhysicalSize::new(size.width, size.height), scale as f32);
    }
}

fn variable(name: &str) -> Option<std::ffi::OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}
