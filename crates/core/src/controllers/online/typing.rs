//! Addresses, names, passwords and messages, asked for one at a time.

use super::{OnlineController, show_error};
use crate::controllers::request::{Env, Request};
use crate::navigation::{Modal, OnlineText, Prompt, PromptError, PromptKind, Screen};
use crate::online::{Address, OnlineError};
use crate::random::Random;
use crate::texts::one_line;
use shashka_protocol::{PlayerId, Refusal, Request as ServerRequest, limits, passwords};

/// What a run of prompts is for, with the name or the old password once that has been typed.
pub enum SignInStep {
    EnterAsGuest,
    LogIn(Option<String>),
    Register(Option<String>),
    ChangePassword(Option<String>),
    DeleteAccount,
}

impl OnlineController {
    /// What a prompt holds when it opens.
    pub fn current_text(&self, asking: OnlineText) -> String {
        let me = self.session.as_ref().and_then(|session| session.known.me.as_ref());
        match asking {
            OnlineText::About => me.map(|me| one_line(&me.about)),
            OnlineText::Address => Address::parse(self.access.address()).map(|it| it.to_string()),
            _ => None,
        }
        .unwrap_or_default()
    }

    pub fn answer(&mut self, asked: OnlineText, text: &str, random: &mut Random, env: &mut Env) {
        let (line, player) = (one_line(text), self.player.unwrap_or(PlayerId(0)));
        let request = match asked {
            OnlineText::About => ServerRequest::SetAbout { text: line },
            _ if text.is_empty() => return,
            OnlineText::Password | OnlineText::NewPassword => {
                return self.answer_password(asked, text.into(), random, env);
            }
            _ if line.is_empty() => return,
            OnlineText::AccountName => return self.answer_name(line, env),
            OnlineText::ClubCode => {
                self.club_code = Some(line);
                return self.ask_who(env);
            }
            OnlineText::Address => {
                return match Address::parse(&line) {
                    Some(address) => self.set_address(address.to_string(), env),
                    None => prompt(asked, text, Some(OnlineError::BadAddress), env),
                };
            }
            OnlineText::SignInCode => ServerRequest::LogInWithCode { code: line },
            OnlineText::GameCode => ServerRequest::Join { code: line.replace([' ', '-'], "") },
            OnlineText::FindPlayer => ServerRequest::Find { name: line },
            OnlineText::Message => ServerRequest::Say { player, text: line },
            OnlineText::Report => ServerRequest::Report { player, text: line },
            OnlineText::GuestbookEntry => ServerRequest::Sign { text: line },
        };
        self.ask(request, env);
    }

    pub(super) fn begin(&mut self, step: SignInStep, env: &mut Env) {
        if self.page.is_exposed && !matches!(step, SignInStep::EnterAsGuest) {
            return show_error(OnlineError::Refused(Refusal::Unencrypted), env);
        }
        let joins = matches!(step, SignInStep::Register(_) | SignInStep::EnterAsGuest);
        self.sign_in = Some(step);
        if joins && self.session.as_ref().is_some_and(|session| session.policy.club_code) {
            prompt(OnlineText::ClubCode, self.club_code.as_deref().unwrap_or_default(), None, env);
        } else {
            self.ask_who(env);
        }
    }

    /// Says why a request failed. What was typed for it comes back to be mended, unless it is a
    /// password.
    pub(super) fn ask_again(&mut self, request: ServerRequest, error: OnlineError, env: &mut Env) {
        let why = if let OnlineError::Refused(why) = error { Some(why) } else { None };
        let (asking, text) = match request {
            ServerRequest::Register { club_code, .. } if why == Some(Refusal::ClubCode) => {
                self.sign_in = Some(SignInStep::Register(None));
                (OnlineText::ClubCode, club_code.unwrap_or_default())
            }
            ServerRequest::Guest { club_code } if why == Some(Refusal::ClubCode) => {
                self.sign_in = Some(SignInStep::EnterAsGuest);
                (OnlineText::ClubCode, club_code.unwrap_or_default())
            }
            ServerRequest::Register { name, .. } if why != Some(Refusal::BadPassword) => {
                self.sign_in = Some(SignInStep::Register(None));
                (OnlineText::AccountName, name)
            }
            ServerRequest::LogIn { name, .. } if why == Some(Refusal::WrongPassword) => {
                self.sign_in = Some(SignInStep::LogIn(None));
                (OnlineText::AccountName, name)
            }
            ServerRequest::LogInWithCode { code } => (OnlineText::SignInCode, code),
            ServerRequest::Join { code } => (OnlineText::GameCode, code),
            ServerRequest::Find { name } => (OnlineText::FindPlayer, name),
            ServerRequest::Say { player, text } if Some(player) == self.player => {
                (OnlineText::Message, text)
            }
            ServerRequest::Report { player, text } if Some(player) == self.player => {
                (OnlineText::Report, text)
            }
            ServerRequest::SetAbout { text } => (OnlineText::About, text),
            ServerRequest::Sign { text } => (OnlineText::GuestbookEntry, text),
            request => return self.class_request_failed(request, error, env),
        };
        if env.modals.prompt().is_none() && env.screen != Screen::Game {
            prompt(asking, &text, Some(error), env);
        } else {
            show_error(error, env);
        }
    }

