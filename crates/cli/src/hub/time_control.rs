//! The limits that `level` lines have set for the next search.

use super::Message;
use shashka_engine::Limits;
use std::time::Duration;

/// The seconds for a move when no limit is given.
const DEFAULT_SECONDS: f64 = 1.0;
/// A clock with no number of moves is shared out as if this many remained.
const MOVES_AHEAD: f64 = 25.0;

#[derive(Clone, Copy, Default)]
pub struct TimeControl {
    depth: Option<f64>,
    nodes: Option<f64>,
    move_time: Option<f64>,
    clock: Option<f64>,
    increment: Option<f64>,
    moves: Option<f64>,
    infinite: bool,
}

impl TimeControl {
    pub fn add(&mut self, message: &Message) -> Result<(), String> {
        self.infinite |= message.get("infinite").is_some();
        let Self { depth, nodes, move_time, clock, increment, moves, .. } = self;
        let names = ["depth", "nodes", "move-time", "time", "inc", "moves"];
        for (name, field) in
            names.into_iter().zip([depth, nodes, move_time, clock, increment, moves])
        {
            if let Some(text) = message.get(name) {
                let number = text.parse().ok().filter(|number: &f64| number.is_finite());
                *field = Some(number.ok_or(format!("{name} must be a number"))?);
            }
        }
        Ok(())
    }

    /// Returns every limit except the time.
    pub fn limits(&self) -> Limits {
        let depth = self.depth.map_or(Limits::MAX_DEPTH, |depth| depth as u8);
        match (self.nodes, self.time()) {
            (None, None) if depth < Limits::MAX_DEPTH => Limits::depth(depth).full_width(),
            (nodes, _) => Limits::nodes(nodes.map_or(u64::MAX, |it| it as u64)).and_depth(depth),
        }
    }

    pub fn time(&self) -> Option<Duration> {
        let increment = self.increment.unwrap_or(0.0);
        let moves = self.moves.filter(|&moves| moves >= 1.0).unwrap_or(MOVES_AHEAD);
        let share =
            self.clock.map(|clock| (clock / moves + increment).min((clock + increment) * 0.7));
        let unlimited = self.infinite || self.depth.is_some() || self.nodes.is_some();
        let seconds = [share, self.move_time].into_iter().flatten().reduce(f64::min);
        let seconds = seconds.or((!unlimited).then_some(DEFAULT_SECONDS))?;
        Some(Duration::from_secs_f64(seconds.clamp(0.001, 1e6)))
    }
}
