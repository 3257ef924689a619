//! Writes a game as PDN 3.0.

use super::{Game, Item, comment, game_type};
use crate::any_board::{Move, Position};
use crate::game::GamePosition;
use std::fmt;

/// Lines are broken before they pass this many bytes, though never inside a comment.
const LINE: usize = 80;

/// Turns a comment into what stands between its braces.
type CommentWriter = fn(&str) -> String;

impl<P: GamePosition> fmt::Display for Game<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, comment::export)
    }
}

#[doc(hidden)]
impl Game<Position> {
    /// Writes PDN whose comments keep their line breaks and braces, for [`Game::from_stored`].
    pub fn to_stored(&self) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = self.write(&mut text, comment::escape);
        text
    }
}

impl<P: GamePosition> Game<P> {
    fn write(&self, f: &mut impl fmt::Write, comment: CommentWriter) -> fmt::Result {
        for (name, value) in self.tags.in_writing_order() {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        let mut words = Vec::new();
        write_line(self.start.into(), self.first_number, &self.items, comment, &mut words);
        words.push("*".into());

        let mut width = LINE;
        for word in words {
            let fits = width + 1 + word.len() <= LINE;
            write!(f, "{}{word}", if fits { ' ' } else { '\n' })?;
            width = word.len() + if fits { width + 1 } else { 0 };
        }
        writeln!(f)
    }
}

fn write_line<P: GamePosition>(
    mut now: Position,
    mut number: u32,
    items: &[Item<P>],
    comment: CommentWriter,
    words: &mut Vec<String>,
) {
    // A variation replaces the last move, so it begins where that move did.
    let mut before = now;
    let mut number_before = number;
    let mut follows_move = false;
    for item in items {
        match item {
            Item::Move(played) => {
                let played: Move = (*played).into();
                let opens_move =
                    now.turn() == now.variant().first_mover() || number != number_before;
                let text = move_text(&now, &played);
                words.push(match (opens_move, follows_move) {
                    (true, _) => format!("{number}. {text}"),
                    (false, false) => format!("{number}... {text}"),
                    (false, true) => text,
                });
                before = now;
                number_before = number;
                now = now.play_unchecked(&played);
                number += u32::from(before.ends_round(&now));
            }
            Item::Strength(marks) => append_to_last(words, marks),
            Item::Nag(nag) => words.push(format!("${nag}")),
            Item::Comment(text) => words.push(format!("{{{}}}", comment(text))),
            Item::Variation(items) => {
                let first = words.len();
                write_line(before, number_before, items, comment, words);
                if let Some(word) = words.get_mut(first) {
                    word.insert(0, '(');
                }
                append_to_last(words, ")");
            }
            Item::Setup(position) => {
                now = (*position).into();
                number_before = number;
                words.push(format!("/FEN \"{}\"/", now.fen()));
            }
        }
        follows_move = matches!(item, Item::Move(_) | Item::Strength(_) | Item::Nag(_));
    }
}

fn append_to_last(words: &mut [String], text: &str) {
    if let Some(word) = words.last_mut() {
        word.push_str(text);
    }
}

fn move_text(position: &Position, played: &Move) -> String {
    let sign = game_type::capture_sign(position.variant());
    // With a dash for its sign, a capture from square 1 round to itself would read as a result.
    let in_full = sign == "-" && played.from() == played.to();
    let text = if in_full { position.long_form(played) } else { position.short_form(played) };
    text.unwrap_or_default().replace('x', sign)
}
