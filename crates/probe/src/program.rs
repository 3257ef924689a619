//! The program under test, with a data folder of its own.

use crate::Result;
use crate::display::{Display, Key, Point, Rgb, wait_for};
use serde_json::Value;
use shashka_core::library::Filter;
use shashka_core::play::{Cause, Ending, Record};
use shashka_core::ports::storage::{Change, Loaded, Request};
use shashka_core::settings::{Appearance, Settings};
use shashka_store::{RealDisk, Store};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::SystemTime;
use tempfile::TempDir;

const BACKGROUND: Rgb = [0xF7, 0xF1, 0xE6];
const ACCENT: Rgb = [0x0F, 0x6B, 0x5C];

pub struct Program {
    path: PathBuf,
    folder: TempDir,
    home: TempDir,
    pub display: Display,
}

/// Dropping it sends SIGKILL.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Program {
    pub fn new(path: PathBuf) -> Result<Self> {
        let program = Self {
            path,
            folder: TempDir::new()?,
            home: TempDir::new()?,
            display: Display::connect()?,
        };
        let settings = Settings { appearance: Appearance::Light, ..Settings::default() };
        program.write(vec![Change::Settings(settings)])?;
        Ok(program)
    }

    pub fn with_no_data(&self) -> Result<Self> {
        Self::new(self.path.clone())
    }

    /// Changes the saved data. The program must not be running.
    pub fn write(&self, changes: Vec<Change>) -> Result<()> {
        self.send(Request::Write(changes))
    }

    /// Moves every game out of its collection, into the list with which History opens.
    pub fn make_games_own(&self) -> Result<()> {
        self.send(Request::Move(Filter::default(), String::new()))
    }

    fn send(&self, request: Request) -> Result<()> {
        let opened = Store::open(Some(self.folder.path()), Arc::new(RealDisk), drop);
        let (store, _) = opened.map_err(|_| "the program is still running")?;
        store.send(request);
        Ok(())
    }

    /// Leaves this game for Continue. The one that was open does not go to the history.
    pub fn set_open_game(&self, record: Record) -> Result<()> {
        // The store forgets a game that has ended with no moves.
        let forgotten = self.stored()?.open_games.pop().map(|open| Record {
            ending: Some(Ending::of(&open.start, None, Cause::Unfinished)),
            played: Vec::new(),
            ..open
        });
        let save = |record| Change::Game { record: Box::new(record), at: 0 };
        self.write(forgotten.into_iter().chain([record]).map(save).collect())
    }

    pub fn stored(&self) -> Result<Loaded> {
        Ok(shashka_store::inspect(self.folder.path())?)
    }

    /// The records of the history, oldest first.
    pub fn history(&self) -> Result<Vec<Value>> {
        Ok(shashka_store::inspect_games(self.folder.path())?)
    }

    pub fn database_changed_at(&self) -> Result<SystemTime> {
        Ok(self.folder.path().join("shashka.db").metadata()?.modified()?)
    }

    /// Whether the name of any file in the data folder holds this word.
    pub fn has_file(&self, word: &str) -> Result<bool> {
        let mut files = fs::read_dir(self.folder.path())?.flatten();
        Ok(files.any(|file| file.file_name().to_string_lossy().contains(word)))
    }

    /// Where the app's own list of files looks, since it is given no file dialog.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn wait_until_closed(&self) -> Result<()> {
        wait_for("the last window to go", || Ok(self.display.window()?.is_none().then_some(())))
    }

    pub fn spawn(&self) -> Result<Running> {
        self.spawn_with(&[])
    }

    pub fn spawn_with(&self, files: &[&Path]) -> Result<Running> {
        let mut command = Command::new(&self.path);
        command.args(files).env("HOME", self.home()).env_remove("XDG_CONFIG_HOME");
        command.env("PATH", self.home()).env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command.env("SHASHKA_DATA_DIR", self.folder.path()).env("SHASHKA_SEED", "1");
        // The probe clicks at fixed points, so a large window must not enlarge the screens.
        command.env("SLINT_SCALE_FACTOR", "1");
        Ok(Running(command.env_remove("WAYLAND_DISPLAY").stderr(Stdio::null()).spawn()?))
    }

    /// Returns once Home is showing in a window of the usual size.
    pub fn open(&self) -> Result<Running> {
        self.wait_until_closed()?;
        let running = self.spawn()?;
        let window = wait_for("a window", || self.display.window())?;
        wait_for("the first frame", || {
            let (x, y) = self.display.corner_of(window)?;
            Ok(is_backdrop(self.display.pixel((x + 2, y + 2))?).then_some(()))
        })?;
        self.display.place_and_focus(window)?;
        wait_for("Home", || Ok(is_backdrop(self.display.pixel((1270, 790))?).then_some(())))?;
        Ok(running)
    }

    /// Presses Home's first button: Continue, or with no open game Play the computer.
    pub fn press_first_button(&self) -> Result<()> {
        self.display.keys(&[Key::Tab, Key::Return])
    }

    /// Clicks the lowest button that is filled with the accent colour.
    pub fn click_main_button(&self) -> Result<()> {
        // Sooner, it could count as the second half of a double tap.
        std::thread::sleep(std::time::Duration::from_millis(500));
        let point = wait_for("a main button", || {
            let frame = self.display.frame()?;
            let filled = |&(x, y): &Point| (0..20).all(|down| frame.at((x, y + down)) == ACCENT);
            Ok((0..780).rev().map(|y| (1060, y)).find(filled))
        })?;
        self.display.click((point.0, point.1 + 10))
    }
}

/// The backdrop has a faint grain, so its colour is matched loosely.
pub fn is_backdrop(pixel: Rgb) -> bool {
    pixel.into_iter().zip(BACKGROUND).all(|(found, plain)| found.abs_diff(plain) <= 16)
}
