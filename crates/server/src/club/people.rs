//! Other players as one player sees them, and the lists of them.

use crate::db::{Connection, sql};
use crate::failure::Result;
use crate::limits::CONTACTS;
use shashka_protocol::{Bond, Contact, Event, Player, PlayerId, Refusal, limits};
use sqlx::FromRow;

/// Whether the players `me` and `p` are of one class, as its pupils or its coach.
macro_rules! of_one_class {
    () => {
        "(p.class = me.class OR p.class IN (SELECT id FROM classes WHERE coach = me.id)
            OR me.class IN (SELECT id FROM classes WHERE coach = p.id))"
    };
}
pub(crate) use of_one_class;

/// Whether the players `me` and `p` exist for each other. A pupil with a card meets only their class.
macro_rules! in_sight {
    () => {
        concat!("(p.card = 0 AND me.card = 0 OR ", $crate::club::people::of_one_class!(), ")")
    };
}
pub(crate) use in_sight;

/// Selects everyone in sight but the banned, as player `$1` sees them.
macro_rules! others {
    ($columns:literal, $rest:literal) => {
        concat!(
            "SELECT ",
            $columns,
            " FROM players p JOIN players me ON me.id = $1
            LEFT JOIN bonds own ON own.player = $1 AND own.other = p.id
            LEFT JOIN bonds their ON their.player = p.id AND their.other = $1
            WHERE p.banned = 0 AND p.id <> $1 AND ",
            in_sight!(),
            " AND ",
            $rest
        )
    };
    ($rest:literal) => {
        others!(
            "p.id, p.name, p.guest, p.game, p.blocks_invitations,
            own.kind AS own, their.kind AS their,
            (SELECT COUNT(*) FROM connections WHERE player = p.id) AS connections,
            (SELECT COUNT(*) FROM messages WHERE receiver = $1 AND sender = p.id AND unread = 1)
                AS unread",
            $rest
        )
    };
}

/// All that the server knows of another player, which is more than a player is told.
#[derive(FromRow)]
pub struct Other {
    id: i64,
    name: String,
    guest: i64,
    game: Option<i64>,
    blocks_invitations: i64,
    own: Option<String>,
    their: Option<String>,
    connections: i64,
    unread: i64,
}

impl Other {
    pub fn bond(&self) -> Bond {
        match (self.own.as_deref(), self.their.as_deref()) {
            (Some("blacklist"), _) => Bond::Blacklisted,
            (Some(_), Some("friend")) => Bond::Friend,
            (Some(_), _) => Bond::Asked,
            (None, Some("friend")) => Bond::Asking,
            (None, _) => Bond::None,
        }
    }

    /// Whether either player has blacklisted the other.
    pub fn is_barred(&self) -> bool {
        [&self.own, &self.their].iter().any(|kind| kind.as_deref() == Some("blacklist"))
    }

    pub fn is_guest(&self) -> bool {
        self.guest != 0
    }

    /// Whether the player who is looking has befriended or blacklisted this one.
    pub fn has_own_bond(&self) -> bool {
        self.own.is_some()
    }

    pub fn is_reachable(&self) -> bool {
        self.connections > 0 && !self.is_barred()
    }

    pub fn takes_invitations(&self) -> bool {
        self.is_reachable() && self.blocks_invitations == 0
    }

    pub fn contact(self) -> Contact {
        let (bond, online) = (self.bond(), self.is_reachable());
        let unread = if bond == Bond::Friend { self.unread as u32 } else { 0 };
        let playing = online && self.game.is_some();
        Contact { player: player((self.id, self.name, self.guest)), bond, online, playing, unread }
    }
}

pub fn player((id, name, guest): (i64, String, i64)) -> Player {
    Player { id: PlayerId(id), name, guest: guest != 0 }
}

pub async fn other(db: &mut Connection, me: PlayerId, other: PlayerId) -> Result<Other> {
    Ok(sql!(others!("p.id = $2"), me.0, other.0).first(db).await?.ok_or(Refusal::NotFound)?)
}

pub async fn are_of_one_class(db: &mut Connection, me: PlayerId, other: PlayerId) -> Result<bool> {
    let both = sql!(
        concat!(
            "SELECT COUNT(*) FROM players me, players p WHERE me.id = $1 AND p.id = $2 AND ",
            of_one_class!()
        ),
        me.0,
        other.0
    );
    Ok(both.count(db).await? > 0)
}

pub async fn contacts(db: &mut Connection, me: PlayerId) -> Result<Vec<Contact>> {
    let bonded = sql!(
        others!(
            "p.id IN (SELECT other FROM bonds WHERE player = $1
                UNION SELECT player FROM bonds WHERE other = $1 AND kind = 'friend')
            ORDER BY own.kind IS NULL, p.login, p.id LIMIT $2"
        ),
        me.0,
        CONTACTS
    );
    Ok(bonded.all(db).await?.into_iter().map(Other::contact).collect())
}

pub async fn online(db: &mut Connection, me: PlayerId) -> Result<Event> {
    let first = sql!(
        others!(
            "p.id IN (SELECT player FROM connections)
            AND COALESCE(own.kind, '') <> 'blacklist' AND COALESCE(their.kind, '') <> 'blacklist'
            ORDER BY own.kind IS NULL OR their.kind IS NULL, p.game IS NOT NULL, p.guest, p.login,
                p.id LIMIT $2"
        ),
        me.0,
        limits::ROWS as i64
    );
    let players = first.all(db).await?.into_iter().map(Other::contact).collect();
    let total = sql!(
        others!(
            "COUNT(*)",
            "p.id IN (SELECT player FROM connections)
            AND COALESCE(own.kind, '') <> 'blacklist' AND COALESCE(their.kind, '') <> 'blacklist'"
        ),
        me.0
    );
    Ok(Event::Online { players, total: total.count(db).await? as u32 })
}
