//! Who is connected, on any server.

use super::{Club, accounts, games, offers, tournaments};
use crate::db::{WriteTransaction, now, sql};
use crate::failure::{Result, require};
use crate::hub::Notice;
use crate::limits::{CONNECTIONS_OF_A_PLAYER, SERVER_SILENCE};
use shashka_protocol::{PlayerId, Refusal};

pub async fn arrive(club: &Club, connection: i64, digest: &str) -> Result<()> {
    let (mut tx, now) = (club.db.begin_write().await?, now());
    let player = accounts::session_owner(&mut tx, digest).await?.id;
    require(connections(&mut tx, player).await? < CONNECTIONS_OF_A_PLAYER, Refusal::TooFast)?;
    sql!("INSERT INTO servers VALUES ($1, $2) ON CONFLICT DO NOTHING", club.id, now)
        .run(&mut tx)
        .await?;
    sql!("INSERT INTO connections VALUES ($1, $2, $3)", connection, club.id, player.0)
        .run(&mut tx)
        .await?;
    sql!("UPDATE sessions SET used_at = $2 WHERE digest = $1", digest, now).run(&mut tx).await?;
    sql!("UPDATE players SET came_at = $2 WHERE id = $1", player.0, now).run(&mut tx).await?;
    set_away(&mut tx, player, None).await?;
    tx.commit().await
}

pub async fn leave(club: &Club, connection: i64, player: PlayerId) -> Result<()> {
    let mut tx = club.db.begin_write().await?;
    // If the database was down, the players' clocks must be given that time back before this row is
    // deleted.
    drop_silent_servers(&mut tx, SERVER_SILENCE, club.settings.grace).await?;
    if sql!("DELETE FROM connections WHERE id = $1", connection).run(&mut tx).await? {
        mark_absent(&mut tx, player, now() + club.settings.grace).await?;
    }
    tx.commit().await
}

/// Drops the connections of every server that has been silent for so long, even this one.
pub async fn drop_silent_servers(
    tx: &mut WriteTransaction,
    silence: i64,
    grace: i64,
) -> Result<()> {
    let gone =
        sql!("SELECT id, heard_at FROM servers WHERE heard_at < $1", now().saturating_sub(silence));
    for (server, since) in gone.all(tx).await? {
        drop_server(tx, server, since, grace).await?;
    }
    Ok(())
}

async fn drop_server(tx: &mut WriteTransaction, server: i64, since: i64, grace: i64) -> Result<()> {
    let lost = sql!("SELECT id, player FROM connections WHERE server = $1", server);
    let (lost, now): (Vec<(i64, i64)>, _) = (lost.all(tx).await?, now());
    let interrupted = sql!(
        "SELECT DISTINCT game FROM connections JOIN players p ON p.id = player
         WHERE server = $1 AND game IS NOT NULL",
        server
    );
    for game in interrupted.numbers(tx).await? {
        let mut game_state = games::load(tx, shashka_protocol::GameId(game)).await?;
        game_state.state.refund_outage(since, now, grace);
        games::store(tx, game_state).await?;
    }
    tournaments::refund_outage(tx).await?;
    sql!("DELETE FROM servers WHERE id = $1", server).run(tx).await?;
    for &(connection, player) in &lost {
        tx.notify(PlayerId(player), Notice::Dropped(connection));
        mark_absent(tx, PlayerId(player), now + grace).await?;
    }
    tracing::info!(server, connections = lost.len(), "a server has gone");
    Ok(())
}

async fn mark_absent(tx: &mut WriteTransaction, player: PlayerId, until: i64) -> Result<()> {
    if connections(tx, player).await? == 0 {
        offers::withdraw_all(tx, player).await?;
        set_away(tx, player, Some(until)).await?;
    }
    Ok(())
}

async fn set_away(tx: &mut WriteTransaction, player: PlayerId, until: Option<i64>) -> Result<()> {
    let Some(mut game_state) = games::live(tx, player).await? else { return Ok(()) };
    let color = game_state.color_of(player)?;
    if game_state.state.set_away(color, until) {
        games::store(tx, game_state).await?;
    }
    Ok(())
}

async fn connections(tx: &mut WriteTransaction, player: PlayerId) -> Result<i64> {
    sql!("SELECT COUNT(*) FROM connections WHERE player = $1", player.0).count(tx).await
}
