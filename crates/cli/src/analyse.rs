use crate::values::{parse_level, parse_seconds};
use crate::{Failure, position::PositionArguments};
use serde_json::{Value, json};
use shashka_engine::any::Analysis;
use shashka_engine::{Engine, Level, Limits, Score, Stop};
use shashka_rules::any::{Game, Position};
use std::io::Write;
use std::time::Duration;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    #[command(flatten)]
    limit: SearchLimit,
    /// Makes a level's choice repeatable [default: random]
    #[arg(long)]
    seed: Option<u64>,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct SearchLimit {
    /// Search for this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Search this many plies deep, 1 to 100
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=i64::from(Limits::MAX_DEPTH)))]
    depth: Option<u8>,
    /// Choose as this level of the app does, 1 to 12
    #[arg(long, value_parser = parse_level)]
    level: Option<Level>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let game = Game::new(arguments.position.read()?);
    let mut engine = Engine::new();
    let stop = Stop::new();
    let SearchLimit { time, depth, level } = arguments.limit;
    let found = match time.map(Limits::time).or(depth.map(Limits::depth)) {
        Some(limits) => engine.analyse_any(&game, limits, &stop),
        None => {
            let seed = arguments.seed.unwrap_or_else(rand::random);
            engine.play_any(&game, level.unwrap_or_default(), seed, Duration::MAX, &stop)
        }
    };
    let report = match found {
        Some(found) => report(game.position(), &found),
        None => report_finished(&game),
    };
    Ok(writeln!(out, "{report}")?)
}

fn report(start: &Position, found: &Analysis) -> Value {
    let line = found.line.iter().scan(*start, |position, played| {
        let text = position.long_form(played).ok()?;
        *position = position.play(played).ok()?;
        Some(text)
    });
    let line: Vec<String> = line.collect();
    json!({
        "move": line.first(),
        "score": found.score.hundredths(),
        "depth": found.depth,
        "nodes": found.nodes,
        "win_in": found.score.win_in(),
        "line": line,
    })
}

fn report_finished(game: &Game) -> Value {
    let won = game.outcome().and_then(|outcome| outcome.winner) == Some(game.position().turn());
    let score = if won { Score::WON } else { Score::LOST }.hundredths();
    json!({"move": null, "score": score, "depth": 0, "nodes": 0, "win_in": 0, "line": []})
}
