//! From SVG to pixels.

use crate::assets;
use crate::screens::board::Layout;
use resvg::tiny_skia::{FilterQuality, Paint, Pixmap, PixmapPaint, Rect, Transform};
use resvg::usvg::{Options, Tree};
use shashka_rules::{Color, Position, Role};
use shashka_ui::Look;
use slint::{Image, Rgb8Pixel, SharedPixelBuffer, SharedString};
use std::collections::HashMap;

/// No window shows a larger picture.
const MAX_SIDE: i32 = 8192;

#[derive(Default)]
pub struct Painter {
    parsed: HashMap<String, Tree>,
    /// The tiny squares and pieces that thumbnails are made of.
    stamps: HashMap<(SharedString, i32), Pixmap>,
}

impl Painter {
    pub fn picture(&mut self, name: &str, width: i32, height: i32) -> Option<Image> {
        self.paint(name, width, height).map(|pixmap| to_image(&pixmap))
    }

    pub fn thumbnail(&mut self, position: &Position, look: &Look, size: i32) -> Option<Image> {
        let layout = Layout { variant: position.variant(), near: Color::White };
        let (columns, rows) =
            (i32::from(layout.variant.width()), i32::from(layout.variant.height()));
        // Painted on whole cells, a little too large, and then smoothly brought down to size.
        let cell = size / columns.max(rows) + 1;
        // At this size a white piece looks like a light square, unless the squares are dimmed.
        let board = self.board(position, layout, look, cell, look.shade)?;

        let scale = size as f32 / (cell * columns.max(rows)) as f32;
        let mut small =
            canvas(size * columns / columns.max(rows), size * rows / columns.max(rows))?;
        let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        small.draw_pixmap(0, 0, board.as_ref(), &smooth, Transform::from_scale(scale, scale), None);
        Some(to_image(&small))
    }

    /// `dimming` lies over the squares, and under the pieces.
    pub fn board(
        &mut self,
        position: &Position,
        layout: Layout,
        look: &Look,
        cell: i32,
        dimming: slint::Color,
    ) -> Option<Pixmap> {
        let variant = layout.variant;
        let mut board =
            canvas(cell * i32::from(variant.width()), cell * i32::from(variant.height()))?;
        for square in layout.squares() {
            let name = slint::format!("{}/{}", look.folder, layout.square_picture(square));
            self.stamp(&mut board, name, layout.centre(square), cell)?;
        }
        let mut shade = Paint::default();
        let slint::RgbaColor { red, green, blue, alpha } = dimming.to_argb_u8();
        shade.set_color_rgba8(red, green, blue, alpha);
        let all = Rect::from_xywh(0.0, 0.0, board.width() as f32, board.height() as f32)?;
        board.fill_rect(all, &shade, Transform::identity(), None);
        for (square, piece) in position.pieces() {
            let set = if piece.color == Color::White { &look.white } else { &look.black };
            let role = if piece.role == Role::King { "king" } else { "man" };
            let name = slint::format!("{}/pieces/{set}-{role}", look.folder);
            self.stamp(&mut board, name, layout.centre(square), cell)?;
        }
        Some(board)
    }

    fn stamp(
        &mut self,
        board: &mut Pixmap,
        name: SharedString,
        (x, y): (f32, f32),
        cell: i32,
    ) -> Option<()> {
        let key = (name, cell);
        if !self.stamps.contains_key(&key) {
            let painted = self.paint(&key.0, cell, cell)?;
            self.stamps.insert(key.clone(), painted);
        }
        let (stamp, plain) = (self.stamps.get(&key)?.as_ref(), PixmapPaint::default());
        board.draw_pixmap(
            x as i32 * cell,
            y as i32 * cell,
            stamp,
            &plain,
            Transform::identity(),
            None,
        );
        Some(())
    }

    fn paint(&mut self, name: &str, width: i32, height: i32) -> Option<Pixmap> {
        if !self.parsed.contains_key(name) {
            self.parsed
                .insert(name.into(), Tree::from_str(source(name)?, &Options::default()).ok()?);
        }
        let (tree, mut pixmap) = (self.parsed.get(name)?, canvas(width, height)?);
        let scale = (width as f32 / tree.size().width(), height as f32 / tree.size().height());
        resvg::render(tree, Transform::from_scale(scale.0, scale.1), &mut pixmap.as_mut());
        Some(pixmap)
    }
}

/// A name is a path from `assets/` with no ending. Of numbered pictures only the first must exist.
fn source(name: &str) -> Option<&'static str> {
    let first = || assets::text(&format!("{}1.svg", name.strip_suffix(['2', '3', '4'])?));
    assets::text(&format!("{name}.svg")).or_else(first)
}

fn canvas(width: i32, height: i32) -> Option<Pixmap> {
    let side = |pixels: i32| u32::try_from(pixels).ok().filter(|_| pixels <= MAX_SIDE);
    Pixmap::new(side(width)?, side(height)?)
}

/// An opaque picture drops its alpha, which makes it quicker to draw.
fn to_image(pixmap: &Pixmap) -> Image {
    let (width, height) = (pixmap.width(), pixmap.height());
    if !pixmap.pixels().iter().all(|pixel| pixel.is_opaque()) {
        let pixels = SharedPixelBuffer::clone_from_slice(pixmap.data(), width, height);
        return Image::from_rgba8_premultiplied(pixels);
    }
    let mut pixels = SharedPixelBuffer::new(width, height);
    for (to, from) in pixels.make_mut_slice().iter_mut().zip(pixmap.pixels()) {
        *to = Rgb8Pixel::new(from.red(), from.green(), from.blue());
    }
    Image::from_rgb8(pixels)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_drawing_paints_something() {
        for name in assets::all(".svg") {
            let pixmap = Painter::default().paint(name.trim_end_matches(".svg"), 60, 60).unwrap();
            assert!(
                pixmap.pixels().iter().filter(|pixel| pixel.alpha() > 0).count() > 200,
                "{name}"
            );
        }
    }
}
