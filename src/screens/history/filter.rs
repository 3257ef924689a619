//! The history's filter, to and from its controls.

use crate::convert::{parse_profile_id, profile_id};
use shashka_core::library::{Filter, Kind};
use shashka_core::play::PlayerResult;
use shashka_rules::any::Side;
use shashka_ui::{GameKind, HistoryFilter, ResultFilter, SideFilter};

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

const SIDES: [(SideFilter, Side); 2] =
    [(SideFilter::White, Side::White), (SideFilter::Black, Side::Black)];

/// The controls hold only a part of the filter, and the rest stays as it is.
pub fn read(chosen: HistoryFilter, current: &Filter) -> Filter {
    Filter {
        favourites_only: chosen.favourites_only,
        variant: chosen.variant.parse().ok(),
        kind: KINDS.iter().find(|it| it.0 == chosen.kind).map(|it| it.1),
        result: RESULTS.iter().find(|it| it.0 == chosen.result).map(|it| it.1),
        profile: parse_profile_id(&chosen.profile),
        side: SIDES.iter().find(|it| it.0 == chosen.side).map(|it| it.1),
        text: chosen.text.into(),
        ..current.clone()
    }
}

/// Lets every game of the same list through.
pub fn cleared(current: &Filter) -> Filter {
    let Filter { favourites_only, collection, sort, .. } = current.clone();
    Filter { favourites_only, collection, sort, ..Filter::default() }
}

/// The favourites are those of every collection.
pub fn with_favourites(favourites_only: bool, current: &Filter) -> Filter {
    let collection = (!favourites_only).then(String::new);
    Filter { favourites_only, collection, ..current.clone() }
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
        side: SIDES.iter().find(|it| Some(it.1) == filter.side).map_or(SideFilter::Any, |it| it.0),
        profile: profile_id(filter.profile),
        text: filter.text.as_str().into(),
    }
}
