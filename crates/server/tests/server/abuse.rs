//! Each abusive client is cut off by a stated limit, while two others play on.

use crate::client::Client;
use crate::rig::{PASSWORD, Server, eventually, exchange};
use futures_util::SinkExt;
use serde_json::json;
use shashka_protocol::{Event, Refusal::*};
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;

const MORE: &str = "a3-b4 b6-a5";

#[tokio::test]
async fn guesses_at_a_password_are_slowed_down_however_many_connections_make_them() {
    let server = Server::new(&[]).await;
    let mut players = server.two_playing().await;
    let mut guessers = Vec::new();
    for number in 0..40 {
        let mut guesser = server.visitor().await;
        guesser
            .send(json!({"type": "log-in", "name": "anora", "password": format!("guess {number}")}))
            .await;
        guessers.push(guesser);
    }
    // Five are checked at once, those that fit wait in line, and the rest are refused.
    let last = guessers.last_mut().unwrap().receive().await;
    assert!(matches!(last, Some(Event::Refused { why: TooFast, .. })), "{last:?}");
    exchange(&mut players, MORE).await;
    assert_eq!(server.resume(&players[0].token()).await.id(), players[0].id());
    players[0]
        .must(json!({"type": "change-password", "old": PASSWORD, "new": "another one"}))
        .await;
}

#[tokio::test]
async fn a_pupils_guesses_lock_out_no_classmate_at_the_same_address() {
    let server = Server::new(&["--per-address", "4"]).await;
    let phone =
        json!({"type": "register", "name": "Anora", "password": PASSWORD, "device": "her phone"});
    server.enter(phone).await.must(json!({"type": "sign-out", "everywhere": false})).await;
    let mut pupil = server.visitor().await;
    for why in [WrongPassword, WrongPassword, WrongPassword, WrongPassword, WrongPassword, TooFast]
    {
        assert_eq!(pupil.log_in("Anora", "a guess").await, Err(why));
    }
    assert_eq!(server.visitor().await.log_in("Anora", PASSWORD).await, Ok(()));

    // A script that keeps the line full still does not hold up a device that has signed in before.
    server.database.execute("DELETE FROM tries").await;
    while server.visitor().await.log_in("Anora", "a guess").await == Err(WrongPassword) {
        server.database.execute("UPDATE tries SET renewed_at = renewed_at + 60000").await;
    }
    let log_in =
        |device| json!({"type": "log-in", "name": "Anora", "password": PASSWORD, "device": device});
    assert_eq!(server.visitor().await.ask(log_in("his phone")).await, Err(TooFast));
    assert_eq!(server.visitor().await.ask(log_in("her phone")).await, Ok(()));
}

#[tokio::test]
async fn coming_and_going_cannot_flood_an_opponent() {
    let server = Server::new(&[]).await;
    let [mut white, black] = server.two_playing().await;
    let resume = json!({"type": "resume", "token": black.token()});
    let mut client = server.visitor().await;
    let mut arrivals = 1;
    while client.try_ask(resume.clone()).await == Some(Ok(())) {
        client.socket.close(None).await.unwrap();
        client.hung_up().await;
        (client, arrivals) = (server.visitor().await, arrivals + 1);
    }
    assert_eq!((arrivals, client.parting), (30, Some(TooFast)));
    assert_eq!(white.play("a3-b4").await, Ok(()));
}

#[tokio::test]
async fn one_address_gets_only_so_many_players_and_idle_connections_make_room_for_them() {
    let server = Server::new(&["--per-address", "3"]).await;
    let mut players = server.two_playing().await;
    let mut idle = server.visitor().await;
    let mut second_device = server.resume(&players[0].token()).await;
    assert_eq!(idle.hung_up().await, Some(TooFast));
    let mut third = server.guest().await;
    assert_eq!(players[0].hung_up().await, Some(TooFast));
    let mut fourth = Client::open(server.address, "192.0.2.9").await.unwrap();
    assert_eq!(fourth.hung_up().await, Some(TooFast));

    // The address has had its three new players, so the next waits in line and then gets in.
    third.must(json!({"type": "sign-out", "everywhere": false})).await;
    third.must(json!({"type": "guest"})).await;
    assert_eq!(
        server.database.number("SELECT COUNT(*) FROM tries WHERE what LIKE 'line %'").await,
        1
    );
    assert_eq!(second_device.play("a3-b4").await, Ok(()));
}

#[tokio::test]
async fn behind_a_proxy_the_address_is_the_one_that_the_proxy_wrote() {
    let server = Server::new(&["--per-address", "1", "--trust-proxy", "--public"]).await;
    let mut admitted = Vec::new();
    for (from, is_new) in [
        ("192.0.2.1", true),
        ("192.0.2.2", true),
        ("192.0.2.3, 192.0.2.1", false),
        ("2001:db8::1", true),
        ("2001:db8::2", false),
    ] {
        let mut client = Client::open(server.address, from).await.unwrap();
        client.send(json!({"type": "hello", "version": 1})).await;
        assert_eq!(client.try_ask(json!({"type": "guest"})).await.is_some(), is_new, "{from}");
        admitted.push(client);
    }
}

