//! The moves so far, a round to a row.

use super::GameScreen;
use crate::screens::context::Context;
use crate::screens::models::{emblem, int, move_text, update};
use shashka_ui::{Game, MoveRow, SpokenMove};
use slint::{ComponentHandle, SharedString};

impl GameScreen {
    pub(super) fn draw_moves(&self, context: &Context) {
        let (game, variant) = (self.live.game(), self.layout.variant);
        let mut rounds: Vec<(u32, [SharedString; 3])> = Vec::new();
        let (mut spoken, mut latest) = (SpokenMove::default(), 0);
        for ((before, played), number) in game.history().zip(game.rounds()) {
            let (text, mover) = (move_text(&context.ui, before, played), before.turn());
            spoken = SpokenMove {
                text: text.clone(),
                by: emblem(variant, played.withdraws().unwrap_or(mover)),
                withdraws: played.withdraws().is_some(),
                captured: int(played.captured().count()),
                crowns: played.crowns(),
            };
            if spoken.withdraws {
                continue;
            }
            if rounds.last().is_none_or(|round| round.0 != number) {
                rounds.push((number, Default::default()));
            }
            latest = variant.turn_order(mover);
            rounds.last_mut().into_iter().for_each(|round| round.1[latest] = text.clone());
        }
        let last = rounds.last().map(|round| round.0);
        let rows = rounds.into_iter().map(|(number, [first, second, third])| MoveRow {
            number: int(number),
            first: if first.is_empty() { "…".into() } else { first },
            second,
            third,
            latest: if Some(number) == last { int(latest) } else { -1 },
        });
        update(&self.moves, rows.collect());
        context.ui.global::<Game>().set_last_move(spoken);
    }
}
