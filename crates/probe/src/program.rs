//! The program under test, with a data folder of its own.

use crate::Result;
use crate::display::{Display, Key, Point, Rgb, wait_for};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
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
        fs::create_dir(program.file("playing"))?;
        program.write("settings.json", "shashka-settings", &json!({"appearance": "light"}))?;
        Ok(program)
    }

    pub fn with_no_data(&self) -> Result<Self> {
        Self::new(self.path.clone())
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, format: &str, data: &Value) -> Result<()> {
        let document = json!({"format": format, "version": 1, "data": data});
        Ok(fs::write(self.file(name), document.to_string())?)
    }

    /// The games of the history's whole batches, oldest first.
    pub fn history(&self) -> Result<Vec<Value>> {
        let log = fs::read(self.file("history.log")).unwrap_or_default();
        let (mut games, mut batch) = (Vec::new(), Vec::new());
        let lines = log.split_inclusive(|&byte| byte == b'\n').skip(1);
        for line in lines.filter(|line| line.ends_with(b"\n")) {
            let mut change: Value = serde_json::from_slice(line.get(9..).unwrap_or_default())?;
            batch.extend(
                ["game", "written"]
                    .map(|kind| change[kind].take())
                    .into_iter()
                    .find(Value::is_object),
            );
            if line[8] == b' ' {
                games.append(&mut batch);
            }
        }
        Ok(games)
    }

    /// The `data` of a small file.
    pub fn read(&self, name: &str) -> Result<Value> {
        Ok(serde_json::from_slice::<Value>(&fs::read(self.file(name))?)?["data"].take())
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
        Ok(Running(command.env_remove("WAYLAND_DISPLAY").stderr(Stdio::null()).spawn()?))
    }

    /// Returns once Home is showing in a window of the usual size.
    pub fn open(&self) -> Result<Running> {
        self.wait_until_closed()?;
        let running = self.spawn()?;
        let window = wait_for("a window", || self.display.window())?;
        wait_for("the first frame", || Ok(is_backdrop(self.display.pixel((2, 2))?).then_some(())))?;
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

/// It has a faint grain.
pub fn is_backdrop(pixel: Rgb) -> bool {
    pixel.into_iter().zip(BACKGROUND).all(|(found, plain)| found.abs_diff(plain) <= 16)
}
