use super::{Role, Side};
use crate::lined::{Book, Rules};
use crate::{Color, Square};
use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    Draughts(crate::Variant),
    Lined(Rules),
}

/// How a board's squares lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// By file and rank.
    Grid,
    /// Three sectors of four ranks, clockwise.
    Hexagon,
}

impl Variant {
    pub const THREE_PLAYER: Variant = Variant::Lined(Rules::ThreePlayer);
    pub const SHATRA: Variant = Variant::Lined(Rules::Shatra);

    pub fn all() -> impl Iterator<Item = Variant> + Clone {
        let draughts = crate::Variant::ALL.iter().copied().map(Variant::Draughts);
        draughts.chain(Rules::ALL.map(Variant::Lined))
    }

    /// For what only draughts for two has: lessons, the coach, analysis and the editor.
    pub fn draughts(self) -> Option<crate::Variant> {
        self.ask(Some, |_| None)
    }

    pub fn id(self) -> &'static str {
        self.ask(|it| it.id(), |book| book.id)
    }

    pub fn name(self) -> &'static str {
        self.ask(|it| it.name(), |book| book.name)
    }

    pub fn shape(self) -> Shape {
        self.ask(|_| Shape::Grid, |book| book.shape)
    }

    pub fn width(self) -> u8 {
        self.ask(|it| it.width(), |book| book.width)
    }

    pub fn height(self) -> u8 {
        self.ask(|it| it.height(), |book| book.height)
    }

    /// In the order of their turns.
    pub fn sides(self) -> &'static [Side] {
        let in_order = |it: crate::Variant| match it.first_mover() {
            Color::White => &[Side::White, Side::Black][..],
            Color::Black => &[Side::Black, Side::White],
        };
        self.ask(in_order, |book| book.sides)
    }

    /// The others, beginning with the one who moves next.
    pub fn sides_after(self, side: Side) -> impl Iterator<Item = Side> + Clone {
        let all = self.sides().iter().copied().cycle();
        all.skip(self.turn_order(side) + 1).take(self.sides().len() - 1)
    }

    /// From 0 for the side that begins.
    pub fn turn_order(self, side: Side) -> usize {
        self.sides().iter().position(|&other| other == side).unwrap_or(0)
    }

    pub fn first_mover(self) -> Side {
        self.sides()[0]
    }

    /// What most pieces are at the start.
    pub fn common_role(self) -> Role {
        self.ask(|_| Role::Man, |book| book.roles[0])
    }

    /// Only draughts for two has this house rule.
    pub fn with_captures_optional(self, optional: bool) -> Self {
        self.ask(|it| it.with_captures_optional(optional).into(), |_| self)
    }

    pub fn captures_optional(self) -> bool {
        self.ask(|it| it.captures_optional(), |_| false)
    }

    pub fn is_giveaway(self) -> bool {
        self.ask(|it| it.is_giveaway(), |_| false)
    }

    pub fn removes_at_once(self) -> bool {
        self.ask(|it| it.removes_at_once(), |_| false)
    }

    pub fn is_chequered(self) -> bool {
        self.ask(|it| it.is_chequered(), |book| book.shape == Shape::Hexagon)
    }

    pub fn plays_on_light_squares(self) -> bool {
        self.ask(|it| it.plays_on_light_squares(), |_| false)
    }

    pub fn numbers_squares(self) -> bool {
        self.ask(|it| it.numbers_squares(), |book| book.shape == Shape::Grid)
    }

    /// Every playing square.
    pub fn squares(self) -> Vec<Square> {
        self.ask(|it| it.squares(), |book| (0..book.cells).map(book.square).collect())
    }

    /// Whether pieces may stand there.
    pub fn has_square(self, square: Square) -> bool {
        self.ask(|it| it.has_square(square), |book| book.cell(square).is_some())
    }

    /// Whether the board has nothing there, not even an unused square.
    pub fn is_hole(self, square: Square) -> bool {
        let cut_out = |it: crate::Variant| it.row().holes.iter().any(|hole| hole.has(square));
        self.ask(cut_out, |_| !self.is_chequered() && !self.has_square(square))
    }

    pub fn square_name(self, square: Square) -> String {
        let named = |book: &Book| book.cell(square).map_or(square.to_string(), book.cell_name);
        self.ask(|it| it.square_name(square), named)
    }

    pub fn parse_square(self, name: &str) -> Option<Square> {
        self.ask(|it| it.parse_square(name), |book| book.parse_cell(name).map(book.square))
    }

    fn ask<T>(
        self,
        draughts: impl FnOnce(crate::Variant) -> T,
        lined: impl FnOnce(&'static Book) -> T,
    ) -> T {
        match self {
            Variant::Draughts(variant) => draughts(variant),
            Variant::Lined(rules) => lined(rules.book()),
        }
    }
}

impl Default for Variant {
    fn default() -> Self {
        crate::Variant::default().into()
    }
}

impl From<crate::Variant> for Variant {
    fn from(variant: crate::Variant) -> Self {
        Variant::Draughts(variant)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no variant is called {0:?}; there are {ids}", ids = all_ids())]
pub struct UnknownVariant(String);

fn all_ids() -> String {
    Variant::all().map(Variant::id).collect::<Vec<_>>().join(", ")
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(id: &str) -> Result<Self, UnknownVariant> {
        let found = Self::all().find(|variant| variant.id().eq_ignore_ascii_case(id));
        found.ok_or_else(|| UnknownVariant(id.to_owned()))
    }
}
