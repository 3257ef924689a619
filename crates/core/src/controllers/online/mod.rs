//! The screens of a server: its lobby, its people, and the player's account.

mod actions;
mod classes;
mod events;
mod games;
mod typing;

pub use actions::OnlineAction;
pub use classes::WatchedGame;

use super::request::Env;
use crate::navigation::{Screen, Toast};
use crate::online::{
    Access, Address, Connection, OnlineError, Session, SessionState, WebPage, terms,
};
use crate::play::ProfileId;
use crate::ports::Effect;
use crate::ports::storage::Change;
use games::Filed;
use shashka_protocol::{
    ClassId, ClassRequest, GameId, PlayerId, Request as ServerRequest, TournamentId,
};
use std::time::Duration;
use typing::SignInStep;

/// A server does not say who comes and goes, so the screen in view asks this often.
const REFRESH: Duration = Duration::from_secs(5);
/// A screen with clocks on it is drawn this often.
const REDRAW: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnlineTab {
    #[default]
    Play,
    Friends,
    Ranking,
}

#[derive(Default)]
pub struct OnlineController {
    pub access: Access,
    pub page: WebPage,
    /// There is a session only while an online screen or game is open.
    pub session: Option<Session>,
    connection_id: u64,
    /// The profile that the session is for.
    profile: Option<ProfileId>,
    pub tab: OnlineTab,
    /// The player whose page or messages are in view.
    pub player: Option<PlayerId>,
    /// The class and the tournament in view, and the game if only one is watched.
    pub class: Option<ClassId>,
    pub tournament: Option<TournamentId>,
    pub game: Option<GameId>,
    pub tournament_heard_at: Duration,
    pub watched: Vec<WatchedGame>,
    /// The games that the server does not let this player watch.
    pub hidden_games: Vec<GameId>,
    refresh_at: Option<Duration>,
    class_asked_at: Duration,
    sign_in: Option<SignInStep>,
    /// The club's code, as it was last typed.
    club_code: Option<String>,
    filed: Vec<Filed>,
    /// The game that the player has left, even if the server does not know yet.
    walked_out: Option<GameId>,
}

impl OnlineController {
    pub fn new(mut access: Access, page: WebPage) -> Self {
        if let Some(server) = &page.server {
            access.set_address(server.to_string());
        }
        Self { access, page, ..Self::default() }
    }

    pub fn address(&self) -> Option<Address> {
        self.page.server.clone().or_else(|| Address::parse(self.access.address()))
    }

    pub fn is_signed_in(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.stage == SessionState::Inside)
    }

    /// When the screen in view is next to be refreshed.
    pub fn deadline(&self) -> Option<Duration> {
        self.refresh_at
    }

    /// Connects or disconnects, to suit the screen in view.
    pub fn follow_screen(&mut self, profile: Option<ProfileId>, in_game: bool, env: &mut Env) {
        // Homework is not behind the grown-ups' lock, so it makes no connection while there is one.
        let may_connect = self.access.token(profile).is_some() && env.settings.lock.is_none();
        let reports_homework =
            env.screen == Screen::Homework && (may_connect || self.session.is_some());
        // A pupil who looks at the last game between two rounds must not miss the next.
        let is_between_games =
            matches!(env.screen, Screen::Study | Screen::Exercise | Screen::Editor)
                && self.has_tournament_under_way();
        if !env.screen.needs_server() && !in_game && !reports_homework && !is_between_games {
            self.disconnect(env);
        } else if self.session.is_none() {
            self.profile = profile;
            self.connect(env);
        }
        self.refresh(env);
    }

    /// Asks the server again for what is in view.
    pub fn refresh(&mut self, env: &mut Env) {
        let is_wanted = env.screen.needs_server() && self.session.is_some();
        let has_clocks = matches!(env.screen, Screen::Wall | Screen::ClassTournament);
        self.refresh_at =
            is_wanted.then_some(env.now() + if has_clocks { REDRAW } else { REFRESH });
        self.subscribe(env);
        let shows_class = matches!(env.screen, Screen::Class | Screen::Pupil)
            || env.screen.is_about_class() && self.shown_class().is_none()
            || env.screen == Screen::ClassTournament
                && self.is_coach()
                && env.now() >= self.class_asked_at + REFRESH;
        if let Some(class) = self.class.filter(|&id| {
            shows_class && self.me().is_some_and(|me| me.classes.iter().any(|it| it.id == id))
        }) {
            self.class_asked_at = env.now();
            self.send(ServerRequest::Class(ClassRequest::Class { class }), env);
        }
        let request = match (env.screen, self.player) {
            _ if !self.is_signed_in() => return,
            (Screen::Online, _) if self.tab == OnlineTab::Ranking => {
                ServerRequest::Ranking { variant: terms(env.settings).variant }
            }
            (Screen::Online, _) => ServerRequest::Online,
            (Screen::OnlinePlayer, Some(player)) => ServerRequest::Page { player },
            (Screen::Chat, Some(player)) => ServerRequest::Chat { player },
            (Screen::Pupil, Some(player)) => {
                ServerRequest::Class(ClassRequest::PupilGames { player })
            }
            (Screen::Guestbook, _) => ServerRequest::Guestbook,
            _ => return,
        };
        self.send(request, env);
    }

    /// Returns false if there is no connection.
    pub fn send(&mut self, request: ServerRequest, env: &mut Env) -> bool {
        let sent = self.session.as_mut().is_some_and(|session| session.ask(request));
        self.flush(env);
        sent
    }

    /// Sends what the player has asked for, which never fails in silence.
    pub fn ask(&mut self, request: ServerRequest, env: &mut Env) {
        if !self.send(request.clone(), env) {
            self.ask_again(request, OnlineError::NO_CONNECTION, env);
        }
    }

    pub fn give_guests_sign_in(&mut self, id: ProfileId, env: &mut Env) {
        if let token @ Some(_) = self.access.token(None) {
            self.access.set_token(Some(id), token);
            self.access.set_playing(Some(id), self.access.is_playing(None));
            self.set_token(None, None, env);
        }
    }

    pub fn set_token(&mut self, profile: Option<ProfileId>, token: Option<String>, env: &mut Env) {
        self.access.set_token(profile, token);
        self.save_access(env);
    }

    /// This is saved, so that Home can lead back to the game after a restart.
    fn set_playing(&mut self, playing: bool, env: &mut Env) {
        if self.access.set_playing(self.profile, playing) {
            self.save_access(env);
        }
    }

    fn save_access(&self, env: &mut Env) {
        env.save(Change::Access(self.access.clone()));
    }

    fn connect(&mut self, env: &mut Env) {
        self.disconnect(env);
        let Some(address) = self.address() else { return };
        let known = self.access.certificate.as_ref();
        let certificate = known.and_then(|it| hex::FromHex::from_hex(it).ok());
        self.watched.clear();
        self.connection_id += 1;
        self.session = Some(Session::new(self.access.token(self.profile)));
        env.effect(Effect::Connect(Connection { id: self.connection_id, address, certificate }));
        self.refresh(env);
    }

    fn disconnect(&mut self, env: &mut Env) {
        if self.session.take().is_some() {
            env.effect(Effect::Disconnect);
        }
    }

    fn flush(&mut self, env: &mut Env) {
        for ask in self.session.iter_mut().flat_map(Session::take_outgoing) {
            env.effect(Effect::Send(ask));
        }
    }
}

fn show_error(error: OnlineError, env: &mut Env) {
    env.toast(Toast::OnlineError(error));
}
