//! Carries notices between processes, as part of the transaction that causes them.

use super::{Connection, Location, User, new_id};
use crate::failure::{Failure, Result};
use crate::hub::{Hub, Notice, Topic};
use crate::limits::TIMEOUT;
use serde::{Deserialize, Serialize};
use sqlx::Executor;
use sqlx::postgres::PgListener;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{sleep, timeout};

const CHANNEL: &str = "shashka";
/// A notification holds 8,000 bytes, and no notice is over 250.
const NOTICES_A_BATCH: usize = 30;

pub enum Relay {
    Notifications {
        sender: i64,
    },
    InTable,
    /// The one server on SQLite has nobody to tell.
    None,
}

#[derive(Serialize, Deserialize)]
pub struct NoticeBatch {
    sender: i64,
    pub notices: Vec<(Topic, Notice)>,
}

impl Relay {
    pub async fn start(place: &Location, user: User, hub: &Arc<Hub>) -> Result<Self> {
        let Location::Postgres(url) = place else {
            return Ok(if user == User::Operator { Self::InTable } else { Self::None });
        };
        let sender = new_id();
        if user == User::Server {
            tokio::spawn(keep_listening(listen(url).await?, url.clone(), sender, hub.clone()));
        }
        Ok(Self::Notifications { sender })
    }

    pub async fn send(&self, db: &mut Connection, notices: &[(Topic, Notice)]) -> Result<()> {
        let (sender, statement) = match *self {
            Self::Notifications { sender } => (sender, "SELECT pg_notify($2, $1)"),
            Self::InTable => (0, "INSERT INTO notices VALUES ($1)"),
            Self::None => return Ok(()),
        };
        for some in notices.chunks(NOTICES_A_BATCH) {
            let letter = serde_json::to_string(&NoticeBatch { sender, notices: some.to_vec() })?;
            sqlx::query(statement).bind(letter).bind(CHANNEL).execute(&mut *db).await?;
        }
        Ok(())
    }
}

async fn listen(url: &str) -> Result<PgListener> {
    let mut listener = timeout(TIMEOUT, PgListener::connect(url)).await??;
    listener.eager_reconnect(false);
    timeout(TIMEOUT, listener.listen(CHANNEL)).await??;
    Ok(listener)
}

async fn keep_listening(mut listener: PgListener, url: String, own: i64, hub: Arc<Hub>) {
    loop {
        let Err(error) = pass_on(&mut listener, own, &hub).await else { continue };
        tracing::error!(%error, "the database's notifications stopped");
        listener = loop {
            match listen(&url).await {
                Ok(listener) => break listener,
                Err(_) => sleep(Duration::from_secs(1)).await,
            }
        };
        // Notices were missed. An app that connects again is told everything afresh.
        hub.disconnect_all();
        tracing::info!("the database's notifications are back");
    }
}

async fn pass_on(listener: &mut PgListener, own: i64, hub: &Hub) -> Result<()> {
    let Ok(received) = timeout(TIMEOUT, listener.try_recv()).await else {
        // A dead connection is as quiet as an idle one, so it is tested with a query.
        return Ok(timeout(TIMEOUT, listener.execute("SELECT 1")).await?.map(drop)?);
    };
    let notification = received?.ok_or(Failure::other("the connection closed"))?;
    let letter: NoticeBatch = serde_json::from_str(notification.payload())?;
    if letter.sender != own {
        letter.notices.into_iter().for_each(|(topic, notice)| hub.deliver(topic, notice));
    }
    Ok(())
}
