//! A client that writes its JSON by hand, and remembers what it is told.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use shashka_protocol::{
    Class, Contact, End, Event, Game, Invitation, Me, Message, Offer, Page, PlayerId, Ranked,
    Refusal, TournamentState,
};
use std::net::SocketAddr;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message as Frame;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

const PING: Duration = Duration::from_secs(10);

pub type Headers<'a> = &'a [(&'static str, &'a str)];

pub struct Client {
    pub socket: WebSocketStream<TcpStream>,
    asked: u64,
    pub token: Option<String>,
    pub me: Option<Me>,
    pub game: Option<Game>,
    pub finished: Vec<Game>,
    pub contacts: Vec<Contact>,
    pub invitations: Vec<Invitation>,
    pub offer: Option<Offer>,
    pub class: Option<Class>,
    pub tournament: Option<TournamentState>,
    /// The last event of any other kind.
    pub last: Option<Event>,
    /// Why the server hung up.
    pub parting: Option<Refusal>,
}

impl Client {
    pub async fn connect(address: SocketAddr) -> Option<Self> {
        let mut client = Self::open(address, "").await?;
        client.try_ask(json!({"type": "hello", "version": 1})).await?.ok().map(|()| client)
    }

    /// With no greeting. Unless `forwarded_for` is empty, it comes as if through a proxy.
    pub async fn open(address: SocketAddr, forwarded_for: &str) -> Option<Self> {
        let header = Some(("x-forwarded-for", forwarded_for)).filter(|it| !it.1.is_empty());
        Self::open_with(address, header.as_slice()).await
    }

    pub async fn greeted(address: SocketAddr, headers: Headers<'_>) -> Self {
        let mut client = Self::open_with(address, headers).await.unwrap();
        client.must(json!({"type": "hello", "version": 1})).await;
        client
    }

    pub async fn open_with(address: SocketAddr, headers: Headers<'_>) -> Option<Self> {
        let stream = TcpStream::connect(address).await.ok()?;
        stream.set_nodelay(true).ok()?;
        let mut request = format!("ws://{address}/ws").into_client_request().ok()?;
        for &(header, value) in headers {
            request.headers_mut().insert(header, value.parse().ok()?);
        }
        let config = Some(WebSocketConfig::default().read_buffer_size(4096));
        let socket =
            tokio_tungstenite::client_async_with_config(request, stream, config).await.ok()?.0;
        let (asked, token, me, game, finished, contacts, invitations, offer, last, parting) =
            Default::default();
        Some(Self {
            socket,
            asked,
            token,
            me,
            game,
            finished,
            contacts,
            invitations,
            offer,
            class: None,
            tournament: None,
            last,
            parting,
        })
    }

    pub async fn send(&mut self, mut request: Value) -> Option<u64> {
        self.asked += 1;
        request["id"] = json!(self.asked);
        self.socket.send(Frame::text(request.to_string())).await.ok().map(|()| self.asked)
    }

    /// `None` once the connection is gone. Safe to cancel.
    pub async fn receive(&mut self) -> Option<Event> {
        let Frame::Text(text) = self.socket.next().await?.ok()? else { return None };
        let event: Event = serde_json::from_str(&text).unwrap();
        match event.clone() {
            Event::Refused { id: 0, why } => self.parting = Some(why),
            Event::Done { .. } | Event::Refused { .. } => {}
            Event::SignedIn { token } => self.token = Some(token),
            Event::SignedOut => self.me = None,
            Event::Me(me) => self.me = Some(me),
            Event::Contacts { contacts } => self.contacts = contacts,
            Event::Offers { invitations, own } => {
                (self.invitations, self.offer) = (invitations, own)
            }
            Event::Game(game) => {
                self.finished.extend(game.end.is_some().then(|| (*game).clone()));
                self.game = Some(*game);
            }
            Event::Class(class) => self.class = Some(*class),
            Event::TournamentState(state) => self.tournament = Some(*state),
            other => self.last = Some(other),
        }
        Some(event)
    }

    pub async fn try_ask(&mut self, request: Value) -> Option<Result<(), Refusal>> {
        let asked = self.send(request).await?;
        loop {
            match timeout(6 * PING, self.receive()).await.expect("no answer came")? {
                Event::Done { id } if id == asked => return Some(Ok(())),
                Event::Refused { id, why } if id == asked => return Some(Err(why)),
                _ => {}
            }
        }
    }

    pub async fn ask(&mut self, request: Value) -> Result<(), Refusal> {
        let answer = self.try_ask(request).await;
        answer.unwrap_or_else(|| panic!("the server hung up: {:?}", self.parting))
    }

