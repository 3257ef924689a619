//! Where things stand on the pages.

use crate::font::Font;
use crate::{PAGE, Worksheet, board};
use pdf_writer::Content;

const MARGIN: f32 = 36.0;
const WIDTH: f32 = PAGE.0 - 2.0 * MARGIN;
const HEADING_SIZE: f32 = 15.0;
const HEADING_BASELINE: f32 = PAGE.1 - MARGIN - 12.0;
/// The diagrams and the answers begin at this height.
const TOP: f32 = HEADING_BASELINE - 12.0;
const NAME_WIDTH: f32 = 190.0;
const TEXT_SIZE: f32 = 10.0;
const LINE_HEIGHT: f32 = 14.0;
/// Each diagram has this much room above it for its caption, and below it for the pupil's answer.
const CAPTION: f32 = 18.0;
const ANSWER: f32 = 30.0;

pub fn diagrams(sheet: &Worksheet, font: &mut Font) -> Vec<Content> {
    let (columns, rows) = if sheet.per_page > 6 { (3, 4) } else { (2, 3) };
    let (width, height) = (WIDTH / columns as f32, (TOP - MARGIN) / rows as f32);
    let side = height - CAPTION - ANSWER;
    let mut pages = Vec::new();
    for (first, diagrams) in
        (1..).step_by(columns * rows).zip(sheet.diagrams.chunks(columns * rows))
    {
        let mut page = headed(&sheet.title, WIDTH - NAME_WIDTH - 12.0, font);
        let label = (PAGE.0 - MARGIN - NAME_WIDTH, HEADING_BASELINE);
        font.write(&mut page, &sheet.name_label, TEXT_SIZE, label);
        let start = label.0 + font.width(&sheet.name_label, TEXT_SIZE) + 4.0;
        rule(&mut page, start, PAGE.0 - MARGIN, HEADING_BASELINE - 2.0);
        for (place, diagram) in diagrams.iter().enumerate() {
            let x = MARGIN + width * (place % columns) as f32 + (width - side) / 2.0;
            let y = TOP - height * (place / columns + 1) as f32 + ANSWER;
            let caption = format!("{}. {}", first + place, diagram.caption);
            font.write(&mut page, &caption, TEXT_SIZE, (x, y + side + 5.0));
            board::draw(&mut page, font, &diagram.position, (x, y), side);
            rule(&mut page, x, x + side, y - ANSWER + 3.0);
        }
        pages.push(page);
    }
    pages
}

/// The answers begin on a page of their own, so that a coach can keep them.
pub fn answers(sheet: &Worksheet, font: &mut Font) -> Vec<Content> {
    let indent = font.width(&format!("{}.", sheet.diagrams.len()), TEXT_SIZE) + 14.0;
    let mut lines = Vec::new();
    for (number, diagram) in (1..).zip(&sheet.diagrams) {
        lines.push((format!("{number})"), String::new()));
        for played in &diagram.answer {
            let longer = lines.last().map(|(_, line)| format!("{line}{played}  "));
            match (longer, lines.last_mut()) {
                (Some(longer), Some((_, line)))
                    if font.width(&longer, TEXT_SIZE) <= WIDTH - indent =>
                {
                    *line = longer;
                }
                _ => lines.push((String::new(), format!("{played}  "))),
            }
        }
    }
    let heading = [&sheet.title, &sheet.answers_heading].map(String::as_str);
    let heading = heading.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(". ");
    let page = |lines: &[(String, String)]| {
        let mut page = headed(&heading, WIDTH, font);
        for (row, (number, line)) in (1..).zip(lines) {
            let y = TOP - LINE_HEIGHT * row as f32;
            font.write(&mut page, number, TEXT_SIZE, (MARGIN, y));
            font.write(&mut page, line, TEXT_SIZE, (MARGIN + indent, y));
        }
        page
    };
    lines.chunks(((TOP - MARGIN) / LINE_HEIGHT) as usize).map(page).collect()
}

fn headed(heading: &str, width: f32, font: &mut Font) -> Content {
    let mut page = Content::new();
    font.write_within(&mut page, heading, HEADING_SIZE, (MARGIN, HEADING_BASELINE), width);
    page
}

fn rule(page: &mut Content, from: f32, to: f32, y: f32) {
    page.set_line_width(0.4).move_to(from, y).line_to(to, y).stroke();
}
