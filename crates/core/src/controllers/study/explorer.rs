//! The moves that the history's games and the engine's book have in the position in view.

use crate::controllers::request::Env;
use crate::library::{Continuations, Filter, Results};
use crate::ports::storage;
use shashka_engine::book_moves;
use shashka_rules::any::{Move, Position};

pub struct KnownMove {
    pub played: Move,
    /// The results are White's.
    pub results: Results,
    pub is_in_book: bool,
}

#[derive(Default)]
pub struct Explorer {
    /// With none chosen, all games count.
    pub collection: Option<String>,
    pub moves: Vec<KnownMove>,
    /// How many games have the position. It is `None` until the store has said.
    pub games: Option<usize>,
    /// What `moves` are for.
    wanted: Option<Filter>,
    /// One question at a time is asked, so that quick steps leave no queue behind them.
    is_waiting: bool,
}

impl Explorer {
    pub fn filter(&self, position: &Position) -> Filter {
        Filter {
            collection: self.collection.clone(),
            position: Some(Box::new(*position)),
            ..Filter::default()
        }
    }

    pub(super) fn look_at(&mut self, position: &Position, env: &mut Env) {
        let filter = self.filter(position);
        if self.wanted.as_ref() != Some(&filter) {
            (self.wanted, self.games) = (Some(filter.clone()), None);
            self.moves.clear();
        }
        if self.games.is_none() && !std::mem::replace(&mut self.is_waiting, true) {
            env.storage(storage::Request::Continuations(filter));
        }
    }

    /// An answer may be lost while the screen is out of view, and the games may change.
    pub(super) fn forget(&mut self) {
        (self.wanted, self.is_waiting) = (None, false);
    }

    pub(super) fn receive(&mut self, filter: &Filter, found: Continuations) {
        self.is_waiting = false;
        if self.wanted.as_ref() != Some(filter) {
            return;
        }
        let book = filter
            .position
            .as_ref()
            .and_then(|it| it.draughts().map(book_moves))
            .unwrap_or_default();
        let book: Vec<Move> = book.into_iter().map(Into::into).collect();
        let unplayed = book.iter().filter(|&it| found.moves.iter().all(|(played, _)| played != it));
        let all = found.moves.iter().copied().chain(unplayed.map(|&it| (it, Results::default())));
        let known =
            |(played, results)| KnownMove { played, results, is_in_book: book.contains(&played) };
        (self.moves, self.games) = (all.map(known).collect(), Some(found.games));
    }
}
