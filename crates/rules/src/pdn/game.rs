use super::game_type;
use super::remark::Remark;
use super::sheet::{self, PdnGame};
use super::tags::Tags;
use crate::{Color, Move, Outcome, Plies, Position, Variant, any};

/// One part of a game's body.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// A legal move.
    Move(Move),
    /// Marks such as `!?`, for the move just before.
    Strength(String),
    /// A numeric annotation, such as `$7`.
    Nag(u16),
    /// Words on one line. Text that could not be played is kept as one too.
    Comment(String),
    /// An alternative to the last move before it.
    Variation(Vec<Item>),
    /// Replaces the position.
    Setup(Position),
}

/// Where a game's main line leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// How many turns it has.
    pub plies: Plies,
    /// After the last of them.
    pub position: Position,
    /// The first point at which the rules end the game. People play on past draws.
    pub outcome: Option<Outcome>,
}

/// A game with its tags, comments and variations. It displays as clean PDN 3.0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) tags: Tags,
    pub(super) start: Position,
    pub(super) first_number: u32,
    pub(super) items: Vec<Item>,
    pub(super) warnings: Vec<Remark>,
    pub(super) error: Option<Remark>,
}

impl Game {
    /// The rules that it was read under, with the house rule if a tag asks for that.
    pub fn variant(&self) -> Variant {
        self.start.variant()
    }

    /// Where it begins.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Its body, in order.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Every tag that has a value, in the order in which they are written.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.in_writing_order()
    }

    /// The value of a tag, by its standard name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// Sets a tag; line breaks in its value become spaces. False, and no change, for a name that
    /// PDN does not allow or one that states the rules or the start.
    #[must_use]
    pub fn set_tag(&mut self, name: &str, value: &str) -> bool {
        self.tags.set_free(name, value)
    }

    /// Sets the Result tag in the variant's own spelling. `None` is a draw.
    pub fn set_winner(&mut self, winner: Option<Color>) {
        let score = game_type::score_for(winner, self.variant());
        self.tags.set("Result", game_type::spell(score, self.variant()));
    }

    /// What was guessed or skipped in reading it.
    pub fn warnings(&self) -> &[Remark] {
        &self.warnings
    }

    /// Why it could not be played to its end. The moves before that point stand.
    pub fn error(&self) -> Option<&Remark> {
        self.error.as_ref()
    }

    /// Plays the main line. A set-up on the way starts the draw counters afresh.
    pub fn replay(&self) -> Replay {
        let sheet::Replay { plies, position, outcome } = PdnGame::from(self.clone()).replay();
        let outcome = outcome.map(|any::Outcome { ply, winner, reason }| Outcome {
            ply,
            winner: winner.and_then(any::Side::color),
            reason,
        });
        Replay { plies, position: *position.draughts().unwrap_or(&self.start), outcome }
    }

    /// Puts each comment on one line, as PDN writes it.
    pub(super) fn flatten_comments(items: &mut [Item]) {
        for item in items {
            match item {
                Item::Comment(text) => *text = sheet::export_comment(text),
                Item::Variation(inside) => Self::flatten_comments(inside),
                _ => {}
            }
        }
    }

    pub(super) fn declare_rules_and_start(&mut self) {
        game_type::declare(self.variant(), &mut self.tags);
        self.tags.remove("FEN");
        if self.start != Position::start(self.variant()) {
            self.tags.set("FEN", self.start.fen());
        }
    }
}

/// With its rules, its start and, if the rules have ended it, its result.
impl From<&crate::Game> for Game {
    fn from(played: &crate::Game) -> Self {
        let items = played.history().map(|(_, played)| Item::Move(*played)).collect();
        let (tags, warnings) = Default::default();
        let mut game =
            Game { tags, start: *played.start(), first_number: 1, items, warnings, error: None };
        game.declare_rules_and_start();
        match played.outcome() {
            Some(outcome) => game.set_winner(outcome.winner),
            None => game.tags.set("Result", "*"),
        }
        game
    }
}
