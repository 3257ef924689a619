//! Cuts a file into games. Few files mark every end, so this also knows the signs of a new game.

use super::heading::Heading;
use super::lexer::{self, Lexeme, Score};
use super::lines::Lines;
use super::loose_position::{PieceLists, find_fen};
use super::prose::{
    bare_fen, continues_numbering, has_move, is_markup, is_title, opens_aside, sloppy_tag,
    split_at_moves, starts_with_move,
};
use super::raw_game::{Kind, RawGame};
use super::remark::{Remark, Topic, Warnings, quote};
use super::squares::Name;
use super::{MAX_GAME_BYTES, ReadError, lookalikes, tags};

const FORCED: u16 = 7;

pub struct Splitter<'a> {
    lines: Lines<'a>,
    /// How much of the current line has been read.
    offset: usize,
    after_blank: bool,
    is_stored: bool,
    /// Was read to see whether the game before it was only its heading.
    held: Option<Result<Option<RawGame>, ReadError>>,
    /// What was skipped after the last game.
    pub leftovers: Warnings,
}

/// The game being read.
#[derive(Default)]
struct Draft {
    game: RawGame,
    /// Moves or their numbers have begun, so that a tag belongs to the next game.
    has_body: bool,
    /// The bracket that will close the comment that is being read.
    comment_end: Option<char>,
    pieces: PieceLists,
    /// The first line that names pieces, and its words.
    pieces_at: Option<(u64, String)>,
    /// A blank line has come since the last line that named pieces.
    blank_after_pieces: bool,
    touching_move: bool,
    /// The line of the terminator. Comments after it are this game's until a blank line.
    ended_on: Option<u64>,
    /// A terminator inside a variation, which holds if a blank line follows.
    doubtful_end: Option<Option<Score>>,
    told_of_encoding: bool,
    /// The last line whose letters were checked.
    checked_line: u64,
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
        let mut draft = Draft::default();
        draft.game.is_stored = self.is_stored;
        while !self.read_line(&mut draft) {
            if draft.game.bytes > MAX_GAME_BYTES {
                return Err(ReadError::GameTooLong(draft.game.line));
            }
            if draft.comment_end.is_some() {
                draft.game.break_comment(&self.lines.text);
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
            let (line, text) = (token.line, game.text(token).to_owned());
            game.warnings.add(Topic::NotPdn, line, &text, || {
                "text that belongs to no game was skipped".into()
            });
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
            if draft.comment_end.is_none() && !draft.has_body {
                rest = draft.read_preamble(rest, line);
                draft.game.bytes += whole.len() - rest.len();
                draft.note_line(&self.lines);
            }
        }
        let indent = whole.len() - whole.trim_start().len();
        while !rest.is_empty() {
            let (before, starts_line) = (rest, whole.len() - rest.len() <= indent);
            if let Some(end) = draft.comment_end {
                let (inside, after) = rest.split_once(end).unwrap_or((rest, ""));
                draft.comment_end = Some(end).filter(|_| inside.len() == rest.len());
                draft.game.extend_comment(inside);
                rest = after;
            } else if let Some((lexeme, after)) = lexer::next(rest, &mut draft.game.names) {
                let sloppy = (lexeme == Lexeme::Junk && starts_line)
                    .then(|| sloppy_tag(rest, draft.has_body))
                    .flatten();
                let (mut lexeme, mut after) = sloppy.unwrap_or((lexeme, after));
                if lexeme == Lexeme::Junk && draft.has_body && opens_aside(rest) {
                    (lexeme, after) = (Lexeme::OpenComment, &rest[1..]);
                    draft.game.warnings.add(Topic::NotPdn, line, rest, || {
                        format!("{} is in square brackets, and was kept as a comment", quote(rest))
                    });
                }
                let follows_digit =
                    whole[..whole.len() - rest.len()].ends_with(|it: char| it.is_ascii_digit());
                let is_percent = matches!(lexeme, Lexeme::LineComment(_))
                    && follows_digit
                    && !draft.touching_move
                    && draft.ended_on.is_none();
                if is_percent {
                    (lexeme, after) = (Lexeme::Junk, &rest[1..]);
                }
                let text = &rest[..rest.len() - after.len()];
                let restarts =
                    starts_line && draft.restarts_numbering(text, after, self.after_blank);
                if restarts || draft.is_followed_by(lexeme, line) {
                    self.offset = whole.len() - rest.len();
                    return true;
                }
                if sloppy.is_some() {
                    draft.game.warnings.add(Topic::Tag, line, text, || {
                        format!("the tag {} lacks a quote or a bracket", quote(text))
                    });
                }
                draft.take(lexeme, text, after, line);
                rest = after;
            }
            draft.game.bytes += before.len() - rest.len();
            draft.note_line(&self.lines);
        }
        self.offset = whole.len();
        false
    }
}

