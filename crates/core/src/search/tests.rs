use super::*;
use crate::play::{GameId, LiveGame, Record, Seat, Touch};
use shashka_engine::{Level, Stop};
use shashka_rules::Variant;
use shashka_rules::any::BySide;
use std::cell::RefCell;
use std::num::NonZero;

fn serve(command: Option<Command>) -> Reply {
    let Some(Command::Start(request)) = command else { panic!("nothing was started") };
    let replies = RefCell::new(Vec::new());
    let keep = |reply| replies.borrow_mut().push(reply);
    Searcher::new(NonZero::<usize>::MIN).run(*request, &Stop::new(), &keep);
    replies.take().remove(0)
}

fn start() -> shashka_rules::Game {
    shashka_rules::Game::new(shashka_rules::Position::start(Variant::RUSSIAN))
}

fn danger() -> Job {
    Job::Tutor(learn::Request::Danger(start()))
}

#[test]
fn a_reply_that_comes_after_its_job_was_replaced_or_stopped_is_dropped() {
    let mut searches = Searches::default();
    let replaced = serve(searches.start(danger()));
    let stopped = serve(searches.start(danger()));
    assert!(searches.accept(replaced).is_none() && searches.is_busy(Lane::Tutor));
    assert!(matches!(searches.stop(Lane::Tutor), Some(Command::Stop(Lane::Tutor))));
    assert!(searches.accept(stopped).is_none());
}

#[test]
fn a_job_replaces_the_last_one_in_its_own_lane_only() {
    let mut searches = Searches::default();
    let first = start().position().legal_moves()[0];
    let tutor = serve(searches.start(danger()));
    searches.start(Job::Study(study::Task::Lines(start())));
    let tried = serve(searches.start(Job::Study(study::Task::Try(start(), first))));
    assert!(matches!(searches.accept(tutor), Some(Found::Tutor(_))));
    assert!(matches!(searches.accept(tried), Some(Found::Study(study::Finding::Tried { .. }))));
    assert!(!searches.is_busy(Lane::Tutor));
}

#[test]
fn the_computer_plays_a_whole_game_and_each_question_is_searched_once() {
    let mut searches = Searches::default();
    let seats = BySide::new(Seat::Person, Seat::Computer(Level::LOWEST));
    let mut live =
        LiveGame::resume(Record::new(GameId(1), *start().position(), seats, false, 1)).unwrap();
    while !live.is_over() {
        let Some(question) = live.question() else {
            live.touch(&Touch::Text(live.game().position().legal_routes()[0].to_string())).unwrap();
            continue;
        };
        let reply = serve(searches.start(Job::Opponent(question, live.game().clone())));
        assert!(searches.start(Job::Opponent(question, live.game().clone())).is_none());
        let Some(Found::Opponent(answer)) = searches.accept(reply) else { panic!() };
        live.receive(answer);
    }
    assert!(live.record().counts());
}
