//! The languages that the app speaks.

#[derive(Debug, PartialEq, Eq)]
pub struct Language {
    /// The language's BCP 47 tag, which is also its folder under `assets/translations`.
    pub code: &'static str,
    /// What the language calls itself.
    pub name: &'static str,
    /// The gettext catalogue of lessons, characters and rules pages.
    pub(super) content: &'static str,
}

macro_rules! language {
    ($code:literal, $name:literal) => {
        language!($code, $name, concat!($code, "/LC_MESSAGES/content.po"))
    };
    ($code:literal, $name:literal, $file:expr) => {
        Language {
            code: $code,
            name: $name,
            content: include_str!(concat!("../../../../assets/translations/", $file)),
        }
    };
}

/// English comes first, because the others are translated from it.
pub static LANGUAGES: &[Language] = &[
    language!("en", "English", "content.pot"),
    language!("ru", "Русский"),
    language!("uz", "Oʻzbekcha"),
    language!("uz-Cyrl", "Ўзбекча"),
];
