use crate::{ClassId, GameId, Photo, PlayerId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub id: PlayerId,
    /// A guest's is a number that the server gave, so that no child has to give a name. That of a
    /// deleted account is empty.
    pub name: String,
    pub guest: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Me {
    pub player: Player,
    pub about: String,
    pub photo: Option<Photo>,
    pub blocks_invitations: bool,
    /// This sign-in was made with a one-time code.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub temporary: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub coach: bool,
    /// A coach made this account, and it signs in with a card.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub card: bool,
    /// A coach's classes, or the one that a pupil is in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<ClassName>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassName {
    pub id: ClassId,
    pub name: String,
}

/// How another player stands to this one. Nobody is told that they are on a blacklist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bond {
    None,
    /// This player has asked to be friends.
    Asked,
    /// The other has.
    Asking,
    Friend,
    Blacklisted,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    pub player: Player,
    pub bond: Bond,
    pub online: bool,
    pub playing: bool,
    pub unread: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    pub contact: Contact,
    /// Only a friend is sent the text and the photo.
    pub about: String,
    pub photo: Option<Photo>,
    pub ratings: Vec<Rating>,
    /// The game in progress. Only a friend or someone of the same class is sent it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<GameId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub variant: String,
    pub place: u32,
    pub rating: i32,
}

/// Equal ratings share a place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranked {
    pub player: Player,
    pub place: u32,
    pub rating: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub from: PlayerId,
    /// The time, in seconds since 1970.
    pub at: i64,
    pub text: String,
}

/// An entry in the guestbook.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub by: Player,
    pub at: i64,
    pub text: String,
    /// The operator's.
    pub answer: Option<String>,
    /// Only its author sees it, until the operator publishes it.
    #[serde(default)]
    pub waiting: bool,
}
