//! A walk through every screen, with a stop at every size.

mod child;
mod evening;
mod library;
mod online;
mod questions;
mod unusual_boards;

use crate::coach::{BLUNDER, THREATENED};
use crate::driver::Driver;
use crate::journey::nearly_won;
use crate::lessons::up_to;
use crate::saves::{Saves, computer};
use crate::themes::THEMES;
use crate::translations::catalogue;
use serde_json::{Value, json};
use shashka_core::texts::Language;
use shashka_rules::any::Variant;
use shashka_ui::{Side, Words};
use slint::ComponentHandle;
use slint::platform::Key;
use std::collections::BTreeMap;

/// The last three are what a small phone has left beside its system bars, and in split screen.
const SIZES: [(u32, u32); 8] = [
    (360, 640),
    (412, 915),
    (915, 412),
    (800, 1280),
    (1280, 800),
    (360, 568),
    (592, 336),
    (360, 286),
];
pub const MIDDLE_GAME: &str = "c3-d4 f6-g5 g3-f4 g7-f6 b2-c3 g5-h4 a1-b2 b6-a5 d4-c5 d6xb4 a3xc5 c7-b6 \
    c3-d4 d8-c7";

type Visit<'a> = &'a dyn Fn(&Driver, &str);

struct Guide<'a> {
    words: BTreeMap<(String, String), Vec<String>>,
    settings: Value,
    visit: Visit<'a>,
}

impl Guide<'_> {
    fn tap(&self, driver: &Driver, labels: &[&str]) {
        for &label in labels {
            driver.tap(self.word(label));
        }
    }

    /// Taps the control whose label names this side by its colour.
    fn tap_about(&self, driver: &Driver, label: &str, side: Side, of_three: bool) {
        driver.tap(
            &self
                .word(label)
                .replace("{}", &driver.app.window().global::<Words>().invoke_side(side, of_three)),
        );
    }

    fn answer(&self, driver: &Driver, text: &str) {
        driver.by_id("name").set_accessible_value(text);
        self.tap(driver, &["Done"]);
    }

    fn word<'a>(&'a self, label: &'a str) -> &'a str {
        let (context, label) = label.split_once(" => ").unwrap_or(("", label));
        self.words.get(&(context.into(), label.into())).map_or(label, |forms| &forms[0])
    }

    /// The words of one of the club's keys.
    fn say(&self, key: &str) -> String {
        Language::from_code(self.settings["language"].as_str().unwrap()).unwrap().say(key)
    }

    fn stop(&self, driver: &Driver, name: &str) {
        for (width, height) in SIZES {
            if std::env::var("SIZES").is_ok_and(|only| !only.contains(&format!("{width}x{height}")))
            {
                continue;
            }
            driver.resize(width, height);
            driver.settle();
            driver.wait(1000);
            (self.visit)(driver, &format!("{name}-{width}x{height}"));
        }
        driver.resize(412, 915);
        driver.settle();
    }

    fn start(&self, saves: Saves) -> Driver {
        self.start_with(saves, json!({}))
    }

    fn start_with(&self, saves: Saves, settings: Value) -> Driver {
        let mut all = self.settings.clone();
        all.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
        Driver::start(saves.with_settings(all))
    }

    fn resume(&self, game: Value) -> Driver {
        self.resume_with(game, json!({}))
    }

    fn resume_with(&self, game: Value, settings: Value) -> Driver {
        let driver = self.start_with(Saves::empty().with_game(game), settings);
        self.tap(&driver, &["Continue"]);
        driver
    }
}

