//! What a worksheet's file holds.
#![cfg(test)]

use shashka_rules::{Position, Variant};
use shashka_worksheet::{Card, Cards, Diagram, Table, Worksheet};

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

#[test]
fn a_large_table_goes_on_over_pages_both_ways() {
    for (players, columns, pages) in [(0, 6, 1), (8, 14, 1), (21, 12, 2), (30, 36, 4)] {
        let rows = vec![vec!["2".into(); columns]; players + 1];
        let pdf = Table { title: "Cup".into(), legend: String::new(), rows }.to_pdf(FONT).unwrap();
        assert_eq!(count(&pdf, "/MediaBox"), pages, "{players} by {columns}");
    }
}

#[test]
fn ten_cards_fill_a_page_and_a_link_that_no_qr_code_holds_makes_no_file() {
    let pdf = |cards, link: &str| {
        let cards =
            vec![Card { name: "Anora".into(), code: "k7m2".into(), link: link.into() }; cards];
        Cards { title: "Class".into(), address: String::new(), advice: Vec::new(), cards }
            .to_pdf(FONT)
    };
    assert_eq!([10, 11].map(|cards| count(&pdf(cards, "k7m2").unwrap(), "/MediaBox")), [1, 2]);
    assert_eq!(pdf(1, &"x".repeat(5000)), None);
}
