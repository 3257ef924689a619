//! A description of all that a board shows, in squares and routes.

use super::animation::{Animation, Sparks};
use super::hop::Hop;
use super::input::{Input, InputNotice};
use crate::play::{Lineup, MoveEntry, Refusal};
use crate::study::Shape;
use shashka_rules::Square;
use shashka_rules::any::{Route, Side, Variant};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sticker {
    Star,
    Tick,
    Cross,
    Danger,
}

/// The teacher's hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand {
    pub square: Square,
    pub pressing: bool,
    /// Whether it is waiting for the player to touch that square.
    pub waiting: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrow {
    /// One of the engine's choices, with its rank from 0.
    Best(usize, Route),
    Mistake(Route),
    Drawn(Shape),
}

pub struct Scene<'a> {
    /// Pieces slide for as long as this stays the same.
    pub id: u64,
    pub variant: Variant,
    /// The side at the bottom of the board.
    pub near: Side,
    pub lineup: Lineup,
    /// While a hop is in view, the pieces stand as it has them.
    pub hop: Option<&'a Hop>,
    pub glide: Duration,
    pub sparks: Option<Sparks>,
    pub input: &'a Input,
    /// The move that is being entered, while a person may move.
    pub entry: Option<&'a MoveEntry>,
    pub refusal: Option<Refusal>,
    pub notice: Option<InputNotice>,
    /// Whether a square that is not played on can be touched too, as a beginner will try.
    pub takes_any_square: bool,
    /// Whether pieces that must capture are marked before any wrong touch.
    pub guided: bool,
    /// Whether the squares that a piece can go to are marked.
    pub dots: bool,
    pub traces_captures: bool,
    pub coordinates: bool,
    /// Whether what is in view will be taken back.
    pub imagined: bool,
    pub hint: Option<Route>,
    pub last: Option<Route>,
    pub lit: Vec<Square>,
    /// The piece that the teacher has selected.
    pub held: Option<Square>,
    /// Pieces that are ringed as a warning.
    pub alerts: Vec<Square>,
    pub stickers: Vec<(Square, Sticker)>,
    pub hand: Option<Hand>,
    pub arrows: Vec<Arrow>,
}

impl<'a> Scene<'a> {
    /// A board with pieces, coordinates and nothing else.
    pub fn new<Own>(
        (variant, near): (Variant, Side),
        lineup: Lineup,
        input: &'a Input,
        animation: &'a Animation<Own>,
        entry: Option<&'a MoveEntry>,
    ) -> Self {
        Self {
            id: animation.id,
            variant,
            near,
            lineup,
            hop: animation.hop.as_ref(),
            glide: animation.glide,
            sparks: animation.sparks,
            input,
            entry,
            refusal: input.refusal,
            notice: input.notice(entry),
            takes_any_square: false,
            guided: false,
            dots: true,
            traces_captures: false,
            coordinates: true,
            imagined: false,
            hint: None,
            last: None,
            lit: Vec::new(),
            held: None,
            alerts: Vec::new(),
            stickers: Vec::new(),
            hand: None,
            arrows: Vec::new(),
        }
    }
}
