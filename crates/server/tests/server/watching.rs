//! Watching someone else's game.

use crate::client::Client;
use crate::rig::{OPENING, Server, begin, exchange};
use serde_json::json;
use shashka_protocol::{Event, GameId, Refusal};

async fn watch(watcher: &mut Client, game: GameId) -> Result<(), Refusal> {
    watcher.ask(json!({"type": "watch", "game": game})).await
}

#[tokio::test]
async fn a_watcher_gets_every_move_and_the_end_and_can_change_nothing() {
    let server = Server::new(&[]).await;
    let (mut players, mut watcher) = (server.two_playing().await, server.guest().await);
    let id = players[0].game().id;
    assert_eq!(watch(&mut server.visitor().await, id).await, Err(Refusal::OutOfOrder));
    assert_eq!(watch(&mut watcher, GameId(1)).await, Err(Refusal::NotFound));
    watch(&mut watcher, id).await.unwrap();
    assert_eq!(watcher.game().moves, OPENING);

    assert_eq!(watcher.play("a3-b4").await, Err(Refusal::NotFound));
    for kind in ["resign", "offer-draw", "decline-draw", "rematch", "forbid-watching", "look"] {
        assert_eq!(watcher.at_board(kind).await, Err(Refusal::NotFound), "{kind}");
    }
    exchange(&mut players, "a3-b4").await;
    watcher.until(|it| it.game().moves.ends_with("a3-b4")).await;
    players[1].at_board("resign").await.unwrap();
    assert_eq!(watcher.end().await.reason, "resigned");
    assert!(server.resume(&watcher.token()).await.game.is_none());
}

#[tokio::test]
async fn either_player_can_forbid_it_and_a_blacklist_holds_at_once() {
    let server = Server::new(&[]).await;
    let (mut players, mut watcher) = (server.two_playing().await, server.member("Zarina").await);
    let game = players[0].game().id;
    for (player, kind) in
        [(0, "forbid-watching"), (1, "forbid-watching"), (0, "blacklist"), (1, "blacklist")]
    {
        let target = watcher.id();
        let switch = |on: bool| json!({"type": kind, "game": game, "player": target, "on": on});
        watch(&mut watcher, game).await.unwrap();
        watcher.last = None;
        players[player].must(switch(true)).await;
        watcher.until(|it| it.last == Some(Event::WatchEnded { game })).await;
        assert_eq!(watch(&mut watcher, game).await, Err(Refusal::NotWatchable));
        players[player].must(switch(false)).await;
    }
    exchange(&mut players, "a3-b4").await;
    assert_eq!(watcher.catch_up().await.game().moves, OPENING);

    watch(&mut watcher, game).await.unwrap();
    watcher.must(json!({"type": "unwatch"})).await;
    players[1].at_board("resign").await.unwrap();
    assert_eq!(watcher.catch_up().await.game().end, None);
}

#[tokio::test]
async fn only_a_friend_is_told_which_game_a_player_is_in() {
    let server = Server::new(&[]).await;
    let (players, mut other) = (server.two_playing().await, server.member("Zarina").await);
    let [anora, _boris] = players;
    assert_eq!(other.page(anora.id()).await.unwrap().game, None);
    let (id, game, mut friends) = (anora.id(), anora.game().id, [other, anora]);
    crate::rig::befriend(&mut friends).await;
    assert_eq!(friends[0].page(id).await.unwrap().game, Some(game));
}

#[tokio::test]
async fn a_game_has_its_players_ratings_and_the_time_left_to_return() {
    let server = Server::new(&["--grace", "600"]).await;
    let mut players = server.two_playing().await;
    players[1].at_board("resign").await.unwrap();
    begin(&mut players, json!({"variant": "russian"})).await;
    let [mut anora, boris] = players;
    drop(boris);
    anora.until(|it| it.game().black.away).await;
    let game = anora.game();
    assert_eq!([game.white.rating, game.black.rating], [Some(1516), Some(1484)]);
    assert!(
        game.white.millis_to_return.is_none()
            && (1..=600_000).contains(&game.black.millis_to_return.unwrap())
    );
}
