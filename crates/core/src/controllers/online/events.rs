//! What follows from each thing that the server says.

use super::{OnlineController, OnlineTab, show_error};
use crate::controllers::request::{Env, Request};
use crate::navigation::{Modal, Screen, Toast};
use crate::online::{OnlineError, SessionEvent, SessionState, Signal, player_name};
use crate::texts::Language;
use shashka_protocol::{ClassRequest, GameId, Photo, Refusal, Request as ServerRequest};
use shashka_synth::Cue;

impl OnlineController {
    /// `game` is the online game that is open. Returns whether the news may concern it.
    pub fn receive(
        &mut self,
        (connection, signal): (u64, Signal),
        game: Option<GameId>,
        language: &Language,
        env: &mut Env,
    ) -> bool {
        let session = self.session.as_mut().filter(|_| connection == self.connection_id);
        let Some(session) = session else { return false };
        let (before, events) = (session.stage, session.receive(signal));
        let stage = session.stage;
        self.flush(env);
        let concerns_game = events.iter().any(|event| !matches!(event, SessionEvent::Done(_)));
        for event in events {
            self.follow(event, game, language, env);
        }
        let is_out =
            matches!(stage, SessionState::Outside | SessionState::TurnedAway(Refusal::Banned));
        if stage != before && is_out && !matches!(env.screen, Screen::Online | Screen::Homework) {
            env.request(Request::LeaveOnlineGame);
        } else if stage != before {
            self.refresh(env);
        }
        self.use_card(env);
        concerns_game || stage != before
    }

    pub fn set_photo(&mut self, photo: Option<Photo>, env: &mut Env) {
        match photo {
            None => show_error(OnlineError::Refused(Refusal::BadPhoto), env),
            photo => self.ask(ServerRequest::SetPhoto { photo }, env),
        }
    }

    fn follow(
        &mut self,
        event: SessionEvent,
        game: Option<GameId>,
        language: &Language,
        env: &mut Env,
    ) {
        match event {
            SessionEvent::Token(token) => self.set_token(self.profile, token, env),
            SessionEvent::Certificate(shown) => {
                let shown = Some(hex::encode(shown));
                if self.access.certificate != shown {
                    self.access.certificate = shown;
                    self.save_access(env);
                }
            }
            SessionEvent::Game(report) => self.on_game_report(*report, game, language, env),
            SessionEvent::Done(request) => self.done(&request, game, env),
            SessionEvent::Refused(request, why) => self.failed(request, Some(why), game, env),
            SessionEvent::Unanswered(request) => self.failed(request, None, game, env),
            // The result dialog tells of a rematch itself.
            SessionEvent::Invited(id) if game.is_some_and(|game| game.0 == id.0) => {}
            SessionEvent::Invited(_) => {
                env.sound(Cue::Star);
                if env.screen != Screen::Online || self.tab != OnlineTab::Play {
                    env.toast(Toast::Invited);
                }
            }
            SessionEvent::SignInCode(code, seconds) if env.screen == Screen::Account => {
                env.modals.open(Modal::SignInCode(code, seconds / 60));
            }
            SessionEvent::SignInCode(..) => {}
            SessionEvent::Membership => {
                env.request(Request::SyncHomework);
                self.leave_what_is_gone(env);
            }
            SessionEvent::Cards(page, cards) => self.print_cards(&page, &cards, env),
            SessionEvent::Tournament => self.tournament_heard_at = env.now(),
            SessionEvent::WatchEnded(game) => self.hide(game),
            SessionEvent::Declined(by) => env.toast(Toast::Declined(player_name(&by, language))),
            SessionEvent::Messaged if env.screen == Screen::Chat => self.refresh(env),
            SessionEvent::Messaged if env.screen == Screen::Game => {}
            SessionEvent::Messaged => env.toast(Toast::Messaged),
        }
    }

    fn done(&mut self, request: &ServerRequest, game: Option<GameId>, env: &mut Env) {
        match request {
            ServerRequest::Resume { .. } => match game {
                Some(game) => _ = self.send(ServerRequest::Look { game }, env),
                // A game in progress would have arrived by now.
                None => self.set_playing(false, env),
            },
            ServerRequest::Find { .. } if env.screen == Screen::Online => {
                let page = self.session.as_ref().and_then(|it| it.known.page.as_ref());
                self.player = page.map(|page| page.contact.player.id);
                env.request(Request::Open(Screen::OnlinePlayer));
            }
            ServerRequest::Invite { .. } if env.screen == Screen::OnlinePlayer => {
                self.tab = OnlineTab::Play;
                env.request(Request::Open(Screen::Online));
            }
            ServerRequest::LogInWithCode { .. }
                if self.me().is_some_and(|me| me.card) && env.screen == Screen::Online =>
            {
                self.open_own_class(env);
            }
            ServerRequest::Class(ClassRequest::JoinClass { .. })
                if env.screen == Screen::Account =>
            {
                self.open_own_class(env)
            }
            ServerRequest::Coach(request) => self.coach_done(request, env),
            ServerRequest::Report { .. } => env.toast(Toast::Reported),
            ServerRequest::ChangePassword { .. } => env.toast(Toast::PasswordChanged),
            ServerRequest::DeleteAccount { .. } => env.toast(Toast::AccountDeleted),
            _ => {}
        }
    }

    /// Handles a request that failed. No refusal means that the connection dropped.
    fn failed(
        &mut self,
        request: ServerRequest,
        why: Option<Refusal>,
        open_game: Option<GameId>,
        env: &mut Env,
    ) {
        use ServerRequest::{
            Chat, Guestbook, Hello, Look, Move, Online, Page, Ranking, Resume, Seen,
        };
        let error = why.map_or(OnlineError::NO_CONNECTION, OnlineError::Refused);
        match (&request, why) {
            (Move { .. }, _) => {
                env.request(Request::MoveFailed { refused: why.is_some() });
                if why.is_some_and(|why| why != Refusal::GameOver) {
                    show_error(error, env);
                }
            }
            (Page { .. } | Chat { .. }, Some(Refusal::NotFound | Refusal::NotFriends)) => {
                if matches!(env.screen, Screen::OnlinePlayer | Screen::Chat) {
                    env.request(Request::CloseScreen);
                    show_error(error, env);
                }
            }
            (&Look { game }, Some(Refusal::NotFound)) if open_game == Some(game) => {
                env.request(Request::LeaveOnlineGame);
                show_error(error, env);
            }
            (&ServerRequest::Watch { game }, Some(_)) => self.hide(game),
            (ServerRequest::Class(ClassRequest::FollowTournament { .. }), Some(_))
                if env.screen == Screen::ClassTournament =>
            {
                env.request(Request::CloseScreen);
                show_error(error, env);
            }
            // The player did not ask for these, and they are sent again by themselves.
            (Hello { .. } | Look { .. } | Resume { .. } | Seen { .. }, _) => {}
            (Online | Ranking { .. } | Page { .. } | Chat { .. } | Guestbook, _) => {}
            (ServerRequest::Watch { .. } | ServerRequest::Unwatch, _) => {}
            (
                ServerRequest::Class(ClassRequest::Class { .. } | ClassRequest::PupilGames { .. }),
                _,
            ) => {}
            (
                ServerRequest::Class(
                    ClassRequest::FollowTournament { .. } | ClassRequest::ReportHomework(_),
                ),
                _,
            ) => {}
            _ => self.ask_again(request, error, env),
        }
    }
}
