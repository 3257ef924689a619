use crate::graph_board::{Role, Rules, Ruleset, Shape};
use crate::side::Side;
use crate::{Color, Square};
use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    Draughts(crate::Variant),
    GraphBoard(Rules),
}

impl Variant {
    pub const THREE_PLAYER: Variant = Variant::GraphBoard(Rules::ThreePlayer);
    pub const SHATRA: Variant = Variant::GraphBoard(Rules::Shatra);

    pub fn all() -> impl Iterator<Item = Variant> + Clone {
        let draughts = crate::Variant::ALL.iter().copied().map(Variant::Draughts);
        draughts.chain(Rules::ALL.map(Variant::GraphBoard))
    }

    /// For what only draughts for two has: lessons, the coach, analysis and the editor.
    pub fn draughts(self) -> Option<crate::Variant> {
        self.ask(Some, |_| None)
    }

    pub fn id(self) -> &'static str {
        self.ask(|it| it.id(), |ruleset| ruleset.id)
    }

    pub fn name(self) -> &'static str {
        self.ask(|it| it.name(), |ruleset| ruleset.name)
    }

    pub fn shape(self) -> Shape {
        self.ask(|_| Shape::Grid, |ruleset| ruleset.shape)
    }

    pub fn width(self) -> u8 {
        self.ask(|it| it.width(), |ruleset| ruleset.width)
    }

    pub fn height(self) -> u8 {
        self.ask(|it| it.height(), |ruleset| ruleset.height)
    }

    /// In the order of their turns.
    pub fn sides(self) -> &'static [Side] {
        let in_order = |it: crate::Variant| match it.first_mover() {
            Color::White => &[Side::White, Side::Black][..],
            Color::Black => &[Side::Black, Side::White],
        };
        self.ask(in_order, |ruleset| ruleset.sides)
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
        self.ask(|_| Role::Man, |ruleset| ruleset.roles[0])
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
        self.ask(|it| it.is_chequered(), |ruleset| ruleset.shape == Shape::Hexagon)
    }

    pub fn plays_on_light_squares(self) -> bool {
        self.ask(|it| it.plays_on_light_squares(), |_| false)
    }

    pub fn numbers_squares(self) -> bool {
        self.ask(|it| it.numbers_squares(), |ruleset| ruleset.shape == Shape::Grid)
    }

    /// Every playing square.
    pub fn squares(self) -> Vec<Square> {
        self.ask(|it| it.squares(), |ruleset| (0..ruleset.cells).map(ruleset.square).collect())
    }

    /// Whether pieces may stand there.
    pub fn has_square(self, square: Square) -> bool {
        self.ask(|it| it.has_square(square), |ruleset| ruleset.cell(square).is_some())
    }

    /// Whether the board has nothing there, not even an unused square.
    pub fn is_hole(self, square: Square) -> bool {
        let cut_out = |it: crate::Variant| it.row().holes.iter().any(|hole| hole.has(square));
        self.ask(cut_out, |_| !self.is_chequered() && !self.has_square(square))
    }

    pub fn square_name(self, square: Square) -> String {
        let named =
            |ruleset: &Ruleset| ruleset.cell(square).map_or(square.to_string(), ruleset.cell_name);
        self.ask(|it| it.square_name(square), named)
    }

    pub fn parse_square(self, name: &str) -> Option<Square> {
        self.ask(|it| it.parse_square(name), |ruleset| ruleset.parse_cell(name).map(ruleset.square))
    }

    fn ask<T>(
        self,
        draughts: impl FnOnce(crate::Variant) -> T,
        graph_board: impl FnOnce(&'static Ruleset) -> T,
    ) -> T {
        match self {
            Variant::Draughts(variant) => draughts(variant),
            Variant::GraphBoard(rules) => graph_board(rules.ruleset()),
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
