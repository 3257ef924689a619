//! The screens of a server: its lobby, its people, and the player's account.

mod draw;
mod errors;
mod events;
mod games;
mod typing;
mod wiring;

pub use events::hear;
pub use games::confirm_filed;
pub use typing::answer;
pub use wiring::connect;

use super::context::Context;
use super::shell::Shell;
use super::toast;
use crate::online::{self, Address, Session};
use draw::Lists;
use shashka_protocol::{GameId, Photo, PlayerId, Request};
use shashka_ui::{AppWindow, Game, News, Online, OnlineError, OnlineTab, Screen};
use slint::{ComponentHandle, Timer, TimerMode};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Duration;
use typing::PasswordUse;

/// A server does not say who comes and goes, so the screen in view asks this often.
const REFRESH: Duration = Duration::from_secs(5);

pub enum Delivery {
    Network(online::Delivery),
    /// `None` if the file was no picture.
    Photo(Option<Photo>),
}

pub struct OnlineScreens {
    deliver: Arc<dyn Fn(Delivery) + Send + Sync>,
    lists: Lists,
    refresher: Timer,
    /// Whose page or messages are in view.
    player: Option<PlayerId>,
    purpose: Option<PasswordUse>,
    /// As it was last typed.
    club_code: Option<String>,
    filed: Vec<games::Filed>,
    pub walked_out: Option<GameId>,
}

impl OnlineScreens {
    pub fn new(ui: &AppWindow, deliver: impl Fn(Delivery) + Send + Sync + 'static) -> Self {
        let (refresher, player, purpose, filed, walked_out) = Default::default();
        let (deliver, lists) = (Arc::new(deliver), Lists::new(ui));
        Self { deliver, lists, refresher, player, purpose, club_code: None, filed, walked_out }
    }

    pub fn read_photo(&self, path: PathBuf) {
        let deliver = self.deliver.clone();
        let read = move || deliver(Delivery::Photo(online::photo::from_file(&path)));
        if thread::Builder::new().name("photo".into()).spawn(read).is_err() {
            (self.deliver)(Delivery::Photo(None));
        }
    }
}

/// There is a connection only while one of these screens, or an online game, is open.
pub fn show(shell: &mut Shell) {
    use Screen::{Account, Chat, Guestbook, Online, OnlinePlayer};
    let in_view = matches!(shell.screen(), Online | Account | OnlinePlayer | Chat | Guestbook);
    let playing = shell.online_game().is_some();
    let context = &mut shell.context;
    context.ui.global::<Game>().set_online(playing);
    if !in_view && !playing {
        context.online = None;
    } else if context.online.is_none() {
        let (deliver, token) =
            (shell.online.deliver.clone(), context.access.token(context.players.current));
        let deliver = move |delivery| deliver(Delivery::Network(delivery));
        let address = Address::parse(context.access.address());
        let certificate =
            context.access.certificate.as_ref().and_then(|it| hex::FromHex::from_hex(it).ok());
        context.online =
            address.and_then(|it| Session::start(it, certificate, token, deliver).ok());
    }
    shell.online.refresher.stop();
    if in_view && shell.context.online.is_some() {
        shell.online.refresher.start(TimerMode::Repeated, REFRESH, shell.handle().on(refresh));
        refresh(shell);
    }
    draw::all(shell);
}

fn reconnect(shell: &mut Shell) {
    shell.context.online = None;
    show(shell);
}

fn refresh(shell: &mut Shell) {
    let tab = shell.context.ui.global::<Online>().get_tab();
    let request = match (shell.screen(), shell.online.player) {
        (Screen::Online, _) if tab == OnlineTab::Ranking => {
            Request::Ranking { variant: online::terms(&shell.context.settings).variant }
        }
        (Screen::Online, _) => Request::Online,
        (Screen::OnlinePlayer, Some(player)) => Request::Page { player },
        (Screen::Chat, Some(player)) => Request::Chat { player },
        (Screen::Guestbook, _) => Request::Guestbook,
        _ => return,
    };
    if shell.context.online.as_ref().is_some_and(|it| it.stage == online::Stage::Inside) {
        shell.context.ask(request);
    }
}

/// For what the player has asked for, which never fails in silence.
fn ask(shell: &mut Shell, request: Request) {
    if !shell.context.ask(request.clone()) {
        typing::ask_again(shell, request, OnlineError::NoConnection);
    }
}

pub fn complain(context: &Context, trouble: OnlineError) {
    let words = context.ui.global::<Online>().invoke_explain(trouble);
    toast::show_with(context, News::Trouble, &words, 0);
}
