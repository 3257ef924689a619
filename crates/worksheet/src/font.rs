//! Text in an embedded font. It is written as the numbers of glyphs, so no text can be taken for
//! one of PDF's own commands.

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::collections::BTreeMap;

pub const NAME: Name = Name(b"Text");
/// PDF measures glyphs in thousandths of the font's size.
const UNITS: f32 = 1000.0;
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub struct Font<'a> {
    bytes: &'a [u8],
    font: FontRef<'a>,
    /// The glyph and the width of each letter that has been met.
    letters: BTreeMap<char, (u16, f32)>,
}

impl<'a> Font<'a> {
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        Some(Self { bytes, font: FontRef::new(bytes).ok()?, letters: BTreeMap::new() })
    }

    pub fn width(&mut self, text: &str, size: f32) -> f32 {
        text.chars().map(|letter| self.glyph(letter).1).sum::<f32>() * size / UNITS
    }

    /// The text starts at this point of its baseline.
    pub fn write(&mut self, page: &mut Content, text: &str, size: f32, (x, y): (f32, f32)) {
        let glyphs: Vec<u8> = text.chars().flat_map(|it| self.glyph(it).0.to_be_bytes()).collect();
        page.begin_text().set_font(NAME, size).next_line(x, y).show(Str(&glyphs)).end_text();
    }

    /// A long text is made smaller until it fits.
    pub fn write_within(
        &mut self,
        page: &mut Content,
        text: &str,
        size: f32,
        at: (f32, f32),
        width: f32,
    ) {
        let size = size.min(width / self.width(text, 1.0));
        self.write(page, text, size, at);
    }

    pub fn write_centred(&mut self, page: &mut Content, text: &str, size: f32, (x, y): (f32, f32)) {
        let left = x - self.width(text, size) / 2.0;
        self.write(page, text, size, (left, y));
    }

    /// Returns the id of the font's dictionary.
    pub fn embed(&self, pdf: &mut Pdf, ids: &mut Ref) -> Ref {
        let [id, glyphs, descriptor, file, unicode] = [(); 5].map(|()| ids.bump());
        let mut whole = pdf.type0_font(id);
        whole.base_font(NAME).encoding_predefined(Name(b"Identity-H"));
        whole.descendant_font(glyphs).to_unicode(unicode);
        drop(whole);

        let mut font = pdf.cid_font(glyphs);
        font.subtype(CidFontType::Type0).base_font(NAME).system_info(IDENTITY);
        let mut widths = font.font_descriptor(descriptor).widths();
        let mut letters = UnicodeCmap::new(Name(b"Letters"), IDENTITY);
        let by_glyph: BTreeMap<_, _> =
            self.letters.iter().map(|(&it, glyph)| (glyph.0, (it, glyph.1))).collect();
        for (glyph, (letter, width)) in by_glyph {
            widths.consecutive(glyph, [width]);
            letters.pair(glyph, letter);
        }
        drop(widths);
        drop(font);
        pdf.cmap(unicode, &letters.finish());

        let metrics = self.font.metrics(Size::new(UNITS), LocationRef::default());
        pdf.font_descriptor(descriptor)
            .name(NAME)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(-UNITS, metrics.descent, 2.0 * UNITS, metrics.ascent))
            .italic_angle(0.0)
            .ascent(metrics.ascent)
            .descent(metrics.descent)
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
            .stem_v(0.0)
            .font_file3(file);
        let packed = crate::deflate(self.bytes);
        pdf.stream(file, &packed)
            .filter(Filter::FlateDecode)
            .pair(Name(b"Subtype"), Name(b"OpenType"));
        id
    }

    /// A letter that the font lacks gets the font's empty box.
    fn glyph(&mut self, letter: char) -> (u16, f32) {
        *self.letters.entry(letter).or_insert_with(|| {
            let glyph = self.font.charmap().map(letter).unwrap_or(GlyphId::NOTDEF);
            let metrics = self.font.glyph_metrics(Size::new(UNITS), LocationRef::default());
            (glyph.to_u32() as u16, metrics.advance_width(glyph).unwrap_or_default())
        })
    }
}
