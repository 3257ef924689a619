//! What each control of the online screens does.

use super::typing::{self, PasswordUse};
use super::{ask, reconnect, refresh};
use crate::online::{Fault, Stage, terms};
use crate::screens::shell::{Handle, Shell};
use crate::screens::transfer;
use shashka_protocol::{InvitationId, PlayerId, Request};
use shashka_ui::{AppWindow, Deed, Online, Screen};
use slint::{ComponentHandle, SharedString};

pub fn connect(ui: &AppWindow, handle: &Handle) {
    let online = ui.global::<Online>();
    online.on_refresh(handle.on(refresh));
    online.on_act(handle.on_value(act));
    online.on_visit(
        handle.on_value(|shell, id: SharedString| open(shell, &id, Screen::OnlinePlayer)),
    );
    online.on_talk(handle.on_value(|shell, id: SharedString| open(shell, &id, Screen::Chat)));
    online.on_accept(handle.on_value(|shell, id: SharedString| {
        ask(shell, Request::Accept { invitation: InvitationId(id.parse().unwrap_or(0)) });
    }));
    online.on_decline(handle.on_value(|shell, id: SharedString| {
        ask(shell, Request::Decline { invitation: InvitationId(id.parse().unwrap_or(0)) });
    }));
    online.on_block_invitations(
        handle.on_value(|shell, on| ask(shell, Request::BlockInvitations { on })),
    );
}

fn open(shell: &mut Shell, id: &str, screen: Screen) {
    shell.online.player = id.parse().ok().map(PlayerId);
    shell.open(screen);
}

fn act(shell: &mut Shell, deed: Deed) {
    let (terms, player) =
        (terms(&shell.context.settings), shell.online.player.unwrap_or(PlayerId(0)));
    let request = match deed {
        Deed::Retry => return reconnect(shell),
        Deed::ForgetServer => return typing::set_address(shell, String::new()),
        Deed::LogIn => return typing::begin(shell, PasswordUse::LogIn(String::new())),
        Deed::Register => return typing::begin(shell, PasswordUse::Register(String::new())),
        Deed::ChangePassword => {
            return typing::begin(shell, PasswordUse::ChangePassword(String::new()));
        }
        Deed::DeleteAccount => return typing::begin(shell, PasswordUse::DeleteAccount),
        Deed::TrustCertificate => return trust_certificate(shell),
        Deed::ChoosePhoto => return transfer::pick(shell, transfer::FileAction::Photo),
        Deed::Guest => return typing::begin(shell, PasswordUse::EnterAsGuest),
        Deed::SignOut => Request::SignOut { everywhere: false },
        Deed::SignOutEverywhere => Request::SignOut { everywhere: true },
        Deed::RemovePhoto => Request::SetPhoto { photo: None },
        Deed::Seek => Request::Seek { variant: terms.variant },
        Deed::MakeCode => Request::MakeCode { terms },
        Deed::Withdraw => Request::Withdraw,
        Deed::Invite => Request::Invite { player, terms },
        Deed::Befriend => Request::Befriend { player, on: true },
        Deed::Unfriend => Request::Befriend { player, on: false },
        Deed::Blacklist => Request::Blacklist { player, on: true },
        Deed::Pardon => Request::Blacklist { player, on: false },
    };
    ask(shell, request);
}

fn trust_certificate(shell: &mut Shell) {
    let context = &mut shell.context;
    if let Some(Stage::Down(Fault::NewCertificate(shown))) =
        context.online.as_ref().map(|it| it.stage)
    {
        context.access.trust(hex::encode(shown));
        context.store.save_access(&context.access);
    }
    reconnect(shell);
}
