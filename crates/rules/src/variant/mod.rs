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
pub struct Variant {
    row: &'static Row,
    captures_optional: bool,
}

impl Variant {
    const fn of(row: &'static Row) -> Self {
        Self { row, captures_optional: false }
    }

    /// The same rules with or without the house rule that a capture may be declined. One that is
    /// begun must still be finished, and must still rank highest. The id stays the same.
    pub const fn with_captures_optional(self, captures_optional: bool) -> Self {
        Self { captures_optional, ..self }
    }

    /// Whether a capture may be declined.
    #[inline]
    pub fn captures_optional(self) -> bool {
        self.captures_optional
    }

    /// A stable name for files and command lines, such as `russian`.
    pub fn id(self) -> &'static str {
        self.row.id
    }

    /// The name in English.
    pub fn name(self) -> &'static str {
        self.row.name
    }

    /// The number of files.
    pub fn width(self) -> u8 {
        self.movement().geometry.width
    }

    /// The number of ranks.
    pub fn height(self) -> u8 {
        self.movement().geometry.height
    }

    /// The side that moves first.
    pub fn first_mover(self) -> Color {
        self.row.first
    }

    /// Whether the aim is to be left with no move.
    pub fn is_giveaway(self) -> bool {
        self.row.giveaway
    }

    /// Whether a king moves any distance.
    pub fn kings_fly(self) -> bool {
        self.movement().kings_fly
    }

    /// Whether a capture must take as many pieces as can be taken.
    pub fn must_take_most(self) -> bool {
        self.movement().priority.first() == Some(&Priority::MostPieces)
    }

    /// Whether a capture must take the greatest value, a king being just under two men.
    pub fn must_take_greatest_value(self) -> bool {
        self.movement().priority.contains(&Priority::GreatestValue)
    }

    /// Whether a king must capture rather than a man, where no earlier rule decides.
    pub fn kings_capture_first(self) -> bool {
        self.movement().priority.contains(&Priority::ByKing)
    }

    /// Whether each victim is lifted as it is jumped, rather than when the move ends.
    pub fn removes_at_once(self) -> bool {
        self.movement().removes_at_once
    }

    /// Whether only the squares of one colour are played on.
    pub fn is_chequered(self) -> bool {
        self.movement().geometry.is_chequered()
    }

    /// Whether the playing squares are by custom drawn light.
    pub fn plays_on_light_squares(self) -> bool {
        self.row.light_squares
    }

    /// Whether squares have numbers rather than names like `c3`.
    pub fn numbers_squares(self) -> bool {
        self.row.naming != Naming::Algebraic
    }

    /// Every playing square, in the order in which a FEN lists them.
    pub fn squares(self) -> Vec<Square> {
        self.row.naming.order(&self.movement().geometry)
    }

    /// Whether pieces may stand on a square.
    pub fn has_square(self, square: Square) -> bool {
        self.movement().geometry.index_of(square).is_some()
    }

    /// What players of this variant call a square: `c3`, or `32`.
    pub fn square_name(self, square: Square) -> String {
        self.row.naming.name(&self.movement().geometry, square)
    }

    /// The playing square of that name.
    pub fn parse_square(self, name: &str) -> Option<Square> {
        self.row.naming.parse(&self.movement().geometry, name)
    }

    #[inline]
    pub(crate) fn row(self) -> &'static Row {
        self.row
    }

    #[inline]
    pub(crate) fn movement(self) -> &'static Movement {
        &self.row.movement
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::RUSSIAN
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.captures_optional == other.captures_optional
            && (std::ptr::eq(self.row, other.row) || self.id() == other.id())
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
