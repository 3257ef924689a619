use crate::client::Client;
use crate::rig::{OPENING, Server, begin, exchange};
use futures_util::future::join_all;
use rand::prelude::*;
use serde_json::json;
use shashka_protocol::{Color, End, Event, Refusal::*, Standing};
use shashka_rules::any::{Game, Position, Side, Variant};
use std::time::Duration;

fn won(winner: Color, reason: &str) -> End {
    End { winner: Some(winner), reason: reason.into() }
}

/// Plays random moves, more slowly than the limit on frames.
pub async fn play_to_the_end(players: &mut [Client; 2], variant: Variant) {
    let (mut game, mut rng) = (Game::new(Position::start(variant)), StdRng::seed_from_u64(7));
    while game.outcome().is_none() {
        let route = game.position().legal_routes().choose(&mut rng).unwrap().clone();
        let (mover, plies) = (
            &mut players[usize::from(game.position().turn() != Side::White)],
            game.history().len(),
        );
        mover.until(|it| it.game().moves.split_whitespace().count() == plies).await;
        assert_eq!(mover.play(&route.to_string()).await, Ok(()), "{variant} {route}");
        game.play(route.as_move()).unwrap();
        tokio::time::sleep(Duration::from_millis(26)).await;
    }
    let outcome = game.outcome().unwrap();
    let winner =
        outcome.winner.map(|it| if it == Side::White { Color::White } else { Color::Black });
    for player in players {
        assert_eq!(
            player.end().await,
            End { winner, reason: outcome.reason.id().into() },
            "{variant}"
        );
    }
}

#[tokio::test]
async fn every_game_for_two_is_played_to_the_end_that_the_rules_give() {
    let server = Server::new(&[]).await;
    let games = Variant::all().filter(|it| it.sides().len() == 2).map(async |variant| {
        let mut players = [server.guest().await, server.guest().await];
        begin(&mut players, json!({"variant": variant.id()})).await;
        play_to_the_end(&mut players, variant).await;
    });
    assert!(futures_util::future::join_all(games).await.len() >= 23);
}

#[tokio::test]
async fn nobody_moves_for_another_player_or_out_of_turn_or_against_the_rules() {
    let server = Server::new(&[]).await;
    let ([mut white, mut black], mut stranger) = (server.two_playing().await, server.guest().await);
    let (game, legal) = (white.game().id, white.a_move("a3-b4"));
    assert_eq!(stranger.ask(legal.clone()).await, Err(NotFound));
    for kind in ["resign", "offer-draw", "decline-draw", "rematch", "look"] {
        let ask = json!({"type": kind, "game": game, "leaving": true, "on": true});
        assert_eq!(stranger.ask(ask).await, Err(NotFound), "{kind}");
    }
    assert_eq!(black.ask(legal.clone()).await, Err(NotYourTurn));
    assert_eq!(black.play("b6-a5").await, Err(NotYourTurn));
    for text in ["b6-a5", "a3-a4", "", "B-out", "W-out", "a3-b4 b6-a5", "\0", &"a3-".repeat(9000)] {
        assert_eq!(white.play(text).await, Err(IllegalMove), "{text}");
    }
    for ply in [0, 3, 5, u32::MAX] {
        let ask = json!({"type": "move", "game": game, "ply": ply, "text": "a3-b4"});
        assert_eq!(white.ask(ask).await, Err(NotYourTurn));
    }
    white.must(legal.clone()).await;
    white.must(legal.clone()).await;
    assert_eq!(black.ask(legal).await, Err(NotYourTurn));
    assert_eq!(white.play("b4-a5").await, Err(NotYourTurn));
    assert_eq!(black.game().moves, format!("{OPENING} a3-b4"));
    assert!(stranger.game.is_none());
}

#[tokio::test]
async fn of_two_moves_from_two_devices_at_once_one_stands_at_each_of_many_boards() {
    let server = Server::new(&["--per-address", "1000"]).await;
    let boards = join_all((0..50).map(async |_| {
        let mut players = [server.guest().await, server.guest().await];
        begin(&mut players, json!({"variant": "russian"})).await;
        (server.resume(&players[0].token()).await, players)
    }));
    let races = boards.await.into_iter().map(async |(mut laptop, [mut phone, mut black])| {
        let answers: [_; 2] = tokio::join!(phone.play("a3-b4"), laptop.play("g3-h4")).into();
        let stood = match answers {
            [Ok(()), Err(NotYourTurn)] => "a3-b4",
            [Err(NotYourTurn), Ok(())] => "g3-h4",
            _ => panic!("{answers:?}"),
        };
        assert_eq!(black.catch_up().await.game().moves, stood);
        assert_eq!(server.resume(&black.token()).await.game().moves, stood);
    });
    join_all(races).await;
}

