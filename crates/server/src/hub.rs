//! Brings notices to the players who are connected to this server.

use crate::game_state::GameState;
use crate::limits::WAITING_NOTICES;
use serde::{Deserialize, Serialize};
use shashka_protocol::{ClassId, GameId, PlayerId, TournamentId};
use std::collections::{HashMap, HashSet};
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
    /// Who may watch this game may have changed.
    Audience(GameId),
    Class(ClassId),
    Tournament(TournamentId),
    /// The session may have ended.
    Session,
    /// This connection was dropped because its server was silent for too long.
    Dropped(i64),
}

/// Whom a notice is for: a player, those who watch a game, or those who follow a tournament.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Player(PlayerId),
    Game(GameId),
    Tournament(TournamentId),
}

#[derive(Default)]
struct Inboxes {
    last_number: u64,
    senders: HashMap<u64, mpsc::Sender<Notice>>,
    subscribers: HashMap<Topic, Vec<u64>>,
}

#[derive(Default)]
pub struct Hub(Mutex<Inboxes>);

/// The notices for one connection. They end when the hub disconnects it.
pub struct Inbox {
    pub notices: mpsc::Receiver<Notice>,
    number: u64,
    topics: HashSet<Topic>,
    hub: Arc<Hub>,
}

impl Hub {
    pub fn open_inbox(self: &Arc<Self>, player: PlayerId) -> Inbox {
        let (sender, notices) = mpsc::channel(WAITING_NOTICES);
        let mut all = self.inboxes();
        all.last_number += 1;
        let number = all.last_number;
        all.senders.insert(number, sender);
        drop(all);
        let mut inbox = Inbox { notices, number, topics: HashSet::new(), hub: self.clone() };
        inbox.subscribe(Topic::Player(player));
        inbox
    }

    /// Disconnects a connection that has fallen too far behind.
    pub fn deliver(&self, topic: Topic, notice: Notice) {
        let Inboxes { senders, subscribers, .. } = &mut *self.inboxes();
        for number in subscribers.get(&topic).into_iter().flatten() {
            if senders.get(number).is_some_and(|inbox| inbox.try_send(notice.clone()).is_err()) {
                senders.remove(number);
            }
        }
    }

    pub fn disconnect_all(&self) {
        self.inboxes().senders.clear();
    }

    pub fn players(&self) -> usize {
        self.inboxes().subscribers.keys().filter(|it| matches!(it, Topic::Player(_))).count()
    }

    fn inboxes(&self) -> MutexGuard<'_, Inboxes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Inbox {
    pub fn subscribe(&mut self, topic: Topic) {
        if self.topics.insert(topic) {
            self.hub.inboxes().subscribers.entry(topic).or_default().push(self.number);
        }
    }

    pub fn unsubscribe(&mut self, topic: Topic) {
        self.topics.remove(&topic);
        let subscribers = &mut self.hub.inboxes().subscribers;
        let numbers = subscribers.entry(topic).or_default();
        numbers.retain(|&number| number != self.number);
        if numbers.is_empty() {
            subscribers.remove(&topic);
        }
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        self.hub.inboxes().senders.remove(&self.number);
        std::mem::take(&mut self.topics).into_iter().for_each(|topic| self.unsubscribe(topic));
    }
}
