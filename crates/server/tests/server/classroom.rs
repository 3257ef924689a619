//! A coach with a class, on a server to test.

use crate::client::Client;
use crate::rig::Server;
use serde_json::{Value, json};
use shashka_protocol::{Card, Class, ClassId, Event, Refusal, TournamentId};

pub struct Classroom {
    pub coach: Client,
    pub id: ClassId,
}

impl Classroom {
    pub async fn new(server: &Server, coach: &str) -> Self {
        let mut client = server.member(coach).await;
        server.database.operate(&["add-coach", coach]).unwrap();
        client.must(json!({"type": "make-class", "name": "Tuesdays"})).await;
        Self { id: client.class.as_ref().unwrap().id, coach: client }
    }

    /// Sends a request of the coach's, with the class's id in it.
    pub async fn ask(&mut self, mut request: Value) -> Result<(), Refusal> {
        request["class"] = json!(self.id);
        self.coach.ask(request).await
    }

    pub async fn view(&mut self) -> Class {
        self.ask(json!({"type": "class"})).await.unwrap();
        self.coach.class.clone().unwrap()
    }

    pub async fn cards(&mut self) -> Vec<Card> {
        self.ask(json!({"type": "make-cards"})).await.unwrap();
        let Some(Event::Cards { cards, .. }) = self.coach.last.take() else {
            panic!("no cards came")
        };
        cards
    }

    /// Adds a pupil, who signs in with a card.
    pub async fn pupil(&mut self, server: &Server, name: &str) -> Client {
        self.ask(json!({"type": "add-pupil", "name": name})).await.unwrap();
        let card = self.cards().await.into_iter().find(|it| it.player.name == name).unwrap();
        server.enter(json!({"type": "log-in-with-code", "code": card.code})).await
    }

    pub async fn admit(&mut self, player: &mut Client) {
        player.must(json!({"type": "join-class", "code": self.view().await.code})).await;
    }

    /// `fields` are added to a round robin of Russian draughts, which the coach then follows.
    pub async fn open_tournament(&mut self, fields: Value) -> TournamentId {
        let mut request = json!({"type": "open-tournament", "name": "Cup", "terms": {"variant": "russian"}, "format": {}});
        request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        self.ask(request).await.unwrap();
        let id = self.view().await.tournaments[0].id;
        self.coach.must(json!({"type": "follow-tournament", "tournament": id})).await;
        id
    }

    /// Edits the tournament that the coach follows.
    pub async fn edit(&mut self, edit: Value) -> Result<(), Refusal> {
        let id = self.coach.tournament.as_ref().unwrap().id;
        self.ask(json!({"type": "edit-tournament", "tournament": id, "edit": edit})).await
    }
}