#[tokio::test]
async fn an_invitation_is_declined_replaced_and_accepted_by_its_addressee_alone() {
    let server = Server::new(&[]).await;
    let ([mut anora, mut boris], mut third) = (server.two_members().await, server.guest().await);
    anora.invite(boris.id()).await.unwrap();
    let first = boris.catch_up().await.invitations[0].id;
    assert_eq!(third.ask(json!({"type": "accept", "invitation": first})).await, Err(NotFound));
    boris.must(json!({"type": "decline", "invitation": first})).await;
    anora.until(|it| matches!(it.last, Some(Event::Declined { .. })) && it.offer.is_none()).await;

    third.invite(boris.id()).await.unwrap();
    let terms = json!({"variant": "russian", "captures_optional": true, "color": "black"});
    anora.must(json!({"type": "invite", "player": boris.id(), "terms": terms})).await;
    assert_eq!(boris.ask(json!({"type": "accept", "invitation": first})).await, Err(NotFound));
    boris.must(json!({"type": "accept", "invitation": boris.invitations[1].id})).await;
    assert!(third.catch_up().await.offer.is_none() && boris.invitations.is_empty());
    assert_eq!(third.invite(boris.id()).await, Err(Playing));
    assert_eq!(boris.ask(json!({"type": "seek", "variant": "russian"})).await, Err(Playing));
    anora.catch_up().await;
    exchange(&mut [boris, anora], "c3-d4 f6-e5 a3-b4").await;
}

#[tokio::test]
async fn terms_that_cannot_be_played_are_refused() {
    let server = Server::new(&[]).await;
    let mut guest = server.guest().await;
    for terms in [
        json!({"variant": "three-player"}),
        json!({"variant": "chess\0"}),
        json!({"variant": "russian", "clock": {"base": 0, "increment": 0}}),
        json!({"variant": "russian", "clock": {"base": 60, "increment": u32::MAX}}),
    ] {
        assert_eq!(guest.ask(json!({"type": "make-code", "terms": terms})).await, Err(BadTerms));
    }
    assert_eq!(guest.invite(guest.id()).await, Err(NotFound));
}

#[tokio::test]
async fn quick_pairing_joins_each_seeker_of_a_variant_to_one_other() {
    let server = Server::new(&[]).await;
    let seek = |variant| json!({"type": "seek", "variant": variant});
    let (mut lonely, mut gone) = (server.guest().await, server.guest().await);
    lonely.must(seek("english")).await;
    gone.must(seek("russian")).await;
    gone.must(json!({"type": "withdraw"})).await;
    let seekers = (0..60).map(async |_| {
        let mut guest = server.guest().await;
        guest.must(seek("russian")).await;
        guest.until(|it| it.game.is_some()).await;
        (guest.game().id, guest)
    });
    let seated = join_all(seekers).await;
    assert!(seated.iter().all(|one| seated.iter().filter(|it| it.0 == one.0).count() == 2));
    assert!(lonely.catch_up().await.game.is_none() && gone.catch_up().await.game.is_none());
}

#[tokio::test]
async fn a_lot_gives_either_colour() {
    let (server, mut whites) = (Server::new(&[]).await, 0);
    let [mut host, mut other] = [server.guest().await, server.guest().await];
    for _ in 0..30 {
        for player in [&mut host, &mut other] {
            player.must(json!({"type": "seek", "variant": "russian"})).await;
        }
        whites += u32::from(other.game().white.player.id == host.id());
        other.at_board("resign").await.unwrap();
    }
    assert!((1..30).contains(&whites));
}

#[tokio::test]
async fn only_a_win_between_members_from_the_third_ply_moves_the_ratings() {
    let server = Server::new(&[]).await;
    let (mut players, russian) = (server.two_playing().await, json!({"variant": "russian"}));
    players[0].at_board("offer-draw").await.unwrap();
    players[1].at_board("offer-draw").await.unwrap();
    assert_eq!(players[0].end().await, End { winner: None, reason: "agreed".into() });
    begin(&mut players, russian.clone()).await;
    exchange(&mut players, "c3-d4 b6-a5").await;
    players[0].at_board("resign").await.unwrap();
    let mut with_guest = [server.member("Vali").await, server.guest().await];
    begin(&mut with_guest, russian.clone()).await;
    exchange(&mut with_guest, OPENING).await;
    with_guest[1].at_board("resign").await.unwrap();
    assert!(players[0].ranking().await.is_empty());

    for (rating, change) in [(1516, 16), (1531, 15)] {
        begin(&mut players, russian.clone()).await;
        exchange(&mut players, "c3-d4 b6-a5 b2-c3").await;
        players[1].at_board("resign").await.unwrap();
        assert_eq!(players[1].at_board("resign").await, Err(GameOver));
        assert_eq!(players[0].end().await, won(Color::White, "resigned"));
        assert_eq!(players[0].game().white.standing, Some(Standing { place: 1, rating, change }));
    }
    assert_eq!(players[0].ranking().await, ["1 Anora 1531", "2 Борис 1469"]);
}

