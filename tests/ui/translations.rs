//! Every string of the markup is translated, and the font can write it.

use skrifa::{FontRef, MetadataProvider};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A context, which may be empty, and the English text.
type Key = (String, String);

fn root() -> PathBuf {
    env!("CARGO_MANIFEST_DIR").into()
}

fn markup(folder: &Path) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match path.extension() {
        None => markup(&path),
        Some(kind) if kind == "slint" => fs::read_to_string(path).unwrap(),
        Some(_) => String::new(),
    };
    paths.map(read).collect()
}

/// Each string, and whether it has a plural.
fn english() -> BTreeMap<Key, bool> {
    let source = markup(&root().join("ui"));
    let calls = source.split("@tr(\"").skip(1).map(|call| {
        let parts: Vec<&str> = call.splitn(4, '"').collect();
        match parts[1].trim() {
            "=>" => ((parts[0].into(), parts[2].into()), false),
            next => ((String::new(), parts[0].into()), next == "|"),
        }
    });
    calls.collect()
}

pub fn catalogue(language: &str) -> BTreeMap<Key, Vec<String>> {
    let path = root().join(format!("assets/translations/{language}/LC_MESSAGES/shashka-ui.po"));
    let text = fs::read_to_string(path).unwrap();
    let entries = text.split("\n\n").filter_map(|entry| {
        let values = |keyword: &'static str| {
            let lines = entry.lines().filter(move |line| line.starts_with(keyword));
            lines.map(|line| line.split('"').nth(1).unwrap().to_owned())
        };
        let id = values("msgid ").next().filter(|id| !id.is_empty())?;
        Some(((values("msgctxt").collect(), id), values("msgstr").collect()))
    });
    entries.collect()
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    text.split('{').skip(1).filter_map(|rest| rest.split('}').next()).collect()
}

#[test]
fn each_language_has_every_string_with_its_plural_forms_and_placeholders() {
    let english = english();
    for (language, plural_forms) in [("ru", 3), ("uz", 1)] {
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
fn the_bundled_fonts_have_every_letter() {
    let translated = ["ru", "uz"].into_iter().flat_map(catalogue).flat_map(|(_, forms)| forms);
    let text: String = translated
        .chain([markup(&root().join("ui")), include_str!("../../assets/rules/text.json").into()])
        .collect();
    for weight in ["Regular", "SemiBold", "Bold"] {
        let bytes = fs::read(root().join(format!("assets/fonts/Inter-{weight}.otf"))).unwrap();
        let glyphs = FontRef::new(&bytes).unwrap().charmap();
        let missing: BTreeSet<char> =
            text.chars().filter(|&c| !c.is_control() && glyphs.map(c).is_none()).collect();
        assert_eq!(missing, BTreeSet::new(), "{weight}");
    }
}
