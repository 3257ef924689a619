//! Moves from scanned books, in which a letter or a digit was taken for one that looks like it.

use super::squares::{Name, is_sign, read_move};
use crate::naming::latin;

/// No move is longer than this, in letters.
const MAX_WORD_LETTERS: usize = 100;

/// If the first word of the text is a move once its look-alikes are corrected, appends its squares
/// and returns what follows it.
pub fn read<'a>(text: &'a str, names: &mut Vec<Name>) -> Option<&'a str> {
    let word = first_word(text)?;
    let squares: Vec<String> = word.split(is_sign).map(correct_square).collect::<Option<_>>()?;
    let corrected = squares.join("-");
    let start = names.len();
    if squares.len() >= 2 && read_move(&corrected, names) == Some("") {
        return Some(&text[word.len()..]);
    }
    names.truncate(start);
    None
}

/// Whether the word has the shape of a move, though its squares cannot be read.
pub fn resembles_move(text: &str) -> bool {
    let word = text.trim_end_matches(['!', '?', '.', ',']);
    let digits = word.chars().filter(char::is_ascii_digit).count();
    let is_square = |part: &str| part.chars().count() == 2;
    digits >= 1 && word.contains(is_sign) && word.split(is_sign).all(is_square)
}

/// Returns the first word, unless it has no real digit and so must be prose.
fn first_word(text: &str) -> Option<&str> {
    let is_part = |letter: &char| letter.is_alphanumeric() || is_sign(*letter) || *letter == '|';
    let bytes = text.chars().take(MAX_WORD_LETTERS).take_while(is_part).map(char::len_utf8).sum();
    Some(&text[..bytes]).filter(|word| word.contains(|letter: char| letter.is_ascii_digit()))
}

pub fn correct_square(name: &str) -> Option<String> {
    match name.chars().collect::<Vec<_>>()[..] {
        [only] => digit(only).map(String::from),
        [first, second] => Some(String::from_iter([file(first).or(digit(first))?, digit(second)?])),
        _ => None,
    }
}

fn file(letter: char) -> Option<char> {
    match letter {
        'Ь' | 'ь' | 'Ъ' | 'ъ' => Some('b'),
        'Н' | 'н' | 'һ' => Some('h'),
        'ф' | 'Ф' | 'ƒ' => Some('f'),
        'ё' => Some('e'),
        _ => Some(latin(letter)).filter(|file| ('a'..='h').contains(file)),
    }
}

fn digit(letter: char) -> Option<char> {
    match letter {
        '0'..='9' => Some(letter),
        'O' | 'o' | 'О' | 'о' => Some('0'),
        'l' | 'I' | 'І' | 'і' | '|' => Some('1'),
        'З' | 'з' => Some('3'),
        'Ч' | 'ч' => Some('4'),
        'S' => Some('5'),
        'б' => Some('6'),
        _ => None,
    }
}
