//! Stores ordinary moves many to a statement. Transactions run one at a time, so with a statement
//! for each move a slow link to the database would limit how many games a server holds.

use super::{Club, games};
use crate::db::{Sql, WriteTransaction};
use crate::failure::{Failure, Result};
use crate::game_state::GameState;
use shashka_protocol::GameId;
use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::oneshot;

/// Each length is a prepared statement of its own, and a connection keeps 100.
const MOVES_A_STATEMENT: usize = 32;

type PendingMove = (GameState, oneshot::Sender<bool>);

#[derive(Default)]
pub struct MoveBatch(Mutex<Vec<PendingMove>>);

impl MoveBatch {
    fn waiting(&self) -> MutexGuard<'_, Vec<PendingMove>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Stores a move that does not end its game. Returns false and changes nothing if the database has
/// a later revision.
pub async fn record(club: &Arc<Club>, mut game_state: GameState) -> Result<bool> {
    let (reply, stored) = oneshot::channel();
    game_state.revision += 1;
    {
        let mut waiting = club.move_batch.waiting();
        if waiting.is_empty() {
            let club = club.clone();
            tokio::spawn(async move {
                if let Err(error) = store_all_waiting(&club).await {
                    tracing::error!(%error, "moves could not be stored");
                }
            });
        }
        waiting.push((game_state, reply));
    }
    stored.await.map_err(|_| Failure::other("a move could not be stored"))
}

async fn store_all_waiting(club: &Club) -> Result<()> {
    let tx = club.db.begin_write().await;
    // The moves are taken before a failure returns, so that each is told of it and the next move
    // starts afresh.
    let waiting = std::mem::take(&mut *club.move_batch.waiting());
    let (mut tx, mut games) = (tx?, HashSet::new());
    // Given two rows for one game, a statement would store either and report both.
    let (firsts, seconds): (Vec<_>, Vec<_>) =
        waiting.into_iter().partition(|(game_state, _)| games.insert(game_state.id));
    let mut stored = HashSet::new();
    for some in firsts.chunks(MOVES_A_STATEMENT) {
        stored.extend(write(&mut tx, some).await?.into_iter().map(GameId));
    }
    let mut replies: Vec<_> = seconds.into_iter().map(|(_, reply)| (reply, false)).collect();
    for (game_state, reply) in firsts {
        let is_stored = stored.contains(&game_state.id);
        if is_stored {
            games::announce(&mut tx, game_state);
        }
        replies.push((reply, is_stored));
    }
    tx.commit().await?;
    replies.into_iter().for_each(|(reply, is_stored)| _ = reply.send(is_stored));
    Ok(())
}

/// Returns the ids of the games that it changed.
async fn write(tx: &mut WriteTransaction, entries: &[PendingMove]) -> Result<Vec<i64>> {
    let row = |at: usize| format!("(${}, ${}, ${}, ${})", at + 1, at + 2, at + 3, at + 4);
    let rows: Vec<_> = (0..entries.len()).map(|number| row(4 * number)).collect();
    let text = format!(
        "UPDATE games SET revision = column2, state = column3, due_at = column4
         FROM (VALUES {}) AS moved WHERE id = column1 AND revision = column2 - 1 RETURNING id",
        rows.join(", ")
    );
    let mut query = sqlx::query(&text);
    for (GameState { id, revision, state, .. }, _) in entries {
        query =
            query.bind(id.0).bind(revision).bind(serde_json::to_string(state)?).bind(state.due());
    }
    Sql(query).returning(tx).await
}
