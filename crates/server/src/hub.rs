//! Brings notices to the players who are connected to this server.

use crate::club::table::Table;
use crate::limits::WAITING_NOTICES;
use serde::{Deserialize, Serialize};
use shashka_protocol::{GameId, PlayerId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::mpsc;

/// Says what has changed. The connection then reads how it stands, so no news is ever stale.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notice {
    Me,
    Contacts,
    Offers,
    Declined(PlayerId),
    Game {
        id: GameId,
        /// Saves a read on the server that made the change.
        #[serde(skip)]
        table: Option<Arc<Table>>,
    },
    /// The session may have ended.
    Session,
    /// Its server was silent for so long that this connection was written off.
    Dropped(i64),
}

type Inboxes = HashMap<PlayerId, Vec<mpsc::Sender<Notice>>>;

#[derive(Default)]
pub struct Hub(Mutex<Inboxes>);

/// It ends when the hub hangs up.
pub struct Inbox {
    pub notices: mpsc::Receiver<Notice>,
    player: PlayerId,
    hub: Arc<Hub>,
}

impl Hub {
    pub fn open_inbox(self: &Arc<Self>, player: PlayerId) -> Inbox {
        let (sender, notices) = mpsc::channel(WAITING_NOTICES);
        self.inboxes().entry(player).or_default().push(sender);
        Inbox { notices, player, hub: self.clone() }
    }

    /// Hangs up on a connection that is too far behind.
    pub fn deliver(&self, player: PlayerId, notice: Notice) {
        if let Some(inboxes) = self.inboxes().get_mut(&player) {
            inboxes.retain(|inbox| inbox.try_send(notice.clone()).is_ok());
        }
    }

    pub fn hang_up_on_all(&self) {
        self.inboxes().clear();
    }

    pub fn players(&self) -> usize {
        self.inboxes().len()
    }

    fn inboxes(&self) -> MutexGuard<'_, Inboxes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        self.notices.close();
        let mut all = self.hub.inboxes();
        let own = all.entry(self.player).or_default();
        own.retain(|inbox| !inbox.is_closed());
        if own.is_empty() {
            all.remove(&self.player);
        }
    }
}
