use crate::people::a_photo;
use crate::rig::{PASSWORD, Server};
use serde_json::json;
use shashka_protocol::{Color, Refusal::*};

#[tokio::test]
async fn a_report_is_read_and_the_ban_that_follows_acts_at_once() {
    let server = Server::new(&[]).await;
    let ([mut anora, mut boris], db) = (server.two_playing().await, &server.database);
    anora
        .must(json!({"type": "report", "player": boris.id(), "text": "Rude\u{1b}[2J\n2. too"}))
        .await;
    let reports = db.operate(&["reports"]).unwrap();
    assert!(
        reports.ends_with(&format!("reports Борис (id {})\n   Rude [2J 2. too\n", boris.id().0)),
        "{reports}"
    );

    db.operate(&["ban", "борис"]).unwrap();
    assert_eq!(boris.hung_up().await, Some(Banned));
    assert_eq!(anora.end().await.winner, Some(Color::White));
    assert_eq!(anora.ranking().await, ["1 Anora 1516"]);
    let mut visitor = server.visitor().await;
    assert_eq!(visitor.ask(json!({"type": "resume", "token": boris.token()})).await, Err(Banned));
    assert_eq!(visitor.log_in("Борис", PASSWORD).await, Err(Banned));
    db.operate(&["unban", &boris.id().0.to_string()]).unwrap();
    assert_eq!(visitor.log_in("Борис", PASSWORD).await, Ok(()));
    db.operate(&["close-report", "1"]).unwrap();
    assert_eq!(db.operate(&["reports"]).unwrap(), "There are no reports.\n");
}

#[tokio::test]
async fn entries_photos_and_words_are_seen_answered_and_removed() {
    let server = Server::new(&[]).await;
    let (mut anora, db) = (server.member("Anora").await, &server.database);
    for (kind, text) in [("sign", "When?"), ("sign", "Spam"), ("set-about", "My address is")] {
        anora.must(json!({"type": kind, "text": text})).await;
    }
    anora.must(a_photo()).await;
    let file = db.file("photo.jpg");
    let shown = db.operate(&["show", "Anora", "--photo", file.to_str().unwrap()]).unwrap();
    assert!(shown.contains("About: My address is\nPhoto: yes") && image::open(file).is_ok());
    assert!(db.operate(&["guestbook"]).unwrap().contains("   Spam"));
    for command in [
        &["answer", "1", "On Friday."][..],
        &["remove-entry", "2"],
        &["remove-photo", "Anora"],
        &["remove-about", "Anora"],
    ] {
        assert_eq!(db.operate(command).as_deref(), Ok("Done.\n"));
    }
    anora
        .until(|it| it.me.as_ref().is_some_and(|me| me.photo.is_none() && me.about.is_empty()))
        .await;
    assert_eq!(anora.guestbook().await, [("When?".into(), Some("On Friday.".into()))]);
    assert!(db.operate(&["remove-entry", "2"]).unwrap_err().contains("there is no entry"));
    assert!(db.operate(&["ban", "Nobody"]).unwrap_err().contains("there is no player \"Nobody\""));
}

#[tokio::test]
async fn a_reset_password_ends_every_session_and_works_at_once() {
    let server = Server::new(&[]).await;
    let (mut anora, mut visitor) = (server.member("Anora").await, server.visitor().await);
    while visitor.log_in("Anora", "forgotten").await == Err(WrongPassword) {}
    let password = server.database.operate(&["reset-password", "Anora"]).unwrap();
    anora.until(|it| it.me.is_none()).await;
    assert_eq!(anora.log_in("Anora", PASSWORD).await, Err(WrongPassword));
    assert_eq!(anora.log_in("Anora", password.trim()).await, Ok(()));
}
