//! The grown-ups' lock.

use crate::harness::{DAY, Harness, record};
use shashka_core::app::{Action, App, Launch};
use shashka_core::controllers::history::HistoryAction;
use shashka_core::controllers::lock::LockAction;
use shashka_core::controllers::study::StudyAction;
use shashka_core::controllers::transfer::TransferAction;
use shashka_core::navigation::{Modal, Screen, Toast};
use shashka_core::ports::files::{Picked, Purpose};
use shashka_core::ports::{Effect, Reply};
use shashka_core::time::Time;
use shashka_rules::any::Side;

const CODE: [u8; 4] = [2, 4, 6, 8];

fn enter(child: &mut Harness, code: [u8; 4]) {
    code.into_iter().for_each(|digit| child.act(Action::Lock(LockAction::Digit(digit))));
}

fn is_asked(child: &Harness) -> bool {
    matches!(child.modal(), Some(Modal::Lock(_)))
}

/// The history has one game.
fn locked() -> Harness {
    let mut parent = Harness::in_game(record(None, 0, "c3-d4 b6-a5 b2-c3"));
    parent.resign(Side::Black);
    parent.open(Screen::Settings);
    parent.act(Action::Lock(LockAction::Toggle));
    enter(&mut parent, CODE);
    enter(&mut parent, CODE);
    parent.restart()
}

fn come_back(child: &mut Harness) {
    child.act(Action::Pause);
    child.act(Action::Resume { to_game: false });
}

#[test]
fn a_wrong_code_does_nothing_and_the_right_one_does_what_was_asked_last() {
    let mut child = locked();
    for action in [Action::Show(Modal::DeleteGames), Action::Open(Screen::Online)] {
        child.act(action);
        enter(&mut child, [1; 4]);
        assert!(is_asked(&child));
        child.act(Action::Back);
    }
    child.open(Screen::Settings);
    enter(&mut child, CODE);
    assert_eq!((child.app.screen(), child.modal()), (Screen::Settings, None));
}

#[test]
fn it_guards_the_variations_of_a_game_and_locks_again_in_the_background() {
    let mut child = locked();
    child.open(Screen::History);
    child.act(Action::History(HistoryAction::OpenGame(0)));
    child.play("a3-b4");
    child.act(Action::Study(StudyAction::Cut));
    enter(&mut child, CODE);
    assert_eq!(child.app.toast(), Some(&Toast::MovesDeleted));
    child.act(Action::UndoToast);
    come_back(&mut child);
    child.act(Action::Study(StudyAction::Cut));
    assert!(is_asked(&child));
}

#[test]
fn settings_that_were_left_open_close_in_the_background_with_their_questions() {
    let mut child = locked();
    for screen in [Screen::Settings, Screen::About] {
        child.open(Screen::Settings);
        enter(&mut child, CODE);
        child.open(screen);
        child.act(Action::Transfer(TransferAction::Restore));
        come_back(&mut child);
        assert_eq!(
            child.app.screen(),
            screen,
            "a file dialog also sends the app to the background"
        );
        child.receive(Reply::Picked(Purpose::Restore, Picked::Files(vec!["old.zip".into()])));
        assert!(matches!(child.modal(), Some(Modal::Restore(..))));
        come_back(&mut child);
        assert_eq!((child.app.screen(), child.modal()), (Screen::Home, None));
    }
}

#[test]
fn a_forgotten_code_is_told_at_launch_and_lifts_after_two_days_unless_it_is_entered() {
    let mut child = locked();
    child.open(Screen::Settings);
    child.act(Action::Lock(LockAction::Forget));
    let mut child = child.restart();
    assert_eq!(child.app.toast(), Some(&Toast::LockForgotten));
    child.open(Screen::Settings);
    enter(&mut child, CODE);
    child.act(Action::Back);

    child.wait(DAY * 2);
    child.open(Screen::Settings);
    child.act(Action::Lock(LockAction::Forget));
    for (is_locked, screen) in [(true, Screen::Home), (false, Screen::Settings)] {
        child.act(Action::Back);
        child.wait(DAY);
        child.open(Screen::Settings);
        assert_eq!((child.app.settings().lock.is_some(), child.app.screen()), (is_locked, screen));
    }
}

#[test]
fn it_guards_what_an_action_does_and_not_only_the_buttons() {
    let mut child = locked();
    let actions = [
        Action::Open(Screen::Chat),
        Action::Lock(LockAction::Toggle),
        Action::Set("lock".into(), serde_json::Value::Null),
        Action::Transfer(TransferAction::Restore),
    ];
    for action in actions {
        child.act(action);
        assert!(is_asked(&child) && child.app.settings().lock.is_some());
        child.act(Action::Back);
    }
    assert_eq!(child.app.screen(), Screen::Home);
}

#[test]
fn a_backup_that_was_picked_while_the_app_was_in_the_background_can_still_be_restored() {
    let mut parent = locked();
    parent.open(Screen::Settings);
    enter(&mut parent, CODE);
    parent.act(Action::Transfer(TransferAction::Restore));
    parent.act(Action::Pause);
    parent.receive(Reply::Picked(Purpose::Restore, Picked::Files(vec!["all.zip".into()])));
    parent.act(Action::Resume { to_game: false });
    assert!(matches!(parent.modal(), Some(Modal::Restore(..))));
}

#[test]
fn the_offer_of_a_backup_needs_the_code() {
    let mut child = locked();
    child.act(Action::Show(Modal::OfferBackup));
    child.act(Action::Transfer(TransferAction::BackUp));
    assert!(is_asked(&child));
}

#[test]
fn homework_connects_for_a_pupil_who_has_signed_in_unless_the_lock_is_on() {
    let connects = |token: Option<&str>, settings: serde_json::Value| {
        let mut launch = Launch::default();
        launch.loaded.settings = serde_json::from_value(settings).unwrap();
        launch.loaded.access.set_address("wss://club.example.org".into());
        launch.loaded.access.set_token(None, token.map(String::from));
        let mut app = App::new(launch, Time::default());
        app.act(Action::Open(Screen::Homework), Time::default());
        app.take_effects().iter().any(|effect| matches!(effect, Effect::Connect(_)))
    };
    let (open, locked) = (serde_json::json!({}), serde_json::json!({"lock": {"code": 2468}}));
    assert_eq!(
        [connects(Some("t"), open.clone()), connects(None, open), connects(Some("t"), locked)],
        [true, false, false]
    );
}
