//! Names that no player may choose. Every child on the server sees a name, so it must not pose as
//! the server, its staff or a guest, nor lead anywhere else.

use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

/// With so many digits a name could hold a phone number.
const PHONE_DIGITS: usize = 7;

/// Forbidden anywhere in a name, since no ordinary name contains them.
#[rustfmt::skip]
const PARTS: &[&str] = &[
    "operator", "administra", "moderator", "teacher", "official", "headmaster", "uchitel", "oqituvchi",
    "murabbiy", "boshqaruvchi", "direktor", "director", "оператор", "администра", "модератор", "учител",
    "преподавател", "директор", "поддержк", "ўқитувчи", "укитувчи", "мураббий", "бошқарувчи",
    "telegram", "instagram", "whatsapp", "discord", "tiktok", "youtube", "snapchat", "gmail", "http",
    "dotcom", "телеграм", "инстаграм", "ватсап", "вконтакте", "тикток",
];
/// Forbidden as words of their own: "Badminton" and "Mehmonov" pose as nobody.
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "admin", "admins", "server", "system", "support", "staff", "coach", "trainer", "principal", "owner",
    "guest", "shashka", "trener", "gost", "mehmon", "ustoz", "ustoza", "muallim", "muallima", "mamur",
    "tizim", "админ", "сервер", "система", "тренер", "завуч", "гость", "гостья", "шашка", "меҳмон",
    "мехмон", "устоз", "муаллим", "муаллима", "маъмур", "тизим",
    "tme", "tg", "vk", "insta", "tochka", "nuqta", "точка", "тг", "вк",
];
/// Forbidden at the start of a word, as in "Adminbot".
const STARTS: &[&str] = &["admin", "server", "guest", "админ", "сервер"];
/// After another word, these make a name read as an address.
const DOMAINS: &[&str] = &["com", "org", "net", "ru", "uz", "ру", "рф"];

struct Folded {
    parts: Vec<String>,
    words: Vec<String>,
    starts: Vec<String>,
    domains: Vec<String>,
}

static FOLDED: LazyLock<Folded> = LazyLock::new(|| {
    let all = |list: &[&str]| list.iter().map(|word| fold(word)).collect();
    Folded { parts: all(PARTS), words: all(WORDS), starts: all(STARTS), domains: all(DOMAINS) }
});

pub fn is_forbidden(name: &str) -> bool {
    // In a word with a digit, O, l and З are read as digits too.
    let reads_as_digit = |it: &char| it.is_numeric() || "OoОоlIІіЗз".contains(*it);
    let numbers = name.split([' ', '-', '_']).filter(|word| {
        word.chars().all(|it| reads_as_digit(&it)) && word.contains(char::is_numeric)
    });
    let disguised = numbers.flat_map(str::chars).filter(|it| !it.is_numeric()).count();
    let digits = name.chars().filter(|it| it.is_numeric()).count() + disguised;
    // A guest's name is a number.
    if digits >= PHONE_DIGITS
        || !name.chars().any(char::is_alphabetic)
        || name.to_lowercase().contains("www")
    {
        return true;
    }
    let whole = fold(name);
    let pieces = words(name);
    // Any run of pieces may spell a word, as in "Ad min" or "Gu3st". Initials and numbers spell none.
    let runs =
        (0..pieces.len()).flat_map(|start| (start..pieces.len()).map(move |end| start..=end));
    let mut words = runs.map(|run| &pieces[run]).filter(|run| {
        let letters = run.concat().chars().filter(|it| it.is_alphabetic()).count();
        letters >= if run.len() == 1 { 2 } else { 3 }
    });
    FOLDED.parts.iter().any(|part| whole.contains(part))
        || pieces.iter().any(|piece| FOLDED.starts.iter().any(|it| fold(piece).starts_with(it)))
        || words.any(|run| FOLDED.words.contains(&fold(&run.concat())))
        || pieces.iter().skip(1).any(|piece| FOLDED.domains.contains(&fold(piece)))
}

