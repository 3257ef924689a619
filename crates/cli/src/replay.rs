use crate::{Failure, games::Arguments};
use serde::Serialize;
use shashka_rules::any::{Outcome, Side};
use std::io::Write;

#[derive(Serialize)]
struct Report {
    game: u64,
    variant: &'static str,
    plies: u32,
    fen: String,
    ends: Option<End>,
    warnings: Vec<String>,
    error: Option<String>,
}

#[derive(Serialize)]
struct End {
    ply: u32,
    result: &'static str,
    reason: &'static str,
}

impl From<Outcome> for End {
    fn from(outcome: Outcome) -> Self {
        let result = outcome.winner.map_or("draw", Side::id);
        Self { ply: outcome.ply.0, result, reason: outcome.reason.id() }
    }
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    arguments.for_each(|number, game| {
        let replay = game.replay();
        let report = Report {
            game: number,
            variant: game.variant().id(),
            plies: replay.plies.0,
            fen: replay.position.fen(),
            ends: replay.outcome.map(End::from),
            warnings: game.warnings().iter().map(ToString::to_string).collect(),
            error: game.error().map(|error| format!("game {number}, {error}")),
        };
        serde_json::to_writer(&mut *out, &report)?;
        writeln!(out)
    })
}
