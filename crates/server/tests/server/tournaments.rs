//! Tournaments that a server runs by itself.

use crate::classroom::Classroom;
use crate::client::Client;
use crate::rig::{OPENING, Server, exchange};
use serde_json::json;
use shashka_protocol::{GameId, PlayerId, Refusal, TournamentId};
use shashka_tournament::{Outcome, Stage, Tournament};
use std::collections::{BTreeMap, BTreeSet};

fn table(room: &Classroom) -> &Tournament {
    &room.coach.tournament.as_ref().unwrap().tournament
}

async fn wait_until(room: &mut Classroom, holds: impl Fn(&Tournament) -> bool) {
    room.coach.until(|it| holds(&it.tournament.as_ref().unwrap().tournament)).await;
}

async fn entrant(server: &Server, room: &mut Classroom, id: TournamentId, name: &str) -> Client {
    let mut pupil = room.pupil(server, name).await;
    pupil.must(json!({"type": "enter-tournament", "tournament": id, "on": true})).await;
    pupil
}

/// A Swiss in which the earlier entrant wins each game, except that neighbours draw.
struct Evening {
    server: Server,
    room: Classroom,
    id: TournamentId,
    pupils: BTreeMap<PlayerId, Client>,
    /// The points that each pupil has won at the board, as the test has counted them.
    points: BTreeMap<PlayerId, u32>,
}

impl Evening {
    async fn add(&mut self, name: &str) {
        let pupil = entrant(&self.server, &mut self.room, self.id, name).await;
        self.pupils.insert(pupil.id(), pupil);
    }

    async fn kill_and_restart(&mut self) {
        self.server.kill();
        // With PostgreSQL, a new server cannot know that the old one is gone until it has been silent.
        self.server.database.execute("UPDATE servers SET heard_at = heard_at - 10000").await;
        self.server = Server::on(&self.server.database.clone(), &[]).await;
        self.room.coach = self.server.resume(&self.room.coach.token()).await;
        self.room.coach.must(json!({"type": "follow-tournament", "tournament": self.id})).await;
        for pupil in self.pupils.values_mut() {
            *pupil = self.server.resume(&pupil.token()).await;
        }
    }

    /// Waits until every game of the round has started by itself. Each comes with its entrants.
    async fn games(&mut self, round: usize) -> Vec<(GameId, [usize; 2])> {
        let has_begun = |it: &Tournament| {
            it.rounds.len() == round && it.current_games().all(|it| it.1.played_as.is_some())
        };
        wait_until(&mut self.room, has_begun).await;
        for pupil in self.pupils.values_mut() {
            pupil.catch_up().await;
        }
        table(&self.room)
            .current_games()
            .map(|(_, it)| (GameId(it.played_as.unwrap() as i64), it.players()))
            .collect()
    }

    async fn seat(&mut self, (game, entrants): (GameId, [usize; 2])) -> [Client; 2] {
        let ids = entrants.map(|it| PlayerId(table(&self.room).entrants[it].player.unwrap()));
        let mut players = ids.map(|id| self.pupils.remove(&id).unwrap());
        for player in &mut players {
            player.until(|it| it.game.as_ref().is_some_and(|it| it.id == game)).await;
        }
        players
    }

    async fn open(&mut self, game: (GameId, [usize; 2])) {
        let mut players = self.seat(game).await;
        exchange(&mut players, OPENING).await;
        self.pupils.extend(players.map(|it| (it.id(), it)));
    }

    async fn finish(&mut self, game @ (_, [white, black]): (GameId, [usize; 2])) {
        let (mut players, loser) = (self.seat(game).await, usize::from(black > white));
        assert_eq!(players[0].game().moves, OPENING);
        let is_drawn = white.abs_diff(black) == 1;
        if is_drawn {
            players[0].at_board("offer-draw").await.unwrap();
            players[1].at_board("offer-draw").await.unwrap();
        } else {
            players[loser].at_board("resign").await.unwrap();
            assert_eq!(players[loser].at_board("resign").await, Err(Refusal::GameOver));
        }
        for (side, player) in players.into_iter().enumerate() {
            *self.points.entry(player.id()).or_default() +=
                if is_drawn { 1 } else { 2 * u32::from(side != loser) };
            self.pupils.insert(player.id(), player);
        }
    }
}

