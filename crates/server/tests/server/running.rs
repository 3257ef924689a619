//! Starting, stopping, and what is stored in between.

use crate::classroom::Classroom;
use crate::rig::{Database, OPENING, PASSWORD, Server, eventually, exchange};
use serde_json::{Value, json};
use shashka_protocol::{Bond, Event, Mark, Refusal};

#[tokio::test]
async fn health_and_metrics_answer_and_each_line_of_the_log_is_json() {
    let server = Server::new(&[]).await;
    let _players = server.two_playing().await;
    let (health, metrics) = (server.get("/health").await, server.get("/metrics").await);
    assert!(health.starts_with("HTTP/1.1 200") && health.contains(r#""status":"ok""#), "{health}");
    for line in ["connections 2", "players 2", "games 1", "move_seconds_count 4"] {
        assert!(metrics.contains(&format!("\nshashka_{line}\n")), "{metrics}");
    }
    assert!(server.log().lines().all(|line| serde_json::from_str::<Value>(line).is_ok()));
}

#[cfg(unix)]
#[tokio::test]
async fn a_clean_stop_tells_the_players_and_their_game_goes_on_after_it() {
    let mut server = Server::new(&[]).await;
    let [mut white, mut black] = server.two_playing().await;
    server.signal("TERM");
    assert_eq!(tokio::join!(white.hung_up(), black.hung_up()).0, Some(Refusal::Unavailable));
    eventually(async || server.has_ended()).await;
    assert!(server.process.wait().unwrap().success() && server.log().contains(r#""cleanly":true"#));
    let server = Server::on(&server.database, &[]).await;
    let mut players = [server.resume(&white.token()).await, server.resume(&black.token()).await];
    assert_eq!(players[0].game().moves, OPENING);
    exchange(&mut players, "a3-b4 b6-a5").await;
}

#[tokio::test]
async fn an_hour_with_no_server_costs_no_clock_time() {
    let mut server = Server::new(&[]).await;
    let mut players = server.two_members().await;
    let terms = serde_json::json!({"variant": "russian", "clock": {"base": 600, "increment": 0}});
    crate::rig::begin(&mut players, terms).await;
    exchange(&mut players, OPENING).await;
    server.kill();
    let db = &server.database;
    let state: String = sqlx::query_scalar("SELECT state FROM games")
        .fetch_one(&mut db.connect().await)
        .await
        .unwrap();
    let mut state: Value = serde_json::from_str(&state).unwrap();
    state["turn_began"] = (state["turn_began"].as_i64().unwrap() - 3_600_000).into();
    db.execute(&format!("UPDATE games SET state = '{state}', due_at = due_at - 3600000")).await;
    db.execute("UPDATE servers SET heard_at = heard_at - 3600000").await;

    let server = Server::on(db, &[]).await;
    let mut white = server.resume(&players[0].token()).await;
    assert!(white.game().white.millis_left > Some(500_000) && white.game().black.away);
    assert_eq!(white.play("a3-b4").await, Ok(()));
}

#[tokio::test]
async fn a_move_that_cannot_be_stored_is_not_acknowledged() {
    let server = Server::new(&[]).await;
    let [mut white, mut black] = server.two_playing().await;
    server.database.execute("ALTER TABLE games RENAME TO elsewhere").await;
    assert_eq!(white.try_ask(white.a_move("a3-b4")).await, None);
    assert_eq!(white.parting, Some(Refusal::Unavailable));
    assert!(server.get("/health").await.starts_with("HTTP/1.1 503"));
    server.database.execute("ALTER TABLE elsewhere RENAME TO games").await;
    assert_eq!(black.catch_up().await.game().moves, OPENING);
    assert_eq!(server.resume(&white.token()).await.play("a3-b4").await, Ok(()));
}

#[tokio::test]
async fn a_database_from_a_newer_server_is_left_alone() {
    let db = Server::new(&[]).await.database.clone();
    db.execute("UPDATE _sqlx_migrations SET version = version + 999").await;
    let error = db.operate(&["--listen", "127.0.0.1:0"]).unwrap_err();
    assert!(error.contains("from a newer shashka-server"), "{error}");
}

#[tokio::test]
async fn each_failure_to_start_names_its_cause_and_no_password() {
    let server = Server::on(&Database::sqlite(), &[]).await;
    let (db, taken) = (&server.database, server.address.to_string());
    let (damaged, missing) = (db.file("damaged"), db.file("missing"));
    std::fs::write(&damaged, "no database ".repeat(99)).unwrap();
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let (any, refusing) = ("--listen=127.0.0.1:0", format!("postgres://club:secret@{closed}/club"));
    for (arguments, cause) in [
        (&["--listen", &taken][..], "cannot listen on"),
        (&[any], "another server is using it"),
        (&[any, "--database", damaged.to_str().unwrap()], "not a database"),
        (&[any, "--database", "mysql://club:secret@localhost"], "or a postgres:// URL"),
        (&[any, "--database", &refusing], "refused"),
        (&["reports", "--database", missing.to_str().unwrap()], "cannot open"),
    ] {
        let error = db.operate(arguments).unwrap_err();
        assert!(error.contains(cause) && !error.contains("secret"), "{error}");
    }
    assert_eq!(std::fs::read_to_string(damaged).unwrap(), "no database ".repeat(99));
}

#[tokio::test]
async fn a_file_may_have_any_name() {
    let usual = Database::sqlite();
    let file = usual.file("Шашки 100%41?#/club.db");
    let server = Server::on(&Database { url: file.to_str().unwrap().into(), ..usual }, &[]).await;
    server.member("Anora").await;
    assert!(file.metadata().unwrap().len() > 0);
}

pub async fn database_of_version_1() -> Database {
    database_from(include_str!("../samples/v1.sql")).await
}

/// A sample's statements fit both databases, so the same rows test both.
async fn database_from(sample: &str) -> Database {
    let db = Database::new().await;
    if db.url.starts_with("sqlite") {
        std::fs::write(db.file("server.sqlite"), "").unwrap();
    }
    let on_postgres = || sample.replace(", X'", ", '\\x").replace("BLOB", "BYTEA");
    db.execute(&if db.url.starts_with("sqlite") { sample.into() } else { on_postgres() }).await;
    db
}

#[tokio::test]
async fn the_frozen_sample_of_version_1_opens_whole() {
    let db = database_of_version_1().await;
    let (server, mut players) = (Server::on(&db, &[]).await, Vec::new());
    for name in ["Anora", "Борис"] {
        let mut player = server.visitor().await;
        player.log_in(name, PASSWORD).await.unwrap();
        players.push(player);
    }
    let [anora, boris] = &mut players[..] else { unreachable!() };
    assert_eq!((boris.contacts[0].bond, boris.contacts[0].unread), (Bond::Friend, 1));
    assert_eq!(boris.chat(anora.id()).await.unwrap(), ["Salom!"]);
    let page = boris.page(anora.id()).await.unwrap();
    assert!(page.about == "I like shatra." && page.photo.unwrap().pixels().is_some());
    assert_eq!(boris.ranking().await, ["1 Anora 1516", "2 Борис 1484"]);
    assert_eq!(boris.guestbook().await, [("When?".into(), Some("On Friday.".into()))]);
    assert_eq!((boris.finished.len(), boris.game().moves.as_str()), (1, OPENING));
    assert_eq!(anora.play("a3-b4").await, Ok(()));
    assert!(
        db.operate(&["reports"])
            .unwrap()
            .contains("reports Anora (id 2641900525949007)\n   Too strong.")
    );
}

#[tokio::test]
async fn the_frozen_sample_of_version_2_opens_whole() {
    let db = database_from(include_str!("../samples/v2.sql")).await;
    let server = Server::on(&db, &[]).await;
    for (name, entries) in [("Anora", 2), ("Борис", 1)] {
        let mut player = server.visitor().await;
        player.log_in(name, PASSWORD).await.unwrap();
        assert_eq!(player.guestbook().await.len(), entries);
    }
    assert_eq!(db.operate(&["club-code"]).unwrap().trim(), "v8jy-nsvg");
    assert_eq!(db.operate(&["fingerprint"]).unwrap().trim(), "ECAE 427C 3C25 5476 1E3F");
}

#[tokio::test]
async fn the_frozen_sample_of_version_3_opens_whole() {
    let server = Server::on(&database_from(include_str!("../samples/v3.sql")).await, &[]).await;
    let anora = server.resume("spH8ak50BJNtSD0RFMoby4uoncQ2wryDfUIT6sk6N0r").await.me.unwrap();
    assert!(anora.temporary && anora.player.name == "Anora");
    let mut boris = server.visitor().await;
    assert_eq!(boris.log_in_with_code("d9x7b-tnafp").await, Ok(()));
    assert_eq!(boris.chat(anora.player.id).await.unwrap(), ["Salom!"]);
    assert_eq!(server.visitor().await.log_in("Anora", PASSWORD).await, Ok(()));
}

#[tokio::test]
async fn the_frozen_sample_of_version_4_opens_whole() {
    let server = Server::on(&database_from(include_str!("../samples/v4.sql")).await, &[]).await;
    let anora = server.enter(json!({"type": "log-in-with-code", "code": "uhkm-y87s-aw8m"})).await;
    let mut coach = server.visitor().await;
    coach.log_in("Karimov", PASSWORD).await.unwrap();
    let mut room = Classroom { coach, id: anora.class.as_ref().unwrap().id };
    let class = room.view().await;
    assert_eq!(
        (&*class.code, class.pupils.len(), &*class.homework[0].title),
        ("ydga-6vwb", 3, "Forks")
    );
    assert_eq!(class.pupils[0].work[0].marks, [Mark { done: true, slips: 2 }]);
    assert_eq!((&*class.reports[0].text, &*class.entries[0].entry.text), ("Hums", "Salom"));

    room.coach.must(json!({"type": "pupil-games", "player": anora.id()})).await;
    let Some(Event::PupilGames { games, .. }) = &room.coach.last else { panic!("no games came") };
    assert_eq!(games[0].game.moves, "c3-d4 d6-c5 b2-c3 f6-g5 g3-h4");
    let follow = json!({"type": "follow-tournament", "tournament": class.tournaments[0].id});
    room.coach.must(follow).await;
    room.edit(json!({"kind": "pair-round"})).await.unwrap();
    let table = &room.coach.tournament.as_ref().unwrap().tournament;
    assert_eq!((table.rounds.len(), table.points()), (2, vec![2, 2, 2]));
}
