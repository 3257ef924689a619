//! Homework goes out, and marks come back.

use crate::classroom::Classroom;
use crate::rig::Server;
use serde_json::json;
use shashka_protocol::{Class, Mark, Refusal};

#[tokio::test]
async fn marks_only_grow_and_a_pupil_sees_their_own_row_as_the_coach_does() {
    let server = Server::new(&[]).await;
    let mut room = Classroom::new(&server, "Karimov").await;
    let (mut anora, _zarina) =
        (room.pupil(&server, "Anora").await, room.pupil(&server, "Zarina").await);
    let exercise =
        json!({"variant": "russian", "fen": "W:Wc3,d2:Bc5,g5", "moves": "c3-d4 c5xe3 d2xf4xh6"});
    let tasks = json!([{"lesson": "fork"}, {"lesson": "two-for-one", "exercise": exercise}]);
    room.ask(json!({"type": "assign-homework", "title": "<b>=1+1", "tasks": tasks})).await.unwrap();
    anora.until(|it| !it.class.as_ref().unwrap().homework.is_empty()).await;
    let homework = anora.class.clone().unwrap().homework.remove(0);
    assert_eq!((&*homework.title, json!(homework.tasks)), ("<b>=1+1", tasks));

    let mark = |done, slips| Mark { done, slips };
    let report = |marks: &[Mark]| json!({"type": "report-homework", "homework": homework.id, "marks": marks});
    anora.must(report(&[mark(true, 1), mark(false, 3)])).await;
    anora.must(report(&[mark(false, 0), mark(true, 2)])).await;
    assert_eq!(anora.ask(report(&[mark(true, 0)])).await, Err(Refusal::Malformed));
    let mut stranger = server.member("Борис").await;
    assert_eq!(stranger.ask(report(&[mark(true, 0); 2])).await, Err(Refusal::NotFound));

    let mut view = room.view().await;
    assert_eq!(view.pupils[0].work[0].marks, [mark(true, 1), mark(true, 3)]);
    assert!(view.pupils.remove(1).work.is_empty());
    assert_eq!(anora.class, Some(Class { code: String::new(), ..view }));
}

#[tokio::test]
async fn homework_past_its_limits_is_refused() {
    let server = Server::new(&[]).await;
    let mut room = Classroom::new(&server, "Karimov").await;
    let assign = |count, lesson: &str| json!({"type": "assign-homework", "title": "T", "tasks": vec![json!({"lesson": lesson}); count]});
    for request in [assign(0, "fork"), assign(31, "fork"), assign(1, ""), assign(1, "\0")] {
        assert_eq!(room.ask(request).await, Err(Refusal::BadText));
    }
    for number in 1..=13 {
        assert_eq!(
            room.ask(assign(30, "fork")).await.err(),
            (number > 12).then_some(Refusal::Full)
        );
    }
}
