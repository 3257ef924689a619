pub(crate) mod table;

use crate::movement::{Movement, Priority};
use crate::naming::Naming;
use crate::{Color, Square};
use std::{fmt, hash, str::FromStr};
use table::Row;

/// A set of rules. It displays as its id, and parses from it.
///
/// ```
/// use shashka_rules::Variant;
///
/// let variant: Variant = "international".parse()?;
/// assert_eq!((variant.width(), variant.squares().len()), (10, 50));
/// # Ok::<(), shashka_rules::UnknownVariant>(())
/// ```
#[derive(Clone, Copy)]
pub struct Variant(pub(crate) &'static Row);

impl Variant {
    /// 8×8: men capture both ways, kings fly, and any capture may be chosen.
    pub const RUSSIAN: Variant = Variant(&table::RUSSIAN);
    /// 10×10: the most pieces must be taken.
    pub const INTERNATIONAL: Variant = Variant(&table::INTERNATIONAL);
    /// 8×8: men capture forward only, and kings step.
    pub const ENGLISH: Variant = Variant(&table::ENGLISH);
    /// International moves on 8×8.
    pub const BRAZILIAN: Variant = Variant(&table::BRAZILIAN);
    /// Russian moves, and the player who cannot move wins.
    pub const GIVEAWAY: Variant = Variant(&table::GIVEAWAY);

    /// Every variant, Russian first. The list will grow.
    pub const ALL: &'static [Variant] =
        &[Self::RUSSIAN, Self::INTERNATIONAL, Self::ENGLISH, Self::BRAZILIAN, Self::GIVEAWAY];

    /// A stable name for files and command lines, such as `russian`.
    pub fn id(self) -> &'static str {
        self.0.id
    }

    /// The name in English.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The number of files.
    pub fn width(self) -> u8 {
        self.movement().geometry.width
    }

    /// The number of ranks.
    pub fn height(self) -> u8 {
        self.movement().geometry.height
    }

    /// Who begins.
    pub fn first_mover(self) -> Color {
        self.0.first
    }

    /// Whether the aim is to be left with no move.
    pub fn is_giveaway(self) -> bool {
        self.0.giveaway
    }

    /// Whether a capture must take as many pieces as can be taken.
    pub fn must_take_most(self) -> bool {
        self.movement().priority == Priority::MostPieces
    }

    /// Whether squares have numbers rather than names like `c3`.
    pub fn numbers_squares(self) -> bool {
        self.0.naming != Naming::Algebraic
    }

    /// Every playing square, in the order in which a FEN lists them.
    pub fn squares(self) -> Vec<Square> {
        self.0.naming.order(&self.movement().geometry)
    }

    /// Whether pieces may stand on a square.
    pub fn has_square(self, square: Square) -> bool {
        self.movement().geometry.index_of(square).is_some()
    }

    /// What players of this variant call a square: `c3`, or `32`.
    pub fn square_name(self, square: Square) -> String {
        self.0.naming.name(&self.movement().geometry, square)
    }

    /// The playing square of that name.
    pub fn parse_square(self, name: &str) -> Option<Square> {
        self.0.naming.parse(&self.movement().geometry, name)
    }

    #[inline]
    pub(crate) fn row(self) -> &'static Row {
        self.0
    }

    #[inline]
    pub(crate) fn movement(self) -> &'static Movement {
        &self.0.movement
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::RUSSIAN
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Variant {}

impl hash::Hash for Variant {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

/// No variant has this id.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no variant is called {0:?}; there are {ids}", ids = all_ids())]
pub struct UnknownVariant(String);

fn all_ids() -> String {
    Variant::ALL.iter().map(|variant| variant.id()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(id: &str) -> Result<Self, UnknownVariant> {
        let found = Self::ALL.iter().find(|variant| variant.id().eq_ignore_ascii_case(id));
        found.copied().ok_or_else(|| UnknownVariant(id.to_owned()))
    }
}
