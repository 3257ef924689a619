use super::club::{Club, PASSWORD, exchange};
use crate::driver::Driver;
use crate::saves::{Saves, computer};
use rand::prelude::*;
use serde_json::json;
use shashka_core::app::Action;
use shashka_core::navigation::Screen;
use shashka_rules::any::{Game, Position, Variant};

const OPENING: &str = "c3-d4 f6-e5 d4xf6 g7xe5";

#[test]
fn two_windows_register_invite_play_and_keep_the_game_with_its_ratings() {
    let club = Club::open();
    let players = [club.member("Anora"), club.member("Борис")];
    let [anora, boris] = &players;
    anora.taps_on_sight(&["Борис", "Invite to play"]);
    boris.sees("Anora invites you to play");
    assert!(boris.says("Your colour: Black"));
    boris.tap("Accept");
    players.iter().for_each(|it| it.sees("a1, white man"));
    boris.play("c3");
    assert_eq!(boris.read("status"), "Wait a moment: it is your opponent’s move.");
    assert!(!anora.shows("Hint") && !anora.shows("Undo"));
    exchange(&players, 0, OPENING);

    boris.taps(&["Resign", "Resign"]);
    players.iter().for_each(|it| it.sees("Anora: place 1, rating 1516"));
    assert_eq!([anora.read("result"), boris.read("reason")], ["You win!", "You resigned."]);
    anora.taps(&["Online", "Ranking"]);
    anora.sees("Борис: place 2, rating 1484");
    anora.taps(&["Back", "History"]);
    assert!(["Win", "Борис", "No. 2"].iter().all(|text| anora.shows(text)), "{:?}", anora.texts());
}

#[test]
fn a_draw_is_declined_and_then_accepted_and_a_rematch_changes_the_colours() {
    let club = Club::open();
    let players = club.pair();
    let [white, black] = &players;
    exchange(&players, 0, OPENING);
    white.tap("Draw");
    white.sees("You have offered a draw.");
    black.taps_on_sight(&["Play on"]);
    white.until(|it| !it.says("You have offered"));
    black.tap("Draw");
    white.taps_on_sight(&["Accept the draw"]);
    players.iter().for_each(|it| it.sees("Both players agreed"));
    white.tap("Rematch");
    black.taps_on_sight(&["Accept the rematch"]);
    black.sees("Tap one of your pieces");
    white.sees("Your opponent is thinking");
    exchange(&players, 1, "g3-h4");
}

#[test]
fn guests_are_paired_and_play_shatra_to_its_end_and_the_open_game_waits() {
    let club = Club::open();
    let saves = || Saves::empty().with_settings(json!({"variant": "shatra"}));
    let open = json!({"black": computer(1), "moves": "c3-d4 b6-a5"});
    let players = [club.guest(saves().with_game(open)), club.guest(saves())];
    players.iter().for_each(|it| it.tap("Quick game"));
    players.iter().for_each(|it| it.sees("53, white biy"));
    let first = usize::from(players[0].says("Your opponent is thinking"));
    let (mut game, mut rng) =
        (Game::new(Position::start(Variant::SHATRA)), StdRng::seed_from_u64(1));
    while game.outcome().is_none() {
        let mut routes = game.position().legal_routes();
        routes.shuffle(&mut rng);
        // Eager captures make a short game.
        let route = routes
            .iter()
            .max_by_key(|it| {
                (it.as_move().captured().count(), it.as_move().to().rank.abs_diff(7) < 2)
            })
            .unwrap();
        let (mover, other) =
            [0, 1].map(|it| &players[(first + game.history().len() + it) % 2]).into();
        let heard = other.read("announcer");
        mover.type_text(&format!("{route}\n"));
        other.until(|it| it.read("announcer") != heard);
        game.play(route.as_move()).unwrap();
    }
    players.iter().for_each(|it| it.until(|it| it.find("result").is_some()));
    players[0].taps(&["Online", "Back", "Continue"]);
    assert_eq!(players[0].read("announcer"), "Black played b6-a5.");
}

#[test]
fn a_game_outlasts_its_server_and_the_app_and_a_move_made_meanwhile_arrives() {
    let mut club = Club::open();
    let players = club.pair();
    exchange(&players, 0, OPENING);
    club.stop();
    players[0].sees("The connection dropped");
    players[0].tap("Draw");
    assert!(players[0].says("There is no connection to the server."));
    players[0].play("a3-b4");
    club.start();
    players[1].until(|black| {
        players[0].wait(100);
        black.says("b4, white man")
    });

    let [white, black] = players;
    let saves = black.close();
    white.sees("Your opponent lost the connection");
    let black = Driver::start(saves);
    assert!(!black.shows("Continue"));
    black.tap("Online");
    black.sees("b4, white man");
    exchange(&[white, black], 1, "b6-a5");
}

#[test]
fn leaving_loses_after_a_warning_and_a_result_waits_for_a_player_who_is_away() {
    let club = Club::open();
    let players = club.pair();
    exchange(&players, 0, OPENING);
    let [white, black] = players;
    let saves = black.close();
    white.tap("Back");
    assert!(white.shows("If you leave, you lose."));
    white.taps(&["Leave", "Ranking"]);
    white.sees("Anora: place 2");

    let black = Driver::start(saves);
    black.tap("Online");
    black.sees("Your game ended while you were away");
    for (driver, result) in [(white, "Loss"), (black, "Win")] {
        driver.taps(&["Back", "History"]);
        assert_eq!(driver.texts().iter().filter(|text| *text == result).count(), 1);
    }
}

