//! Keeping in step with a game that a server judges.

use super::{Event, LiveGame};
use crate::play::{Clock, Record};

impl LiveGame {
    /// Makes the moves, and any end, those of the server's record. With `patient`, one move that
    /// the server has yet to hear of stays on the board.
    pub fn follow(&mut self, judged: &Record, patient: bool) {
        let ours = &self.record.played;
        let common =
            ours.iter().zip(&judged.played).take_while(|(a, b)| a.as_move() == b.as_move()).count();
        let is_on_its_way = common == judged.played.len() && ours.len() == common + 1;
        if self.is_over() || patient && is_on_its_way && judged.ending.is_none() {
            return;
        }
        if ours.len() > common {
            self.record.played.drain(common..).for_each(|_| _ = self.game.undo());
            self.begin_turn();
            self.events.push(Event::TakenBack);
        }
        for route in &judged.played[common..] {
            self.entry.cancel();
            self.play(route.clone());
        }
        if let Some(ending) = judged.ending {
            self.record.standings = judged.standings;
            self.end(ending.winner, ending.cause);
        }
    }

    pub fn set_clock(&mut self, clock: Option<Clock>) {
        self.record.agreed.clock = clock;
    }
}
