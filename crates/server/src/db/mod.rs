//! SQLite or PostgreSQL, behind the same SQL. Reads use a pool, and every change takes a [`WriteTransaction`].

mod group_commit;
mod location;
mod relay;
mod sql;

pub use group_commit::WriteTransaction;
pub use location::Location;
pub(crate) use sql::{Sql, sql};
pub use sqlx::AnyConnection as Connection;

use crate::failure::{Failure, Result};
use crate::hub::Hub;
use crate::limits::TIMEOUT;
use group_commit::GroupCommit;
use relay::Relay;
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::MigrateError;
use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyPool, Executor};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

const CONNECTIONS: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum User {
    Server,
    Operator,
}

pub struct Database {
    pool: AnyPool,
    group_commit: Arc<GroupCommit>,
}

impl Database {
    /// Migrates the database, and passes notices to the hub from then on.
    pub async fn open(place: &Location, user: User, hub: &Arc<Hub>) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let (url, settings) = (place.url(), place.settings());
        // A pool would retry in silence, and then report only that time ran out.
        let first = tokio::time::timeout(TIMEOUT, <Connection as sqlx::Connection>::connect(&url));
        sqlx::Connection::close(first.await??).await?;
        let pool = AnyPoolOptions::new()
            .max_connections(CONNECTIONS)
            .acquire_timeout(TIMEOUT)
            .after_connect(move |db, _| {
                Box::pin(async move { db.execute(settings).await.map(drop) })
            })
            .connect(&url)
            .await?;
        sqlx::migrate!().run(&pool).await.map_err(|error| match error {
            MigrateError::VersionMissing(_) => {
                Failure::other("it is from a newer shashka-server, and was left as it is")
            }
            error => Failure::other(error),
        })?;
        let relay = Relay::start(place, user, hub).await?;
        Ok(Self {
            group_commit: GroupCommit::start(pool.clone(), place.begin(), relay, hub.clone()),
            pool,
        })
    }

    pub async fn reader(&self) -> Result<PoolConnection<Any>> {
        Ok(self.pool.acquire().await?)
    }

    /// While the transaction is held, nothing else changes the database, from any server.
    pub async fn begin_write(&self) -> Result<WriteTransaction> {
        self.group_commit.begin_write().await
    }

    pub async fn close(&self) {
        self.group_commit.close().await;
        self.pool.close().await;
    }
}

/// Passes on what the operator's commands left in the table.
pub async fn collect_notices(tx: &mut WriteTransaction) -> Result<()> {
    let letters: Vec<(String,)> = sql!("SELECT letter FROM notices").all(tx).await?;
    for letter in
        letters.iter().filter_map(|row| serde_json::from_str::<relay::NoticeBatch>(&row.0).ok())
    {
        letter.notices.into_iter().for_each(|(topic, notice)| tx.publish(topic, notice));
    }
    if !letters.is_empty() {
        sql!("DELETE FROM notices").run(tx).await?;
    }
    Ok(())
}

/// The time in milliseconds since 1970.
pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |it| it.as_millis() as i64)
}

/// A random id that is small enough for JavaScript to hold exactly.
pub fn new_id() -> i64 {
    rand::random_range(1 << 32..1 << 53)
}
