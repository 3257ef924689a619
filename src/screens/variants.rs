//! The list of all variants, in groups that tell a newcomer what to expect.

use super::models::list;
use super::shell::Handle;
use super::{art, players};
use shashka_rules::{Position, Variant};
use shashka_ui::{AppWindow, Diagram, Dialogs, Screen, VariantGroup, Variants};
use slint::{ComponentHandle, ModelRc, VecModel};

pub const MOST_PLAYED: &[Variant] = &[
    Variant::RUSSIAN,
    Variant::INTERNATIONAL,
    Variant::ENGLISH,
    Variant::BRAZILIAN,
    Variant::GIVEAWAY,
];

const GROUPS: [(&str, &[Variant]); 5] = [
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
];

pub fn connect(ui: &AppWindow, handle: &Handle) {
    let groups =
        GROUPS.map(|(id, variants)| VariantGroup { id: id.into(), variants: starts(variants) });
    let dialogs = ui.global::<Dialogs>();
    dialogs.set_variants(list(GROUPS.iter().flat_map(|group| group.1).map(|it| it.id().into())));
    dialogs.on_pick_variant(handle.on_value(|shell, id: slint::SharedString| {
        let variant = id.parse().unwrap_or_default();
        if shell.screen() == Screen::Editor {
            return shell.editor.set_variant(&shell.context, variant);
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

pub fn starts(variants: &[Variant]) -> ModelRc<Diagram> {
    let diagrams = variants.iter().map(|&variant| art::diagram(&Position::start(variant)));
    ModelRc::new(VecModel::from_iter(diagrams))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_variant_is_in_one_group() {
        for variant in Variant::ALL {
            let places = GROUPS.iter().flat_map(|group| group.1).filter(|&other| other == variant);
            assert_eq!(places.count(), 1, "{variant}");
        }
    }
}
