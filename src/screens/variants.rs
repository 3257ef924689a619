//! The screen of all variants, and the list to choose one from.

use crate::convert::{diagram, list, refill};
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::controllers::rules::RulesAction;
use shashka_core::navigation::VariantUse;
use shashka_core::variants::groups;
use shashka_rules::any::Position;
use shashka_ui::{AppWindow, Dialogs, VariantGroup, Variants};
use slint::{ComponentHandle, Model};

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    wire! { window.global::<Variants>(), dispatcher;
        on_read_rules(id) => id.parse().ok().map(|it| Action::Rules(RulesAction::Read(it))),
    }
    wire! { window.global::<Dialogs>(), dispatcher;
        on_pick_variant(id) => id.parse().ok().map(Action::ChooseVariant),
    }
}

/// The groups never change, so they are made when they are first in view.
pub fn draw(window: &AppWindow) {
    let shown = window.global::<Variants>();
    if shown.get_groups().row_count() == 0 {
        shown.set_groups(list(groups().map(|(id, variants)| VariantGroup {
            id: id.into(),
            variants: list(variants.into_iter().map(|it| diagram(Position::start(it)))),
        })));
    }
}

pub fn draw_picker(window: &AppWindow, purpose: VariantUse, chosen: &str) {
    let dialogs = window.global::<Dialogs>();
    let offered = groups().flat_map(|group| group.1).filter(|&variant| purpose.allows(variant));
    dialogs.set_variants(refill(dialogs.get_variants(), offered.map(|it| it.id().into())));
    dialogs.set_variant(chosen.into());
}
