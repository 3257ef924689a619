use super::club::Club;
use crate::driver::Driver;
use crate::saves::Saves;
use rustls::pki_types::PrivateKeyDer;
use serde_json::json;
use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::Command;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

fn enter(address: &str) -> Driver {
    let driver = Driver::start(Saves::empty());
    driver.taps(&["Online", "Enter the address"]);
    driver.answer(address);
    driver
}

/// Puts TLS before a server, with a certificate for `localhost`. Gives its port and the certificate.
fn proxy(server: SocketAddr) -> (u16, String) {
    let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    let key = PrivateKeyDer::try_from(made.signing_key.serialize_der()).unwrap();
    #[allow(deprecated, reason = "the app uses it too")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = rustls::ServerConfig::builder_with_provider(provider);
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![made.cert.der().clone()], key).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let pass = |from: &mut dyn Read, to: &mut dyn Write| {
        let mut bytes = [0; 4096];
        match from.read(&mut bytes) {
            Ok(count) => count > 0 && to.write_all(&bytes[..count]).is_ok(),
            Err(error) => error.kind() == ErrorKind::WouldBlock,
        }
    };
    thread::spawn(move || {
        for outer in listener.incoming().flatten() {
            let mut inner = TcpStream::connect(server).unwrap();
            [&outer, &inner]
                .iter()
                .for_each(|it| it.set_read_timeout(Some(Duration::from_millis(5))).unwrap());
            let tls = rustls::ServerConnection::new(config.clone()).unwrap();
            let mut outer = rustls::StreamOwned::new(tls, outer);
            while pass(&mut outer, &mut inner) && pass(&mut inner, &mut outer) {}
        }
    });
    (port, made.cert.pem())
}

#[test]
fn nobody_is_contacted_until_online_is_opened_and_not_after_it_is_left() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut club = Club::open();
    club.address = listener.local_addr().unwrap();
    let driver = Driver::start(club.known_to(Saves::empty()));
    driver.taps(&["History", "Back", "Settings", "Back", "Play the computer", "Start", "Back"]);
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    driver.tap("Online");
    driver.until(|_| listener.accept().is_ok());

    let club = Club::open();
    let (one, other) = (club.member("Anora"), club.member("Борис"));
    other.sees("Anora");
    one.tap("Back");
    other.sees("Nobody else is here yet.");
}

#[test]
fn each_wrong_address_is_explained_and_a_right_one_is_kept() {
    let driver = enter("my club");
    assert!(driver.read("advice").starts_with("That is no address."));
    let stranger = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = stranger.local_addr().unwrap().to_string();
    driver.answer(&address);
    let (mut visitor, _) = stranger.accept().unwrap();
    assert!(visitor.read(&mut [0; 4096]).unwrap() > 0);
    visitor.write_all(b"HTTP/1.1 404 Not Found\r\n\r\n").unwrap();
    driver.sees("There is no Shashka server at that address.");
    drop(stranger);
    driver.sees("The server does not answer.");

    let club = Club::open();
    driver.taps(&["Another server", "Enter the address"]);
    driver.answer(&club.address.to_string());
    driver.taps_on_sight(&["Play as a guest", "My page", "Another server", "Forget this server"]);
    assert!(driver.says("the app contacts nobody"));
    assert_eq!(driver.stored("online"), json!({"address": "", "tokens": []}));
}

#[test]
fn a_local_servers_certificate_is_remembered_and_a_change_is_told() {
    let mut club = Club::open();
    let driver = enter(&format!("wss://{}", club.address));
    driver.taps_on_sight(&["Play as a guest", "My page"]);
    let driver = driver.restart();
    driver.tap("Online");
    driver.sees("Quick game");

    club.stop();
    club.folder = Saves::untouched();
    club.start();
    driver.sees("The server’s certificate has changed.");
    assert_eq!(driver.stored("online")["tokens"].as_array().unwrap().len(), 1);
    driver.taps(&["Check the certificate", "Trust it"]);
    assert_eq!(driver.stored("online")["tokens"], json!([]));
    driver.sees("Play as a guest");
}

