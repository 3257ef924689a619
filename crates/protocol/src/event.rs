use crate::{Class, GameId, TournamentState};
use crate::{Contact, Entry, Game, Invitation, Me, Message, Offer, Page, Player, PlayerId, Ranked};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Event {
    Done {
        id: u64,
    },
    /// The id is 0 where the server is about to close the connection.
    Refused {
        id: u64,
        why: Refusal,
    },
    Welcome {
        version: u32,
        policy: Policy,
    },
    SignedIn {
        token: String,
    },
    /// The token is no longer good. The connection stays, as after `Welcome`.
    SignedOut,
    Me(Me),
    /// It signs another device in once, within this many seconds.
    SignInCode {
        code: String,
        seconds: u32,
    },

    /// Without this player, and without anyone on either side of a blacklist. Friends come first.
    Online {
        players: Vec<Contact>,
        total: u32,
    },
    Page(Page),
    Ranking {
        variant: String,
        rows: Vec<Ranked>,
    },
    /// Everyone with a bond.
    Contacts {
        contacts: Vec<Contact>,
    },
    /// The latest, oldest first.
    Chat {
        player: PlayerId,
        messages: Vec<Message>,
    },
    /// The newest first.
    Guestbook {
        entries: Vec<Entry>,
    },

    Offers {
        invitations: Vec<Invitation>,
        own: Option<Offer>,
    },
    Declined {
        by: Player,
    },
    Game(Box<Game>),
    /// This game may no longer be watched.
    WatchEnded {
        game: GameId,
    },

    Class(Box<Class>),
    /// `url` is that of the server's page, or empty if it serves none.
    Cards {
        url: String,
        cards: Vec<Card>,
    },
    /// The latest, newest first.
    PupilGames {
        player: PlayerId,
        games: Vec<KeptGame>,
    },
    TournamentState(Box<TournamentState>),

    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub player: Player,
    pub code: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptGame {
    /// When it ended, in seconds since 1970.
    pub at: i64,
    pub game: Game,
}

/// What the operator allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Policy {
    pub guests: bool,
    pub messages: bool,
    pub photos: bool,
    /// From where this connection comes, a new player needs the club's code.
    #[serde(default)]
    pub club_code: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Refusal {
    Version,
    Malformed,
    TooLarge,
    /// Too many asks, tries or connections.
    TooFast,
    /// The server is full, is stopping, or cannot reach its database.
    Unavailable,
    /// Not before `Hello`, not before signing in, or not while signed in.
    OutOfOrder,
    RegisteredOnly,
    SwitchedOff,
    Banned,
    /// The club's code is missing or wrong.
    ClubCode,
    /// No password is taken over a connection that others on the network can read.
    Unencrypted,
    /// A sign-in that was made with a one-time code cannot change the account.
    Temporary,

    /// It has too few or too many letters, or other signs than letters, digits and `-_'ʻʼ `. Or it
    /// poses as the server, its staff or a guest, or holds a phone number or a link.
    BadName,
    NameTaken,
    BadPassword,
    WrongPassword,
    /// The one-time code is wrong, used or too old.
    WrongCode,
    BadToken,
    /// The text is empty or too long.
    BadText,
    BadPhoto,
    BadTerms,

    NotFound,
    /// Offline, blocking invitations, or on either side of a blacklist: it does not say which.
    Unreachable,
    /// One of the two is in a game.
    Playing,
    NotFriends,
    /// A list has reached its limit.
    Full,

    NotYourTurn,
    IllegalMove,
    GameOver,
    NotWatchable,

    CoachOnly,
    /// An account that signs in with a card cannot do that.
    AskCoach,
    /// It does not suit the stage that the tournament is at.
    WrongStage,
    TooFewPlayers,

    #[serde(other)]
    Unknown,
}
