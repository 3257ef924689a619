//! What a name and other text may hold, and when two names are too alike.

use super::forbidden_names::is_forbidden;
use crate::failure::{Result, require};
use shashka_protocol::{Refusal, limits};
use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;
use unicode_security::{GeneralSecurityProfile, skeleton};

const SIGNS: &str = "-_'ʻʼ ";

pub struct Name(String);

impl Name {
    pub fn new(typed: &str) -> Result<Self> {
        require(typed.len() <= 16 * limits::NAME.end(), Refusal::BadName)?;
        // Keyboards give curly quotes for the Uzbek signs.
        let plain = typed.nfkc().collect::<String>().replace(['‘', '`'], "ʻ").replace('’', "ʼ");
        let name = plain.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let is_sign = |it: char| SIGNS.contains(it);
        let allowed = |it: char| is_sign(it) || it.is_alphanumeric() && it.identifier_allowed();
        let fits = limits::NAME.contains(&name.chars().count());
        require(fits && name.chars().all(allowed) && !name.chars().all(is_sign), Refusal::BadName)?;
        Ok(Self(name))
    }

    /// Whether a player may choose this name. The operator may give any name.
    pub fn is_allowed(&self) -> bool {
        !is_forbidden(&self.0)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The form that signing in compares, which is the same however the owner types the name.
    pub fn login(&self) -> String {
        self.0.to_lowercase().replace(['ʻ', 'ʼ'], "'")
    }

    /// The ways in which the name can be read. No two players may share one. Some letters look
    /// alike only as capitals, and some only when small.
    pub fn looks(&self) -> BTreeSet<String> {
        let letters = self.0.replace(|it| SIGNS.contains(it), "");
        let cases = [letters.to_lowercase(), letters.to_uppercase(), letters];
        cases.iter().map(|case| skeleton(case).flat_map(char::to_lowercase).collect()).collect()
    }
}

/// Makes one trimmed line, perhaps empty, without the marks that reverse the text around them.
pub fn line(typed: &str, longest: usize) -> Result<String> {
    require(typed.trim().chars().nth(longest).is_none(), Refusal::BadText)?;
    let reverses = |it: &char| matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let breaks = |it: char| it.is_control() || matches!(it, '\u{2028}' | '\u{2029}');
    let text: String = typed.chars().filter(|it| !reverses(it)).collect();
    Ok(text.replace(breaks, " ").trim().into())
}

/// Cleans a message, a report or an entry in the guestbook.
pub fn text(typed: &str) -> Result<String> {
    Ok(Some(line(typed, limits::TEXT)?).filter(|it| !it.is_empty()).ok_or(Refusal::BadText)?)
}

/// Cleans the name of a class, a tournament or a homework.
pub fn title(typed: &str) -> Result<String> {
    Ok(Some(line(typed, limits::TITLE)?).filter(|it| !it.is_empty()).ok_or(Refusal::BadText)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn alike(one: &str, other: &str) -> bool {
        !Name::new(one).unwrap().looks().is_disjoint(&Name::new(other).unwrap().looks())
    }

    #[test]
    fn case_signs_and_look_alike_letters_make_no_new_name() {
        for (one, other) in [
            ("Anora", "aNORA"),
            ("Anora", "Аnоrа"),
            ("Anora", "An0ra"),
            ("Anora", "Ａｎｏｒａ"),
            ("Anora", " A-nora_ "),
            ("Ali", "AIi"),
            ("Ali", "A1i"),
            ("bob", "ВОВ"),
            ("Timur", "Tirnur"),
            ("Тома", "TOMA"),
            ("Oʻktam", "O'ktam"),
            ("Йигит", "И\u{306}игит"),
        ] {
            assert!(alike(one, other), "{one} and {other}");
        }
        for (one, other) in [("Anora", "Anvar"), ("Ali", "Ali2"), ("Борис", "Boris")] {
            assert!(!alike(one, other), "{one} and {other}");
        }
    }

    #[test]
    fn a_name_is_letters_that_can_be_seen() {
        for name in ["Ўткир Қодиров", "G‘ayrat", "Јаҥар", "李小龙", &"я".repeat(24)]
        {
            assert!(Name::new(name).is_ok(), "{name}");
        }
        let long = "я".repeat(25);
        for name in ["ab", " a  ", "---", "a\nb", "a\0b", "ab\u{3164}", "ab\u{200b}", "<b>", &long]
        {
            assert!(Name::new(name).is_err(), "{name:?}");
        }
        assert_eq!(Name::new("G‘AYRAT").unwrap().login(), Name::new("g'ayrat").unwrap().login());
    }

    #[test]
    fn text_becomes_one_line_and_is_otherwise_kept() {
        assert_eq!(text(" <b>'a'</b>\n\u{202e}да\0").unwrap(), "<b>'a'</b> да");
        assert!(text(&"я".repeat(500)).is_ok());
        assert!(text(&"я".repeat(501)).is_err() && text(" \n\0").is_err());
    }
}
