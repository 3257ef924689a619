//! Watching a friend, and what a player has in a live game: a premove and a countdown.

use super::club::{Club, exchange};

#[test]
fn a_friend_watches_until_a_player_forbids_it() {
    let club = Club::open();
    let (friend, anora) = (club.member("Zarina"), club.member("Anora"));
    anora.taps_on_sight(&["Zarina", "Ask to be friends"]);
    anora.sees("Take back the friend request");
    friend.taps_on_sight(&["Anora", "Accept as a friend"]);
    let boris = club.member("Борис");
    anora.taps_on_sight(&["Back", "Борис", "Invite to play"]);
    boris.taps_on_sight(&["Accept"]);
    let players = [anora, boris];
    players.iter().for_each(|it| it.sees("a1, white man"));

    friend.taps_on_sight(&["Watch the game"]);
    exchange(&players, 0, "c3-d4");
    friend.sees("1. c3-d4");
    assert!(!friend.shows("Review"));
    players[1].taps(&["Menu", "Forbid watching"]);
    friend.sees("This game cannot be watched.");
    players[1].taps_on_sight(&["Menu", "Let others watch"]);
}

#[test]
fn a_premove_is_played_if_it_is_legal_and_dropped_if_not_or_if_it_is_taken_back() {
    let club = Club::open();
    let [white, black] = club.pair();
    black.touch("f6 e5");
    assert!(black.says("Your next move is ready."));
    white.play("c3-d4");
    black.until(|it| it.read("e5") == "e5, black man");
    white.sees("e5, black man");

    // A capture is due after White's move, so the quiet move is dropped.
    black.touch("b6 a5");
    white.play("d4xf6");
    black.sees("f6, white man");
    assert_eq!(black.read("a5"), "a5, empty");
    black.play("g7xe5");
    black.touch("b6 a5 h4");
    white.sees("g7, empty");
    white.play("a3-b4");
    black.sees("b4, white man");
    assert_eq!(black.read("a5"), "a5, empty");
}

#[test]
fn ratings_stand_beside_the_names_and_an_absent_opponents_time_counts_down() {
    let club = Club::open();
    let players = club.pair();
    exchange(&players, 0, "c3-d4 f6-g5 b2-c3");
    let [anora, boris] = players;
    boris.taps(&["Menu", "Resign", "Resign"]);
    boris.taps_on_sight(&["Rematch"]);
    anora.taps_on_sight(&["Accept the rematch"]);
    anora.sees("1484 · Thinking…");
    assert!(anora.shows("1516"));

    boris.close();
    anora.sees("Time to come back: 9:5");
    anora.wait(61_000);
    assert!(anora.says("Time to come back: 8:"), "{:?}", anora.texts());
}
