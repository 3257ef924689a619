use crate::client::Client;
use crate::rig::{Database, PASSWORD, Server, befriend};
use serde_json::json;
use shashka_protocol::{Color, Refusal::*};

#[tokio::test]
async fn nothing_is_served_out_of_order_or_in_another_version() {
    let server = Server::new(&[]).await;
    let mut client = Client::open(server.address, "").await.unwrap();
    assert_eq!(client.ask(json!({"type": "guest"})).await, Err(OutOfOrder));
    assert_eq!(client.ask(json!({"type": "hello", "version": 2})).await, Err(Version));
    client.must(json!({"type": "hello", "version": 1, "later": "field"})).await;
    assert_eq!(client.ask(json!({"type": "online"})).await, Err(OutOfOrder));
    assert_eq!(client.ask(json!({"type": "resume", "token": "\0"})).await, Err(BadToken));
    assert_eq!(client.ask(json!({"type": "from-a-later-app"})).await, Err(Malformed));
    client.must(json!({"type": "guest"})).await;
    assert_eq!(client.ask(json!({"type": "guest"})).await, Err(OutOfOrder));
    assert_eq!(client.ask(json!({"type": "sign", "text": "Hi"})).await, Err(RegisteredOnly));
}

#[tokio::test]
async fn a_name_is_unique_whatever_its_case_or_letters() {
    let server = Server::new(&[]).await;
    let (owner, mut other) = (server.member("Oʻktam").await, server.visitor().await);
    for (name, password, why) in [
        ("o'KTAM", "12345", NameTaken),
        ("Оktаm", "12345", NameTaken),
        ("Al", "12345", BadName),
        ("A'); DROP TABLE players", "12345", BadName),
        ("Ali", "1234", BadPassword),
        ("Ali", &"p".repeat(129), BadPassword),
    ] {
        let register = json!({"type": "register", "name": name, "password": password});
        assert_eq!(other.ask(register).await, Err(why), "{name}");
    }
    assert_eq!(other.log_in("Nobody", PASSWORD).await, Err(WrongPassword));
    assert_eq!(other.log_in(" o‘ktam ", PASSWORD).await, Ok(()));
    assert_eq!(other.me, owner.me);
}

#[tokio::test]
async fn of_two_who_want_one_name_at_once_one_gets_it() {
    let server = Server::new(&[]).await;
    let (mut one, mut other) = (server.visitor().await, server.visitor().await);
    let register = |name| json!({"type": "register", "name": name, "password": PASSWORD});
    let answers: [_; 2] =
        tokio::join!(one.ask(register("Anora")), other.ask(register("АNORA"))).into();
    assert!(answers.contains(&Ok(())) && answers.contains(&Err(NameTaken)), "{answers:?}");
}

#[tokio::test]
async fn a_new_password_or_signing_out_everywhere_ends_the_other_sessions() {
    let server = Server::new(&[]).await;
    let (mut phone, mut laptop) = (server.member("Anora").await, server.visitor().await);
    laptop.log_in("Anora", PASSWORD).await.unwrap();
    let change = |old| json!({"type": "change-password", "old": old, "new": "another one"});
    assert_eq!(phone.ask(change("a guess")).await, Err(WrongPassword));
    phone.must(change(PASSWORD)).await;
    laptop.until(|it| it.me.is_none()).await;
    assert_eq!(laptop.ask(json!({"type": "resume", "token": laptop.token()})).await, Err(BadToken));
    assert_eq!(laptop.log_in("Anora", PASSWORD).await, Err(WrongPassword));

    for everywhere in [false, true] {
        laptop.log_in("Anora", "another one").await.unwrap();
        laptop.must(json!({"type": "sign-out", "everywhere": everywhere})).await;
        assert!(laptop.me.is_none());
        assert_eq!(phone.catch_up().await.me.is_none(), everywhere);
    }
}

#[tokio::test]
async fn a_deleted_account_loses_its_game_and_leaves_nothing_behind() {
    let server = Server::new(&[]).await;
    let mut players = server.two_playing().await;
    befriend(&mut players).await;
    let [anora, boris] = &mut players;
    let id = anora.id();
    anora.say(boris.id(), "Salom").await.unwrap();
    anora.must(json!({"type": "sign", "text": "Rahmat"})).await;
    let delete = |password| json!({"type": "delete-account", "password": password});
    assert_eq!(anora.ask(delete("a guess")).await, Err(WrongPassword));
    anora.must(delete(PASSWORD)).await;

    assert_eq!(boris.end().await.winner, Some(Color::Black));
    let mut boris = server.resume(&boris.token()).await;
    assert_eq!((boris.game().white.player.name.as_str(), boris.contacts.len()), ("", 0));
    assert_eq!((boris.page(id).await, boris.guestbook().await), (Err(NotFound), vec![]));
    assert_eq!(boris.ranking().await, ["1 Борис 1516"]);
    assert_eq!(server.database.number("SELECT COUNT(*) FROM messages").await, 0);
    assert_ne!(server.member("Anora").await.id(), id);
}

#[tokio::test]
async fn no_password_or_token_is_stored_or_logged() {
    let server = Server::on(&Database::sqlite(), &[]).await;
    let token = server.member("Anora").await.token();
    let files = std::fs::read_dir(server.database.folder.path()).unwrap();
    let all: Vec<u8> = files.flat_map(|it| std::fs::read(it.unwrap().path()).unwrap()).collect();
    let all = String::from_utf8_lossy(&all);
    assert!(all.contains("$argon2id$") && !all.contains(PASSWORD) && !all.contains(&token));
}
