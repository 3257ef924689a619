//! What a phone does to the app.

use crate::harness::{DAY, Harness, record};
use shashka_core::app::Action;
use shashka_core::navigation::{GameDialog, Modal, Screen};
use shashka_core::search::Lane;

#[test]
fn a_pause_stops_the_engine_and_is_silent_and_resuming_carries_on() {
    let mut player = Harness::in_game(record(None, 2, ""));
    player.touch("c3-d4");
    player.act(Action::Pause);
    player.wait(DAY);
    assert!(!player.is_searching(Lane::Opponent) && player.cues.is_empty());
    player.act(Action::Resume { to_game: false });
    player.settle();
    assert_eq!(player.plies(), 2);
}

#[test]
fn a_game_won_just_before_a_pause_still_shows_its_result() {
    let mut player = Harness::in_game(record(Some("W:Wc3:Bd4"), 0, ""));
    player.touch("c3xe5");
    player.act(Action::Pause);
    player.act(Action::Resume { to_game: true });
    assert_eq!(player.modal(), Some(&Modal::Game(GameDialog::Result)));
}

#[test]
fn only_a_fresh_launch_returns_to_the_game_that_the_system_killed() {
    let mut player = Harness::at_home();
    player.act(Action::Resume { to_game: true });
    assert_eq!(player.app.screen(), Screen::Home);

    let mut player = player.with_game(record(None, 0, ""));
    player.act(Action::Resume { to_game: true });
    assert_eq!(player.app.screen(), Screen::Game);
    player.act(Action::Back);
    player.act(Action::Pause);
    player.act(Action::Resume { to_game: true });
    assert_eq!(player.app.screen(), Screen::Home);
}

#[test]
fn an_idle_game_wants_no_tick() {
    let mut player = Harness::in_game(record(None, 1, ""));
    player.play("c3-d4");
    assert_eq!(player.app.next_tick(), None);
}
