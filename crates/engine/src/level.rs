//! The ladder: one row per level.

use crate::Limits;
use shashka_rules::Plies;
use std::time::Duration;

/// How a level thinks and errs.
#[derive(Clone, Copy)]
pub struct Manner {
    pub limits: Limits,
    /// Each move is overrated by a random amount up to this, in hundredths of a man.
    misjudgement: i32,
    /// How often it moves without looking at the reply, as a beginner does.
    pub careless_percent: u32,
}

/// For this long every level chooses freely among nearly equal moves, so that games differ.
const OPENING: Plies = Plies(6);
const OPENING_MISJUDGEMENT: i32 = 14;

impl Manner {
    pub fn misjudgement_at(&self, played: Plies) -> i32 {
        self.misjudgement.max(if played < OPENING { OPENING_MISJUDGEMENT } else { 0 })
    }
}

const fn row(depth: u8, nodes: u64, misjudgement: i32, careless_percent: u32) -> Manner {
    Manner { limits: Limits::depth(depth).and_nodes(nodes), misjudgement, careless_percent }
}

const LADDER: [Manner; 12] = [
    row(1, 1_000, 150, 75),
    row(1, 1_000, 100, 45),
    row(2, 1_500, 80, 25),
    row(2, 2_000, 50, 10),
    row(3, 3_000, 40, 4),
    row(4, 5_000, 30, 1),
    row(5, 10_000, 20, 0),
    row(7, 30_000, 12, 0),
    row(Limits::MAX_DEPTH, 80_000, 8, 0),
    row(Limits::MAX_DEPTH, 400_000, 4, 0),
    row(Limits::MAX_DEPTH, 2_000_000, 2, 0),
    Manner { limits: Limits::time(Duration::from_secs(3)), misjudgement: 0, careless_percent: 0 },
];

/// A strength from 1 to 12. Only the top one is limited by time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Blunders like a beginner. The default.
    pub const LOWEST: Level = Level(1);
    /// Thinks for three seconds and makes no deliberate error.
    pub const TOP: Level = Level(LADDER.len() as u8);

    /// The level of that number, if there is one.
    pub fn new(number: u8) -> Option<Level> {
        (Self::LOWEST.0..=Self::TOP.0).contains(&number).then_some(Level(number))
    }

    /// From 1 to 12.
    pub fn number(self) -> u8 {
        self.0
    }

    /// One step harder, unless this is the top.
    pub fn next(self) -> Option<Level> {
        Level::new(self.0 + 1)
    }

    pub(crate) fn manner(self) -> Manner {
        LADDER[usize::from(self.0 - 1)]
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::LOWEST
    }
}
