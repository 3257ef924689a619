//! Stores ordinary moves many to a statement. Turns come one at a time, so a statement for each move
//! would let a slow link to the database set how many games a server holds.

use super::table::Table;
use super::{Club, games};
use crate::db::{Sql, Turn};
use crate::failure::{Failure, Result};
use shashka_protocol::GameId;
use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::oneshot;

/// Each length is a prepared statement of its own, and a connection keeps 100.
const MOVES_A_STATEMENT: usize = 32;

type Entry = (Table, oneshot::Sender<bool>);

#[derive(Default)]
pub struct Scorer(Mutex<Vec<Entry>>);

impl Scorer {
    fn waiting(&self) -> MutexGuard<'_, Vec<Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// For a game that goes on. False, with nothing changed, if the table is not the latest.
pub async fn record(club: &Arc<Club>, mut table: Table) -> Result<bool> {
    let (reply, stored) = oneshot::channel();
    table.revision += 1;
    {
        let mut waiting = club.scorer.waiting();
        if waiting.is_empty() {
            let club = club.clone();
            tokio::spawn(async move {
                if let Err(error) = store_all_waiting(&club).await {
                    tracing::error!(%error, "moves could not be stored");
                }
            });
        }
        waiting.push((table, reply));
    }
    stored.await.map_err(|_| Failure::other("a move could not be stored"))
}

async fn store_all_waiting(club: &Club) -> Result<()> {
    let turn = club.db.turn().await;
    // Taken before a failure returns, so that each is told of it and the next move starts afresh.
    let waiting = std::mem::take(&mut *club.scorer.waiting());
    let (mut turn, mut games) = (turn?, HashSet::new());
    // Of two rows for one game, a statement would store either and report both.
    let (firsts, seconds): (Vec<_>, Vec<_>) =
        waiting.into_iter().partition(|(table, _)| games.insert(table.id));
    let mut stored = HashSet::new();
    for some in firsts.chunks(MOVES_A_STATEMENT) {
        stored.extend(write(&mut turn, some).await?.into_iter().map(GameId));
    }
    let mut replies: Vec<_> = seconds.into_iter().map(|(_, reply)| (reply, false)).collect();
    for (table, reply) in firsts {
        let is_stored = stored.contains(&table.id);
        if is_stored {
            games::announce(&mut turn, table);
        }
        replies.push((reply, is_stored));
    }
    turn.commit().await?;
    replies.into_iter().for_each(|(reply, is_stored)| _ = reply.send(is_stored));
    Ok(())
}

/// Gives the games that it changed.
async fn write(turn: &mut Turn, entries: &[Entry]) -> Result<Vec<i64>> {
    let row = |at: usize| format!("(${}, ${}, ${}, ${})", at + 1, at + 2, at + 3, at + 4);
    let rows: Vec<_> = (0..entries.len()).map(|number| row(4 * number)).collect();
    let text = format!(
        "UPDATE games SET revision = column2, state = column3, due_at = column4
         FROM (VALUES {}) AS moved WHERE id = column1 AND revision = column2 - 1 RETURNING id",
        rows.join(", ")
    );
    let mut query = sqlx::query(&text);
    for (Table { id, revision, state, .. }, _) in entries {
        query =
            query.bind(id.0).bind(revision).bind(serde_json::to_string(state)?).bind(state.due());
    }
    Sql(query).returning(turn).await
}
