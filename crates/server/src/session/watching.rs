//! The games that a connection watches, and the tournament that it follows.

use super::member::{Followed, Member};
use crate::club::{audience, games, tournaments};
use crate::db::now;
use crate::failure::{Failure, Result, require};
use crate::game_state::GameState;
use crate::hub::Topic;
use crate::limits::WATCHED_GAMES;
use shashka_protocol::{Event, GameId, Refusal, TournamentId};

impl Member {
    fn is_watching(&self, game: GameId) -> bool {
        self.watched.contains_key(&game)
    }

    pub async fn watch(&mut self, id: GameId) -> Result<Event> {
        require(self.is_watching(id) || self.watched.len() < WATCHED_GAMES, Refusal::Full)?;
        // It subscribes before it reads, so that no move falls between the two.
        self.inbox.subscribe(Topic::Game(id));
        let game = self.load_watchable(id).await.inspect_err(|_| self.stop_watching(id))?;
        self.watched.insert(id, game.revision);
        if game.state.end.is_some() || game.color_of(self.me.id).is_ok() {
            self.stop_watching(id);
        }
        Ok(Event::Game(Box::new(game.report(now()))))
    }

    pub fn unwatch(&mut self) {
        for (id, _) in std::mem::take(&mut self.watched) {
            self.inbox.unsubscribe(Topic::Game(id));
        }
        if let Some(followed) = self.followed.take() {
            self.inbox.unsubscribe(Topic::Tournament(followed.id));
        }
    }

    pub fn event_for_watched(&mut self, game: &GameState) -> Option<Event> {
        let sent = self.watched.get_mut(&game.id).filter(|sent| **sent < game.revision)?;
        *sent = game.revision;
        if game.state.is_private() || game.state.end.is_some() {
            self.stop_watching(game.id);
        }
        if game.state.is_private() {
            return Some(Event::WatchEnded { game: game.id });
        }
        Some(Event::Game(Box::new(game.report(now()))))
    }

    pub async fn check_welcome(&mut self, game: GameId) -> Result<Option<Event>> {
        match self.load_watchable(game).await {
            Err(Failure::Refused(_)) if self.is_watching(game) => {
                self.stop_watching(game);
                Ok(Some(Event::WatchEnded { game }))
            }
            Ok(_) | Err(Failure::Refused(_)) => Ok(None),
            Err(failure) => Err(failure),
        }
    }

    /// A connection follows one tournament at a time, and stops watching whatever it did.
    pub async fn follow(&mut self, id: TournamentId, boards: bool) -> Result<Vec<Event>> {
        self.unwatch();
        self.inbox.subscribe(Topic::Tournament(id));
        self.followed = Some(Followed { id, boards: boards.then(Vec::new) });
        self.events_for_tournament(id).await
    }

    pub async fn events_for_tournament(&mut self, id: TournamentId) -> Result<Vec<Event>> {
        let Some(followed) = self.followed.as_mut().filter(|it| it.id == id) else {
            return Ok(Vec::new());
        };
        let report = tournaments::report(&mut *self.club.db.reader().await?, self.me.id, id).await;
        let Ok(state) = &report else {
            self.unwatch();
            return report.map(|_| Vec::new());
        };
        let mut new = Vec::new();
        if let Some(known) = &mut followed.boards {
            let current = state.tournament.current_games().filter_map(|it| it.1.played_as);
            let before = std::mem::replace(known, current.map(|id| GameId(id as i64)).collect());
            new.extend(known.iter().filter(|it| !before.contains(it)));
        }
        let mut events = vec![Event::TournamentState(Box::new(report?))];
        for game in new {
            events.push(match self.watch(game).await {
                Err(Failure::Refused(_)) => Event::WatchEnded { game },
                event => event?,
            });
        }
        Ok(events)
    }

    fn stop_watching(&mut self, id: GameId) {
        self.watched.remove(&id);
        self.inbox.unsubscribe(Topic::Game(id));
    }

    async fn load_watchable(&self, id: GameId) -> Result<GameState> {
        let db = &mut *self.club.db.reader().await?;
        let game = games::load(db, id).await?;
        audience::require_welcome(db, self.me.id, &game).await.map(|()| game)
    }
}
