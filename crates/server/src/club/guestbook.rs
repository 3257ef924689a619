//! What players write for the operator: the guestbook, which all can read, and reports.

use super::people;
use crate::db::{Connection, Turn, now, sql};
use crate::failure::Result;
use crate::limits::SECOND;
use shashka_protocol::{Entry, Event, PlayerId, limits};

pub async fn read(db: &mut Connection, me: PlayerId) -> Result<Event> {
    let latest = sql!(
        "SELECT p.id, p.name, g.written_at, g.words, g.answer
         FROM guestbook g JOIN players p ON p.id = g.player
         WHERE p.banned = 0
         AND p.id NOT IN (SELECT other FROM bonds WHERE player = $1 AND kind = 'blacklist')
         ORDER BY g.id DESC LIMIT $2",
        me.0,
        limits::ROWS as i64
    );
    let entry = |(id, name, at, text, answer): (_, _, i64, _, _)| Entry {
        by: people::player((id, name, 0)),
        at: at / SECOND,
        text,
        answer,
    };
    Ok(Event::Guestbook { entries: latest.all(db).await?.into_iter().map(entry).collect() })
}

pub async fn sign(turn: &mut Turn, me: PlayerId, text: &str) -> Result<()> {
    let id = sql!("SELECT MAX(id) FROM guestbook").count(turn).await? + 1;
    sql!("INSERT INTO guestbook VALUES ($1, $2, $3, $4, NULL)", id, me.0, now(), text)
        .run(turn)
        .await
        .map(drop)
}

pub async fn report(turn: &mut Turn, me: PlayerId, them: PlayerId, text: &str) -> Result<()> {
    people::other(turn, me, them).await?;
    let id = sql!("SELECT MAX(id) FROM reports").count(turn).await? + 1;
    sql!("INSERT INTO reports VALUES ($1, $2, $3, $4, $5)", id, me.0, them.0, now(), text)
        .run(turn)
        .await?;
    tracing::warn!(report = id, accused = them.0, "a player was reported");
    Ok(())
}
