//! Moves as text, for the words that go into files.

use shashka_rules::{Move, Position};

/// Writes a move as books do: a capture has a colon where squares have letters.
pub fn move_text(position: &Position, played: &Move) -> String {
    let sign = if position.variant().numbers_squares() { "x" } else { ":" };
    position.short_form(played).unwrap_or_default().replace('x', sign)
}

/// Writes each move of a line with its number, which only the first of a round's moves has.
pub fn numbered_moves(start: &Position, mut number: u32, line: &[Move]) -> Vec<String> {
    let (mut position, mut texts) = (*start, Vec::new());
    for played in line {
        let text = move_text(&position, played);
        let opens = position.turn() == position.variant().first_mover();
        texts.push(match opens {
            true => format!("{number}. {text}"),
            false if texts.is_empty() => format!("{number}… {text}"),
            false => text,
        });
        number += u32::from(!opens);
        let Ok(next) = position.play(played) else { break };
        position = next;
    }
    texts
}
