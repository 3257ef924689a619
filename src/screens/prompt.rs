//! The one place where text is typed.

use crate::convert::{int, online_error, side};
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::navigation::{Asking, Complaint, OnlineText, Prompt};
use shashka_core::study::Flaw;
use shashka_ui::{self as ui, AppWindow};
use slint::{ComponentHandle, SharedString};

/// A guest's name is missing here, since the core asks for that itself.
const QUESTIONS: [(ui::Asking, Asking); 17] = [
    (ui::Asking::NewProfile, Asking::NewProfile),
    (ui::Asking::ProfileName, Asking::ProfileName),
    (ui::Asking::Search, Asking::Search),
    (ui::Asking::Note, Asking::Note),
    (ui::Asking::Comment, Asking::Comment),
    (ui::Asking::Fen, Asking::Fen),
    (ui::Asking::Address, Asking::Online(OnlineText::Address)),
    (ui::Asking::AccountName, Asking::Online(OnlineText::AccountName)),
    (ui::Asking::Password, Asking::Online(OnlineText::Password)),
    (ui::Asking::NewPassword, Asking::Online(OnlineText::NewPassword)),
    (ui::Asking::ClubCode, Asking::Online(OnlineText::ClubCode)),
    (ui::Asking::Code, Asking::Online(OnlineText::GameCode)),
    (ui::Asking::FindPlayer, Asking::Online(OnlineText::FindPlayer)),
    (ui::Asking::About, Asking::Online(OnlineText::About)),
    (ui::Asking::Message, Asking::Online(OnlineText::Message)),
    (ui::Asking::Report, Asking::Online(OnlineText::Report)),
    (ui::Asking::Entry, Asking::Online(OnlineText::GuestbookEntry)),
];

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    wire! { window.global::<ui::Prompt>(), dispatcher;
        on_ask(asking) => QUESTIONS.iter().find(|it| it.0 == asking).map(|it| Action::Ask(it.1)),
        on_edited(text) => Action::EditPrompt(text.into()),
        on_answer(text) => Action::Answer(text.into()),
    }
}

pub fn draw(window: &AppWindow, prompt: Option<&Prompt>, explain: impl Fn(&Flaw) -> SharedString) {
    let shown = window.global::<ui::Prompt>();
    let Some(Prompt { asking, text, longest, complaint }) = prompt else {
        // A password is not kept once it has been sent.
        shown.set_text(SharedString::new());
        return shown.set_asking(ui::Asking::Nothing);
    };
    if let Asking::GuestName(seat) = *asking {
        window.global::<ui::Players>().set_asked_seat(side(seat));
    }
    shown.set_asking(
        QUESTIONS.iter().find(|it| it.1 == *asking).map_or(ui::Asking::GuestName, |it| it.0),
    );
    shown.set_text(text.into());
    shown.set_longest(int(*longest));
    shown.set_name_taken(*complaint == Some(Complaint::NameTaken));
    shown.set_complaint(match complaint {
        Some(Complaint::Fen(flaw)) => explain(flaw),
        Some(Complaint::Online(it)) => {
            window.global::<ui::Online>().invoke_explain(online_error(*it))
        }
        Some(Complaint::NameTaken) | None => SharedString::new(),
    });
}
