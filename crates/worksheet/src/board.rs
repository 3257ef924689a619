//! One diagram, with White at the bottom as in a book.

use crate::font::Font;
use pdf_writer::Content;
use shashka_rules::{Color, Position, Role, Square, any};

/// Dark squares are a light grey, which spares ink and leaves room for a pencil.
const DARK_SQUARE: f32 = 0.8;
/// Four Bézier curves with handles of this length make a circle of radius 1.
const HANDLE: f32 = 0.552_285;
const LABEL_SIZE: f32 = 6.5;

/// The board fits a square that has this bottom left corner and side.
pub fn draw(
    page: &mut Content,
    font: &mut Font,
    position: &Position,
    (x, y): (f32, f32),
    side: f32,
) {
    let variant = any::Variant::from(position.variant());
    let (files, ranks) = (variant.width(), variant.height());
    let cell = side / f32::from(files.max(ranks));
    let corner = |at: Square| (x + cell * f32::from(at.file), y + cell * f32::from(at.rank));
    page.set_line_width(0.3);
    for square in variant.squares() {
        let (left, bottom) = corner(square);
        page.set_fill_gray(if variant.is_chequered() { DARK_SQUARE } else { 1.0 });
        page.rect(left, bottom, cell, cell).fill_nonzero_and_stroke();
        page.set_fill_gray(0.0);
        if variant.numbers_squares() && position.piece_at(square).is_none() {
            let place = (left + cell * 0.06, bottom + cell * 0.68);
            font.write(page, &variant.square_name(square), cell * 0.3, place);
        }
    }
    page.set_line_width(1.0).rect(x, y, cell * f32::from(files), cell * f32::from(ranks)).stroke();
    if !variant.numbers_squares() {
        for (file, letter) in (0..files).zip('a'..) {
            let middle = corner(Square::new(file, 0)).0 + cell / 2.0;
            font.write_centred(page, &letter.to_string(), LABEL_SIZE, (middle, y - 8.0));
        }
        for rank in 0..ranks {
            let middle = corner(Square::new(0, rank)).1 + cell / 2.0;
            font.write_centred(page, &(rank + 1).to_string(), LABEL_SIZE, (x - 6.0, middle - 2.0));
        }
    }

    for (square, piece) in position.pieces() {
        let (left, bottom) = corner(square);
        let centre = (left + cell / 2.0, bottom + cell / 2.0);
        let shade = f32::from(piece.color == Color::White);
        page.set_line_width(cell * 0.045).set_fill_gray(shade);
        circle(page, centre, cell * 0.4).fill_nonzero_and_stroke();
        if piece.role == Role::King {
            crown(page.set_fill_gray(1.0 - shade), centre, cell * 0.24).fill_nonzero();
        }
    }
    page.set_fill_gray(0.0);
}

fn circle(page: &mut Content, (x, y): (f32, f32), radius: f32) -> &mut Content {
    let (mut across, mut up) = (radius, 0.0);
    page.move_to(x + across, y + up);
    for _ in 0..4 {
        let (next_across, next_up) = (-up, across);
        page.cubic_to(
            x + across + HANDLE * next_across,
            y + up + HANDLE * next_up,
            x + next_across + HANDLE * across,
            y + next_up + HANDLE * up,
            x + next_across,
            y + next_up,
        );
        (across, up) = (next_across, next_up);
    }
    page.close_path()
}

fn crown(page: &mut Content, (x, y): (f32, f32), size: f32) -> &mut Content {
    page.move_to(x - 0.75 * size, y - 0.7 * size);
    for (across, up) in
        [(-1.0, 0.6), (-0.42, 0.05), (0.0, 0.9), (0.42, 0.05), (1.0, 0.6), (0.75, -0.7)]
    {
        page.line_to(x + across * size, y + up * size);
    }
    page.close_path()
}
