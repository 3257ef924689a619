//! The rules pages under `assets/rules`. Variants share a paragraph wherever they share a rule.

use crate::assets;
use crate::texts::Key;
use serde::Deserialize;
use shashka_rules::any::{Position, Route, Variant};
use std::collections::HashMap;

const PAGES: &str = "rules/pages.json";

pub struct Section {
    pub topic: String,
    pub paragraph: Key,
    /// A position, and the move that it is there to show.
    pub diagram: Option<(Position, Option<Route>)>,
}

#[derive(Deserialize)]
struct Entry {
    topic: String,
    text: Key,
    diagram: Option<Diagram>,
}

#[derive(Deserialize)]
struct Diagram {
    fen: String,
    r#move: String,
}

/// The first words about the board stand above its starting position.
pub fn page(variant: Variant) -> Option<Vec<Section>> {
    let mut pages: HashMap<String, Vec<Entry>> =
        serde_json::from_str(&assets::text(PAGES)?).ok()?;
    let mut start = Some((Position::start(variant), None));
    let sections = pages.remove(variant.id())?.into_iter().map(|entry| {
        let diagram = match entry.diagram {
            Some(diagram) => {
                let position = Position::from_fen(variant, &diagram.fen).ok()?;
                Some((position, Some(position.parse_route(&diagram.r#move).ok()?)))
            }
            None => start.take_if(|_| entry.topic == "board"),
        };
        Some(Section { paragraph: entry.text, topic: entry.topic, diagram })
    });
    sections.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

    #[test]
    fn every_page_has_every_topic_with_its_words() {
        for variant in Variant::all() {
            let page = page(variant).unwrap();
            let mut topics: Vec<&str> = page.iter().map(|section| section.topic.as_str()).collect();
            topics.dedup();
            let promoted = format!("{}s", variant.common_role().promoted().id());
            let all = [
                "differences",
                "board",
                "aim",
                "moves",
                "captures",
                &promoted,
                "draws",
                "notation",
            ];
            assert_eq!(topics, all[usize::from(variant == Variant::default())..], "{variant}");
            for Section { paragraph, .. } in page {
                assert!(crate::texts::Language::ENGLISH.text(&paragraph).is_some(), "{paragraph}");
            }
        }
    }

    #[test]
    fn every_diagram_says_what_the_generator_does() {
        let pages: HashMap<String, Vec<Value>> =
            serde_json::from_str(&assets::text(PAGES).unwrap()).unwrap();
        for variant in Variant::all() {
            let diagrams = pages[variant.id()].iter().filter_map(|section| section.get("diagram"));
            assert!(diagrams.clone().count() >= 4, "{variant}");
            for diagram in diagrams {
                let position =
                    Position::from_fen(variant, diagram["fen"].as_str().unwrap()).unwrap();
                let route = position.parse_route(diagram["move"].as_str().unwrap()).unwrap();
                assert_eq!(route.to_string(), diagram["move"], "{variant}");
                assert_eq!(
                    position.play(route.as_move()).unwrap().fen(),
                    diagram["after"],
                    "{variant}"
                );
                assert_eq!(position.legal_moves().len(), diagram["choices"], "{variant} {diagram}");
            }
        }
    }
}