    pub async fn must(&mut self, request: Value) {
        assert_eq!(self.ask(request.clone()).await, Ok(()), "{request}");
    }

    pub async fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let mut pings = 0;
        while !holds(self) {
            match timeout(PING, self.receive()).await {
                Ok(heard) => assert!(heard.is_some(), "the server hung up: {:?}", self.parting),
                Err(_) => {
                    pings += 1;
                    assert!(pings < 6, "it never came about: {:?}", self.game);
                    self.send(json!({"type": "ping"})).await;
                }
            }
        }
    }

    /// Reads to the end of the connection.
    pub async fn hung_up(&mut self) -> Option<Refusal> {
        while timeout(6 * PING, self.receive()).await.expect("it stayed open").is_some() {}
        self.parting
    }

    /// Hears all that this server has had for it so far.
    pub async fn catch_up(&mut self) -> &Self {
        self.must(json!({"type": "ping"})).await;
        self
    }

    pub fn id(&self) -> PlayerId {
        self.me.as_ref().unwrap().player.id
    }

    pub fn token(&self) -> String {
        self.token.clone().unwrap()
    }

    pub fn game(&self) -> &Game {
        self.game.as_ref().unwrap()
    }

    pub fn code(&self) -> String {
        let Some(Offer::Code { code, .. }) = &self.offer else { panic!("it has no code") };
        code.clone()
    }

    pub fn a_move(&self, text: &str) -> Value {
        let (game, ply) = (self.game().id, self.game().moves.split_whitespace().count());
        json!({"type": "move", "game": game, "ply": ply, "text": text})
    }

    pub async fn play(&mut self, text: &str) -> Result<(), Refusal> {
        self.ask(self.a_move(text)).await
    }

    /// An ask about its latest game.
    pub async fn at_board(&mut self, kind: &str) -> Result<(), Refusal> {
        self.ask(json!({"type": kind, "game": self.game().id, "leaving": false, "on": true})).await
    }

    pub async fn end(&mut self) -> End {
        self.until(|it| it.game().end.is_some()).await;
        self.game().end.clone().unwrap()
    }

    pub async fn invite(&mut self, player: PlayerId) -> Result<(), Refusal> {
        self.ask(json!({"type": "invite", "player": player, "terms": {"variant": "russian"}})).await
    }

    pub async fn say(&mut self, player: PlayerId, text: &str) -> Result<(), Refusal> {
        self.ask(json!({"type": "say", "player": player, "text": text})).await
    }

    pub async fn log_in(&mut self, name: &str, password: &str) -> Result<(), Refusal> {
        self.ask(json!({"type": "log-in", "name": name, "password": password})).await
    }

    pub async fn log_in_with_code(&mut self, code: &str) -> Result<(), Refusal> {
        self.ask(json!({"type": "log-in-with-code", "code": code})).await
    }

    pub async fn make_sign_in_code(&mut self) -> String {
        self.must(json!({"type": "make-sign-in-code"})).await;
        let Some(Event::SignInCode { code, seconds: 900 }) = self.last.take() else {
            panic!("no code came")
        };
        code
    }

    pub async fn chat(&mut self, player: PlayerId) -> Result<Vec<String>, Refusal> {
        self.ask(json!({"type": "chat", "player": player})).await?;
        let Some(Event::Chat { messages, .. }) = self.last.take() else { panic!("no chat came") };
        Ok(messages.into_iter().map(|Message { text, .. }| text).collect())
    }

    pub async fn page(&mut self, player: PlayerId) -> Result<Page, Refusal> {
        self.ask(json!({"type": "page", "player": player})).await?;
        let Some(Event::Page(page)) = self.last.take() else { panic!("no page came") };
        Ok(page)
    }

    pub async fn online(&mut self) -> Vec<String> {
        self.must(json!({"type": "online"})).await;
        let Some(Event::Online { players, .. }) = self.last.take() else { panic!("no list came") };
        players.into_iter().map(|it| it.player.name).collect()
    }

    /// The ranking of Russian draughts, as lines like `1 Anora 1516`.
    pub async fn ranking(&mut self) -> Vec<String> {
        self.must(json!({"type": "ranking", "variant": "russian"})).await;
        let Some(Event::Ranking { rows, .. }) = self.last.take() else { panic!("no ranking came") };
        rows.iter()
            .map(|Ranked { player, place, rating }| format!("{place} {} {rating}", player.name))
            .collect()
    }

    pub async fn guestbook(&mut self) -> Vec<(String, Option<String>)> {
        self.must(json!({"type": "guestbook"})).await;
        let Some(Event::Guestbook { entries }) = self.last.take() else { panic!("no book came") };
        entries.into_iter().map(|it| (it.text, it.answer)).collect()
    }
}
