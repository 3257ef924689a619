//! How what happens in an exercise is acted out, so that it can be followed without words.

use crate::screens::board::{Hop, Sticker};
use shashka_core::learn::{AttemptEvent, Gesture, Why};
use shashka_core::play::{Lineup, Refusal};
use shashka_core::settings::Settings;
use shashka_rules::{Position, Route, Square};
use shashka_synth::Cue;
use std::time::Duration;

/// The teacher's hand takes this long to reach a square, and this long to tap it.
const REACH: Duration = Duration::from_millis(480);
const TAP: Duration = Duration::from_millis(200);
const BREATH: Duration = Duration::from_millis(400);
/// For the sentence, before a demonstration begins.
const READ: Duration = Duration::from_millis(1700);
/// Long enough for a child to take in the board.
pub const LOOK: Duration = Duration::from_millis(1000);

/// What the teacher says in place of the task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    Refused(Refusal),
    NotWanted,
    Wrong(Why),
}

pub enum Beat {
    Show(Lineup),
    Hop(Hop),
    Pause(Duration),
    Sound(Cue),
    /// A piece has landed here, where there may be a star.
    Land(Square),
    Sparks(Square),
    Hand(Option<Square>),
    Press(bool),
    Hold(Option<Square>),
    Light(Vec<Square>),
    Stick(Square, Sticker),
    Unstick,
    /// Marks where a move went and what it took.
    Trace(Option<Route>),
    Say(Remark),
    /// What follows will be taken back.
    Imagine,
    Finished,
    /// To the next step, unasked.
    Proceed,
}

pub fn of(event: AttemptEvent, dropped: bool, settings: &Settings) -> Vec<Beat> {
    match event {
        AttemptEvent::Hopped(landing) => hop(Hop::quick(landing, dropped, settings)),
        AttemptEvent::Moved(lineup) => vec![Beat::Show(lineup)],
        AttemptEvent::Replied(mut lineup, route) => shown_move(&mut lineup, &route),
        AttemptEvent::Refused(
            refusal @ (Refusal::ChooseRoute(_) | Refusal::PieceFirst | Refusal::LandBehind),
            _,
        ) => {
            vec![Beat::Say(Remark::Refused(refusal))]
        }
        AttemptEvent::Refused(refusal, square) => {
            let (cross, say) =
                (Beat::Stick(square, Sticker::Cross), Beat::Say(Remark::Refused(refusal)));
            vec![cross, say, Beat::Sound(Cue::Refuse), Beat::Pause(LOOK)]
        }
        AttemptEvent::Found(square) => vec![Beat::Sound(Cue::Star), Beat::Sparks(square)],
        AttemptEvent::NotWanted(square) => {
            let cross = Beat::Stick(square, Sticker::Cross);
            vec![cross, Beat::Say(Remark::NotWanted), Beat::Sound(Cue::Wrong), Beat::Pause(LOOK)]
        }
        AttemptEvent::Wrong { why, at, lineup, answer, missed } => {
            refutation(why, at, lineup, &answer, missed)
        }
        AttemptEvent::Advised(_) => Vec::new(),
        AttemptEvent::Solved => vec![Beat::Finished],
    }
}

/// The hand moves the player's pieces as the player will have to. The opponent's move unaided.
pub fn demonstration(start: &Position, gestures: &[Gesture]) -> Vec<Beat> {
    let mut lineup = Lineup::after(start, &[]);
    let (mut beats, mut pointed) =
        (vec![Beat::Show(lineup.clone()), Beat::Pause(READ)], Vec::new());
    for gesture in gestures {
        match gesture {
            Gesture::Point(square) => {
                pointed.push(*square);
                let light = Beat::Light(pointed.clone());
                // A child would copy a tap on the opponent's piece.
                match lineup
                    .piece_on(*square)
                    .is_some_and(|piece| piece.side != start.turn().into())
                {
                    true => beats.extend([light, Beat::Pause(REACH)]),
                    false => beats.extend(touch(*square, light)),
                }
            }
            Gesture::Forbidden { from, to } => {
                beats.extend(touch(*from, Beat::Hold(Some(*from))));
                beats.extend(touch(*to, Beat::Stick(*to, Sticker::Cross)));
                beats.extend([Beat::Sound(Cue::Refuse), Beat::Pause(LOOK)]);
                beats.extend([Beat::Unstick, Beat::Hold(None)]);
            }
            Gesture::Move(route) => {
                let mover =
                    lineup.piece_on(route.as_move().from()).and_then(|piece| piece.side.color());
                beats.extend(match mover == Some(start.turn()) {
                    true => move_by_hand(&mut lineup, route),
                    false => shown_move(&mut lineup, route),
                });
                pointed.clear();
                beats.extend([Beat::Light(Vec::new()), Beat::Pause(BREATH)]);
            }
        }
    }
    let last = gestures
        .iter()
        .rev()
        .find_map(|it| if let Gesture::Move(route) = it { Some(route.clone()) } else { None });
    beats.extend([Beat::Trace(last), Beat::Pause(BREATH), Beat::Hand(None), Beat::Finished]);
    beats
}

/// A move that the player does not make.
pub fn shown_move(lineup: &mut Lineup, route: &Route) -> Vec<Beat> {
    let route = &route.into();
    let mut beats = vec![Beat::Hand(None), Beat::Show(lineup.clone()), Beat::Pause(BREATH)];
    beats.extend(lineup.landings(route).map(Hop::slow).flat_map(hop));
    lineup.play(route);
    beats.push(Beat::Show(lineup.clone()));
    beats
}

fn move_by_hand(lineup: &mut Lineup, route: &Route) -> Vec<Beat> {
    let (from, route) = (route.as_move().from(), &route.into());
    let mut beats = Vec::from(touch(from, Beat::Hold(Some(from))));
    for landing in lineup.landings(route) {
        beats.extend(touch(landing.at, Beat::Hold(None)));
        beats.extend(hop(Hop::slow(landing)));
    }
    lineup.play(route);
    beats.push(Beat::Show(lineup.clone()));
    beats
}

fn refutation(
    why: Why,
    at: Option<Square>,
    mut lineup: Lineup,
    answer: &[Route],
    missed: Vec<Square>,
) -> Vec<Beat> {
    let mut beats = vec![Beat::Imagine, Beat::Show(lineup.clone())];
    for route in answer {
        beats.extend(shown_move(&mut lineup, route));
    }
    beats.extend(at.map(|at| Beat::Stick(at, Sticker::Cross)));
    beats.push(Beat::Light(missed));
    beats.extend([
        Beat::Say(Remark::Wrong(why)),
        Beat::Sound(Cue::Wrong),
        Beat::Pause(LOOK * 3 / 2),
    ]);
    beats
}

fn touch(square: Square, effect: Beat) -> [Beat; 6] {
    let reach = Beat::Hand(Some(square));
    [reach, Beat::Pause(REACH), Beat::Press(true), effect, Beat::Pause(TAP), Beat::Press(false)]
}

fn hop(hop: Hop) -> Vec<Beat> {
    let (cue, to) = (hop.cue(), hop.to);
    vec![Beat::Hop(hop), Beat::Sound(cue), Beat::Land(to)]
}
