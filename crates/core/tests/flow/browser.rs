//! What the app does only in a browser.

use crate::harness::{DAY, Harness, record};
use shashka_core::app::{Action, App, Launch};
use shashka_core::controllers::online::OnlineAction;
use shashka_core::controllers::transfer::TransferAction;
use shashka_core::navigation::{Modal, Screen};
use shashka_core::online::{Address, WebPage};
use shashka_core::ports::{Effect, PasteAs, Reply};
use shashka_core::time::Time;
use shashka_rules::any::Side;

/// Plays this many games, and returns after which of them Home offered a backup.
fn offers(player: &mut Harness, games: usize) -> Vec<usize> {
    let is_offered = |_: &usize| {
        player.start_game(true);
        player.play("c3-d4 b6-a5");
        player.resign(Side::White);
        player.open(Screen::Home);
        let is_offered = player.modal() == Some(&Modal::OfferBackup);
        player.act(Action::Back);
        is_offered
    };
    (1..=games).filter(is_offered).collect()
}

#[test]
fn a_backup_is_offered_after_five_results_at_most_weekly_and_only_where_data_may_be_evicted() {
    let mut player = Harness::at_home();
    assert_eq!(offers(&mut player, 6), [0; 0]);
    player.act(Action::SetEvictable(true));
    assert_eq!(offers(&mut player, 11), [5]);

    player.wait(7 * DAY);
    let mut player = player.restart();
    player.act(Action::SetEvictable(true));
    assert_eq!(offers(&mut player, 2), [1]);
}

#[test]
fn text_is_pasted_into_a_prompt_where_the_clipboard_may_not_be_read() {
    let mut player = Harness::at_home();
    player.act(Action::Transfer(TransferAction::Paste));
    player.receive(Reply::CannotPaste(PasteAs::Games));
    player.act(Action::Answer("[GameType \"25\"]\n1. c3-d4 ; a comment\nb6-a5 *".into()));
    assert!(matches!(player.modal(), Some(Modal::Imported(report)) if report.added == 1));
}

#[test]
fn a_page_on_plain_http_connects_to_its_own_server_and_asks_for_no_password() {
    let page = WebPage {
        server: Address::of_page("http://192.168.1.5:7427/"),
        is_exposed: true,
        card: None,
    };
    let mut app = App::new(Launch { page, ..Launch::default() }, Time::default());
    app.act(Action::Open(Screen::Online), Time::default());
    let url = |effect| if let Effect::Connect(it) = effect { Some(it.address.url()) } else { None };
    assert_eq!(app.take_effects().into_iter().find_map(url).unwrap(), "ws://192.168.1.5:7427/ws");

    use OnlineAction::{ChangePassword, DeleteAccount, LogIn, Register};
    for action in [LogIn, Register, ChangePassword, DeleteAccount] {
        app.act(Action::Online(action), Time::default());
        assert_eq!(app.modals().prompt(), None, "{action:?}");
    }
}

/// `tests/web/playing.test.js` plays the same game in a browser.
#[test]
fn with_a_seed_level_10_makes_the_moves_that_it_makes_in_a_browser() {
    let moves = include_str!("../../../../tests/web/samples/seeded-game.txt").split_whitespace();
    let mut player = Harness::at_home();
    player.set("level", 10);
    player.start_game(false);
    moves.clone().step_by(2).for_each(|own| player.play(own));
    let played = record(None, 10, &moves.collect::<Vec<_>>().join(" ")).played;
    assert_eq!((player.plies(), &player.game().record().played), (12, &played));
}
