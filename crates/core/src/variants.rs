//! The variants in groups that tell a newcomer what to expect.

use shashka_rules::{Variant, any};

const MOST_PLAYED: &[Variant] = &[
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

/// Each group comes with its id.
pub fn groups() -> impl Iterator<Item = (&'static str, Vec<any::Variant>)> {
    let widen = |variants: &[Variant]| variants.iter().map(|&it| it.into()).collect();
    let others = any::Variant::all().filter(|variant| variant.draughts().is_none());
    GROUPS
        .map(|(id, variants)| (id, widen(variants)))
        .into_iter()
        .chain([("others", others.collect())])
}

/// The most played variants, and before them the chosen one if it is another.
pub fn shortlist(chosen: any::Variant) -> Vec<any::Variant> {
    let mut variants: Vec<any::Variant> = MOST_PLAYED.iter().map(|&it| it.into()).collect();
    if !variants.contains(&chosen) {
        variants.insert(0, chosen);
    }
    variants
}

pub fn is_for_three(variant: any::Variant) -> bool {
    variant.sides().len() == 3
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