#[test]
fn a_file_dropped_on_a_live_game_opens_no_analysis() {
    let club = Club::open();
    let [white, _black] = club.pair();
    club.folder.write("game.pdn", b"1. c3-d4 f6-g5 *");
    white.import(club.folder.path("game.pdn"));
    white.settle();
    white.key(slint::platform::Key::Escape);
    assert!(white.app.read(|core| core.screen()) == Screen::Game);
}

#[test]
fn the_servers_clock_is_the_one_that_runs() {
    let club = Club::open();
    let settings =
        json!({"color": "black", "clock": true, "clock_minutes": 3, "clock_increment": 0});
    let players = [club.guest(Saves::empty()), club.guest(Saves::empty().with_settings(settings))];
    players[1].tap("Get a code");
    players[1].sees("Tell your friend");
    assert!(players[1].says("Clock: 3 min"));
    players[0].tap("Enter a code");
    players[0].answer(&players[1].read("code"));
    players.iter().for_each(|it| it.sees("3:00"));
    exchange(&players, 0, "c3-d4");
    players[1].wait(200_000);
    players[1].settle();
    assert_eq!(
        (players[1].read("black-clock"), players[1].find("result").is_none()),
        ("0:00".into(), true)
    );
    exchange(&players, 1, "b6-a5");
    players[1].until(|it| it.read("black-clock") != "0:00");
}

#[test]
fn a_wish_for_a_rematch_ends_when_its_player_goes_back_to_the_lobby() {
    let club = Club::open();
    let players = club.pair();
    exchange(&players, 0, OPENING);
    let [white, black] = &players;
    white.taps_on_sight(&["Resign", "Resign", "Rematch"]);
    black.sees("Your opponent wants a rematch.");
    white.taps_on_sight(&["Online"]);
    black.until(|it| it.shows("Rematch"));
}

#[test]
fn a_move_made_with_no_connection_arrives_while_the_app_is_in_the_background() {
    let mut club = Club::open();
    let [white, black] = club.pair();
    club.stop();
    white.sees("The connection dropped");
    white.play("a3-b4");
    white.app.pause();
    club.start();
    black.until(|black| {
        white.wait(100);
        black.says("b4, white man")
    });
}

#[test]
fn a_game_that_was_finished_on_another_device_ends_on_this_one_too() {
    let mut club = Club::open();
    let players = club.pair();
    exchange(&players, 0, OPENING);
    let [_white, phone] = players;
    // The phone reads nothing, and so does not sign in again, until the laptop is done.
    club.stop();
    phone.sees("The connection dropped");
    club.start();
    let laptop = club.door(Saves::empty());
    laptop.tap("Sign in");
    ["Борис", PASSWORD].iter().for_each(|it| laptop.answer(it));
    laptop.taps_on_sight(&["Resign", "Resign", "Online", "Ranking"]);
    laptop.sees("Борис: place 2");
    phone.sees("You resigned.");
}

#[test]
fn a_rematch_is_asked_again_after_an_outage_and_reaches_the_lobby() {
    let mut club = Club::open();
    let players = club.pair();
    exchange(&players, 0, OPENING);
    let [white, black] = &players;
    white.taps_on_sight(&["Resign", "Resign", "Rematch"]);
    black.sees("Your opponent wants a rematch.");
    assert!(black.find("toast").is_none());
    club.stop();
    club.start();
    players.iter().for_each(|it| it.until(|it| it.shows("Rematch")));
    black.tap("Online");
    white.tap("Rematch");
    black.sees("Anora invites you to play");
    assert!(black.says("Your colour: White") && black.find("toast").is_none());
    black.tap("Accept");
    white.sees("Your opponent is thinking");
}

#[test]
fn no_backup_is_restored_over_a_live_game() {
    let club = Club::open();
    let [white, _black] = club.pair();
    white.taps(&["Menu", "Settings"]);
    let offers_restore = || {
        white.control("About");
        assert!(white.shows("Back up everything"));
        white.shows("Restore a backup")
    };
    assert!(!offers_restore());
    white.taps(&["Back", "Back", "Leave", "Back", "Settings"]);
    assert!(offers_restore());
}

#[test]
fn an_app_that_the_system_killed_returns_to_its_online_game() {
    let club = Club::open();
    let [white, _black] = club.pair();
    assert!(plays_online(&white));
    let white = white.restart();
    assert!(!plays_online(&white));
    white.app.act(Action::ReturnOnline);
    white.resume();
    white.sees("a1, white man");
}

#[test]
fn a_finished_game_is_confirmed_to_the_server_only_once_it_is_on_the_disk() {
    let club = Club::open();
    let players = club.pair();
    exchange(&players, 0, "c3-d4 f6-e5 d4xf6 g7xe5");
    let [white, black] = players;
    white.saves.disk.set(crate::saves::Fault::Refused);
    black.taps(&["Resign", "Resign"]);
    white.sees("Not saved");
    // Another change to the history says nothing of this game.
    let other = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&other, "1. a3-b4 *").unwrap();
    white.import(other.path());
    white.settle();

    let saves = white.close();
    saves.disk.set(crate::saves::Fault::None);
    let white = Driver::start(saves);
    white.tap("Online");
    white.sees("Quick game");
    white.taps(&["Back", "History"]);
    assert!(white.says("Борис"), "{:?}", white.texts());
}

fn plays_online(driver: &Driver) -> bool {
    driver.app.read(|core| core.game().is_some_and(|game| game.is_live_online_game()))
}
