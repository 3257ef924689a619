//! Every string of the markup is translated, and the font can write it.

use crate::driver::Driver;
use crate::saves::Saves;
use serde_json::json;
use shashka_core::texts::LANGUAGES;
use skrifa::{FontRef, MetadataProvider};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A context, which may be empty, and the English text.
type Key = (String, String);

fn root() -> PathBuf {
    env!("CARGO_MANIFEST_DIR").into()
}

pub fn markup() -> String {
    files(&root().join("ui"), "slint").concat()
}

pub fn files(folder: &Path, ending: &str) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match path.extension() {
        None => files(&path, ending),
        Some(kind) if kind == ending => vec![fs::read_to_string(path).unwrap()],
        Some(_) => Vec::new(),
    };
    paths.flat_map(read).collect()
}

/// Each string, and whether it has a plural.
fn english() -> BTreeMap<Key, bool> {
    let source = markup();
    let calls = source.split("@tr(\"").skip(1).map(|call| {
        let parts: Vec<&str> = call.splitn(4, '"').collect();
        match parts[1].trim() {
            "=>" => ((parts[0].into(), parts[2].into()), false),
            next => ((String::new(), parts[0].into()), next == "|"),
        }
    });
    calls.collect()
}

fn po_file(language: &str, name: &str) -> polib::catalog::Catalog {
    let path = root().join(format!("assets/translations/{language}/LC_MESSAGES/{name}.po"));
    polib::po_file::parse(&path).unwrap()
}

pub fn catalogue(language: &str) -> BTreeMap<Key, Vec<String>> {
    let file = po_file(language, "shashka-ui");
    let entries = file.messages().map(|it| {
        let forms =
            it.msgstr_plural().cloned().unwrap_or_else(|_| vec![it.msgstr().unwrap().into()]);
        ((it.msgctxt().unwrap_or_default().into(), it.msgid().into()), forms)
    });
    entries.collect()
}

/// All but English.
fn translated() -> impl Iterator<Item = &'static str> {
    LANGUAGES[1..].iter().map(|language| language.code)
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    text.split('{').skip(1).filter_map(|rest| rest.split('}').next()).collect()
}

#[test]
fn each_language_has_every_string_with_its_plural_forms_and_placeholders() {
    let english = english();
    for language in translated() {
        let plural_forms = po_file(language, "shashka-ui").metadata.plural_rules.nplurals;
        let catalogue = catalogue(language);
        let (ours, theirs): (BTreeSet<_>, BTreeSet<_>) =
            (english.keys().collect(), catalogue.keys().collect());
        assert_eq!(
            ours.symmetric_difference(&theirs).count(),
            0,
            "{language}: {:?}",
            &ours ^ &theirs
        );
        for (key, forms) in &catalogue {
            assert_eq!(
                forms.len(),
                if english[key] { plural_forms } else { 1 },
                "{language}: {key:?}"
            );
            for form in forms {
                assert!(
                    !form.is_empty() && placeholders(form) == placeholders(&key.1),
                    "{language}: {key:?}"
                );
            }
        }
    }
}

#[test]
fn each_language_can_be_chosen_and_lessons_follow_it_at_once() {
    let driver = Driver::start(Saves::empty());
    let mut words = BTreeMap::<Key, Vec<String>>::new();
    for language in &LANGUAGES[1..] {
        let word = |words: &BTreeMap<Key, Vec<String>>, english: &str| {
            words.get(&(String::new(), english.into())).map_or(english.into(), |it| it[0].clone())
        };
        driver.taps(&[&word(&words, "Settings"), language.name]);
        words = catalogue(language.code);
        driver.taps(&[&word(&words, "Back"), &word(&words, "Learn")]);
        assert!(driver.shows(language.text("chapter.first-steps").unwrap()), "{}", language.code);
        driver.tap(&word(&words, "Back"));
    }
}

#[test]
fn the_frozen_settings_of_version_5_open_in_uzbek_cyrillic() {
    let driver = Driver::start(Saves::sample("v5"));
    driver.tap("Созламалар");
    assert_eq!(driver.control("Ўзбекча").accessible_checked(), Some(true));
}

#[test]
fn a_count_takes_its_russian_form() {
    let ends = [(1, "1 звезда"), (2, "2 звезды"), (0, "0 звёзд")];
    for (stars, said) in ends {
        let saves =
            Saves::empty().with_progress(json!({"lessons": {"board": stars, "diagonals": 3}}));
        let driver = Driver::start_in(saves, "ru-RU");
        driver.tap("Обучение");
        assert!(driver.shows(said), "{said}");
    }
}

#[test]
fn each_language_states_its_own_rule_for_plurals() {
    let russian = "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : \
        n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);";
    for (language, rule) in [("ru", russian), ("uz", "nplurals=1; plural=0;")] {
        let rules = po_file(language, "shashka-ui").metadata.plural_rules;
        assert_eq!(format!("nplurals={}; plural={};", rules.nplurals, rules.expr), rule);
    }
}

#[test]
fn the_bundled_fonts_have_every_letter() {
    let forms = translated().flat_map(catalogue).flat_map(|(_, forms)| forms);
    let mut text: String = forms.chain([markup()]).collect();
    for language in translated() {
        let content = po_file(language, "content");
        text.extend(content.messages().flat_map(|it| [it.msgid(), it.msgstr().unwrap()]));
    }
    text.extend(LANGUAGES.iter().map(|language| language.name));
    for weight in ["Regular", "SemiBold", "Bold"] {
        let bytes = fs::read(root().join(format!("assets/fonts/Inter-{weight}.otf"))).unwrap();
        let glyphs = FontRef::new(&bytes).unwrap().charmap();
        let missing: BTreeSet<char> =
            text.chars().filter(|&c| !c.is_control() && glyphs.map(c).is_none()).collect();
        assert_eq!(missing, BTreeSet::new(), "{weight}");
    }
}
