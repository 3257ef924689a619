//! Changes are made one at a time, so that none can race another. Those that arrive together share
//! a transaction, and so one wait for the disk.

use super::Connection;
use super::relay::Relay;
use crate::failure::{Failure, Result};
use crate::hub::{Hub, Notice, Topic};
use crate::limits::TIMEOUT;
use shashka_protocol::PlayerId;
use sqlx::{AnyPool, Executor};
use std::collections::HashSet;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use tokio::sync::{Mutex, Notify, OwnedMappedMutexGuard, OwnedMutexGuard, oneshot};
use tokio::time::timeout;

pub struct GroupCommit {
    pool: AnyPool,
    begin: &'static str,
    /// Dropping a batch rolls it back, and fails everyone who waits for it.
    batch: Arc<Mutex<Option<Batch>>>,
    begun: Notify,
}

struct Batch {
    db: Connection,
    is_open: bool,
    /// A transaction has changed something, and has not yet been committed.
    unfinished: bool,
    notices: Vec<(Topic, Notice)>,
    waiting: Vec<oneshot::Sender<()>>,
}

/// Check first and change afterwards: a transaction that is dropped after a change rolls back its
/// whole batch.
pub struct WriteTransaction(OwnedMappedMutexGuard<Option<Batch>, Batch>);

impl GroupCommit {
    pub fn start(pool: AnyPool, begin: &'static str, relay: Relay, hub: Arc<Hub>) -> Arc<Self> {
        let group_commit =
            Arc::new(Self { pool, begin, batch: Arc::default(), begun: Notify::new() });
        tokio::spawn(group_commit.clone().commit_batches(relay, hub));
        group_commit
    }

    pub async fn begin_write(&self) -> Result<WriteTransaction> {
        let mut slot = timeout(TIMEOUT, self.batch.clone().lock_owned()).await?;
        let mut batch = match slot.take().filter(|batch| !batch.unfinished) {
            Some(batch) => batch,
            None => {
                let (is_open, unfinished, notices, waiting) = Default::default();
                let db = self.pool.acquire().await?.detach();
                Batch { db, is_open, unfinished, notices, waiting }
            }
        };
        if !batch.is_open {
            timeout(TIMEOUT, batch.db.execute(self.begin)).await??;
            batch.is_open = true;
            self.begun.notify_one();
        }
        Ok(WriteTransaction(OwnedMutexGuard::map(slot, |slot| slot.insert(batch))))
    }

    pub async fn close(&self) {
        if let Some(batch) = self.batch.lock().await.take() {
            // Whatever was committed is safe either way.
            let _ = sqlx::Connection::close(batch.db).await;
        }
    }

    async fn commit_batches(self: Arc<Self>, relay: Relay, hub: Arc<Hub>) {
        loop {
            self.begun.notified().await;
            // The lock is fair, so all who were already waiting get into this batch.
            let mut slot = self.batch.lock().await;
            let Some(mut batch) = slot.take().filter(|batch| !batch.unfinished) else { continue };
            if batch.is_open
                && let Err(error) = batch.commit(&relay).await
            {
                tracing::error!(%error, "a commit failed");
                // The commit may have succeeded all the same, so every app must connect and read
                // again.
                hub.disconnect_all();
                continue;
            }
            batch.notices.drain(..).for_each(|(topic, notice)| hub.deliver(topic, notice));
            batch.waiting.drain(..).for_each(|waiter| _ = waiter.send(()));
            *slot = Some(batch);
        }
    }
}

impl Batch {
    async fn commit(&mut self, relay: &Relay) -> Result<()> {
        // These notices only say to read again, so one of each kind is enough.
        let mut told = HashSet::new();
        self.notices.retain(|(player, notice)| {
            !matches!(notice, Notice::Me | Notice::Contacts | Notice::Offers)
                || told.insert((*player, std::mem::discriminant(notice)))
        });
        timeout(TIMEOUT, relay.send(&mut self.db, &self.notices)).await??;
        // After any error PostgreSQL takes COMMIT for ROLLBACK and says nothing, but SELECT fails.
        timeout(TIMEOUT, self.db.execute("SELECT 1; COMMIT")).await??;
        self.is_open = false;
        Ok(())
    }
}

impl WriteTransaction {
    /// The notice is delivered on every server once the transaction is committed.
    pub fn notify(&mut self, player: PlayerId, notice: Notice) {
        self.publish(Topic::Player(player), notice);
    }

    pub fn publish(&mut self, topic: Topic, notice: Notice) {
        self.0.unfinished = true;
        self.0.notices.push((topic, notice));
    }

    /// Returns once the change is on the disk, and its notices have reached this server's players.
    pub async fn commit(mut self) -> Result<()> {
        let (waiter, committed) = oneshot::channel();
        self.0.unfinished = false;
        self.0.waiting.push(waiter);
        drop(self);
        committed.await.map_err(|_| Failure::other("a change could not be stored"))
    }

    pub(super) fn set_unfinished(&mut self, unfinished: bool) -> bool {
        std::mem::replace(&mut self.0.unfinished, unfinished)
    }
}

impl Deref for WriteTransaction {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.0.db
    }
}

impl DerefMut for WriteTransaction {
    fn deref_mut(&mut self) -> &mut Connection {
        &mut self.0.db
    }
}
