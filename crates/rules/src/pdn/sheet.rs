//! A game of any kind as it is written down, which can also be edited.

use super::lexer::Score;
use super::remark::Remark;
use super::tags::Tags;
use super::{MAX_NESTING, game_type};
use crate::Plies;
use crate::any::{Game, Move, Outcome, Position, Side, Variant};

const USUAL_PLIES: usize = 256;

/// As [`super::Item`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Move(Move),
    Strength(String),
    Nag(u16),
    Comment(String),
    Variation(Vec<Item>),
    Setup(Position),
}

impl Item {
    pub fn comment(text: &str) -> Self {
        Item::Comment(tidy_comment(text))
    }
}

/// In stored text these stand for a line break and a closing brace. A tidy comment has neither.
const STORED_BREAK: &str = "\u{2028}";
const STORED_BRACE: &str = "\u{1D}";

/// With single spaces between its words, and no empty line at either end.
pub(super) fn tidy_comment(text: &str) -> String {
    let lines: Vec<String> = text.lines().map(single_spaced).collect();
    lines.join("\n").trim().into()
}

/// As PDN can hold it: on one line, and with no closing brace to end it early.
pub(super) fn export_comment(text: &str) -> String {
    single_spaced(text).replace('}', ")")
}

pub(super) fn escape_comment(text: &str) -> String {
    text.replace('\n', STORED_BREAK).replace('}', STORED_BRACE)
}

pub(super) fn unescape_comment(text: &str) -> String {
    text.replace(STORED_BREAK, "\n").replace(STORED_BRACE, "}")
}

fn single_spaced(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl From<super::Item> for Item {
    fn from(item: super::Item) -> Self {
        match item {
            super::Item::Move(played) => Item::Move(played.into()),
            super::Item::Strength(marks) => Item::Strength(marks),
            super::Item::Nag(nag) => Item::Nag(nag),
            super::Item::Comment(text) => Item::Comment(text),
            super::Item::Variation(items) => {
                Item::Variation(items.into_iter().map(Item::from).collect())
            }
            super::Item::Setup(position) => Item::Setup(position.into()),
        }
    }
}

/// As [`super::Replay`].
pub struct Replay {
    pub plies: Plies,
    pub position: Position,
    pub outcome: Option<Outcome>,
}

/// As [`super::Game`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PdnGame {
    pub(super) tags: Tags,
    pub(super) start: Position,
    pub(super) first_number: u32,
    pub(super) items: Vec<Item>,
    pub(super) warnings: Vec<Remark>,
    pub(super) error: Option<Remark>,
}

impl PdnGame {
    /// Reads what [`PdnGame::to_stored`] wrote, or clean PDN that an earlier release stored.
    pub fn from_stored(text: &str) -> Option<Self> {
        super::Reader::stored(text).any_games().next()?.ok()
    }

