//! A game as tags and tokens, before any rules are known.

use super::heading::Heading;
use super::lexer::Score;
use super::remark::{Remark, Topic, Warnings, quote};
use super::squares::Name;
use super::tags::{self, Tags};
use super::{MAX_NESTING, comment, game_type};
use crate::Color;
use std::ops::Range;

/// Tags beyond this number are kept as comments.
const MAX_TAGS: usize = 200;
/// A line of this many characters is taken to have been wrapped by the program that wrote it.
const WRAPPED_LINE: usize = 60;

#[derive(Clone, Debug)]
pub enum Kind {
    Move(Range<usize>),
    /// A move number is kept only in a variation, which may turn out to be prose.
    Number,
    Strength,
    Nag(u16),
    Comment,
    /// The variation holds this many of the tokens that follow.
    Variation(usize),
    Setup,
    Junk,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub line: u64,
    text: Range<usize>,
}

#[derive(Default)]
pub struct RawGame {
    pub line: u64,
    pub tags: Tags,
    pub tokens: Vec<Token>,
    pub names: Vec<Name>,
    /// The move numbers of the main line's first move and of its latest.
    pub numbers: Option<(u32, u32)>,
    pub score: Option<Score>,
    /// The side whose score the result gives first, where the game's tags show that.
    pub first_in_result: Option<Color>,
    /// The FEN of a position that was given without a tag.
    pub loose_position: Option<String>,
    /// The players and the result, where a line above the moves gives them in place of tags.
    pub heading: Option<Heading>,
    /// Shashka itself stored the game, so its comments and its position are taken as they are.
    pub is_stored: bool,
    pub warnings: Warnings,
    pub error: Option<Remark>,
    pub bytes: usize,
    pub has_play: bool,
    /// The game has neither moves nor a terminator.
    pub is_only_tags: bool,
    text: String,
    names_used: usize,
    moves_since_number: usize,
    /// The variations that are not yet closed.
    open: Vec<usize>,
}

impl RawGame {
    pub fn text(&self, token: &Token) -> &str {
        &self.text[token.text.clone()]
    }

    /// Returns the starting position, unless that is the variant's usual start.
    pub fn fen(&self) -> Option<&str> {
        let tagged = self.tags.get("FEN").filter(|&fen| fen != "?");
        tagged.or(self.loose_position.as_deref()).or_else(|| game_type::implied_start(&self.tags))
    }

    /// Joins tokens that cannot be played into the text of a comment.
    pub fn as_comment(&self, tokens: &[Token]) -> String {
        let mut words = Vec::new();
        let mut closing = Vec::new();
        for (place, token) in tokens.iter().enumerate() {
            words.push(self.text(token));
            if let Kind::Variation(length) = token.kind {
                closing.push(place + length);
            }
            while closing.pop_if(|end| *end == place).is_some() {
                words.push(")");
            }
        }
        words.retain(|word| !word.is_empty());
        comment::tidy(&words.join(" "))
    }

    pub fn is_game(&self) -> bool {
        self.has_play || !self.tags.0.is_empty() || self.loose_position.is_some()
    }