/// Split at signs, before a capital, and where letters and digits meet.
fn words(name: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for mut rest in name.split([' ', '-', '_', '\'', 'ʻ', 'ʼ']).filter(|word| !word.is_empty()) {
        let is_boundary = |(one, (_, other)): &(char, (usize, char))| {
            one.is_numeric() != other.is_numeric() || one.is_lowercase() && other.is_uppercase()
        };
        while let Some((_, (end, _))) =
            rest.chars().zip(rest.char_indices().skip(1)).find(is_boundary)
        {
            found.push(&rest[..end]);
            rest = &rest[end..];
        }
        found.push(rest);
    }
    found
}

/// The same for all spellings that look alike, in any case and in any mix of alphabets.
fn fold(text: &str) -> String {
    let letters = text.nfd().filter(|it| it.is_alphanumeric() && !"ʻʼ".contains(*it));
    let latin = |letter: char| -> String {
        let small = letter.to_lowercase().next().unwrap_or(letter);
        match lookalike(small) {
            Some(latin) => latin.into(),
            None if small.is_ascii() => small.into(),
            None if small == 'г' => "r".into(),
            // Unicode would pair the remaining Russian and Uzbek letters with rare signs.
            None if ('а'..='я').contains(&small) || "ўғ".contains(small) => small.into(),
            None => skeleton(&letter.to_string()).flat_map(char::to_lowercase).collect(),
        }
    };
    let text: String = letters.map(latin).collect();
    let text =
        text.chars().filter(|it| !is_combining_mark(*it)).map(|it| lookalike(it).unwrap_or(it));
    without_doubles(&text.collect::<String>().replace("rn", "m"))
}

/// Unicode's own list knows only letters that look the same. A child also reads these as each other.
fn lookalike(letter: char) -> Option<char> {
    const PAIRS: [(&str, char); 18] = [
        ("а4", 'a'),
        ("вьъ6б", 'b'),
        ("с", 'c'),
        ("ез3", 'e'),
        ("9", 'g'),
        ("нһ", 'h'),
        ("l1і", 'i'),
        ("кқ", 'k'),
        ("м", 'm'),
        ("п", 'n'),
        ("о0", 'o'),
        ("р", 'p'),
        ("5ѕ", 's'),
        ("т7", 't'),
        ("и", 'u'),
        ("хҳ", 'x'),
        ("уү", 'y'),
        ("ј", 'j'),
    ];
    PAIRS.iter().find(|(others, _)| others.contains(letter)).map(|&(_, latin)| latin)
}

fn without_doubles(text: &str) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::is_forbidden;

    #[test]
    fn names_that_pose_or_lead_elsewhere_are_forbidden() {
        for name in [
            "Operator",
            "0perat0r",
            "Ореrаtоr",
            "ΟPERATOR",
            "TheTeacher",
            "Teeacher Ann",
            "ADMIN",
            "Adm1n",
            "A d m i n",
            "ClubAdmin",
            "Guest 5914",
            "guest5914",
            "Gu3st",
            "5914",
            "Гость 12",
            "Гoсть",
            "Учительница",
            "Оnератор",
            "Tpeнep",
            "Oʻqituvchi",
            "O'qituvchi 2",
            "Mehmon 7",
            "Меҳмон",
            "Ustoz Ali",
            "Shashka Server",
            "998 90 123 45 67",
            "call 901234567",
            "www site",
            "t_me_club",
            "site-com",
            "insta_anora",
            "my telegram",
            "Gueѕt 5914",
            "Ѕerver",
            "Teacһer",
            "Serveradmin",
            "Adminbot",
            "Ali'coach",
            "9O l2З 45 67",
        ] {
            assert!(is_forbidden(name), "{name}");
        }
    }

    #[test]
    fn ordinary_names_are_not() {
        for name in [
            "Anora",
            "Борис",
            "Badminton",
            "Observer",
            "Mehmonov",
            "Гостев",
            "Ali2014",
            "Ali 120514",
            "Oʻktam",
            "Ruslan",
            "Ana Netto",
            "Ўткир Қодиров",
            "李小龙",
            "Timur",
            "Augusta",
            "Pupil 79",
            "Anna V K",
            "Тимур",
        ] {
            assert!(!is_forbidden(name), "{name}");
        }
    }
}
