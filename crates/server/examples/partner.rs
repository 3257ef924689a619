//! The opponent in the online scripts of `tests/phone`. It invites whoever comes, answers the expected
//! moves, and resigns. Anything else is a failure.
#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../tests/server/client.rs"]
mod client;

use client::Client;
use serde_json::json;
use shashka_protocol::Event;
use std::time::Duration;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let address = std::env::var("SHASHKA_SERVER").expect("run it under scripts/server");
    let address = address.parse().unwrap();
    let mut partner = Client::connect(address).await.unwrap();
    partner.must(json!({"type": "guest"})).await;
    let player = loop {
        partner.must(json!({"type": "online"})).await;
        match partner.last.take() {
            Some(Event::Online { players, .. }) if !players.is_empty() => {
                break players[0].player.id;
            }
            // Asking more often would meet the server's rate limit on a slow machine.
            _ => tokio::time::sleep(Duration::from_secs(1)).await,
        }
    };
    let terms = json!({"variant": "russian", "color": "black"});
    partner.must(json!({"type": "invite", "player": player, "terms": terms})).await;
    for (expected, reply) in [("c3-d4", "f6-e5"), ("d4xf6", "g7xe5"), ("a3-b4", "")] {
        partner.until(|it| it.game.as_ref().is_some_and(|it| it.moves.ends_with(expected))).await;
        match reply {
            "" => partner.at_board("resign").await.unwrap(),
            reply => partner.play(reply).await.unwrap(),
        }
    }
    println!("The partner resigned after {}", partner.game().moves);
}
