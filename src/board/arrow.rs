//! Moves drawn as arrows.

use super::layout::Layout;
use crate::convert::int;
use shashka_core::board::Arrow;
use shashka_core::study::Shape;
use shashka_ui::BoardArrow;

/// Half the width of the shaft, in cells, for each of the theme's colours of arrow.
const HALF_WIDTHS: [f32; 4] = [0.11, 0.075, 0.055, 0.075];
const DRAWN_HALF_WIDTH: f32 = 0.08;
/// The index of the colour for each brush.
const BRUSHES: [usize; 4] = [0, 3, 4, 1];
/// The outer and the inner radius of a ring, in cells.
const RING: [f32; 2] = [0.5, 0.41];
/// The index of the colour for a mistake.
const MISTAKE: usize = 3;
/// An arrow starts this far from the middle of its piece, so that the piece still shows.
const START: f32 = 0.22;

pub fn arrow(layout: Layout, arrow: &Arrow) -> BoardArrow {
    let (rank, route) = match arrow {
        Arrow::Best(rank, route) => (*rank, route),
        Arrow::Mistake(route) => (MISTAKE, route),
        Arrow::Drawn(shape) => return drawn(layout, shape),
    };
    let stops: Vec<(f32, f32)> = route.squares().map(|at| layout.centre(at)).collect();
    BoardArrow { outline: outline(&stops, HALF_WIDTHS[rank]).into(), rank: int(rank) }
}

fn drawn(layout: Layout, &Shape { brush, from, to }: &Shape) -> BoardArrow {
    let (x, y) = layout.centre(from);
    // The two circles are wound opposite ways, which leaves the middle empty.
    let circle = |(radius, sweep): (f32, u8)| {
        let half = |end: f32| format!("A {radius} {radius} 0 0 {sweep} {end:.3} {y:.3}");
        format!("M {:.3} {y:.3} {} {} Z ", x + radius, half(x - radius), half(x + radius))
    };
    let outline = match from == to {
        true => RING.into_iter().zip(0..).map(circle).collect(),
        false => outline(&[(x, y), layout.centre(to)], DRAWN_HALF_WIDTH),
    };
    BoardArrow { outline: outline.into(), rank: int(BRUSHES[brush as usize]) }
}

/// A shape for each hop, all wound the same way, so that they fill as one.
fn outline(stops: &[(f32, f32)], half: f32) -> String {
    let hops = stops.iter().zip(stops.iter().skip(1)).zip(1..);
    let shapes = hops.map(|((&(x, y), &(to_x, to_y)), number)| {
        let length = (to_x - x).hypot(to_y - y);
        let (along_x, along_y) = ((to_x - x) / length, (to_y - y) / length);
        let (start, neck) = (if number == 1 { START } else { -half }, length - half * 2.0 - 0.2);
        let side = match number + 1 == stops.len() {
            true => vec![(start, half), (neck, half), (neck, half * 1.6 + 0.1), (length, 0.0)],
            false => vec![(start, half), (length + half, half)],
        };
        let round = side.iter().copied().chain(side.iter().rev().map(|&(far, out)| (far, -out)));
        let corners = round.map(|(far, out)| {
            format!(
                "{:.3} {:.3}",
                x + along_x * far - along_y * out,
                y + along_y * far + along_x * out
            )
        });
        format!("M {} Z ", corners.collect::<Vec<_>>().join(" L "))
    });
    shapes.collect()
}
