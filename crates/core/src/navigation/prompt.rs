//! The one place where text is typed.

use crate::online::OnlineError;
use crate::study::Flaw;
use shashka_rules::any::Side;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub asking: Asking,
    pub text: String,
    /// The most letters that are accepted.
    pub longest: usize,
    /// Why the last answer was not accepted.
    pub complaint: Option<Complaint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asking {
    GuestName(Side),
    NewProfile,
    ProfileName,
    Search,
    Note,
    Comment,
    Fen,
    Online(OnlineText),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnlineText {
    Address,
    AccountName,
    Password,
    NewPassword,
    ClubCode,
    GameCode,
    FindPlayer,
    About,
    Message,
    Report,
    GuestbookEntry,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Complaint {
    NameTaken,
    Fen(Flaw),
    Online(OnlineError),
}

impl Prompt {
    /// Text that came from a file is never too long to edit.
    pub fn new(asking: Asking, text: impl Into<String>) -> Self {
        use OnlineText as Online;
        let usual = match asking {
            Asking::Note | Asking::Comment | Asking::Fen => 2000,
            Asking::Online(Online::Message | Online::Report | Online::GuestbookEntry) => 500,
            Asking::Online(Online::About | Online::Address) => 200,
            Asking::Online(Online::Password | Online::NewPassword) => 128,
            Asking::Search | Asking::Online(Online::ClubCode) => 100,
            _ => 24,
        };
        let text: String = text.into();
        Self { asking, longest: usual.max(text.chars().count()), text, complaint: None }
    }

    pub fn with_complaint(self, complaint: Complaint) -> Self {
        Self { complaint: Some(complaint), ..self }
    }

    pub fn is_too_long(&self) -> bool {
        self.text.chars().count() > self.longest
    }
}
