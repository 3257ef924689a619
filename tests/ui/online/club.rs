//! A real server, and windows that are connected to it.

use crate::driver::{Driver, centre};
use crate::saves::Saves;
use serde_json::json;
use shashka_server::Background;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

pub const PASSWORD: &str = "three small words";

pub struct Club {
    server: Option<Background>,
    pub address: SocketAddr,
    pub folder: Saves,
    asks_code: bool,
}

impl Club {
    pub fn open() -> Self {
        Self::open_as(false)
    }

    pub fn open_as(asks_code: bool) -> Self {
        let mut club = Self {
            server: None,
            address: ([127, 0, 0, 1], 0).into(),
            folder: Saves::untouched(),
            asks_code,
        };
        club.start();
        club
    }

    pub fn start(&mut self) {
        let server = Background::start(self.address, &self.database(), self.asks_code).unwrap();
        (self.address, self.server) = (server.address(), Some(server));
    }

    fn database(&self) -> String {
        format!("sqlite://{}", self.folder.path("server.sqlite").display())
    }

    pub fn add_coach(&self, name: &str) {
        Background::add_coach(&self.database(), name).unwrap();
    }

    pub fn code(&self) -> String {
        self.server.as_ref().unwrap().club_code.clone()
    }

    pub fn stop(&mut self) {
        self.server = None;
    }

    pub fn known_to(&self, saves: Saves) -> Saves {
        let document =
            json!({"format": "shashka-online", "version": 1, "data": {"address": self.address}});
        saves.write("online.json", document.to_string().as_bytes());
        saves
    }

    pub fn door(&self, saves: Saves) -> Driver {
        let driver = Driver::start(self.known_to(saves));
        driver.tap("Online");
        driver.sees("Register");
        driver
    }

    pub fn member(&self, name: &str) -> Driver {
        let driver = self.door(Saves::empty().with_settings(json!({"color": "white"})));
        driver.tap("Register");
        driver.answer(name);
        driver.answer(PASSWORD);
        driver.sees("Quick game");
        driver
    }

    pub fn guest(&self, saves: Saves) -> Driver {
        let driver = self.door(saves);
        driver.tap("Play as a guest");
        driver.sees("Quick game");
        driver
    }

    /// Returns two apps in a game with each other. The first has White.
    pub fn pair(&self) -> [Driver; 2] {
        let (white, black) = (self.member("Anora"), self.member("Борис"));
        white.tap("Get a code");
        white.sees("Tell your friend");
        black.tap("Enter a code");
        black.answer(&white.read("code"));
        [white, black].map(|driver| {
            driver.sees("a1, white man");
            driver
        })
    }
}

impl Driver {
    /// Waits for the network, in real time.
    pub fn until(&self, seen: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !seen(self) {
            assert!(began.elapsed() < Duration::from_secs(60), "in vain: {:?}", self.texts());
            std::thread::sleep(Duration::from_millis(20));
            self.wait(100);
        }
        self.settle();
    }

    pub fn sees(&self, part: &str) {
        self.until(|driver| driver.says(part));
    }

    pub fn taps_on_sight(&self, labels: &[&str]) {
        for label in labels {
            self.until(|driver| driver.shows(label));
            self.tap(label);
        }
    }

    pub fn write(&self, text: &str) {
        self.by_id("name").set_accessible_value(text);
        self.stroke(&[centre(&self.control("Send"))]);
        self.settle();
    }
}

/// Each move by the player whose turn it is, once that player has seen the last.
pub fn exchange(players: &[Driver; 2], first: usize, moves: &str) {
    for (ply, played) in moves.split(' ').enumerate() {
        players[(first + ply) % 2].play(played);
        let text = played.replace('x', ":");
        players[(first + ply + 1) % 2].until(|it| it.read("announcer").contains(&text));
    }
}
