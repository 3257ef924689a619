//! A class's screens, with the test in the server's place.

use serde_json::{Value, json};
use shashka_core::app::{Action, App, Launch};
use shashka_core::controllers::club::ClubAction;
use shashka_core::controllers::exercise::{ExerciseAction, Run};
use shashka_core::learn::Course;
use shashka_core::navigation::Screen;
use shashka_core::online::Signal;
use shashka_core::ports::{Effect, Reply, storage};
use shashka_core::time::Time;
use shashka_protocol::{ClassId, ClassRequest, GameId, HomeworkId, Request, TournamentId};
use std::time::Duration;

fn tell(app: &mut App, event: Value) {
    let event = Box::new(serde_json::from_value(event).unwrap());
    app.receive(Reply::Network(1, Signal::Event(event)), Time::default());
}

fn player(id: i64) -> Value {
    json!({"id": id, "name": format!("Player {id}"), "guest": false})
}

/// Player 1 is in view of a class that has one tournament.
fn in_class(coach: bool, stage: &str) -> App {
    let mut launch = Launch::default();
    launch.loaded.access.set_address("wss://club.example.org".into());
    launch.loaded.access.set_token(None, Some("t".into()));
    let mut app = App::new(launch, Time::default());
    app.act(Action::Open(Screen::Online), Time::default());
    let classes = json!([{"id": 2, "name": "Tuesdays"}]);
    tell(
        &mut app,
        json!({"type": "me", "player": player(1), "about": "", "blocks_invitations": false, "coach": coach, "classes": classes}),
    );
    let tournaments = json!([{"id": 3, "name": "Cup", "stage": stage}]);
    tell(
        &mut app,
        json!({"type": "class", "id": 2, "name": "Tuesdays", "coach": "", "code": "", "pupils": [], "homework": [], "tournaments": tournaments, "reports": [], "entries": []}),
    );
    app.act(Action::Club(ClubAction::OpenClass(ClassId(2))), Time::default());
    app
}

fn finished_game() -> Value {
    let seat = |id| json!({"player": player(id), "away": false});
    json!({
        "type": "game", "id": 4, "revision": 9, "terms": {"variant": "russian"}, "white": seat(1), "black": seat(5),
        "moves": "c3-d4 f6-e5 d4xf6 g7xe5", "end": {"winner": "white", "reason": "resigned"},
    })
}

#[test]
fn a_pupil_who_studies_between_rounds_stays_connected_for_the_next() {
    let stays = |stage| {
        let mut app = in_class(false, stage);
        app.act(Action::Open(Screen::Editor), Time::default());
        !app.take_effects().iter().any(|effect| matches!(effect, Effect::Disconnect))
    };
    assert_eq!(["between-rounds", "playing", "finished"].map(stays), [true, true, false]);
}

#[test]
fn a_coach_who_enters_players_learns_who_has_come() {
    let mut app = in_class(true, "entering");
    app.act(Action::Club(ClubAction::OpenClassTournament(TournamentId(3))), Time::default());
    let mut asks_at = |second| {
        let time = Time { monotonic: Duration::from_secs(second), ..Time::default() };
        app.act(Action::Tick, time);
        let mut has_asked = false;
        for effect in app.take_effects() {
            if let Effect::Send(ask) = effect {
                has_asked |= matches!(ask.request, Request::Class(ClassRequest::Class { .. }));
                tell(&mut app, json!({"type": "done", "id": ask.id}));
            }
        }
        has_asked
    };
    assert_eq!([0, 2, 5, 7, 10].map(&mut asks_at), [true, false, true, false, true]);
}

#[test]
fn a_game_is_reviewed_as_one_entry_whatever_time_the_server_gives_it() {
    let mut app = in_class(true, "finished");
    let reviews = [0, 3600, i64::MAX, i64::MIN, 8_210_266_876_799].map(|at| {
        let games = json!([{"at": at, "game": finished_game()}]);
        tell(&mut app, json!({"type": "pupil-games", "player": 1, "games": games}));
        let mut time = Time::default();
        time.local += Duration::from_secs(7200);
        app.act(Action::Club(ClubAction::Review(GameId(4))), time);
        app.take_effects().into_iter().find_map(|effect| match effect {
            Effect::Storage(storage::Request::AddAndOpen { game, .. }) => Some(game.to_string()),
            _ => None,
        })
    });
    assert!(reviews.iter().all(|it| it.is_some() && *it == reviews[0]), "{reviews:?}");
}

#[test]
fn an_own_game_that_was_asked_for_on_the_wall_is_not_stored_again_after_back() {
    let stores = |watches: bool| {
        let mut app = in_class(false, "finished");
        if watches {
            app.act(Action::Club(ClubAction::Watch(Some(GameId(4)))), Time::default());
            app.act(Action::Back, Time::default());
        }
        app.take_effects();
        tell(&mut app, finished_game());
        app.take_effects().iter().any(|effect| matches!(effect, Effect::Storage(_)))
    };
    assert_eq!([true, false].map(stores), [false, true]);
}

#[test]
fn going_on_from_a_lesson_of_the_homework_leads_to_the_next_that_was_set() {
    let lessons = &Course::get().lessons;
    let tasks = [0, 5].map(|it| json!({"lesson": lessons[it].id}));
    let marks = json!([{"done": true, "slips": 0}, {"done": false, "slips": 0}]);
    let set = json!({"id": 7, "title": "", "tasks": tasks, "marks": marks, "reported": true});
    let all_done =
        json!({"id": 8, "title": "", "tasks": [tasks[0]], "marks": [marks[0]], "reported": true});
    let after_going_on = |list: Value| {
        let mut launch = Launch::default();
        launch.loaded.guest_progress.homework =
            serde_json::from_value(json!({"list": list})).unwrap();
        let mut app = App::new(launch, Time::default());
        app.act(Action::Club(ClubAction::DoHomework(HomeworkId(8))), Time::default());
        app.act(Action::Exercise(ExerciseAction::OpenLesson(1)), Time::default());
        match app.exercise().map(|it| &it.run) {
            Some(Run::Lesson(run)) => Ok(run.index),
            _ => Err(app.screen()),
        }
    };
    assert_eq!(after_going_on(json!([all_done, set])), Ok(5));
    assert_eq!(after_going_on(json!([all_done])), Err(Screen::Homework));
}
