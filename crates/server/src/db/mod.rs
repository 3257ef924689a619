//! SQLite or PostgreSQL, behind the same SQL. Reads use a pool; every change takes a [`Turn`].

mod clerk;
mod place;
mod relay;
mod sql;

pub use clerk::Turn;
pub use place::Place;
pub use relay::collect;
pub(crate) use sql::{Sql, sql};
pub use sqlx::AnyConnection as Connection;

use crate::failure::{Failure, Result};
use crate::hub::Hub;
use crate::limits::PATIENCE;
use clerk::Clerk;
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
    clerk: Arc<Clerk>,
}

impl Database {
    /// Migrates it, and passes notices to the hub from then on.
    pub async fn open(place: &Place, user: User, hub: &Arc<Hub>) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let (url, settings) = (place.url(), place.settings());
        // A pool would retry in silence, and then report only that time ran out.
        let first = tokio::time::timeout(PATIENCE, <Connection as sqlx::Connection>::connect(&url));
        sqlx::Connection::close(first.await??).await?;
        let pool = AnyPoolOptions::new()
            .max_connections(CONNECTIONS)
            .acquire_timeout(PATIENCE)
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
        Ok(Self { clerk: Clerk::start(pool.clone(), place.begin(), relay, hub.clone()), pool })
    }

    pub async fn reader(&self) -> Result<PoolConnection<Any>> {
        Ok(self.pool.acquire().await?)
    }

    /// Nothing else changes the database, from any server, while it is held.
    pub async fn turn(&self) -> Result<Turn> {
        self.clerk.turn().await
    }

    pub async fn close(&self) {
        self.clerk.close().await;
        self.pool.close().await;
    }
}

/// In milliseconds since 1970.
pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |it| it.as_millis() as i64)
}

/// JavaScript holds it exactly.
pub fn new_id() -> i64 {
    rand::random_range(1 << 32..1 << 53)
}