#[tokio::test]
async fn a_rematch_changes_the_colours_and_a_wish_for_one_ends_with_the_next_offer() {
    let server = Server::new(&[]).await;
    let [mut white, mut black] = server.two_playing().await;
    assert_eq!(white.at_board("rematch").await, Err(Playing));
    black.at_board("resign").await.unwrap();
    black.at_board("rematch").await.unwrap();
    assert_eq!(white.catch_up().await.game().rematch, Some(Color::Black));
    black.must(json!({"type": "seek", "variant": "english"})).await;
    white.at_board("rematch").await.unwrap();
    assert_eq!(white.game().rematch, Some(Color::White));
    black.at_board("rematch").await.unwrap();
    assert_eq!(white.catch_up().await.game().white.player.id, black.id());
    assert!(black.offer.is_none());
    exchange(&mut [black, white], OPENING).await;
}

#[tokio::test]
async fn to_a_player_who_has_left_the_board_a_rematch_is_only_an_invitation() {
    let server = Server::new(&[]).await;
    let [mut white, mut black] = server.two_playing().await;
    for kind in ["resign", "seen"] {
        black.at_board(kind).await.unwrap();
    }
    let mut lobby = server.resume(&black.token()).await;
    for answer in ["decline", "accept"] {
        white.at_board("rematch").await.unwrap();
        let invitation = lobby.catch_up().await.invitations[0].id;
        assert!(lobby.game.is_none());
        lobby.must(json!({"type": answer, "invitation": invitation})).await;
        assert_eq!(white.catch_up().await.game().rematch, None);
    }
    assert_eq!((white.game().white.player.id, &white.game().end), (black.id(), &None));
}

#[tokio::test]
async fn a_flag_falls_by_itself() {
    let server = Server::new(&[]).await;
    let mut players = [server.guest().await, server.guest().await];
    begin(&mut players, json!({"variant": "russian", "clock": {"base": 1, "increment": 0}})).await;
    exchange(&mut players, "c3-d4").await;
    assert_eq!(players[1].end().await, won(Color::White, "time"));
    let game = players[1].game();
    assert_eq!([game.white.millis_left, game.black.millis_left], [Some(1000), Some(0)]);
    assert_eq!(players[1].play("b6-a5").await, Err(GameOver));
}

#[tokio::test]
async fn a_dropped_player_resumes_within_the_grace_period() {
    let server = Server::new(&[]).await;
    let [mut white, black] = server.two_playing().await;
    let token = black.token();
    drop(black);
    white.until(|it| it.game().black.away).await;
    white.play("a3-b4").await.unwrap();
    server.resume(&token).await.play("b6-a5").await.unwrap();
    white.until(|it| it.game().moves.ends_with("b6-a5") && it.game().end.is_none()).await;
}

#[tokio::test]
async fn after_the_grace_period_the_game_is_lost_and_is_reported_until_it_is_seen() {
    let server = Server::new(&["--grace", "1"]).await;
    let [mut white, black] = server.two_playing().await;
    let token = black.token();
    drop(black);
    assert_eq!(white.end().await, won(Color::White, "left"));
    assert_eq!(server.resume(&token).await.end().await, won(Color::White, "left"));
    server.resume(&token).await.at_board("seen").await.unwrap();
    assert!(server.resume(&token).await.game.is_none());
}

#[tokio::test]
async fn a_device_that_missed_the_end_can_look_at_the_game() {
    let server = Server::new(&[]).await;
    let [mut laptop, _black] = server.two_playing().await;
    let late = laptop.a_move("a3-b4");
    for kind in ["resign", "seen"] {
        laptop.at_board(kind).await.unwrap();
    }
    let mut phone = server.resume(&laptop.token()).await;
    assert_eq!(phone.ask(late).await, Err(GameOver));
    phone.must(json!({"type": "look", "game": laptop.game().id})).await;
    assert_eq!(phone.game().end, Some(won(Color::Black, "resigned")));
}
