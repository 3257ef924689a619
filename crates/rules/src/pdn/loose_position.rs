//! A position that stands above the moves with no tag round it: a bare FEN, or lists of pieces as
//! books print them ("White: king a1, men c3, g3. Black: men a7, b6. White to play").

use super::lookalikes::correct_square;
use crate::naming::latin;
use crate::{ByColor, Color};

#[rustfmt::skip]
const WHITE: &[&str] = &[
    "white", "whites", "белые", "белых", "бел", "білі", "білих", "oq", "oqlar", "wit", "blanc",
    "blancs", "bianco", "bianchi", "weiß", "weiss", "białe", "bílý", "blancas", "brancas",
];
#[rustfmt::skip]
const BLACK: &[&str] = &[
    "black", "blacks", "red", "черные", "черных", "черн", "чорні", "чорних", "qora", "qoralar", "zwart",
    "noir", "noirs", "nero", "neri", "schwarz", "czarne", "černý", "negras", "pretas",
];
const KING: &[&str] = &["king", "k", "дамка", "д", "damka", "dam", "d", "dame", "dama", "dáma"];
const KINGS: &[&str] =
    &["kings", "дамки", "damkalar", "dammen", "dames", "damen", "damki", "dámy", "damas"];
#[rustfmt::skip]
const MEN: &[&str] = &[
    "man", "men", "piece", "pieces", "простая", "простые", "пр", "шашка", "шашки", "проста", "прості",
    "dona", "donalar", "oddiy", "schijf", "schijven", "pion", "pions", "pedina", "pedine", "stein",
    "steine", "piony", "kameny", "peones", "pedras",
];
const FILLERS: &[&str] = &[
    "on", "at", "and", "на", "и", "va", "op", "en", "et", "sur", "in", "auf", "und", "a", "the",
    "een", "un", "une", "ein", "eine",
];
/// These join the two ends of a range, as a dash does.
const THROUGH: [&str; 5] = [" t/m ", " tot en met ", " to ", " through ", " bis "];
/// No more words than this are reported as skipped.
const MAX_SKIPPED: usize = 8;
/// Words that stand beside the name of the side to move.
#[rustfmt::skip]
const TO_MOVE: &[&str] = &[
    "move", "moves", "play", "plays", "ход", "ходят", "начинают", "хід", "yuradi", "boshlaydi", "zet",
    "speelt", "trait", "jouent", "muove", "zug", "zieht",
];
const BEFORE_TO_MOVE: &[&str] = &["to", "aan", "am", "aux"];

/// Splits a line that holds a bare FEN into what comes before it, the FEN, and what follows.
pub fn find_fen(line: &str) -> Option<(&str, &str, &str)> {
    let starts_fen = |&start: &usize| {
        matches!(line.as_bytes()[start..], [b'W' | b'B' | b'?', b':', ..])
            && !line[..start].ends_with(char::is_alphanumeric)
            && line[start + 2..].trim_start().starts_with(['W', 'B'])
    };
    let mut before_colons = line.match_indices(':').filter_map(|(colon, _)| colon.checked_sub(1));
    let start = before_colons.find(starts_fen)?;
    let mut last = ':';
    let length = line[start..].find(|letter: char| {
        let ends = match letter {
            ' ' => !matches!(last, ',' | ':'),
            _ => !letter.is_alphanumeric() && !"?:,-+".contains(letter),
        };
        last = if letter == ' ' { last } else { letter };
        ends
    });
    let (fen, after) = line[start..].split_at(length.unwrap_or(line.len() - start));
    (fen.matches(':').count() >= 2)
        .then(|| (&line[..start], fen, after.trim_start_matches(['.', '"'])))
}

/// What the text above a game's moves says about its position.
#[derive(Clone, Default)]
pub struct PieceLists {
    /// The pieces of each side, spelt as in a FEN.
    pieces: ByColor<Vec<String>>,
    turn: Option<Color>,
    /// The side whose list is being read.
    side: Option<Color>,
    kings: Kings,
    /// The number of squares such as `c3` that are in no side's list.
    strays: usize,
    /// A word that is not known has broken off a list on this line.
    is_broken_off: bool,
    /// The side's list has had a square since the side was named.
    has_listed: bool,
    /// Words that look like squares of a list, but were not taken as pieces.
    pub skipped: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kings {
    #[default]
    None,
    Next,
    All,
}

impl PieceLists {
    /// How many pieces have been listed.
    pub fn count(&self) -> usize {
        self.pieces[Color::White].len() + self.pieces[Color::Black].len()
    }

    /// Returns the position as a FEN. The side to move is `?` if the text does not name it.
    pub fn fen(&self) -> Option<String> {
        let [white, black] = Color::BOTH.map(|side| self.pieces[side].join(","));
        let is_whole = !white.is_empty() && !black.is_empty() && self.strays < 2;
        is_whole.then(|| format!("{}:W{white}:B{black}", self.turn_letter().unwrap_or('?')))
    }

    pub fn turn_letter(&self) -> Option<char> {
        self.turn.map(|side| if side == Color::White { 'W' } else { 'B' })
    }

    /// Whether the text names so many squares that it must be a position, readable or not.
    pub fn resembles_position(&self) -> bool {
        self.count() + self.strays >= 3
    }

