//! What is chosen for a new tournament.

use crate::club::draw_openings;
use crate::settings::Settings;
use crate::texts::Language;
use rand::Rng;
use shashka_protocol::{Clock, Pace, Terms};
use shashka_tournament::{Format, System, Tournament};

/// The clocks on offer, as minutes for the game and seconds for each move. The first is no clock.
pub const CLOCKS: [(u32, u32); 7] = [(0, 0), (3, 2), (5, 3), (10, 5), (15, 10), (25, 10), (45, 30)];
pub const NO_SHOW_MINUTES: std::ops::RangeInclusive<usize> = 1..=15;

#[derive(Clone, Debug)]
pub struct Form {
    /// It is empty until one is typed.
    pub name: String,
    pub format: Format,
    pub ballot: bool,
    /// An index into [`CLOCKS`].
    pub clock: usize,
    pub touch_move: bool,
    pub pace: Pace,
}

impl Default for Form {
    fn default() -> Self {
        let format = Format { system: System::RoundRobin, rounds: 5, two_games: false };
        Self {
            name: String::new(),
            format,
            ballot: false,
            clock: 3,
            touch_move: false,
            pace: Pace::default(),
        }
    }
}

impl Form {
    pub fn name(&self, language: &Language) -> String {
        if self.name.is_empty() { language.say("club.usual-name") } else { self.name.clone() }
    }

    /// The variant is the one that is chosen for any game on a server.
    pub fn terms(&self, settings: &Settings) -> Terms {
        let clock = CLOCKS.get(self.clock).filter(|it| it.0 > 0);
        Terms {
            variant: crate::online::terms(settings).variant,
            touch_move: self.touch_move,
            clock: clock.map(|&(minutes, increment)| Clock { base: 60 * minutes, increment }),
            ..Terms::default()
        }
    }

    pub fn tournament(&self, terms: &Terms, language: &Language, rng: &mut impl Rng) -> Tournament {
        let variant = terms.variant.parse().ok().filter(|_| self.ballot);
        let openings = variant.map(|variant| draw_openings(variant, rng)).unwrap_or_default();
        Tournament {
            name: self.name(language),
            format: self.format,
            openings,
            ..Tournament::default()
        }
    }
}
