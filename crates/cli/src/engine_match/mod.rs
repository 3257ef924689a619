//! The `match` command: each opening is played with both colours, and our rules are the referee.

mod hub_engine;
mod player;
mod player_spec;
mod tally;

use crate::progress;
use crate::values::parse_draughts;
use crate::{Failure, openings};
use player::Player;
use player_spec::PlayerSpec;
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use shashka_rules::{Color, Game, Position, Variant};
use std::io::{self, Write};
use std::path::PathBuf;
use tally::Tally;

/// Random openings leave neither side more than this ahead, in hundredths of a man.
const MAX_OPENING_LEAD: i32 = 45;
/// With a third of the pieces left, this many level searches in a row adjudicate a draw.
const DRAWN_AFTER: u32 = 4;

#[derive(clap::Args)]
#[command(
    after_help = "A player is settings with commas between: one of time=SECONDS, nodes=N, depth=N, \
    level=L, random and wary; then any of hand-set and threads=N; and last weights=FILE or hub=COMMAND."
)]
pub struct Arguments {
    /// The rules, by an id that `variants` lists, but not three-player or shatra
    #[arg(long, default_value_t, value_parser = parse_draughts)]
    variant: Variant,
    /// An odd number is rounded up
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// One FEN to a line, taken in a shuffled order [default: a few random moves]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Decides the openings, and the chance choices of levels
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Stop once it is clear whether the first is this much stronger, or no stronger
    #[arg(long, value_name = "ELO", value_parser = clap::value_parser!(u16).range(1..1000))]
    sprt: Option<u16>,
    /// Call a game drawn once the first player's search has long found a late position level
    #[arg(long)]
    adjudicate: bool,
    first: PlayerSpec,
    second: PlayerSpec,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let Arguments { variant, first, second, .. } = arguments;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(arguments.seed);
    let mut listed = arguments
        .openings
        .as_ref()
        .map_or(Ok(Vec::new()), |path| openings::read(path, *variant))?;
    listed.shuffle(&mut rng);
    let mut players = [Player::new(first, *variant)?, Player::new(second, *variant)?];
    let mut pairs = arguments.games.div_ceil(2);
    let once_each = u32::try_from(listed.len()).unwrap_or(u32::MAX);
    if (1..pairs).contains(&once_each) && first.is_deterministic() && second.is_deterministic() {
        writeln!(out, "after {} games these players would only repeat them", 2 * once_each)?;
        pairs = once_each;
    }
    let mut tally = Tally::default();
    let mut sprt_result = None;
    let mut listed = listed.into_iter().cycle();
    let bar = progress::bar(2 * pairs as usize);
    while tally.pairs() < pairs && sprt_result.is_none() {
        let start = listed
            .next()
            .unwrap_or_else(|| openings::random(*variant, rng.random(), 3..=8, MAX_OPENING_LEAD));
        let mut games_rng = Xoshiro256PlusPlus::seed_from_u64(rng.random());
        let mut as_side =
            |side| play(start, &mut players, side, arguments.adjudicate, &mut games_rng);
        let pair = as_side(Color::White).and_then(|one| Ok([one, as_side(Color::Black)?]));
        // An engine that crashes late must not take the games so far with it.
        tally.add(pair.inspect_err(|_| drop(writeln!(io::stderr(), "so far {tally}")))?);
        sprt_result = arguments.sprt.and_then(|elo| tally.sprt_result(elo.into()));
        bar.inc(2);
        if tally.pairs() % 10 == 0 {
            progress::note(&bar, format!("so far {tally}"));
        }
    }
    drop(bar);
    for (player_spec, Player { thinking, .. }) in [first, second].into_iter().zip(&players) {
        let mean = thinking.total / thinking.moves.max(1);
        writeln!(out, "{}: {mean:.1?} a move, {:.1?} at most", player_spec.name, thinking.longest)?;
    }
    let test = match (arguments.sprt, sprt_result) {
        (None, _) => String::new(),
        (_, None) => "; the test is undecided".into(),
        (_, Some(true)) => "; the first is stronger".into(),
        (Some(elo), Some(false)) => format!("; the first is not {elo} Elo stronger"),
    };
    Ok(writeln!(out, "{tally}{test}")?)
}

/// Plays one game, and returns the half-points of the first player, who has `side`.
fn play(
    start: Position,
    players: &mut [Player; 2],
    side: Color,
    adjudicate: bool,
    rng: &mut impl Rng,
) -> Result<usize, Failure> {
    players.iter_mut().try_for_each(Player::begin_game)?;
    let mut game = Game::new(start);
    loop {
        if let Some(outcome) = game.outcome() {
            return Ok(outcome.winner.map_or(1, |winner| if winner == side { 2 } else { 0 }));
        }
        let pieces = |position: &Position| position.pieces().count();
        let is_late = 3 * pieces(game.position()) <= pieces(&Position::start(start.variant()));
        if adjudicate && is_late && players[0].level_searches >= DRAWN_AFTER {
            return Ok(1);
        }
        let played = players[usize::from(game.position().turn() != side)].choose(&game, rng)?;
        game.play(&played).map_err(|error| Failure::Other(error.to_string()))?;
    }
}
