//! Which new passwords a classmate would guess at once.

use crate::limits::PASSWORD;
use std::collections::HashSet;

/// Rows of keys and alphabets. Any stretch of one, in either direction, is a guess.
const RUNS: [&str; 6] = [
    "01234567890123",
    "abcdefghijklmnopqrstuvwxyz",
    "qwertyuiopasdfghjklzxcvbnm",
    "1q2w3e4r5t6y1qaz2wsx3edc",
    "йцукенгшщзхъфывапролджэячсмитьбю",
    "абвгдежзийклмнопрстуфхцчшщ",
];
#[rustfmt::skip]
const WORDS: [&str; 24] = [
    "password", "passwrd", "pass", "parol", "пароль", "gfhjkm", "shashka", "shashki", "шашка", "шашки",
    "draughts", "checkers", "admin", "letmein", "welcome", "iloveyou", "hello", "привет", "privet",
    "salom", "school", "школа", "maktab", "minecraft",
];
/// A number with fewer digits is most likely a date or a phone number.
const FEWEST_DIGITS: usize = 13;

/// Whether it is too short, or too easy to guess for a player of that name.
pub fn is_weak(password: &str, name: &str) -> bool {
    let plain = |text: &str| -> String {
        text.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    let visible: Vec<char> = password.chars().filter(|it| !it.is_whitespace()).collect();
    if visible.len() < *PASSWORD.start() || visible.iter().collect::<HashSet<_>>().len() < 4 {
        return true;
    }
    let whole = plain(password);
    if !whole.is_empty() && whole.chars().all(char::is_numeric) {
        return whole.chars().count() < FEWEST_DIGITS || is_run(&whole);
    }
    // One or two letters beside a run of digits do not make it hard.
    let digits: String = whole.chars().filter(|it| it.is_numeric()).collect();
    if digits.chars().count() >= 4
        && whole.chars().count() - digits.chars().count() < 3
        && is_run(&digits)
    {
        return true;
    }
    // A year or "123" after an easy word does not make it hard.
    let letters = |text: &str| text.replace(char::is_numeric, "");
    let word = letters(&whole);
    let mut parts: Vec<String> =
        name.split([' ', '-', '_']).map(|part| letters(&plain(part))).collect();
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    let without_name = parts.iter().fold(word.clone(), |rest, part| rest.replace(part, ""));
    !word.is_empty()
        && (is_run(&whole)
            || is_run(&word) && word.chars().count() >= 3
            || WORDS.contains(&word.as_str())
            || without_name.is_empty())
}

fn is_run(text: &str) -> bool {
    let backwards: String = text.chars().rev().collect();
    RUNS.iter().any(|run| run.contains(text) || run.contains(&backwards))
}

#[cfg(test)]
mod tests {
    use super::is_weak;

    #[test]
    fn what_a_classmate_would_try_first_is_weak() {
        for weak in [
            "12345",
            "987654",
            "12052014",
            "        ",
            "ab cd",
            "aaaaaaa",
            "Qwerty123",
            "йцукен",
            "Password1!",
            "anora",
            "ANORA 2014",
            "Anora Karimova",
            "karimova1",
            "anoraanora",
            "12345a",
            "a12345",
            "123456789q",
            "Karimova Anora",
        ] {
            assert!(is_weak(weak, "Anora Karimova"), "{weak}");
        }
        for good in ["three small words", "синий слон", "k7pq2mx9", "anora likes kings", "tiger"]
        {
            assert!(!is_weak(good, "Anora Karimova"), "{good}");
        }
    }
}
