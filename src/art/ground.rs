//! A board of any shape with nothing on it.

use super::painter::{Painter, canvas, paint};
use crate::board::Layout;
use resvg::tiny_skia::{
    FillRule, FilterQuality, LineJoin, Paint, Path, PathBuilder, Pattern, Pixmap, PixmapPaint,
    SpreadMode, Stroke, Transform,
};
use shashka_rules::Square;
use shashka_ui::Look;

impl Painter {
    /// In pixels. The frame follows the board's edge, and makes it `rim` larger all round.
    pub fn ground(&mut self, layout: Layout, look: &Look, cell: i32, rim: i32) -> Option<Pixmap> {
        let (columns, rows) = layout.size();
        let [width, height] = [columns, rows].map(|cells| (cells * cell as f32).round() as i32);
        let mut ground = canvas(width + 2 * rim, height + 2 * rim)?;
        let (inset, scale) = (Transform::from_translate(rim as f32, rim as f32), cell as f32);
        if rim > 0 {
            let all = path(layout, layout.squares(), scale)?;
            let edge =
                Stroke { width: 2.0 * rim as f32, line_join: LineJoin::Round, ..Stroke::default() };
            ground.stroke_path(&all, &paint(look.frame), &edge, inset, None);
        }
        // Where two smoothed edges meet, what is under them shows: so the light cells lie under all.
        let under = layout.squares().filter(|_| !layout.is_grid());
        if let Some(all) = path(layout, under, scale) {
            let light = self.stamp(slint::format!("{}/light-1", look.folder), cell)?;
            ground.fill_path(&all, &tiles(light, (0.0, 0.0)), FillRule::EvenOdd, inset, None);
        }
        for square in layout.squares().filter(|&it| layout.is_grid() || !layout.is_light(it)) {
            let name = slint::format!("{}/{}", look.folder, layout.square_picture(square));
            let (x, y) = layout.centre(square);
            // A cell of the hexagon is longer than a square one, and must not show a seam.
            let side = if layout.is_grid() { cell } else { 2 * cell };
            let [x, y] = [x, y].map(|centre| (centre * scale - side as f32 / 2.0).round());
            let grain = tiles(self.stamp(name, side)?, (x, y));
            let outline = path(layout, [square].into_iter(), scale)?;
            ground.fill_path(&outline, &grain, FillRule::Winding, inset, None);
        }
        if let Some(marks) = self.paint(&format!("art/boards/{}", layout.variant), width, height) {
            ground.draw_pixmap(0, 0, marks.as_ref(), &PixmapPaint::default(), inset, None);
        }
        Some(ground)
    }
}

fn path(layout: Layout, squares: impl Iterator<Item = Square>, scale: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for [(x, y), rest @ ..] in squares.map(|square| layout.corners(square)) {
        path.move_to(x * scale, y * scale);
        rest.into_iter().for_each(|(x, y)| path.line_to(x * scale, y * scale));
        path.close();
    }
    path.finish()
}

fn tiles(tile: &Pixmap, (x, y): (f32, f32)) -> Paint<'_> {
    let moved = Transform::from_translate(x, y);
    let shader =
        Pattern::new(tile.as_ref(), SpreadMode::Repeat, FilterQuality::Nearest, 1.0, moved);
    Paint { shader, ..Paint::default() }
}
