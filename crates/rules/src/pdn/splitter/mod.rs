//! Cuts a file into games of tags and tokens.

mod boundary;
mod builder;
mod preamble;

use super::lexer::{self, Lexeme};
use super::lines::Lines;
use super::prose::{malformed_tag, opens_bracket_comment};
use super::raw_game::RawGame;
use super::remark::{Topic, Warnings, quote};
use super::{MAX_GAME_BYTES, ReadError};
use builder::GameBuilder;

pub struct Splitter<'a> {
    lines: Lines<'a>,
    /// How many bytes of the current line have been read.
    offset: usize,
    after_blank: bool,
    is_stored: bool,
    /// A game that was read early, to see whether the tags before it were only its heading.
    held: Option<Result<Option<RawGame>, ReadError>>,
    /// Warnings about the text that was skipped after the last game.
    pub leftovers: Warnings,
}

impl<'a> Splitter<'a> {
    pub fn new(lines: Lines<'a>, is_stored: bool) -> Self {
        let leftovers = Warnings::default();
        Self { lines, offset: 0, after_blank: false, is_stored, held: None, leftovers }
    }

    pub fn next_game(&mut self) -> Result<Option<RawGame>, ReadError> {
        let Some(game) = self.held.take().unwrap_or_else(|| self.read_game())? else {
            return Ok(None);
        };
        if game.is_only_tags {
            match self.read_game() {
                Ok(Some(mut next)) if game.is_heading_of(&next) => {
                    next.adopt_heading(game);
                    return Ok(Some(next));
                }
                next => self.held = Some(next),
            }
        }
        Ok(Some(game))
    }

    fn read_game(&mut self) -> Result<Option<RawGame>, ReadError> {
        let mut builder = GameBuilder::new(self.is_stored);
        while !self.read_line(&mut builder) {
            if builder.game.bytes > MAX_GAME_BYTES {
                return Err(ReadError::GameTooLong(builder.game.line));
            }
            if builder.comment_end.is_some() {
                builder.game.break_comment(&self.lines.text);
            }
            self.after_blank = self.lines.text.trim().is_empty();
            self.offset = 0;
            builder.touching_move = false;
            match self.lines.advance() {
                Ok(true) => {}
                Ok(false) => break,
                // This game is complete, so it is returned, and the next call gets the error.
                Err(error) if builder.ended_on.is_some() => {
                    self.lines.fail_again(error);
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        let mut game = builder.finish();
        if game.is_game() {
            return Ok(Some(game));
        }
        if let Some(token) = game.tokens.first() {
            let line = token.line;
            let text = game.text(token).to_owned();
            game.warnings.add(Topic::NotPdn, line, &text, || {
                "text that belongs to no game was skipped".into()
            });
        }
        self.leftovers.0.append(&mut game.warnings.0);
        Ok(None)
    }

    /// Reads on to the end of the line. Returns true if the game is complete.
    fn read_line(&mut self, builder: &mut GameBuilder) -> bool {
        let whole = self.lines.text.as_str();
        let mut rest = &whole[self.offset..];
        if self.offset == 0 {
            if builder.ends_before_line(rest, self.after_blank) {
                return true;
            }
            if builder.comment_end.is_none() && !builder.has_body {
                rest = builder.preamble.read_line(&mut builder.game, rest, self.lines.number);
                builder.note_read(whole.len() - rest.len(), &self.lines);
            }
        }
        let unindented = whole.trim_start().len();
        while !rest.is_empty() {
            let after = match builder.comment_end {
                Some(end) => Some(builder.read_comment(rest, end)),
                None => self.read_lexeme(builder, rest, rest.len() >= unindented),
            };
            let Some(after) = after else {
                self.offset = whole.len() - rest.len();
                return true;
            };
            builder.note_read(rest.len() - after.len(), &self.lines);
            rest = after;
        }
        self.offset = whole.len();
        false
    }

    /// Adds the first lexeme of `rest` to the game, and returns the text after it. Returns `None`
    /// if that lexeme begins the next game.
    fn read_lexeme<'t>(
        &self,
        builder: &mut GameBuilder,
        rest: &'t str,
        starts_line: bool,
    ) -> Option<&'t str> {
        let line = self.lines.number;
        let (mut lexeme, mut after) = lexer::next(rest, &mut builder.game.names)?;
        let mut is_malformed_tag = false;
        match lexeme {
            // Half of all lexemes are spaces, and none of the checks below applies to them.
            Lexeme::Space => {
                builder.touching_move = false;
                return Some(after);
            }
            Lexeme::Junk => {
                if starts_line && let Some(tag) = malformed_tag(rest, builder.has_body) {
                    (lexeme, after) = tag;
                    is_malformed_tag = true;
                } else if builder.has_body && opens_bracket_comment(rest) {
                    lexeme = Lexeme::OpenComment;
                    after = &rest[1..];
                    builder.game.warnings.add(Topic::NotPdn, line, rest, || {
                        format!("{} is in square brackets, and was kept as a comment", quote(rest))
                    });
                }
            }
            Lexeme::LineComment(_) if self.is_percentage(builder, rest) => {
                lexeme = Lexeme::Junk;
                after = &rest[1..];
            }
            _ => {}
        }
        let text = &rest[..rest.len() - after.len()];
        let restarts = starts_line && builder.restarts_numbering(text, after, self.after_blank);
        if restarts || builder.ends_before_lexeme(lexeme, line) {
            return None;
        }
        if is_malformed_tag {
            builder.game.warnings.add(Topic::Tag, line, text, || {
                format!("the tag {} lacks a quote or a bracket", quote(text))
            });
        }
        builder.push(lexeme, text, after, line);
        Some(after)
    }

    /// Whether the `%` that begins `rest` is a percent sign, as in "60%", and so starts no comment.
    fn is_percentage(&self, builder: &GameBuilder, rest: &str) -> bool {
        let before = &self.lines.text[..self.lines.text.len() - rest.len()];
        before.ends_with(|it: char| it.is_ascii_digit())
            && !builder.touching_move
            && builder.ended_on.is_none()
    }
}