    pub(super) fn set_address(&mut self, address: String, env: &mut Env) {
        // The same server in another spelling keeps its sign-ins.
        if address.is_empty() || Address::parse(&address) != Address::parse(self.access.address()) {
            self.club_code = None;
            self.access.set_address(address);
        }
        self.save_access(env);
        self.connect(env);
        env.request(Request::Open(Screen::Online));
    }

    /// Asks the first question after any club code.
    fn ask_who(&mut self, env: &mut Env) {
        match self.sign_in {
            Some(SignInStep::EnterAsGuest) => {
                self.ask(ServerRequest::Guest { club_code: self.club_code.clone() }, env);
            }
            Some(SignInStep::LogIn(_) | SignInStep::Register(_)) => {
                prompt(OnlineText::AccountName, "", None, env);
            }
            _ => prompt(OnlineText::Password, "", None, env),
        }
    }

    fn answer_name(&mut self, name: String, env: &mut Env) {
        match &mut self.sign_in {
            Some(SignInStep::Register(_)) if !limits::NAME.contains(&name.chars().count()) => {
                let error = OnlineError::Refused(Refusal::BadName);
                prompt(OnlineText::AccountName, &name, Some(error), env);
            }
            Some(SignInStep::Register(typed)) => {
                *typed = Some(name);
                prompt(OnlineText::NewPassword, "", None, env);
            }
            Some(SignInStep::LogIn(typed)) => {
                *typed = Some(name);
                prompt(OnlineText::Password, "", None, env);
            }
            _ => {}
        }
    }

    fn answer_password(
        &mut self,
        asked: OnlineText,
        password: String,
        random: &mut Random,
        env: &mut Env,
    ) {
        let me = self.session.as_ref().and_then(|session| session.known.me.as_ref());
        let owner = match &self.sign_in {
            Some(SignInStep::Register(Some(name))) => name,
            _ => me.map_or("", |me| &me.player.name),
        };
        if asked == OnlineText::NewPassword && passwords::is_weak(&password, owner) {
            return prompt(asked, &password, Some(OnlineError::Refused(Refusal::BadPassword)), env);
        }
        let mut device = || Some(self.access.device(random.secret()));
        let request = match self.sign_in.take() {
            Some(SignInStep::Register(Some(name))) => {
                let club_code = self.club_code.clone();
                ServerRequest::Register { name, password, club_code, device: device() }
            }
            Some(SignInStep::LogIn(Some(name))) => {
                ServerRequest::LogIn { name, password, device: device() }
            }
            Some(SignInStep::ChangePassword(None)) => {
                self.sign_in = Some(SignInStep::ChangePassword(Some(password)));
                return prompt(OnlineText::NewPassword, "", None, env);
            }
            Some(SignInStep::ChangePassword(Some(old))) => {
                ServerRequest::ChangePassword { old, new: password }
            }
            Some(SignInStep::DeleteAccount) => ServerRequest::DeleteAccount { password },
            _ => return,
        };
        self.ask(request, env);
    }
}

pub(super) fn prompt(asking: OnlineText, text: &str, error: Option<OnlineError>, env: &mut Env) {
    let prompt = Prompt::new(PromptKind::Online(asking), text);
    env.modals.open(Modal::Prompt(Prompt { error: error.map(PromptError::Online), ..prompt }));
}
