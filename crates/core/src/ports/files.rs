//! The port to the player's own files, through the system's file dialog.

use super::storage::Failure;
use crate::library::Filter;
use crate::settings::{PieceColors, Theme};
use crate::time::Time;
use shashka_rules::any::{Position, Side};
use shashka_worksheet::{Cards, Table, Worksheet};
use std::path::{Path, PathBuf};

const PDN: &[&str] = &["pdn", "PDN", "txt"];
const CSV: &[&str] = &["csv"];
const PDF: &[&str] = &["pdf"];
const PNG: &[&str] = &["png"];
const PHOTO: &[&str] = &["jpg", "jpeg", "png", "JPG", "JPEG", "PNG"];
const ZIP: &[&str] = &["zip"];
/// This many letters of any alphabet fit a file's name.
const LONGEST_STEM: usize = 60;

/// What a file is wanted for. It comes back with the player's choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    Import,
    Export(Filter),
    /// The file is named after these players.
    SaveGame {
        players: String,
        pdn: String,
    },
    SaveTable {
        title: String,
        csv: Vec<u8>,
    },
    SavePicture(Box<Picture>),
    BackUp,
    Restore,
    Photo,
    /// The file is handed to another app, and not kept.
    Share(Box<Purpose>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Picture {
    Diagram(Diagram),
    Diploma(Diploma),
    Worksheet(Worksheet),
    Table(Table),
    Cards(Cards),
}

/// Its words are in the player's language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diploma {
    pub heading: String,
    /// A guest has no name, and gets a line to write one on.
    pub name: String,
    pub achievement: String,
    pub chapter: String,
    pub date: String,
    /// These two name drawings.
    pub animal: String,
    pub sticker: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    pub position: Position,
    pub near: Side,
    pub theme: Theme,
    pub piece_colors: PieceColors,
}

/// A file to open, or with a name one to save.
#[derive(Clone, Debug)]
pub struct FileRequest {
    /// The file endings to offer, the usual one first.
    pub endings: &'static [&'static str],
    pub save_as: Option<String>,
    pub several: bool,
    /// The player has seen the files that were offered, and wants none of them.
    pub is_elsewhere: bool,
}

#[derive(Clone, Debug)]
pub enum Picked {
    /// The list is empty if the player cancelled.
    Files(Vec<PathBuf>),
    /// There is no dialog, so the app offers these files of one folder.
    Offer { folder: PathBuf, files: Vec<PathBuf> },
    /// The file was chosen, but could not be fetched.
    Failed(Failure),
}

impl Purpose {
    pub fn request(&self, time: Time) -> FileRequest {
        let (endings, contents) = match self {
            Purpose::Import => (PDN, None),
            Purpose::Export(filter) => {
                let subject =
                    format!("{} {}", filter.named_collection().unwrap_or(""), filter.player);
                (PDN, Some(stem(&subject, "games")))
            }
            Purpose::SaveGame { players, .. } => (PDN, Some(stem(players, "game"))),
            Purpose::SaveTable { title, .. } => (CSV, Some(stem(title, "table"))),
            Purpose::SavePicture(picture) => match &**picture {
                Picture::Diagram(_) => (PNG, Some(stem("", "diagram"))),
                Picture::Diploma(_) => (PNG, Some(stem("", "diploma"))),
                Picture::Worksheet(sheet) => (PDF, Some(stem(&sheet.title, "worksheet"))),
                Picture::Table(table) => (PDF, Some(stem(&table.title, "table"))),
                Picture::Cards(cards) => (PDF, Some(stem(&cards.title, "cards"))),
            },
            Purpose::BackUp => (ZIP, Some(stem("", "backup"))),
            Purpose::Restore => (ZIP, None),
            Purpose::Photo => (PHOTO, None),
            Purpose::Share(file) => return file.request(time),
        };
        let today = time.local.date_naive();
        let save_as = contents.map(|stem| format!("{stem}-{today}.{}", endings[0]));
        FileRequest { endings, save_as, several: *self == Purpose::Import, is_elsewhere: false }
    }
}

/// Names a file after its subject, or else after its kind. Only letters and digits are kept, so the
/// name is safe on every system.
fn stem(subject: &str, kind: &str) -> String {
    let subject: String = subject.trim().chars().take(LONGEST_STEM).collect();
    let words = subject.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    let stem = words.collect::<Vec<_>>().join("-");
    if stem.is_empty() { format!("shashka-{kind}") } else { stem }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
