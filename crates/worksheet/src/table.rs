//! A tournament's cross-table, on pages that lie on their long side.

use crate::font::Font;
use crate::{PAGE, document};
use pdf_writer::Content;

const SHEET: (f32, f32) = (PAGE.1, PAGE.0);
const MARGIN: f32 = 36.0;
const WIDTH: f32 = SHEET.0 - 2.0 * MARGIN;
const TOP: f32 = SHEET.1 - MARGIN - 26.0;
const SIZE: f32 = 10.0;
const ROW_HEIGHT: f32 = 22.0;
const ROWS_A_PAGE: usize = 20;
const PADDING: f32 = 7.0;
/// An empty cell has room for a result to be written in by hand.
const NARROWEST: f32 = 26.0;
const WIDEST: f32 = 220.0;

/// Its words are in the player's language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub title: String,
    /// This stands at the foot of each page.
    pub legend: String,
    /// The headings come first. All rows are equally long.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// The column of the names. Each page repeats it, and the one before it.
    pub const NAMES: usize = 1;

    /// The font goes into the file, and must be OpenType with CFF outlines.
    pub fn to_pdf(&self, font: &[u8]) -> Option<Vec<u8>> {
        let (mut font, (headings, rows)) = (Font::new(font)?, self.rows.split_first()?);
        let mut widths = vec![NARROWEST; headings.len()];
        for (column, text) in self
            .rows
            .iter()
            .flat_map(|row| row.iter().enumerate())
            .filter(|it| it.0 < headings.len())
        {
            widths[column] = widths[column].max(font.width(text, SIZE) + 2.0 * PADDING).min(WIDEST);
        }
        let mut pages = Vec::new();
        for first in (0..rows.len().max(1)).step_by(ROWS_A_PAGE) {
            let rows = || [headings].into_iter().chain(rows.iter().skip(first).take(ROWS_A_PAGE));
            for columns in columns_of_pages(&widths) {
                pages.push(self.page(rows(), &columns, &mut font));
            }
        }
        Some(document(&self.title, SHEET, pages, &font))
    }

    fn page<'a>(
        &self,
        rows: impl Iterator<Item = &'a Vec<String>>,
        columns: &[(usize, f32)],
        font: &mut Font,
    ) -> Content {
        let mut page = Content::new();
        font.write_within(&mut page, &self.title, 16.0, (MARGIN, TOP + 12.0), WIDTH);
        font.write_within(&mut page, &self.legend, 8.0, (MARGIN, MARGIN), WIDTH);
        for (number, row) in rows.enumerate() {
            let (mut x, y) = (MARGIN, TOP - ROW_HEIGHT * (number + 1) as f32);
            for &(column, width) in columns {
                page.set_line_width(if number == 0 { 1.0 } else { 0.4 })
                    .rect(x, y, width, ROW_HEIGHT)
                    .stroke();
                let text = row.get(column).map_or("", String::as_str);
                if column == Self::NAMES {
                    font.write_within(
                        &mut page,
                        text,
                        SIZE,
                        (x + PADDING, y + 7.5),
                        width - 2.0 * PADDING,
                    );
                } else {
                    font.write_centred(&mut page, text, SIZE, (x + width / 2.0, y + 7.5));
                }
                x += width;
            }
        }
        page
    }
}

/// Parts the columns among as many pages as they need. Each comes with its width.
fn columns_of_pages(widths: &[f32]) -> Vec<Vec<(usize, f32)>> {
    let mut columns = widths.iter().copied().enumerate();
    let repeated: Vec<_> = columns.by_ref().take(Table::NAMES + 1).collect();
    let mut pages = vec![repeated.clone()];
    for column in columns {
        match pages.last_mut() {
            Some(page) if page.iter().map(|it| it.1).sum::<f32>() + column.1 <= WIDTH => {
                page.push(column)
            }
            _ => pages.push([&repeated[..], &[column]].concat()),
        }
    }
    pages
}
