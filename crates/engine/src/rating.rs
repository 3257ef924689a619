//! Each level's strength as a number. `docs/performance.md` has the method.

use crate::Level;
use shashka_rules::Variant;

/// The ratings of every level but the top one, whose strength depends on the device.
const RATINGS: [(Variant, [u16; 11]); 3] = [
    (Variant::RUSSIAN, [200, 400, 600, 800, 1050, 1250, 1450, 1700, 1900, 2050, 2150]),
    (Variant::INTERNATIONAL, [200, 500, 850, 1100, 1500, 1850, 2150, 2400, 2600, 2850, 3000]),
    (Variant::ENGLISH, [200, 400, 700, 900, 1100, 1300, 1500, 1900, 2100, 2300, 2500]),
];

impl Level {
    /// The level's Elo rating from matches against the other levels, in Russian, International and
    /// English draughts. For the top level it is a lower bound.
    ///
    /// ```
    /// use shashka_engine::Level;
    /// use shashka_rules::Variant;
    ///
    /// assert!(Level::TOP.rating(Variant::RUSSIAN) > Level::LOWEST.rating(Variant::RUSSIAN));
    /// assert_eq!(Level::TOP.rating(Variant::THAI), None);
    /// ```
    pub fn rating(self, variant: Variant) -> Option<u16> {
        let (_, ratings) = RATINGS.iter().find(|row| row.0 == variant)?;
        ratings.get(usize::from(self.number() - 1)).or(ratings.last()).copied()
    }
}
