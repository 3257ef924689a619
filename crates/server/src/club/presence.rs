//! Who is connected, on any server.

use super::{Club, accounts, games, offers};
use crate::db::{Turn, now, sql};
use crate::failure::{Result, require};
use crate::hub::Notice;
use crate::limits::{CONNECTIONS_OF_A_PLAYER, SERVER_SILENCE};
use shashka_protocol::{PlayerId, Refusal};

pub async fn arrive(club: &Club, connection: i64, digest: &str) -> Result<()> {
    let (mut turn, now) = (club.db.turn().await?, now());
    let player = accounts::holder(&mut turn, digest).await?.id;
    require(connections(&mut turn, player).await? < CONNECTIONS_OF_A_PLAYER, Refusal::TooFast)?;
    sql!("INSERT INTO servers VALUES ($1, $2) ON CONFLICT DO NOTHING", club.id, now)
        .run(&mut turn)
        .await?;
    sql!("INSERT INTO connections VALUES ($1, $2, $3)", connection, club.id, player.0)
        .run(&mut turn)
        .await?;
    sql!("UPDATE sessions SET used_at = $2 WHERE digest = $1", digest, now).run(&mut turn).await?;
    sql!("UPDATE players SET came_at = $2 WHERE id = $1", player.0, now).run(&mut turn).await?;
    set_away(&mut turn, player, None).await?;
    turn.commit().await
}

pub async fn leave(club: &Club, connection: i64, player: PlayerId) -> Result<()> {
    let mut turn = club.db.turn().await?;
    // If it was the database that went away, the outage is excused while this row still shows it.
    bury_the_silent(&mut turn, SERVER_SILENCE, club.settings.grace).await?;
    if sql!("DELETE FROM connections WHERE id = $1", connection).run(&mut turn).await? {
        miss(&mut turn, player, now() + club.settings.grace).await?;
    }
    turn.commit().await
}

/// When the server that has been silent longest was last heard.
pub async fn all_heard(turn: &mut Turn) -> Result<i64> {
    Ok(sql!("SELECT MIN(heard_at) FROM servers").number(turn).await?.unwrap_or_else(now))
}

/// Writes off the connections of every server that has been silent for so long, even this one.
pub async fn bury_the_silent(turn: &mut Turn, silence: i64, grace: i64) -> Result<()> {
    let gone =
        sql!("SELECT id, heard_at FROM servers WHERE heard_at < $1", now().saturating_sub(silence));
    for (server, since) in gone.all(turn).await? {
        bury(turn, server, since, grace).await?;
    }
    Ok(())
}

async fn bury(turn: &mut Turn, server: i64, since: i64, grace: i64) -> Result<()> {
    let lost = sql!("SELECT id, player FROM connections WHERE server = $1", server);
    let (lost, now): (Vec<(i64, i64)>, _) = (lost.all(turn).await?, now());
    let interrupted = sql!(
        "SELECT DISTINCT game FROM connections JOIN players p ON p.id = player
         WHERE server = $1 AND game IS NOT NULL",
        server
    );
    for game in interrupted.numbers(turn).await? {
        let mut table = games::load(turn, shashka_protocol::GameId(game)).await?;
        table.state.excuse_outage(since, now, grace);
        games::store(turn, table).await?;
    }
    sql!("DELETE FROM servers WHERE id = $1", server).run(turn).await?;
    for &(connection, player) in &lost {
        turn.tell(PlayerId(player), Notice::Dropped(connection));
        miss(turn, PlayerId(player), now + grace).await?;
    }
    tracing::info!(server, connections = lost.len(), "a server has gone");
    Ok(())
}

async fn miss(turn: &mut Turn, player: PlayerId, until: i64) -> Result<()> {
    if connections(turn, player).await? == 0 {
        offers::withdraw_all(turn, player).await?;
        set_away(turn, player, Some(until)).await?;
    }
    Ok(())
}

async fn set_away(turn: &mut Turn, player: PlayerId, until: Option<i64>) -> Result<()> {
    let Some(mut table) = games::live(turn, player).await? else { return Ok(()) };
    let color = table.color_of(player)?;
    if table.state.set_away(color, until) {
        games::store(turn, table).await?;
    }
    Ok(())
}

async fn connections(turn: &mut Turn, player: PlayerId) -> Result<i64> {
    sql!("SELECT COUNT(*) FROM connections WHERE player = $1", player.0).count(turn).await
}
