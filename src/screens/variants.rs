//! The list of all variants, in groups that tell a newcomer what to expect.

use super::context::Context;
use super::models::list;
use super::shell::Handle;
use super::{art, online, players, settings};
use shashka_rules::Variant;
use shashka_rules::any::{self, Position};
use shashka_ui::{AppWindow, Diagram, Dialogs, Screen, VariantGroup, Variants};
use slint::{ComponentHandle, ModelRc, VecModel};

pub const MOST_PLAYED: &[Variant] = &[
    Variant::RUSSIAN,
    Variant::INTERNATIONAL,
    Variant::ENGLISH,
    Variant::BRAZILIAN,
    Variant::GIVEAWAY,
];

const GROUPS: [(&str, &[Variant]); 6] = [
    ("most-played", MOST_PLAYED),
    (
        "like-russian",
        &[Variant::RUSSIAN_MAJORITY, Variant::DIAGONAL, Variant::SPANTSIRETTI, Variant::POOL],
    ),
    ("like-international", &[Variant::CANADIAN, Variant::FRISIAN]),
    (
        "forwards",
        &[
            Variant::ITALIAN,
            Variant::SPANISH,
            Variant::PORTUGUESE,
            Variant::CZECH,
            Variant::GERMAN,
            Variant::THAI,
        ],
    ),
    ("straight", &[Variant::TURKISH, Variant::ARMENIAN]),
    ("holes", &[Variant::RING, Variant::ISLANDS, Variant::CROSS]),
];

fn groups() -> impl Iterator<Item = (&'static str, Vec<any::Variant>)> {
    let widen = |variants: &[Variant]| variants.iter().map(|&it| it.into()).collect();
    let others = any::Variant::all().filter(|variant| variant.draughts().is_none());
    GROUPS
        .map(|(id, variants)| (id, widen(variants)))
        .into_iter()
        .chain([("others", others.collect())])
}

/// Fills the list to choose from. The editor has only draughts for two, and a server games for two.
pub fn offer(context: &Context, screen: Screen) {
    let all = groups().flat_map(|group| group.1);
    let offered = all.filter(|variant| match screen {
        Screen::Editor => variant.draughts().is_some(),
        Screen::Online => variant.sides().len() == 2,
        _ => true,
    });
    context.ui.global::<Dialogs>().set_variants(list(offered.map(|it| it.id().into())));
}

pub fn connect(ui: &AppWindow, handle: &Handle) {
    let groups =
        groups().map(|(id, variants)| VariantGroup { id: id.into(), variants: starts(&variants) });
    let dialogs = ui.global::<Dialogs>();
    dialogs.on_pick_variant(handle.on_value(|shell, id: slint::SharedString| {
        let variant: any::Variant = id.parse().unwrap_or_default();
        if let (Screen::Editor, Some(variant)) = (shell.screen(), variant.draughts()) {
            return shell.editor.set_variant(&shell.context, variant);
        }
        if shell.screen() == Screen::Online {
            shell.context.settings.variant = variant;
            settings::save(&shell.context);
            return online::show(shell);
        }
        shell.players.variant = Some(variant);
        players::show(shell);
    }));
    let screen = ui.global::<Variants>();
    screen.set_groups(ModelRc::new(VecModel::from_iter(groups)));
    screen.on_read_rules(handle.on_value(|shell, id: slint::SharedString| {
        shell.rules.variant = id.parse().unwrap_or_default();
        shell.open(Screen::Rules);
    }));
}

pub fn starts(variants: &[any::Variant]) -> ModelRc<Diagram> {
    let diagrams = variants.iter().map(|&variant| art::diagram(Position::start(variant)));
    ModelRc::new(VecModel::from_iter(diagrams))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_variant_is_in_one_group() {
        for variant in any::Variant::all() {
            let places = groups().flat_map(|group| group.1).filter(|&other| other == variant);
            assert_eq!(places.count(), 1, "{variant}");
        }
    }
}
