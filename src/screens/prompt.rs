//! The one place where text is typed.

use crate::convert::{int, online_error, side};
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::library::tags::Field;
use shashka_core::navigation::{ClubText, OnlineText, Prompt, PromptError, PromptKind};
use shashka_core::study::Flaw;
use shashka_ui::{self as ui, AppWindow};
use slint::{ComponentHandle, SharedString};

/// A guest's name and pasted text are missing here, since the core asks for those itself.
const QUESTIONS: [(ui::PromptKind, PromptKind); 26] = [
    (ui::PromptKind::NewProfile, PromptKind::NewProfile),
    (ui::PromptKind::LearnerName, PromptKind::LearnerName),
    (ui::PromptKind::ProfileName, PromptKind::ProfileName),
    (ui::PromptKind::Search, PromptKind::Search),
    (ui::PromptKind::PlayerFilter, PromptKind::PlayerFilter),
    (ui::PromptKind::Years, PromptKind::Years),
    (ui::PromptKind::CollectionName, PromptKind::CollectionName),
    (ui::PromptKind::WhiteTag, PromptKind::Tag(Field::White)),
    (ui::PromptKind::BlackTag, PromptKind::Tag(Field::Black)),
    (ui::PromptKind::EventTag, PromptKind::Tag(Field::Event)),
    (ui::PromptKind::DateTag, PromptKind::Tag(Field::Date)),
    (ui::PromptKind::Note, PromptKind::Note),
    (ui::PromptKind::Comment, PromptKind::Comment),
    (ui::PromptKind::Fen, PromptKind::Fen),
    (ui::PromptKind::Address, PromptKind::Online(OnlineText::Address)),
    (ui::PromptKind::AccountName, PromptKind::Online(OnlineText::AccountName)),
    (ui::PromptKind::Password, PromptKind::Online(OnlineText::Password)),
    (ui::PromptKind::NewPassword, PromptKind::Online(OnlineText::NewPassword)),
    (ui::PromptKind::ClubCode, PromptKind::Online(OnlineText::ClubCode)),
    (ui::PromptKind::SignInCode, PromptKind::Online(OnlineText::SignInCode)),
    (ui::PromptKind::Code, PromptKind::Online(OnlineText::GameCode)),
    (ui::PromptKind::FindPlayer, PromptKind::Online(OnlineText::FindPlayer)),
    (ui::PromptKind::About, PromptKind::Online(OnlineText::About)),
    (ui::PromptKind::Message, PromptKind::Online(OnlineText::Message)),
    (ui::PromptKind::Report, PromptKind::Online(OnlineText::Report)),
    (ui::PromptKind::Entry, PromptKind::Online(OnlineText::GuestbookEntry)),
];

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    wire! { window.global::<ui::Prompt>(), dispatcher;
        on_ask(kind) => QUESTIONS.iter().find(|it| it.0 == kind).map(|it| Action::Ask(it.1)),
        on_edited(text) => Action::EditPrompt(text.into()),
        on_answer(text) => Action::Answer(text.into()),
    }
}

pub fn draw(window: &AppWindow, prompt: Option<&Prompt>, explain: impl Fn(&Flaw) -> SharedString) {
    let shown = window.global::<ui::Prompt>();
    let Some(Prompt { kind, text, longest, error }) = prompt else {
        // A password is not kept once it has been sent.
        shown.set_text(SharedString::new());
        return shown.set_kind(ui::PromptKind::Nothing);
    };
    if let PromptKind::GuestName(seat) = *kind {
        window.global::<ui::Players>().set_asked_seat(side(seat));
    }
    let say = |key: &str| window.global::<ui::Words>().invoke_say(key.into());
    if let PromptKind::Club(asked) = *kind {
        let (title, advice) = club_words(asked);
        shown.set_club_title(say(title));
        shown.set_club_advice(advice.map(say).unwrap_or_default());
    }
    shown.set_kind(match QUESTIONS.iter().find(|it| it.1 == *kind) {
        Some(question) => question.0,
        None => match kind {
            PromptKind::Club(ClubText::Entrants | ClubText::Pupils | ClubText::Answer(_)) => {
                ui::PromptKind::ClubLines
            }
            PromptKind::Club(_) => ui::PromptKind::ClubLine,
            PromptKind::Paste(_) => ui::PromptKind::Paste,
            _ => ui::PromptKind::GuestName,
        },
    });
    shown.set_text(text.into());
    shown.set_longest(int(*longest));
    shown.set_name_taken(*error == Some(PromptError::NameTaken));
    shown.set_error(match error {
        Some(PromptError::NotADate) => shown.get_not_a_date(),
        Some(PromptError::NotYears) => shown.get_not_years(),
        Some(PromptError::Fen(flaw)) => explain(flaw),
        Some(PromptError::Online(it)) => {
            window.global::<ui::Online>().invoke_explain(online_error(*it))
        }
        Some(PromptError::Said(key)) => say(key),
        Some(PromptError::Entered(name)) => say("club.error.entered").replace("{0}", name).into(),
        Some(PromptError::NameTaken) | None => SharedString::new(),
    });
}

/// The keys of a prompt's title, and of any advice under it.
fn club_words(asked: ClubText) -> (&'static str, Option<&'static str>) {
    match asked {
        ClubText::TournamentName => ("club.name", None),
        ClubText::Entrants => ("club.add-players", Some("club.about-names")),
        ClubText::Pupils => ("club.add-pupils", Some("club.about-names")),
        ClubText::ClassName => ("club.class-name", None),
        ClubText::ClassCode => ("club.class-code", Some("club.about-joining")),
        ClubText::PupilName | ClubText::EntrantName(_) => ("club.rename", None),
        ClubText::Answer(_) => ("club.answer", None),
    }
}
