use shashka_rules::any::{Move, Piece, Position, Side, Variant};
use shashka_ui::{self as ui, AppWindow, Figure, Game};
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

pub fn side(side: Side) -> ui::Side {
    [ui::Side::White, ui::Side::Black, ui::Side::Red][side as usize]
}

pub fn chosen_side(side: ui::Side) -> Side {
    Side::ALL.into_iter().find(|&it| self::side(it) == side).unwrap_or(Side::White)
}

pub fn is_of_three(variant: Variant) -> bool {
    variant.sides().contains(&Side::Red)
}

pub fn figure(variant: Variant, piece: Piece) -> Figure {
    Figure { side: side(piece.side), role: piece.role.id().into(), of_three: is_of_three(variant) }
}

/// The piece that stands for a player.
pub fn emblem(variant: Variant, side: Side) -> Figure {
    figure(variant, Piece { side, role: variant.common_role() })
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
