//! The weights that are built in, and the variants that each serves.

use super::{Network, Weights};
use shashka_rules::Variant;
use std::sync::OnceLock;

/// A related variant is listed only where the weights beat the hand-set evaluation in a match.
const SHIPPED: [(&[u8], &[Variant]); 4] = [
    (
        include_bytes!("../../data/russian.weights"),
        &[
            Variant::RUSSIAN,
            Variant::BRAZILIAN,
            Variant::RUSSIAN_MAJORITY,
            Variant::POOL,
            Variant::CZECH,
            Variant::GERMAN,
        ],
    ),
    (
        include_bytes!("../../data/international.weights"),
        &[Variant::INTERNATIONAL, Variant::FRISIAN],
    ),
    (include_bytes!("../../data/english.weights"), &[Variant::ENGLISH]),
    (include_bytes!("../../data/giveaway.weights"), &[Variant::GIVEAWAY]),
];

/// No weights serve a game in which captures may be declined.
pub fn shipped(variant: Variant) -> Option<&'static Network> {
    static READ: [OnceLock<Option<Network>>; SHIPPED.len()] = [const { OnceLock::new() }; _];
    let place = SHIPPED.iter().position(|(_, served)| served.contains(&variant))?;
    READ[place].get_or_init(|| Weights::from_bytes(SHIPPED[place].0).map(Network::new)).as_ref()
}
