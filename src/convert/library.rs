//! The history's counts and orders, as the markup has them.

use super::lists::int;
use shashka_core::library::{Results, SortKey};
use shashka_ui as ui;

const SORT_KEYS: [(ui::SortKey, SortKey); 7] = [
    (ui::SortKey::Added, SortKey::Added),
    (ui::SortKey::White, SortKey::White),
    (ui::SortKey::Black, SortKey::Black),
    (ui::SortKey::Result, SortKey::Result),
    (ui::SortKey::Date, SortKey::Date),
    (ui::SortKey::Event, SortKey::Event),
    (ui::SortKey::Opening, SortKey::Opening),
];

pub fn sort_key(key: SortKey) -> ui::SortKey {
    SORT_KEYS.iter().find(|pair| pair.1 == key).map(|pair| pair.0).unwrap_or_default()
}

pub fn chosen_sort_key(key: ui::SortKey) -> SortKey {
    SORT_KEYS.iter().find(|pair| pair.0 == key).map(|pair| pair.1).unwrap_or_default()
}

pub fn results(Results { games, wins, draws, losses }: Results) -> ui::Results {
    ui::Results { games: int(games), wins: int(wins), draws: int(draws), losses: int(losses) }
}
