//! The rules of the club, over the database. Nothing here knows of sockets.

pub mod accounts;
mod forbidden_names;
pub mod games;
pub mod guestbook;
pub mod messages;
pub mod names;
pub mod offers;
pub mod pages;
pub mod passwords;
pub mod people;
pub mod presence;
pub mod properties;
pub mod ratings;
pub mod referee;
pub mod scorer;
pub mod table;
pub mod upkeep;

use crate::db::{Database, Turn, now, sql};
use crate::failure::{Failure, Result, require};
use crate::hub::Hub;
use crate::limits::{LONGEST_WAIT, Quota, SLOW_TRY};
use shashka_protocol::{Policy, Refusal};
use std::fmt::Display;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Semaphore;

#[derive(Clone, Copy)]
pub struct Settings {
    pub policy: Policy,
    /// In milliseconds.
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
    /// It is known to be on the server's own network.
    pub is_local: bool,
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
    /// Of this run of this server.
    pub id: i64,
    pub settings: Settings,
    pub db: Database,
    pub hub: Arc<Hub>,
    scorer: scorer::Scorer,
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
            scorer: Default::default(),
            heavy_work,
            crowded_positions: Semaphore::new(1),
        }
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

    /// False, in place of a refusal, if the quota is used up.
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
        let mut turn = self.db.turn().await?;
        let last =
            sql!("SELECT renewed_at FROM tries WHERE what = $1", &what).count(&mut turn).await?;
        let own = last.max(now) + SLOW_TRY;
        require(own - now <= LONGEST_WAIT, Refusal::TooFast)?;
        let taken = sql!(
            "INSERT INTO tries VALUES ($1, 0, $2) ON CONFLICT (what) DO UPDATE SET renewed_at = $2",
            &what,
            own
        );
        taken.run(&mut turn).await?;
        turn.commit().await?;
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
    sql!("UPDATE tries SET spent = spent - 1 WHERE what = $1 AND spent > 0", what)
        .run(turn)
        .await
        .map(drop)
}
