//! Following a class, a tournament and other people's games on the server.

use super::{OnlineController, show_error};
use crate::club::cards_sheet;
use crate::controllers::request::{Env, Request};
use crate::navigation::{
    ClubDialog, ClubText, Modal, Prompt, PromptError, PromptKind, Screen, Toast,
};
use crate::online::{OnlineError, RemoteGame, SessionState};
use crate::ports::files::{Picture, Purpose};
use shashka_protocol::{
    Card, Class, ClassRequest, CoachRequest, Game, GameId, Me, Pupil, Refusal,
    Request as ServerRequest, TournamentState, limits,
};
use shashka_tournament::Stage;
use std::time::Duration;

pub struct WatchedGame {
    pub game: RemoteGame,
    pub heard_at: Duration,
}

impl OnlineController {
    pub fn me(&self) -> Option<&Me> {
        self.session.as_ref()?.known.me.as_ref()
    }

    pub fn is_coach(&self) -> bool {
        self.me().is_some_and(|me| me.coach)
    }

    pub fn shown_class(&self) -> Option<&Class> {
        self.session.as_ref()?.known.classes.iter().find(|it| Some(it.id) == self.class)
    }

    pub fn shown_pupil(&self) -> Option<&Pupil> {
        self.shown_class()?.pupils.iter().find(|it| Some(it.player.id) == self.player)
    }

    pub fn shown_tournament(&self) -> Option<&TournamentState> {
        self.session.as_ref()?.known.tournament.as_ref().filter(|it| Some(it.id) == self.tournament)
    }

    /// Whether a round may call this pupil to a board.
    pub(super) fn has_tournament_under_way(&self) -> bool {
        let classes = self.session.iter().flat_map(|it| &it.known.classes);
        let mut stages = classes.flat_map(|it| &it.tournaments).map(|it| it.stage);
        !self.is_coach() && stages.any(|it| !matches!(it, Stage::Entering | Stage::Finished))
    }

    /// Has the server send what the screen in view shows live, and nothing else.
    pub(super) fn subscribe(&mut self, env: &mut Env) {
        let follow = |tournament, boards| {
            ServerRequest::Class(ClassRequest::FollowTournament { tournament, boards })
        };
        let wanted = match (env.screen, self.game, self.tournament) {
            (Screen::Wall, Some(game), _) => Some(ServerRequest::Watch { game }),
            (Screen::Wall, None, Some(tournament)) => Some(follow(tournament, true)),
            (Screen::ClassTournament, _, Some(tournament)) => Some(follow(tournament, false)),
            _ => None,
        };
        let Some(session) = self.session.as_mut().filter(|it| it.stage == SessionState::Inside)
        else {
            return;
        };
        if session.subscribe(wanted) {
            self.watched.clear();
            self.hidden_games.clear();
            self.flush(env);
        }
    }

    pub(super) fn keep_watched(&mut self, report: Game, env: &mut Env) {
        let Some(game) = RemoteGame::watched(report, env.language) else { return };
        self.watched.retain(|it| it.game.report.id != game.report.id);
        self.watched.insert(0, WatchedGame { game, heard_at: env.now() });
        self.watched.truncate(limits::ROWS);
    }

    pub(super) fn hide(&mut self, game: GameId) {
        self.watched.retain(|it| it.game.report.id != game);
        self.hidden_games.insert(0, game);
        self.hidden_games.truncate(limits::ROWS);
    }

    pub(super) fn print_cards(&self, page: &str, cards: &[Card], env: &mut Env) {
        let Some(class) = self.shown_class().filter(|_| !cards.is_empty()) else { return };
        let sheet = cards_sheet(&class.name, (page, self.access.address()), cards, env.language);
        env.request(Request::PickFiles(Purpose::SavePicture(Box::new(Picture::Cards(sheet)))));
    }

    /// A card's QR code has opened the page. Someone who is signed in already stays so.
    pub(super) fn use_card(&mut self, env: &mut Env) {
        if self.session.as_ref().is_some_and(|session| session.is_connected())
            && let Some(code) = self.page.card.take()
            && !self.is_signed_in()
        {
            self.ask(ServerRequest::LogInWithCode { code }, env);
        }
    }