impl Draft {
    /// Takes note of where the game starts, and of any doubt about the line's letters.
    fn note_line(&mut self, lines: &Lines) {
        let (game, line) = (&mut self.game, lines.number);
        if game.line == 0 && (self.has_body || self.comment_end.is_some() || game.is_game()) {
            game.line = line;
        }
        if std::mem::replace(&mut self.checked_line, line) == line || game.is_stored {
            return;
        }
        if let Some(guess) = lines.guessed_encoding().filter(|_| !self.told_of_encoding) {
            game.warnings.add(Topic::GuessedEncoding, line, guess.name(), || {
                format!("the text is not sound Unicode, and was read as {}", guess.name())
            });
            self.told_of_encoding = true;
        }
        if lines.text.contains(char::REPLACEMENT_CHARACTER) {
            game.warnings.add(Topic::LostLetters, line, lines.text.trim(), || {
                "some letters cannot be read; the file may mix two encodings".into()
            });
        }
    }

    /// Reads a title or a position from a line above the moves, and returns the rest of the line.
    fn read_preamble<'t>(&mut self, text: &'t str, line: u64) -> &'t str {
        if text.trim_start().starts_with('[') || text.trim().is_empty() {
            return text;
        }
        if let Some(heading) = Heading::read(text) {
            self.game.heading = Some(heading);
            self.game.push_junk(line, text.trim());
            return "";
        }
        if let Some((label, fen, after)) =
            bare_fen(text).filter(|_| self.game.loose_position.is_none())
        {
            self.game
                .push_comment(line, label.trim_start_matches("FEN").trim_matches([':', '"', ' ']));
            self.game.loose_position = Some(fen.into());
            self.pieces_at = Some((line, fen.into()));
            return self.read_preamble(after, line);
        }
        let (prose, moves) = split_at_moves(text);
        let listed = self.pieces.count();
        let mut pieces = self.pieces.clone();
        pieces.read_line(prose);
        let lists_pieces = pieces.count() > listed && (is_title(prose) || !has_move(prose));
        if lists_pieces && !is_markup(prose) {
            self.pieces = pieces;
            self.blank_after_pieces = false;
            self.pieces_at.get_or_insert((line, prose.trim().into()));
            self.game.push_comment(line, prose);
            moves
        } else if is_title(text) {
            self.pieces = pieces;
            if self.pieces.resembles_position() {
                self.pieces_at.get_or_insert((line, text.trim().into()));
            }
            self.game.push_junk(line, text.trim());
            ""
        } else {
            text
        }
    }

    /// A position that is given without a tag takes the place of the usual start.
    fn settle_position(&mut self) {
        let Some((line, words)) = self.pieces_at.take().or_else(|| self.position_in_a_tag()) else {
            return self.warn_of_position_in_a_comment();
        };
        let game = &mut self.game;
        game.line = if game.line == 0 { line } else { game.line.min(line) };
        let fen = game.loose_position.take().or_else(|| self.pieces.fen());
        let mut warn = |topic, text: String| game.warnings.add(topic, line, &words, || text);
        match fen {
            _ if game.tags.get("FEN").is_some() => {
                warn(Topic::NotPdn, format!("{} was passed over for the FEN tag", quote(&words)));
            }
            Some(fen) => {
                warn(
                    Topic::GuessedPosition,
                    format!("the text above the moves was read as the position {fen}"),
                );
                for word in &self.pieces.skipped {
                    let text =
                        || format!("{} was not taken as a piece of the position", quote(word));
                    game.warnings.add(Topic::NotPdn, line, word, text);
                }
                game.loose_position = Some(fen);
            }
            None if self.pieces.resembles_position() && game.has_play => {
                let text = format!(
                    "{} looks like a position, but cannot be read; give it as a FEN tag",
                    quote(&words)
                );
                game.error = Some(Remark::on(Topic::Position, line, text));
            }
            None => warn(Topic::NotPdn, format!("{} is not PDN", quote(&words))),
        }
    }

    /// Some programs put the FEN in a tag of another name, such as `Position`.
    fn position_in_a_tag(&mut self) -> Option<(u64, String)> {
        let game = &mut self.game;
        if game.is_stored || game.tags.get("FEN").is_some() {
            return None;
        }
        let is_start = |name: &str| ["setup", "position", "start"].contains(&&*name.to_lowercase());
        let place = game
            .tags
            .0
            .iter()
            .position(|(name, value)| is_start(name) && find_fen(value).is_some())?;
        let (_, value) = game.tags.0.remove(place);
        game.loose_position = find_fen(&value).map(|(_, fen, _)| fen.into());
        Some((game.line, value))
    }

    /// A comment may describe any position, so it is not taken for the start.
    fn warn_of_position_in_a_comment(&mut self) {
        if self.game.is_stored || self.game.fen().is_some() {
            return;
        }
        let mut above_moves =
            self.game.tokens.iter().take_while(|it| !matches!(it.kind, Kind::Move(_)));
        let found = above_moves.find_map(|token| {
            let (text, mut pieces) = (self.game.text(token), PieceLists::default());
            pieces.read_line(text);
            let lists_pieces =
                pieces.fen().is_some() && pieces.resembles_position() && !has_move(text);
            (lists_pieces || find_fen(text).is_some()).then(|| (token.line, text.to_owned()))
        });
        if let Some((line, text)) = found {
            self.game.warnings.add(Topic::NotPdn, line, &text, || {
                "a position in a comment is not the start of the game; give it as a FEN tag".into()
            });
        }
    }

    fn ends_before_line(&mut self, line: &str, after_blank: bool) -> bool {
        // A square bracket may be a stray one, and must not take the rest of the game.
        if self.comment_end == Some(']') && line.trim().is_empty() {
            self.close_comment();
        }
        if self.comment_end.is_some() {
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
        if blank && self.pieces.count() > 0 {
            self.blank_after_pieces = true;
            self.pieces.end_paragraph();
        }
        blank && self.ended_on.is_some()
            || self.has_next_position(line)
            || after_blank && self.has_next_players(line)
    }

    /// Whether the line begins the next game's heading or tags, though this game has no result.
    fn has_next_players(&self, line: &str) -> bool {
        let tags = &self.game.tags;
        if self.game.has_play {
            return tags.0.is_empty() && !self.game.in_variation() && Heading::read(line).is_some();
        }
        let names_both = tags.get("White").is_some() && tags.get("Black").is_some();
        names_both && line.trim_start().starts_with("[Event ")
    }

    /// Whether the line gives a position when this game already has one, or has moves.
    fn has_next_position(&self, line: &str) -> bool {
        let has_position = self.game.loose_position.is_some() || self.pieces.fen().is_some();
        let has_play = self.game.has_play || self.ended_on.is_some();
        if self.game.in_variation() || !has_play && !has_position {
            return false;
        }
        if line.starts_with(|first: char| first.is_ascii_digit()) && !line.contains([':', ',']) {
            return false;
        }
        let (prose, mut pieces) = (split_at_moves(line).0, PieceLists::default());
        if !is_markup(prose) && (has_play || self.blank_after_pieces && self.pieces.fen().is_some())
        {
            pieces.read_line(prose);
        }
        // "White 21-17, 22-18 was better" is a remark on the moves, and no list of pieces.
        bare_fen(line).is_some() || pieces.count() >= 2 && !has_move(prose)
    }

    fn close_comment(&mut self) {
        if let Some(comment) = self.comment_end.take().and(self.game.tokens.last()) {
            let (line, text) = (comment.line, self.game.text(comment).to_owned());
            self.game.warnings.add(Topic::Unclosed, line, &text, || {
                "a comment is not closed, and takes the rest of the game".into()
            });
        }
    }

    /// A line that starts with `1.` again, where nothing else could mark the end of a game.
    fn restarts_numbering(&self, text: &str, after: &str, after_blank: bool) -> bool {
        if text == "1" && after.starts_with(')') && !self.game.in_variation() {
            return self.game.has_play && self.game.tags.0.is_empty();
        }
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
            game.warnings
                .add(Topic::NotPdn, line, "", || "a result inside a variation was skipped".into());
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
            Lexeme::Move | Lexeme::MendedMove => {
                if lexeme == Lexeme::MendedMove {
                    game.warnings.add(Topic::GuessedMove, line, text, || {
                        format!("{text} has a look-alike in place of a letter or a digit")
                    });
                }
                game.push_move(line, text);
                (self.has_body, self.touching_move) = (true, true);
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

    fn finish(mut self) -> RawGame {
        // With no terminator after it, a star that touches the last move was the terminator.
        if self.ended_on.is_none() && self.ends_in_star() && !self.game.in_variation() {
            self.game.tokens.pop();
        }
        self.close_comment();
        self.settle_position();
        let mut game = self.game;
        game.heading.take_if(|_| !game.tags.0.is_empty());
        game.score = game.score.or(game.heading.as_ref().and_then(|heading| heading.score));
        game.is_only_tags = !game.has_play && !self.has_body && self.ended_on.is_none();
        while let Some(line) = game.close_variation() {
            game.warnings.add(Topic::Unclosed, line, "(", || "a variation is not closed".into());
        }
        game
    }
}
