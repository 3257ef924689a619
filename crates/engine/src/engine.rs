//! The engine's settings, and the methods that start a search.

use crate::bitboard::{EvalData, SearchTask, Table};
use crate::endgames::{self, Endgames};
use crate::network::{self, Network};
use crate::noise::Noise;
use crate::root::Progress;
use crate::{Analysis, Level, Limits, Stop, Style, book_moves};
use shashka_rules::{Game, Move, Variant, kernel};
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

/// In an ending that the tables call drawn, the search only has to find a few plies to show.
const DEPTH_IN_A_DRAWN_ENDING: u8 = 4;
/// A move from the book is searched only to give it a score and a line.
const NODES_FOR_A_BOOK_MOVE: u64 = 2_000;

/// What an engine knows besides the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Knowledge {
    /// The engine uses learned weights, endgame tables and, at the upper levels, an opening book, in
    /// the variants that have them.
    #[default]
    Full,
    /// The engine uses material and a few rules of thumb. Its scores are easy to explain, since a
    /// man counts as a man even where it cannot win the game.
    HandSet,
}

/// The engine searches on the calling thread, and no search depends on an earlier one.
/// [`Engine::with_threads`] and [`Engine::with_memory`] change that.
#[derive(Clone, Debug)]
pub struct Engine {
    pub(crate) table_bytes: usize,
    pub(crate) style: Style,
    knowledge: Knowledge,
    /// Weights to use in place of the built-in ones.
    network: Option<Arc<Network>>,
    threads: NonZero<usize>,
    memory: Option<Arc<Table>>,
}

impl Engine {
    /// The size of the table with which the app plays, so that a match can measure that engine.
    #[doc(hidden)]
    pub const GAME_TABLE_BYTES: usize = 16 << 20;

    /// An engine whose transposition table takes 32 MB at most, and only while it searches.
    pub fn new() -> Self {
        Self::with_table_bytes(32 << 20)
    }

    /// An engine with another bound on its transposition table.
    pub fn with_table_bytes(table_bytes: usize) -> Self {
        Self {
            table_bytes,
            style: Style::default(),
            knowledge: Knowledge::default(),
            network: None,
            threads: NonZero::<usize>::MIN,
            memory: None,
        }
    }

    /// Sets the style in which the engine plays its levels. Analysis ignores the style.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Sets whether the engine uses its learned weights and endgame tables.
    #[must_use]
    pub fn with_knowledge(self, knowledge: Knowledge) -> Self {
        Self { knowledge, ..self }
    }

    /// Sets the number of threads for a search that has a time limit and no limit on positions.
    #[must_use]
    pub fn with_threads(self, threads: NonZero<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Gives the engine an empty transposition table that it and its clones keep from search to
    /// search. That makes it stronger over one game, and makes its results depend on what it
    /// searched before.
    #[must_use]
    pub fn with_memory(self) -> Self {
        Self { memory: Some(Arc::new(Table::new(self.table_bytes, u64::MAX))), ..self }
    }

    /// Changes the size of the table that [`Engine::with_memory`] gave, and keeps the best of it.
    #[doc(hidden)]
    pub fn resize_memory(&mut self, bytes: usize) {
        self.memory = self.memory.take().map(|table| Arc::new(table.resized(bytes)));
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_network(self, network: Arc<Network>) -> Self {
        Self { network: Some(network), ..self }
    }

    /// The best move found within the limits, or `None` if there is no legal move.
    pub fn analyse(&mut self, game: &Game, limits: Limits, stop: &Stop) -> Option<Analysis> {
        self.search(game, SearchRequest::new(limits), stop)
    }

    /// Works like [`Engine::analyse`], and calls `progress` with the result of each depth.
    pub fn analyse_aloud(
        &mut self,
        game: &Game,
        limits: Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Analysis),
    ) -> Option<Analysis> {
        self.search(
            game,
            SearchRequest { progress: Some(&mut progress), ..SearchRequest::new(limits) },
            stop,
        )
    }

    /// The best of these moves, or `None` if none of them is legal.
    ///
    /// ```
    /// # use shashka_engine::{Engine, Limits, Stop};
    /// # use shashka_rules::{Game, Position, Variant};
    /// let game = Game::new(Position::from_fen(Variant::RUSSIAN, "W:Wc3:Be5")?);
    /// let rash = game.position().parse_move("c3-d4")?;
    /// let found = Engine::new().analyse_among(&game, &[rash], Limits::depth(4), &Stop::new());
    /// assert_eq!(found.and_then(|found| found.score.win_in()), Some(-2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse_among(
        &mut self,
        game: &Game,
        moves: &[Move],
        limits: Limits,
        stop: &Stop,
    ) -> Option<Analysis> {
        self.search(game, SearchRequest { among: Some(moves), ..SearchRequest::new(limits) }, stop)
    }

