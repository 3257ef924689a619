//! Cuts a line into lexemes. Text that is not PDN becomes a junk lexeme, and is never an error.

use super::squares::{Name, read_move, skip_spaces};
use super::{lookalikes, tags};

/// How results are spelt, with `-` for any dash or colon.
const SCORES: [(&str, Score); 12] = [
    ("1/2-1/2", Score::Draw),
    ("½-½", Score::Draw),
    ("0.5-0.5", Score::Draw),
    ("0,5-0,5", Score::Draw),
    ("1-1", Score::Draw),
    ("1/2", Score::Draw),
    ("½", Score::Draw),
    ("1-0", Score::First),
    ("2-0", Score::First),
    ("0-1", Score::Second),
    ("0-2", Score::Second),
    ("0-0", Score::BothLose),
];

/// A result as it is written. `First` and `Second` say which of its two numbers is the winner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    First,
    Second,
    Draw,
    BothLose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme<'a> {
    Space,
    /// A name, and a value that still has its escapes.
    Tag(&'a str, &'a str),
    /// A move number, or the dots that stand for the first player's move.
    Number,
    Move,
    /// A move with a look-alike in it, such as `З` for `3`.
    CorrectedMove,
    Score(Score),
    Star,
    Strength(&'a str),
    Nag(u16),
    OpenComment,
    LineComment(&'a str),
    OpenVariation,
    CloseVariation,
    Setup(&'a str),
    Junk,
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || matches!(letter, '\u{FEFF}' | ',' | ';')
}

/// Returns the first lexeme of the text, and the text after it. A move's squares are appended to
/// `names`.
pub fn next<'a>(text: &'a str, names: &mut Vec<Name>) -> Option<(Lexeme<'a>, &'a str)> {
    let mut letters = text.chars();
    let first = letters.next()?;
    let after = letters.as_str();
    let known_names = names.len();
    let found = match first {
        '0'..='9' | '½' => numeric(text, names),
        ' ' if after.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric) => {
            Some((Lexeme::Space, after))
        }
        _ if is_space(first) => Some((Lexeme::Space, after.trim_start_matches(is_space))),
        // Some exporters write a line end as a backslash and a letter.
        '\\' => after.strip_prefix(['r', 'n']).map(|rest| (Lexeme::Space, rest)),
        '[' => tag(after),
        '{' => Some((Lexeme::OpenComment, after)),
        '%' => Some((Lexeme::LineComment(after), "")),
        '(' => Some(bracketed_strength(after).unwrap_or((Lexeme::OpenVariation, after))),
        ')' => Some((Lexeme::CloseVariation, after)),
        '*' => Some((Lexeme::Star, after)),
        '!' | '?' => strength(text),
        '.' | '…' => Some((Lexeme::Number, skip_dots(text))),
        '$' => {
            let rest = after.trim_start_matches(|letter: char| letter.is_ascii_digit());
            after[..after.len() - rest.len()].parse().ok().map(|nag| (Lexeme::Nag(nag), rest))
        }
        '/' => setup(after),
        _ => read_move(text, names).map(|rest| (Lexeme::Move, rest)),
    };
    let is_doubtful = match found {
        Some((Lexeme::Move, rest)) => !matches!(rest.as_bytes(), [] | [b' ', ..]),
        Some(_) => false,
        None => true,
    };
    if is_doubtful {
        let mut corrected = Vec::new();
        let reads_further = |rest: &&str| found.is_none_or(|found| rest.len() < found.1.len());
        if let Some(rest) = lookalikes::read(text, &mut corrected).filter(reads_further) {
            names.splice(known_names.., corrected);
            return Some((Lexeme::CorrectedMove, rest));
        }
    }
    let ends_word = |letter: char| is_space(letter) && letter != ',' || "{}()[%\\".contains(letter);
    Some(
        found.unwrap_or_else(|| {
            (Lexeme::Junk, after.trim_start_matches(|letter| !ends_word(letter)))
        }),
    )
}

/// Reads text that holds a score and nothing else.
pub fn whole_score(result: &str) -> Option<Score> {
    score(result).filter(|(_, rest)| rest.is_empty()).map(|(score, _)| score)
}

