//! One WebSocket, and the limits that end it. Whatever it waits for holds up no other connection.

use super::Front;
use super::limiter::Permit;
use crate::club::Origin;
use crate::failure::Failure;
use crate::limits::{FRAMES_A_LIST, FRAMES_A_SECOND, FRAMES_AT_ONCE, TIMEOUT};
use crate::session::Session;
use axum::extract::ws::{Message, WebSocket};
use futures_util::SinkExt;
use serde::Deserialize;
use shashka_protocol::limits::SILENCE;
use shashka_protocol::{Ask, ClassRequest, Event, Refusal, Request};
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{Instant, sleep, sleep_until, timeout};

const CLOSING_TIME: Duration = Duration::from_secs(1);

enum Ending {
    /// The other side closed the connection.
    Closed,
    Silent,
    NotReading,
    Stopping,
    Refused(Refusal),
}

impl From<Failure> for Ending {
    fn from(failure: Failure) -> Self {
        let Failure::Refused(why) = failure else {
            tracing::error!(error = %failure, "a connection could not be served");
            return Self::Refused(Refusal::Unavailable);
        };
        Self::Refused(why)
    }
}

pub(super) async fn serve(front: Arc<Front>, mut socket: WebSocket, origin: Origin) {
    let address = origin.address;
    let (stopping, permit) = (front.stopping.subscribe(), front.limiter.enter(address));
    let mut session = Session::new(front.club.clone(), origin);
    let ending = match &permit {
        Ok(permit) => converse(&front, &mut socket, &mut session, permit).await,
        Err(why) => Ending::Refused(*why),
    };
    let (reason, why) = match ending {
        Ending::Closed => (None, None),
        Ending::Stopping => (None, Some(Refusal::Unavailable)),
        Ending::Silent => (Some("silent"), None),
        Ending::NotReading => (Some("not-reading"), None),
        Ending::Refused(why) => (Some(label(why)), Some(why)),
    };
    if let Some(reason) = reason {
        front.metrics.cut_off.get_or_create(&[("reason", reason)]).inc();
        tracing::warn!(%address, reason, "cut off");
    }
    let leave = async {
        // When the server stops, its connections stay in the database, so that the next server
        // gives the players their time back.
        while !*stopping.borrow() && session.leave().await.is_err() {
            sleep(Duration::from_secs(1)).await;
        }
    };
    // The client may be gone already.
    let _ = tokio::join!(timeout(CLOSING_TIME, close_with(socket, why)), leave);
}

fn label(why: Refusal) -> &'static str {
    match why {
        Refusal::TooFast => "too-fast",
        Refusal::TooLarge => "too-large",
        Refusal::Malformed => "malformed",
        Refusal::Banned => "banned",
        _ => "unavailable",
    }
}

async fn close_with(mut socket: WebSocket, why: Option<Refusal>) -> Option<()> {
    send(&mut socket, why.map(|why| Event::Refused { id: 0, why }).as_slice()).await?;
    socket.close().await.ok()?;
    // To close with input unread would reset the connection, and could lose the refusal.
    for _ in 0..10 * FRAMES_AT_ONCE as u32 {
        socket.recv().await?.ok()?;
    }
    None
}

async fn converse(
    front: &Front,
    socket: &mut WebSocket,
    session: &mut Session,
    permit: &Permit,
) -> Ending {
    let mut evicted = std::pin::pin!(permit.evicted());
    let (mut stopping, mut heard, mut credit) =
        (front.stopping.subscribe(), Instant::now(), FRAMES_AT_ONCE);
    loop {
        let step = tokio::select! {
            biased;
            () = async { drop(stopping.wait_for(|&stop| stop).await) } => Err(Ending::Stopping),
            () = &mut evicted => Err(Ending::Refused(Refusal::TooFast)),
            notice = session.next_notice() => session.handle_notice(notice).await.map_err(Ending::from),
            frame = socket.recv() => {
                let earned = std::mem::replace(&mut heard, Instant::now()).elapsed().as_secs_f32();
                credit = (credit + earned * FRAMES_A_SECOND).min(FRAMES_AT_ONCE) - 1.0;
                match credit < 0.0 {
                    true => Err(Ending::Refused(Refusal::TooFast)),
                    false => take(front, frame, session, &mut credit).await,
                }
            }
            () = sleep_until(heard + SILENCE) => Err(Ending::Silent),
        };
        permit.set_player(session.player());
        match (step, timeout(TIMEOUT, send(socket, &std::mem::take(&mut session.events))).await) {
            (Err(ending), _) => return ending,
            (_, Err(_)) => return Ending::NotReading,
            (_, Ok(None)) => return Ending::Closed,
            (Ok(()), Ok(Some(()))) => {}
        }
    }
}

async fn take(
    front: &Front,
    frame: Option<Result<Message, axum::Error>>,
    session: &mut Session,
    credit: &mut f32,
) -> Result<(), Ending> {
    #[derive(Deserialize)]
    struct Numbered {
        id: u64,
    }
    let text = match frame.transpose().map_err(broken)? {
        Some(Message::Text(text)) => text,
        Some(Message::Ping(_) | Message::Pong(_)) => return Ok(()),
        Some(Message::Binary(_)) => return Err(Ending::Refused(Refusal::Malformed)),
        Some(Message::Close(_)) | None => return Err(Ending::Closed),
    };
    let Ok(ask) = serde_json::from_str::<Ask>(&text) else {
        // A newer app may ask for what this server does not know.
        let known = serde_json::from_str(&text).map_err(|_| Ending::Refused(Refusal::Malformed));
        let Numbered { id } = known?;
        session.events.push(Event::Refused { id, why: Refusal::Malformed });
        return Ok(());
    };
    use ClassRequest::{Class, FollowTournament, PupilGames};
    if matches!(
        ask.request,
        Request::Online
            | Request::Ranking { .. }
            | Request::Class(Class { .. } | FollowTournament { .. } | PupilGames { .. })
    ) {
        *credit -= FRAMES_A_LIST - 1.0;
    }
    let (began, is_move) = (Instant::now(), matches!(ask.request, Request::Move { .. }));
    session.answer(ask).await?;
    front.metrics.requests.inc();
    if is_move {
        front.metrics.move_seconds.observe(began.elapsed().as_secs_f64());
    }
    Ok(())
}

fn broken(error: axum::Error) -> Ending {
    use tungstenite::error::{Error, ProtocolError::ResetWithoutClosingHandshake};
    match error.into_inner().downcast_ref() {
        Some(Error::Capacity(_)) => Ending::Refused(Refusal::TooLarge),
        Some(Error::Protocol(ResetWithoutClosingHandshake)) => Ending::Closed,
        Some(Error::Protocol(_) | Error::Utf8(_)) => Ending::Refused(Refusal::Malformed),
        _ => Ending::Closed,
    }
}

async fn send(socket: &mut WebSocket, events: &[Event]) -> Option<()> {
    for event in events {
        socket.feed(Message::text(serde_json::to_string(event).ok()?)).await.ok()?;
    }
    socket.flush().await.ok()
}
