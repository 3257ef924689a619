//! Brings notices to the players who are connected to this server.

use crate::game_state::GameState;
use crate::limits::WAITING_NOTICES;
use serde::{Deserialize, Serialize};
use shashka_protocol::{GameId, PlayerId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::mpsc;

/// A notice says only what has changed. The connection then reads the current state, so a player
/// never gets stale news.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notice {
    Me,
    Contacts,
    Offers,
    Declined(PlayerId),
    Game {
        id: GameId,
        /// The game itself, which saves a read on the server that made the change.
        #[serde(skip)]
        game_state: Option<Arc<GameState>>,
    },
    /// The session may have ended.
    Session,
    /// This connection was dropped because its server was silent for too long.
    Dropped(i64),
}

type Inboxes = HashMap<PlayerId, Vec<mpsc::Sender<Notice>>>;

#[derive(Default)]
pub struct Hub(Mutex<Inboxes>);

/// The notices for one connection. They end when the hub disconnects it.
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

    /// Disconnects a connection that has fallen too far behind.
    pub fn deliver(&self, player: PlayerId, notice: Notice) {
        if let Some(inboxes) = self.inboxes().get_mut(&player) {
            inboxes.retain(|inbox| inbox.try_send(notice.clone()).is_ok());
        }
    }

    pub fn disconnect_all(&self) {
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
