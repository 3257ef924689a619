//! A search on a thread of its own, so that the input is still read.

use super::{Notation, TimeControl};
use shashka_engine::{Analysis, Engine, Limits, Stop};
use shashka_rules::Game;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// An endless search is limited by time alone, so that it gets every thread.
const ENDLESS: Duration = Duration::from_secs(1 << 30);

pub struct SearchRequest {
    pub game: Game,
    pub notation: Notation,
    pub time_control: TimeControl,
    pub pondering: bool,
    pub analysing: bool,
}

/// Dropping this ends the search, which still reports its move.
pub struct SearchThread {
    stop: Stop,
    /// The time that a pondering search has once the expected move is played.
    time_after_hit: Option<Duration>,
    thread: Option<JoinHandle<()>>,
}

impl SearchThread {
    pub fn begin(
        mut engine: Engine,
        request: SearchRequest,
        send: impl Fn(String) + Send + 'static,
    ) -> Self {
        let SearchRequest { game, notation, time_control, pondering, analysing } = request;
        let forced = game.position().legal_moves().len() == 1 && !analysing;
        let limits = if forced { Limits::depth(1) } else { time_control.limits() };
        let limits = limits.and_time(time_control.time().filter(|_| !pondering).unwrap_or(ENDLESS));
        let is_timed_play = !analysing && time_control.time().is_some();
        let limits = if is_timed_play { limits.with_contempt() } else { limits };
        let stop = Stop::new();
        let began = Instant::now();
        let stopped = stop.clone();
        let thread = thread::spawn(move || {
            let report = |found: &Analysis| send(info(found, &notation, began.elapsed()));
            let Some(found) = engine.analyse_aloud(&game, limits, &stopped, report) else { return };
            report(&found);
            let ponder =
                found.line.get(1).map(|reply| format!(" ponder={}", notation.write_move(reply)));
            send(format!(
                "done move={}{}",
                notation.write_move(&found.chosen),
                ponder.unwrap_or_default()
            ));
        });
        Self {
            stop,
            time_after_hit: time_control.time().filter(|_| pondering),
            thread: Some(thread),
        }
    }

    pub fn start_clock(&self) {
        if let Some(time) = self.time_after_hit {
            let stop = self.stop.clone();
            thread::spawn(move || {
                thread::sleep(time);
                stop.request();
            });
        }
    }
}

impl Drop for SearchThread {
    fn drop(&mut self) {
        self.stop.request();
        self.thread.take().map(JoinHandle::join);
    }
}

fn info(found: &Analysis, notation: &Notation, time: Duration) -> String {
    let hundredths = match found.score.win_in() {
        Some(plies) => 10_000 * plies.signum() - plies,
        // Beyond 90 men a score would be read as a proof.
        None => found.score.hundredths().clamp(-8_000, 8_000),
    };
    let line: Vec<String> = found.line.iter().map(|played| notation.write_move(played)).collect();
    let Analysis { depth, nodes, .. } = found;
    let time = time.as_secs_f64();
    let score = f64::from(hundredths) / 100.0;
    let speed = *nodes as f64 / time.max(1e-6) / 1e6;
    let line = line.join(" ");
    format!(
        "info depth={depth} score={score:.2} nodes={nodes} time={time:.3} nps={speed:.1} pv=\"{line}\""
    )
}