#[tokio::test]
async fn a_swiss_of_nine_outlasts_a_late_entry_a_dropped_connection_and_three_kills() {
    let server = Server::new(&[]).await;
    let mut room = Classroom::new(&server, "Karimov").await;
    let fields =
        json!({"format": {"system": "swiss", "rounds": 5}, "pace": {"no_show": 600, "rest": 2}});
    let id = room.open_tournament(fields).await;
    let mut evening =
        Evening { server, room, id, pupils: BTreeMap::new(), points: BTreeMap::new() };
    for name in ["Anora", "Bobur", "Dilnoza", "Елена", "Farrux", "Gʻayrat", "Игорь", "Jasur"]
    {
        evening.add(name).await;
    }
    evening.room.edit(json!({"kind": "pair-round"})).await.unwrap();

    for round in 1..=5 {
        let games = evening.games(round).await;
        assert_eq!(games.len(), 4);
        for &game in &games {
            evening.open(game).await;
        }
        evening.finish(games[0]).await;
        match round {
            1 => evening.add("Zarina").await,
            2 => {
                let [dropped, mut other] = evening.seat(games[1]).await;
                let token = dropped.token();
                drop(dropped);
                other.until(|it| it.game().white.away).await;
                evening
                    .pupils
                    .extend([evening.server.resume(&token).await, other].map(|it| (it.id(), it)));
            }
            3 => evening.kill_and_restart().await,
            _ => {}
        }
        for &game in &games[1..] {
            evening.finish(game).await;
        }
        if round >= 4 {
            evening.kill_and_restart().await;
        }
    }

    let table = table(&evening.room);
    let games: Vec<_> = table.rounds.iter().flat_map(|it| &it.games).collect();
    let byes: BTreeSet<_> = table.rounds.iter().flat_map(|it| &it.byes).collect();
    let pairs: BTreeSet<_> = games.iter().map(|it| BTreeSet::from(it.players())).collect();
    assert_eq!(
        (table.stage(), table.entrants.len(), games.len(), pairs.len(), byes.len()),
        (Stage::Finished, 9, 20, 20, 4)
    );
    for (index, (entrant, points)) in table.entrants.iter().zip(table.points()).enumerate() {
        let counted = evening.points[&PlayerId(entrant.player.unwrap())];
        assert_eq!(points, counted + 2 * u32::from(byes.contains(&index)), "{}", entrant.name);
    }
    let database = &evening.server.database;
    assert_eq!(database.number("SELECT COUNT(*) FROM games").await, 20);
    assert_eq!(database.number("SELECT COUNT(*) FROM kept_games").await, 40);
}

#[tokio::test]
async fn a_no_show_loses_and_with_half_of_the_class_gone_the_next_round_waits() {
    let server = Server::new(&[]).await;
    let mut room = Classroom::new(&server, "Karimov").await;
    let id = room.open_tournament(json!({"pace": {"no_show": 1, "rest": 0}})).await;
    assert_eq!(room.edit(json!({"kind": "pair-round"})).await, Err(Refusal::TooFewPlayers));
    let _present = [
        entrant(&server, &mut room, id, "Anora").await,
        entrant(&server, &mut room, id, "Bobur").await,
    ];
    for name in ["Dilnoza", "Zarina"] {
        entrant(&server, &mut room, id, name)
            .await
            .must(json!({"type": "sign-out", "everywhere": false}))
            .await;
    }
    room.edit(json!({"kind": "pair-round"})).await.unwrap();
    room.coach.until(|it| it.tournament.as_ref().unwrap().paused).await;
    let results: Vec<_> =
        table(&room).rounds.iter().flat_map(|it| &it.games).map(|it| it.result).collect();
    assert_eq!(results, [Some(Outcome::BlackAbsent); 2]);

    room.edit(json!({"kind": "set-result", "board": {"round": 0, "game": 1}, "result": "draw"}))
        .await
        .unwrap();
    assert_eq!(table(&room).points(), [2, 1, 1, 0]);
}

#[tokio::test]
async fn a_match_plays_its_ballot_with_both_colours_on_a_wall_that_nobody_can_forbid() {
    let server = Server::new(&[]).await;
    let mut room = Classroom::new(&server, "Karimov").await;
    let illegal = json!({"type": "open-tournament", "name": "Cup", "terms": {"variant": "russian"}, "format": {}, "openings": ["c3-c4"]});
    assert_eq!(room.ask(illegal).await, Err(Refusal::BadTerms));
    let fields = json!({"format": {"two_games": true}, "openings": ["c3-d4 d6-c5", "g3-h4"], "pace": {"rest": 0}});
    let id = room.open_tournament(fields).await;
    let mut players = [
        entrant(&server, &mut room, id, "Anora").await,
        entrant(&server, &mut room, id, "Bobur").await,
    ];
    room.coach.must(json!({"type": "follow-tournament", "tournament": id, "boards": true})).await;
    assert!(table(&room).openings.is_empty());
    room.edit(json!({"kind": "pair-round"})).await.unwrap();

    for game in 0..2 {
        for player in players.iter_mut().chain([&mut room.coach]) {
            player.until(|it| it.game.as_ref().is_some_and(|game| game.end.is_none())).await;
        }
        let seen = room.coach.game();
        assert_eq!(
            (&*seen.moves, seen.white.player.id, seen.tournament),
            ("c3-d4 d6-c5", players[0].id(), Some(id))
        );
        assert_eq!(players[0].at_board("forbid-watching").await, Err(Refusal::SwitchedOff));
        let overrule =
            json!({"kind": "set-result", "board": {"round": 0, "game": game}, "result": "draw"});
        assert_eq!(room.edit(overrule).await, Err(Refusal::Playing));
        exchange(&mut players, "b2-c3").await;
        players[1].at_board("resign").await.unwrap();
        players[0].end().await;
        room.coach.end().await;
        players.reverse();
    }
    wait_until(&mut room, |it| it.stage() == Stage::Finished).await;
    assert_eq!((table(&room).points(), table(&room).openings.len()), (vec![2, 2], 1));

    room.ask(json!({"type": "remove-pupil", "player": players[0].id()})).await.unwrap();
    room.coach.must(json!({"type": "follow-tournament", "tournament": id})).await;
    assert_eq!(Vec::from_iter(table(&room).entrants.iter().map(|it| &it.name)), ["", "Bobur"]);
}
