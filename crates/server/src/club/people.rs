//! Friends, blacklists, and the lists of players that follow from them.

use crate::db::{Connection, Turn, sql};
use crate::failure::{Result, require};
use crate::hub::Notice;
use crate::limits::{BONDS, CONTACTS};
use shashka_protocol::{Bond, Contact, Event, Player, PlayerId, Refusal, limits};
use sqlx::FromRow;

/// Everyone but the banned, as player `$1` sees them.
macro_rules! others {
    ($columns:literal, $rest:literal) => {
        concat!(
            "SELECT ",
            $columns,
            " FROM players p
            LEFT JOIN bonds own ON own.player = $1 AND own.other = p.id
            LEFT JOIN bonds their ON their.player = p.id AND their.other = $1
            WHERE p.banned = 0 AND p.id <> $1 AND ",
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

/// More than a player is told.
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

    /// On either side of a blacklist.
    pub fn is_barred(&self) -> bool {
        [&self.own, &self.their].iter().any(|kind| kind.as_deref() == Some("blacklist"))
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

pub async fn befriend(turn: &mut Turn, me: PlayerId, them: PlayerId, on: bool) -> Result<()> {
    let other = other(turn, me, them).await?;
    require(other.guest == 0, Refusal::RegisteredOnly)?;
    if on {
        require(other.bond() != Bond::Blacklisted, Refusal::Unreachable)?;
        // A request to someone who has blacklisted this player waits unseen, and so tells nothing.
        bind(turn, me, them, "friend").await?;
    } else {
        unbind(turn, me, them, "friend").await?;
        unbind(turn, them, me, "friend").await?;
    }
    turn.tell(me, Notice::Contacts);
    if !other.is_barred() && (on != other.own.is_some() || other.bond() == Bond::Asking) {
        turn.tell(them, Notice::Contacts);
    }
    Ok(())
}

pub async fn blacklist(turn: &mut Turn, me: PlayerId, them: PlayerId, on: bool) -> Result<()> {
    let other = other(turn, me, them).await?;
    if on {
        bind(turn, me, them, "blacklist").await?;
        if unbind(turn, them, me, "friend").await?
            || other.bond() == Bond::Asked && !other.is_barred()
        {
            turn.tell(them, Notice::Contacts);
        }
        super::offers::withdraw_between(turn, me, them).await?;
    } else {
        unbind(turn, me, them, "blacklist").await?;
    }
    turn.tell(me, Notice::Contacts);
    Ok(())
}

async fn bind(turn: &mut Turn, me: PlayerId, them: PlayerId, kind: &str) -> Result<()> {
    let rest = sql!(
        "SELECT COUNT(*) FROM bonds WHERE player = $1 AND other <> $2 AND kind = $3",
        me.0,
        them.0,
        kind
    );
    require(rest.count(turn).await? < BONDS, Refusal::Full)?;
    let bond = sql!(
        "INSERT INTO bonds VALUES ($1, $2, $3) ON CONFLICT (player, other) DO UPDATE SET kind = $3",
        me.0,
        them.0,
        kind
    );
    bond.run(turn).await.map(drop)
}

async fn unbind(turn: &mut Turn, me: PlayerId, them: PlayerId, kind: &str) -> Result<bool> {
    sql!("DELETE FROM bonds WHERE player = $1 AND other = $2 AND kind = $3", me.0, them.0, kind)
        .run(turn)
        .await
}
