use crate::{GameId, InvitationId, Player, TournamentId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Color {
    White,
    Black,
}

impl std::ops::Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        if self == Color::White { Color::Black } else { Color::White }
    }
}

/// A clock's settings, in seconds. The first move starts the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub base: u32,
    pub increment: u32,
}

/// What is agreed before a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// The id of a game for two.
    pub variant: String,
    pub captures_optional: bool,
    /// The apps keep to it, since the server sees only whole moves.
    pub touch_move: bool,
    pub clock: Option<Clock>,
    /// The colour of the player who proposes the game. `None` draws it by lot.
    pub color: Option<Color>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    pub id: InvitationId,
    pub from: Player,
    pub terms: Terms,
}

/// What a player is waiting on. A new one replaces the last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Offer {
    Invitation {
        to: Player,
        terms: Terms,
    },
    Seek {
        variant: String,
    },
    /// Six digits.
    Code {
        code: String,
        terms: Terms,
    },
}

/// All of a game, sent to both players after each change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub id: GameId,
    /// Of two reports on one game, that with the higher revision is the later.
    pub revision: u64,
    pub terms: Terms,
    pub white: Seat,
    pub black: Seat,
    /// The moves in long form, with a space between them.
    pub moves: String,
    /// The side that has offered a draw. The offer stands until the other moves or declines.
    pub draw_offer: Option<Color>,
    /// Who has asked for one, after the end.
    pub rematch: Option<Color>,
    pub end: Option<End>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<TournamentId>,
    /// How many of the moves came from a ballot. The first move after them starts the clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ballot: Option<u32>,
}

impl Game {
    pub fn seat(&self, color: Color) -> &Seat {
        if color == Color::White { &self.white } else { &self.black }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub player: Player,
    /// The time on the player's clock when this was sent.
    pub millis_left: Option<u64>,
    /// The connection has dropped, and the grace period is running.
    pub away: bool,
    /// What was left of the grace period when this was sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub millis_to_return: Option<u64>,
    /// The player's rating in this variant when the game began, if they had one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<i32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forbids_watching: bool,
    /// Once the game is over, of a player who has a rating in this variant.
    pub standing: Option<Standing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub place: u32,
    pub rating: i32,
    /// How much this game changed the rating.
    pub change: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct End {
    /// `None` is a draw.
    pub winner: Option<Color>,
    /// An id from the rules, or `resigned`, `left`, `agreed` or `time`.
    pub reason: String,
}
