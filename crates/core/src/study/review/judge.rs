//! The searches of a review. It goes from the last move to the first, so that what later moves
//! have shown counts for the earlier ones. That finds faults which lie beyond one search's reach.

use super::gain::{Gain, LONGEST_LINE, to_end_of_exchange};
use super::{BLUNDER, GOOD_ENOUGH, Judged, LARGEST_LEAD, MISTAKE, Mark, expected};
use serde::{Deserialize, Serialize};
use shashka_engine::{Engine, Limits, Stop};
use shashka_rules::{Color, Game, Move, Position};

/// A move that may be a mistake is searched again, this many times longer.
const SECOND_LOOK: u64 = 10;
/// A move that may still fall on either side of `MISTAKE` is searched this many times longer.
const THIRD_LOOK: u64 = 35;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Depth {
    #[default]
    Usual,
    Deep,
}

impl Depth {
    /// How many positions the first look at a move searches.
    fn nodes(self) -> u64 {
        if self == Depth::Deep { 1_500_000 } else { 150_000 }
    }
}

/// One step of a game's main line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    /// A step that is no move is a set-up.
    pub played: Option<Move>,
    pub position: Position,
    pub is_wanted: bool,
}

/// A line of play with its score, for the side that begins it.
#[derive(Clone)]
struct Scored {
    score: i32,
    line: Vec<Move>,
}

/// Judges the wanted steps, and tells each with its index. Returns `None` if it was stopped.
pub fn review(
    engine: &mut Engine,
    (start, steps): (Position, &[Step]),
    depth: Depth,
    stop: &Stop,
    mut tell: impl FnMut(usize, Judged),
) -> Option<()> {
    for (first, mut game) in stretches(start, steps).into_iter().rev() {
        let mut reply = None;
        while let Some(played) = game.undo() {
            let (index, known) = (first + game.history().len(), reply.take());
            if steps[index].is_wanted {
                let (judged, best) = judge(engine, (&game, played), known, depth, stop)?;
                tell(index, judged);
                reply = Some(best);
            }
        }
    }
    Some(())
}

pub fn is_good(engine: &mut Engine, game: &Game, tried: &Move, stop: &Stop) -> Option<bool> {
    let (judged, _) = judge(engine, (game, *tried), None, Depth::Usual, stop)?;
    Some(judged.loss() < GOOD_ENOUGH)
}

/// Cuts the line into games, each with the index of its first step. A new one begins at a set-up,
/// and wherever people played on past a draw that nobody claimed.
fn stretches(start: Position, steps: &[Step]) -> Vec<(usize, Game)> {
    let (mut done, mut first, mut game) = (Vec::new(), 0, Game::new(start));
    for (next, step) in (1..).zip(steps) {
        let is_played = step.played.is_some_and(|played| game.play(&played).is_ok());
        if !is_played || game.outcome().is_some() {
            done.push((first, std::mem::replace(&mut game, Game::new(step.position))));
            first = next;
        }
    }
    done.push((first, game));
    done
}

/// `reply` is the best play after the move, if that is known. Returns the best play before it too.
fn judge(
    engine: &mut Engine,
    (game, played): (&Game, Move),
    reply: Option<Scored>,
    depth: Depth,
    stop: &Stop,
) -> Option<(Judged, Scored)> {
    let look = |engine: &mut Engine, moves: &[Move], nodes| {
        let found = engine.analyse_among(game, moves, Limits::nodes(nodes), stop)?;
        let is_decided = found.score.win_in().is_some();
        let most = if is_decided { LARGEST_LEAD } else { LARGEST_LEAD - 1 };
        let score = found.score.hundredths().clamp(-most, most);
        (!stop.is_requested()).then_some(Scored { score, line: found.line })
    };
    let mut others = game.position().legal_moves();
    others.retain(|other| *other != played);
    let is_checked = reply.is_some();
    let mut actual = match reply {
        Some(Scored { score, line }) => Scored {
            score: -score,
            line: [played].into_iter().chain(line).take(LONGEST_LINE).collect(),
        },
        None => look(engine, &[played], depth.nodes())?,
    };
    let mut other =
        if others.is_empty() { actual.clone() } else { look(engine, &others, depth.nodes())? };
    let mut is_in_doubt = loss(&other, &actual) >= GOOD_ENOUGH;
    for times in [SECOND_LOOK, THIRD_LOOK] {
        if !std::mem::take(&mut is_in_doubt) && !is_borderline(&other, &actual) {
            break;
        }
        if times == THIRD_LOOK {
            // The table knows far more about the move that was played, which would tilt a close call.
            *engine = engine.clone().with_memory();
        }
        other = look(engine, &others, depth.nodes() * times)?;
        if loss(&other, &actual) >= GOOD_ENOUGH || is_borderline(&other, &actual) {
            let again = look(engine, &[played], depth.nodes() * times)?;
            // The rest of the game may have shown a loss that even this search does not reach. The
            // other moves may hide the same loss, so the search must also find this one worse.
            let is_hindsight = is_checked && loss(&again, &actual) >= MISTAKE;
            is_in_doubt = is_hindsight && loss(&other, &again) < MISTAKE;
            let is_unfounded = times == THIRD_LOOK && loss(&other, &again) < GOOD_ENOUGH;
            if !is_hindsight || is_unfounded {
                actual = again;
            }
        }
    }
    let best = if other.score > actual.score { other } else { actual.clone() };
    let judged = Judged { is_forced: others.is_empty(), depth, ..compare(game, &best, &actual) };
    Some((judged, best))
}

fn loss(better: &Scored, worse: &Scored) -> f32 {
    expected(better.score) - expected(worse.score)
}

/// Scores move fastest where a bad position turns into a lost one, so there even a small loss may
/// prove to be the mistake that decided the game.
fn is_borderline(other: &Scored, actual: &Scored) -> bool {
    let is_slipping = expected(other.score) >= 0.2 && expected(actual.score) < 0.35;
    let least = if is_slipping { 0.03 } else { 0.07 };
    (least..0.17).contains(&loss(other, actual))
}

fn compare(game: &Game, best: &Scored, actual: &Scored) -> Judged {
    let side = game.position().turn();
    let sign = if side == Color::White { 1 } else { -1 };
    let plain =
        Judged { before: sign * best.score, after: sign * actual.score, ..Judged::default() };
    if plain.loss() < MISTAKE {
        return plain;
    }
    let (better, gain) = to_end_of_exchange(game, &best.line, side);
    let (refuted, _) = to_end_of_exchange(game, &actual.line, !side);
    let mark = match gain {
        Gain::Combination { .. } if actual.score > -100 => Mark::MissedCombination,
        _ if best.score == LARGEST_LEAD => Mark::MissedWin,
        _ if plain.loss() >= BLUNDER => Mark::Blunder,
        _ => Mark::Mistake,
    };
    let refutation = refuted.iter().skip(1).copied().collect();
    Judged { mark: Some(mark), better: better.into(), refutation, ..plain }
}
