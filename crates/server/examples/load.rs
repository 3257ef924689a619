//! Holds many games at once on a running server, and times each move from its sending until its
//! acknowledgement, the opponent's copy and a watcher's copy have all come.
//!
//!     [scripts/postgres] scripts/server --no-site target/release/examples/load GAMES SECONDS
#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../tests/server/client.rs"]
mod client;

use client::Client;
use rand::prelude::*;
use serde_json::json;
use shashka_protocol::Event;
use shashka_rules::any::{Game, Position, Side, Variant};
use std::error::Error;
use std::net::SocketAddr;
use std::ops::Range;
use std::time::Duration;
use tokio::time::{Instant, sleep_until};

const PACE: Duration = Duration::from_secs(2);
/// Between the starts of two games.
const ARRIVAL: Duration = Duration::from_millis(10);
const MOVES_A_PING: usize = 5;
/// Some games are fresh and some about to end, as in a real hall.
const MOST_PLIES: Range<usize> = 10..70;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [games, seconds] = &arguments[..] else {
        return Err("usage: scripts/server load GAMES SECONDS".into());
    };
    let address = std::env::var("SHASHKA_SERVER")?;
    let (address, games, seconds) = (address.parse()?, games.parse::<u32>()?, seconds.parse()?);
    #[cfg(unix)]
    rlimit::increase_nofile_limit(u64::MAX)?;
    let began = Instant::now();
    let from = began + ARRIVAL * games + 2 * PACE;
    let measured = from..from + Duration::from_secs(seconds);
    let table = |number| table(address, number, began + ARRIVAL * number, measured.clone());
    let tables: Vec<_> = (0..games).map(|number| tokio::spawn(table(number))).collect();
    let (mut times, mut ended, mut seated) = (Vec::new(), 0, Vec::new());
    for table in tables {
        let (own, finished, players) = table.await?;
        times.extend(own);
        ended += finished;
        // Nobody leaves while others are being timed.
        seated.push(players);
    }
    times.sort();
    let at = |share: f64| times[((times.len() - 1) as f64 * share) as usize];
    println!("{games} games at once, {} moves in {seconds} s, {ended} games ended", times.len());
    println!(
        "median {:.1?}, 99th {:.1?}, 99.9th {:.1?}, worst {:.1?}",
        at(0.5),
        at(0.99),
        at(0.999),
        at(1.0)
    );
    Ok(())
}

async fn table(
    address: SocketAddr,
    number: u32,
    start: Instant,
    measured: Range<Instant>,
) -> (Vec<Duration>, u32, [Client; 3]) {
    sleep_until(start).await;
    let (mut rng, mut times, mut ended) = (StdRng::seed_from_u64(number.into()), Vec::new(), 0);
    let mut players = [guest(address).await, guest(address).await, guest(address).await];
    let mut due = start + PACE.mul_f64(rng.random());
    loop {
        let [white, black, watcher] = &mut players;
        white.must(json!({"type": "make-code", "terms": {"variant": "russian", "color": "white", "clock": {"base": 600, "increment": 5}}})).await;
        black.must(json!({"type": "join", "code": white.code()})).await;
        white.until(|it| it.game.as_ref().is_some_and(|game| game.id == black.game().id)).await;
        watcher.must(json!({"type": "watch", "game": black.game().id})).await;
        let (mut game, most) =
            (Game::new(Position::start(Variant::default())), rng.random_range(MOST_PLIES));
        while game.outcome().is_none() && game.history().len() < most {
            if due >= measured.end {
                return (times, ended, players);
            }
            let route = game.position().legal_routes().choose(&mut rng).unwrap().clone();
            let [white, black, watcher] = &mut players;
            let (mover, other) =
                if game.position().turn() == Side::White { (white, black) } else { (black, white) };
            sleep_until(due).await;
            let (text, before) = (route.to_string(), other.game().moves.len());
            let (played, ..) =
                tokio::join!(mover.play(&text), hear(other, before), hear(watcher, before));
            played.unwrap();
            if game.history().len() % MOVES_A_PING == 0 {
                watcher.send(json!({"type": "ping"})).await;
            }
            // From when it was due, so that a stall cannot hide by holding moves back.
            times.extend(measured.contains(&due).then(|| due.elapsed()));
            game.play(route.as_move()).unwrap();
            due += PACE;
        }
        if game.outcome().is_none() {
            players[0].at_board("resign").await.unwrap();
        }
        for player in &mut players[..2] {
            player.at_board("seen").await.unwrap();
        }
        ended += u32::from(measured.contains(&due));
    }
}

/// Waits for moves that are longer than this.
async fn hear(client: &mut Client, length: usize) {
    while !matches!(client.receive().await.unwrap(), Event::Game(it) if it.moves.len() > length) {}
}

async fn guest(address: SocketAddr) -> Client {
    let mut client = Client::connect(address).await.unwrap();
    client.must(json!({"type": "guest"})).await;
    client
}
