//! Turns lexemes into the tags and tokens of one game.

use super::preamble::Preamble;
use crate::pdn::lexer::{self, Lexeme, Score};
use crate::pdn::lines::Lines;
use crate::pdn::lookalikes;
use crate::pdn::prose::{continues_numbering, starts_with_move};
use crate::pdn::raw_game::{Kind, RawGame};
use crate::pdn::remark::{Topic, quote};
use crate::pdn::squares::Name;

/// The numeric annotation for a forced move, which some files mark with a star.
const FORCED: u16 = 7;

/// The game that is being read.
#[derive(Default)]
pub struct GameBuilder {
    pub game: RawGame,
    pub preamble: Preamble,
    /// Whether moves or their numbers have begun. A tag after that belongs to the next game.
    pub has_body: bool,
    /// The bracket that will close the comment that is being read.
    pub comment_end: Option<char>,
    /// Whether the next lexeme follows a move with no space between them.
    pub touching_move: bool,
    /// The line of the result or `*` that ended the moves. Comments after it are this game's until
    /// a blank line.
    pub ended_on: Option<u64>,
    /// A result inside a variation. It ends the game only if a blank line follows.
    pub doubtful_end: Option<Option<Score>>,
    warned_of_encoding: bool,
    /// The last line that was checked for encoding errors.
    checked_line: u64,
}

impl GameBuilder {
    pub fn new(is_stored: bool) -> Self {
        let mut builder = Self::default();
        builder.game.is_stored = is_stored;
        builder
    }

    /// Records that so many bytes of the current line belong to this game.
    #[inline]
    pub fn note_read(&mut self, bytes: usize, lines: &Lines) {
        let game = &mut self.game;
        game.bytes += bytes;
        if game.line == 0 && (self.has_body || self.comment_end.is_some() || game.is_game()) {
            game.line = lines.number;
        }
        if self.checked_line != lines.number {
            self.checked_line = lines.number;
            self.check_encoding(lines);
        }
    }

    fn check_encoding(&mut self, lines: &Lines) {
        let game = &mut self.game;
        let line = lines.number;
        if game.is_stored || lines.text.is_ascii() {
            return;
        }
        if let Some(guess) = lines.guessed_encoding().filter(|_| !self.warned_of_encoding) {
            game.warnings.add(Topic::GuessedEncoding, line, guess.name(), || {
                format!("the text is not sound Unicode, and was read as {}", guess.name())
            });
            self.warned_of_encoding = true;
        }
        if lines.text.contains(char::REPLACEMENT_CHARACTER) {
            game.warnings.add(Topic::LostLetters, line, lines.text.trim(), || {
                "some letters cannot be read; the file may mix two encodings".into()
            });
        }
    }

