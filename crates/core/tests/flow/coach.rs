//! When the coach speaks.

use crate::harness::{Harness, SECOND, record};
use shashka_core::app::Action;
use shashka_core::controllers::game::{GameAction, GameNotice};
use shashka_core::navigation::Screen;
use shashka_core::play::{Clock, Record};

/// White's c3-d4 gives a man away.
const BLUNDER: &str = "W:Wc3,g1,h2:Bc5,b6,h8";
/// Black threatens to take d4.
const THREATENED: &str = "W:Wd4,g1,h2:Be5,f6,h8";

fn coached(game: Record) -> Harness {
    let mut player = Harness::at_home().with_game(game);
    player.set("coach", true);
    player.open(Screen::Game);
    player
}

#[test]
fn the_player_may_play_on_and_a_pause_does_not_lose_the_warning() {
    let mut player = coached(record(Some(BLUNDER), 4, ""));
    player.touch("c3-d4");
    player.act(Action::Pause);
    player.act(Action::Resume { to_game: false });
    player.settle();
    assert!(player.game().warning().is_some() && player.plies() == 1);
    player.in_game_do(GameAction::PlayOn);
    assert_eq!(player.plies(), 2);
}

#[test]
fn the_coach_keeps_out_of_serious_games() {
    let casual = record(Some(THREATENED), 4, "");
    assert_eq!(coached(casual.clone()).game().notice(), Some(GameNotice::Danger(1)));
    let (mut unaided, mut timed) = (casual.clone(), casual);
    unaided.agreed.unaided = true;
    timed.agreed.clock = Some(Clock::new(SECOND * 600, SECOND));
    for game in [record(Some(THREATENED), 0, ""), unaided, timed] {
        assert_eq!(coached(game).game().notice(), None);
    }
}

#[test]
fn switching_the_coach_off_lets_a_stopped_game_go_on() {
    let mut player = coached(record(Some(BLUNDER), 4, ""));
    player.play("c3-d4");
    player.open(Screen::Settings);
    player.set("coach", false);
    player.act(Action::Back);
    player.settle();
    assert_eq!(player.plies(), 2);
}
