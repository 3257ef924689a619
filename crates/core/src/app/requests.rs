//! Carries out what the controllers ask for.

use super::App;
use crate::controllers::request::Request;
use crate::navigation::Screen;
use crate::play::ProfileId;
use crate::ports::storage::{self, Change};
use crate::ports::{Effect, Sound};
use crate::settings::Settings;
use shashka_synth::Cue;

impl App {
    pub(super) fn serve_requests(&mut self) {
        while let Some(request) = self.shared.requests.pop_front() {
            self.serve(request);
        }
    }

    /// Changes that follow one another are written in one transaction.
    pub(super) fn save(&mut self, change: Change) {
        if let Change::Analysis(pdn) = &change {
            self.analysis = Some(pdn.clone());
        }
        match self.effects.iter_mut().rfind(|effect| matches!(effect, Effect::Storage(_))) {
            Some(Effect::Storage(storage::Request::Write(changes))) => changes.push(change),
            _ => self.effects.push(Effect::Storage(storage::Request::Write(vec![change]))),
        }
    }

    pub(super) fn save_progress_of(&mut self, player: Option<ProfileId>) {
        self.save(match self.roster.players.get(player) {
            Some(_) => Change::Players(self.roster.players.clone()),
            None => Change::GuestProgress(Box::new(self.roster.guest_progress.clone())),
        });
    }

    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.shared.settings.clone();
        change(&mut settings);
        self.set_settings(settings);
    }

    pub(super) fn set_settings(&mut self, settings: Settings) {
        if settings != self.shared.settings {
            self.shared.settings = settings.clone();
            self.save(Change::Settings(settings));
            if !self.may_speak() {
                self.narrator.stop();
            }
        }
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Open(screen) => self.go_to(screen),
            Request::CloseScreen => self.close_screen(),
            Request::Toast(toast) => self.toaster.show(toast, self.shared.time.monotonic),
            Request::HideToast => _ = self.toaster.hide(),
            Request::Sound(cue) => {
                if matches!(cue, Cue::Move | Cue::Capture) && self.screen() != Screen::Rules {
                    self.effects.push(Effect::Vibrate);
                }
                if self.shared.settings.sound {
                    let theme = self.theme().id();
                    self.effects.push(Effect::Sound(Sound::Effect { theme, cue }));
                }
            }
            Request::Search(job) => {
                self.effects.extend(self.searches.start(job).map(Effect::Search))
            }
            Request::StopSearch(lane) => {
                self.effects.extend(self.searches.stop(lane).map(Effect::Search));
            }
            Request::Save(change) => self.save(change),
            Request::SaveSettings(settings) => self.set_settings(*settings),
            Request::SaveProgress => {
                self.save_progress_of(self.roster.players.current);
                self.count_towards_backup();
            }
            Request::NoteMistake(lesson) => {
                self.roster.progress_mut().add_mistakes(lesson, 1);
                self.save_progress_of(self.roster.players.current);
            }
            Request::KeepMistakes(problems) => self.keep_mistakes(&problems),
            Request::SaveGame(record) => self.save_game(record),
            Request::PickFiles(purpose) => self.transfers.pick(purpose, &mut self.shared.env()),
            Request::Server(request) => _ = self.online.send(request, &mut self.shared.env()),
            Request::SyncHomework => self.sync_homework(),
            Request::OnlineGame(game) => self.follow_online_game(*game),
            Request::MoveFailed { refused } => {
                if let Some(game) = &mut self.game {
                    game.move_failed(refused);
                }
            }
            Request::LeaveOnlineGame => {
                self.close_online_game();
                self.go_to(Screen::Online);
            }
            Request::FirstProfile(id) => self.carry_on_as(id),
            Request::GuestClaimed(id) => {
                self.give_open_game_to(id);
                self.accept_rewards();
                self.online.give_guests_sign_in(id, &mut self.shared.env());
            }
            Request::ForgetSignIn(id) => {
                self.online.set_token(Some(id), None, &mut self.shared.env())
            }
            Request::Effect(effect) => self.effects.push(effect),
        }
    }
}
