//! What the player has chosen. A new field or value needs only a default to be stored.

mod backup_reminder;
mod choices;
mod edit;
mod lock;
mod theme;

pub use backup_reminder::BackupReminder;
pub use choices::Choices;
pub use lock::Lock;

use crate::play::ProfileId;
use crate::serde_as::{level_number, variant_id};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shashka_engine::Level;
use shashka_rules::any::{Side, Variant};
use std::num::NonZero;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ColorChoice {
    White,
    Black,
    Lot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    Wood,
    Plain,
    Classic,
    Buttons,
    Mega,
    LookingGlass,
}

impl Theme {
    pub const ALL: [Theme; 6] = [
        Theme::Wood,
        Theme::Plain,
        Theme::Classic,
        Theme::Buttons,
        Theme::Mega,
        Theme::LookingGlass,
    ];

    /// The theme's folder under `assets/themes`.
    pub fn id(self) -> &'static str {
        match self {
            Theme::Wood => "wood",
            Theme::Plain => "plain",
            Theme::Classic => "classic",
            Theme::Buttons => "buttons",
            Theme::Mega => "mega",
            Theme::LookingGlass => "looking-glass",
        }
    }
}

/// The colours of the Wood theme's pieces. Every other theme has one pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum PieceColors {
    Classic,
    Cherry,
    Ocean,
    Forest,
    Berry,
    Space,
    Jewels,
}

impl PieceColors {
    pub const ALL: [PieceColors; 7] = {
        use PieceColors::*;
        [Classic, Cherry, Ocean, Forest, Berry, Space, Jewels]
    };

    pub fn id(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Appearance {
    System,
    Light,
    Dark,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(with = "variant_id")]
    pub variant: Variant,
    #[serde(with = "level_number")]
    pub level: Level,
    pub color: ColorChoice,
    pub board_turns: bool,
    pub captures_optional: bool,
    pub touch_move: bool,
    pub unaided: bool,
    /// Whether a new game begins with an opening that is drawn by lot.
    pub ballot: bool,
    pub clock: bool,
    pub clock_minutes: NonZero<u8>,
    pub clock_increment: u8,
    /// In a game between two people, how many men White goes without. A negative number is Black's.
    pub piece_odds: i8,
    /// In such a game, how many times White's time is halved. A negative number is Black's.
    pub time_odds: i8,
    pub theme: Theme,
    pub piece_colors: PieceColors,
    pub auto_move: bool,
    pub captured_pieces: bool,
    pub move_list: bool,
    pub legal_moves: bool,
    pub coordinates: bool,
    pub reduced_motion: bool,
    pub sound: bool,
    pub music: bool,
    /// Whether the teacher, the coach and the characters speak without being asked.
    pub voice: bool,
    pub coach: bool,
    /// Whether Home leads with the next lesson and the day's goal.
    pub learner: bool,
    /// The first launch has yet to ask whether the player knows the rules.
    pub newcomer: bool,
    /// A language's code. Any other word, such as `system`, follows the system.
    pub language: String,
    pub appearance: Appearance,
    /// The names for games between people. An empty one stands for the colour.
    pub white_name: String,
    pub black_name: String,
    pub red_name: String,
    /// The profile that takes this seat, in place of a guest with a name.
    pub white_profile: Option<ProfileId>,
    pub black_profile: Option<ProfileId>,
    pub red_profile: Option<ProfileId>,
    pub computers: Computers,
    pub lock: Option<Lock>,
    pub window: Option<WindowSize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backup_reminder: Option<BackupReminder>,
}

/// Which seats the computer takes in a game for three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Computers {
    pub white: bool,
    pub red: bool,
    pub black: bool,
}

impl Computers {
    pub fn at(&mut self, side: Side) -> &mut bool {
        match side {
            Side::White => &mut self.white,
            Side::Black => &mut self.black,
            Side::Red => &mut self.red,
        }
    }
}

impl Settings {
    /// The settings once a backup is restored. An older backup must not take the lock off, or bring
    /// back a code that nobody remembers.
    pub fn after_restore(&self, backup: &Settings) -> Settings {
        let Settings { window, backup_reminder, .. } = *self;
        Settings { window, backup_reminder, lock: self.lock.or(backup.lock), ..backup.clone() }
    }

    /// Merges in the changes that were made to the defaults while the stored settings could not be
    /// read. A lock that is already set stays, or a child could replace it.
    pub fn absorb(&mut self, other: Settings) {
        let [Ok(mut merged), Ok(Value::Object(other)), Ok(usual)] =
            [&*self, &other, &Settings::default()].map(serde_json::to_value)
        else {
            return;
        };
        for (name, value) in other {
            if value != usual[&name] {
                merged[&name] = value;
            }
        }
        if let Ok(merged) = serde_json::from_value::<Settings>(merged) {
            *self = Settings { lock: self.lock.or(merged.lock), ..merged };
        }
    }

    /// The guest's name and the profile that sit there.
    pub fn seat(&mut self, side: Side) -> (&mut String, &mut Option<ProfileId>) {
        match side {
            Side::White => (&mut self.white_name, &mut self.white_profile),
            Side::Black => (&mut self.black_name, &mut self.black_profile),
            Side::Red => (&mut self.red_name, &mut self.red_profile),
        }
    }
}

/// The window's size in logical pixels, as it was before any maximising.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowSize {
    pub width: u16,
    pub height: u16,
    pub maximized: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            variant: Variant::default(),
            level: Level::default(),
            color: ColorChoice::White,
            board_turns: false,
            captures_optional: false,
            touch_move: false,
            unaided: false,
            ballot: false,
            clock: false,
            clock_minutes: NonZero::<u8>::MIN.saturating_add(9),
            clock_increment: 5,
            piece_odds: 0,
            time_odds: 0,
            theme: Theme::Wood,
            piece_colors: PieceColors::Classic,
            auto_move: false,
            captured_pieces: true,
            move_list: true,
            legal_moves: true,
            coordinates: true,
            reduced_motion: false,
            sound: true,
            music: true,
            voice: true,
            coach: false,
            learner: false,
            newcomer: false,
            language: "system".into(),
            appearance: Appearance::System,
            white_name: String::new(),
            black_name: String::new(),
            red_name: String::new(),
            white_profile: None,
            black_profile: None,
            red_profile: None,
            computers: Computers { white: false, red: true, black: true },
            lock: None,
            window: None,
            backup_reminder: None,
        }
    }
}
