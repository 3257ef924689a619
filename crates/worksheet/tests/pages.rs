//! What a worksheet's file holds.
#![cfg(test)]

use shashka_rules::{Position, Variant};
use shashka_worksheet::{Diagram, Worksheet};

const FONT: &[u8] = include_bytes!("../../../assets/fonts/Inter-SemiBold.otf");

fn pdf(title: &str, per_page: usize, count: usize) -> Vec<u8> {
    let diagram = |&variant| Diagram {
        position: Position::start(variant),
        caption: "Ход белых".into(),
        answer: vec!["1. c3-d4".into(); 30],
    };
    let sheet = Worksheet {
        title: title.into(),
        name_label: "Ism:".into(),
        answers_heading: "Javoblar".into(),
        per_page,
        diagrams: Variant::ALL.iter().cycle().take(count).map(diagram).collect(),
    };
    sheet.to_pdf(FONT).unwrap()
}

fn count(pdf: &[u8], text: &str) -> usize {
    pdf.windows(text.len()).filter(|bytes| *bytes == text.as_bytes()).count()
}

#[test]
fn diagrams_fill_their_pages_and_the_answers_follow() {
    for (per_page, diagrams, pages) in [(6, 1, 2), (6, 6, 2), (6, 7, 3), (12, 12, 2), (12, 25, 5)] {
        assert_eq!(
            count(&pdf("", per_page, diagrams), "/MediaBox"),
            pages,
            "{diagrams} by {per_page}"
        );
    }
}

#[test]
fn a_title_cannot_end_its_string_and_its_letters_can_be_copied() {
    let pdf = pdf(") /JavaScript (Oʻ", 6, 1);
    assert_eq!(count(&pdf, "/JavaScript"), 0);
    assert_eq!((count(&pdf, "> <02BB>"), count(&pdf, "> <0425>")), (1, 1));
}
