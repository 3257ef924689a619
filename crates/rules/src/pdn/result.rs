//! Decides the result of a game. The final position overrides what a file says, and programs
//! disagree on whose score comes first.

use super::game_type;
use super::lexer::Score;
use super::raw_game::RawGame;
use super::remark::{Topic, Warnings};
use crate::{Color, Position, Variant};

/// So many more games for one order than for the other settle it for the rest of the file.
const CLEAR_LEAD: i32 = 3;

/// What the games won on the board say about the order of a file's results.
#[derive(Clone, Copy, Default)]
pub struct ResultOrder {
    /// The games with the reverse of the standard order, less those with the standard one.
    lead: i32,
}

impl ResultOrder {
    /// Only where Black begins can "first" mean either White or the first player.
    pub fn applies_to(variant: Variant) -> bool {
        variant.first_mover() == Color::Black
    }

    pub fn is_settled(self) -> bool {
        self.lead.abs() >= CLEAR_LEAD
    }

    pub fn count(&mut self, raw: &RawGame, end: &Position) {
        if raw.first_in_result.is_none() {
            self.lead += fits_board(raw, end).map_or(0, |fits| if fits { -1 } else { 1 });
        }
    }

    fn reverses(self, raw: &RawGame, variant: Variant) -> bool {
        self.lead > 0 && Self::applies_to(variant) && raw.first_in_result.is_none()
    }
}

/// Whether the written result agrees with the final position. Returns `None` unless both name a
/// winner.
pub fn fits_board(raw: &RawGame, end: &Position) -> Option<bool> {
    let written = written(raw, end.variant()).filter(|&score| reversed(score) != score)?;
    Some(written == on_board(end)?)
}

/// The value of the Result tag. `end` is where the main line leads, if all of it could be played.
pub fn decide(
    raw: &RawGame,
    variant: Variant,
    end: Option<&Position>,
    order: ResultOrder,
    warnings: &mut Warnings,
) -> String {
    let mut warn =
        |excerpt: &str, text: String| warnings.add(Topic::Result, raw.line, excerpt, || text);
    if let (Some(tagged), Some(score)) = (tag(raw), raw.score)
        && super::lexer::whole_score(tagged) != Some(score)
    {
        warn(
            tagged,
            "the result after the moves differs from the Result tag, which was kept".into(),
        );
    }
    let Some(written) = written(raw, variant) else { return tag(raw).unwrap_or("*").into() };
    let spell = |score| game_type::spell(score, variant);
    let score = match end.and_then(on_board) {
        // Both players can be given a loss whatever happened on the board.
        Some(played) if played != written && written != Score::BothLose => {
            let written = spell(written);
            let right = spell(played);
            warn(
                right,
                format!("the result {written} does not fit the board, so it became {right}"),
            );
            played
        }
        None if order.reverses(raw, variant) && reversed(written) != written => {
            let right = spell(reversed(written));
            warn(
                right,
                format!(
                    "this file gives the other side's score first, so the result became {right}"
                ),
            );
            reversed(written)
        }
        _ => written,
    };
    spell(score).into()
}

fn tag(raw: &RawGame) -> Option<&str> {
    raw.tags.get("Result").filter(|result| !["*", "?", "-"].contains(result))
}

/// Returns the written result, turned into the standard order if the game's own tags say whose
/// score comes first.
fn written(raw: &RawGame, variant: Variant) -> Option<Score> {
    let score = tag(raw).map_or(raw.score, super::lexer::whole_score)?;
    let is_standard =
        raw.first_in_result.is_none_or(|side| side == game_type::first_in_result(variant));
    Some(if is_standard { score } else { reversed(score) })
}

fn on_board(end: &Position) -> Option<Score> {
    let winner = if end.variant().is_giveaway() { end.turn() } else { !end.turn() };
    // A diagram of an empty board has no winner.
    let is_over = !end.can_move() && end.count(!end.turn()) > 0;
    is_over.then(|| game_type::score_for(Some(winner), end.variant()))
}

fn reversed(score: Score) -> Score {
    match score {
        Score::First => Score::Second,
        Score::Second => Score::First,
        level => level,
    }
}