    pub fn variant(&self) -> Variant {
        self.start.variant()
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Of its first move.
    pub fn first_number(&self) -> u32 {
        self.first_number
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// False, and no change, if that could not be written and read again: for an illegal move,
    /// say, or a comment that [`Item::comment`] would change.
    #[must_use]
    pub fn set_items(&mut self, items: Vec<Item>) -> bool {
        let sound = is_sound(self.start, &items, MAX_NESTING);
        if sound {
            self.items = items;
        }
        sound
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    #[must_use]
    pub fn set_tag(&mut self, name: &str, value: &str) -> bool {
        self.tags.set_free(name, value)
    }

    /// `None` is a draw. A lined game has a figure for each side in turn, as in `1/2-0-1/2`.
    pub fn set_winner(&mut self, winner: Option<Side>) {
        let result = self.result(winner);
        self.tags.set("Result", result);
    }

    /// What the Result tag says, if it names a winner or, with `Some(None)`, a draw.
    pub fn winner(&self) -> Option<Option<Side>> {
        let (variant, result) = (self.variant(), self.tag("Result")?);
        let written = match super::lexer::whole_score(result) {
            Some(score) => spell(score, variant),
            None => result,
        };
        let winners = variant.sides().iter().copied().map(Some);
        winners.chain([None]).find(|&winner| self.result(winner) == written)
    }

    pub fn warnings(&self) -> &[Remark] {
        &self.warnings
    }

    pub fn error(&self) -> Option<&Remark> {
        self.error.as_ref()
    }

    /// Plays the main line. A set-up on the way starts the draw counters afresh.
    pub fn replay(&self) -> Replay {
        let (mut game, mut earlier, mut outcome) = (Game::new(self.start), 0, None);
        game.reserve(self.items.len().min(USUAL_PLIES));
        let counted = |game: &Game, earlier: u32| {
            game.outcome().map(|end| Outcome { ply: Plies(end.ply.0 + earlier), ..end })
        };
        for item in &self.items {
            match item {
                Item::Move(played) => game.play_unchecked(played),
                Item::Setup(position) => {
                    outcome = outcome.or(counted(&game, earlier));
                    earlier += game.plies().0;
                    game = Game::new(*position);
                }
                _ => {}
            }
        }
        let outcome = outcome.or(counted(&game, earlier));
        Replay { plies: Plies(earlier + game.plies().0), position: *game.position(), outcome }
    }

    pub(super) fn declare_rules_and_start(&mut self) {
        match self.variant() {
            Variant::Draughts(variant) => game_type::declare(variant, &mut self.tags),
            graph_board => {
                self.tags.remove("GameType");
                self.tags.set("Variant", graph_board.id());
            }
        }
        self.tags.remove("FEN");
        if self.start != Position::start(self.variant()) {
            self.tags.set("FEN", self.start.fen());
        }
    }

    fn result(&self, winner: Option<Side>) -> String {
        if let Variant::Draughts(variant) = self.variant() {
            let score = game_type::score_for(winner.and_then(Side::color), variant);
            return game_type::spell(score, variant).into();
        }
        let last = self.replay().position;
        let figure = |&side: &Side| match winner {
            None if last.count(side) > 0 => "1/2",
            _ if winner == Some(side) => "1",
            _ => "0",
        };
        self.variant().sides().iter().map(figure).collect::<Vec<_>>().join("-")
    }
}

pub(super) fn spell(score: Score, variant: Variant) -> &'static str {
    game_type::spell(score, variant.draughts().unwrap_or_default())
}

fn is_sound(mut now: Position, items: &[Item], nesting_left: usize) -> bool {
    let (mut before, mut follows_move) = (None, false);
    items.iter().all(|item| {
        let after_move = std::mem::replace(&mut follows_move, matches!(item, Item::Move(_)));
        match item {
            Item::Move(played) => now
                .play(played)
                .map(|next| before = Some(std::mem::replace(&mut now, next)))
                .is_ok(),
            Item::Strength(marks) => {
                after_move && !marks.is_empty() && marks.chars().all(|mark| "!?".contains(mark))
            }
            Item::Nag(_) => true,
            Item::Comment(text) => tidy_comment(text) == *text,
            Item::Variation(inside) => {
                nesting_left > 0
                    && inside.iter().any(|item| matches!(item, Item::Move(_)))
                    && before.is_some_and(|before| is_sound(before, inside, nesting_left - 1))
            }
            Item::Setup(position) => {
                before = None;
                std::mem::replace(&mut now, *position).variant() == position.variant()
            }
        }
    })
}

impl From<super::Game> for PdnGame {
    fn from(
        super::Game { tags, start, first_number, items, warnings, error }: super::Game,
    ) -> Self {
        let items = items.into_iter().map(Item::from).collect();
        Self { tags, start: start.into(), first_number, items, warnings, error }
    }
}

/// With its rules, its start and, if the rules have ended it, its result.
impl From<&Game> for PdnGame {
    fn from(played: &Game) -> Self {
        let items = played.history().map(|(_, played)| Item::Move(*played)).collect();
        let (tags, warnings) = Default::default();
        let mut sheet =
            PdnGame { tags, start: *played.start(), first_number: 1, items, warnings, error: None };
        sheet.declare_rules_and_start();
        match played.outcome() {
            Some(outcome) => sheet.set_winner(outcome.winner),
            None => sheet.tags.set("Result", "*"),
        }
        sheet
    }
}
