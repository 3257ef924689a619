//! Lessons.

use crate::harness::Harness;
use crate::players::add_player;
use shashka_core::app::Action;
use shashka_core::board::BoardAction;
use shashka_core::controllers::exercise::{ExerciseAction, LessonRun};
use shashka_core::controllers::players::PlayersAction;
use shashka_core::learn::Course;
use shashka_core::navigation::{Modal, Screen};

fn lesson(child: &Harness) -> &LessonRun {
    child.app.exercise().unwrap().lesson().unwrap()
}

/// Goes on where that is allowed, and otherwise asks to be shown and follows the hand.
fn take_one_step(child: &mut Harness) {
    let may_go_on = child.app.exercise().unwrap().may_go_on(child.app.roster().progress());
    child.act(match child.app.scene().unwrap().hand {
        _ if may_go_on => Action::Exercise(ExerciseAction::GoOn),
        Some(hand) if hand.waiting => Action::Board(BoardAction::Press(Some(hand.square))),
        _ => Action::Exercise(ExerciseAction::Help),
    });
    child.settle();
}

pub fn finish_lesson(child: &mut Harness) {
    child.settle();
    for _ in 0..1000 {
        if child.modal() == Some(&Modal::LessonEnd) {
            return;
        }
        take_one_step(child);
    }
    panic!("{}, step {} never ends", lesson(child).lesson.id, lesson(child).step_index);
}

#[test]
fn the_hand_leads_through_every_lesson_and_each_earns_a_star() {
    let mut child = Harness::first_launch();
    child.act(Action::Welcome { is_new: true });
    for (index, _) in Course::get().lessons.iter().enumerate() {
        assert_eq!(lesson(&child).index, index);
        finish_lesson(&mut child);
        child.act(Action::Exercise(ExerciseAction::OpenLesson(1)));
    }
    child.act(Action::Back);
    assert_eq!(child.app.screen(), Screen::Learn);
    assert_eq!(Course::get().next_lesson(child.restart().app.roster().progress()), None);
}

#[test]
fn a_lesson_that_was_left_goes_on_at_the_same_step_but_not_for_another_player() {
    let mut child = Harness::at_home();
    add_player(&mut child, "Lola");
    child.act(Action::OpenLesson(0));
    while lesson(&child).step_index < 2 {
        take_one_step(&mut child);
    }
    child.act(Action::Back);
    child.act(Action::OpenLesson(0));
    assert_eq!(lesson(&child).step_index, 2);

    child.open(Screen::Players);
    child.act(Action::Players(PlayersAction::PlayAs(None)));
    child.act(Action::OpenLesson(0));
    assert_eq!(lesson(&child).step_index, 0);
}
