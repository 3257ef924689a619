//! The opponents of the Looking-Glass journey.

use serde::{Deserialize, Serialize};
use shashka_engine::{Level, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Character {
    Hare,
    Cat,
    Queen,
}

impl Character {
    /// All characters, in the order in which they are met.
    pub const ALL: [Character; 3] = [Character::Hare, Character::Cat, Character::Queen];

    /// The character's folder under `assets/journey`, and its name in the catalogues.
    pub fn id(self) -> &'static str {
        self.row().0
    }

    pub fn level(self) -> Level {
        Level::new(self.row().1).unwrap_or_default()
    }

    pub fn style(self) -> Style {
        self.row().2
    }

    fn row(self) -> (&'static str, u8, Style) {
        match self {
            Character::Hare => ("hare", 1, Style::Hasty),
            Character::Cat => ("cat", 3, Style::Sly),
            Character::Queen => ("queen", 5, Style::Proud),
        }
    }
}
