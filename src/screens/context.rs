//! What the platform hands to the app, and what every presenter shares.

use crate::online::Session;
use rand::rngs::Xoshiro256PlusPlus;
use shashka_core::play::ProfileId;
use shashka_core::profiles::{Players, Progress};
use shashka_core::search::Searches;
use shashka_core::settings::{Settings, Theme};
use shashka_protocol::Request;
use shashka_store::{Access, Disk, Store};
use shashka_synth::Cue;
use shashka_ui::{AppWindow, Dialog, Dialogs};
use slint::ComponentHandle;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// A theme is named by its folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Effect {
        theme: &'static str,
        cue: Cue,
    },
    /// The music repeats until `NoMusic`.
    Music {
        theme: &'static str,
    },
    NoMusic,
}

/// A file to open, or with a name one to save.
#[derive(Clone, Debug)]
pub struct FileRequest {
    /// The file endings to offer, the usual one first.
    pub endings: &'static [&'static str],
    pub save_as: Option<String>,
    pub several: bool,
}

#[derive(Clone, Debug)]
pub enum Picked {
    /// The list is empty if the player cancelled.
    Files(Vec<PathBuf>),
    /// There is no dialog, so the app offers these files of one folder.
    Offer { folder: PathBuf, files: Vec<PathBuf> },
}

/// It is called on a thread of its own, and may take as long as the player does.
pub type FilePicker = Arc<dyn Fn(&FileRequest) -> Picked + Send + Sync>;

pub trait Clipboard {
    fn text(&self) -> Option<String>;
    /// Returns false if the system refused.
    fn set_text(&self, text: &str) -> bool;
}

/// All that differs between a desktop, a phone and a test.
pub struct Services {
    pub data_folder: Option<PathBuf>,
    pub disk: Arc<dyn Disk>,
    pub sound: Box<dyn Fn(Sound)>,
    /// The system's languages, such as `uz-Latn-UZ`, the most wanted first.
    pub locales: Vec<String>,
    /// The time since some fixed moment, for the players' clocks.
    pub now: Box<dyn Fn() -> Duration>,
    /// The local date, in days from the first of the common era.
    pub today: Box<dyn Fn() -> i32>,
    /// Makes lots and the computer's choices repeat.
    pub seed: Option<u64>,
    /// Whether the app has to bring its own keyboard for typing.
    pub on_screen_keyboard: bool,
    /// `None` where the app cannot reach one.
    pub clipboard: Option<Box<dyn Clipboard>>,
    /// `None` where no file can be reached.
    pub pick_files: Option<FilePicker>,
}

pub struct Context {
    pub ui: AppWindow,
    pub settings: Settings,
    pub guest_progress: Progress,
    pub players: Players,
    /// What is on the analysis board, as PDN.
    pub board: Option<String>,
    /// The theme that the journey shows in place of the player's.
    pub journey_theme: Option<Theme>,
    pub access: Access,
    /// The connection to a server, which exists only while an online screen or game is open.
    pub online: Option<Session>,
    pub store: Store,
    pub searches: Searches,
    pub clipboard: Option<Box<dyn Clipboard>>,
    pub sound: Box<dyn Fn(Sound)>,
    pub locales: Vec<String>,
    pub now: Box<dyn Fn() -> Duration>,
    pub today: Box<dyn Fn() -> i32>,
    pub rng: Xoshiro256PlusPlus,
}

impl Context {
    pub fn theme(&self) -> Theme {
        self.journey_theme.unwrap_or(self.settings.theme)
    }

    /// The progress of whoever is playing.
    pub fn progress(&self) -> &Progress {
        self.progress_of(self.players.current)
    }

    pub fn progress_of(&self, player: Option<ProfileId>) -> &Progress {
        self.players.get(player).map_or(&self.guest_progress, |profile| &profile.progress)
    }

    pub fn make_progress(&mut self, change: impl FnOnce(&mut Progress)) {
        self.make_progress_of(self.players.current, change);
    }

    pub fn make_progress_of(
        &mut self,
        player: Option<ProfileId>,
        change: impl FnOnce(&mut Progress),
    ) {
        if let Some(profile) = self.players.get_mut(player) {
            change(&mut profile.progress);
            self.store.save_players(&self.players);
        } else {
            change(&mut self.guest_progress);
            self.store.save_progress(&self.guest_progress);
        }
    }

    /// Kept on the disk, so that Home can lead back to the game after a restart.
    pub fn set_playing_online(&mut self, playing: bool) {
        if self.access.set_playing(self.players.current, playing) {
            self.store.save_access(&self.access);
        }
    }

    /// Returns false if there is no connection to a server.
    pub fn ask(&mut self, request: Request) -> bool {
        self.online.as_mut().is_some_and(|session| session.ask(request))
    }

    pub fn dialog(&self) -> Dialog {
        self.ui.global::<Dialogs>().get_open()
    }

    pub fn show_dialog(&self, dialog: Dialog) {
        self.ui.global::<Dialogs>().set_open(dialog);
    }

    pub fn play(&self, cue: Cue) {
        if self.settings.sound {
            (self.sound)(Sound::Effect { theme: self.theme().id(), cue });
        }
    }
}
