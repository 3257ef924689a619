//! Cuts a file into games of tags and tokens, before any rules are known.

use super::lexer::{self, Lexeme, Score};
use super::lines::Lines;
use super::remark::{Remark, Warnings, quote};
use super::squares::Name;
use super::tags::{self, Tags};
use super::{MAX_GAME_BYTES, MAX_NESTING, ReadError};
use std::ops::Range;

#[derive(Clone, Debug)]
pub enum Kind {
    Move(Range<usize>),
    /// Kept only in variations, which may turn out to be prose.
    Number,
    Strength,
    Nag(u16),
    Comment,
    /// It holds this many of the tokens that follow.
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
    pub score: Option<Score>,
    pub warnings: Warnings,
    pub error: Option<Remark>,
    pub bytes: usize,
    text: String,
    names_used: usize,
    /// Whether moves or their numbers have begun, so that a tag belongs to the next game.
    has_body: bool,
    /// The variations that are not yet closed.
    open: Vec<usize>,
    told_of_encoding: bool,
}

impl RawGame {
    pub fn text(&self, token: &Token) -> &str {
        &self.text[token.text.clone()]
    }

    fn is_game(&self) -> bool {
        !self.tags.0.is_empty()
            || self.tokens.iter().any(|token| matches!(token.kind, Kind::Move(_) | Kind::Setup))
    }

    fn push(&mut self, kind: Kind, line: u64, text: &str) {
        let start = self.text.len();
        self.text.push_str(text);
        self.tokens.push(Token { kind, line, text: start..self.text.len() });
    }

    /// Comments keep their words, with single spaces between them.
    fn extend_comment(&mut self, text: &str) {
        let Some(comment) = self.tokens.last_mut() else { return };
        for word in text.split(|letter: char| letter.is_whitespace() || letter.is_control()) {
            if !word.is_empty() {
                self.text.push_str(if self.text.len() > comment.text.start { " " } else { "" });
                self.text.push_str(word);
            }
        }
        comment.text.end = self.text.len();
    }

    fn close_variation(&mut self) -> bool {
        let Some(start) = self.open.pop() else { return false };
        self.tokens[start].kind = Kind::Variation(self.tokens.len() - start - 1);
        true
    }

    fn skip(&mut self, line: u64, text: &str) {
        self.warnings.add(line, || format!("{} is not PDN, and was skipped", quote(text)));
        if self.has_body && text.contains(char::is_alphanumeric) && !text.starts_with('[') {
            self.push(Kind::Junk, line, text);
        }
    }
}

pub struct Splitter<'a> {
    lines: Lines<'a>,
    /// How much of the current line has been read.
    offset: usize,
    after_blank: bool,
    /// What was skipped after the last game.
    pub leftovers: Warnings,
}

#[derive(Default)]
struct State {
    in_comment: bool,
    /// The terminator has been read. Comments on its line are still this game's.
    ended: bool,
    touching_move: bool,
}

impl<'a> Splitter<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, offset: 0, after_blank: false, leftovers: Warnings::default() }
    }

    pub fn next_game(&mut self) -> Result<Option<RawGame>, ReadError> {
        let (mut game, mut state) = (RawGame::default(), State::default());
        while !self.read_line(&mut game, &mut state) {
            if game.bytes > MAX_GAME_BYTES {
                return Err(ReadError::GameTooLong(game.line));
            }
            self.after_blank = self.lines.text.trim().is_empty();
            (self.offset, state.touching_move) = (0, false);
            if !self.lines.advance()? {
                break;
            }
        }
        if state.in_comment {
            let line = game.tokens.last().map_or(game.line, |comment| comment.line);
            game.warnings
                .add(line, || "a comment is not closed, and takes the rest of the game".into());
        }
        while let Some(&start) = game.open.last() {
            game.warnings.add(game.tokens[start].line, || "a variation is not closed".into());
            game.close_variation();
        }
        if game.is_game() {
            return Ok(Some(game));
        }
        if let Some(token) = game.tokens.first() {
            game.warnings.add(token.line, || "text after the last game was skipped".into());
        }
        self.leftovers.0.append(&mut game.warnings.0);
        Ok(None)
    }

    /// Reads on to the end of the line. True if the game is complete.
    fn read_line(&mut self, game: &mut RawGame, state: &mut State) -> bool {
        let (line, whole) = (self.lines.number, self.lines.text.as_str());
        let mut rest = &whole[self.offset..];
        if state.in_comment && rest.starts_with("[Event \"") && game.is_game() {
            return true;
        }
        if self.offset == 0 && !state.in_comment && !game.has_body && is_title(rest) {
            game.skip(line, rest.trim());
            rest = "";
        }
        while !rest.is_empty() {
            let before = rest;
            if state.in_comment {
                let (inside, after) = rest.split_once('}').unwrap_or((rest, ""));
                state.in_comment = inside.len() == rest.len();
                game.extend_comment(inside);
                rest = after;
            } else if let Some((lexeme, after)) = lexer::next(rest, &mut game.names) {
                let text = &rest[..rest.len() - after.len()];
                if begins_next_game(lexeme, game, state, self.after_blank && self.offset == 0) {
                    self.offset = whole.len() - rest.len();
                    return true;
                }
                take(lexeme, text, after, line, game, state);
                rest = after;
            }
            game.bytes += before.len() - rest.len();
            if game.line == 0 && (game.has_body || state.in_comment || !game.tags.0.is_empty()) {
                game.line = line;
            }
            if let Some(encoding) = self.lines.guessed.filter(|_| !game.told_of_encoding) {
                game.warnings.add(line, || {
                    format!("the text is not Unicode, and was read as {}", encoding.name())
                });
                game.told_of_encoding = true;
            }
        }
        self.offset = whole.len();
        state.ended && !state.in_comment
    }
}

