//! A line that names a game's players, as club reports print it: "2. Smit - De Vries 0-2".

use super::lexer::{self, Score};

const DASHES: [&str; 5] = [" - ", " – ", " — ", " vs ", " vs. "];
/// Text with more words than this is taken for a sentence, and not for a name.
const MAX_WORDS: usize = 4;

#[derive(Clone)]
pub struct Heading {
    /// The player who moves first comes first.
    pub players: [String; 2],
    pub score: Option<Score>,
}

impl Heading {
    pub fn read(line: &str) -> Option<Self> {
        let line =
            line.trim().trim_start_matches(|it: char| it.is_ascii_digit() || ".) ".contains(it));
        let (names, score) = match line.rsplit_once(' ') {
            Some((names, last)) if lexer::whole_score(last).is_some() => {
                (names, lexer::whole_score(last))
            }
            _ => (line, None),
        };
        // A name has no digit, which rules out a line of moves before the slower search for a dash.
        if names.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let (first, second) = DASHES.iter().find_map(|dash| names.split_once(dash))?;
        let players =
            [first, second].map(|name| name.trim().trim_end_matches([',', ':']).to_owned());
        players.iter().all(|name| is_name(name)).then_some(Self { players, score })
    }
}

/// In a name each word has a capital, except for short ones such as "van" before the last.
fn is_name(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().collect();
    let has_capital = |word: &&str| word.starts_with(char::is_uppercase);
    words.len() <= MAX_WORDS
        && words.last().is_some_and(has_capital)
        && words.iter().all(|word| has_capital(word) || word.chars().count() <= 3)
        && text.chars().all(|it| it.is_alphabetic() || " .,-'’‘".contains(it))
}
