//! What a coach can do, and what nobody else can.

use crate::classroom::Classroom;
use crate::rig::{OPENING, PASSWORD, Server, befriend, begin, exchange};
use serde_json::{Value, json};
use shashka_protocol::{Event, Refusal};

/// Returns every request of a coach's that concerns this class, after giving it one of each thing.
async fn coachs_requests(server: &Server, room: &mut Classroom) -> Vec<Value> {
    let mut pupil = room.pupil(server, "Anora").await;
    let (class, player) = (room.id, pupil.id());
    pupil.must(json!({"type": "sign", "text": "Salom"})).await;
    room.coach.must(json!({"type": "report", "player": player, "text": "Noise"})).await;
    let tasks = json!([{"lesson": "fork"}]);
    room.ask(json!({"type": "assign-homework", "title": "Forks", "tasks": tasks})).await.unwrap();
    let (tournament, view) = (room.open_tournament(json!({})).await, room.view().await);
    let (report, entry) = (view.reports[0].number, view.entries[0].number);
    vec![
        json!({"type": "add-pupil", "class": class, "name": "Bobur"}),
        json!({"type": "renew-class-code", "class": class}),
        json!({"type": "rename-pupil", "player": player, "name": "Anorxon"}),
        json!({"type": "make-cards", "class": class}),
        json!({"type": "cancel-cards", "player": player}),
        json!({"type": "close-report", "number": report}),
        json!({"type": "publish-entry", "number": entry}),
        json!({"type": "answer-entry", "number": entry, "text": "Salom!"}),
        json!({"type": "remove-entry", "number": entry}),
        json!({"type": "assign-homework", "class": class, "title": "More", "tasks": tasks}),
        json!({"type": "remove-homework", "homework": view.homework[0].id}),
        json!({"type": "open-tournament", "class": class, "name": "Blitz", "terms": {"variant": "russian"}, "format": {}}),
        json!({"type": "edit-tournament", "tournament": tournament, "edit": {"kind": "enter", "player": player}}),
        json!({"type": "pause-tournament", "tournament": tournament, "on": true}),
        json!({"type": "delete-tournament", "tournament": tournament}),
        json!({"type": "ban-pupil", "player": player, "on": true}),
        json!({"type": "remove-pupil", "player": player}),
        json!({"type": "delete-class", "class": class}),
    ]
}

#[tokio::test]
async fn only_its_own_coach_can_change_a_class() {
    let server = Server::new(&[]).await;
    let (mut room, mut other) =
        (Classroom::new(&server, "Karimov").await, Classroom::new(&server, "Петрова").await);
    let requests = coachs_requests(&server, &mut room).await;
    let mut outsiders =
        [room.pupil(&server, "Zarina").await, server.member("Борис").await, server.guest().await];
    let view = room.view().await;
    for request in &requests {
        assert_eq!(other.coach.ask(request.clone()).await, Err(Refusal::NotFound), "{request}");
    }
    for outsider in &mut outsiders {
        for request in requests.iter().chain([&json!({"type": "make-class", "name": "Mine"})]) {
            assert_eq!(outsider.ask(request.clone()).await, Err(Refusal::CoachOnly), "{request}");
        }
    }
    let (anora, tournament) = (view.pupils[0].player.id, view.tournaments[0].id);
    for request in [
        json!({"type": "class", "class": room.id}),
        json!({"type": "pupil-games", "player": anora}),
        json!({"type": "follow-tournament", "tournament": tournament}),
        json!({"type": "enter-tournament", "tournament": tournament, "on": true}),
        json!({"type": "page", "player": anora}),
    ] {
        assert_eq!(other.coach.ask(request.clone()).await, Err(Refusal::NotFound), "{request}");
    }
    assert_eq!(
        outsiders[0].ask(json!({"type": "pupil-games", "player": anora})).await,
        Err(Refusal::NotFound)
    );
    other.ask(json!({"type": "make-cards", "player": anora})).await.unwrap();
    assert!(matches!(&other.coach.last, Some(Event::Cards { cards, .. }) if cards.is_empty()));
    let [before, after] =
        [view, room.view().await].map(|it| (it.homework, it.tournaments, it.reports, it.entries));
    assert_eq!(before, after);

    for request in requests {
        room.coach.must(request).await;
    }
    assert_eq!(server.database.number("SELECT COUNT(*) FROM players WHERE card = 1").await, 0);
}

