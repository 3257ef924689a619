//! HTTP and WebSocket.

mod crowd;
mod gate;
mod metrics;
mod socket;

use crate::club::Club;
use crate::db::sql;
use crate::failure::Result;
use crate::limits::CONNECTIONS;
use axum::extract::{ConnectInfo, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use crowd::Crowd;
use gate::{Gate, Peer};
use metrics::Metrics;
use serde_json::json;
use shashka_protocol::{PATH, VERSION, limits};
use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use tokio::net::TcpListener;
use tokio::sync::watch;

const BUFFER_BYTES: usize = 2048;

struct Front {
    club: Arc<Club>,
    crowd: Arc<Crowd>,
    metrics: Metrics,
    /// Each connection holds a receiver, so the sender can tell when the last has closed.
    stopping: watch::Sender<bool>,
}

pub async fn serve(
    listener: TcpListener,
    club: Arc<Club>,
    stopping: watch::Sender<bool>,
) -> io::Result<()> {
    let per_address = club.settings.per_address as usize;
    // The gate allows more, so that a player over the limit is told why. A proxy is one address.
    let at_gate = if club.settings.trust_proxy { usize::MAX } else { 2 * per_address };
    let gate = Gate { listener, crowd: Crowd::new(at_gate, 2 * CONNECTIONS) };
    let (crowd, mut stop) = (Crowd::new(per_address, CONNECTIONS), stopping.subscribe());
    let routes = Router::new()
        .route(PATH, get(upgrade))
        .route("/health", get(health))
        .route("/metrics", get(measures))
        .with_state(Arc::new(Front { club, crowd, metrics: Metrics::new(), stopping }));
    axum::serve(gate, routes.into_make_service_with_connect_info::<Peer>())
        .with_graceful_shutdown(async move { drop(stop.wait_for(|&stop| stop).await) })
        .await
}

async fn upgrade(
    State(front): State<Arc<Front>>,
    ConnectInfo(peer): ConnectInfo<Peer>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    let forwarded = forwarded(&headers).filter(|_| front.club.settings.trust_proxy);
    let address = crowd::household(forwarded.unwrap_or(peer.address));
    request
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(BUFFER_BYTES)
        .max_frame_size(limits::REQUEST_BYTES)
        .max_message_size(limits::REQUEST_BYTES)
        .on_upgrade(move |socket| {
            peer.let_stay();
            socket::serve(front, socket, address)
        })
}

/// The last is the one that the proxy wrote. A client can write any before it.
fn forwarded(headers: &HeaderMap) -> Option<IpAddr> {
    let line = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    line.rsplit(',').next()?.trim().parse().ok()
}

async fn live_games(club: &Club) -> Result<i64> {
    let live = sql!("SELECT COUNT(*) FROM games WHERE ended_at IS NULL");
    live.count(&mut *club.db.reader().await?).await
}

async fn health(State(front): State<Arc<Front>>) -> Response {
    let (code, status) = match live_games(&front.club).await {
        Ok(_) => (StatusCode::OK, "ok"),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "no database"),
    };
    let version = env!("CARGO_PKG_VERSION");
    (code, Json(json!({"status": status, "version": version, "protocol": VERSION}))).into_response()
}

async fn measures(State(front): State<Arc<Front>>) -> Response {
    let metrics = &front.metrics;
    metrics.connections.set(front.crowd.size() as i64);
    metrics.players.set(front.club.hub.players() as i64);
    if let Ok(games) = live_games(&front.club).await {
        metrics.games.set(games);
    }
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, kind)], metrics.text()).into_response()
}
