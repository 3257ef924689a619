//! Two servers on one PostgreSQL. `scripts/test` runs these.

use crate::games::play_to_the_end;
use crate::rig::{Server, befriend, begin, eventually, exchange};
use serde_json::json;
use shashka_protocol::Refusal;

async fn two_servers() -> [Server; 2] {
    let first = Server::new(&[]).await;
    [Server::on(&first.database, &[]).await, first]
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn players_on_two_servers_meet_write_and_finish_a_game() {
    let [one, other] = two_servers().await;
    let mut players = [one.member("Anora").await, other.member("Борис").await];
    befriend(&mut players).await;
    let [anora, boris] = &mut players;
    assert_eq!(anora.online().await, ["Борис"]);
    anora.say(boris.id(), "Salom").await.unwrap();
    let terms = json!({"variant": "russian", "color": "white"});
    anora.must(json!({"type": "invite", "player": boris.id(), "terms": terms})).await;
    boris.until(|it| it.invitations.len() == 1 && it.contacts[0].unread == 1).await;
    boris.must(json!({"type": "accept", "invitation": boris.invitations[0].id})).await;
    anora.until(|it| it.game.is_some()).await;
    play_to_the_end(&mut players, "russian".parse().unwrap()).await;
    let ranking = players[0].ranking().await;
    assert!(ranking[0].ends_with("1516") && ranking == players[1].ranking().await);

    // Both servers count wrong passwords together, so the sixth has to wait in line.
    for guess in 0..6 {
        let answer = [&one, &other][guess % 2].visitor().await.log_in("Anora", "a guess").await;
        assert_eq!(answer, Err(Refusal::WrongPassword));
        let lines =
            one.database.number("SELECT COUNT(*) FROM tries WHERE what LIKE 'line %'").await;
        assert_eq!(lines > 0, guess == 5, "guess {guess}");
    }
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn when_one_server_freezes_its_player_goes_on_at_the_other() {
    let [one, other] = two_servers().await;
    let mut players = [one.member("Anora").await, other.member("Борис").await];
    begin(&mut players, json!({"variant": "russian"})).await;
    other.signal("STOP");
    players[0].until(|it| it.game().black.away).await;
    let returned = one.resume(&players[1].token()).await;
    let mut stranded = std::mem::replace(&mut players[1], returned);
    exchange(&mut players, "c3-d4 b6-a5").await;
    other.signal("CONT");
    assert_eq!(stranded.hung_up().await, Some(Refusal::Unavailable));
    exchange(&mut players, "b2-c3").await;
    assert!(!players[0].game().black.away);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn when_the_database_drops_its_connections_the_game_goes_on() {
    let servers = two_servers().await;
    let mut players = [servers[0].member("Anora").await, servers[1].member("Борис").await];
    begin(&mut players, json!({"variant": "russian"})).await;
    let drop_all = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid()";
    servers[0].database.execute(drop_all).await;
    for (player, server) in players.iter_mut().zip(&servers) {
        assert_eq!(player.hung_up().await, Some(Refusal::Unavailable));
        eventually(async || server.log().contains("notifications are back")).await;
    }
    eventually(async || servers[0].database.number("SELECT COUNT(*) FROM connections").await == 0)
        .await;
    for (player, server) in players.iter_mut().zip(&servers) {
        *player = server.resume(&player.token()).await;
    }
    exchange(&mut players, "c3-d4 b6-a5").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn no_flag_falls_for_the_time_that_a_server_was_gone() {
    let [one, mut other] = two_servers().await;
    let mut players = [one.member("Anora").await, other.member("Борис").await];
    begin(&mut players, json!({"variant": "russian", "clock": {"base": 4, "increment": 0}})).await;
    exchange(&mut players, "c3-d4").await;
    other.kill();
    tokio::time::sleep(std::time::Duration::from_secs(5)).await;
    assert_eq!(one.resume(&players[1].token()).await.play("b6-a5").await, Ok(()));
}