pub fn tour(language: &str, appearance: &str, visit: Visit) {
    let mut words = if language == "en" { Default::default() } else { catalogue(language) };
    let keys =
        Variant::all().flat_map(|id| ["name", "title"].map(|it| format!("variant.{id}.{it}")));
    for key in keys.chain(["animal.5".into(), "character.queen.name".into()]) {
        let text = |code| Language::from_code(code).unwrap().text(&key).map(str::to_owned);
        if let Some((english, translated)) = text("en").zip(text(language)) {
            words.entry((String::new(), english)).or_insert(vec![translated]);
        }
    }
    let theme = std::env::var("THEME").unwrap_or("wood".into());
    let settings =
        json!({"language": language, "appearance": appearance, "level": 3, "theme": theme});
    let guide = Guide { words, settings, visit };
    type Part = (&'static str, fn(&Guide));
    let parts: [Part; 17] = [
        ("lessons", lessons),
        ("learner", child::learner),
        ("duel", child::duel),
        ("puzzles", puzzles),
        ("journey", coach_and_journey),
        ("themes", themes),
        ("playing", playing),
        ("library", library::family),
        ("study", library::study),
        ("club", library::club),
        ("unusual", unusual_boards::games),
        ("shapes", unusual_boards::themes),
        ("online", online::club),
        ("tournament", evening::on_one_device),
        ("class", evening::with_a_class),
        ("data", questions::about_data),
        ("servers", questions::about_servers),
    ];
    for (name, part) in parts {
        if std::env::var("PARTS").ok().is_none_or(|only| only.contains(name)) {
            part(&guide);
        }
    }
}

fn lessons(guide: &Guide) {
    let driver = guide.start_with(Saves::empty(), json!({"newcomer": true}));
    guide.stop(&driver, "welcome");
    guide.tap(&driver, &["I’m new to draughts", "Panda"]);
    guide.stop(&driver, "new-learner");
    guide.tap(&driver, &["Start"]);
    guide.stop(&driver, "lesson-watched");
    guide.tap(&driver, &["Next"]);
    driver.play("c3 e5");
    guide.stop(&driver, "lesson-find");
    driver.play("d4");
    guide.tap(&driver, &["Next"]);
    driver.play("b2 c3 e1 f2");
    guide.stop(&driver, "lesson-guided");
    driver.follow_hand();
    guide.tap(&driver, &["Next"]);
    guide.stop(&driver, "lesson-end");

    let driver = guide.start(Saves::empty().with_progress(up_to("crowning-mid-capture")));
    guide.tap(&driver, &["Learn"]);
    guide.stop(&driver, "learn");
    guide.tap(&driver, &["Continue"]);
    guide.stop(&driver, "lesson-long");
}

fn puzzles(guide: &Guide) {
    let driver = guide.start(Saves::empty());
    guide.tap(&driver, &["Puzzles"]);
    guide.stop(&driver, "puzzles");
    guide.tap(&driver, &["Puzzle of the day", "Hint"]);
    guide.stop(&driver, "puzzle");
}

fn coach_and_journey(guide: &Guide) {
    let coached = |start| {
        guide.resume_with(json!({"black": computer(2), "start": start}), json!({"coach": true}))
    };
    guide.stop(&coached(THREATENED), "coach-danger");
    let driver = coached(BLUNDER);
    driver.play("c3-d4");
    guide.stop(&driver, "coach-warning");

    guide.tap(&driver, &["Take it back"]);
    driver.play("c3-d4");
    guide.tap(&driver, &["Take it back"]);
    driver.play("c3-d4");
    guide.tap(&driver, &["Play on", "Menu", "Resign"]);
    guide.stop(&driver, "resign");
    guide.tap(&driver, &["Resign"]);
    guide.stop(&driver, "coach-result");
    let driver = coached("W:Wa1,g1,h2:Bb2,d4,b8,d8");
    driver.play("a1:c3:e5");
    guide.stop(&driver, "coach-praise");

    let saves = Saves::empty().with_progress(json!({"beaten": ["dormouse", "rabbit", "dodo"]}));
    let driver = guide.start(saves.with_game(nearly_won("hare")));
    guide.tap(&driver, &["Continue"]);
    driver.play("d2-c3");
    guide.stop(&driver, "journey-result");
    guide.tap(&driver, &["On with the journey"]);
    guide.stop(&driver, "journey");
    guide.tap(&driver, &["Play"]);
    guide.stop(&driver, "journey-game");
    guide.tap(&driver, &["Menu", "Resign", "Resign"]);
    guide.stop(&driver, "journey-loss");
    let driver =
        guide.start(Saves::empty().with_progress(json!({"beaten": ["hare", "cat", "queen"]})));
    guide.tap(&driver, &["Looking-Glass", "The Queen"]);
    guide.stop(&driver, "journey-crown");
}

fn themes(guide: &Guide) {
    for theme in THEMES.map(str::to_lowercase) {
        for (variant, start, piece) in [
            ("russian", "W:Wa1,c1,e1,b2,f2,c3,g3,Kb8:Bd8,f8,h8,e7,h6,a5,Kh2", "c3"),
            ("canadian", "W:W49-53,55-62,67-70,K3:B7-12,14-17,19-22,K72", "51"),
        ] {
            let game = json!({"variant": variant, "start": start, "black": computer(5)});
            let driver = guide.resume_with(game, json!({"theme": theme}));
            driver.touch(piece);
            guide.stop(&driver, &format!("theme-{theme}-{variant}"));
        }
    }
}

fn playing(guide: &Guide) {
    let driver = guide.start(Saves::empty());
    guide.stop(&driver, "home-first");
    for (door, name) in [
        ("Play the computer", "new-game"),
        ("Two players", "new-game-two"),
        ("History", "history-empty"),
        ("Rules", "rules-index"),
        ("Settings", "settings"),
        ("About", "about"),
    ] {
        guide.tap(&driver, &[door]);
        guide.stop(&driver, name);
        driver.key(Key::Escape);
    }
    guide.tap(&driver, &["Two players"]);
    guide.tap_about(&driver, "a colour => {}’s name", Side::Black, false);
    driver.type_text("Shahzoda");
    guide.stop(&driver, "name");
    guide.tap(&driver, &["Done", "Back", "Play the computer", "Start"]);
    guide.stop(&driver, "game-start");
    guide.stop(&Driver::start(driver.saves.clone()), "already-open");

    let driver = guide.start(
        Saves::frozen_sample()
            .with_game(json!({"id": 6, "black": computer(6), "moves": MIDDLE_GAME})),
    );
    guide.stop(&driver, "home");
    guide.tap(&driver, &["History"]);
    guide.stop(&driver, "history");
    guide.tap(&driver, &["Back", "Play the computer", "Start"]);
    guide.stop(&driver, "replace");
    guide.tap(&driver, &["Cancel", "Back", "Continue"]);
    driver.touch("f4");
    guide.stop(&driver, "game");
    guide.tap(&driver, &["Hint"]);
    guide.stop(&driver, "game-hint");
    guide.tap(&driver, &["Menu"]);
    guide.stop(&driver, "menu");
    guide.tap(&driver, &["Resign", "Resign"]);
    guide.stop(&driver, "result-loss");
    guide.tap(&driver, &["Look at the board"]);
    guide.stop(&driver, "game-over");

    let driver =
        guide.resume(json!({"black": computer(2), "start": "W:WKb8,e5,g3,e1:Bd4,Kh6,a7,f8"}));
    guide.stop(&driver, "game-must-capture");

    let driver =
        guide.resume(json!({"variant": "international", "start": "W:WK4,46,49:B13,32,37,20,6"}));
    driver.play("4x15");
    guide.stop(&driver, "game-routes");
    driver.play("27");
    guide.stop(&driver, "game-mid-capture");

    let driver = guide.resume(json!({"variant": "english", "moves": "11-15 22-18 15x22 25x18"}));
    guide.tap(&driver, &["Back"]);
    guide.stop(&driver, "leave");
    guide.tap(&driver, &["Play on", "Menu", "Offer a draw", "Accept the draw", "Accept the draw"]);
    guide.stop(&driver, "result-draw");

    let driver = guide
        .resume(json!({"black": computer(2), "start": "W:Wb4,c1,g1:Bb6", "moves": "c1-d2 b6-a5"}));
    driver.play("d2-c3");
    guide.stop(&driver, "result-win");

    let run = json!({"runs": {"russian": {"level": 6, "wins": -2}}});
    let game = json!({"black": computer(6), "moves": MIDDLE_GAME});
    let driver = guide.start(Saves::empty().with_progress(run).with_game(game));
    guide.tap(&driver, &["Continue", "Menu", "Resign", "Resign"]);
    guide.stop(&driver, "result-run");

    let clock = json!({"base": 600_000, "increment": 5000, "white": 19_000, "black": 512_000});
    let driver = guide.resume(
        json!({"variant": "canadian", "black": computer(4), "clock": clock, "touch_move": true, "moves": "45-39 28-34 39x28 23x34"}),
    );
    driver.app.pause();
    guide.stop(&driver, "game-canadian-clock");
    driver.resume();
    guide.tap(&driver, &["Rules"]);
    guide.stop(&driver, "rules");
    (0..2).for_each(|_| driver.key(Key::PageDown));
    guide.stop(&driver, "rules-further");
    guide.tap(
        &driver,
        &[
            "Back",
            "Back",
            "Play the computer",
            "Clock and house rules",
            "Play with a clock",
            "No take-backs or hints",
        ],
    );
    guide.stop(&driver, "house-rules");
    guide.tap(&driver, &["Done"]);
    guide.stop(&driver, "new-game-agreed");
    guide.tap(&driver, &["All variants"]);
    guide.stop(&driver, "choose-variant");
    for variant in ["spantsiretti", "spanish", "turkish"] {
        guide.stop(&guide.resume(json!({"variant": variant})), &format!("game-{variant}"));
    }

    let saves = Saves::frozen_sample();
    saves.write("history.log", b"garbled");
    guide.stop(&guide.start(saves), "problem");
}
