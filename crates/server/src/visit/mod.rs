//! One connection's conversation, with no socket: asks and notices come in, and events go out.

mod asks;
mod member;
mod moves;

use crate::club::{Club, accounts};
use crate::failure::{Failure, Result, require};
use crate::hub::Notice;
use member::Member;
use shashka_protocol::{Ask, Event, Refusal, Request, VERSION};
use std::net::IpAddr;
use std::sync::Arc;
use tokio::sync::mpsc::error::TryRecvError;

pub struct Visit {
    club: Arc<Club>,
    address: IpAddr,
    greeted: bool,
    member: Option<Member>,
    /// To be sent, in order.
    pub events: Vec<Event>,
}

/// An error from any method here ends the connection.
impl Visit {
    pub fn new(club: Arc<Club>, address: IpAddr) -> Self {
        Self { club, address, greeted: false, member: None, events: Vec::new() }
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

    /// `None` once the hub has hung up. Safe to cancel.
    pub async fn next_notice(&mut self) -> Option<Notice> {
        match &mut self.member {
            Some(member) => member.inbox.notices.recv().await,
            None => std::future::pending().await,
        }
    }

    pub async fn heed(&mut self, notice: Option<Notice>) -> Result<()> {
        let Some(member) = &mut self.member else { return Ok(()) };
        match member.news(notice.ok_or(Refusal::Unavailable)?).await {
            Ok(event) => self.events.extend(event),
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
                received => self.heed(received.ok()).await?,
            }
        }
        Ok(())
    }

    async fn serve(&mut self, request: Request) -> Result<()> {
        match (request, &mut self.member) {
            (Request::Ping, _) => {}
            (Request::Hello { version }, _) if !self.greeted => {
                require(version == VERSION, Refusal::Version)?;
                self.greeted = true;
                self.events.push(Event::Welcome { version, policy: self.club.settings.policy });
            }
            (request, Some(member)) => {
                let event = member.serve(request, self.address).await?;
                self.events.extend(event);
            }
            (request, None) => {
                require(self.greeted, Refusal::OutOfOrder)?;
                let token = self.token_for(request).await?;
                let member = self.member.insert(Member::find(&self.club, &token).await?);
                // A failure may come after the commit, and then there is something to leave.
                let arrived = member.arrive().await;
                self.member.take_if(|_| matches!(arrived, Err(Failure::Refused(_))));
                self.events.extend([Event::SignedIn { token }].into_iter().chain(arrived?));
            }
        }
        Ok(())
    }

    async fn token_for(&self, request: Request) -> Result<String> {
        let (club, from) = (&self.club, self.address);
        match request {
            Request::Guest => accounts::admit_guest(club, from).await,
            Request::Register { name, password } => {
                accounts::register(club, &name, password, from).await
            }
            Request::LogIn { name, password } => {
                accounts::log_in(club, &name, &password, from).await
            }
            Request::Resume { token } => Ok(token),
            _ => Err(Refusal::OutOfOrder.into()),
        }
    }
}
