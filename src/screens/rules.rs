//! A variant's rules page.

use crate::board::{BoardModel, Layout};
use crate::convert::{int, list};
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::controllers::rules::{HOP, RulesAction, RulesController};
use shashka_core::settings::Settings;
use shashka_rules::any::{Side, Variant};
use shashka_ui::{AppWindow, HouseRules, Rules, RulesSection};
use slint::ComponentHandle;
use std::time::Duration;

#[derive(Default)]
pub struct RulesPresenter {
    /// The variant whose page has been made.
    variant: Option<Variant>,
    /// Each section that has a diagram has a board.
    boards: Vec<Option<BoardModel>>,
}

impl RulesPresenter {
    pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) -> Self {
        wire! { window.global::<Rules>(), dispatcher;
            on_play(section) => Action::Rules(RulesAction::Play(section as usize)),
        }
        Self::default()
    }

    pub fn draw(&mut self, window: &AppWindow, page: &RulesController, settings: &Settings) {
        let shown = window.global::<Rules>();
        if self.variant.replace(page.variant) != Some(page.variant) {
            self.make_sections(&shown, page);
        }
        for (index, (section, board)) in page.sections.iter().zip(&self.boards).enumerate() {
            if let Some(((start, route), board)) = section.diagram.as_ref().zip(board.as_ref()) {
                let made = page.hops_made(index);
                let glide = if made == 0 || settings.reduced_motion { Duration::ZERO } else { HOP };
                board.show_diagram(*start, route.as_ref(), made, glide);
            }
        }
        let clock = page.agreed.clock;
        shown.set_agreed(HouseRules {
            captures_optional: page.variant.captures_optional(),
            touch_move: page.agreed.touch_move,
            unaided: page.agreed.unaided,
            clock: clock.is_some(),
            minutes: clock.map_or(0, |clock| int(clock.base.as_secs() / 60)),
            increment: clock.map_or(0, |clock| int(clock.increment.as_secs())),
        });
    }

    fn make_sections(&mut self, shown: &Rules, page: &RulesController) {
        self.boards.clear();
        let (mut rows, mut last_topic) = (Vec::new(), "");
        for section in &page.sections {
            let diagram = section.diagram.as_ref();
            let board = diagram.map(|it| BoardModel::new(Layout::new(it.0.variant(), Side::White)));
            rows.push(RulesSection {
                heading: if section.topic == last_topic { "" } else { &section.topic }.into(),
                text: section.paragraph.as_str().into(),
                board: board.as_ref().map(BoardModel::board).unwrap_or_default(),
                plays: diagram.is_some_and(|it| it.1.is_some()),
            });
            self.boards.push(board);
            last_topic = &section.topic;
        }
        shown.set_variant(page.variant.id().into());
        shown.set_sections(list(rows));
    }
}
