//! A connection that has signed in, and what it is told.

use crate::club::referee::Referee;
use crate::club::{
    Club, accounts, class_view, games, offers, pages, passwords, people, presence, roles,
};
use crate::db::{new_id, now};
use crate::failure::{Failure, Result, require};
use crate::game_state::GameState;
use crate::hub::{Inbox, Notice};
use crate::limits::ARRIVALS;
use shashka_protocol::{Event, GameId, Player, Refusal, TournamentId};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::timeout;

pub struct Followed {
    pub id: TournamentId,
    /// The games of its current round that have been sent or refused, if its boards are wanted.
    pub boards: Option<Vec<GameId>>,
}

pub struct Member {
    pub club: Arc<Club>,
    pub me: Player,
    /// The digest of the session's token.
    pub digest: String,
    /// When the session ends, if it was opened with a one-time code.
    ends_at: Option<i64>,
    pub inbox: Inbox,
    connection: i64,
    /// The last game that this connection was told of.
    pub game_state: Option<Arc<GameState>>,
    pub referee: Option<Referee>,
    /// A coach made this account.
    pub has_card: bool,
    /// Each game that is watched, with the last revision that was sent.
    pub watched: HashMap<GameId, i64>,
    pub followed: Option<Followed>,
}

impl Member {
    pub async fn find(club: &Arc<Club>, token: &str) -> Result<Self> {
        let digest = passwords::digest(token);
        let ends_at = accounts::session_end(&mut *club.db.reader().await?, &digest).await?;
        let me = accounts::session_owner(&mut *club.db.reader().await?, &digest).await?;
        require(club.settings.policy.guests || !me.guest, Refusal::RegisteredOnly)?;
        club.spend(ARRIVALS, me.id.0).await?;
        let has_card = roles::of(&mut *club.db.reader().await?, me.id).await?.has_card;
        // The inbox is opened before anything is read, so that no change falls between the two.
        let (inbox, connection) = (club.hub.open_inbox(me.id), new_id());
        Ok(Self {
            club: club.clone(),
            me,
            digest,
            ends_at,
            inbox,
            connection,
            game_state: None,
            referee: None,
            has_card,
            watched: HashMap::new(),
            followed: None,
        })
    }

    /// Returns all that the app needs to go on from where it was.
    pub async fn arrive(&mut self) -> Result<Vec<Event>> {
        presence::arrive(&self.club, self.connection, &self.digest).await?;
        let mut db = self.club.db.reader().await?;
        let live = games::live_id(&mut db, self.me.id).await?;
        let games = games::unseen(&mut db, self.me.id).await?.into_iter().chain(live);
        let class = roles::of(&mut db, self.me.id).await?.class.map(Notice::Class);
        drop(db);
        let games: Vec<_> = games.map(|id| Notice::Game { id, game_state: None }).collect();
        let mut events = Vec::new();
        for notice in
            [Notice::Me, Notice::Contacts, Notice::Offers].into_iter().chain(class).chain(games)
        {
            match self.event_for(notice).await {
                // A class or a game may have gone since it was looked up.
                Err(Failure::Refused(Refusal::NotFound)) => {}
                event => events.extend(event?),
            }
        }
        Ok(events)
    }

    pub fn is_temporary(&self) -> bool {
        self.ends_at.is_some()
    }

    /// The end of a temporary session comes as a notice too. It is safe to cancel.
    pub async fn next_notice(&mut self) -> Option<Notice> {
        let notice = self.inbox.notices.recv();
        let Some(ends_at) = self.ends_at else { return notice.await };
        let Ok(left @ 1..) = u64::try_from(ends_at - now()) else { return Some(Notice::Session) };
        timeout(Duration::from_millis(left), notice).await.unwrap_or(Some(Notice::Session))
    }

    pub async fn leave(&self) -> Result<()> {
        presence::leave(&self.club, self.connection, self.me.id).await
    }

    pub async fn events_for(&mut self, notice: Notice) -> Result<Vec<Event>> {
        match notice {
            Notice::Tournament(id) => self.events_for_tournament(id).await,
            notice => self.event_for(notice).await.map(Vec::from_iter),
        }
    }

    async fn event_for(&mut self, notice: Notice) -> Result<Option<Event>> {
        let (db, me) = (&self.club.db, self.me.id);
        Ok(Some(match notice {
            Notice::Me => {
                let own = pages::own(&self.club, &self.me, self.is_temporary()).await?;
                self.me = own.player.clone();
                Event::Me(own)
            }
            Notice::Offers => offers::of_player(&mut *db.reader().await?, me).await?,
            Notice::Contacts => {
                let mut contacts = people::contacts(&mut *db.reader().await?, me).await?;
                if !self.club.settings.policy.messages {
                    contacts.iter_mut().for_each(|contact| contact.unread = 0);
                }
                Event::Contacts { contacts }
            }
            Notice::Declined(by) => {
                let by = people::other(&mut *db.reader().await?, me, by).await?;
                Event::Declined { by: by.contact().player }
            }
            Notice::Game { id, game_state } => return self.event_for_game(id, game_state).await,
            Notice::Audience(game) => return self.check_welcome(game).await,
            Notice::Class(id) => {
                Event::Class(Box::new(class_view::read(&mut *db.reader().await?, me, id).await?))
            }
            Notice::Tournament(_) => return Ok(None),
            Notice::Session => {
                return accounts::session_owner(&mut *db.reader().await?, &self.digest)
                    .await
                    .map(|_| None);
            }
            Notice::Dropped(connection) => {
                return require(connection != self.connection, Refusal::Unavailable).map(|()| None);
            }
        }))
    }

    async fn event_for_game(
        &mut self,
        id: GameId,
        game_state: Option<Arc<GameState>>,
    ) -> Result<Option<Event>> {
        let game_state = match game_state {
            Some(game_state) => game_state,
            None => Arc::new(games::load(&mut *self.club.db.reader().await?, id).await?),
        };
        if game_state.color_of(self.me.id).is_err() {
            return Ok(self.event_for_watched(&game_state));
        }
        let is_news = match self.game_state.as_ref().filter(|told| told.id == id) {
            Some(told) => told.revision < game_state.revision,
            None if game_state.state.end.is_none() => true,
            // A rematch offer must not look like the end of a game that the app has already stored.
            None => games::is_unseen(&mut *self.club.db.reader().await?, self.me.id, id).await?,
        };
        Ok(is_news.then(|| self.game_event(game_state)))
    }

    pub async fn look_at(&mut self, game: GameId) -> Result<Event> {
        let game_state = games::load(&mut *self.club.db.reader().await?, game).await?;
        game_state.color_of(self.me.id)?;
        Ok(self.game_event(Arc::new(game_state)))
    }

    fn game_event(&mut self, game_state: Arc<GameState>) -> Event {
        Event::Game(Box::new(self.game_state.insert(game_state).report(now())))
    }
}
