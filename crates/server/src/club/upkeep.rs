//! Ends overdue games, starts those of tournaments, and deletes old rows. Every server runs this, and whichever comes first does
//! the work.

use super::{Club, games, presence, rounds};
use crate::db::{self, now, sql};
use crate::failure::Result;
use crate::limits::{FINISHED_GAME_LIFE, GUEST_LIFE, HEARTBEAT, KEPT_GAME_LIFE, SERVER_SILENCE};
use shashka_protocol::GameId;
use std::time::Duration;
use tokio::time::{MissedTickBehavior, interval};

const BEATS_BETWEEN_SWEEPS: u64 = 600;
/// One heartbeat ends only so many games, so that the moves of other games never wait long.
const ENDINGS_A_HEARTBEAT: i64 = 100;

pub async fn run(club: &Club) {
    let mut beats = interval(Duration::from_millis(HEARTBEAT as u64));
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    for count in 0.. {
        beats.tick().await;
        let mut done = heartbeat(club, SERVER_SILENCE).await;
        if count % BEATS_BETWEEN_SWEEPS == 0 {
            done = done.and(sweep(club).await);
        }
        if let Err(error) = done {
            tracing::error!(%error, "upkeep failed");
        }
    }
}

pub async fn heartbeat(club: &Club, silence: i64) -> Result<()> {
    let mut held = club.db.begin_write().await?;
    let (tx, now) = (&mut held, now());
    presence::drop_silent_servers(tx, silence, club.settings.grace).await?;
    // With no players there is no row, and so an idle server writes nothing.
    let idle = sql!(
        "DELETE FROM servers WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM connections WHERE server = $1)",
        club.id
    );
    idle.run(tx).await?;
    sql!("UPDATE servers SET heard_at = $2 WHERE id = $1", club.id, now).run(tx).await?;

    // Nobody loses on time while it may be their server that has stopped.
    let oldest_heartbeat = games::oldest_heartbeat(tx).await?;
    let due = sql!(
        "SELECT id FROM games WHERE ended_at IS NULL AND due_at <= $1 LIMIT $2",
        oldest_heartbeat,
        ENDINGS_A_HEARTBEAT
    );
    for game in due.numbers(tx).await? {
        let mut game_state = games::load(tx, GameId(game)).await?;
        game_state.state.expire();
        games::store(tx, game_state).await?;
    }
    rounds::advance_all(tx, oldest_heartbeat).await?;
    db::collect_notices(tx).await?;
    held.commit().await
}

async fn sweep(club: &Club) -> Result<()> {
    let (mut tx, now) = (club.db.begin_write().await?, now());
    sql!("DELETE FROM tries WHERE renewed_at < $1", now).run(&mut tx).await?;
    sql!("DELETE FROM sign_in_codes WHERE ends_at < $1", now).run(&mut tx).await?;
    sql!("DELETE FROM sessions WHERE ends_at < $1", now).run(&mut tx).await?;
    let guests = sql!(
        "DELETE FROM players WHERE guest = 1 AND came_at < $1 AND game IS NULL
         AND id NOT IN (SELECT player FROM connections)",
        now - GUEST_LIFE
    );
    guests.run(&mut tx).await?;
    sql!("DELETE FROM kept_games WHERE ended_at < $1", now - KEPT_GAME_LIFE).run(&mut tx).await?;
    let games = sql!(
        "DELETE FROM games WHERE ended_at < $1
         AND id NOT IN (SELECT game FROM unseen UNION SELECT id FROM offers UNION SELECT game FROM kept_games)",
        now - FINISHED_GAME_LIFE
    );
    games.run(&mut tx).await?;
    tx.commit().await
}
