//! What `/metrics` shows. None of it names a player.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

pub struct Metrics {
    registry: Registry,
    pub connections: Gauge,
    pub players: Gauge,
    pub games: Gauge,
    pub requests: Counter,
    pub move_seconds: Histogram,
    pub cut_off: Family<[(&'static str, &'static str); 1], Counter>,
}

impl Metrics {
    pub fn new() -> Self {
        let (connections, players, games, requests, cut_off) = Default::default();
        let move_seconds = Histogram::new(exponential_buckets(0.001, 2.0, 12));
        let registry = Registry::with_prefix("shashka");
        let mut all =
            Self { registry, connections, players, games, requests, move_seconds, cut_off };
        let registry = &mut all.registry;
        registry.register("connections", "Open WebSockets", all.connections.clone());
        registry.register("players", "Players signed in here", all.players.clone());
        registry.register("games", "Games in progress on all servers", all.games.clone());
        registry.register("asks", "Asks answered", all.requests.clone());
        registry.register("move_seconds", "From a move to its answer", all.move_seconds.clone());
        registry.register("cut_off", "Connections that the server ended", all.cut_off.clone());
        all
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}
