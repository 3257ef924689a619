//! The history's filter, to and from its controls.

use crate::convert::{parse_profile_id, profile_id};
use shashka_core::library::{Filter, Kind};
use shashka_core::play::PlayerResult;
use shashka_ui::{GameKind, HistoryFilter, ResultFilter};

const KINDS: [(GameKind, Kind); 3] = [
    (GameKind::Computer, Kind::Computer),
    (GameKind::People, Kind::People),
    (GameKind::Written, Kind::Written),
];
const RESULTS: [(ResultFilter, PlayerResult); 3] = [
    (ResultFilter::Win, PlayerResult::Win),
    (ResultFilter::Draw, PlayerResult::Draw),
    (ResultFilter::Loss, PlayerResult::Loss),
];

pub fn read(chosen: HistoryFilter) -> Filter {
    Filter {
        favourites_only: chosen.favourites_only,
        variant: chosen.variant.parse().ok(),
        kind: KINDS.iter().find(|it| it.0 == chosen.kind).map(|it| it.1),
        result: RESULTS.iter().find(|it| it.0 == chosen.result).map(|it| it.1),
        profile: parse_profile_id(&chosen.profile),
        text: chosen.text.into(),
        ..Filter::default()
    }
}

pub fn show(filter: &Filter) -> HistoryFilter {
    HistoryFilter {
        favourites_only: filter.favourites_only,
        variant: filter.variant.map_or("", |variant| variant.id()).into(),
        kind: KINDS.iter().find(|it| Some(it.1) == filter.kind).map_or(GameKind::Any, |it| it.0),
        result: RESULTS
            .iter()
            .find(|it| Some(it.1) == filter.result)
            .map_or(ResultFilter::Any, |it| it.0),
        profile: profile_id(filter.profile),
        text: filter.text.as_str().into(),
    }
}
