//! The words of lessons, characters, variants and rules pages, which are found by key in a gettext catalogue.
//! The markup's own words are translated by Slint.

mod languages;
mod typed;

pub use languages::{LANGUAGES, Language};
pub use typed::one_line;

use crate::assets;
use std::collections::HashMap;
use std::sync::OnceLock;

/// Names a text in the catalogues, such as `lesson.fork.2`.
pub type Key = String;

type Catalogue = HashMap<Key, String>;

impl Language {
    pub const ENGLISH: &'static Self = &LANGUAGES[0];

    pub fn from_code(code: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.code.eq_ignore_ascii_case(code))
    }

    /// The first of the system's locales that the app speaks, or else English.
    pub fn for_locales(locales: &[String]) -> &'static Self {
        let spoken = |locale: &String| {
            let subtags: Vec<&str> = locale.split(['-', '_', '.']).collect();
            (1..=subtags.len()).rev().find_map(|count| Self::from_code(&subtags[..count].join("-")))
        };
        locales.iter().find_map(spoken).unwrap_or(Self::ENGLISH)
    }

    /// A text that has not been translated yet comes in English.
    pub fn text(&self, key: &str) -> Option<&'static str> {
        [self, Self::ENGLISH].iter().find_map(|it| it.catalogue()?.get(key)).map(String::as_str)
    }

    /// A key that has no text stands for itself, so that the gap can be seen.
    pub fn say(&self, key: &str) -> String {
        self.text(key).unwrap_or(key).into()
    }

    /// The asset that is the gettext catalogue of lessons, characters, variants and rules pages.
    fn catalogue_path(&self) -> String {
        match self.code {
            "en" => "translations/content.pot".into(),
            code => format!("translations/{code}/LC_MESSAGES/content.po"),
        }
    }

    /// A catalogue is read when it is first needed, so that unused languages cost no time.
    fn catalogue(&self) -> Option<&'static Catalogue> {
        static READ: [OnceLock<Catalogue>; LANGUAGES.len()] =
            [const { OnceLock::new() }; LANGUAGES.len()];
        let place = LANGUAGES.iter().position(|language| language.code == self.code)?;
        Some(READ[place].get_or_init(|| {
            let content = assets::text(&self.catalogue_path()).unwrap_or_default();
            let Ok(file) = polib::po_file::parse_from_reader(content.as_bytes()) else {
                return Catalogue::new();
            };
            let texts = file.messages().filter_map(|message| {
                let text = if place == 0 { message.msgid() } else { message.msgstr().ok()? };
                (!text.is_empty()).then_some((message.msgctxt()?.into(), text.into()))
            });
            texts.collect()
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_systems_locale_chooses_the_language_and_its_script() {
        for (locales, code) in [
            (&["uz-Cyrl-UZ"][..], "uz-Cyrl"),
            (&["uz-Latn-UZ"], "uz"),
            (&["tlh-Latn", "RU_ru.UTF-8", "uz"], "ru"),
            (&["rue", ""], "en"),
        ] {
            let locales: Vec<String> = locales.iter().map(|&it| it.into()).collect();
            assert_eq!(Language::for_locales(&locales).code, code);
        }
    }

    #[test]
    fn each_language_translates_exactly_the_current_english() {
        let sources = |language: &Language| {
            let path = format!(
                "{}/../../assets/{}",
                env!("CARGO_MANIFEST_DIR"),
                language.catalogue_path()
            );
            let file = polib::po_file::parse(path.as_ref()).unwrap();
            let source = |it: &dyn polib::message::MessageView| {
                (it.msgctxt().unwrap().to_owned(), it.msgid().to_owned())
            };
            file.messages().map(source).collect::<std::collections::BTreeSet<_>>()
        };
        let english = sources(Language::ENGLISH);
        assert!(english.len() > 500);
        for language in &LANGUAGES[1..] {
            assert_eq!(&sources(language) ^ &english, Default::default(), "{}", language.code);
            for (key, source) in &english {
                let text = language.text(key).unwrap();
                let is_cyrillic =
                    |text: &str| text.contains(|letter| ('А'..='ё').contains(&letter));
                // A variant's name may be the same in two languages.
                let is_translated = text != source || key.ends_with(".name");
                assert!(
                    is_translated && is_cyrillic(text) == is_cyrillic(language.name),
                    "{key}: {text}"
                );
                // Uzbek has ʻ and ʼ, which are letters.
                assert!(language.code != "uz" || !text.contains(['\'', '‘', '’', '`']), "{text}");
            }
        }
    }
}