#[tokio::test]
async fn a_coach_who_signs_in_for_a_day_runs_the_evening_and_changes_no_account() {
    let server = Server::new(&[]).await;
    let mut room = Classroom::new(&server, "Karimov").await;
    let requests = coachs_requests(&server, &mut room).await;
    let code = room.coach.make_sign_in_code().await;
    let (mut visitor, mut refused) =
        (server.enter(json!({"type": "log-in-with-code", "code": code})).await, Vec::new());
    for request in &requests {
        if let Err(why) = visitor.ask(request.clone()).await {
            assert_eq!(why, Refusal::Temporary);
            refused.push(&request["type"]);
        }
    }
    assert_eq!(
        refused,
        ["rename-pupil", "make-cards", "cancel-cards", "remove-pupil", "delete-class"]
    );
}

#[tokio::test]
async fn a_coach_reaches_nobodys_messages() {
    let server = Server::new(&[]).await;
    let (mut room, mut friends) =
        (Classroom::new(&server, "Karimov").await, server.two_members().await);
    befriend(&mut friends).await;
    let [anora, boris] = &mut friends;
    anora.say(boris.id(), "A secret").await.unwrap();
    room.admit(anora).await;
    room.admit(boris).await;

    assert_eq!(room.coach.chat(anora.id()).await, Err(Refusal::NotFriends));
    assert!(!serde_json::to_string(&room.view().await).unwrap().contains("secret"));
    assert_eq!(room.cards().await, []);
    assert_eq!(
        room.ask(json!({"type": "cancel-cards", "player": anora.id()})).await,
        Err(Refusal::NotFound)
    );

    // A coach holds every card, so an account with one has no messages and cannot get a password.
    let mut zarina = room.pupil(&server, "Zarina").await;
    assert_eq!(
        anora.ask(json!({"type": "befriend", "player": zarina.id(), "on": true})).await,
        Err(Refusal::Unreachable)
    );
    for request in [
        json!({"type": "befriend", "player": anora.id(), "on": true}),
        json!({"type": "chat", "player": anora.id()}),
        json!({"type": "change-password", "old": "", "new": PASSWORD}),
        json!({"type": "make-sign-in-code"}),
        json!({"type": "leave-class"}),
    ] {
        assert_eq!(zarina.ask(request.clone()).await, Err(Refusal::AskCoach), "{request}");
    }
    assert_eq!(
        server.visitor().await.log_in("Zarina", PASSWORD).await,
        Err(Refusal::WrongPassword)
    );
    assert!(server.database.operate(&["reset-password", "Zarina"]).unwrap_err().contains("card"));

    room.ask(json!({"type": "remove-pupil", "player": anora.id()})).await.unwrap();
    assert_eq!(anora.chat(boris.id()).await.unwrap(), ["A secret"]);
}