    pub fn in_variation(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn push(&mut self, kind: Kind, line: u64, text: &str) {
        self.has_play |= matches!(kind, Kind::Move(_) | Kind::Setup);
        let start = self.text.len();
        self.text.push_str(text);
        self.tokens.push(Token { kind, line, text: start..self.text.len() });
    }

    /// Adds a move, whose squares are the names appended since the last move.
    pub fn push_move(&mut self, line: u64, text: &str) {
        let start = std::mem::replace(&mut self.names_used, self.names.len());
        self.moves_since_number += usize::from(!self.in_variation());
        self.push(Kind::Move(start..self.names.len()), line, text);
    }

    pub fn push_number(&mut self, line: u64, text: &str, number: Option<u32>) {
        match (number, self.numbers) {
            _ if self.in_variation() => self.push(Kind::Number, line, text),
            (Some(number), None) => {
                self.numbers = Some((if self.names_used == 0 { number } else { 1 }, number))
            }
            (Some(number), Some((first, last))) => {
                let repeats = number == last
                    && self.moves_since_number >= 2
                    && text.matches('.').count() == 1;
                if repeats || number.checked_sub(last).is_none_or(|step| step > 1) {
                    self.warnings.add(Topic::Numbering, line, text, || {
                        format!("move {number} follows move {last}")
                    });
                }
                self.numbers = Some((first, number));
            }
            (None, _) => return,
        }
        if !self.in_variation() {
            self.moves_since_number = 0;
        }
    }

    pub fn push_comment(&mut self, line: u64, text: &str) {
        self.push(Kind::Comment, line, "");
        self.extend_comment(text);
    }

    /// Comments keep their words, with single spaces between them.
    pub fn extend_comment(&mut self, text: &str) {
        let Some(token) = self.tokens.last_mut() else { return };
        if self.is_stored {
            self.text.push_str(&comment::unescape(text));
        } else {
            let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
            for word in words.filter(|word| !word.is_empty()) {
                if self.text.len() > token.text.start && !self.text.ends_with('\n') {
                    self.text.push(' ');
                }
                self.text.push_str(word);
            }
        }
        token.text.end = self.text.len();
    }

    /// A line of the file ends inside a comment. The break is kept, unless the line is so long
    /// that its writer only wrapped it.
    pub fn break_comment(&mut self, line: &str) {
        if line.chars().count() < WRAPPED_LINE {
            self.text.push('\n');
        }
    }

    pub fn push_tag(&mut self, line: u64, name: &str, value: &str) {
        if self.tags.0.is_empty() {
            // Tags say who played, so a title above them is the file's and not this game's.
            self.tokens.retain(|token| !matches!(token.kind, Kind::Junk));
        }
        let standard = tags::standard_name(name);
        let value = tags::unescape(value);
        let earlier = standard.as_ref().and_then(|name| self.tags.get(name));
        match standard {
            Some(_) if earlier == Some(&value) => {}
            Some(name) if earlier.is_none() && self.tags.0.len() < MAX_TAGS => {
                self.tags.0.push((name, value))
            }
            _ => {
                self.warnings.add(Topic::Tag, line, name, || {
                    format!("a repeated or odd tag, {}, was kept as a comment", quote(name))
                });
                self.push_comment(line, &format!("{name}: {value}"));
            }
        }
    }

    /// Whether these tags, with no moves, are only the first part of the next game's tags.
    pub fn is_heading_of(&self, next: &RawGame) -> bool {
        let names_players =
            ["White", "Black", "P1"].iter().any(|name| self.tags.get(name).is_some());
        let agrees =
            |(name, value): &(String, String)| next.tags.get(name).is_none_or(|it| it == value);
        next.has_play
            && (names_players || self.tags.get("Result").or(self.fen()).is_none())
            && self.tags.0.iter().skip(1).all(agrees)
    }

    /// Takes in the tags of a heading that was read as a game of its own.
    pub fn adopt_heading(&mut self, mut heading: RawGame) {
        let later_tags = std::mem::replace(&mut self.tags, std::mem::take(&mut heading.tags));
        let body = std::mem::take(&mut self.tokens);
        for token in &heading.tokens {
            self.push_comment(token.line, heading.text(token));
        }
        self.warnings.0.splice(..0, heading.warnings.0);
        for (name, value) in later_tags.0 {
            self.push_tag(self.line, &name, &value.replace('\\', "\\\\"));
        }
        self.tokens.extend(body);
        self.line = heading.line;
    }

    pub fn open_variation(&mut self, line: u64) {
        if self.open.len() == MAX_NESTING && self.error.is_none() {
            let text = format!("variations are nested more than {MAX_NESTING} deep");
            self.error = Some(Remark::new(line, text));
        }
        self.open.push(self.tokens.len());
        self.push(Kind::Variation(0), line, "(");
    }

    /// Closes the innermost open variation, if there is one, and returns the line that it was
    /// opened on.
    pub fn close_variation(&mut self) -> Option<u64> {
        let start = self.open.pop()?;
        self.tokens[start].kind = Kind::Variation(self.tokens.len() - start - 1);
        Some(self.tokens[start].line)
    }

    /// Words and marks of evaluation are kept, to become a comment. Stray signs are not.
    pub fn push_junk(&mut self, line: u64, text: &str) {
        self.warnings.add(Topic::NotPdn, line, text, || format!("{} is not PDN", quote(text)));
        let means_something = |letter: char| letter.is_alphanumeric() || "+=±∓∞".contains(letter);
        if text.contains(means_something) && text != "[Empty]" {
            self.push_comment(line, text);
            if let Some(token) = self.tokens.last_mut() {
                token.kind = Kind::Junk;
            }
        }
    }
}
