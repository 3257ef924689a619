//! The players' clocks.

use crate::harness::{DAY, Harness, SECOND, record};
use shashka_core::app::Action;
use shashka_core::controllers::new_game::NewGameAction;
use shashka_core::navigation::Screen;
use shashka_core::play::{Cause, Clock};
use shashka_core::search::Lane;
use shashka_rules::any::Side;
use std::time::Duration;

fn timed(seconds: u32, black_level: u8, moves: &str) -> Harness {
    let mut game = record(None, black_level, moves);
    game.agreed.clock = Some(Clock::new(SECOND * seconds, Duration::ZERO));
    Harness::in_game(game)
}

fn blacks_seconds(player: &Harness) -> u64 {
    player.game().record().agreed.clock.unwrap().left[Side::Black].as_secs()
}

#[test]
fn the_clock_stands_in_the_background_on_other_screens_and_while_the_app_is_closed() {
    let mut player = timed(100, 0, "c3-d4");
    player.wait(SECOND * 20);
    player.act(Action::Pause);
    assert_eq!(player.app.next_tick(), None);
    player.wait(DAY);
    player.act(Action::Resume { to_game: false });
    player.open(Screen::Rules);
    player.wait(DAY);
    player.act(Action::Back);
    assert_eq!(blacks_seconds(&player), 80);

    player.wait(SECOND * 10);
    let mut player = player.restart();
    player.wait(DAY);
    player.open(Screen::Game);
    assert_eq!(blacks_seconds(&player), 70);
}

#[test]
fn running_out_of_time_loses_and_a_rematch_has_full_clocks() {
    let mut player = timed(60, 0, "c3-d4 b6-a5 b2-c3");
    player.wait(SECOND * 59);
    assert_eq!(player.game().record().ending, None);
    player.wait(SECOND * 2);
    let ending = player.game().record().ending.unwrap();
    assert_eq!((ending.winner, ending.cause), (Some(Side::White), Cause::OutOfTime));
    player.act(Action::NewGame(NewGameAction::Rematch));
    assert_eq!(blacks_seconds(&player), 60);
}

#[test]
fn a_ticking_clock_does_not_start_the_computers_search_again() {
    let mut player = timed(30, 2, "");
    player.touch("c3-d4");
    let answer = player.search(Lane::Opponent).pop().unwrap();
    player.wait(SECOND * 3);
    assert!(!player.is_searching(Lane::Opponent));
    player.receive(answer);
    assert_eq!(player.plies(), 2);
}
