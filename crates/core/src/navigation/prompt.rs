//! The one place where text is typed.

use crate::club::LONGEST_ENTRANT;
use crate::library::LONGEST_NAME;
use crate::library::tags::Field;
use crate::online::OnlineError;
use crate::ports::PasteAs;
use crate::study::Flaw;
use shashka_protocol::limits;
use shashka_rules::any::Side;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub kind: PromptKind,
    pub text: String,
    /// The most letters that are accepted.
    pub longest: usize,
    /// Why the last answer was not accepted.
    pub error: Option<PromptError>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromptKind {
    GuestName(Side),
    NewProfile,
    LearnerName,
    ProfileName,
    Search,
    PlayerFilter,
    Years,
    CollectionName,
    Tag(Field),
    Note,
    Comment,
    Fen,
    Paste(PasteAs),
    Online(OnlineText),
    Club(ClubText),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClubText {
    TournamentName,
    /// These two are lists of names, with commas or line breaks between them.
    Entrants,
    Pupils,
    ClassName,
    ClassCode,
    PupilName,
    /// A new name for the entrant with this index.
    EntrantName(usize),
    /// The answer to the entry with this number in the guestbook.
    Answer(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnlineText {
    Address,
    AccountName,
    Password,
    NewPassword,
    ClubCode,
    SignInCode,
    GameCode,
    FindPlayer,
    About,
    Message,
    Report,
    GuestbookEntry,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PromptError {
    NameTaken,
    NotADate,
    NotYears,
    Fen(Flaw),
    Online(OnlineError),
    /// The key of its words.
    Said(&'static str),
    /// The tournament has this name already.
    Entered(String),
}

impl Prompt {
    /// Text that came from a file is never too long to edit.
    pub fn new(kind: PromptKind, text: impl Into<String>) -> Self {
        use OnlineText as Online;
        let usual = match kind {
            PromptKind::Paste(_) => 1_000_000,
            PromptKind::Note | PromptKind::Comment | PromptKind::Fen => 2000,
            PromptKind::Online(Online::Message | Online::Report | Online::GuestbookEntry) => 500,
            PromptKind::Online(Online::About | Online::Address) => 200,
            PromptKind::Online(Online::Password | Online::NewPassword) => 128,
            PromptKind::Search | PromptKind::Online(Online::ClubCode) => 100,
            PromptKind::Tag(_) | PromptKind::PlayerFilter => 100,
            PromptKind::Club(ClubText::Entrants | ClubText::Pupils) => 4000,
            PromptKind::Club(ClubText::TournamentName | ClubText::ClassName) => limits::TITLE,
            PromptKind::Club(ClubText::EntrantName(_)) => LONGEST_ENTRANT,
            PromptKind::Club(ClubText::Answer(_)) => limits::TEXT,
            PromptKind::CollectionName => LONGEST_NAME,
            _ => 24,
        };
        let text: String = text.into();
        Self { kind, longest: usual.max(text.chars().count()), text, error: None }
    }

    pub fn with_error(self, error: PromptError) -> Self {
        Self { error: Some(error), ..self }
    }

    pub fn is_too_long(&self) -> bool {
        self.text.chars().count() > self.longest
    }
}
