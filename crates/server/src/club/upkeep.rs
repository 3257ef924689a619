//! What happens by the clock alone. Every server does it, and whichever comes first has the work.

use super::{Club, games, presence};
use crate::db::{self, now, sql};
use crate::failure::Result;
use crate::limits::{BEAT, FINISHED_GAME_LIFE, GUEST_LIFE, SERVER_SILENCE};
use shashka_protocol::GameId;
use std::time::Duration;
use tokio::time::{MissedTickBehavior, interval};

const BEATS_BETWEEN_SWEEPS: u64 = 600;
/// So that the moves of other games never wait long.
const ENDINGS_A_BEAT: i64 = 100;

pub async fn run(club: &Club) {
    let mut beats = interval(Duration::from_millis(BEAT as u64));
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    for count in 0.. {
        beats.tick().await;
        let mut done = beat(club, SERVER_SILENCE).await;
        if count % BEATS_BETWEEN_SWEEPS == 0 {
            done = done.and(sweep(club).await);
        }
        if let Err(error) = done {
            tracing::error!(%error, "upkeep failed");
        }
    }
}

pub async fn beat(club: &Club, silence: i64) -> Result<()> {
    let mut held = club.db.turn().await?;
    let (turn, now) = (&mut held, now());
    presence::bury_the_silent(turn, silence, club.settings.grace).await?;
    // With no players there is no row, and so an idle server writes nothing.
    let idle = sql!(
        "DELETE FROM servers WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM connections WHERE server = $1)",
        club.id
    );
    idle.run(turn).await?;
    sql!("UPDATE servers SET heard_at = $2 WHERE id = $1", club.id, now).run(turn).await?;

    // Nobody loses on time while it may be their server that has stopped.
    let all_heard = presence::all_heard(turn).await?;
    let due = sql!(
        "SELECT id FROM games WHERE ended_at IS NULL AND due_at <= $1 LIMIT $2",
        all_heard,
        ENDINGS_A_BEAT
    );
    for game in due.numbers(turn).await? {
        let mut table = games::load(turn, GameId(game)).await?;
        table.state.expire();
        games::store(turn, table).await?;
    }
    db::collect(turn).await?;
    held.commit().await
}

async fn sweep(club: &Club) -> Result<()> {
    let (mut turn, now) = (club.db.turn().await?, now());
    sql!("DELETE FROM tries WHERE renewed_at < $1", now).run(&mut turn).await?;
    let guests = sql!(
        "DELETE FROM players WHERE guest = 1 AND came_at < $1 AND game IS NULL
         AND id NOT IN (SELECT player FROM connections)",
        now - GUEST_LIFE
    );
    guests.run(&mut turn).await?;
    let games = sql!(
        "DELETE FROM games WHERE ended_at < $1
         AND id NOT IN (SELECT game FROM unseen UNION SELECT id FROM offers)",
        now - FINISHED_GAME_LIFE
    );
    games.run(&mut turn).await?;
    turn.commit().await
}