#[tokio::test]
async fn a_pupil_with_a_card_and_a_stranger_never_meet() {
    let server = Server::new(&[]).await;
    let (mut room, mut stranger) =
        (Classroom::new(&server, "Karimov").await, server.member("Борис").await);
    let mut pupils = [room.pupil(&server, "Anora").await, room.pupil(&server, "Zarina").await];
    begin(&mut pupils, json!({"variant": "russian"})).await;
    exchange(&mut pupils, OPENING).await;
    let [anora, zarina] = &mut pupils;
    assert_eq!(
        stranger.ask(json!({"type": "watch", "game": anora.game().id})).await,
        Err(Refusal::NotWatchable)
    );
    zarina.at_board("resign").await.unwrap();
    anora.must(json!({"type": "sign", "text": "Salom"})).await;
    let number = room.view().await.entries[0].number;
    room.ask(json!({"type": "publish-entry", "number": number})).await.unwrap();

    assert_eq!(stranger.online().await, ["Karimov"]);
    assert_eq!(anora.online().await, ["Karimov", "Zarina"]);
    assert_eq!((stranger.ranking().await.len(), zarina.ranking().await.len()), (0, 2));
    assert_eq!((stranger.guestbook().await.len(), zarina.guestbook().await.len()), (0, 1));
    assert_eq!(
        stranger.ask(json!({"type": "find", "name": "Anora"})).await,
        Err(Refusal::NotFound)
    );
    assert_eq!(stranger.invite(anora.id()).await, Err(Refusal::NotFound));
    assert_eq!(anora.invite(stranger.id()).await, Err(Refusal::NotFound));
    anora.must(json!({"type": "make-code", "terms": {"variant": "russian"}})).await;
    assert_eq!(
        stranger.ask(json!({"type": "join", "code": anora.code()})).await,
        Err(Refusal::NotFound)
    );
    for player in [&mut stranger, anora, zarina] {
        player.must(json!({"type": "seek", "variant": "russian"})).await;
    }
    assert!(stranger.catch_up().await.game.is_none() && pupils[1].game().end.is_none());
}

#[tokio::test]
async fn a_card_works_again_and_after_a_reprint_until_it_is_cancelled() {
    let server = Server::new(&[]).await;
    let mut room = Classroom::new(&server, "Karimov").await;
    let mut anora = room.pupil(&server, "Anora").await;
    let [first, second] =
        [room.cards().await, room.cards().await].map(|cards| cards[0].code.clone());
    for code in [&first, &first.to_uppercase().replace('-', " "), &second] {
        let me = server.enter(json!({"type": "log-in-with-code", "code": code})).await.me.unwrap();
        assert!(me.card && !me.temporary && me.classes[0].name == "Tuesdays");
    }
    room.ask(json!({"type": "cancel-cards", "player": anora.id()})).await.unwrap();
    anora.until(|it| it.me.is_none()).await;
    assert_eq!(anora.log_in_with_code(&second).await, Err(Refusal::WrongCode));
    assert!(!server.log().contains(&first));
}

#[tokio::test]
async fn a_coach_sees_games_and_reports_only_from_a_pupils_time_in_the_class() {
    let server = Server::new(&[]).await;
    let (mut room, mut players) =
        (Classroom::new(&server, "Karimov").await, server.two_playing().await);
    let anora = players[0].id();
    players[1].at_board("resign").await.unwrap();
    players[1].must(json!({"type": "report", "player": anora, "text": "Before"})).await;
    room.admit(&mut players[0]).await;
    players[1].must(json!({"type": "report", "player": anora, "text": "After"})).await;
    players[0]
        .must(json!({"type": "report", "player": room.coach.id(), "text": "About the coach"}))
        .await;
    begin(&mut players, json!({"variant": "russian"})).await;
    exchange(&mut players, OPENING).await;
    assert_eq!(room.view().await.pupils[0].game, Some(players[0].game().id));
    players[0].at_board("resign").await.unwrap();

    assert_eq!(Vec::from_iter(room.view().await.reports.into_iter().map(|it| it.text)), ["After"]);
    assert_eq!(
        room.ask(json!({"type": "close-report", "number": 3})).await,
        Err(Refusal::NotFound)
    );
    // Old games that both apps have kept are swept at a server's start.
    server.database.execute("DELETE FROM unseen; UPDATE games SET ended_at = 0").await;
    let (database, token) = (server.database.clone(), room.coach.token());
    drop(server);
    let server = Server::on(&database, &[]).await;
    crate::rig::eventually(async || database.number("SELECT COUNT(*) FROM games").await == 1).await;
    room.coach = server.resume(&token).await;
    room.ask(json!({"type": "pupil-games", "player": anora})).await.unwrap();
    assert!(
        matches!(&room.coach.last, Some(Event::PupilGames { games, .. }) if games.len() == 1 && games[0].game.moves == OPENING)
    );

    let mut pupil = server.resume(&players[0].token()).await;
    pupil.must(json!({"type": "leave-class"})).await;
    assert_eq!(
        room.ask(json!({"type": "pupil-games", "player": anora})).await,
        Err(Refusal::NotFound)
    );
    assert!(room.view().await.reports.is_empty());
    room.admit(&mut pupil).await;
    assert_eq!(Vec::from_iter(room.view().await.reports.into_iter().map(|it| it.text)), ["After"]);
}

