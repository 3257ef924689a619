//! The desktop's halves of the tests in `tests/web`, which start them and read what they print.

use super::club::PASSWORD;
use crate::driver::Driver;
use crate::saves::Saves;
use serde_json::json;

#[test]
#[ignore = "a browser test runs it"]
fn the_desktop_plays_a_browser() {
    let desktop = Driver::start(Saves::empty().with_settings(json!({"color": "white"})));
    desktop.taps(&["Online", "Enter the address"]);
    desktop.answer(&std::env::var("SHASHKA_SERVER").unwrap());
    desktop.taps_on_sight(&["Register"]);
    desktop.answer("Anora");
    desktop.answer(PASSWORD);
    desktop.taps_on_sight(&["Get a code"]);
    desktop.sees("Tell your friend");
    println!("game code: {}", desktop.read("code"));

    desktop.sees("a1, white man");
    for (own, reply) in [("c3-d4", "f6-e5"), ("d4xf6", "g7:e5")] {
        desktop.play(own);
        desktop.until(|it| it.read("announcer").contains(reply));
    }
    desktop.sees("You win!");
    desktop.taps_on_sight(&["Online", "My page", "Get a code for another device"]);
    desktop.until(|it| it.find("sign-in-code").is_some());
    println!("sign-in code: {}", desktop.read("sign-in-code"));
}

#[test]
#[ignore = "a browser test runs it"]
fn two_desktops_play_a_round_with_browsers() {
    let sign_in = |card: &str| {
        let desktop = Driver::start(Saves::empty());
        desktop.taps(&["Online", "Enter the address"]);
        desktop.answer(&std::env::var("SHASHKA_SERVER").unwrap());
        desktop.taps_on_sight(&["Sign in with a code"]);
        desktop.answer(card);
        desktop.sees("What the coach sees");
        desktop
    };
    let desktops: Vec<_> =
        std::env::var("SHASHKA_CARDS").unwrap().split(' ').map(sign_in).collect();
    println!("signed in: {}", desktops.len());
    for desktop in &desktops {
        desktop.sees("d4, white man");
        desktop.play("f6-e5");
    }
    for desktop in &desktops {
        desktop.sees("f6, white man");
        desktop.play("g7xe5");
        desktop.taps(&["Menu", "Resign", "Resign"]);
        desktop.sees("Back to the tournament");
    }
}
