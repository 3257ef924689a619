//! The coordinates that are written on a board.

use super::layout::Layout;
use shashka_rules::Square;
use shashka_ui::{BoardLabel, LabelPlace};

/// On a lettered grid, ranks run down the left and files along the foot. Any other square carries
/// its whole name.
pub fn labels(layout: Layout, cell: i32, square: Square) -> Vec<BoardLabel> {
    let (variant, (x, y)) = (layout.variant, layout.centre(square));
    let on_dark = !layout.is_light(square);
    let name = variant.square_name(square);
    let texts = if variant.numbers_squares() || !layout.is_grid() {
        let place = if layout.is_grid() { LabelPlace::Head } else { LabelPlace::Middle };
        vec![(variant.has_square(square), name.as_str(), place)]
    } else {
        let (file, rank) = name.split_at(1);
        let leftmost = layout.squares().find(|other| other.rank == square.rank);
        let lowest = layout.squares().filter(|other| other.file == square.file).last();
        vec![
            (leftmost == Some(square), rank, LabelPlace::Head),
            (lowest == Some(square), file, LabelPlace::Foot),
        ]
    };
    let shown = texts.into_iter().filter(|&(shown, ..)| shown);
    shown
        .map(|(_, text, place)| BoardLabel { cell, x, y, text: text.into(), on_dark, place })
        .collect()
}
