//! What a coach prints, as black-and-white PDF: exercises, cross-tables and sign-in cards.
//!
//! Lengths are in points, and count from the bottom left corner of an A4 page.
#![doc(hidden)]

mod board;
mod cards;
mod font;
mod pages;
mod table;

pub use cards::{Card, Cards};
pub use table::Table;

use font::Font;
use pdf_writer::{Content, Filter, Pdf, Rect, Ref, TextStr};
use shashka_rules::Position;

const PAGE: (f32, f32) = (595.0, 842.0);
const COMPRESSION: u8 = 6;

/// Pages of numbered diagrams, and then the answers. Its words are in the player's language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worksheet {
    pub title: String,
    /// This stands before the line for the pupil's name.
    pub name_label: String,
    pub answers_heading: String,
    /// A page has six diagrams or twelve.
    pub per_page: usize,
    pub diagrams: Vec<Diagram>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    pub position: Position,
    pub caption: String,
    /// The solution's moves. A line is broken only between two of them.
    pub answer: Vec<String>,
}

impl Worksheet {
    /// The font goes into the file, and must be OpenType with CFF outlines.
    pub fn to_pdf(&self, font: &[u8]) -> Option<Vec<u8>> {
        let mut font = Font::new(font)?;
        let mut contents = pages::diagrams(self, &mut font);
        contents.extend(pages::answers(self, &mut font));
        Some(document(&self.title, PAGE, contents, &font))
    }
}

fn document(
    title: &str,
    (width, height): (f32, f32),
    contents: Vec<Content>,
    font: &Font,
) -> Vec<u8> {
    let (mut pdf, mut ids) = (Pdf::new(), Ref::new(1));
    let (catalog, tree, mut pages) = (ids.bump(), ids.bump(), Vec::new());
    let font_id = font.embed(&mut pdf, &mut ids);
    for content in contents {
        let (id, stream) = (ids.bump(), ids.bump());
        pdf.stream(stream, &deflate(&content.finish())).filter(Filter::FlateDecode);
        let mut page = pdf.page(id);
        page.media_box(Rect::new(0.0, 0.0, width, height)).parent(tree).contents(stream);
        page.resources().fonts().pair(font::NAME, font_id);
        pages.push(id);
    }
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(ids.bump()).title(TextStr(title));
    pdf.finish()
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, COMPRESSION)
}
