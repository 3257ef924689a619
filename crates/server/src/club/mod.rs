//! The rules of the club, over the database. Nothing here knows of sockets.

pub mod accounts;
pub mod games;
pub mod guestbook;
pub mod messages;
pub mod names;
pub mod offers;
pub mod pages;
pub mod passwords;
pub mod people;
pub mod presence;
pub mod ratings;
pub mod referee;
pub mod scorer;
pub mod table;
pub mod upkeep;

use crate::db::{Database, Turn, now, sql};
use crate::failure::{Failure, Result, require};
use crate::hub::Hub;
use crate::limits::Quota;
use shashka_protocol::{Policy, Refusal};
use std::fmt::Display;
use std::sync::Arc;
use tokio::sync::Semaphore;

#[derive(Clone, Copy)]
pub struct Settings {
    pub policy: Policy,
    /// In milliseconds.
    pub grace: i64,
    pub per_address: u32,
    pub trust_proxy: bool,
}

pub struct Club {
    /// Of this run of this server.
    pub id: i64,
    pub settings: Settings,
    pub db: Database,
    pub hub: Arc<Hub>,
    scorer: scorer::Scorer,
    /// Passwords and photos take at most half of the cores.
    heavy_work: Semaphore,
}

impl Club {
    pub fn new(settings: Settings, db: Database, hub: Arc<Hub>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let heavy_work = Semaphore::new(cores.div_ceil(2));
        Self { id: crate::db::new_id(), settings, db, hub, scorer: Default::default(), heavy_work }
    }

    /// Counted before the try is made, so that tries side by side gain nothing.
    pub async fn spend(&self, quota: Quota, who: impl Display) -> Result<()> {
        let (what, now) = (format!("{} {who}", quota.name), now());
        let mut turn = self.db.turn().await?;
        let current = sql!(
            "SELECT spent, renewed_at FROM tries WHERE what = $1 AND renewed_at > $2",
            &what,
            now
        );
        let (spent, renewed_at) =
            current.first(&mut turn).await?.unwrap_or((0, now + quota.period));
        require(spent < quota.times, Refusal::TooFast)?;
        let counted = sql!(
            "INSERT INTO tries VALUES ($1, $2, $3)
             ON CONFLICT (what) DO UPDATE SET spent = $2, renewed_at = $3",
            &what,
            spent + 1,
            renewed_at
        );
        counted.run(&mut turn).await?;
        turn.commit().await
    }

    pub async fn toil<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let _permit = self.heavy_work.acquire().await.map_err(Failure::other)?;
        tokio::task::spawn_blocking(work).await.map_err(Failure::other)
    }
}

/// For a try that turned out to be right.
pub async fn refund(turn: &mut Turn, quota: Quota, who: impl Display) -> Result<()> {
    let what = format!("{} {who}", quota.name);
    sql!("UPDATE tries SET spent = spent - 1 WHERE what = $1", what).run(turn).await.map(drop)
}
