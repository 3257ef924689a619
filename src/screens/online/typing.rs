//! Addresses, names, passwords and messages, asked for one at a time.

use super::{ask, complain, reconnect};
use crate::online::Address;
use crate::screens::models::one_line;
use crate::screens::shell::Shell;
use shashka_protocol::{PlayerId, Request, limits, passwords};
use shashka_ui::{Asking, Online, OnlineError, Prompt, Screen};
use slint::ComponentHandle;

/// What a password is wanted for, with the answer that came before it.
pub enum PasswordUse {
    LogIn(String),
    Register(String),
    ChangePassword(String),
    DeleteAccount,
    /// This one needs only the club's code.
    EnterAsGuest,
}

pub fn begin(shell: &mut Shell, purpose: PasswordUse) {
    let joins = matches!(purpose, PasswordUse::Register(_) | PasswordUse::EnterAsGuest);
    shell.online.purpose = Some(purpose);
    if joins && shell.context.online.as_ref().is_some_and(|session| session.policy.club_code) {
        prompt(
            shell,
            Asking::ClubCode,
            shell.online.club_code.as_deref().unwrap_or_default(),
            None,
        );
    } else {
        go_on(shell);
    }
}

fn go_on(shell: &mut Shell) {
    match shell.online.purpose {
        Some(PasswordUse::EnterAsGuest) => {
            ask(shell, Request::Guest { club_code: shell.online.club_code.clone() })
        }
        Some(PasswordUse::LogIn(_) | PasswordUse::Register(_)) => {
            prompt(shell, Asking::AccountName, "", None)
        }
        _ => prompt(shell, Asking::Password, "", None),
    }
}

pub fn answer(shell: &mut Shell, text: &str) {
    let asked = shell.context.ui.global::<Prompt>().get_asking();
    shell.context.ui.global::<Prompt>().set_asking(Asking::Nothing);
    let (line, player) = (one_line(text), shell.online.player.unwrap_or(PlayerId(0)));
    let request = match asked {
        Asking::About => Request::SetAbout { text: line },
        _ if text.is_empty() => return,
        Asking::AccountName | Asking::Password | Asking::NewPassword => {
            return go_further(shell, asked, text);
        }
        _ if line.is_empty() => return,
        Asking::ClubCode => {
            shell.online.club_code = Some(line);
            return go_on(shell);
        }
        Asking::Address => match Address::parse(&line) {
            Some(address) => return set_address(shell, address.to_string()),
            None => return prompt(shell, asked, text, Some(OnlineError::BadAddress)),
        },
        Asking::Code => Request::Join { code: line.replace([' ', '-'], "") },
        Asking::FindPlayer => Request::Find { name: line },
        Asking::Message => Request::Say { player, text: line },
        Asking::Report => Request::Report { player, text: line },
        _ => Request::Sign { text: line },
    };
    ask(shell, request);
}

/// Says why it failed. What was typed for it comes back to be mended, but for a password.
pub fn ask_again(shell: &mut Shell, request: Request, trouble: OnlineError) {
    let (asking, text) = match request {
        Request::Register { club_code, .. } if trouble == OnlineError::ClubCode => {
            shell.online.purpose = Some(PasswordUse::Register(String::new()));
            (Asking::ClubCode, club_code.unwrap_or_default())
        }
        Request::Guest { club_code } if trouble == OnlineError::ClubCode => {
            shell.online.purpose = Some(PasswordUse::EnterAsGuest);
            (Asking::ClubCode, club_code.unwrap_or_default())
        }
        Request::Register { name, .. } if trouble != OnlineError::BadPassword => {
            shell.online.purpose = Some(PasswordUse::Register(String::new()));
            (Asking::AccountName, name)
        }
        Request::LogIn { name, .. } if trouble == OnlineError::WrongPassword => {
            shell.online.purpose = Some(PasswordUse::LogIn(String::new()));
            (Asking::AccountName, name)
        }
        Request::Join { code } => (Asking::Code, code),
        Request::Find { name } => (Asking::FindPlayer, name),
        Request::Say { player, text } if Some(player) == shell.online.player => {
            (Asking::Message, text)
        }
        Request::Report { player, text } if Some(player) == shell.online.player => {
            (Asking::Report, text)
        }
        Request::SetAbout { text } => (Asking::About, text),
        Request::Sign { text } => (Asking::Entry, text),
        _ => return complain(&shell.context, trouble),
    };
    let is_free = shell.context.ui.global::<Prompt>().get_asking() == Asking::Nothing;
    match is_free && shell.screen() != Screen::Game {
        true => prompt(shell, asking, &text, Some(trouble)),
        false => complain(&shell.context, trouble),
    }
}

pub fn set_address(shell: &mut Shell, address: String) {
    // The same server in another spelling keeps its sign-ins.
    if address.is_empty()
        || Address::parse(&address) != Address::parse(shell.context.access.address())
    {
        shell.online.club_code = None;
        shell.context.access.set_address(address);
    }
    shell.context.store.save_access(&shell.context.access);
    reconnect(shell);
    shell.open(Screen::Online);
}

fn go_further(shell: &mut Shell, asked: Asking, text: &str) {
    let (name, password) = (one_line(text), text.to_owned());
    let me = shell.context.online.as_ref().and_then(|session| session.known.me.as_ref());
    let owner = match &shell.online.purpose {
        Some(PasswordUse::Register(name)) => name,
        _ => me.map_or("", |me| &me.player.name),
    };
    if asked == Asking::NewPassword && passwords::is_weak(text, owner) {
        return prompt(shell, asked, text, Some(OnlineError::BadPassword));
    }
    let (purpose, next) = match (shell.online.purpose.take(), asked) {
        (Some(PasswordUse::Register(_)), Asking::AccountName)
            if !limits::NAME.contains(&name.chars().count()) =>
        {
            return ask_again(
                shell,
                Request::Register { name, password: String::new(), club_code: None, device: None },
                OnlineError::BadName,
            );
        }
        (Some(PasswordUse::Register(_)), Asking::AccountName) => {
            (PasswordUse::Register(name), Asking::NewPassword)
        }
        (Some(PasswordUse::LogIn(_)), Asking::AccountName) => {
            (PasswordUse::LogIn(name), Asking::Password)
        }
        (Some(PasswordUse::ChangePassword(_)), Asking::Password) => {
            (PasswordUse::ChangePassword(password), Asking::NewPassword)
        }
        (Some(PasswordUse::Register(name)), _) => {
            let (club_code, device) =
                (shell.online.club_code.clone(), Some(shell.context.access.device()));
            return ask(shell, Request::Register { name, password, club_code, device });
        }
        (Some(PasswordUse::LogIn(name)), _) => {
            let device = Some(shell.context.access.device());
            return ask(shell, Request::LogIn { name, password, device });
        }
        (Some(PasswordUse::ChangePassword(old)), _) => {
            return ask(shell, Request::ChangePassword { old, new: password });
        }
        (Some(PasswordUse::DeleteAccount), _) => {
            return ask(shell, Request::DeleteAccount { password });
        }
        (None | Some(PasswordUse::EnterAsGuest), _) => return,
    };
    shell.online.purpose = Some(purpose);
    prompt(shell, next, "", None);
}

fn prompt(shell: &Shell, asking: Asking, text: &str, trouble: Option<OnlineError>) {
    let (ui, prompt) = (&shell.context.ui, shell.context.ui.global::<Prompt>());
    prompt.invoke_ask(asking, text.into());
    prompt.set_complaint(
        trouble.map(|it| ui.global::<Online>().invoke_explain(it)).unwrap_or_default(),
    );
}
