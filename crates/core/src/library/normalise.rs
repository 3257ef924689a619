//! Text in the form in which it is searched and sorted.

/// Keyboards differ in their apostrophes, many Russians write е for ё, and PDN escapes quotes.
pub fn normalise(text: &str) -> String {
    // A search normalises every game, and most games need only this.
    if text.is_ascii() && !text.contains('\\') && !text.contains('`') {
        return text.to_ascii_lowercase();
    }
    let letters = text.chars().filter(|&letter| letter != '\\').flat_map(char::to_lowercase);
    let unified = letters.map(|letter| match letter {
        'ʻ' | 'ʼ' | '‘' | '’' | '`' => '\'',
        'ё' => 'е',
        other => other,
    });
    unified.collect()
}
