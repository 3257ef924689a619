//! Tells a file's encoding from its bytes. General detectors lean on long runs of prose; a PDN
//! file may have one foreign letter in all, or Cyrillic ones inside its moves.

use encoding_rs::{Encoding, IBM866, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

/// The first wins a tie.
const LEGACY: [&Encoding; 3] = [WINDOWS_1252, WINDOWS_1251, IBM866];
const COMMONEST_CYRILLIC: &str = "оеаинтсрвлкмОЕАИНТСРВЛКМ";
const PUNCTUATION: &str = "‘’“”„«»–—…½°№×\u{A0}";
/// About a word that reads well one way and badly the other.
const CLEAR_LEAD: i64 = 20;
/// This much of a line says enough about it.
const SAMPLE: usize = 4096;

/// UTF-16 with no byte order mark: text that is mostly ASCII has a zero in every other byte.
pub fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    let pairs = start.as_chunks::<2>().0;
    let mostly_zero =
        |half: usize| pairs.iter().filter(|pair| pair[half] == 0).count() * 3 > pairs.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (true, false) => Some(UTF_16BE),
        (false, true) => Some(UTF_16LE),
        _ => None,
    }
}

/// The evidence so far from the lines that are not UTF-8.
#[derive(Default)]
pub struct LegacyGuess([i64; LEGACY.len()]);

impl LegacyGuess {
    /// The likeliest encoding of a line: by its own letters if they are clear, since files get
    /// joined, and else by all the lines so far.
    pub fn weigh(&mut self, line: &[u8]) -> &'static Encoding {
        if is_damaged_utf8(line) {
            return UTF_8;
        }
        let first_foreign = line.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
        let from = &line[first_foreign.saturating_sub(1)..];
        let own = LEGACY.map(|encoding| {
            let text = encoding.decode_without_bom_handling(&from[..from.len().min(SAMPLE)]).0;
            let letters: Vec<char> = [' '].into_iter().chain(text.chars()).chain([' ']).collect();
            letters.windows(3).map(|at| plausibility(at[0], at[1], at[2])).sum::<i64>()
        });
        self.0.iter_mut().zip(own).for_each(|(total, score)| *total += score);
        let best = |scores: [i64; LEGACY.len()]| {
            (0..LEGACY.len()).rev().max_by_key(|&at| scores[at]).unwrap_or(0)
        };
        let (by_line, by_file) = (best(own), best(self.0));
        LEGACY[if own[by_line] - own[by_file] >= CLEAR_LEAD { by_line } else { by_file }]
    }
}

/// Text in an older encoding is hardly ever valid UTF-8 by chance, let alone most of it.
fn is_damaged_utf8(line: &[u8]) -> bool {
    let foreign = |text: &str| text.chars().filter(|letter| !letter.is_ascii()).count();
    let sound: usize = line.utf8_chunks().map(|chunk| foreign(chunk.valid())).sum();
    sound >= 4 * line.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count()
}

/// Cyrillic letters keep company with each other, and accented Latin ones with plain ones.
fn plausibility(before: char, letter: char, after: char) -> i64 {
    let is_cyrillic = |letter: char| matches!(letter, 'А'..='я' | 'ё' | 'Ё');
    let beside = |test: &dyn Fn(char) -> bool| i64::from(test(before)) + i64::from(test(after));
    let plain = beside(&|other| other.is_ascii_alphabetic());
    match letter {
        _ if letter.is_ascii() => 0,
        _ if PUNCTUATION.contains(letter) => 1,
        'а' | 'с' | 'е' | 'х' if after.is_ascii_digit() || before.is_ascii_digit() => 3,
        _ if is_cyrillic(letter) => {
            let odd_capital = letter.is_uppercase() && before.is_lowercase();
            let weight = if COMMONEST_CYRILLIC.contains(letter) { 2 } else { 1 };
            weight * beside(&is_cyrillic) - 2 * plain - 4 * i64::from(odd_capital)
        }
        'À'..='ž' if letter.is_alphabetic() => 2 * plain - beside(&|other| !other.is_ascii()),
        _ => -3,
    }
}
