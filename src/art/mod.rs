//! Paints the SVG art at the size that it is shown, once. Slint's software renderer would paint
//! it again on every frame, and scales bitmaps badly.

mod diagram;
mod diploma;
mod ground;
mod lettering;
mod painter;
pub mod theme;

use crate::board::Layout;
use painter::Painter;
use shashka_core::ports::files::Picture;
use shashka_rules::any::{Position, Side, Variant};
use shashka_ui::{AppWindow, Art, Diagram};
use slint::{ComponentHandle, Image, SharedString};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// Each of the cache's two generations holds this many pixels.
const GENERATION: usize = 2 << 20;

pub fn connect(window: &AppWindow) {
    let shared = Rc::new(RefCell::new((Cache::default(), Painter::default())));
    let art = window.global::<Art>();
    art.on_picture({
        let shared = shared.clone();
        move |name, width, height| {
            let (cache, painter) = &mut *shared.borrow_mut();
            cache.get((name.clone(), width, height), || painter.picture(&name, width, height))
        }
    });
    art.on_ground({
        let shared = shared.clone();
        move |variant, look, cell, rim| {
            let (cache, painter) = &mut *shared.borrow_mut();
            cache.get((slint::format!("{variant} {}", look.folder), cell, rim), || {
                let layout = Layout::new(variant.parse::<Variant>().ok()?, Side::White);
                painter.ground(layout, &look, cell, rim).map(|ground| painter::to_image(&ground))
            })
        }
    });
    art.on_upside_down(|text, size, width, height, centred| {
        let painted = (!text.is_empty())
            .then(|| lettering::upside_down(&text, size, (width, height), centred));
        painted.flatten().as_ref().map(painter::to_image).unwrap_or_default()
    });
    art.on_thumbnail(move |Diagram { variant, fen, .. }, look, size| {
        let (cache, painter) = &mut *shared.borrow_mut();
        let name = slint::format!("{variant} {fen} {} {}", look.folder, look.black);
        cache.get((name, size, size), || {
            let position = Position::from_fen(variant.parse::<Variant>().ok()?, &fen).ok()?;
            painter.thumbnail(&position, &look, size)
        })
    });
}

/// Returns the bytes of a picture's file, which is a PNG for a diagram or a diploma and otherwise a PDF.
pub fn file(picture: &Picture) -> Option<Vec<u8>> {
    let painted = match picture {
        Picture::Diagram(diagram) => diagram::paint_diagram(diagram)?,
        Picture::Diploma(diploma) => diploma::paint_diploma(diploma)?,
        Picture::Worksheet(sheet) => return sheet.to_pdf(shashka_core::assets::FONT),
        Picture::Table(table) => return table.to_pdf(shashka_core::assets::FONT),
        Picture::Cards(cards) => return cards.to_pdf(shashka_core::assets::FONT),
    };
    // It is opaque, so its premultiplied colours are the plain ones.
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, painted.width(), painted.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(painted.data())).ok()?;
    Some(bytes)
}

type Key = (SharedString, i32, i32);

/// What has not been asked for in a whole generation is dropped.
#[derive(Default)]
struct Cache {
    young: HashMap<Key, Image>,
    old: HashMap<Key, Image>,
    young_pixels: usize,
}

impl Cache {
    fn get(&mut self, key: Key, paint: impl FnOnce() -> Option<Image>) -> Image {
        if let Some(image) = self.young.get(&key) {
            return image.clone();
        }
        let image = self.old.remove(&key).or_else(paint).unwrap_or_default();
        if self.young_pixels > GENERATION {
            self.old = std::mem::take(&mut self.young);
            self.young_pixels = 0;
        }
        self.young_pixels += image.size().area() as usize;
        self.young.insert(key, image.clone());
        image
    }
}
