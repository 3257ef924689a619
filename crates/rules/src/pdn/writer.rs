//! Clean PDN 3.0.

use super::{Game, game_type, sheet};
use crate::any::{Item, Move, PdnGame, Position};
use std::fmt;

/// Lines are broken before they pass this many bytes, though never inside a comment.
const LINE: usize = 80;

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        PdnGame::from(self.clone()).fmt(f)
    }
}

impl fmt::Display for PdnGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, sheet::export_comment)
    }
}

/// Turns a comment into what stands between its braces.
type CommentWriter = fn(&str) -> String;

impl PdnGame {
    /// As PDN, but with comments that keep their line breaks and braces for [`PdnGame::from_stored`].
    pub fn to_stored(&self) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = self.write(&mut text, sheet::escape_comment);
        text
    }

    fn write(&self, f: &mut impl fmt::Write, comment: CommentWriter) -> fmt::Result {
        for (name, value) in self.tags.in_writing_order() {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        let mut words = Vec::new();
        write_line(self.start, self.first_number, &self.items, comment, &mut words);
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

fn write_line(
    start: Position,
    mut number: u32,
    items: &[Item],
    comment: CommentWriter,
    words: &mut Vec<String>,
) {
    let (mut now, mut before, mut follows_move) = (start, (start, number), false);
    for item in items {
        match item {
            Item::Move(played) => {
                let opens_move = now.turn() == now.variant().first_mover() || number != before.1;
                let text = move_text(&now, played);
                words.push(match (opens_move, follows_move) {
                    (true, _) => format!("{number}. {text}"),
                    (false, false) => format!("{number}... {text}"),
                    (false, true) => text,
                });
                (before, now) = ((now, number), now.play_unchecked(played));
                number += u32::from(before.0.ends_round(&now));
            }
            Item::Strength(marks) => {
                words.last_mut().into_iter().for_each(|word| word.push_str(marks))
            }
            Item::Nag(nag) => words.push(format!("${nag}")),
            Item::Comment(text) => words.push(format!("{{{}}}", comment(text))),
            Item::Variation(items) => {
                let first = words.len();
                write_line(before.0, before.1, items, comment, words);
                words.get_mut(first).into_iter().for_each(|word| word.insert(0, '('));
                words.last_mut().into_iter().for_each(|word| word.push(')'));
            }
            Item::Setup(position) => {
                (now, before.1) = (*position, number);
                words.push(format!("/FEN \"{}\"/", position.fen()));
            }
        }
        follows_move = matches!(item, Item::Move(_) | Item::Strength(_) | Item::Nag(_));
    }
}

fn move_text(position: &Position, played: &Move) -> String {
    let sign = game_type::capture_sign(position.variant());
    // With a dash for its sign, a capture from square 1 round to itself would read as a result.
    let in_full = sign == "-" && played.from() == played.to();
    let text = if in_full { position.long_form(played) } else { position.short_form(played) };
    text.unwrap_or_default().replace('x', sign)
}
