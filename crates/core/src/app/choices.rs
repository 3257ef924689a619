//! The lists that are offered over a screen: what each holds, and what a choice from it does.

use super::App;
use crate::controllers::history::HistoryAction;
use crate::controllers::study::add_to_history;
use crate::library::{Filter, SortKey, collection_name};
use crate::navigation::{ListUse, Modal, PromptKind, Toast};
use crate::ports::storage;
use crate::study::numbered_moves;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    AllCollections,
    /// The games that were played here are in the collection with no name.
    Collection(String),
    NewCollection,
    AnyOpening,
    Opening(String),
    Sort(SortKey),
    /// A move of a line, as it is written.
    Move(String),
}

pub struct Offered {
    pub choice: Choice,
    /// How many games it has, if that is known.
    pub games: Option<usize>,
    pub is_chosen: bool,
}

impl App {
    pub fn offered(&self, list: &ListUse) -> Vec<Offered> {
        let (overview, filter) = (&self.history.overview, &self.history.filter);
        let named = overview.collections.iter().filter(|it| !it.0.is_empty());
        let named = named.map(|(name, games)| (Choice::Collection(name.clone()), Some(*games)));
        let own = overview.collections.iter().find(|it| it.0.is_empty()).map_or(0, |it| it.1);
        let own = (Choice::Collection(String::new()), Some(own));
        let (all, new) = ((Choice::AllCollections, None), (Choice::NewCollection, None));
        let collection =
            |it: &Option<String>| it.clone().map_or(Choice::AllCollections, Choice::Collection);
        let (choices, chosen): (Vec<_>, _) = match (list, &self.study) {
            (ListUse::ShowCollection, _) => (
                [own].into_iter().chain(named).chain([all]).collect(),
                Some(collection(&filter.collection)),
            ),
            (ListUse::ExploreCollection, Some(study)) => {
                let chosen = collection(&study.explorer.collection);
                ([all, own].into_iter().chain(named).collect(), Some(chosen))
            }
            (ListUse::MoveGames, _) => ([new, own].into_iter().chain(named).collect(), None),
            (ListUse::AddExercise(_), _) => ([new].into_iter().chain(named).collect(), None),
            (ListUse::Opening, _) => {
                let openings =
                    overview.openings.iter().map(|it| (Choice::Opening(it.0.clone()), Some(it.1)));
                let chosen = filter.opening.clone().map_or(Choice::AnyOpening, Choice::Opening);
                ([(Choice::AnyOpening, None)].into_iter().chain(openings).collect(), Some(chosen))
            }
            (ListUse::Sort, _) => (
                SortKey::ALL.map(|key| (Choice::Sort(key), None)).into(),
                Some(Choice::Sort(filter.sort.key)),
            ),
            (ListUse::Line(line), Some(study)) => {
                let node = &study.study.tree()[study.study.at];
                let texts =
                    node.position.draughts().map(|start| numbered_moves(start, node.number, line));
                (texts.into_iter().flatten().map(|text| (Choice::Move(text), None)).collect(), None)
            }
            (ListUse::ExploreCollection | ListUse::Line(_), None) => (Vec::new(), None),
        };
        let offered = |(choice, games)| Offered {
            is_chosen: chosen.as_ref() == Some(&choice),
            choice,
            games,
        };
        choices.into_iter().map(offered).collect()
    }

    pub(super) fn choose(&mut self, index: usize) {
        let Some(Modal::List(list)) = self.shared.modals.top().cloned() else { return };
        let Some(Offered { choice, .. }) = self.offered(&list).into_iter().nth(index) else {
            return;
        };
        if choice == Choice::NewCollection {
            // The list stays under the prompt, and tells what the name is for.
            return self.ask(PromptKind::CollectionName);
        }
        self.shared.modals.close();
        let filter = self.history.filter.clone();
        match (choice, list) {
            (Choice::Collection(name), list) => self.use_collection(Some(name), list),
            (Choice::AllCollections, list) => self.use_collection(None, list),
            (Choice::AnyOpening, _) => self.filter_history(Filter { opening: None, ..filter }),
            (Choice::Opening(it), _) => self.filter_history(Filter { opening: Some(it), ..filter }),
            (Choice::Sort(key), _) => {
                self.history.act(HistoryAction::SortBy(key), &mut self.shared.env())
            }
            (Choice::Move(_), ListUse::Line(line)) => {
                self.in_study(|study, env| study.play_through(&line[..=index], env));
            }
            (Choice::Move(_) | Choice::NewCollection, _) => {}
        }
    }

    pub(super) fn name_collection(&mut self, text: &str) {
        let name = collection_name(text);
        let is_asking = |top: &Modal| matches!(top, Modal::List(_)) && !name.is_empty();
        if let Some(Modal::List(list)) = self.shared.modals.close_if(is_asking) {
            self.use_collection(Some(name), list);
        }
    }

    fn use_collection(&mut self, collection: Option<String>, list: ListUse) {
        let (filter, env) = (self.history.filter.clone(), &mut self.shared.env());
        match (list, collection) {
            (ListUse::ExploreCollection, collection) => self.in_study(|study, env| {
                study.explorer.collection = collection;
                study.advance(env);
            }),
            (ListUse::AddExercise(game), Some(name)) => {
                let is_added = add_to_history(*game, &name, env);
                env.toast(if is_added { Toast::ExerciseAdded(name) } else { Toast::TooLong });
            }
            (ListUse::MoveGames, Some(name)) => {
                env.storage(storage::Request::Move(filter, name.clone()));
                // The list is asked for after the move, so that it shows the games in their new place.
                self.filter_history(Filter::in_collection(&name));
            }
            (_, collection) => {
                self.filter_history(Filter {
                    collection,
                    opening: None,
                    favourites_only: false,
                    ..filter
                });
            }
        }
    }
}
