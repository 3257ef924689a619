use crate::rig::{Server, befriend};
use image::{ImageFormat, RgbImage};
use serde_json::{Value, json};
use shashka_protocol::{Bond, Photo, Refusal::*};
use std::io::Cursor;

const NOTE: &str = "<b>\"Ertaga\"</b> oʻynaymizmi? '); DROP TABLE messages; -- $1 {0} 🙂";

fn picture(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_pixel(width, height, [200, 30, 30].into()).write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn set_photo(file: Vec<u8>) -> Value {
    json!({"type": "set-photo", "photo": Photo(file)})
}

pub fn a_photo() -> Value {
    set_photo(picture(300, 200, ImageFormat::Png))
}

#[tokio::test]
async fn messages_pass_only_between_friends_wait_for_them_and_reach_nobody_else() {
    let server = Server::new(&[]).await;
    let ([mut anora, mut boris], mut spy) =
        (server.two_members().await, server.member("Spy").await);
    let (anora_id, boris_id, token) = (anora.id(), boris.id(), boris.token());
    anora.must(json!({"type": "befriend", "player": boris_id, "on": true})).await;
    assert_eq!(anora.say(boris_id, NOTE).await, Err(NotFriends));
    assert_eq!(boris.catch_up().await.contacts[0].bond, Bond::Asking);
    boris.must(json!({"type": "befriend", "player": anora_id, "on": true})).await;
    drop(boris);
    anora.say(boris_id, NOTE).await.unwrap();
    assert_eq!(anora.say(boris_id, &"я".repeat(501)).await, Err(BadText));

    assert_eq!(spy.chat(boris_id).await, Err(NotFriends));
    let mut friends = [anora, spy];
    befriend(&mut friends).await;
    assert_eq!(friends[1].chat(anora_id).await, Ok(vec![]));
    let mut boris = server.resume(&token).await;
    assert_eq!(boris.contacts[0].unread, 1);
    assert_eq!(boris.chat(anora_id).await, Ok(vec![NOTE.into()]));
    assert_eq!(boris.contacts[0].unread, 0);
    boris.must(json!({"type": "befriend", "player": anora_id, "on": false})).await;
    assert_eq!(friends[0].say(boris_id, NOTE).await, Err(NotFriends));
    assert!(!server.log().contains("Ertaga"));
}

#[tokio::test]
async fn an_unread_message_never_makes_room_for_another() {
    let server = Server::new(&[]).await;
    let mut friends = server.two_members().await;
    befriend(&mut friends).await;
    let [anora, boris] = &mut friends;
    for number in 1..=100 {
        anora.say(boris.id(), &number.to_string()).await.unwrap();
        server.database.execute("DELETE FROM tries").await;
        tokio::time::sleep(std::time::Duration::from_millis(10)).await;
    }
    assert_eq!(anora.say(boris.id(), "101").await, Err(Full));
    assert_eq!(boris.chat(anora.id()).await.unwrap()[0], "1");
    anora.say(boris.id(), "101").await.unwrap();
    assert_eq!(server.database.number("SELECT MIN(number) FROM messages").await, 2);
}

#[tokio::test]
async fn a_blacklist_closes_every_way_to_a_player_and_does_not_show() {
    let server = Server::new(&[]).await;
    let mut players = server.two_playing().await;
    befriend(&mut players).await;
    let [anora, boris] = &mut players;
    let (anora_id, boris_id) = (anora.id(), boris.id());
    boris.at_board("resign").await.unwrap();
    boris.must(json!({"type": "sign", "text": "Anora, answer me"})).await;
    boris.invite(anora_id).await.unwrap();
    anora.must(json!({"type": "blacklist", "player": boris_id, "on": true})).await;
    assert!(anora.invitations.is_empty() && anora.guestbook().await.is_empty());

    assert_eq!(boris.invite(anora_id).await, Err(Unreachable));
    assert_eq!(boris.at_board("rematch").await, Err(Unreachable));
    assert_eq!(boris.say(anora_id, "Hi").await, Err(NotFriends));
    boris.must(json!({"type": "befriend", "player": anora_id, "on": true})).await;
    assert_eq!(boris.say(anora_id, "Hi").await, Err(NotFriends));
    let contact = boris.page(anora_id).await.unwrap().contact;
    assert_eq!((contact.bond, contact.online), (Bond::Asked, false));
    anora.must(json!({"type": "make-code", "terms": {"variant": "russian"}})).await;
    assert_eq!(boris.ask(json!({"type": "join", "code": anora.code()})).await, Err(NotFound));
    for player in [0, 1, 0] {
        players[player].must(json!({"type": "seek", "variant": "russian"})).await;
        assert!(players[player].offer.is_some() && players[player].online().await.is_empty());
    }
    let [anora, boris] = &mut players;
    assert_eq!(anora.contacts.iter().map(|it| it.bond).collect::<Vec<_>>(), [Bond::Blacklisted]);

    anora.must(json!({"type": "blacklist", "player": boris_id, "on": false})).await;
    assert_eq!(
        (boris.invite(anora_id).await, boris.online().await),
        (Ok(()), vec!["Anora".into()])
    );
}

#[tokio::test]
async fn blocking_invitations_drops_those_that_wait_and_still_lets_a_player_invite() {
    let server = Server::new(&[]).await;
    let [mut anora, mut boris] = server.two_members().await;
    boris.invite(anora.id()).await.unwrap();
    anora.must(json!({"type": "block-invitations", "on": true})).await;
    assert!(anora.invitations.is_empty() && anora.me.as_ref().unwrap().blocks_invitations);
    assert_eq!(boris.invite(anora.id()).await, Err(Unreachable));
    assert_eq!(anora.invite(boris.id()).await, Ok(()));
    drop(anora);
    boris.until(|it| it.invitations.len() == 1).await;
    boris.until(|it| it.invitations.is_empty()).await;
}

#[tokio::test]
async fn a_photo_is_made_anew_without_its_metadata_and_shown_to_friends_alone() {
    let server = Server::new(&[]).await;
    let mut players = server.two_members().await;
    let id = players[0].id();
    let (plain, secret) = (picture(640, 480, ImageFormat::Jpeg), b"Exif\0\0GPS 41.3N 69.2E");
    let marker = [0xff, 0xe1, 0, secret.len() as u8 + 2];
    players[0].must(set_photo([&plain[..2], &marker, secret, &plain[2..], b"GPS"].concat())).await;
    let padded = [plain, vec![0; 150_000]].concat();
    for file in [vec![], b"GIF89a".to_vec(), padded, picture(20_000, 300, ImageFormat::Png)] {
        assert_eq!(players[0].ask(set_photo(file)).await, Err(BadPhoto));
    }
    assert_eq!(players[1].page(id).await.unwrap().photo, None);
    befriend(&mut players).await;
    let photo = players[1].page(id).await.unwrap().photo.unwrap();
    assert!(!String::from_utf8_lossy(&photo.0).contains("GPS"));
    let pixels = photo.pixels().unwrap();
    assert!(pixels.dimensions() == (256, 256) && pixels[(9, 9)][0].abs_diff(200) < 5);
}

#[tokio::test]
async fn the_operator_can_switch_off_messages_photos_and_guests() {
    let open = Server::new(&[]).await;
    let (mut players, guest) = (open.two_members().await, open.guest().await);
    befriend(&mut players).await;
    let (id, other, database) = (players[0].id(), players[1].id(), open.database.clone());
    players[0].must(a_photo()).await;
    players[0].say(other, "Salom").await.unwrap();
    drop(open);

    let server = Server::on(&database, &["--no-guests", "--no-messages", "--no-photos"]).await;
    let (mut boris, mut visitor) =
        (server.resume(&players[1].token()).await, server.visitor().await);
    assert_eq!(
        (boris.chat(id).await, boris.say(id, "Hi").await),
        (Err(SwitchedOff), Err(SwitchedOff))
    );
    assert_eq!(boris.ask(a_photo()).await, Err(SwitchedOff));
    assert_eq!((boris.page(id).await.unwrap().photo, boris.contacts[0].unread), (None, 0));
    for ask in [json!({"type": "guest"}), json!({"type": "resume", "token": guest.token()})] {
        assert_eq!(visitor.ask(ask).await, Err(RegisteredOnly));
    }
}
