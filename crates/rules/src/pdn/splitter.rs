//! Cuts a file into games. Few files mark every end, so this also knows the signs of a new game.

use super::lexer::{self, Lexeme, Score};
use super::lines::Lines;
use super::raw_game::{Kind, RawGame};
use super::remark::{Warnings, quote};
use super::{MAX_GAME_BYTES, ReadError, tags};

const FORCED: u16 = 7;

pub struct Splitter<'a> {
    lines: Lines<'a>,
    /// How much of the current line has been read.
    offset: usize,
    after_blank: bool,
    /// What was skipped after the last game.
    pub leftovers: Warnings,
}

/// The game being read.
#[derive(Default)]
struct Draft {
    game: RawGame,
    /// Moves or their numbers have begun, so that a tag belongs to the next game.
    has_body: bool,
    in_comment: bool,
    touching_move: bool,
    /// The line of the terminator. Comments after it are this game's until a blank line.
    ended_on: Option<u64>,
    /// A terminator inside a variation, which holds if a blank line follows.
    doubtful_end: Option<Option<Score>>,
    told_of_encoding: bool,
}

impl<'a> Splitter<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, offset: 0, after_blank: false, leftovers: Warnings::default() }
    }

    pub fn next_game(&mut self) -> Result<Option<RawGame>, ReadError> {
        let mut draft = Draft::default();
        while !self.read_line(&mut draft) {
            if draft.game.bytes > MAX_GAME_BYTES {
                return Err(ReadError::GameTooLong(draft.game.line));
            }
            self.after_blank = self.lines.text.trim().is_empty();
            (self.offset, draft.touching_move) = (0, false);
            match self.lines.advance() {
                Ok(true) => {}
                Ok(false) => break,
                // The game in hand is whole, and the next call meets the failure again.
                Err(error) if draft.ended_on.is_some() => {
                    self.lines.fail_again(error);
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        let mut game = draft.finish();
        if game.is_game() {
            return Ok(Some(game));
        }
        if let Some(token) = game.tokens.first() {
            game.warnings.add(token.line, || "text that belongs to no game was skipped".into());
        }
        self.leftovers.0.append(&mut game.warnings.0);
        Ok(None)
    }

    /// Reads on to the end of the line. True if the game is complete.
    fn read_line(&mut self, draft: &mut Draft) -> bool {
        let (line, whole) = (self.lines.number, self.lines.text.as_str());
        let mut rest = &whole[self.offset..];
        if self.offset == 0 {
            if draft.ends_before_line(rest, self.after_blank) {
                return true;
            }
            if !draft.in_comment && !draft.has_body && is_title(rest) {
                draft.game.push_junk(line, rest.trim());
                (draft.game.bytes, rest) = (draft.game.bytes + rest.len(), "");
            }
        }
        let indent = whole.len() - whole.trim_start().len();
        while !rest.is_empty() {
            let (before, starts_line) = (rest, whole.len() - rest.len() <= indent);
            if draft.in_comment {
                let (inside, after) = rest.split_once('}').unwrap_or((rest, ""));
                draft.in_comment = inside.len() == rest.len();
                draft.game.extend_comment(inside);
                rest = after;
            } else if let Some((lexeme, after)) = lexer::next(rest, &mut draft.game.names) {
                let sloppy = (lexeme == Lexeme::Junk && starts_line)
                    .then(|| sloppy_tag(rest, draft.has_body))
                    .flatten();
                let (lexeme, after) = sloppy.unwrap_or((lexeme, after));
                let text = &rest[..rest.len() - after.len()];
                let restarts =
                    starts_line && draft.restarts_numbering(text, after, self.after_blank);
                if restarts || draft.is_followed_by(lexeme, line) {
                    self.offset = whole.len() - rest.len();
                    return true;
                }
                if sloppy.is_some() {
                    draft.game.warnings.add(line, || {
                        format!("the tag {} lacks a quote or a bracket", quote(text))
                    });
                }
                draft.take(lexeme, text, after, line);
                rest = after;
            }
            let game = &mut draft.game;
            game.bytes += before.len() - rest.len();
            if game.line == 0 && (draft.has_body || draft.in_comment || game.is_game()) {
                game.line = line;
            }
            if let Some(guess) = self.lines.guessed.filter(|_| !draft.told_of_encoding) {
                game.warnings.add(line, || {
                    format!("the text is not sound Unicode, and was read as {}", guess.name())
                });
                draft.told_of_encoding = true;
            }
        }
        self.offset = whole.len();
        false
    }
}

impl Draft {
    fn ends_before_line(&mut self, line: &str, after_blank: bool) -> bool {
        if self.in_comment {
            let tag = lexer::next(line.trim(), &mut Vec::new());
            let next_game =
                matches!(tag, Some((Lexeme::Tag(name, _), "")) if after_blank || name == "Event");
            return next_game && self.game.is_game();
        }
        let blank = line.trim_start().is_empty();
        if let Some(score) = self.doubtful_end.take_if(|_| blank) {
            self.game.score = score;
            return true;
        }
        blank && self.ended_on.is_some()
    }

    /// A line that starts with `1.` again, where nothing else could mark the end of a game.
    fn restarts_numbering(&self, text: &str, after: &str, after_blank: bool) -> bool {
        let Some((_, last)) = self.game.numbers.filter(|_| text == "1." && self.game.has_play)
        else {
            return false;
        };
        let unmarked = self.game.tags.0.is_empty() && (last > 1 || after_blank);
        (unmarked || self.ends_in_star())
            && !self.game.in_variation()
            && !after.trim_start().starts_with(['.', '…'])
    }

    fn is_followed_by(&self, lexeme: Lexeme, line: u64) -> bool {
        let tags = &self.game.tags.0;
        match lexeme {
            Lexeme::Space | Lexeme::OpenComment | Lexeme::LineComment(_) => false,
            Lexeme::Junk if self.ended_on == Some(line) => false,
            _ if self.ended_on.is_some() => true,
            Lexeme::Tag(..) if self.has_body => self.game.is_game(),
            // A game of tags alone ends where its first tag comes again.
            Lexeme::Tag(name, _) => {
                tags.len() > 1 && Some(&tags[0].0) == tags::standard_name(name).as_ref()
            }
            _ => false,
        }
    }

    fn ends_in_star(&self) -> bool {
        self.game
            .tokens
            .last()
            .is_some_and(|last| matches!(last.kind, Kind::Nag(_)) && self.game.text(last) == "*")
    }

    fn take(&mut self, lexeme: Lexeme, text: &str, after: &str, line: u64) {
        let (game, touching_move) = (&mut self.game, std::mem::take(&mut self.touching_move));
        let ends_line = || after.trim_start().is_empty() || after.trim_start().starts_with('{');
        if lexeme != Lexeme::Space && self.doubtful_end.take().is_some() {
            game.warnings.add(line, || "a result inside a variation was skipped".into());
        }
        match lexeme {
            Lexeme::Space => {}
            Lexeme::Tag(name, value) => {
                game.push_tag(line, name, value);
                self.has_body = false;
            }
            Lexeme::Number => {
                game.push_number(line, text, text.trim_end_matches(['.', '…']).parse().ok());
                self.has_body = true;
            }
            // Other scoring systems have results that look like moves, such as 4-6.
            Lexeme::Move if ends_line() && game.tags.get("Result") == Some(text) => {
                self.ended_on = Some(line)
            }
            Lexeme::Move => {
                game.push_move(line, text);
                (self.has_body, self.touching_move) = (true, true);
            }
            Lexeme::Star if touching_move => game.push(Kind::Nag(FORCED), line, text),
            Lexeme::Score(_) | Lexeme::Star
                if game.is_game() && (!game.in_variation() || after.trim_start().is_empty()) =>
            {
                let score = if let Lexeme::Score(score) = lexeme { Some(score) } else { None };
                match game.in_variation() {
                    true => self.doubtful_end = Some(score),
                    false => (game.score, self.ended_on) = (score, Some(line)),
                }
            }
            Lexeme::Strength(marks) => {
                game.push(Kind::Strength, line, marks);
                self.touching_move = touching_move;
            }
            Lexeme::Nag(nag) => game.push(Kind::Nag(nag), line, text),
            Lexeme::OpenComment => {
                game.push_comment(line, "");
                self.in_comment = true;
            }
            Lexeme::LineComment(comment) => game.push_comment(line, comment),
            Lexeme::OpenVariation if self.has_body && game.is_game() => game.open_variation(line),
            Lexeme::CloseVariation if game.close_variation().is_some() => {}
            Lexeme::Setup(fen) => {
                game.push(Kind::Setup, line, fen);
                self.has_body = true;
            }
            _ => game.push_junk(line, text),
        }
    }

    fn finish(mut self) -> RawGame {
        // With no terminator after it, a star that touches the last move was the terminator.
        if self.ended_on.is_none() && self.ends_in_star() && !self.game.in_variation() {
            self.game.tokens.pop();
        }
        let mut game = self.game;
        if let Some(comment) = game.tokens.last().filter(|_| self.in_comment) {
            game.warnings.add(comment.line, || {
                "a comment is not closed, and takes the rest of the game".into()
            });
        }
        while let Some(line) = game.close_variation() {
            game.warnings.add(line, || "a variation is not closed".into());
        }
        game
    }
}

/// `[White Ivanov]`, or a tag cut short. Among the moves only a known name is taken for one.
fn sloppy_tag(text: &str, among_moves: bool) -> Option<(Lexeme<'_>, &str)> {
    let (name, rest) = text.strip_prefix('[')?.split_once([' ', '\t'])?;
    let (value, after) = rest.split_once(']').unwrap_or((rest, ""));
    let plausible = name.starts_with(|letter: char| letter.is_ascii_uppercase())
        && tags::standard_name(name).is_some();
    (tags::is_known(name) || plausible && !among_moves)
        .then(|| (Lexeme::Tag(name, value.trim().trim_matches('"')), after))
}

/// A line of prose above the moves. It may hold figures that look like moves: "Open, 10-12 May".
fn is_title(mut line: &str) -> bool {
    let (mut words, mut moves, mut after_number) = (0, 0, false);
    if line.trim_start().starts_with('[') {
        return false;
    }
    while let Some((lexeme, rest)) = lexer::next(line, &mut Vec::new()) {
        let text = &line[..line.len() - rest.len()];
        match lexeme {
            Lexeme::Move if after_number => return false,
            Lexeme::Tag(..) | Lexeme::OpenComment | Lexeme::Setup(_) => return false,
            Lexeme::Score(_) | Lexeme::Star if rest.trim_start().is_empty() => return false,
            Lexeme::Move => moves += 1,
            Lexeme::Junk if text.contains(char::is_alphabetic) => words += 1,
            _ => {}
        }
        let is_dotted = lexeme == Lexeme::Number && text.contains(['.', '…']);
        after_number = is_dotted || after_number && lexeme == Lexeme::Space;
        line = rest;
    }
    words > 0 && words >= moves
}
