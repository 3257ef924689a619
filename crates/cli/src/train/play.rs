use super::TrainArgs;
use super::samples::{self, Sample};
use crate::progress;
use crate::{Failure, files};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use shashka_engine::training::{Network, Squares, Weights};
use shashka_engine::{Engine, Knowledge, Limits, Stop};
use shashka_rules::{Color, Game, Move, Position, Variant, kernel};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

/// A game is adjudicated once several searches in a row are past the first score, or late in the
/// game within the second. Both are in hundredths of a man.
const DECISIVE: i32 = 450;
const DRAWN: i32 = 8;
const WON_AFTER: usize = 4;
const DRAWN_AFTER: usize = 12;
/// After this many plies in which only kings have moved, a game is won by a side that leads by the
/// score below, and otherwise drawn. Such plies would be most of the samples of some variants.
const STALLED_AFTER: u32 = 24;
const STALLED_WIN: i32 = 200;
const OPENING_CHECK: Limits = Limits::depth(3);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    train_args: TrainArgs,
    /// How many to add
    #[arg(long)]
    positions: usize,
    /// Positions searched for each move
    #[arg(long, default_value_t = 2_000, value_parser = clap::value_parser!(u64).range(100..))]
    nodes: u64,
    /// Made if it is missing
    samples: PathBuf,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let Arguments { train_args, positions, nodes, samples: path } = arguments;
    let engine = engine(train_args.weights()?);
    let mut file = samples::open_to_add(path, train_args.variant)?;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(train_args.seed());
    let mut added = 0;
    let mut games = 0;
    let bar = progress::bar(*positions);
    while added < *positions {
        let found = play(train_args.variant, &engine, *nodes, &mut rng);
        samples::add(&mut file, train_args.variant, &found).map_err(files::failed(path))?;
        added += found.len();
        games += 1;
        bar.set_position(added as u64);
    }
    drop(bar);
    Ok(writeln!(out, "{added} positions from {games} games were added to {}", path.display())?)
}

/// Without weights, the engine has the hand-set evaluation.
pub fn engine(weights: Option<Weights>) -> Engine {
    let engine = Engine::with_table_bytes(1 << 18);
    match weights {
        Some(weights) => engine.with_network(Arc::new(Network::new(weights))),
        None => engine.with_knowledge(Knowledge::HandSet),
    }
}

/// Plays one game, and returns its quiet positions as samples.
pub fn play(variant: Variant, engine: &Engine, nodes: u64, rng: &mut impl Rng) -> Vec<Sample> {
    let (mut engine, limits) = (engine.clone().with_memory(), Limits::nodes(nodes));
    let squares = Squares::of(variant);
    let lead = if rng.random_ratio(1, 4) { 120 } else { 50 };
    let plies = rng.random_range(u32::from(squares.count) / 6..=u32::from(squares.count) / 2);
    let mut game = opening(variant, &mut engine, plies, lead, rng);
    // The scores are White's.
    let mut samples = Vec::new();
    let mut scores = Vec::new();
    let winner = loop {
        if let Some(winner) =
            game.outcome().map(|outcome| outcome.winner).or(adjudicate(&scores, &game))
        {
            break winner;
        }
        let position = *game.position();
        let moves = game.position().legal_moves();
        let mut chosen = moves[0];
        if moves.len() > 1
            && let Some(found) = engine.analyse(&game, limits, &Stop::new())
        {
            let score = found.score.hundredths();
            scores.push(if position.turn() == Color::White { score } else { -score });
            chosen = found.chosen;
            if !moves[0].is_capture() {
                let view = squares.view(&kernel::board::<u128>(&position));
                samples.push((position.turn(), Sample::new(view, score.clamp(-1000, 1000) as i16)));
            }
        }
        if game.play(&chosen).is_err() {
            break None;
        }
    };
    let result = |turn| winner.map_or(1, |winner| if winner == turn { 2 } else { 0 });
    samples.into_iter().map(|(turn, sample)| sample.ending_in(result(turn))).collect()
}

/// Plays random moves, each of which leaves neither side more than `lead` ahead. Judging only the
/// last position would favour the shortest openings, which are few, and so repeat whole games.
fn opening(
    variant: Variant,
    engine: &mut Engine,
    plies: u32,
    lead: i32,
    rng: &mut impl Rng,
) -> Game {
    let mut game = Game::new(Position::start(variant));
    for _ in 0..plies {
        let mut moves = game.position().legal_moves();
        moves.shuffle(rng);
        let is_fair = |played: &Move| {
            let found = engine.analyse_among(&game, &[*played], OPENING_CHECK, &Stop::new());
            found.is_some_and(|found| found.score.hundredths().abs() <= lead)
        };
        if moves.into_iter().find(is_fair).is_none_or(|played| game.play(&played).is_err()) {
            break;
        }
    }
    game
}

/// Returns the winner, or `Some(None)` for a draw, once playing on would teach little.
fn adjudicate(scores: &[i32], game: &Game) -> Option<Option<Color>> {
    let lately = |count: usize, test: fn(&i32) -> bool| {
        scores.len() >= count && scores.iter().rev().take(count).all(test)
    };
    let pieces = |position: &Position| position.pieces().count();
    if lately(WON_AFTER, |&score| score >= DECISIVE) {
        Some(Some(Color::White))
    } else if lately(WON_AFTER, |&score| score <= -DECISIVE) {
        Some(Some(Color::Black))
    } else if kernel::counters(game).idle.0 >= STALLED_AFTER {
        let lead = scores.last().copied().filter(|score| score.abs() >= STALLED_WIN);
        Some(lead.map(|lead| if lead > 0 { Color::White } else { Color::Black }))
    } else {
        let late = || 2 * pieces(game.position()) <= pieces(game.start());
        (lately(DRAWN_AFTER, |score| score.abs() <= DRAWN) && late()).then_some(None)
    }
}
