//! The list of collections, openings, ways to sort or moves that lies over a screen.

use crate::convert::{int, refill, sort_key};
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::{Action, Choice, Offered};
use shashka_core::navigation::{ListUse, Modal};
use shashka_core::openings::opening_name;
use shashka_core::play::GameId;
use shashka_core::problem::Problem;
use shashka_core::study::numbered_moves;
use shashka_core::texts::Language;
use shashka_ui::{self as ui, AppWindow, ChoiceList, ListItem, ListItemKind};
use slint::ComponentHandle;

/// The lists that the markup may open by name.
const PLAIN_LISTS: [(ui::ListUse, ListUse); 5] = [
    (ui::ListUse::ShowCollection, ListUse::ShowCollection),
    (ui::ListUse::ExploreCollection, ListUse::ExploreCollection),
    (ui::ListUse::MoveGames, ListUse::MoveGames),
    (ui::ListUse::Opening, ListUse::Opening),
    (ui::ListUse::Sort, ListUse::Sort),
];

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    wire! { window.global::<ChoiceList>(), dispatcher;
        on_open(list) => PLAIN_LISTS.into_iter().find(|it| it.0 == list).map(|it| Action::Show(Modal::List(it.1))),
        on_choose(index) => Action::Choose(index as usize),
    }
}

pub fn draw(window: &AppWindow, list: &ListUse, offered: Vec<Offered>, language: &Language) {
    let shown = window.global::<ChoiceList>();
    shown.set_purpose(match PLAIN_LISTS.into_iter().find(|it| it.1 == *list) {
        Some(plain) => plain.0,
        None if matches!(list, ListUse::Line(_)) => ui::ListUse::Line,
        None => ui::ListUse::AddExercise,
    });
    shown.set_advice(solution(list, language).unwrap_or_default().into());
    shown.set_items(refill(shown.get_items(), offered.into_iter().map(|it| item(it, language))));
}

/// A coach sees the solution before the exercise is added.
fn solution(list: &ListUse, language: &Language) -> Option<String> {
    let ListUse::AddExercise(game) = list else { return None };
    let Problem { start, solution, .. } = Problem::of(game, GameId(0))?;
    let moves = numbered_moves(&start, 1, &solution).join(" ");
    Some(language.say("worksheet.checked").replace("{0}", &moves))
}

fn item(Offered { choice, games, is_chosen }: Offered, language: &Language) -> ListItem {
    let plain = ListItem { games: games.map_or(-1, int), chosen: is_chosen, ..ListItem::default() };
    match choice {
        Choice::Collection(name) if name.is_empty() => {
            ListItem { kind: ListItemKind::OwnGames, ..plain }
        }
        Choice::Collection(text) | Choice::Move(text) => ListItem { text: text.into(), ..plain },
        Choice::Opening(it) => ListItem { text: opening_name(&it, language).into(), ..plain },
        Choice::AllCollections => ListItem { kind: ListItemKind::AllCollections, ..plain },
        Choice::NewCollection => ListItem { kind: ListItemKind::NewCollection, ..plain },
        Choice::AnyOpening => ListItem { kind: ListItemKind::AnyOpening, ..plain },
        Choice::Sort(key) => ListItem { kind: ListItemKind::Sort, key: sort_key(key), ..plain },
    }
}