    /// The move of a player of this level, or `None` if there is no legal move. Below the top
    /// level, the same game and seed give the same move on every device.
    pub fn play(&mut self, game: &Game, level: Level, seed: u64, stop: &Stop) -> Option<Analysis> {
        self.play_within(game, level, seed, Duration::MAX, stop)
    }

    /// Works like [`Engine::play`], but stops the search after `time`, for a game with a clock.
    pub fn play_within(
        &mut self,
        game: &Game,
        level: Level,
        seed: u64,
        time: Duration,
        stop: &Stop,
    ) -> Option<Analysis> {
        let mut noise = Noise::new(&game.position().into(), game.plies(), level, self.style, seed);
        let mut request = SearchRequest::new(noise.limits.and_time(time));
        let uses_book = self.knowledge == Knowledge::Full && level.uses_book();
        let mut book = if uses_book { book_moves(game.position()) } else { Vec::new() };
        noise.shuffle(&mut book);
        if let Some(chosen) = book.first() {
            request.among = Some(std::slice::from_ref(chosen));
            request.limits = request.limits.and_nodes(NODES_FOR_A_BOOK_MOVE);
        }
        self.search(game, SearchRequest { noise: Some(noise), ..request }, stop)
    }

    fn search(&self, game: &Game, request: SearchRequest, stop: &Stop) -> Option<Analysis> {
        let SearchRequest { mut limits, among, noise, progress } = request;
        let variant = game.variant();
        let learned =
            self.knowledge == Knowledge::Full && noise.as_ref().is_none_or(Noise::is_learned);
        let drawing_moves =
            learned.then(|| endgames::best_drawing_moves(game.position(), among)).flatten();
        if drawing_moves.is_some() {
            limits = limits.and_depth(DEPTH_IN_A_DRAWN_ENDING);
        }
        let among = drawing_moves.as_deref().or(among);
        let new_table = || Arc::new(Table::new(self.table_bytes, limits.node_bound()));
        let table = &*self.memory.clone().unwrap_or_else(new_table);
        table.next_generation();
        let endgames = learned.then(|| Endgames::shipped(variant)).flatten();
        let network =
            learned.then(|| self.network.as_deref().or(network::shipped(variant))).flatten();
        let is_drawish = [Variant::RUSSIAN, Variant::ENGLISH].contains(&variant);
        let contempt = (limits.contempt && is_drawish).then(|| game.position().turn());
        let eval_data = EvalData { network, endgames: endgames.as_deref(), contempt };
        let task = |stop| SearchTask {
            game,
            among,
            limits,
            stop,
            table,
            eval_data,
            noise: None,
            progress: None,
        };

        // Helper threads search the same position, and help by what they leave in the table.
        let helpers = if limits.is_timed() { self.threads.get() - 1 } else { 0 };
        let stop_helpers = &Stop::new();
        let is_analysis = noise.is_none();
        let mut found = std::thread::scope(|scope| {
            let help = || kernel::specialise(variant, task(stop_helpers));
            let helpers: Vec<_> = (0..helpers)
                .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, help).ok())
                .collect();
            let progress = progress.map(|progress| progress as _);
            let found = kernel::specialise(variant, SearchTask { noise, progress, ..task(stop) });
            stop_helpers.request();
            let helped = helpers.into_iter().filter_map(|helper| helper.join().ok().flatten());
            let nodes: u64 = helped.map(|helped| helped.nodes).sum();
            found.map(|found| Analysis { nodes: found.nodes + nodes, ..found })
        })?;
        // All of a drawn ending's lines score alike, so the search's own may give pieces away.
        if is_analysis && drawing_moves.is_some() {
            found.line = endgames::drawing_line(game, found.chosen).unwrap_or(found.line);
        }
        Some(found)
    }
}

/// What one search is asked to do.
struct SearchRequest<'a> {
    limits: Limits,
    among: Option<&'a [Move]>,
    noise: Option<Noise>,
    progress: Option<Progress<'a, Move>>,
}

impl SearchRequest<'_> {
    fn new(limits: Limits) -> Self {
        Self { limits, among: None, noise: None, progress: None }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
