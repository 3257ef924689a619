//! What players write for the operator or their coach: reports, and the guestbook, whose entries
//! others can read once they are published.

use super::people::{self, in_sight};
use super::properties;
use crate::db::{Connection, WriteTransaction, now, sql};
use crate::failure::{Result, require};
use crate::limits::SECOND;
use shashka_protocol::{Entry, Event, PlayerId, Refusal, limits};

pub async fn read(db: &mut Connection, me: PlayerId) -> Result<Event> {
    let latest = sql!(
        concat!(
            "SELECT p.id, p.name, g.written_at, g.words, g.answer, g.published
             FROM guestbook g JOIN players p ON p.id = g.player JOIN players me ON me.id = $1
             WHERE p.banned = 0 AND (g.published = 1 OR p.id = $1) AND ",
            in_sight!(),
            " AND p.id NOT IN (SELECT other FROM bonds WHERE player = $1 AND kind = 'blacklist')
             ORDER BY g.id DESC LIMIT $2"
        ),
        me.0,
        limits::ROWS as i64
    );
    let entry = |(id, name, at, text, answer, published): (_, _, i64, _, _, i64)| Entry {
        by: people::player((id, name, 0)),
        at: at / SECOND,
        text,
        answer,
        waiting: published == 0,
    };
    Ok(Event::Guestbook { entries: latest.all(db).await?.into_iter().map(entry).collect() })
}

pub async fn sign(tx: &mut WriteTransaction, me: PlayerId, text: &str) -> Result<()> {
    let id = properties::next_number(tx, "entry").await?;
    sql!(
        "INSERT INTO guestbook VALUES ($1, $2, $3, $4, NULL, 0,
         (SELECT class FROM players WHERE id = $2))",
        id,
        me.0,
        now(),
        text
    )
    .run(tx)
    .await
    .map(drop)
}

pub async fn publish(tx: &mut WriteTransaction, number: i64) -> Result<()> {
    require(
        sql!("UPDATE guestbook SET published = 1 WHERE id = $1", number).run(tx).await?,
        Refusal::NotFound,
    )
}

pub async fn answer(tx: &mut WriteTransaction, number: i64, text: &str) -> Result<()> {
    require(
        sql!("UPDATE guestbook SET answer = $2 WHERE id = $1", number, text).run(tx).await?,
        Refusal::NotFound,
    )
}

pub async fn remove(tx: &mut WriteTransaction, number: i64) -> Result<()> {
    require(sql!("DELETE FROM guestbook WHERE id = $1", number).run(tx).await?, Refusal::NotFound)
}

pub async fn close_report(tx: &mut WriteTransaction, number: i64) -> Result<()> {
    require(sql!("DELETE FROM reports WHERE id = $1", number).run(tx).await?, Refusal::NotFound)
}

pub async fn report(
    tx: &mut WriteTransaction,
    me: PlayerId,
    them: PlayerId,
    text: &str,
) -> Result<()> {
    people::other(tx, me, them).await?;
    let id = properties::next_number(tx, "report").await?;
    sql!(
        "INSERT INTO reports VALUES ($1, $2, $3, $4, $5,
         (SELECT name FROM players WHERE id = $2), (SELECT name FROM players WHERE id = $3),
         (SELECT class FROM players WHERE id = $3))",
        id,
        me.0,
        them.0,
        now(),
        text
    )
    .run(tx)
    .await?;
    tracing::warn!(report = id, accused = them.0, "a player was reported");
    Ok(())
}