    /// Leaves the page of a class, a pupil or a tournament that the server no longer lists.
    pub(super) fn leave_what_is_gone(&self, env: &mut Env) {
        let is_member =
            self.me().is_some_and(|me| me.classes.iter().any(|it| Some(it.id) == self.class));
        let lists_tournament =
            |class: &Class| class.tournaments.iter().any(|it| Some(it.id) == self.tournament);
        let screen = match (env.screen, self.shown_class()) {
            (Screen::Wall, _) if self.game.is_some() => return,
            (screen, _) if !screen.is_about_class() || screen == Screen::Classes => return,
            _ if !is_member && self.is_coach() => Screen::Classes,
            _ if !is_member => Screen::Online,
            (Screen::Pupil, Some(_)) if self.shown_pupil().is_none() => Screen::Class,
            (Screen::ClassTournament | Screen::Wall, Some(class)) if !lists_tournament(class) => {
                Screen::Class
            }
            _ => return,
        };
        env.request(Request::Open(screen));
    }

    pub(super) fn open_own_class(&mut self, env: &mut Env) {
        if let Some(class) = self.me().and_then(|me| me.classes.last()) {
            self.class = Some(class.id);
            env.request(Request::Open(Screen::Class));
        }
    }

    pub(super) fn coach_done(&mut self, request: &CoachRequest, env: &mut Env) {
        use CoachRequest::{AssignHomework, CancelCards, MakeClass, OpenTournament};
        match (request, env.screen) {
            (MakeClass { .. }, Screen::Classes) => self.open_own_class(env),
            (OpenTournament { .. }, Screen::NewClassTournament) => {
                self.tournament =
                    self.shown_class().and_then(|it| it.tournaments.first()).map(|it| it.id);
                env.request(Request::CloseScreen);
                env.request(Request::Open(Screen::ClassTournament));
            }
            (AssignHomework { .. }, Screen::NewHomework) => env.request(Request::CloseScreen),
            (CoachRequest::RenewClassCode { .. }, Screen::Class) if env.modals.top().is_none() => {
                env.modals.open(Modal::Club(ClubDialog::ClassMenu));
            }
            (CancelCards { .. }, _) => env.toast(Toast::Said("club.cards-cancelled")),
            _ => {}
        }
    }

    /// What was typed for a request that failed comes back to be mended. Of a list of names, only
    /// those that were refused do.
    pub(super) fn class_request_failed(
        &mut self,
        request: ServerRequest,
        error: OnlineError,
        env: &mut Env,
    ) {
        use ServerRequest::{Class, Coach};
        let (asking, mut text) = match request {
            Coach(CoachRequest::MakeClass { name }) => (ClubText::ClassName, name),
            Coach(CoachRequest::AddPupil { name, .. }) => (ClubText::Pupils, name),
            Coach(CoachRequest::RenamePupil { name, .. }) => (ClubText::PupilName, name),
            Coach(CoachRequest::AnswerEntry { number, text }) => (ClubText::Answer(number), text),
            Class(ClassRequest::JoinClass { code }) => (ClubText::ClassCode, code),
            Coach(CoachRequest::BanPupil { .. })
                if error == OnlineError::Refused(Refusal::SwitchedOff) =>
            {
                return env.toast(Toast::Said("club.error.operators-ban"));
            }
            _ => return show_error(error, env),
        };
        match env.modals.prompt() {
            Some(open)
                if open.kind == PromptKind::Club(ClubText::Pupils)
                    && asking == ClubText::Pupils =>
            {
                text = format!("{}, {text}", open.text);
            }
            None if env.screen != Screen::Game => {}
            _ => return show_error(error, env),
        }
        let prompt = Prompt::new(PromptKind::Club(asking), text);
        let error = match (asking, error) {
            (ClubText::Pupils, OnlineError::Refused(Refusal::BadName)) => {
                PromptError::Said("club.error.pupil-names")
            }
            _ => PromptError::Online(error),
        };
        env.modals.open(Modal::Prompt(prompt.with_error(error)));
    }
}
