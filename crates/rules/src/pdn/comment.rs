//! The three forms of a comment's text: in memory, in exported PDN, and in the app's own storage.

/// In stored text these stand for a line break and a closing brace. A tidy comment has neither.
const STORED_BREAK: &str = "\u{2028}";
const STORED_BRACE: &str = "\u{1D}";

/// The form in memory, with single spaces between words and no empty line at either end.
pub fn tidy(text: &str) -> String {
    let lines: Vec<String> = text.lines().map(single_spaced).collect();
    lines.join("\n").trim().into()
}

/// The form that PDN can hold: one line, with no closing brace to end the comment early.
pub fn export(text: &str) -> String {
    single_spaced(text).replace('}', ")")
}

/// The stored form, which keeps line breaks and braces.
pub fn escape(text: &str) -> String {
    text.replace('\n', STORED_BREAK).replace('}', STORED_BRACE)
}

pub fn unescape(text: &str) -> String {
    text.replace(STORED_BREAK, "\n").replace(STORED_BRACE, "}")
}

fn single_spaced(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
