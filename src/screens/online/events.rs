//! What follows from each thing that the server says.

use super::errors::trouble;
use super::{Delivery, ask, complain, draw, games, refresh, typing};
use crate::online::{SessionEvent, Stage};
use crate::screens::game::GameScreen;
use crate::screens::shell::Shell;
use crate::screens::toast;
use shashka_protocol::{Refusal, Request};
use shashka_synth::Cue;
use shashka_ui::{News, Online, OnlineError, OnlineTab, Screen};
use slint::ComponentHandle;

pub fn hear(shell: &mut Shell, delivery: Delivery) {
    let delivery = match delivery {
        Delivery::Network(delivery) => delivery,
        Delivery::Photo(None) => return complain(&shell.context, OnlineError::BadPhoto),
        Delivery::Photo(photo) => return ask(shell, Request::SetPhoto { photo }),
    };
    let Some(session) = &mut shell.context.online else { return };
    let (before, events) = (session.stage, session.hear(delivery));
    let (changed, is_out) = (
        session.stage != before,
        matches!(session.stage, Stage::Outside | Stage::TurnedAway(Refusal::Banned)),
    );
    let concerns_game = changed || events.iter().any(|it| !matches!(it, SessionEvent::Done(_)));
    events.into_iter().for_each(|event| follow(shell, event));
    if changed && is_out && shell.screen() != Screen::Online {
        shell.close_online_game();
        shell.open(Screen::Online);
    } else if changed {
        refresh(shell);
    }
    if concerns_game && shell.online_game().is_some() {
        // The clock runs on the server, whatever is in view here.
        shell.game.iter_mut().for_each(|game| game.send_move(&mut shell.context));
        shell.in_game(GameScreen::advance);
    }
    draw::all(shell);
}

fn follow(shell: &mut Shell, event: SessionEvent) {
    match event {
        SessionEvent::Token(token) => {
            let context = &mut shell.context;
            context.access.set_token(context.players.current, token);
            context.store.save_access(&context.access);
        }
        SessionEvent::Certificate(shown) => {
            let (context, shown) = (&mut shell.context, Some(hex::encode(shown)));
            if context.access.certificate != shown {
                context.access.certificate = shown;
                context.store.save_access(&context.access);
            }
        }
        SessionEvent::Game(report) => games::hear(shell, *report),
        SessionEvent::Done(request) => done(shell, &request),
        SessionEvent::Refused(request, why) => failed(shell, request, Some(why)),
        SessionEvent::Unanswered(request) => failed(shell, request, None),
        // The result says so itself.
        SessionEvent::Invited(id) if shell.online_game().is_some_and(|game| game.0 == id.0) => {}
        SessionEvent::Invited(_) => {
            shell.context.play(Cue::Star);
            let in_view = shell.screen() == Screen::Online && tab(shell) == OnlineTab::Play;
            (!in_view).then(|| toast::show(&shell.context, News::Invited));
        }
        SessionEvent::Declined(by) => {
            toast::show_with(&shell.context, News::Declined, &draw::name(&shell.context, &by), 0);
        }
        SessionEvent::Messaged if shell.screen() == Screen::Chat => refresh(shell),
        SessionEvent::Messaged if shell.screen() == Screen::Game => {}
        SessionEvent::Messaged => toast::show(&shell.context, News::Messaged),
    }
}

fn tab(shell: &Shell) -> OnlineTab {
    shell.context.ui.global::<Online>().get_tab()
}

fn done(shell: &mut Shell, request: &Request) {
    match request {
        Request::Resume { .. } => match shell.online_game() {
            Some(game) => {
                shell.context.ask(Request::Look { game });
            }
            // A game in progress would have arrived by now.
            None => shell.context.set_playing_online(false),
        },
        Request::Find { .. } if shell.screen() == Screen::Online => {
            let page = shell.context.online.as_ref().and_then(|it| it.known.page.as_ref());
            shell.online.player = page.map(|page| page.contact.player.id);
            shell.open(Screen::OnlinePlayer);
        }
        Request::Invite { .. } if shell.screen() == Screen::OnlinePlayer => {
            shell.context.ui.global::<Online>().set_tab(OnlineTab::Play);
            shell.open(Screen::Online);
        }
        Request::Report { .. } => toast::show(&shell.context, News::Reported),
        Request::ChangePassword { .. } => toast::show(&shell.context, News::PasswordChanged),
        Request::DeleteAccount { .. } => toast::show(&shell.context, News::AccountDeleted),
        _ => {}
    }
}

/// With no refusal, the connection dropped.
fn failed(shell: &mut Shell, request: Request, why: Option<Refusal>) {
    use Request::{Chat, Guestbook, Hello, Look, Move, Online, Page, Ranking, Resume, Seen};
    match (&request, why) {
        (Move { .. }, _) => {
            shell.game.iter_mut().for_each(|game| game.hear_of_move(why.is_some()));
            why.filter(|&why| why != Refusal::GameOver)
                .inspect(|&why| complain(&shell.context, trouble(why)));
        }
        (Page { .. } | Chat { .. }, Some(why @ (Refusal::NotFound | Refusal::NotFriends))) => {
            if matches!(shell.screen(), Screen::OnlinePlayer | Screen::Chat) {
                shell.close_screen();
                complain(&shell.context, trouble(why));
            }
        }
        (&Look { game }, Some(Refusal::NotFound)) if shell.online_game() == Some(game) => {
            shell.close_online_game();
            shell.open(Screen::Online);
            complain(&shell.context, OnlineError::NotFound);
        }
        (
            Hello { .. }
            | Look { .. }
            | Resume { .. }
            | Seen { .. }
            | Online
            | Ranking { .. }
            | Page { .. }
            | Chat { .. }
            | Guestbook,
            _,
        ) => {}
        _ => typing::ask_again(shell, request, why.map_or(OnlineError::NoConnection, trouble)),
    }
}
