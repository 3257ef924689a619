//! Private messages, between friends only.

use super::people;
use crate::db::{WriteTransaction, now, sql};
use crate::failure::{Result, require};
use crate::hub::Notice;
use crate::limits::SECOND;
use shashka_protocol::{Bond, Event, Message, PlayerId, Refusal, limits};

const KEPT: i64 = limits::ROWS as i64;

pub async fn say(
    tx: &mut WriteTransaction,
    me: PlayerId,
    them: PlayerId,
    text: &str,
) -> Result<()> {
    require_friends(tx, me, them).await?;
    let last = sql!(
        "SELECT MAX(number) FROM messages
         WHERE receiver = $1 AND sender = $2 OR receiver = $2 AND sender = $1",
        me.0,
        them.0
    );
    let number = last.count(tx).await? + 1;
    let oldest_unread = sql!(
        "SELECT MIN(number) FROM messages WHERE receiver = $2 AND sender = $1 AND unread = 1",
        me.0,
        them.0
    );
    // An old message is deleted to make room only after it has been read.
    require(oldest_unread.number(tx).await?.is_none_or(|it| it > number - KEPT), Refusal::Full)?;
    sql!("INSERT INTO messages VALUES ($1, $2, $3, $4, $5, 1)", me.0, them.0, number, now(), text)
        .run(tx)
        .await?;
    tx.notify(them, Notice::Contacts);
    Ok(())
}

/// Marks the messages as read.
pub async fn chat(tx: &mut WriteTransaction, me: PlayerId, them: PlayerId) -> Result<Event> {
    require_friends(tx, me, them).await?;
    let latest = sql!(
        "SELECT number, sender, written_at, words FROM messages
         WHERE receiver = $1 AND sender = $2 OR receiver = $2 AND sender = $1
         ORDER BY number DESC LIMIT $3",
        me.0,
        them.0,
        KEPT
    );
    let rows: Vec<(i64, i64, i64, String)> = latest.all(tx).await?;
    let older = sql!(
        "DELETE FROM messages
         WHERE (receiver = $1 AND sender = $2 OR receiver = $2 AND sender = $1) AND number < $3",
        me.0,
        them.0,
        rows.last().map_or(0, |row| row.0)
    );
    older.run(tx).await?;
    let read = sql!(
        "UPDATE messages SET unread = 0 WHERE receiver = $1 AND sender = $2 AND unread = 1",
        me.0,
        them.0
    );
    if read.run(tx).await? {
        tx.notify(me, Notice::Contacts);
    }
    let message = |(_, from, at, text)| Message { from: PlayerId(from), at: at / SECOND, text };
    Ok(Event::Chat { player: them, messages: rows.into_iter().rev().map(message).collect() })
}

async fn require_friends(tx: &mut WriteTransaction, me: PlayerId, them: PlayerId) -> Result<()> {
    require(people::other(tx, me, them).await?.bond() == Bond::Friend, Refusal::NotFriends)
}
