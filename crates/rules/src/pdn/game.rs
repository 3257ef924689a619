use super::remark::Remark;
use super::tags::{self, Tags};
use super::{MAX_NESTING, game_type};
use crate::{Color, Move, Outcome, Plies, Position, Variant};

const USUAL_PLIES: usize = 256;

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

impl Item {
    /// A comment as PDN can hold it: on one line, and with no closing brace to end it early.
    pub fn comment(text: &str) -> Self {
        let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        Item::Comment(words.join(" ").replace('}', ")"))
    }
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

    /// Replaces its body. False, and no change, if that could not be written and read again: for
    /// an illegal move, say, or a comment that [`Item::comment`] would change.
    #[must_use]
    pub fn set_items(&mut self, items: Vec<Item>) -> bool {
        let sound = is_sound(self.start, &items, MAX_NESTING);
        if sound {
            self.items = items;
        }
        sound
    }

    /// The number of its first move.
    pub fn first_number(&self) -> u32 {
        self.first_number
    }

    /// Every tag that has a value, in the order in which they are written.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags
            .in_writing_order()
            .into_iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of a tag, by its standard name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// Sets a tag; line breaks in its value become spaces. False, and no change, for a name that
    /// PDN does not allow or one that states the rules or the start.
    #[must_use]
    pub fn set_tag(&mut self, name: &str, value: &str) -> bool {
        let is_free =
            |name: &String| !["GameType", "Variant", "Captures", "FEN"].contains(&name.as_str());
        let Some(name) = tags::standard_name(name).filter(is_free) else { return false };
        self.tags.set(&name, tags::one_line(value.trim().into()));
        true
    }

    /// Sets the Result tag in the variant's own spelling. `None` is a draw.
    pub fn set_winner(&mut self, winner: Option<Color>) {
        let score = game_type::score_for(winner, self.variant());
        self.tags.set("Result", game_type::spell(score, self.variant()));
    }

    /// What the Result tag says, if it names a winner or, with `Some(None)`, a draw.
    pub fn winner(&self) -> Option<Option<Color>> {
        let score = tags::score(self.tag("Result")?)?;
        let mut winners = [Some(Color::White), Some(Color::Black), None].into_iter();
        winners.find(|&winner| game_type::score_for(winner, self.variant()) == score)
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
        let (mut game, mut earlier, mut outcome) = (crate::Game::new(self.start), 0, None);
        game.reserve(self.items.len().min(USUAL_PLIES));
        let counted = |game: &crate::Game, earlier: u32| {
            game.outcome().map(|end| Outcome { ply: Plies(end.ply.0 + earlier), ..end })
        };
        for item in &self.items {
            match item {
                Item::Move(played) => game.play_unchecked(played),
                Item::Setup(position) => {
                    outcome = outcome.or(counted(&game, earlier));
                    earlier += game.plies().0;
                    game = crate::Game::new(*position);
                }
                _ => {}
            }
        }
        let outcome = outcome.or(counted(&game, earlier));
        Replay { plies: Plies(earlier + game.plies().0), position: *game.position(), outcome }
    }

    pub(super) fn declare_rules_and_start(&mut self) {
        game_type::declare(self.variant(), &mut self.tags);
        self.tags.remove("FEN");
        if self.start != Position::start(self.variant()) {
            self.tags.set("FEN", self.start.fen());
        }
    }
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
            Item::Comment(text) => Item::comment(text) == *item,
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
