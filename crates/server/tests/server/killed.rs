//! SIGKILL in the middle of games, while clients keep playing.

use crate::client::Client;
use crate::rig::Server;
use rand::prelude::*;
use serde_json::json;
use shashka_protocol::{Game, GameId, PlayerId, Refusal};
use shashka_rules::any::{Position, Side, Variant};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;
use tokio::time::{sleep, timeout};

/// Games are kept short, so that many a kill falls near a rating.
const PLIES: usize = 9;

#[derive(Default)]
struct Ledger {
    /// All of a game, up to its last acknowledged move.
    acknowledged: RefCell<BTreeMap<GameId, String>>,
    finished: RefCell<BTreeMap<GameId, Game>>,
    moves: Cell<u32>,
    over: Cell<bool>,
}

async fn keep_playing(address: SocketAddr, token: String, ledger: &Ledger, mut rng: StdRng) {
    while !ledger.over.get() {
        play_while_connected(address, &token, ledger, &mut rng).await;
        sleep(Duration::from_millis(20)).await;
    }
}

async fn play_while_connected(
    address: SocketAddr,
    token: &str,
    ledger: &Ledger,
    rng: &mut StdRng,
) -> Option<()> {
    let mut client = Client::connect(address).await?;
    // The connections of servers that were killed count until they are written off.
    client.try_ask(json!({"type": "resume", "token": token})).await?.ok()?;
    while !ledger.over.get() {
        for game in std::mem::take(&mut client.finished) {
            let seen = json!({"type": "seen", "game": game.id});
            let earlier = ledger.finished.borrow_mut().insert(game.id, game.clone());
            assert!(earlier.is_none_or(
                |it| (it.moves, it.white.standing) == (game.moves, game.white.standing)
            ));
            client.try_ask(seen).await?.unwrap();
        }
        match client.game.clone().filter(|game| game.end.is_none()) {
            Some(game) => take_turn(&mut client, &game, ledger, rng).await?,
            None if client.offer.is_some() => {}
            None => {
                let sought = client.try_ask(json!({"type": "seek", "variant": "russian"})).await?;
                assert!(matches!(sought, Ok(()) | Err(Refusal::Playing | Refusal::TooFast)));
            }
        }
        while let Ok(heard) = timeout(Duration::from_millis(40), client.receive()).await {
            heard?;
        }
    }
    Some(())
}

async fn take_turn(
    client: &mut Client,
    game: &Game,
    ledger: &Ledger,
    rng: &mut StdRng,
) -> Option<()> {
    let moves: Vec<_> = game.moves.split_whitespace().collect();
    let play =
        |at: Position, text: &&str| at.play(at.parse_route(text).unwrap().as_move()).unwrap();
    let position = moves.iter().fold(Position::start(Variant::default()), play);
    if (position.turn() == Side::White) != (game.white.player.id == client.id()) {
        return Some(());
    }
    let stored = ledger.acknowledged.borrow().get(&game.id).cloned().unwrap_or_default();
    assert!(game.moves.starts_with(&stored), "{stored} became {}", game.moves);
    if moves.len() >= PLIES {
        let resign = json!({"type": "resign", "game": game.id, "leaving": false});
        return client.try_ask(resign).await.map(Result::unwrap);
    }
    let text = position.legal_routes().choose(rng).unwrap().to_string();
    client.try_ask(client.a_move(&text)).await?.unwrap();
    let mut acknowledged = ledger.acknowledged.borrow_mut();
    let (known, played) =
        (acknowledged.entry(game.id).or_default(), format!("{} {text}", game.moves));
    *known = played.trim().max(known.as_str()).into();
    ledger.moves.set(ledger.moves.get() + 1);
    Some(())
}

async fn kill(times: u32) {
    let (mut server, ledger) = (Server::new(&[]).await, Ledger::default());
    let (address, database, mut players) = (server.address, server.database.clone(), Vec::new());
    for number in 0..16 {
        let member = server.member(&format!("Player {}", 200 + number * 11)).await;
        players.push((member.id(), member.token()));
    }
    let clients = players.iter().zip(0..).map(|((_, token), seed)| {
        keep_playing(address, token.clone(), &ledger, StdRng::seed_from_u64(seed))
    });
    let killer = async {
        let mut rng = StdRng::seed_from_u64(times.into());
        for _ in 0..times {
            let enough = ledger.moves.get() + rng.random_range(30..90);
            crate::rig::eventually(async || ledger.moves.get() >= enough).await;
            sleep(Duration::from_micros(rng.random_range(0..40_000))).await;
            server.kill();
            // No real server is killed often enough for its players to meet their quotas.
            database.execute("DELETE FROM tries").await;
            server = Server::at(address, &database, &[]).await;
        }
        ledger.over.set(true);
    };
    tokio::join!(futures_util::future::join_all(clients), killer);

    let (mut games, mut ratings) = (ledger.finished.take(), BTreeMap::<PlayerId, i64>::new());
    database.execute("DELETE FROM connections; DELETE FROM tries").await;
    for (_, token) in &players {
        let client = server.resume(token).await;
        games.extend(client.finished.into_iter().chain(client.game).map(|game| (game.id, game)));
    }
    for (id, moves) in ledger.acknowledged.take() {
        assert!(games[&id].moves.starts_with(&moves), "{moves} became {}", games[&id].moves);
    }
    for seat in games.values().flat_map(|game| [&game.white, &game.black]) {
        *ratings.entry(seat.player.id).or_insert(1500) +=
            i64::from(seat.standing.map_or(0, |it| it.change));
    }
    for (PlayerId(id), rating) in ratings {
        let stored = format!("SELECT COALESCE(MAX(rating), 1500) FROM ratings WHERE player = {id}");
        assert_eq!(database.number(&stored).await, rating);
    }
    let rated =
        games.values().filter(|game| game.white.standing.is_some_and(|it| it.change != 0)).count();
    assert!(rated as u32 >= times);
    println!("{times} kills, {} acknowledged moves, {rated} rated games", ledger.moves.get());
}

#[tokio::test]
async fn a_few_kills_lose_no_acknowledged_move_and_rate_no_game_twice() {
    kill(4).await;
}

#[tokio::test]
#[ignore = "slow: scripts/check-deep runs it"]
async fn fifty_kills_do_not_either() {
    kill(50).await;
}
