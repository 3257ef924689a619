//! The twelve levels, as one row of parameters each.

use crate::Limits;
use crate::network::shipped;
use shashka_rules::{Color, Move, Plies, Position, Role, any};
use std::time::Duration;

/// How a level thinks and errs.
#[derive(Clone, Copy)]
pub struct LevelParams {
    pub limits: Limits,
    /// Each move is overrated by a random amount up to this, in hundredths of a man.
    error_margin: i32,
    /// How often the level moves without looking at the reply, as a beginner does.
    pub careless_percent: u32,
    /// Whether the level uses the learned weights and the endgame tables.
    pub learned: bool,
}

/// For this long every level chooses freely among nearly equal moves, so that games differ.
const OPENING: Plies = Plies(6);
const OPENING_ERROR_MARGIN: i32 = 14;
const FIRST_LEVEL_WITH_BOOK: u8 = 9;

/// Every level plays carefully once it has a clear lead and the opponent has this few pieces, so
/// that a won game ends.
const FEW_LEFT: usize = 2;
const FINISHING: LevelParams = learned_level(14_000, 0);

impl LevelParams {
    pub fn error_margin_at(&self, played: Plies) -> i32 {
        self.error_margin.max(if played < OPENING { OPENING_ERROR_MARGIN } else { 0 })
    }

    /// A level that counts positions needs more of them where it has no weights or the board is
    /// large, to stay ahead of the levels below.
    fn suited_to(self, variant: any::Variant) -> Self {
        let nodes = match variant.draughts().filter(|&it| shipped(it).is_some()) {
            _ if !self.learned => return self,
            None => self.limits.nodes.saturating_mul(4).saturating_add(HAND_SET_NODES),
            Some(it) if it.height() > 8 => self.limits.nodes.saturating_mul(2),
            Some(_) => return self,
        };
        Self { limits: self.limits.with_nodes(nodes), ..self }
    }

    /// A weak level overrates advancing a man once the board has thinned out, as a beginner who
    /// wants a king does. It leaves its back row as readily as any other.
    pub fn promotion_bias(&self, position: &Position, played: &Move) -> i32 {
        let variant = position.variant();
        let side = position.turn();
        let is_man = position.piece_at(played.from()).is_some_and(|piece| piece.role == Role::Man);
        let thinned = 2 * position.count(!side) <= Position::start(variant).count(!side);
        let last = variant.height() - 1;
        let advance = if side == Color::White { played.to().rank } else { last - played.to().rank };
        if is_man && thinned && !variant.is_giveaway() {
            self.error_margin.min(MAX_PROMOTION_BIAS) * i32::from(advance) / i32::from(last)
        } else {
            0
        }
    }
}

const MAX_PROMOTION_BIAS: i32 = 90;
const HAND_SET_NODES: u64 = 10_000;

/// A level that knows only material and a few rules of thumb.
const fn hand_set_level(depth: u8, error_margin: i32, careless_percent: u32) -> LevelParams {
    let limits = Limits::depth(depth).and_nodes(HAND_SET_NODES).full_width();
    LevelParams { limits, error_margin, careless_percent, learned: false }
}

const fn learned_level(nodes: u64, error_margin: i32) -> LevelParams {
    LevelParams { limits: Limits::nodes(nodes), error_margin, careless_percent: 0, learned: true }
}

const LEVELS: [LevelParams; 12] = [
    hand_set_level(1, 150, 75),
    hand_set_level(1, 100, 45),
    hand_set_level(2, 80, 25),
    hand_set_level(2, 50, 10),
    hand_set_level(3, 40, 4),
    hand_set_level(4, 30, 1),
    hand_set_level(5, 20, 0),
    learned_level(1_200, 16),
    learned_level(3_500, 10),
    learned_level(14_000, 5),
    learned_level(100_000, 2),
    LevelParams {
        limits: Limits::time(Duration::from_secs(3)).soft_limit().with_contempt(),
        ..learned_level(0, 0)
    },
];

/// A strength from 1 to 12. Only the top one is limited by time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Level(u8);

impl Level {
    /// The lowest level blunders like a beginner. It is the default.
    pub const LOWEST: Level = Level(1);
    /// The top level thinks for up to three seconds and makes no deliberate error.
    pub const TOP: Level = Level(LEVELS.len() as u8);

    /// The level of that number, if there is one.
    pub fn new(number: u8) -> Option<Level> {
        (Self::LOWEST.0..=Self::TOP.0).contains(&number).then_some(Level(number))
    }

    /// The level's number, from 1 to 12.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The next stronger level, or `None` for the top one.
    pub fn next(self) -> Option<Level> {
        Level::new(self.0 + 1)
    }

    #[doc(hidden)]
    pub fn is_learned(self) -> bool {
        LEVELS[usize::from(self.0 - 1)].learned
    }

    pub(crate) fn uses_book(self) -> bool {
        self.0 >= FIRST_LEVEL_WITH_BOOK
    }

    pub(crate) fn params(self, position: &any::Position) -> LevelParams {
        let usual = LEVELS[usize::from(self.0 - 1)];
        let variant = position.variant();
        let (own, others): (Vec<_>, Vec<_>) = position
            .pieces()
            .into_iter()
            .map(|(_, piece)| piece)
            .partition(|piece| piece.side == position.turn());
        let material = |pieces: &[any::Piece]| {
            pieces.len() + pieces.iter().filter(|it| it.role != it.role.unpromoted()).count()
        };
        let plainly_won = others.len() <= FEW_LEFT
            && material(&own) > material(&others) + others.len()
            && !variant.is_giveaway();
        let params = if plainly_won && usual.limits.nodes < FINISHING.limits.nodes {
            FINISHING
        } else {
            usual
        };
        params.suited_to(variant)
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::LOWEST
    }
}
