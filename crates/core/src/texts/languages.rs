//! The languages that the app speaks.

#[derive(Debug, PartialEq, Eq)]
pub struct Language {
    /// The language's BCP 47 tag, which is also its folder under `assets/translations`.
    pub code: &'static str,
    /// What the language calls itself.
    pub name: &'static str,
}

/// English comes first, because the others are translated from it.
pub static LANGUAGES: &[Language] = &[
    Language { code: "en", name: "English" },
    Language { code: "ru", name: "Русский" },
    Language { code: "uz", name: "Oʻzbekcha" },
    Language { code: "uz-Cyrl", name: "Ўзбекча" },
];
