//! Finds where one game ends and the next begins. Few files mark every end with a result.

use super::builder::GameBuilder;
use crate::pdn::heading::Heading;
use crate::pdn::lexer::{self, Lexeme};
use crate::pdn::loose_position::PieceLists;
use crate::pdn::prose::{bare_fen, has_move, is_markup, split_at_moves};
use crate::pdn::tags;

impl GameBuilder {
    /// Whether the game ends before this line. A blank line also closes what cannot span one.
    pub fn ends_before_line(&mut self, line: &str, after_blank: bool) -> bool {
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
        if blank {
            self.preamble.note_blank_line();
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
        let has_position =
            self.game.loose_position.is_some() || self.preamble.pieces.fen().is_some();
        let has_play = self.game.has_play || self.ended_on.is_some();
        if self.game.in_variation() || !has_play && !has_position {
            return false;
        }
        // Most lines are numbered moves, which need not be lexed twice.
        let has_separator = || line.contains(':') || line.contains(',');
        if line.starts_with(|first: char| first.is_ascii_digit()) && !has_separator() {
            return false;
        }
        let preamble = &self.preamble;
        let may_list_pieces =
            has_play || preamble.blank_after_pieces && preamble.pieces.fen().is_some();
        bare_fen(line).is_some() || may_list_pieces && lists_pieces(split_at_moves(line).0)
    }

    /// Whether a line starts with `1.` again, where nothing else could mark the end of a game.
    pub fn restarts_numbering(&self, text: &str, after: &str, after_blank: bool) -> bool {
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

    /// Whether this lexeme belongs to the next game.
    pub fn ends_before_lexeme(&self, lexeme: Lexeme, line: u64) -> bool {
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
}

fn lists_pieces(prose: &str) -> bool {
    // "White 21-17, 22-18 was better" is a remark on the moves, and not a list of pieces.
    if prose.is_empty() || has_move(prose) || is_markup(prose) {
        return false;
    }
    let mut pieces = PieceLists::default();
    pieces.read_line(prose);
    pieces.count() >= 2
}
