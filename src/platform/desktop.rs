//! Starts the app on Linux, Windows and macOS.

use super::sound;
use crate::{App, RealDisk, Services};
use slint::ComponentHandle;
use slint::winit_030::{EventResult, WinitWindowAccessor, winit};
use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

const HELP: &str = "Shashka: draughts against the computer or a friend.

Usage: shashka [--help | --version]

SHASHKA_DATA_DIR  where settings and games are kept
SHASHKA_SEED      a number that makes the computer's choices repeat";

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("unknown argument {0:?}; try --help")]
    Argument(String),
    #[error("SHASHKA_SEED must be a whole number, not {0:?}")]
    Seed(String),
    #[error("there is no display to open a window on (DISPLAY and WAYLAND_DISPLAY are not set)")]
    NoDisplay,
    #[error("cannot open a window on the display: {0}")]
    Window(#[from] slint::PlatformError),
}

pub fn run() -> ExitCode {
    let argument = env::args_os().nth(1).map(|argument| argument.to_string_lossy().into_owned());
    let say = |text: &str| drop(writeln!(io::stdout(), "{text}"));
    let result = match argument.as_deref() {
        None => open_window(),
        Some("--help" | "-h") => Ok(HELP).map(say),
        Some("--version" | "-V") => Ok(concat!("shashka ", env!("CARGO_PKG_VERSION"))).map(say),
        Some(other) => Err(Failure::Argument(other.into())),
    };
    let Err(failure) = result else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "shashka: {}", failure.to_string().replace('\n', " "));
    ExitCode::from(if matches!(failure, Failure::Argument(_) | Failure::Seed(_)) { 2 } else { 1 })
}

fn open_window() -> Result<(), Failure> {
    let seed = variable("SHASHKA_SEED").map(|text| {
        let text = text.to_string_lossy();
        text.trim().parse().map_err(|_| Failure::Seed(text.into()))
    });
    let seed = seed.transpose()?;
    let displays = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"];
    if cfg!(target_os = "linux") && displays.into_iter().all(|name| variable(name).is_none()) {
        return Err(Failure::NoDisplay);
    }
    let usual_folder = || Some(dirs::data_dir()?.join("shashka"));
    let app = App::start(Services {
        data_folder: variable("SHASHKA_DATA_DIR").map(PathBuf::from).or_else(usual_folder),
        disk: Arc::new(RealDisk),
        sound: Box::new(sound::start()),
        locales: sys_locale::get_locales().collect(),
        seed,
    })?;
    draw_input_at_once(app.window().window());
    Ok(app.window().run()?)
}

/// On X11 and Windows Slint waits a whole frame before it draws a change, which a tap would feel.
fn draw_input_at_once(window: &slint::Window) {
    window.on_winit_window_event(|window, event| {
        use winit::event::WindowEvent::{KeyboardInput, MouseInput, Touch};
        let lands_or_lifts =
            matches!(event, Touch(touch) if touch.phase != winit::event::TouchPhase::Moved);
        if lands_or_lifts || matches!(event, MouseInput { .. } | KeyboardInput { .. }) {
            window.with_winit_window(winit::window::Window::request_redraw);
        }
        EventResult::Propagate
    });
}

fn variable(name: &str) -> Option<std::ffi::OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}
