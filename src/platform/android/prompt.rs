//! Keeps the Activity's text dialog in step with the app's prompt.

use super::bridge::Bridge;
use shashka_ui::{AppWindow, Prompt, PromptKind};
use slint::{ComponentHandle, SharedString};

#[derive(Default)]
pub struct PromptDialog {
    /// The question that the dialog shows, with its heading and its advice.
    shown: Option<(PromptKind, SharedString, SharedString)>,
}

impl PromptDialog {
    pub fn update(&mut self, window: &AppWindow, bridge: &Bridge) {
        let prompt = window.global::<Prompt>();
        let kind = Some(prompt.get_kind()).filter(|&kind| kind != PromptKind::Nothing);
        let wanted = kind.map(|kind| (kind, prompt.get_heading(), prompt.get_advice()));
        let before = std::mem::replace(&mut self.shown, wanted.clone());
        match (before, wanted) {
            (before, wanted) if before == wanted => {}
            (_, None) => bridge.send(&["close-prompt"]),
            // The text is the dialog's own from here on, or a word in the making would be broken off.
            (Some((earlier, ..)), Some((kind, heading, advice))) if earlier == kind => {
                bridge.send(&["advise", &heading, &advice]);
            }
            (_, Some((kind, heading, advice))) => {
                // Back keeps a note, so there is nothing to cancel.
                let can_cancel = !matches!(kind, PromptKind::Note | PromptKind::Comment);
                let cancel = if can_cancel { prompt.get_cancel_label() } else { "".into() };
                let (text, done) = (prompt.get_text(), prompt.get_done_label());
                let reveal = prompt.get_reveal_label();
                bridge.send(&[
                    "prompt",
                    field(kind),
                    &heading,
                    &advice,
                    &text,
                    &done,
                    &cancel,
                    &reveal,
                ]);
            }
        }
    }

    /// The dialog has closed itself. It is shown again if the app keeps its prompt open.
    pub fn forget(&mut self) {
        self.shown = None;
    }
}

/// `TextPrompt.java` chooses the keyboard by this.
fn field(kind: PromptKind) -> &'static str {
    use PromptKind as Kind;
    match kind {
        Kind::GuestName | Kind::NewProfile | Kind::LearnerName | Kind::ProfileName => "name",
        Kind::WhiteTag | Kind::BlackTag => "name",
        Kind::AccountName | Kind::FindPlayer | Kind::Search | Kind::Nothing => "words",
        Kind::PlayerFilter | Kind::Years | Kind::DateTag => "words",
        Kind::CollectionName | Kind::EventTag | Kind::ClubLine => "words",
        Kind::Address => "address",
        Kind::Password | Kind::NewPassword => "password",
        Kind::Code => "digits",
        Kind::ClubCode | Kind::SignInCode | Kind::Fen => "code",
        Kind::Note | Kind::Paste | Kind::ClubLines => "lines",
        Kind::Comment | Kind::About | Kind::Message | Kind::Report | Kind::Entry => "sentences",
    }
}
