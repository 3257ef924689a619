//! The rules of the club, over the database. Nothing here knows of sockets.

pub mod accounts;
pub mod audience;
pub mod bonds;
pub mod cards;
pub mod class_view;
pub mod classes;
mod forbidden_names;
pub mod games;
pub mod guestbook;
pub mod homework;
pub mod messages;
pub mod moderation;
pub mod move_batch;
pub mod names;
pub mod offers;
pub mod pages;
pub mod passwords;
pub mod people;
pub mod presence;
pub mod properties;
pub mod ratings;
pub mod referee;
pub mod roles;
pub mod rounds;
pub mod sign_in_codes;
pub mod tournaments;
pub mod upkeep;

use crate::db::{Database, WriteTransaction, now, sql};
use crate::failure::{Failure, Result, require};
use crate::hub::Hub;
use crate::limits::{LONGEST_WAIT, Quota, SLOW_TRY};
use shashka_protocol::{Policy, Refusal};
use std::fmt::Display;
use std::net::IpAddr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use tokio::sync::Semaphore;

#[derive(Clone, Copy)]
pub struct Settings {
    pub policy: Policy,
    /// How long a game waits for a disconnected player, in milliseconds.
    pub grace: i64,
    pub per_address: u32,
    pub trust_proxy: bool,
    pub admission: Admission,
}

/// Who needs the club's code to become a player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Admission {
    Public,
    CodeFromOutside,
    CodeFromEveryone,
}

/// Where a connection comes from.
#[derive(Clone, Copy)]
pub struct Origin {
    pub address: IpAddr,
    /// True only if the connection is known to come from the server's own network.
    pub is_local: bool,
    /// False where others on the network could read a password.
    pub takes_passwords: bool,
}

impl Settings {
    pub fn needs_code(&self, origin: Origin) -> bool {
        match self.admission {
            Admission::Public => false,
            Admission::CodeFromOutside => !origin.is_local,
            Admission::CodeFromEveryone => true,
        }
    }
}

pub struct Club {
    /// Tells this run of this server from every other.
    pub id: i64,
    pub settings: Settings,
    pub db: Database,
    pub hub: Arc<Hub>,
    /// The address at which players open the site, if the server has one.
    pub page: OnceLock<String>,
    move_batch: move_batch::MoveBatch,
    /// Passwords and photos take at most half of the cores.
    heavy_work: Semaphore,
    /// Positions whose captures are slow to list are judged one at a time, apart from all else.
    pub crowded_positions: Semaphore,
}

impl Club {
    pub fn new(settings: Settings, db: Database, hub: Arc<Hub>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let heavy_work = Semaphore::new(cores.div_ceil(2));
        Self {
            id: crate::db::new_id(),
            settings,
            db,
            hub,
            page: OnceLock::new(),
            move_batch: Default::default(),
            heavy_work,
            crowded_positions: Semaphore::new(1),
        }
    }

    /// Counts one try against a quota. Call it before the try, so that parallel tries gain nothing.
    pub async fn spend(&self, quota: Quota, who: impl Display) -> Result<()> {
        let (what, now) = (format!("{} {who}", quota.name), now());
        let mut tx = self.db.begin_write().await?;
        let current = sql!(
            "SELECT spent, renewed_at FROM tries WHERE what = $1 AND renewed_at > $2",
            &what,
            now
        );
        let (spent, renewed_at) = current.first(&mut tx).await?.unwrap_or((0, now + quota.period));
        require(spent < quota.times, Refusal::TooFast)?;
        let counted = sql!(
            "INSERT INTO tries VALUES ($1, $2, $3)
             ON CONFLICT (what) DO UPDATE SET spent = $2, renewed_at = $3",
            &what,
            spent + 1,
            renewed_at
        );
        counted.run(&mut tx).await?;
        tx.commit().await
    }

    /// Like `spend`, but returns false if the quota is used up.
    pub async fn try_spend(&self, quota: Quota, who: impl Display) -> Result<bool> {
        match self.spend(quota, who).await {
            Err(Failure::Refused(Refusal::TooFast)) => Ok(false),
            spent => spent.map(|()| true),
        }
    }

    /// Waits until [`SLOW_TRY`] has passed since the try before. A limit that many players share slows
    /// tries down in this way, because refusing them would let one player lock the others out.
    pub async fn wait_in_line(&self, line: impl Display) -> Result<()> {
        let (what, now) = (format!("line {line}"), now());
        let mut tx = self.db.begin_write().await?;
        let last =
            sql!("SELECT renewed_at FROM tries WHERE what = $1", &what).count(&mut tx).await?;
        let own = last.max(now) + SLOW_TRY;
        require(own - now <= LONGEST_WAIT, Refusal::TooFast)?;
        let taken = sql!(
            "INSERT INTO tries VALUES ($1, 0, $2) ON CONFLICT (what) DO UPDATE SET renewed_at = $2",
            &what,
            own
        );
        taken.run(&mut tx).await?;
        tx.commit().await?;
        tokio::time::sleep(Duration::from_millis((own - now) as u64)).await;
        Ok(())
    }

    /// Counts a try against an address's quota, and beyond it waits in that address's line.
    pub async fn spend_shared(&self, quota: Quota, address: IpAddr) -> Result<()> {
        if !self.try_spend(quota, address).await? {
            self.wait_in_line(format!("{} {address}", quota.name)).await?;
        }
        Ok(())
    }

    pub async fn run_blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let _permit = self.heavy_work.acquire().await.map_err(Failure::other)?;
        tokio::task::spawn_blocking(work).await.map_err(Failure::other)
    }
}

/// Gives back a try that turned out to be right.
pub async fn refund(tx: &mut WriteTransaction, quota: Quota, who: impl Display) -> Result<()> {
    let what = format!("{} {who}", quota.name);
    sql!("UPDATE tries SET spent = spent - 1 WHERE what = $1 AND spent > 0", what)
        .run(tx)
        .await
        .map(drop)
}
