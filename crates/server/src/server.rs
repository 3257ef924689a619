//! Starts a server, and stops it cleanly.

use crate::banner::Banner;
use crate::certificate::Certificate;
use crate::club::{Admission, Club, Settings, accounts, properties, tournaments, upkeep};
use crate::db::{Database, Location, User};
use crate::failure::{Failure, Result};
use crate::hub::Hub;
use crate::limits::{MINUTE, SERVER_SILENCE, TIMEOUT};
use crate::net::{self, Web};
use crate::operator::{self, Command};
use shashka_protocol::Policy;
use std::fs::File;
use std::net::SocketAddr;
use std::sync::Arc;
use std::{io, thread};
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::{oneshot, watch};
use tokio::time::timeout;

pub struct Server {
    pub address: SocketAddr,
    pub club_code: String,
    pub certificate: Certificate,
    listener: TcpListener,
    club: Arc<Club>,
    _lock: Option<File>,
}

impl Server {
    /// With no certificate given, the server uses its own.
    pub async fn start(
        listen: SocketAddr,
        place: &Location,
        settings: Settings,
        certificate: Option<Certificate>,
    ) -> io::Result<Self> {
        let unheard = |error| io::Error::other(format!("cannot listen on {listen}: {error}"));
        let unopened = |error| io::Error::other(format!("cannot open {place}: {error}"));
        let listener = TcpListener::bind(listen).await.map_err(unheard)?;
        let (club, lock) = Self::open(place, settings).await.map_err(unopened)?;
        let (club_code, own) = Self::prepare(&club).await.map_err(unopened)?;
        Ok(Self {
            address: listener.local_addr()?,
            club_code,
            certificate: certificate.unwrap_or(own),
            listener,
            club: Arc::new(club),
            _lock: lock,
        })
    }

    /// Makes what a new database lacks. Returns the club's code and the server's own certificate.
    async fn prepare(club: &Club) -> Result<(String, Certificate)> {
        let mut tx = club.db.begin_write().await?;
        accounts::hide_forbidden_names(&mut tx).await?;
        let made = (properties::club_code(&mut tx).await?, Certificate::own(&mut tx).await?);
        tx.commit().await.map(|()| made)
    }

    async fn open(place: &Location, settings: Settings) -> Result<(Club, Option<File>)> {
        let (lock, hub) = (place.claim().map_err(Failure::other)?, Arc::<Hub>::default());
        let club = Club::new(settings, Database::open(place, User::Server, &hub).await?, hub);
        let mut tx = club.db.begin_write().await?;
        tournaments::refund_outage(&mut tx).await?;
        tx.commit().await?;
        // The lock proves that every earlier server is gone.
        upkeep::heartbeat(&club, if lock.is_some() { i64::MIN } else { SERVER_SILENCE }).await?;
        Ok((club, lock))
    }

    /// After `stop`, it finishes the requests in progress and leaves the games as they are.
    pub async fn run(self, web: Web, stop: impl Future<Output = ()>) -> io::Result<()> {
        let (stopping, club) = (watch::Sender::new(false), self.club);
        let banner = Banner::new(self.address, web.public_url.as_ref());
        club.page
            .get_or_init(|| banner.url().filter(|_| web.site.is_some()).unwrap_or_default().into());
        let mut serving = tokio::spawn(net::serve(
            self.listener,
            self.certificate.acceptor,
            web,
            club.clone(),
            stopping.clone(),
        ));
        let keeper = club.clone();
        let upkeep = tokio::spawn(async move { upkeep::run(&keeper).await });
        tokio::select! {
            () = stop => {}
            ended = &mut serving => ended??,
        }
        stopping.send_replace(true);
        let finished = timeout(TIMEOUT, async {
            stopping.closed().await;
            upkeep.abort();
            club.db.close().await;
        });
        let cleanly = finished.await.is_ok();
        tracing::info!(cleanly, "stopped");
        Ok(())
    }
}

/// A server on a thread of its own, for the app's tests. It stops when it is dropped.
pub struct Background {
    address: SocketAddr,
    pub club_code: String,
    running: Option<(oneshot::Sender<()>, thread::JoinHandle<io::Result<()>>)>,
}

impl Background {
    pub fn start(listen: SocketAddr, database: &str, asks_code: bool) -> io::Result<Self> {
        let policy = Policy { guests: true, messages: true, photos: true, club_code: false };
        let admission =
            if asks_code { Admission::CodeFromEveryone } else { Admission::CodeFromOutside };
        let settings = Settings {
            policy,
            grace: 10 * MINUTE,
            per_address: 100,
            trust_proxy: false,
            admission,
        };
        let (runtime, (stop, stopped)) = (Runtime::new()?, oneshot::channel());
        let server =
            runtime.block_on(Server::start(listen, &Location::parse(database)?, settings, None))?;
        let (address, club_code) = (server.address, server.club_code.clone());
        let run = move || runtime.block_on(server.run(Web::default(), async { _ = stopped.await }));
        Ok(Self { address, club_code, running: Some((stop, thread::Builder::new().spawn(run)?)) })
    }

    /// Does what the operator's command of that name does.
    pub fn add_coach(database: &str, player: &str) -> io::Result<()> {
        let command = Command::AddCoach { player: player.into() };
        Runtime::new()?.block_on(operator::run(command, &Location::parse(database)?))
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            drop(thread.join());
        }
    }
}
