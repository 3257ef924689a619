use super::*;
use crate::play::{GameId, LiveGame, Record, Seat};
use shashka_engine::Level;
use shashka_rules::Variant;
use shashka_rules::any::BySide;
use std::cell::RefCell;
use std::num::NonZero;
use std::rc::Rc;

/// Requests wait in a list until the test serves them.
fn searches() -> (Searches, Rc<RefCell<Vec<Request>>>) {
    let queue = Rc::<RefCell<Vec<Request>>>::default();
    let port = queue.clone();
    (Searches::new(move |request| port.borrow_mut().push(request)), queue)
}

fn serve(queue: &RefCell<Vec<Request>>) -> Vec<Reply> {
    let (mut searcher, replies) = (Searcher::new(NonZero::<usize>::MIN), RefCell::new(Vec::new()));
    for request in queue.take() {
        searcher.run(request, &|reply| replies.borrow_mut().push(reply));
    }
    replies.take()
}

fn start() -> shashka_rules::Game {
    shashka_rules::Game::new(shashka_rules::Position::start(Variant::RUSSIAN))
}

fn danger() -> Job {
    Job::Tutor(learn::Request::Danger(start()))
}

#[test]
fn a_reply_that_comes_after_its_job_was_replaced_or_stopped_is_dropped() {
    let (mut searches, queue) = searches();
    searches.start(danger());
    let replaced = serve(&queue).remove(0);
    searches.start(danger());
    assert!(searches.accept(replaced).is_none() && searches.is_busy(Lane::Tutor));
    let stopped = serve(&queue).remove(0);
    searches.stop(Lane::Tutor);
    assert!(searches.accept(stopped).is_none());
}

#[test]
fn a_job_stops_the_last_one_in_its_own_lane_only() {
    let (mut searches, queue) = searches();
    let first = start().position().legal_moves()[0];
    searches.start(danger());
    searches.start(Job::Study(study::Task::Lines(start())));
    searches.start(Job::Study(study::Task::Try(start(), first)));
    let found: Vec<Found> =
        serve(&queue).into_iter().map(|it| searches.accept(it).unwrap()).collect();
    assert!(matches!(found[..], [Found::Tutor(_), Found::Study(study::Finding::Tried { .. })]));
    assert!(!searches.is_busy(Lane::Tutor));
}

#[test]
fn the_computer_plays_a_whole_game_and_each_question_is_searched_once() {
    let (mut searches, queue) = searches();
    let seats = BySide::new(Seat::Person, Seat::Computer(Level::LOWEST));
    let mut live =
        LiveGame::resume(Record::new(GameId(1), *start().position(), seats, false, 1)).unwrap();
    while !live.is_over() {
        let Some(question) = live.question() else {
            live.play_text(&live.game().position().legal_routes()[0].to_string()).unwrap();
            continue;
        };
        searches.ask_opponent(question, live.game());
        searches.ask_opponent(question, live.game());
        assert_eq!(queue.borrow().len(), 1);
        let Some(Found::Opponent(answer)) = searches.accept(serve(&queue).remove(0)) else {
            panic!()
        };
        live.hear(answer);
    }
    assert!(live.record().counts());
}