fn begins_next_game(lexeme: Lexeme, game: &RawGame, state: &State, after_blank: bool) -> bool {
    match lexeme {
        Lexeme::Space | Lexeme::OpenComment | Lexeme::LineComment(_) => false,
        _ if state.ended => true,
        Lexeme::Tag(..) if game.has_body => game.is_game(),
        // A game of tags alone ends where, after a gap, its first tag comes again.
        Lexeme::Tag(name, _) => {
            after_blank
                && game.tags.0.first().map(|tag| &tag.0) == tags::standard_name(name).as_ref()
        }
        _ => false,
    }
}

fn take(lexeme: Lexeme, text: &str, after: &str, line: u64, game: &mut RawGame, state: &mut State) {
    let touching_move = std::mem::take(&mut state.touching_move);
    match lexeme {
        Lexeme::Space => {}
        Lexeme::Tag(name, value) => match tags::standard_name(name) {
            Some(name) => {
                game.has_body = false;
                game.tags.0.push((name, tags::unescape(value)));
            }
            None => {
                game.warnings
                    .add(line, || format!("the tag {} was kept as a comment", quote(name)));
                game.push(Kind::Comment, line, "");
                game.extend_comment(text);
            }
        },
        Lexeme::Number if !game.open.is_empty() => game.push(Kind::Number, line, text),
        Lexeme::Number => game.has_body = true,
        // Other scoring systems have results that look like moves, such as 4-6.
        Lexeme::Move if after.trim_start().is_empty() && game.tags.get("Result") == Some(text) => {
            state.ended = true
        }
        Lexeme::Move => {
            game.push(Kind::Move(game.names_used..game.names.len()), line, text);
            game.names_used = game.names.len();
            (game.has_body, state.touching_move) = (true, true);
        }
        Lexeme::Star if touching_move => game.push(Kind::Nag(FORCED), line, text),
        Lexeme::Score(_) | Lexeme::Star if !game.open.is_empty() || !game.is_game() => {
            game.skip(line, text)
        }
        Lexeme::Score(score) => (game.score, state.ended) = (Some(score), true),
        Lexeme::Star => state.ended = true,
        Lexeme::Strength(marks) => {
            game.push(Kind::Strength, line, marks);
            state.touching_move = touching_move;
        }
        Lexeme::Nag(nag) => game.push(Kind::Nag(nag), line, text),
        Lexeme::OpenComment => {
            game.push(Kind::Comment, line, "");
            state.in_comment = true;
        }
        Lexeme::LineComment(comment) => {
            game.push(Kind::Comment, line, "");
            game.extend_comment(comment);
        }
        Lexeme::OpenVariation if !game.has_body => game.skip(line, text),
        Lexeme::OpenVariation => {
            if game.open.len() == MAX_NESTING && game.error.is_none() {
                game.error = Some(Remark::new(
                    line,
                    format!("variations are nested more than {MAX_NESTING} deep"),
                ));
            }
            game.open.push(game.tokens.len());
            game.push(Kind::Variation(0), line, text);
        }
        Lexeme::CloseVariation if game.close_variation() => {}
        Lexeme::Setup(fen) => {
            game.push(Kind::Setup, line, fen);
            game.has_body = true;
        }
        Lexeme::CloseVariation | Lexeme::Junk => game.skip(line, text),
    }
}

const FORCED: u16 = 7;

/// A line of prose above the moves. It may hold figures that look like moves: "Open, 10-12 May".
fn is_title(mut line: &str) -> bool {
    let (mut words, mut moves, mut after_number) = (0, 0, false);
    while let Some((lexeme, rest)) = lexer::next(line, &mut Vec::new()) {
        match lexeme {
            Lexeme::Move if after_number => return false,
            Lexeme::Tag(..) | Lexeme::OpenComment | Lexeme::Setup(_) => return false,
            Lexeme::Score(_) | Lexeme::Star if rest.trim_start().is_empty() => return false,
            Lexeme::Move => moves += 1,
            Lexeme::Junk if line[..line.len() - rest.len()].contains(char::is_alphabetic) => {
                words += 1
            }
            _ => {}
        }
        let is_dotted =
            lexeme == Lexeme::Number && line[..line.len() - rest.len()].contains(['.', '…']);
        after_number = is_dotted || after_number && lexeme == Lexeme::Space;
        line = rest;
    }
    words > 0 && words >= moves
}
