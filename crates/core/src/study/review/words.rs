//! A mistake in words. They come from the catalogue, and not from the markup, because exported PDN
//! has them too.

use super::gain::{Gain, to_end_of_exchange};
use super::{Judged, Mark};
use crate::study::move_text::move_text;
use crate::texts::Language;
use shashka_rules::{Color, Game, Move, Position};

/// Only the endgame tables and a forced win give a score of this size.
const DECIDED: i32 = 2_000;
/// A lead of this much is an advantage.
const ADVANTAGE: i32 = 40;

/// Says what a marked move allowed or missed, and gives the better move and the scores.
pub fn explain(before: &Position, played: &Move, judged: &Judged, language: &Language) -> String {
    let (game, side) = (Game::new(*before), before.turn());
    let lead = |score: i32| if side == Color::White { score } else { -score };
    let refuted: Vec<Move> = [played].into_iter().chain(&judged.refutation).copied().collect();
    let allowed = match to_end_of_exchange(&game, &refuted, !side).1 {
        Gain::Position if lead(judged.after) <= -DECIDED => Gain::Game,
        gain => gain,
    };
    let missed = match to_end_of_exchange(&game, &judged.better, side).1 {
        Gain::Position | Gain::Pieces(_) if lead(judged.before) >= DECIDED => Gain::Game,
        // The better capture may only take back what was just lost.
        Gain::Pieces(_) if played.is_capture() => Gain::Position,
        gain => gain,
    };
    let is_miss = matches!(judged.mark, Some(Mark::MissedCombination | Mark::MissedWin))
        || allowed == Gain::Position && lead(judged.before) >= ADVANTAGE;
    let (verb, gain) = if is_miss { ("misses", missed) } else { ("allows", allowed) };
    let after = before.play(played).ok().zip(judged.refutation.first()).filter(|_| !is_miss);
    let reply = after.map(|(position, reply)| move_text(&position, reply));
    let (what, given, taken) = match gain {
        Gain::Game => ("game", 0, 0),
        Gain::Combination { given, taken } => ("combination", given, taken),
        Gain::Pieces(1) => ("piece", 0, 1),
        Gain::Pieces(taken) => ("pieces", 0, taken),
        Gain::TrappedKing => ("trapped-king", 0, 0),
        Gain::NewKing => ("new-king", 0, 0),
        Gain::Position if reply.is_some() => ("reply", 0, 0),
        Gain::Position => ("position", 0, 0),
    };
    let say = |key: &str| language.text(&format!("review.{key}")).unwrap_or_default();
    let reason = say(&format!("{verb}.{what}"))
        .replace("{0}", &given.to_string())
        .replace("{1}", &taken.to_string())
        .replace("{2}", &reply.unwrap_or_default());
    let scores = [judged.before, judged.after].map(score_text).join("→");
    let better =
        judged.better.first().map(|it| say("better").replace("{0}", &move_text(before, it)));
    format!("{reason} {} ({scores})", better.unwrap_or_default())
}

/// Writes White's lead in men, and a decided game as books do.
fn score_text(score: i32) -> String {
    match score {
        0 => "0.00".into(),
        DECIDED.. => "+−".into(),
        _ if score <= -DECIDED => "−+".into(),
        _ => format!("{:+.2}", f64::from(score) / 100.0).replace('-', "−"),
    }
}
