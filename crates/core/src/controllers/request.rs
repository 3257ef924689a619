//! What a controller may read while it acts, and what it may ask the app for.

use crate::navigation::{Modals, Screen, Toast};
use crate::online::RemoteGame;
use crate::play::{ProfileId, Record};
use crate::ports::{Effect, files, storage};
use crate::problem::Problem;
use crate::search::{Job, Lane};
use crate::settings::Settings;
use crate::texts::Language;
use crate::time::Time;
use shashka_synth::Cue;
use std::collections::VecDeque;
use std::time::Duration;

pub enum Request {
    Open(Screen),
    CloseScreen,
    Toast(Toast),
    HideToast,
    Sound(Cue),
    Search(Job),
    StopSearch(Lane),
    /// All that is saved in answer to one action is one transaction.
    Save(storage::Change),
    SaveSettings(Box<Settings>),
    /// Saves the progress of whoever is playing.
    SaveProgress,
    /// Notes that whoever is playing has missed the idea of the lesson with this id.
    NoteMistake(&'static str),
    /// Keeps these mistakes of whoever is playing, to come back as puzzles.
    KeepMistakes(Vec<Problem>),
    /// Saves a game, and counts its result if it has just ended.
    SaveGame(Box<Record>),
    PickFiles(files::Purpose),
    /// Sends a request to the server, if there is a connection.
    Server(shashka_protocol::Request),
    /// The server has said something that may concern the player's homework.
    SyncHomework,
    /// The server has reported a game that is in view, or that should be.
    OnlineGame(Box<RemoteGame>),
    /// The server has refused the last move, or else has not answered.
    MoveFailed {
        refused: bool,
    },
    /// Closes the online game, and goes to the lobby.
    LeaveOnlineGame,
    /// The device's first profile carries on with the guest's choices and open game.
    FirstProfile(ProfileId),
    /// Gives the guest's open game and sign-in to this profile.
    GuestClaimed(ProfileId),
    ForgetSignIn(ProfileId),
    Effect(Effect),
}

pub struct Env<'a> {
    pub settings: &'a Settings,
    pub language: &'static Language,
    pub time: Time,
    pub screen: Screen,
    pub modals: &'a mut Modals,
    pub requests: &'a mut VecDeque<Request>,
}

impl Env<'_> {
    pub fn now(&self) -> Duration {
        self.time.monotonic
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    pub fn toast(&mut self, toast: Toast) {
        self.request(Request::Toast(toast));
    }

    pub fn sound(&mut self, cue: Cue) {
        self.request(Request::Sound(cue));
    }

    pub fn save(&mut self, change: storage::Change) {
        self.request(Request::Save(change));
    }

    pub fn effect(&mut self, effect: Effect) {
        self.request(Request::Effect(effect));
    }

    pub fn storage(&mut self, request: storage::Request) {
        self.effect(Effect::Storage(request));
    }

    /// The change takes effect once the controller has returned.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = Box::new(self.settings.clone());
        change(&mut settings);
        self.request(Request::SaveSettings(settings));
    }
}
