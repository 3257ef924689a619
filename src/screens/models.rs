use crate::text::Text;
use shashka_rules::{Move, Position};
use shashka_ui::{AppWindow, Game, Phrase};
use slint::{ComponentHandle, Model, ModelRc, SharedString, VecModel};

/// Touches only the rows that differ, so that the rest are not drawn again and can animate.
pub fn update<T: Clone + PartialEq + 'static>(model: &VecModel<T>, rows: Vec<T>) {
    while model.row_count() > rows.len() {
        model.remove(model.row_count() - 1);
    }
    for (place, row) in rows.into_iter().enumerate() {
        match model.row_data(place) {
            None => model.push(row),
            Some(old) if old != row => model.set_row_data(place, row),
            Some(_) => {}
        }
    }
}

/// A count as Slint takes it.
pub fn int(count: impl TryInto<i32>) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}

pub fn list<T: Clone + 'static>(rows: impl IntoIterator<Item = T>) -> ModelRc<T> {
    ModelRc::new(VecModel::from_iter(rows))
}

pub fn phrase(Text { en, ru, uz }: &Text) -> Phrase {
    Phrase { en: en.into(), ru: ru.into(), uz: uz.into() }
}

/// Numbered boards write captures with a sign that depends on the language.
pub fn move_text(ui: &AppWindow, position: &Position, played: &Move) -> SharedString {
    let numbered = position.variant().numbers_squares();
    let sign = if numbered { ui.global::<Game>().get_capture_sign() } else { ":".into() };
    position.short_form(played).unwrap_or_default().replace('x', &sign).into()
}

/// With single spaces.
pub fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
