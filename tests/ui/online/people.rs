use super::club::{Club, PASSWORD};
use crate::driver::Driver;
use crate::saves::Saves;
use i_slint_backend_testing::AccessibleRole;

const NOTE: &str = "Salom! <b>\"Ertaga\"</b> oʻynaymizmi? Да {0}";

fn befriend(anora: &Driver, boris: &Driver) {
    anora.taps_on_sight(&["Борис", "Ask to be friends"]);
    boris.tap("Friends");
    boris.taps_on_sight(&["Anora", "Accept as a friend"]);
    [anora, boris].iter().for_each(|it| it.sees("Messages"));
}

fn sees_photo(driver: &Driver, of: &'static str) -> bool {
    let shown = driver.all(move |it| {
        it.accessible_role() == Some(AccessibleRole::Image)
            && it.accessible_label().is_some_and(|label| label == of)
    });
    !shown.is_empty()
}

#[test]
fn friends_write_to_each_other_until_one_blacklists_the_other() {
    let club = Club::open();
    let (anora, boris) = (club.member("Anora"), club.member("Борис"));
    befriend(&anora, &boris);
    let saves = boris.close();
    anora.taps(&["Messages", "Write"]);
    anora.write(NOTE);
    anora.sees(NOTE);

    let boris = Driver::start(saves);
    boris.tap("Online");
    boris.taps_on_sight(&["Friends"]);
    boris.sees("1 new message");
    boris.tap("Anora");
    boris.sees(NOTE);
    anora.tap("Write");
    boris.taps_on_sight(&["Player", "Put on the blacklist"]);
    boris.sees("On your blacklist");
    anora.write("Qayerdasiz?");
    anora.until(|it| it.find("advice").is_some());
    assert_eq!(anora.by_id("name").accessible_value().unwrap(), "Qayerdasiz?");
    let anora = anora.restart();
    anora.tap("Online");
    anora.sees("Nobody else is here yet.");
    assert!(!boris.says("Qayerdasiz?"));
}

#[test]
fn only_a_friend_sees_a_photo_and_the_words() {
    let club = Club::open();
    let (anora, boris) = (club.member("Anora"), club.member("Борис"));
    let file = club.folder.path("IMG_0001.JPG");
    club.folder.write("IMG_0001.JPG", b"no picture");
    anora.will_pick(&file);
    anora.taps(&["My page", "Choose a photo for friends to see"]);
    anora.sees("That file is no JPEG or PNG picture");
    let camera = image::RgbImage::from_fn(900, 600, |x, y| image::Rgb([x as u8, y as u8, 90]));
    camera.save_with_format(&file, image::ImageFormat::Jpeg).unwrap();
    anora.will_pick(&file);
    anora.taps(&["Choose a photo for friends to see", "A few words about me"]);
    anora.answer("I like shatra.");
    anora.until(|it| sees_photo(it, "Anora") && it.shows("I like shatra."));

    boris.taps_on_sight(&["Anora"]);
    boris.sees("Ask to be friends");
    assert!(!sees_photo(&boris, "Anora") && !boris.shows("I like shatra."));
    [&anora, &boris].iter().for_each(|it| it.tap("Back"));
    befriend(&anora, &boris);
    boris.until(|it| sees_photo(it, "Anora") && it.shows("I like shatra."));
}

#[test]
fn blocked_invitations_a_report_and_the_guestbook() {
    let club = Club::open();
    let (anora, guest) = (club.member("Anora"), club.guest(Saves::empty()));
    anora.taps(&["My page", "Block invitations", "Back", "Guestbook", "Write"]);
    anora.write("When is the tournament?");
    anora.sees("When is the tournament?");
    guest.taps_on_sight(&["Anora", "Invite to play"]);
    guest.sees("That player cannot be reached just now.");
    assert!(!guest.shows("Ask to be friends"));
    guest.tap("Report this player");
    guest.write("Rude.");
    guest.sees("Thank you.");
    guest.taps(&["Back", "Guestbook"]);
    guest.sees("Register to write here.");
    assert!(!guest.shows("Write") && !guest.shows("When is the tournament?"));
}

#[test]
fn an_account_from_its_name_to_its_deletion_leaves_no_password_on_the_device() {
    let club = Club::open();
    let (first, second) = (club.member("Anora"), club.door(Saves::empty()));
    let advice = |words: &str| {
        second.until(|it| it.find("advice").is_some() && it.read("advice").contains(words))
    };
    second.tap("Register");
    for (answer, words) in [
        ("An", "3 to 24"),
        ("АNORА", "Longer is safer"),
        ("12345", "too easy to guess"),
        (PASSWORD, "looks the same"),
    ] {
        second.answer(answer);
        advice(words);
    }
    second.answer("");
    second.tap("Sign in");
    ["anora", "wrong one"].iter().for_each(|it| second.answer(it));
    advice("is wrong");
    ["anora", PASSWORD].iter().for_each(|it| second.answer(it));
    second.taps_on_sight(&["My page", "Change the password"]);
    [PASSWORD, "four other words here"].iter().for_each(|it| second.answer(it));
    first.sees("Sign in");
    assert_eq!(first.stored("online")["tokens"], serde_json::json!([]));
    assert!(second.stored("online")["tokens"][0]["token"].is_string());
    for name in second.saves.files() {
        assert!(!String::from_utf8_lossy(&second.saves.read(&name)).contains("words"), "{name}");
    }
    second.taps(&["Delete the account", "Delete"]);
    second.answer("four other words here");
    second.sees("The account is deleted.");
    assert!(second.shows("Register"));
}

#[test]
fn invitations_do_not_seem_blocked_unless_the_server_has_heard() {
    let mut club = Club::open();
    let anora = club.member("Anora");
    anora.tap("My page");
    club.stop();
    anora.tap("Block invitations");
    anora.sees("There is no connection to the server.");
    assert_eq!(anora.control("Block invitations").accessible_checked(), Some(false));
}