#[tokio::test]
async fn a_removed_pupil_sees_no_more_of_the_class_and_cannot_come_back() {
    let server = Server::new(&[]).await;
    let (mut room, mut boris) =
        (Classroom::new(&server, "Karimov").await, server.member("Борис").await);
    let mut pupils = [room.pupil(&server, "Anora").await, room.pupil(&server, "Zarina").await];
    begin(&mut pupils, json!({"variant": "russian"})).await;
    let (game, join) =
        (pupils[0].game().id, json!({"type": "join-class", "code": room.view().await.code}));
    boris.must(join.clone()).await;
    boris.must(json!({"type": "watch", "game": game})).await;

    room.ask(json!({"type": "remove-pupil", "player": boris.id()})).await.unwrap();
    boris.until(|it| it.last == Some(Event::WatchEnded { game })).await;
    assert_eq!(boris.ask(join).await, Err(Refusal::WrongCode));

    let join = json!({"type": "join-class", "code": room.view().await.code});
    room.ask(json!({"type": "renew-class-code"})).await.unwrap();
    assert_eq!(boris.ask(join).await, Err(Refusal::WrongCode));
    room.admit(&mut boris).await;
}

#[tokio::test]
async fn a_coach_cannot_lift_the_operators_ban_and_loses_the_class_with_the_role() {
    let server = Server::new(&[]).await;
    let (mut room, db) = (Classroom::new(&server, "Karimov").await, &server.database);
    let mut anora = room.pupil(&server, "Anora").await;
    let ban = |on: bool| json!({"type": "ban-pupil", "player": anora.id(), "on": on});
    let (ban, unban) = (ban(true), ban(false));
    assert_eq!(
        room.ask(json!({"type": "rename-pupil", "player": anora.id(), "name": "Admin"})).await,
        Err(Refusal::BadName)
    );
    room.ask(ban.clone()).await.unwrap();
    assert_eq!(anora.hung_up().await, Some(Refusal::Banned));
    room.ask(unban.clone()).await.unwrap();
    server.resume(&anora.token()).await;
    db.operate(&["ban", "Anora"]).unwrap();
    assert_eq!([room.ask(ban).await, room.ask(unban).await], [Err(Refusal::SwitchedOff); 2]);

    let mut next = Classroom::new(&server, "Петрова").await.coach;
    assert_eq!(
        next.ask(json!({"type": "join-class", "code": room.view().await.code})).await,
        Err(Refusal::OutOfOrder)
    );
    db.operate(&["remove-coach", "Karimov"]).unwrap();
    assert_eq!(room.ask(json!({"type": "class"})).await, Err(Refusal::NotFound));
    assert!(db.operate(&["classes"]).unwrap().contains("Coach: none. Pupils: 1"));
    assert!(db.operate(&["give-class", &room.id.0.to_string(), "Karimov"]).is_err());
    db.operate(&["give-class", &room.id.0.to_string(), "Петрова"]).unwrap();
    room.coach = next;
    assert_eq!(room.view().await.pupils[0].player.name, "Anora");
}
