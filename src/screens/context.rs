//! What the platform hands to the app, and what every presenter shares.

use crate::play::Computer;
use crate::store::{Disk, Settings, Store};
use rand::rngs::Xoshiro256PlusPlus;
use shashka_ui::AppWindow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cue {
    Move,
    Capture,
    Crown,
    Refuse,
    Win,
    Loss,
    Draw,
}

/// All that differs between a desktop, a phone and a test.
pub struct Services {
    pub data_folder: Option<PathBuf>,
    pub disk: Arc<dyn Disk>,
    pub sound: Box<dyn Fn(Cue)>,
    /// The system's languages, such as `uz-Latn-UZ`, the most wanted first.
    pub locales: Vec<String>,
    /// The time since some fixed moment, for the players' clocks.
    pub now: Box<dyn Fn() -> Duration>,
    /// Makes lots and the computer's choices repeat.
    pub seed: Option<u64>,
    /// Whether the app has to bring its own keyboard for typing.
    pub on_screen_keyboard: bool,
}

pub struct Context {
    pub ui: AppWindow,
    pub settings: Settings,
    pub store: Store,
    pub computer: Computer,
    pub sound: Box<dyn Fn(Cue)>,
    pub locales: Vec<String>,
    pub now: Box<dyn Fn() -> Duration>,
    pub rng: Xoshiro256PlusPlus,
}

impl Context {
    pub fn play(&self, cue: Cue) {
        if self.settings.sound {
            (self.sound)(cue);
        }
    }
}
