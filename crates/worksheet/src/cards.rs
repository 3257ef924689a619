//! Sign-in cards to cut out, ten to a page.

use crate::font::Font;
use crate::{PAGE, document};
use pdf_writer::Content;
use qrcode::{Color, QrCode};

const MARGIN: f32 = 30.0;
const COLUMNS: usize = 2;
const ROWS: usize = 5;
const CARD: (f32, f32) =
    ((PAGE.0 - 2.0 * MARGIN) / COLUMNS as f32, (PAGE.1 - 2.0 * MARGIN) / ROWS as f32);
/// A reader needs this much white around a QR code.
const PADDING: f32 = 12.0;
const QR_SIDE: f32 = 92.0;

/// Their words are in the coach's language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cards {
    pub title: String,
    pub address: String,
    /// Two lines at the foot of each card.
    pub advice: Vec<String>,
    pub cards: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    pub name: String,
    pub code: String,
    /// What the QR code holds.
    pub link: String,
}

impl Cards {
    /// The font goes into the file, and must be OpenType with CFF outlines.
    pub fn to_pdf(&self, font: &[u8]) -> Option<Vec<u8>> {
        let (mut font, mut pages) = (Font::new(font)?, Vec::new());
        for cards in self.cards.chunks(COLUMNS * ROWS) {
            let mut page = Content::new();
            for (place, card) in cards.iter().enumerate() {
                let x = MARGIN + CARD.0 * (place % COLUMNS) as f32;
                let y = PAGE.1 - MARGIN - CARD.1 * (place / COLUMNS + 1) as f32;
                self.draw(&mut page, &mut font, card, (x, y))?;
            }
            pages.push(page);
        }
        Some(document(&self.title, PAGE, pages, &font))
    }

    fn draw(
        &self,
        page: &mut Content,
        font: &mut Font,
        card: &Card,
        (x, y): (f32, f32),
    ) -> Option<()> {
        page.set_line_width(0.4).rect(x, y, CARD.0, CARD.1).stroke();
        let (left, top) = (x + PADDING, y + CARD.1 - PADDING);
        draw_qr_code(page, &card.link, (left, top))?;
        let beside = left + QR_SIDE + PADDING;
        let lines = [
            (&self.title, 9.0, 9.0),
            (&card.name, 17.0, 33.0),
            (&card.code, 15.0, 66.0),
            (&self.address, 9.0, 90.0),
        ];
        for (text, size, below) in lines {
            font.write_within(
                page,
                text,
                size,
                (beside, top - below),
                x + CARD.0 - PADDING - beside,
            );
        }
        for (line, height) in self.advice.iter().zip([26.0, 14.0]) {
            font.write_within(page, line, 8.0, (left, y + height), CARD.0 - 2.0 * PADDING);
        }
        Some(())
    }
}

fn draw_qr_code(page: &mut Content, text: &str, (left, top): (f32, f32)) -> Option<()> {
    let code = QrCode::new(text).ok()?;
    let (width, module) = (code.width(), QR_SIDE / code.width() as f32);
    for (place, _) in code.to_colors().iter().enumerate().filter(|it| *it.1 == Color::Dark) {
        page.rect(
            left + module * (place % width) as f32,
            top - module * (place / width + 1) as f32,
            module,
            module,
        );
    }
    page.fill_nonzero();
    Some(())
}
