//! Tells PDN from the ordinary text that surrounds it in books, posts and letters.

use super::lexer::{self, Lexeme};
use super::loose_position::find_fen;
use super::tags;

/// Reads a tag that lacks its quotes or its closing bracket, such as `[White Ivanov]`. Among the
/// moves, only a known name is taken for a tag.
pub fn malformed_tag(text: &str, among_moves: bool) -> Option<(Lexeme<'_>, &str)> {
    let (name, rest) = text.strip_prefix('[')?.split_once([' ', '\t'])?;
    let (value, after) = rest.split_once(']').unwrap_or((rest, ""));
    let plausible = name.starts_with(|letter: char| letter.is_ascii_uppercase())
        && tags::standard_name(name).is_some();
    // "[White resigned]" among the moves is a remark, so a side's name needs a quote there.
    let is_side = matches!(tags::standard_name(name).as_deref(), Some("White" | "Black"));
    let is_remark = is_side && value.trim_start().starts_with(char::is_lowercase);
    let is_tag = if among_moves {
        tags::is_known(name) && !is_remark
    } else {
        tags::is_known(name) || plausible
    };
    is_tag.then(|| (Lexeme::Tag(name, value.trim().trim_matches('"')), after))
}

/// Whether the text begins a remark in square brackets, which may name moves that were not played.
pub fn opens_bracket_comment(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|inside| {
        !inside.starts_with("Empty]")
            && (inside.starts_with(char::is_alphanumeric) || inside.contains(']'))
    })
}

pub fn starts_with_move(text: &str) -> bool {
    lexemes(text.trim_start()).next().is_some_and(|(lexeme, ..)| lexeme == Lexeme::Move)
}

/// Whether the text begins with the move number after the latest, and a move. `numbers` are the
/// game's first and latest.
pub fn continues_numbering(text: &str, numbers: Option<(u32, u32)>) -> bool {
    let Some(((number, rest), (_, latest))) = text.trim_start().split_once('.').zip(numbers) else {
        return false;
    };
    number.parse::<u64>() == Ok(u64::from(latest) + 1) && starts_with_move(rest)
}

pub fn has_move(text: &str) -> bool {
    lexemes(text).any(|(lexeme, ..)| lexeme == Lexeme::Move)
}

/// Whether the text has a tag, a comment or a set-up in it.
pub fn is_markup(text: &str) -> bool {
    text.contains(['[', '{', '%']) || text.contains("/FEN")
}

/// Finds a FEN that has only a label before it on its line. Returns the label, the FEN and the
/// rest.
pub fn bare_fen(line: &str) -> Option<(&str, &str, &str)> {
    find_fen(line).filter(|&(label, ..)| !is_markup(label) && !has_move(label))
}

/// Splits a line before its first numbered move.
pub fn split_at_moves(line: &str) -> (&str, &str) {
    let mut number = None;
    for (lexeme, text, from_here) in lexemes(line) {
        match (lexeme, number) {
            (Lexeme::Move | Lexeme::CorrectedMove, Some(start)) => return line.split_at(start),
            (Lexeme::Number, None) if text.contains(['.', '…']) => {
                number = Some(line.len() - from_here.len())
            }
            // In "10, 12. 1. 22-18" the first number is a square, and the second a move's.
            (Lexeme::Number, Some(_)) if text.starts_with(|it: char| it.is_ascii_digit()) => {
                number = Some(line.len() - from_here.len());
            }
            (Lexeme::Space | Lexeme::Number, _) => {}
            _ => number = None,
        }
    }
    (line, "")
}

/// Whether a line above the moves is prose. It may hold numbers that look like moves, as in "Open,
/// 10-12 May".
pub fn is_title(line: &str) -> bool {
    let mut words = 0;
    let mut moves = 0;
    if line.trim_start().starts_with('[') || !split_at_moves(line).1.is_empty() {
        return false;
    }
    for (lexeme, text, from_here) in lexemes(line) {
        match lexeme {
            Lexeme::Tag(..) | Lexeme::OpenComment | Lexeme::Setup(_) => return false,
            Lexeme::Score(_) | Lexeme::Star if from_here.trim_end() == text => return false,
            Lexeme::Move | Lexeme::CorrectedMove => moves += 1,
            Lexeme::Junk if text.contains(char::is_alphabetic) => words += 1,
            _ => {}
        }
    }
    words > 0 && words >= moves
}

/// Yields each lexeme with its own text, and with the line from that lexeme on.
fn lexemes(mut line: &str) -> impl Iterator<Item = (Lexeme<'_>, &str, &str)> {
    let mut names = Vec::new();
    std::iter::from_fn(move || {
        let (lexeme, rest) = lexer::next(line, &mut names)?;
        let from_here = std::mem::replace(&mut line, rest);
        Some((lexeme, &from_here[..from_here.len() - rest.len()], from_here))
    })
}
