//! What the app knows of a server, and of its own place there.

use super::{Fault, Fingerprint, Signal};
use shashka_protocol::{
    Ask, Card, Class, ClassRequest, Contact, Entry, Event, Game, GameId, Invitation, InvitationId,
    KeptGame, Me, Message, Offer, Page, Player, PlayerId, Policy, Ranked, Refusal, Request,
    TournamentState, VERSION, limits,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionState {
    Connecting,
    Down(Fault),
    /// The server will not serve this app or this player.
    TurnedAway(Refusal),
    /// Connected, and not signed in.
    Outside,
    Inside,
}

pub enum SessionEvent {
    /// A sign-in token to keep, or `None` to forget the old one.
    Token(Option<String>),
    /// The certificate of a server on the local network, to remember.
    Certificate(Fingerprint),
    Done(Request),
    Refused(Request, Refusal),
    /// The connection dropped before its answer came.
    Unanswered(Request),
    Game(Box<Game>),
    Invited(InvitationId),
    Declined(Player),
    Messaged,
    /// A code for another device, and for how many seconds it is good.
    SignInCode(String, u32),
    /// There is news of the player's account or class.
    Membership,
    /// The address of the server's page, and new sign-in cards.
    Cards(String, Vec<Card>),
    Tournament,
    WatchEnded(GameId),
}

/// What the server last said of each thing.
#[derive(Default)]
pub struct Known {
    pub me: Option<Me>,
    pub contacts: Vec<Contact>,
    pub online: Option<Vec<Contact>>,
    pub page: Option<Page>,
    pub ranking: Option<(String, Vec<Ranked>)>,
    pub chat: Option<(PlayerId, Vec<Message>)>,
    pub guestbook: Option<Vec<Entry>>,
    pub invitations: Vec<Invitation>,
    pub offer: Option<Offer>,
    pub classes: Vec<Class>,
    pub pupil_games: Option<(PlayerId, Vec<KeptGame>)>,
    pub tournament: Option<TournamentState>,
}

pub struct Session {
    /// Requests that the platform has yet to be given.
    outgoing: Vec<Ask>,
    token: Option<String>,
    last_id: u64,
    pending: Vec<(u64, Request)>,
    /// The request by which this connection watches a game or follows a tournament.
    subscription: Option<Request>,
    pub stage: SessionState,
    pub policy: Policy,
    pub known: Known,
}

impl Session {
    pub fn new(token: Option<String>) -> Self {
        Self {
            outgoing: Vec::new(),
            token,
            last_id: 0,
            pending: Vec::new(),
            subscription: None,
            stage: SessionState::Connecting,
            policy: Policy::default(),
            known: Known::default(),
        }
    }

    pub fn take_outgoing(&mut self) -> Vec<Ask> {
        std::mem::take(&mut self.outgoing)
    }

    pub fn is_connected(&self) -> bool {
        matches!(self.stage, SessionState::Outside | SessionState::Inside)
    }

    /// Returns false if there is no connection.
    pub fn ask(&mut self, request: Request) -> bool {
        let connected = self.is_connected();
        if connected && !self.pending.iter().any(|(_, asked)| *asked == request) {
            self.send(request);
        }
        connected
    }

    /// Returns whether that is a change.
    pub fn subscribe(&mut self, wanted: Option<Request>) -> bool {
        let before = std::mem::replace(&mut self.subscription, wanted.clone());
        let has_changed = before != wanted;
        let requests = before.map(|_| Request::Unwatch).into_iter().chain(wanted);
        requests.filter(|_| has_changed).for_each(|request| self.send(request));
        has_changed
    }

    /// Whether games that were asked for to be watched are still on their way.
    pub fn awaits_boards(&self) -> bool {
        self.pending.iter().any(|(_, asked)| {
            matches!(
                asked,
                Request::Watch { .. }
                    | Request::Class(ClassRequest::FollowTournament { boards: true, .. })
            )
        })
    }

    pub fn receive(&mut self, signal: Signal) -> Vec<SessionEvent> {
        match signal {
            Signal::Event(event) => self.learn(*event).into_iter().collect(),
            Signal::Up { certificate } => {
                self.send(Request::Hello { version: VERSION });
                certificate.map(SessionEvent::Certificate).into_iter().collect()
            }
            Signal::Down(fault) => {
                self.subscription = None;
                if !matches!(self.stage, SessionState::TurnedAway(_)) {
                    self.stage = SessionState::Down(fault);
                }
                self.pending
                    .drain(..)
                    .map(|(_, request)| SessionEvent::Unanswered(request))
                    .collect()
            }
        }
    }

    fn send(&mut self, request: Request) {
        self.last_id += 1;
        self.pending.push((self.last_id, request.clone()));
        self.outgoing.push(Ask { id: self.last_id, request });
    }

    fn learn(&mut self, event: Event) -> Option<SessionEvent> {
        let known = &mut self.known;
        match event {
            Event::Done { id } => return self.answered(id).map(SessionEvent::Done),
            Event::Refused { id, why } => return self.refused(id, why),
            Event::Welcome { policy, .. } => {
                self.policy = policy;
                self.stage = if self.token.is_some() {
                    SessionState::Connecting
                } else {
                    SessionState::Outside
                };
                if let Some(token) = self.token.clone() {
                    self.send(Request::Resume { token });
                }
            }
            Event::SignedIn { token } => {
                let is_new = self.token.replace(token.clone()).as_ref() != Some(&token);
                return is_new.then_some(SessionEvent::Token(Some(token)));
            }
            Event::SignInCode { code, seconds } => {
                return Some(SessionEvent::SignInCode(code, seconds));
            }
            Event::SignedOut => return Some(self.forget()),
            Event::Me(mut me) => {
                me.classes.truncate(limits::ROWS);
                known.classes.retain(|class| me.classes.iter().any(|it| it.id == class.id));
                (known.me, self.stage) = (Some(me), SessionState::Inside);
                return Some(SessionEvent::Membership);
            }
            Event::Class(class) => {
                known.classes.retain(|it| it.id != class.id);
                known.classes.insert(0, bounded_class(*class));
                known.classes.truncate(limits::ROWS);
                return Some(SessionEvent::Membership);
            }
            Event::Cards { url, cards } => return Some(SessionEvent::Cards(url, bounded(cards))),
            Event::PupilGames { player, games } => {
                known.pupil_games = Some((player, bounded(games)))
            }
            Event::TournamentState(state) => {
                known.tournament = Some(*state).filter(|it| it.tournament.is_consistent());
                return Some(SessionEvent::Tournament);
            }
            Event::WatchEnded { game } => return Some(SessionEvent::WatchEnded(game)),
            Event::Online { players, .. } => known.online = Some(bounded(players)),
            Event::Page(page) => known.page = Some(Page { ratings: bounded(page.ratings), ..page }),
            Event::Ranking { variant, rows } => known.ranking = Some((variant, bounded(rows))),
            Event::Chat { player, messages } => known.chat = Some((player, bounded(messages))),
            Event::Guestbook { entries } => known.guestbook = Some(bounded(entries)),
            Event::Contacts { contacts } => {
                let unread =
                    |all: &[Contact]| all.iter().map(|it| u64::from(it.unread)).sum::<u64>();
                let more = unread(&contacts) > unread(&known.contacts);
                known.contacts = contacts.into_iter().take(5 * limits::ROWS).collect();
                return more.then_some(SessionEvent::Messaged);
            }
            Event::Offers { invitations, own } => {
                let new = invitations.iter().rfind(|it| !known.invitations.contains(it));
                let invited = new.map(|it| SessionEvent::Invited(it.id));
                (known.invitations, known.offer) = (bounded(invitations), own);
                return invited;
            }
            Event::Declined { by } => return Some(SessionEvent::Declined(by)),
            Event::Game(game) => return Some(SessionEvent::Game(game)),
            Event::Unknown => {}
        }
        None
    }

    fn answered(&mut self, id: u64) -> Option<Request> {
        let place = self.pending.iter().position(|asked| asked.0 == id)?;
        Some(self.pending.remove(place).1)
    }

    fn refused(&mut self, id: u64, why: Refusal) -> Option<SessionEvent> {
        match (self.answered(id), why) {
            (Some(Request::Resume { .. }), Refusal::BadToken | Refusal::RegisteredOnly) => {
                return Some(self.forget());
            }
            (Some(Request::Hello { .. } | Request::Resume { .. }), _) | (None, Refusal::Banned) => {
                self.stage = SessionState::TurnedAway(why);
            }
            (request, _) => return request.map(|request| SessionEvent::Refused(request, why)),
        }
        None
    }

    fn forget(&mut self) -> SessionEvent {
        (self.token, self.known, self.stage) = (None, Known::default(), SessionState::Outside);
        self.subscription = None;
        SessionEvent::Token(None)
    }
}

/// Lists are cut short, so that the window stays quick whatever a server sends.
fn bounded<T>(mut rows: Vec<T>) -> Vec<T> {
    rows.truncate(limits::ROWS);
    rows
}

fn bounded_class(mut class: Class) -> Class {
    class.homework.truncate(limits::HOMEWORK_OF_A_CLASS);
    class.homework.iter_mut().for_each(|it| it.tasks.truncate(limits::TASKS_OF_A_HOMEWORK));
    let Class { pupils, tournaments, reports, entries, .. } = class;
    Class {
        pupils: bounded(pupils),
        tournaments: bounded(tournaments),
        reports: bounded(reports),
        entries: bounded(entries),
        ..class
    }
}
