use crate::{ClassRequest, CoachRequest, GameId, InvitationId, Photo, PlayerId, Terms};
use serde::{Deserialize, Serialize};

/// Asks are served in order. Each is answered, after any other events that it causes, by `Done` or
/// `Refused` with its id.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ask {
    pub id: u64,
    #[serde(flatten)]
    pub request: Request,
}

/// A request has no `Debug`, so that no password can reach a log.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    /// The first ask, which brings `Welcome`.
    Hello {
        version: u32,
    },
    Ping,

    /// Each of these five brings `SignedIn`, `Me`, `Contacts`, `Offers`, and a `Game` for each
    /// finished game that is not yet `Seen` and then for a live one.
    Guest {
        /// Needed where the policy says so.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        club_code: Option<String>,
    },
    Register {
        name: String,
        password: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        club_code: Option<String>,
        /// A secret that the device made up. Once it has signed in with it, nobody else's wrong
        /// passwords can hold it up.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        device: Option<String>,
    },
    LogIn {
        name: String,
        password: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        device: Option<String>,
    },
    /// Signs in for a day, with a one-time code in place of a name and a password. A pupil's card signs in for good.
    LogInWithCode {
        code: String,
    },
    Resume {
        token: String,
    },
    /// Brings `SignedOut`. So does deleting the account.
    SignOut {
        everywhere: bool,
    },
    /// Brings `SignInCode`.
    MakeSignInCode,
    /// Every other session ends.
    ChangePassword {
        old: String,
        new: String,
    },
    DeleteAccount {
        password: String,
    },
    /// This request and the next two are answered with `Me`.
    SetAbout {
        text: String,
    },
    SetPhoto {
        photo: Option<Photo>,
    },
    BlockInvitations {
        on: bool,
    },

    Online,
    Page {
        player: PlayerId,
    },
    /// Brings the `Page` of the registered player with that name.
    Find {
        name: String,
    },
    Ranking {
        variant: String,
    },

    /// These bring `Offers` to all whom they concern, and `Game` once one begins.
    Invite {
        player: PlayerId,
        terms: Terms,
    },
    Accept {
        invitation: InvitationId,
    },
    Decline {
        invitation: InvitationId,
    },
    /// Quick pairing: colours by lot, no house rules, and ten minutes with five seconds a move.
    Seek {
        variant: String,
    },
    MakeCode {
        terms: Terms,
    },
    Join {
        code: String,
    },
    Withdraw,

    /// `ply` is the number of moves before it. The same move again is acknowledged again.
    Move {
        game: GameId,
        ply: u32,
        text: String,
    },
    /// Accepts the other's offer, if there is one.
    OfferDraw {
        game: GameId,
    },
    DeclineDraw {
        game: GameId,
    },
    Resign {
        game: GameId,
        leaving: bool,
    },
    /// Brings `Game`, for one that may have changed while the app was away.
    Look {
        game: GameId,
    },
    /// Once both want one, it begins with the colours changed. The other also gets it as an
    /// invitation, which has the game's id.
    Rematch {
        game: GameId,
        on: bool,
    },
    /// The app has kept this finished game.
    Seen {
        game: GameId,
    },

    /// Brings `Game`, now and at each change.
    Watch {
        game: GameId,
    },
    /// Stops watching every game, and following any tournament.
    Unwatch,
    ForbidWatching {
        game: GameId,
        on: bool,
    },

    /// Asks or accepts, and when off refuses or ends it. These two bring `Contacts` and `Page`.
    Befriend {
        player: PlayerId,
        on: bool,
    },
    Blacklist {
        player: PlayerId,
        on: bool,
    },
    Report {
        player: PlayerId,
        text: String,
    },
    /// Brings `Chat`, and `Contacts` if any of those messages was unread.
    Chat {
        player: PlayerId,
    },
    /// Brings `Chat` to the sender, and `Contacts` to the other.
    Say {
        player: PlayerId,
        text: String,
    },
    Guestbook,
    /// Brings `Guestbook`.
    Sign {
        text: String,
    },

    #[serde(untagged)]
    Class(ClassRequest),
    #[serde(untagged)]
    Coach(CoachRequest),
}
