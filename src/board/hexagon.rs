//! The board for three: a hexagon on one of its edges, each half of a sector a kite of 4×4 cells.

use shashka_rules::Square;
use std::f32::consts::TAU;

type Point = (f32, f32);

/// From the middle to a corner, in widths of a piece's picture. Any less and pieces would touch.
const RADIUS: f32 = 5.0;
const HALF_HEIGHT: f32 = RADIUS * 0.866_025_4;
pub const SIZE: Point = (2.0 * RADIUS, 2.0 * HALF_HEIGHT);
/// Widens the cells at a kite's outer corner, which would be far the smallest.
const EVENING: f32 = 0.2;
const SPAN: u8 = 4;

/// The sector `near` is at the bottom.
pub fn corners(square: Square, near: u8) -> [Point; 4] {
    let (seat, rank) = ((square.rank / SPAN + 3 - near) % 3, square.rank % SPAN);
    let (inwards, hand) =
        if square.file < SPAN { (square.file, -1.0) } else { (2 * SPAN - 1 - square.file, 1.0) };
    let (sine, cosine) = (f32::from(seat) * TAU / 3.0).sin_cos();
    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(across, up)| {
        let (x, y) = in_kite(part(inwards + across), part(rank + up));
        (RADIUS + hand * x * cosine - y * sine, HALF_HEIGHT + hand * x * sine + y * cosine)
    })
}

fn part(line: u8) -> f32 {
    let even = f32::from(line) / f32::from(SPAN);
    even + EVENING * even * (1.0 - even)
}

/// From the middle of the board, in the right half of the near sector.
fn in_kite(inwards: f32, up: f32) -> Point {
    let (outer_x, outer_y) = (RADIUS * (0.5 + 0.25 * up), HALF_HEIGHT * (1.0 - 0.5 * up));
    (outer_x * (1.0 - inwards), outer_y + (HALF_HEIGHT * (1.0 - up) - outer_y) * inwards)
}
