//! The line of a graph.

use shashka_ui::Curve;

/// The points go from 0 to 1, counted from the top left corner. The area is what lies below them.
pub fn through(points: &[(f32, f32)]) -> Curve {
    let (Some(first), Some(last)) = (points.first(), points.last()) else {
        return Curve::default();
    };
    let steps: Vec<String> =
        points.iter().map(|(x, y)| format!("{:.1} {:.1}", x * 1e3, y * 1e3)).collect();
    let line = slint::format!("M {}", steps.join(" L "));
    let area = slint::format!("{line} L {:.1} 1000 L {:.1} 1000 Z", last.0 * 1e3, first.0 * 1e3);
    Curve { line, area }
}