#[tokio::test]
async fn codes_cannot_be_guessed_nor_players_pestered() {
    let server = Server::new(&[]).await;
    let [anora, mut boris] = server.two_members().await;
    for (ask, times) in [
        (json!({"type": "join", "code": "000000"}), 10),
        (json!({"type": "invite", "player": anora.id(), "terms": {"variant": "russian"}}), 10),
        (json!({"type": "befriend", "player": anora.id(), "on": true}), 30),
        (json!({"type": "seek", "variant": "russian"}), 30),
        (json!({"type": "sign", "text": "Look at me"}), 5),
        (json!({"type": "report", "player": anora.id(), "text": "She won"}), 10),
    ] {
        for _ in 0..times {
            assert_ne!(boris.ask(ask.clone()).await, Err(TooFast), "{ask}");
        }
        assert_eq!(boris.ask(ask).await, Err(TooFast));
        boris = server.resume(&boris.token()).await;
    }
}

#[tokio::test]
async fn a_flood_of_asks_or_of_pings_is_cut_off() {
    let server = Server::new(&[]).await;
    let mut players = server.two_playing().await;
    let flood = async |frame: Message| {
        let mut flooder = server.guest().await;
        for _ in 0..500 {
            flooder.socket.feed(frame.clone()).await.unwrap();
        }
        flooder.socket.flush().await.unwrap();
        flooder.hung_up().await
    };
    let asks = flood(Message::text(r#"{"id": 1, "type": "online"}"#));
    let (asks, pongs, ()) = tokio::join!(
        asks,
        flood(Message::Pong([].as_slice().into())),
        exchange(&mut players, MORE)
    );
    assert_eq!([asks, pongs], [Some(TooFast); 2]);
}

#[tokio::test]
async fn an_oversized_or_malformed_frame_is_cut_off() {
    let server = Server::new(&[]).await;
    let mut players = server.two_playing().await;
    let nested = "[".repeat(100_000);
    for frame in ["", "{", "[]", r#"{"type": "ping"}"#, r#"{"id": -1}"#, &nested].map(Message::text)
    {
        let mut client = server.visitor().await;
        client.socket.send(frame).await.unwrap();
        assert_eq!(client.hung_up().await, Some(Malformed));
    }
    for (bytes, why) in [
        // Binary, not UTF-8, unmasked, an unknown opcode, and only the head of a terabyte.
        (&[0x82, 0x81, 0, 0, 0, 0, b'x'][..], Malformed),
        (&[0x81, 0x81, 0, 0, 0, 0, 0xff], Malformed),
        (&[0x81, 0x01, b'x'], Malformed),
        (&[0x83, 0x80, 0, 0, 0, 0], Malformed),
        (&[0x81, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], TooLarge),
        // One byte over the limit.
        (&[0x81, 0xff, 0, 0, 0, 0, 0, 4, 0, 1, 0, 0, 0, 0], TooLarge),
    ] {
        let mut client = server.guest().await;
        client.socket.get_mut().write_all(bytes).await.unwrap();
        assert_eq!(client.hung_up().await, Some(why), "{bytes:?}");
    }
    exchange(&mut players, MORE).await;
    assert!(server.has_cut_off("too-large").await && server.has_cut_off("malformed").await);
}

#[tokio::test]
async fn a_client_that_never_reads_is_cut_off() {
    let server = Server::new(&[]).await;
    let (mut players, mut deaf) = (server.two_playing().await, server.guest().await);
    let (author, words) = (players[0].id().0, "🙂".repeat(500));
    let entries: Vec<_> =
        (1..=100).map(|id| format!("({id}, {author}, 0, '{words}', NULL, 1, NULL)")).collect();
    server.database.execute(&format!("INSERT INTO guestbook VALUES {}", entries.join(","))).await;
    // Their answers are 18 MB, which no socket holds.
    for _ in 0..90 {
        deaf.send(json!({"type": "guestbook"})).await.unwrap();
    }
    exchange(&mut players, MORE).await;
    eventually(async || {
        tokio::time::sleep(Duration::from_millis(200)).await;
        players[1].catch_up().await;
        players[0].online().await == ["Борис"]
    })
    .await;
    assert!(server.has_cut_off("not-reading").await);
    exchange(&mut players, "g3-h4").await;
}

#[tokio::test]
async fn a_connection_that_says_nothing_or_never_finishes_is_cut_off() {
    let server = Server::new(&[]).await;
    let (mut players, mut silent) = (server.two_playing().await, server.guest().await);
    let stall = async |start: &[u8]| {
        let mut stream = TcpStream::connect(server.address).await.unwrap();
        stream.write_all(start).await.unwrap();
        stream.read(&mut [0; 16]).await.unwrap_or(0)
    };
    let others = eventually(async || {
        tokio::time::sleep(Duration::from_secs(1)).await;
        players[1].catch_up().await;
        players[0].online().await == ["Борис"]
    });
    let ends = tokio::join!(stall(b""), stall(b"GET /ws HTTP/1.1\r\nHo"), silent.hung_up(), others);
    assert_eq!(ends, (0, 0, None, ()));
    assert!(server.has_cut_off("silent").await);
    exchange(&mut players, MORE).await;
}
