//! One player of a match, with its engine running.

use super::hub_engine::HubEngine;
use super::player_spec::{PlayerSpec, SearchLimit};
use crate::{Failure, files};
use rand::prelude::*;
use shashka_engine::training::Network;
use shashka_engine::{Engine, Knowledge, Level, Limits, Stop};
use shashka_rules::{Game, Move, Variant};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub struct Player {
    limit: SearchLimit,
    engine: Engine,
    hub_engine: Option<HubEngine>,
    /// The time spent on the moves at which the player had a choice.
    pub thinking: ThinkingTime,
    /// How many of its latest searches have found the game level.
    pub level_searches: u32,
}

/// A score within this of zero is level, in hundredths of a man.
const LEVEL: i32 = 3;

#[derive(Clone, Copy, Default)]
pub struct ThinkingTime {
    pub moves: u32,
    pub total: Duration,
    pub longest: Duration,
}

impl ThinkingTime {
    pub fn add(&mut self, other: ThinkingTime) {
        self.moves += other.moves;
        self.total += other.total;
        self.longest = self.longest.max(other.longest);
    }
}

impl Player {
    pub fn new(player_spec: &PlayerSpec, variant: Variant) -> Result<Self, Failure> {
        let knowledge = if player_spec.hand_set { Knowledge::HandSet } else { Knowledge::Full };
        // A table much larger than the searches is only slower.
        let table_bytes = match player_spec.limit {
            SearchLimit::Time(time) => (time.as_secs_f64() * 1e8) as usize,
            SearchLimit::Nodes(nodes) => (nodes as usize).saturating_mul(10),
            SearchLimit::Level(_) => Engine::GAME_TABLE_BYTES,
            _ => usize::MAX,
        };
        let engine = Engine::with_table_bytes(table_bytes.clamp(1 << 18, 32 << 20));
        let mut engine = engine.with_knowledge(knowledge).with_threads(player_spec.threads);
        if let Some(path) = &player_spec.weights {
            engine =
                engine.with_network(Arc::new(Network::new(files::read_weights(path, variant)?)));
        }
        let hub_engine = player_spec
            .hub
            .as_ref()
            .map(|command| HubEngine::start(command, variant))
            .transpose()?;
        Ok(Self {
            limit: player_spec.limit,
            engine,
            hub_engine,
            thinking: ThinkingTime::default(),
            level_searches: 0,
        })
    }

    pub fn begin_game(&mut self) -> Result<(), Failure> {
        self.level_searches = 0;
        match (&mut self.hub_engine, self.limit) {
            (Some(hub_engine), _) => return hub_engine.begin_game(),
            (
                None,
                SearchLimit::Time(_) | SearchLimit::Nodes(_) | SearchLimit::Level(Level::TOP),
            ) => {
                self.engine = self.engine.clone().with_memory();
            }
            (None, _) => {}
        }
        Ok(())
    }

    pub fn choose(&mut self, game: &Game, rng: &mut impl Rng) -> Result<Move, Failure> {
        let began = Instant::now();
        let mut moves = game.position().legal_moves();
        let stop = &Stop::new();
        moves.shuffle(rng);
        let mut within = |limits| {
            let found = self.engine.analyse(game, limits, stop)?;
            let is_level = found.score.hundredths().abs() <= LEVEL;
            self.level_searches = if is_level { self.level_searches + 1 } else { 0 };
            Some(found.chosen)
        };
        let chosen = match (&mut self.hub_engine, self.limit) {
            _ if moves.len() == 1 => return Ok(moves[0]),
            (Some(hub_engine), limit) => Some(hub_engine.choose(game, limit)?),
            (None, SearchLimit::Time(time)) => within(Limits::time(time).with_contempt()),
            (None, SearchLimit::Nodes(nodes)) => within(Limits::nodes(nodes)),
            (None, SearchLimit::Depth(depth)) => within(Limits::depth(depth)),
            (None, SearchLimit::Level(level)) => {
                self.engine.play(game, level, rng.random(), stop).map(|found| found.chosen)
            }
            (None, SearchLimit::Random) => moves.pop(),
            (None, SearchLimit::Wary) => moves.into_iter().max_by_key(|played| gain(game, played)),
        };
        let total = began.elapsed();
        self.thinking.add(ThinkingTime { moves: 1, total, longest: total });
        chosen.ok_or_else(|| Failure::Other("a player was asked to move in a finished game".into()))
    }
}

fn gain(game: &Game, played: &Move) -> isize {
    let replies = game.position().play(played).map(|next| next.legal_moves()).unwrap_or_default();
    let lost = replies.iter().map(|reply| reply.captured().count()).max();
    played.captured().count() as isize - lost.unwrap_or(0) as isize
}
