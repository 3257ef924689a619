use super::Guide;
use crate::driver::Driver;
use crate::online::club::{Club, PASSWORD};
use crate::saves::Saves;
use serde_json::json;

pub fn club(guide: &Guide) {
    let go = |driver: &Driver, labels: &[&str]| {
        labels.iter().for_each(|label| driver.taps_on_sight(&[guide.word(label)]));
    };
    let write = |driver: &Driver, text: &str, button: &str| {
        driver.by_id("name").set_accessible_value(text);
        guide.tap(driver, &[button]);
    };
    let mut club = Club::open();
    let driver = guide.start_with(Saves::empty(), json!({"color": "white"}));
    go(&driver, &["Online"]);
    guide.stop(&driver, "online-no-server");
    go(&driver, &["Enter the address"]);
    write(&driver, &club.address.to_string(), "Done");
    driver.sees(guide.word("Register"));
    guide.stop(&driver, "online-outside");
    go(&driver, &["Register"]);
    write(&driver, "Anora", "Done");
    guide.stop(&driver, "online-password");
    write(&driver, PASSWORD, "Done");

    let other = guide.start(club.known_to(Saves::empty()));
    go(&other, &["Online", "Register"]);
    ["Борис Константинович", PASSWORD].iter().for_each(|text| write(&other, text, "Done"));
    go(&other, &["Anora", "Ask to be friends"]);
    driver.sees("Борис");
    guide.stop(&driver, "online-lobby");
    go(&driver, &["Get a code"]);
    driver.until(|it| it.find("code").is_some());
    guide.stop(&driver, "online-code");
    go(&driver, &["Cancel", "Friends"]);
    guide.stop(&driver, "online-friends");
    go(&driver, &["Борис Константинович", "Accept as a friend"]);
    driver.sees(guide.word("Messages"));
    guide.stop(&driver, "online-player");
    for (who, text) in [(&driver, "Salom! Ertaga soat beshda oʻynaymizmi?"), (&other, "Давай!")]
    {
        go(who, &["Messages", "Write"]);
        write(who, text, "Send");
        driver.sees(text);
    }
    guide.stop(&driver, "online-chat");
    go(&driver, &["Back", "Back", "My page"]);
    guide.stop(&driver, "online-account");
    go(&driver, &["Back", "Guestbook", "Write"]);
    guide.stop(&driver, "online-write");
    write(&driver, "Когда будет турнир?", "Send");
    driver.sees("турнир");
    guide.stop(&driver, "online-guestbook");

    go(&driver, &["Back", "online tab => Play"]);
    go(&other, &["Back", "Invite to play"]);
    driver.sees(guide.word("Accept"));
    guide.stop(&driver, "online-invited");
    go(&driver, &["Accept"]);
    for (who, played) in [(&other, "c3-d4"), (&driver, "f6-g5"), (&other, "b2-c3")] {
        [&driver, &other].iter().for_each(|it| it.until(|it| it.find("a1").is_some()));
        who.play(played);
        [&driver, &other].iter().for_each(|it| it.sees(played));
    }
    guide.stop(&driver, "online-game");
    go(&other, &["Resign", "Resign", "Rematch"]);
    driver.sees(guide.word("Accept the rematch"));
    guide.stop(&driver, "online-result");
    go(&driver, &["Online", "online tab => Ranking"]);
    driver.sees("1516");
    guide.stop(&driver, "online-ranking");
    club.stop();
    driver.sees(guide.word("Try again"));
    guide.stop(&driver, "online-down");
}
