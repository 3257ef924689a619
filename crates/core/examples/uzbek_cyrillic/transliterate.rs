//! Uzbek from Latin letters to Cyrillic.

const EXCEPTIONS: &str = include_str!("../../../../assets/translations/uz-Cyrl/exceptions.txt");

/// The first spelling that matches is used, so the longer ones come first.
#[rustfmt::skip]
const SPELLINGS: &[(&str, &str)] = &[
    ("yoʻ", "йў"), ("sʼh", "сҳ"), ("oʻ", "ў"), ("gʻ", "ғ"), ("sh", "ш"), ("ch", "ч"),
    ("ya", "я"), ("ye", "е"), ("yo", "ё"), ("yu", "ю"),
    ("a", "а"), ("b", "б"), ("d", "д"), ("e", "е"), ("f", "ф"), ("g", "г"), ("h", "ҳ"), ("i", "и"),
    ("j", "ж"), ("k", "к"), ("l", "л"), ("m", "м"), ("n", "н"), ("o", "о"), ("p", "п"), ("q", "қ"),
    ("r", "р"), ("s", "с"), ("t", "т"), ("u", "у"), ("v", "в"), ("x", "х"), ("y", "й"), ("z", "з"),
    ("ʼ", "ъ"),
];

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub fn to_cyrillic(text: &str) -> String {
    let (mut done, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let (length, written) = if first == '{' {
            let placeholder = rest.split_inclusive('}').next().unwrap_or(rest);
            (placeholder.len(), placeholder.into())
        } else if is_in_word(first) {
            exception(rest).unwrap_or_else(|| word(rest, done.ends_with('-')))
        } else {
            (first.len_utf8(), first.into())
        };
        done.push_str(&written);
        rest = &rest[length..];
    }
    done
}

fn leading_word(text: &str) -> &str {
    text.split(|letter| !is_in_word(letter)).next().unwrap_or_default()
}

/// If the text begins with an exception: how many bytes that takes, and how it is written.
fn exception(text: &str) -> Option<(usize, String)> {
    let mut lines = EXCEPTIONS.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.find_map(|line| {
        let (latin, cyrillic) = line.split_once(" = ").unwrap_or((line, line));
        let stem = latin.trim_end_matches('*');
        let found = text.get(..stem.len()).filter(|start| start.eq_ignore_ascii_case(stem))?;
        let suffix = leading_word(&text[stem.len()..]);
        let written = with_capital_of(found, cyrillic) + &letters(suffix, false);
        (suffix.is_empty() || stem != latin).then_some((stem.len() + suffix.len(), written))
    })
}

/// The text's first word: how many bytes it takes, and how it is written.
fn word(text: &str, follows_hyphen: bool) -> (usize, String) {
    let word = leading_word(text);
    // Squares, columns and abbreviations stay in Latin. The word "u" and a particle do not.
    let stays = match word.len() {
        1 => !word.eq_ignore_ascii_case("u") && !follows_hyphen,
        _ => {
            word.contains(|it: char| it.is_ascii_digit())
                || word.chars().all(|it| !it.is_lowercase())
        }
    };
    let written = if stays { word.into() } else { with_capital_of(word, &letters(word, true)) };
    (word.len(), written)
}

fn letters(latin: &str, starts_word: bool) -> String {
    let (mut cyrillic, latin) = (String::new(), latin.to_lowercase());
    let mut rest = latin.as_str();
    while let Some(first) = rest.chars().next() {
        let own = &rest[..first.len_utf8()];
        let spelling = SPELLINGS.iter().find(|(latin, _)| rest.starts_with(latin));
        let (read, written) = spelling.copied().unwrap_or((own, own));
        // At the start of a word and after a vowel, е would be read as "ye".
        let is_open = cyrillic.chars().last().map_or(starts_word, |last| "аиоуў".contains(last));
        cyrillic.push_str(if read == "e" && is_open { "э" } else { written });
        rest = &rest[read.len()..];
    }
    cyrillic
}

fn with_capital_of(model: &str, word: &str) -> String {
    let mut letters = word.chars();
    match letters.next() {
        Some(first) if model.starts_with(char::is_uppercase) => {
            first.to_uppercase().chain(letters).collect()
        }
        _ => word.into(),
    }
}

#[test]
fn words_are_spelled_as_a_reader_of_cyrillic_expects() {
    for (latin, cyrillic) in [
        ("Yoʻq, yolgʻiz emas. Gʻalaba!", "Йўқ, ёлғиз эмас. Ғалаба!"),
        ("U yerda eʼlon, yutsa", "У ерда эълон, ютса"),
        ("Pozitsiyaning FEN yozuvi", "Позициянинг FEN ёзуви"),
        ("Parol, parolni, {n}-sentabr", "Пароль, паролни, {n}-сентябрь"),
        ("a dan h gacha: c3-d4, Aa1, W-out", "a дан h гача: c3-d4, Aa1, W-out"),
        ("Nega ekan-a? Enter, internetsiz", "Нега экан-а? Enter, интернетсиз"),
    ] {
        assert_eq!(to_cyrillic(latin), cyrillic);
    }
}