    /// Reads an open comment up to its closing bracket, and returns the text after that.
    pub fn read_comment<'t>(&mut self, text: &'t str, end: char) -> &'t str {
        let Some((inside, after)) = text.split_once(end) else {
            self.game.extend_comment(text);
            return "";
        };
        self.game.extend_comment(inside);
        self.comment_end = None;
        after
    }

    /// Ends a comment that lacks its closing bracket.
    pub fn close_comment(&mut self) {
        if let Some(comment) = self.comment_end.take().and(self.game.tokens.last()) {
            let line = comment.line;
            let text = self.game.text(comment).to_owned();
            self.game.warnings.add(Topic::Unclosed, line, &text, || {
                "a comment is not closed, and takes the rest of the game".into()
            });
        }
    }

    pub fn ends_in_star(&self) -> bool {
        self.game
            .tokens
            .last()
            .is_some_and(|last| matches!(last.kind, Kind::Nag(_)) && self.game.text(last) == "*")
    }

    /// Adds a lexeme other than a space. `text` is its own text, and `after` the rest of the line.
    pub fn push(&mut self, lexeme: Lexeme, text: &str, after: &str, line: u64) {
        let game = &mut self.game;
        let touching_move = std::mem::take(&mut self.touching_move);
        let ends_line = || matches!(after.trim_start().as_bytes(), [] | [b'{', ..]);
        if self.doubtful_end.take().is_some() {
            game.warnings
                .add(Topic::NotPdn, line, "", || "a result inside a variation was skipped".into());
        }
        match lexeme {
            Lexeme::Tag(name, value) => {
                game.push_tag(line, name, value);
                self.has_body = false;
            }
            Lexeme::Number => {
                game.push_number(line, text, text[..lexer::count_digits(text)].parse().ok());
                self.has_body = true;
            }
            // Other scoring systems have results that look like moves, such as 4-6.
            Lexeme::Move if ends_line() && game.tags.get("Result") == Some(text) => {
                self.ended_on = Some(line)
            }
            Lexeme::Move | Lexeme::CorrectedMove => {
                if matches!(lexeme, Lexeme::CorrectedMove) {
                    game.warnings.add(Topic::GuessedMove, line, text, || {
                        format!("{text} has a look-alike in place of a letter or a digit")
                    });
                }
                game.push_move(line, text);
                self.has_body = true;
                self.touching_move = true;
            }
            // A score in the middle of the moves is that of the match so far.
            Lexeme::Score(_) if continues_numbering(after, game.numbers) => {
                game.push_junk(line, text)
            }
            Lexeme::Star if touching_move => game.push(Kind::Nag(FORCED), line, text),
            Lexeme::Score(_) | Lexeme::Star
                if game.is_game() && (!game.in_variation() || after.trim_start().is_empty()) =>
            {
                let score = if let Lexeme::Score(score) = lexeme { Some(score) } else { None };
                if game.in_variation() {
                    self.doubtful_end = Some(score);
                } else {
                    game.score = score;
                    self.ended_on = Some(line);
                }
            }
            Lexeme::Strength(marks) => {
                game.push(Kind::Strength, line, marks);
                self.touching_move = touching_move;
            }
            Lexeme::Nag(nag) => game.push(Kind::Nag(nag), line, text),
            Lexeme::OpenComment => {
                game.push_comment(line, "");
                self.comment_end = Some(if text == "[" { ']' } else { '}' });
            }
            Lexeme::LineComment(comment) => {
                if continues_numbering(comment, game.numbers) {
                    game.warnings.add(Topic::NotPdn, line, text, || {
                        format!("% makes a comment of the moves in {}", quote(text))
                    });
                }
                game.push_comment(line, comment);
            }
            Lexeme::OpenVariation
                if game.is_game() && (self.has_body || starts_with_move(after)) =>
            {
                game.open_variation(line);
                self.has_body = true;
            }
            Lexeme::CloseVariation if game.close_variation().is_some() => {}
            Lexeme::Setup(fen) => {
                game.push(Kind::Setup, line, fen);
                self.has_body = true;
            }
            // Skipping a move would make every later one the wrong side's.
            Lexeme::Junk
                if self.has_body && self.ended_on.is_none() && lookalikes::resembles_move(text) =>
            {
                game.names.extend([Name::Unreadable; 2]);
                game.push_move(line, text);
            }
            _ => game.push_junk(line, text),
        }
    }

    pub fn finish(mut self) -> RawGame {
        // With no terminator after it, a star that touches the last move was the terminator.
        if self.ended_on.is_none() && self.ends_in_star() && !self.game.in_variation() {
            self.game.tokens.pop();
        }
        self.close_comment();
        let mut game = self.game;
        self.preamble.set_start(&mut game);
        game.heading.take_if(|_| !game.tags.0.is_empty());
        game.score = game.score.or(game.heading.as_ref().and_then(|heading| heading.score));
        game.is_only_tags = !game.has_play && !self.has_body && self.ended_on.is_none();
        while let Some(line) = game.close_variation() {
            game.warnings.add(Topic::Unclosed, line, "(", || "a variation is not closed".into());
        }
        game
    }
}
