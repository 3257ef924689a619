//! The text above a game's moves that is not PDN: a title, the players, or a position.

use crate::pdn::heading::Heading;
use crate::pdn::loose_position::{PieceLists, find_fen};
use crate::pdn::prose::{bare_fen, has_move, is_markup, is_title, split_at_moves};
use crate::pdn::raw_game::{Kind, RawGame};
use crate::pdn::remark::{Remark, Topic, quote};

#[derive(Default)]
pub struct Preamble {
    pub pieces: PieceLists,
    /// The number and the text of the first line that names pieces.
    pieces_at: Option<(u64, String)>,
    /// Whether a blank line has come since the last line that named pieces.
    pub blank_after_pieces: bool,
}

impl Preamble {
    /// Reads a title or a position from a line above the moves, and returns the rest of the line.
    pub fn read_line<'t>(&mut self, game: &mut RawGame, text: &'t str, line: u64) -> &'t str {
        if text.trim_start().starts_with('[') || text.trim().is_empty() {
            return text;
        }
        if let Some(heading) = Heading::read(text) {
            game.heading = Some(heading);
            game.push_junk(line, text.trim());
            return "";
        }
        if let Some((label, fen, after)) = bare_fen(text).filter(|_| game.loose_position.is_none())
        {
            game.push_comment(line, label.trim_start_matches("FEN").trim_matches([':', '"', ' ']));
            game.loose_position = Some(fen.into());
            self.pieces_at = Some((line, fen.into()));
            return self.read_line(game, after, line);
        }
        let (prose, moves) = split_at_moves(text);
        if prose.is_empty() {
            return text;
        }
        let listed = self.pieces.count();
        let mut pieces = self.pieces.clone();
        pieces.read_line(prose);
        let lists_pieces = pieces.count() > listed && (is_title(prose) || !has_move(prose));
        if lists_pieces && !is_markup(prose) {
            self.pieces = pieces;
            self.blank_after_pieces = false;
            self.pieces_at.get_or_insert((line, prose.trim().into()));
            game.push_comment(line, prose);
            moves
        } else if is_title(text) {
            self.pieces = pieces;
            if self.pieces.resembles_position() {
                self.pieces_at.get_or_insert((line, text.trim().into()));
            }
            game.push_junk(line, text.trim());
            ""
        } else {
            text
        }
    }

    /// A position that is given without a tag takes the place of the usual start.
    pub fn set_start(mut self, game: &mut RawGame) {
        let Some((line, words)) = self.pieces_at.take().or_else(|| position_in_a_tag(game)) else {
            return warn_of_position_in_a_comment(game);
        };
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

    pub fn note_blank_line(&mut self) {
        if self.pieces.count() > 0 {
            self.blank_after_pieces = true;
            self.pieces.end_paragraph();
        }
    }
}

/// Some programs put the FEN in a tag of another name, such as `Position`.
fn position_in_a_tag(game: &mut RawGame) -> Option<(u64, String)> {
    if game.is_stored || game.tags.get("FEN").is_some() {
        return None;
    }
    let is_start = |name: &str| ["setup", "position", "start"].contains(&&*name.to_lowercase());
    let place =
        game.tags.0.iter().position(|(name, value)| is_start(name) && find_fen(value).is_some())?;
    let (_, value) = game.tags.0.remove(place);
    game.loose_position = find_fen(&value).map(|(_, fen, _)| fen.into());
    Some((game.line, value))
}

/// A comment may describe any position, so it is not taken for the start.
fn warn_of_position_in_a_comment(game: &mut RawGame) {
    if game.is_stored || game.fen().is_some() {
        return;
    }
    let mut above_moves = game.tokens.iter().take_while(|it| !matches!(it.kind, Kind::Move(_)));
    let found = above_moves.find_map(|token| {
        let text = game.text(token);
        let mut pieces = PieceLists::default();
        pieces.read_line(text);
        let lists_pieces = pieces.fen().is_some() && pieces.resembles_position() && !has_move(text);
        (lists_pieces || find_fen(text).is_some()).then(|| (token.line, text.to_owned()))
    });
    if let Some((line, text)) = found {
        game.warnings.add(Topic::NotPdn, line, &text, || {
            "a position in a comment is not the start of the game; give it as a FEN tag".into()
        });
    }
}
