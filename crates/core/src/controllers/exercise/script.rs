//! How what happens in an exercise is acted out, so that it can be followed without words.

use crate::board::{Beat, Hop, Sticker};
use crate::learn::{AttemptEvent, Gesture, Why};
use crate::play::{Lineup, Refusal};
use crate::settings::Settings;
use ExerciseBeat::{Finished, Hand, Hold, Light, Say, Show, Stick};
use shashka_rules::{Position, Route, Square};
use shashka_synth::Cue;
use std::time::Duration;

/// The teacher's hand takes this long to reach a square.
const REACH: Duration = Duration::from_millis(480);
const TAP: Duration = Duration::from_millis(200);
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(400);
/// The sentence is in view for this long before a demonstration begins.
const READ: Duration = Duration::from_millis(1700);
/// This is long enough for a child to take in the board.
pub const LOOK: Duration = Duration::from_millis(1000);

/// What the teacher says in place of the task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    Refused(Refusal),
    NotWanted,
    Wrong(Why),
}

pub enum ExerciseBeat {
    Show(Lineup),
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
    /// Goes on to the next step, unasked.
    Proceed,
}

/// Beats, in the order in which they are added.
#[derive(Default)]
pub struct Script(pub Vec<Beat<ExerciseBeat>>);

impl Script {
    pub fn add(&mut self, beat: ExerciseBeat) -> &mut Self {
        self.0.push(Beat::Custom(beat));
        self
    }

    pub fn pause(&mut self, time: Duration) -> &mut Self {
        self.0.push(Beat::Pause(time));
        self
    }

    fn sound(&mut self, cue: Cue) -> &mut Self {
        self.0.push(Beat::Sound(cue));
        self
    }

    pub fn event(&mut self, event: AttemptEvent, dropped: bool, settings: &Settings) -> &mut Self {
        match event {
            AttemptEvent::Hopped(landing) => self.hop(Hop::quick(landing, dropped, settings)),
            AttemptEvent::Moved(lineup) => self.add(Show(lineup)),
            AttemptEvent::Replied(mut lineup, route) => self.shown_move(&mut lineup, &route),
            AttemptEvent::Refused(
                refusal @ (Refusal::ChooseRoute(_) | Refusal::PieceFirst | Refusal::LandBehind),
                _,
            ) => self.add(Say(Remark::Refused(refusal))),
            AttemptEvent::Refused(refusal, square) => {
                self.cross(square).add(Say(Remark::Refused(refusal))).sound(Cue::Refuse).pause(LOOK)
            }
            AttemptEvent::Found(square) => self.sound(Cue::Star).add(ExerciseBeat::Sparks(square)),
            AttemptEvent::NotWanted(square) => {
                self.cross(Some(square)).add(Say(Remark::NotWanted)).sound(Cue::Wrong).pause(LOOK)
            }
            AttemptEvent::Wrong { why, at, mut lineup, answer, missed } => {
                self.add(ExerciseBeat::Imagine).add(Show(lineup.clone()));
                for route in &answer {
                    self.shown_move(&mut lineup, route);
                }
                self.cross(at).add(Light(missed)).add(Say(Remark::Wrong(why)));
                self.sound(Cue::Wrong).pause(LOOK * 3 / 2)
            }
            AttemptEvent::Advised(_) => self,
            AttemptEvent::Solved => self.add(Finished),
        }
    }

    /// The hand moves the player's pieces as the player will have to. The opponent's move by
    /// themselves.
    pub fn demonstration(&mut self, start: &Position, gestures: &[Gesture]) {
        let (mut lineup, mut pointed, mut last) = (Lineup::after(start, &[]), Vec::new(), None);
        let is_opponents = |lineup: &Lineup, square| {
            lineup.piece_on(square).is_some_and(|piece| piece.side != start.turn().into())
        };
        self.add(Show(lineup.clone())).pause(READ);
        for gesture in gestures {
            match *gesture {
                Gesture::Point(square) => {
                    pointed.push(square);
                    // A child would copy a tap on the opponent's piece.
                    if is_opponents(&lineup, square) {
                        self.add(Light(pointed.clone())).pause(REACH);
                    } else {
                        self.tap(square, Light(pointed.clone()));
                    }
                }
                Gesture::Forbidden { from, to } => {
                    self.tap(from, Hold(Some(from))).tap(to, Stick(to, Sticker::Cross));
                    self.sound(Cue::Refuse).pause(LOOK).add(ExerciseBeat::Unstick).add(Hold(None));
                }
                Gesture::Move(ref route) => {
                    if is_opponents(&lineup, route.as_move().from()) {
                        self.shown_move(&mut lineup, route);
                    } else {
                        self.move_by_hand(&mut lineup, route);
                    }
                    pointed.clear();
                    last = Some(route.clone());
                    self.add(Light(Vec::new())).pause(PAUSE_AFTER_MOVE);
                }
            }
        }
        self.add(ExerciseBeat::Trace(last)).pause(PAUSE_AFTER_MOVE).add(Hand(None)).add(Finished);
    }

    /// Shows a move that the player does not make.
    pub fn shown_move(&mut self, lineup: &mut Lineup, route: &Route) -> &mut Self {
        let route = &route.into();
        self.add(Hand(None)).add(Show(lineup.clone())).pause(PAUSE_AFTER_MOVE);
        for landing in lineup.landings(route) {
            self.hop(Hop::slow(landing));
        }
        lineup.play(route);
        self.add(Show(lineup.clone()))
    }

    fn move_by_hand(&mut self, lineup: &mut Lineup, route: &Route) {
        let (from, route) = (route.as_move().from(), &route.into());
        self.tap(from, Hold(Some(from)));
        for landing in lineup.landings(route) {
            self.tap(landing.at, Hold(None)).hop(Hop::slow(landing));
        }
        lineup.play(route);
        self.add(Show(lineup.clone()));
    }

    fn cross(&mut self, square: Option<Square>) -> &mut Self {
        self.0.extend(square.map(|square| Beat::Custom(Stick(square, Sticker::Cross))));
        self
    }

    fn tap(&mut self, square: Square, effect: ExerciseBeat) -> &mut Self {
        self.add(Hand(Some(square))).pause(REACH);
        self.add(ExerciseBeat::Press(true)).add(effect).pause(TAP).add(ExerciseBeat::Press(false))
    }

    fn hop(&mut self, hop: Hop) -> &mut Self {
        let (cue, to, lineup) = (hop.cue(), hop.to, hop.lineup.clone());
        self.0.push(Beat::Hop(hop));
        self.add(Show(lineup)).sound(cue).add(ExerciseBeat::Land(to))
    }
}
