//! The status line.

use crate::board;
use crate::convert::{int, move_text, praise};
use shashka_core::controllers::game::{GameController, GameNotice};
use shashka_core::learn::{Blunder, Merit};
use shashka_ui::{self as ui, AppWindow, Notice};
use slint::ComponentHandle;

pub fn draw(window: &AppWindow, game: &GameController) {
    let (shown, pressing) = (window.global::<ui::Game>(), game.notice());
    if let Some(GameNotice::Hint(route)) = pressing {
        shown.set_hint_move(move_text(window, game.live().game().position(), route.as_move()));
        shown.set_hint_reason(game.hint_merit().map(reason).unwrap_or_default());
    }
    let (notice, count) = pressing.map(notice).unwrap_or_default();
    shown.set_notice(notice);
    shown.set_notice_count(count);
    shown.set_warned(game.warning().is_some());
}

/// Each notice comes with the number that its words have.
fn notice(notice: GameNotice) -> (Notice, i32) {
    match notice {
        GameNotice::Input(notice) => board::notice(notice),
        GameNotice::Warning(blunder) => (warning(blunder), int(blunder.tally.lost)),
        GameNotice::Danger(pieces) => (Notice::Danger, int(pieces)),
        GameNotice::Praise(it) => praise(it),
        GameNotice::Countdown(moves) => (Notice::Countdown, int(moves.0)),
        GameNotice::Reconnecting => (Notice::Reconnecting, 0),
        GameNotice::OpponentAway(seconds) => (Notice::OpponentAway, int(seconds.unwrap_or(0))),
        GameNotice::Premove => (Notice::Premove, 0),
        GameNotice::DrawOffered => (Notice::DrawOffered, 0),
        GameNotice::SeekingHint => (Notice::SeekingHint, 0),
        GameNotice::Hint(_) => (Notice::Hint, 0),
        GameNotice::WeighingDraw => (Notice::WeighingDraw, 0),
        GameNotice::DrawTooEarly => (Notice::DrawTooEarly, 0),
        GameNotice::DrawDeclined => (Notice::DrawDeclined, 0),
    }
}

fn warning(Blunder { tally, loses_game, .. }: &Blunder) -> Notice {
    match (tally.balance < 0, tally.taken) {
        _ if *loses_game => Notice::LosesGame,
        (false, _) => Notice::LetsCrown,
        (true, 0) => Notice::LosesPieces,
        (true, _) => Notice::BadTrade,
    }
}

fn reason(merit: Merit) -> ui::HintReason {
    let (merit, count, given) = match merit {
        Merit::OnlyMove => (ui::Merit::OnlyMove, 0, 0),
        Merit::WinsIn(moves) => (ui::Merit::Wins, moves, 0),
        Merit::Takes(taken) => (ui::Merit::Takes, taken, 0),
        Merit::GivesAndTakes(given, taken) => (ui::Merit::GivesAndTakes, taken, given),
        Merit::Crowns => (ui::Merit::Crowns, 0, 0),
        Merit::Trades => (ui::Merit::Trades, 0, 0),
        Merit::Rescues => (ui::Merit::Rescues, 0, 0),
        Merit::Attacks => (ui::Merit::Attacks, 0, 0),
        Merit::LosesLeast => (ui::Merit::LosesLeast, 0, 0),
        Merit::Safe => (ui::Merit::Safe, 0, 0),
        Merit::Best => (ui::Merit::Best, 0, 0),
    };
    ui::HintReason { merit, count: int(count), given: int(given) }
}