#[test]
fn a_new_certificate_from_a_trusted_authority_needs_no_question() {
    const NAME: &str =
        "online::connecting::a_new_certificate_from_a_trusted_authority_needs_no_question";
    let met_before = |address: &str| {
        let data = json!({"address": address, "certificate": "0".repeat(64)});
        let saves = Saves::empty();
        saves.write(
            "online.json",
            json!({"format": "shashka-online", "version": 2, "data": data}).to_string().as_bytes(),
        );
        let driver = Driver::start(saves);
        driver.tap("Online");
        driver
    };
    if let Ok(address) = std::env::var("TRUSTED_SERVER") {
        return met_before(&address).taps_on_sight(&["Play as a guest", "My page"]);
    }
    let club = Club::open();
    let (port, certificate) = proxy(club.address);
    let address = format!("wss://localhost:{port}");
    met_before(&address).sees("The server’s certificate has changed.");
    // Trust comes from the environment, which a test may change only for another process.
    club.folder.write("school.pem", certificate.as_bytes());
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args(["--exact", NAME]).env("TRUSTED_SERVER", address);
    let output = again.env("SSL_CERT_FILE", club.folder.path("school.pem")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
}

#[test]
fn the_clubs_code_is_asked_for_and_a_weak_password_is_refused() {
    let club = Club::open_as(true);
    let driver = club.door(Saves::empty());
    driver.tap("Play as a guest");
    driver.answer("a guess");
    driver.sees("That is not the club’s code.");
    driver.answer(&club.code());
    driver.sees("Quick game");

    let driver = club.door(Saves::empty());
    driver.tap("Register");
    [&club.code(), "Anora", "anora2014"].iter().for_each(|text| driver.answer(text));
    assert!(driver.read("advice").contains("too easy to guess"));
    driver.answer(super::club::PASSWORD);
    driver.sees("Quick game");
}

#[test]
fn after_a_restart_home_leads_back_to_the_online_game() {
    let club = Club::open();
    let [white, black] = club.pair();
    let white = white.restart();
    white.tap("Back to your online game");
    white.sees("a1, white man");
    super::club::exchange(&[white, black], 0, "c3-d4");
}

#[test]
fn the_lock_guards_online_and_each_profile_is_its_own_player() {
    let club = Club::open();
    let driver = club.guest(Saves::empty().with_players(&["Ali", "Lola"]));
    driver.taps(&["Back", "Players", "Lola", "Online"]);
    driver.sees("Play as a guest");
    driver.taps(&["Back", "Settings", "Grown-ups’ lock"]);
    driver.type_text("12341234");
    driver.taps(&["Back", "Online"]);
    assert!(driver.shows("Ask a grown-up"));
}

#[test]
fn a_new_profile_can_take_the_guests_account_with_it() {
    let club = Club::open();
    let driver = club.member("Anora");
    driver.taps(&["Back", "Players", "Add a player"]);
    driver.answer("Anora");
    driver.tap("Give them to Anora");
    let driver = driver.restart();
    driver.tap("Online");
    driver.sees("Quick game");
    driver.taps(&["Back", "Players", "Guest", "Online"]);
    driver.sees("Play as a guest");
}

#[test]
fn the_frozen_sample_opens_whole() {
    let driver = Driver::start(Saves::sample("v4-online"));
    driver.tap("History");
    assert!(
        ["Борис", "No. 1", "Loss"].iter().all(|text| driver.shows(text))
            && !driver.shows("Close the message")
    );
    driver.taps(&["Back", "Online"]);
    assert!(driver.shows("ws://127.0.0.1:9"));
}

#[test]
fn the_frozen_sample_of_version_2_opens_whole() {
    let saves = Saves::sample("v2-online").with_settings(json!({}));
    let before: serde_json::Value = serde_json::from_slice(&saves.read("online.json")).unwrap();
    let driver = Driver::start(saves);
    assert!(!driver.shows("Close the message"));
    driver.tap("Back to your online game");
    assert!(driver.shows("wss://127.0.0.1:9"));
    assert_eq!(driver.stored("online"), before["data"]);
}

#[test]
fn home_stops_offering_an_online_game_once_the_server_has_none() {
    let club = Club::open();
    let driver = club.member("Anora");
    let mut data = driver.stored("online");
    data["playing"] = json!([null]);
    driver.close();
    let (saves, stored) =
        (Saves::empty(), json!({"format": "shashka-online", "version": 2, "data": data}));
    saves.write("online.json", stored.to_string().as_bytes());
    let driver = Driver::start(saves);
    driver.tap("Back to your online game");
    driver.until(|it| it.stored("online")["playing"].is_null());
}