/// Reads a result at the start of the text, unless that is the start of a move such as `1-10`.
pub fn score(text: &str) -> Option<(Score, &str)> {
    // Most numbers are squares or move numbers, which their first two bytes rule out.
    if !matches!(
        text.as_bytes(),
        [b'0'..=b'2', b'-' | b':' | b'/' | b' ' | 0x80..=0xFF, ..]
            | [b'0', b'.' | b',', ..]
            | [0x80..=0xFF, ..]
    ) {
        return None;
    }
    SCORES.iter().find_map(|&(spelling, score)| {
        let mut rest = text;
        for wanted in spelling.chars() {
            rest = match wanted {
                '-' => skip_spaces(skip_spaces(rest).strip_prefix(['-', ':', '–', '—'])?),
                _ => rest.strip_prefix(wanted)?,
            };
        }
        let goes_on = |letter: char| letter.is_ascii_digit() || "-x:/".contains(letter);
        (!rest.starts_with(goes_on)).then_some((score, rest))
    })
}

fn numeric<'a>(text: &'a str, names: &mut Vec<Name>) -> Option<(Lexeme<'a>, &'a str)> {
    if let Some((score, rest)) = score(text) {
        return Some((Lexeme::Score(score), rest));
    }
    let after = &text[count_digits(text)..];
    let after_dots = skip_dots(after);
    if after_dots.len() < after.len() {
        return Some((Lexeme::Number, after_dots));
    }
    read_move(text, names).map(|rest| (Lexeme::Move, rest)).or_else(|| {
        // A number with no dot is a move number if a move follows it.
        let move_follows = read_move(after.strip_prefix(is_space)?.trim_start(), &mut Vec::new());
        move_follows.map(|_| (Lexeme::Number, after))
    })
}

/// The number of ASCII digits that the text begins with.
pub fn count_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn skip_dots(mut text: &str) -> &str {
    while let Some(rest) = text.strip_prefix(".").or_else(|| text.strip_prefix("…")) {
        text = rest;
    }
    text
}

/// A value ends at the first quote that is followed by `]`, since writers forget to escape.
fn tag(text: &str) -> Option<(Lexeme<'_>, &str)> {
    let text = text.trim_start();
    let is_part = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut name, mut rest) = text.split_at(text.find(|letter| !is_part(letter))?);
    // Some translated names are several words, such as "Type de jeu".
    let words = text.split_at(text.find(|letter| !is_part(letter) && letter != ' ')?);
    if words.0.trim_end() != name && tags::is_known(words.0.trim_end()) {
        name = words.0.trim_end();
        rest = words.1;
    }
    let value = rest.trim_start().strip_prefix(['"', '“', '„']).filter(|_| !name.is_empty())?;
    let mut escaped = false;
    let mut if_unescaped = None;
    for (place, letter) in value.char_indices() {
        if matches!(letter, '"' | '”' | '“') {
            let after = value[place + letter.len_utf8()..].trim_start();
            let closed =
                after.strip_prefix(']').map(|rest| (Lexeme::Tag(name, &value[..place]), rest));
            match closed {
                Some(_) if !escaped => return closed,
                // The value may be a path that ends in a backslash.
                Some(_) => if_unescaped = if_unescaped.or(closed),
                // This is the next tag's opening quote, so ours is never closed.
                None if !escaped && opens_tag(&value[..place]) => break,
                None => {}
            }
        }
        escaped = letter == '\\' && !escaped;
    }
    if_unescaped
}

fn opens_tag(before_quote: &str) -> bool {
    before_quote
        .trim_end()
        .trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_')
        .trim_end()
        .ends_with('[')
}

fn strength(text: &str) -> Option<(Lexeme<'_>, &str)> {
    let rest = text.trim_start_matches(['!', '?']);
    let marks = &text[..text.len() - rest.len()];
    (!marks.is_empty()).then_some((Lexeme::Strength(marks), rest))
}

fn bracketed_strength(text: &str) -> Option<(Lexeme<'_>, &str)> {
    let (marks, rest) = strength(text)?;
    Some((marks, rest.strip_prefix(')')?))
}

fn setup(text: &str) -> Option<(Lexeme<'_>, &str)> {
    let quoted = text.trim_start().strip_prefix("FEN")?.trim_start().strip_prefix('"')?;
    let (fen, rest) = quoted.split_once('"')?;
    Some((Lexeme::Setup(fen), rest.trim_start().strip_prefix('/')?))
}
