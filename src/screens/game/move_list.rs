//! The moves so far, a round to a row.

use crate::convert::{emblem, int, move_text, refill};
use shashka_rules::any::Game;
use shashka_ui::{self as ui, AppWindow, MoveRow, SpokenMove};
use slint::{ComponentHandle, SharedString};

pub fn draw(window: &AppWindow, game: &Game) {
    let mut rounds: Vec<(u32, [SharedString; 3])> = Vec::new();
    let (mut spoken, mut latest) = (SpokenMove::default(), 0);
    for ((before, played), number) in game.history().zip(game.rounds()) {
        let (text, mover) = (move_text(window, before, played), before.turn());
        spoken = SpokenMove {
            text: text.clone(),
            by: emblem(game.variant(), played.withdraws().unwrap_or(mover)),
            withdraws: played.withdraws().is_some(),
            captured: int(played.captured().count()),
            crowns: played.crowns(),
        };
        if spoken.withdraws {
            continue;
        }
        latest = game.variant().turn_order(mover);
        if rounds.last().is_none_or(|round| round.0 != number) {
            rounds.push((number, Default::default()));
        }
        if let Some((_, moves)) = rounds.last_mut() {
            moves[latest] = text;
        }
    }
    let last = rounds.last().map(|round| round.0);
    let rows = rounds.into_iter().map(|(number, [first, second, third])| MoveRow {
        number: int(number),
        first: if first.is_empty() { "…".into() } else { first },
        second,
        third,
        latest: if Some(number) == last { int(latest) } else { -1 },
    });
    let shown = window.global::<ui::Game>();
    shown.set_moves(refill(shown.get_moves(), rows));
    shown.set_last_move(spoken);
}
