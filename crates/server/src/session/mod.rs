//! One connection's session, with no socket: requests and notices come in, and events go out.

mod coaching;
mod member;
mod moves;
mod requests;
mod watching;

use crate::club::{Club, Origin, accounts, sign_in_codes};
use crate::failure::{Failure, Result, require};
use crate::hub::Notice;
use crate::limits::{WRONG_TRIES_OF_A_CONNECTION, WRONG_TRIES_PERIOD};
use member::Member;
use shashka_protocol::{Ask, Event, PlayerId, Policy, Refusal, Request, VERSION};
use std::sync::Arc;
use std::time::Instant;
use tokio::sync::mpsc::error::TryRecvError;

pub struct Session {
    club: Arc<Club>,
    origin: Origin,
    greeted: bool,
    /// The times at which it gave a wrong password or a wrong code.
    wrong_tries: Vec<Instant>,
    member: Option<Member>,
    /// The events to be sent, in order.
    pub events: Vec<Event>,
}

/// An error from any method here ends the connection.
impl Session {
    pub fn new(club: Arc<Club>, origin: Origin) -> Self {
        Self {
            club,
            origin,
            greeted: false,
            wrong_tries: Vec::new(),
            member: None,
            events: Vec::new(),
        }
    }

    pub fn player(&self) -> Option<PlayerId> {
        self.member.as_ref().map(|member| member.me.id)
    }

    pub async fn answer(&mut self, Ask { id, request }: Ask) -> Result<()> {
        self.catch_up().await?;
        let resumes = matches!(request, Request::Resume { .. });
        let answer = match self.serve(request).await {
            Ok(()) => Event::Done { id },
            // An app tries again by itself only when its connection ends.
            Err(failure @ Failure::Refused(Refusal::TooFast)) if resumes => return Err(failure),
            Err(Failure::Refused(why)) => Event::Refused { id, why },
            Err(failure) => return Err(failure),
        };
        self.catch_up().await?;
        self.events.push(answer);
        Ok(())
    }

    /// Returns `None` once the hub has disconnected this session. It is safe to cancel.
    pub async fn next_notice(&mut self) -> Option<Notice> {
        match &mut self.member {
            Some(member) => member.next_notice().await,
            None => std::future::pending().await,
        }
    }

    pub async fn handle_notice(&mut self, notice: Option<Notice>) -> Result<()> {
        let Some(member) = &mut self.member else { return Ok(()) };
        match member.events_for(notice.ok_or(Refusal::Unavailable)?).await {
            Ok(events) => self.events.extend(events),
            Err(Failure::Refused(Refusal::BadToken)) => {
                self.leave().await?;
                self.events.push(Event::SignedOut);
            }
            Err(Failure::Refused(Refusal::NotFound)) => {}
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    pub async fn leave(&mut self) -> Result<()> {
        if let Some(member) = &self.member {
            member.leave().await?;
        }
        self.member = None;
        Ok(())
    }

    async fn catch_up(&mut self) -> Result<()> {
        while let Some(member) = &mut self.member {
            match member.inbox.notices.try_recv() {
                Err(TryRecvError::Empty) => break,
                received => self.handle_notice(received.ok()).await?,
            }
        }
        Ok(())
    }

    async fn serve(&mut self, request: Request) -> Result<()> {
        require(self.origin.takes_passwords || !has_password(&request), Refusal::Unencrypted)?;
        match (request, &mut self.member) {
            (Request::Ping, _) => {}
            (Request::Hello { version }, _) if !self.greeted => {
                require(version == VERSION, Refusal::Version)?;
                self.greeted = true;
                let settings = self.club.settings;
                let policy =
                    Policy { club_code: settings.needs_code(self.origin), ..settings.policy };
                self.events.push(Event::Welcome { version, policy });
            }
            (request, Some(member)) => {
                let events = member.serve(request, self.origin.address).await?;
                self.events.extend(events);
            }
            (request, None) => {
                require(self.greeted, Refusal::OutOfOrder)?;
                let token = self.token_for(request).await?;
                let member = self.member.insert(Member::find(&self.club, &token).await?);
                // A failure may come after the commit, so the member is kept in order to be removed
                // later.
                let arrived = member.arrive().await;
                self.member.take_if(|_| matches!(arrived, Err(Failure::Refused(_))));
                self.events.extend([Event::SignedIn { token }].into_iter().chain(arrived?));
            }
        }
        Ok(())
    }

    async fn token_for(&mut self, request: Request) -> Result<String> {
        use Refusal::{ClubCode, WrongCode, WrongPassword};
        if let Request::Resume { token } = request {
            return Ok(token);
        }
        self.wrong_tries.retain(|tried| tried.elapsed() < WRONG_TRIES_PERIOD);
        require(self.wrong_tries.len() < WRONG_TRIES_OF_A_CONNECTION, Refusal::TooFast)?;
        let token = self.sign_in(request).await;
        if matches!(token, Err(Failure::Refused(WrongPassword | WrongCode | ClubCode))) {
            self.wrong_tries.push(Instant::now());
        }
        token
    }

    async fn sign_in(&self, request: Request) -> Result<String> {
        let (club, from) = (&self.club, self.origin.address);
        match request {
            Request::Guest { club_code } => {
                accounts::require_code(club, self.origin, club_code.as_deref()).await?;
                accounts::admit_guest(club, from).await
            }
            Request::Register { name, password, club_code, device } => {
                accounts::require_code(club, self.origin, club_code.as_deref()).await?;
                accounts::register(club, &name, password, from, device.as_deref()).await
            }
            Request::LogIn { name, password, device } => {
                accounts::log_in(club, &name, &password, from, device.as_deref()).await
            }
            Request::LogInWithCode { code } => sign_in_codes::redeem(club, &code, from).await,
            _ => Err(Refusal::OutOfOrder.into()),
        }
    }
}

fn has_password(request: &Request) -> bool {
    use Request::{ChangePassword, DeleteAccount, LogIn, Register};
    matches!(request, Register { .. } | LogIn { .. } | ChangePassword { .. } | DeleteAccount { .. })
}