    pub fn read_line(&mut self, line: &str) {
        let line = join_ranges(line.to_lowercase().replace('ё', "е"));
        self.is_broken_off = false;
        let words = words(&line);
        for (place, &(word, bracketed)) in words.iter().enumerate() {
            if let Some(side) = side_called(word) {
                let is_content = |word: &&str| !BEFORE_TO_MOVE.contains(word);
                let after = words[place + 1..].iter().map(|word| word.0).find(is_content);
                let before = words[..place].iter().rev().map(|word| word.0).find(is_content);
                let named_before = before.is_some_and(|it| ["ход", "хід", "trait"].contains(&it));
                if named_before || after.is_some_and(|it| TO_MOVE.contains(&it) && it != "ход") {
                    self.turn = Some(side);
                }
                self.side = Some(side);
                self.kings = Kings::None;
                self.has_listed = false;
                self.is_broken_off = false;
            } else {
                self.read_word(word, bracketed);
            }
        }
    }

    /// A list does not go on past a blank line.
    pub fn end_paragraph(&mut self) {
        self.side.take_if(|_| self.has_listed);
    }

    fn skip(&mut self, word: &str) {
        if self.is_broken_off && self.skipped.len() < MAX_SKIPPED {
            self.skipped.push(word.into());
        }
    }

    fn read_word(&mut self, word: &str, bracketed: bool) {
        if let Some((square, marked)) = square(word) {
            match self.side {
                // A number in brackets counts the pieces.
                _ if bracketed && word.starts_with(|it: char| it.is_ascii_digit()) => {}
                Some(side) => {
                    let mark = if marked || self.kings != Kings::None { "K" } else { "" };
                    self.pieces[side].push(format!("{mark}{square}"));
                    self.has_listed = true;
                    self.kings = if self.kings == Kings::All { Kings::All } else { Kings::None };
                }
                None => {
                    self.strays += usize::from(square.starts_with(char::is_alphabetic));
                    self.skip(word);
                }
            }
        } else if KING.contains(&word) && bracketed {
            let last = self.side.and_then(|side| self.pieces[side].last_mut());
            if let Some(last) = last.filter(|last| !last.starts_with('K')) {
                last.insert(0, 'K');
            }
        } else if KING.contains(&word) {
            self.kings = Kings::Next;
        } else if KINGS.contains(&word) {
            self.kings = Kings::All;
        } else if MEN.contains(&word) {
            self.kings = Kings::None;
        } else if !FILLERS.contains(&word) {
            self.is_broken_off |= self.side.take().is_some() && self.has_listed;
            if word.chars().count() == 2 && word.contains(|it: char| it.is_ascii_digit()) {
                self.skip(word);
            }
        }
    }
}

/// Writes "31 t/m 35" as "31-35".
fn join_ranges(line: String) -> String {
    let is_digit = |letter: char| letter.is_ascii_digit();
    THROUGH.iter().fold(line, |line, through| {
        let mut parts = line.split(through);
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |joined, part| {
            let is_range = joined.ends_with(is_digit) && part.starts_with(is_digit);
            joined + if is_range { "-" } else { through } + part
        })
    })
}

/// The line's words, each with whether it is in round brackets. A number that counts the next word is left out.
fn words(line: &str) -> Vec<(&str, bool)> {
    let mut words = Vec::new();
    for (place, part) in line.split(['(', ')']).enumerate() {
        for phrase in part.split([',', ';', '.', ':']) {
            let all =
                phrase.split(|letter: char| !letter.is_alphanumeric() && !"-№#".contains(letter));
            let all: Vec<&str> =
                all.map(|it| it.trim_matches('-')).filter(|it| !it.is_empty()).collect();
            let is_count = |at: usize| {
                let follows_side = at == 0 || side_called(all[at - 1]).is_some();
                follows_side
                    && matches!(all[at..], [count, kind, _, ..] if count.parse::<u8>().is_ok()
                        && [KING, KINGS, MEN].iter().any(|kinds| kinds.contains(&kind)))
            };
            words.extend(
                (0..all.len()).filter(|&at| !is_count(at)).map(|at| (all[at], place % 2 == 1)),
            );
        }
    }
    words
}

fn side_called(word: &str) -> Option<Color> {
    let names = |side| if side == Color::White { WHITE } else { BLACK };
    Color::BOTH.into_iter().find(|&side| names(side).contains(&word))
}

/// A square or a range of numbered ones as a FEN has it, and whether it is marked as a king's.
fn square(word: &str) -> Option<(String, bool)> {
    let is_number = |text: &str| text.len() <= 2 && text.parse::<u8>().is_ok_and(|it| it > 0);
    let plain = |text: &str| {
        let text: String = text.chars().map(|it| if it == 'з' { '3' } else { latin(it) }).collect();
        let is_square = match text.strip_prefix(|file| ('a'..='j').contains(&file)) {
            Some(rank) => is_number(rank) && (rank.len() == 1 || rank == "10"),
            None => text.split('-').count() <= 2 && text.split('-').all(is_number),
        };
        is_square.then_some(text)
    };
    let unmarked = word.strip_prefix(['k', 'к', 'd', 'д']).or(word.strip_suffix(['k', 'd', 'д']));
    // Only a word with a digit, or with б for 6, can be a scanned square, which rules out words
    // such as "до".
    let is_scanned = word.contains(|it: char| it.is_ascii_digit()) || word.ends_with('б');
    let corrected =
        || plain(&correct_square(word).filter(|_| is_scanned && word.chars().count() == 2)?);
    (plain(word).map(|square| (square, false)))
        .or_else(|| Some((plain(unmarked?)?, true)))
        .or_else(|| Some((corrected()?, false)))
}
