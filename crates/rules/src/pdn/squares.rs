//! The squares of a move as a file spells them, read with no board at hand.

use crate::naming::latin;
use crate::{Square, Variant};

/// No capture has more squares than this.
const MAX_SQUARES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Number(u8),
    Algebraic(Square),
    /// The start of a short Russian move, such as `ed4`.
    File(u8),
    /// A square of the board for three. Moves on that board are read from their text.
    InSector,
    /// Part of a word that has the shape of a move, but names no square.
    Unreadable,
}

impl Name {
    /// Either notation is understood in any variant.
    pub fn square(self, variant: Variant) -> Option<Square> {
        let square = match self {
            Name::Number(number) => variant
                .row()
                .naming
                .numbered(&variant.movement().geometry, number.checked_sub(1)?)?,
            Name::Algebraic(square) => square,
            Name::File(_) | Name::InSector | Name::Unreadable => return None,
        };
        variant.has_square(square).then_some(square)
    }
}

/// If the text starts with a move, appends its squares and returns what follows it.
pub fn read_move<'a>(text: &'a str, names: &mut Vec<Name>) -> Option<&'a str> {
    if let Some(rest) = sector_move(text) {
        names.extend([Name::InSector; 2]);
        return Some(rest);
    }
    let start = names.len();
    let (first, rest) =
        square(text).or_else(|| file(text).map(|(file, rest)| (Name::File(file), rest)))?;
    names.push(first);
    let rest = read_landings(first, rest, names);
    if names.len() - start < 2 {
        names.truncate(start);
        return None;
    }
    Some(rest)
}

/// If the text starts with a move such as `Ac3-Ad4` or a withdrawal such as `R-out`, returns what
/// follows it.
fn sector_move(text: &str) -> Option<&str> {
    fn square(text: &str) -> Option<&str> {
        matches!(text.as_bytes(), [b'A'..=b'C', b'a'..=b'h', b'1'..=b'4', ..]).then(|| &text[3..])
    }
    let withdrawal = || {
        let rest = text.strip_prefix(['W', 'R', 'B'])?.strip_prefix("-out");
        rest.filter(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    let landings = std::iter::successors(square(text), |rest| square(sign(rest)?));
    landings.take(MAX_SQUARES).skip(1).last().or_else(withdrawal)
}

fn read_landings<'a>(first: Name, mut rest: &'a str, names: &mut Vec<Name>) -> &'a str {
    let numbered = matches!(first, Name::Number(_));
    for landings in 0..MAX_SQUARES {
        // Columns are lined up with spaces, as in `1- 7`. After a whole move a lone dash is junk.
        let spaced = skip_spaces(rest);
        let lone_dash = landings > 0 && spaced.starts_with(['-', '–', '—', '−']);
        let next =
            match sign(if lone_dash || matches!(first, Name::File(_)) { rest } else { spaced }) {
                Some(after) => square(skip_spaces(after)),
                None => square(rest).filter(|_| !numbered),
            };
        let Some((name, after)) = next.filter(|next| matches!(next.0, Name::Number(_)) == numbered)
        else {
            break;
        };
        names.push(name);
        rest = after;
    }
    rest
}

fn square(text: &str) -> Option<(Name, &str)> {
    if let Some((number, rest)) = number(text) {
        return Some((Name::Number(number), rest));
    }
    let (file, rest) = file(text)?;
    let (rank, rest) = number(rest)?;
    Some((Name::Algebraic(Square::new(file, rank - 1)), rest))
}

/// Reads a number from 1 to 99, with or without a leading zero.
fn number(text: &str) -> Option<(u8, &str)> {
    let (value, digits) = match *text.as_bytes() {
        [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', ..] => return None,
        [tens @ b'0'..=b'9', units @ b'0'..=b'9', ..] => ((tens - b'0') * 10 + (units - b'0'), 2),
        [units @ b'0'..=b'9', ..] => (units - b'0', 1),
        _ => return None,
    };
    (value > 0).then(|| (value, &text[digits..]))
}

fn file(text: &str) -> Option<(u8, &str)> {
    let mut letters = text.chars();
    let letter = letters.next().map(latin).filter(|letter| ('a'..='l').contains(letter))?;
    Some((letter as u8 - b'a', letters.as_str()))
}

/// This is quicker than `trim_start_matches`, and it runs for every square.
pub fn skip_spaces(text: &str) -> &str {
    &text[text.bytes().take_while(|&byte| byte == b' ').count()..]
}

fn sign(text: &str) -> Option<&str> {
    text.strip_prefix(is_sign)
}

pub fn is_sign(letter: char) -> bool {
    matches!(latin(letter), '-' | 'x' | ':' | '×' | '–' | '—' | '−' | '‐' | '‑' | '‒')
}
