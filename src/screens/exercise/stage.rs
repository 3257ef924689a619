//! One exercise on the board: the player's attempt, and the acting out of what comes of it.

use super::script::{self, Beat, Remark};
use crate::screens::board::{self, BoardModel, Hop, Layout, Sticker};
use crate::screens::{context::Context, timeline::Timeline};
use shashka_core::learn::{Attempt, AttemptEvent, Exercise, Reply, Task};
use shashka_core::play::Lineup;
use shashka_core::search::Job;
use shashka_rules::{Route, Square};
use shashka_synth::Cue;
use slint::ComponentHandle;
use std::time::Duration;

/// What the lesson or the puzzle has to know of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Slipped,
    Moved,
    /// The solution or the demonstration has been seen to its end.
    Finished,
    Proceed,
}

/// What is on view while the board does not simply show the attempt.
#[derive(Default)]
pub(super) struct Acting {
    pub lineup: Option<Lineup>,
    pub hop: Option<Hop>,
    pub hand: Option<Square>,
    pub pressing: bool,
    pub held: Option<Square>,
    pub lit: Vec<Square>,
    pub stickers: Vec<(Square, Sticker)>,
    pub imagined: bool,
    pub traced: Option<Route>,
}

pub struct Stage {
    pub attempt: Attempt,
    pub remark: Option<Remark>,
    /// Squares that stay lit.
    pub lit: Vec<Square>,
    /// The hand shows each move unasked.
    pub guided: bool,
    pub finished: bool,
    pub(super) layout: Layout,
    pub(super) board: BoardModel,
    pub(super) acting: Acting,
    pub(super) glide: Duration,
    pub(super) stars: Vec<Square>,
    /// The squares that the hand points to in turn.
    pub(super) advised: Vec<Square>,
    pub(super) cursor: Option<Square>,
    /// The piece was carried by hand, so it does not slide again.
    pub(super) dropped: bool,
    /// A wrong move is being answered, which no touch cuts short.
    refuting: bool,
    advice_asked: bool,
    advice_due: bool,
    timeline: Timeline<Beat>,
}

impl Stage {
    pub fn new(exercise: Exercise, seed: u64, mut timeline: Timeline<Beat>) -> Self {
        let position = *exercise.position();
        match (&exercise.task, exercise.lead_move()) {
            (Task::Watch(gestures), _) => timeline.add(script::demonstration(&position, gestures)),
            (_, Some((mut lineup, route))) => {
                timeline.add([Beat::Show(lineup.clone()), Beat::Pause(script::LOOK / 2)]);
                timeline.add(script::shown_move(&mut lineup, &route));
                timeline.add([Beat::Pause(board::MOVE)]);
            }
            (_, None) => {}
        }
        let attempt = Attempt::new(exercise, seed);
        Self {
            stars: attempt.stars_left(),
            attempt,
            remark: None,
            lit: Vec::new(),
            guided: false,
            finished: false,
            layout: Layout::new(position.variant(), position.turn()),
            board: BoardModel::default(),
            acting: Acting::default(),
            glide: Duration::ZERO,
            advised: Vec::new(),
            cursor: None,
            dropped: false,
            refuting: false,
            advice_asked: false,
            advice_due: false,
            timeline,
        }
    }

    pub fn is_animating(&self) -> bool {
        self.timeline.is_waiting()
    }

    pub fn is_watched(&self) -> bool {
        matches!(self.attempt.exercise().task, Task::Watch(_))
    }

    pub fn is_contest(&self) -> bool {
        matches!(self.attempt.exercise().task, Task::Contest { .. })
    }

    /// Whether a touch counts now.
    pub fn is_open(&self) -> bool {
        self.attempt.is_open() && !self.refuting
    }

    pub fn is_advised(&self) -> bool {
        self.advice_asked
    }

    pub fn pause(&self) {
        self.timeline.halt();
    }

    pub fn hear(&mut self, reply: Reply) {
        self.attempt.hear(reply);
    }

    pub fn ask_for_advice(&mut self) {
        (self.advice_asked, self.advice_due) = (true, false);
        self.attempt.ask_for_advice();
    }

    pub fn advise_when_still(&mut self) {
        self.advice_due = !self.advice_asked;
    }

    pub fn proceed_soon(&mut self) {
        self.timeline.add([Beat::Pause(script::LOOK * 4 / 3), Beat::Proceed]);
    }

    /// Completes any animation, for a touch to count on a still board.
    pub(super) fn interrupt(&mut self) {
        self.glide = if self.is_animating() { Duration::ZERO } else { board::MOVE };
        self.timeline.skip();
        self.rest();
        self.remark = None;
    }

    /// Acts out the script up to its next wait, or up to something that the caller has to know of.
    pub fn advance(&mut self, context: &mut Context) -> Vec<Signal> {
        let mut signals = self.absorb(context);
        while signals.is_empty() && !self.is_animating() {
            if let Some(hop) = self.acting.hop.take() {
                self.acting.lineup = Some(hop.lineup);
            }
            let Some(beat) = self.timeline.next_beat() else {
                self.rest();
                if (self.guided || self.advice_due) && self.is_open() && !self.advice_asked {
                    self.ask_for_advice();
                    signals = self.absorb(context);
                }
                break;
            };
            signals.extend(self.act_out(beat, context));
        }
        signals
    }

    fn absorb(&mut self, context: &mut Context) -> Vec<Signal> {
        let mut signals = Vec::new();
        for event in self.attempt.take_events() {
            match &event {
                AttemptEvent::Advised(squares) => self.advised = squares.clone(),
                AttemptEvent::Moved(_) | AttemptEvent::Found(_) => {
                    (self.advised, self.advice_asked) = Default::default();
                    signals.push(Signal::Moved);
                }
                AttemptEvent::Refused(..) => {
                    let exercise = context.ui.global::<shashka_ui::Exercise>();
                    exercise.set_pulse(exercise.get_pulse().wrapping_add(1));
                }
                AttemptEvent::NotWanted(_) => signals.push(Signal::Slipped),
                AttemptEvent::Wrong { .. } => {
                    self.refuting = true;
                    signals.push(Signal::Slipped);
                }
                _ => {}
            }
            self.timeline.add(script::of(event, self.dropped, &context.settings));
        }
        self.dropped = false;
        if let Some(request) = self.attempt.take_request() {
            context.searches.start(Job::Tutor(request));
        }
        signals
    }

    fn act_out(&mut self, beat: Beat, context: &Context) -> Option<Signal> {
        match beat {
            Beat::Show(lineup) => self.acting.lineup = Some(lineup),
            Beat::Hop(hop) => {
                self.timeline.wait(hop.lasts);
                (self.glide, self.acting.hop) = (hop.glide, Some(hop));
            }
            Beat::Pause(time) => self.timeline.wait(time),
            Beat::Sound(cue) => context.play(cue),
            Beat::Land(square) if self.stars.contains(&square) && !self.refuting => {
                self.stars.retain(|&star| star != square);
                self.board.throw_sparks(self.layout, square, true);
                context.play(Cue::Star);
            }
            Beat::Land(_) => {}
            Beat::Sparks(square) => self.board.throw_sparks(self.layout, square, true),
            Beat::Hand(square) => self.acting.hand = square,
            Beat::Press(down) => self.acting.pressing = down,
            Beat::Hold(square) => self.acting.held = square,
            Beat::Light(squares) => self.acting.lit = squares,
            Beat::Stick(square, sticker) => self.acting.stickers.push((square, sticker)),
            Beat::Unstick => self.acting.stickers.clear(),
            Beat::Trace(route) => self.acting.traced = route,
            Beat::Say(remark) => self.remark = Some(remark),
            Beat::Imagine => self.acting.imagined = true,
            Beat::Finished => {
                self.finished = true;
                if !self.is_watched() {
                    context.play(Cue::Right);
                    let last = self.last_own_square();
                    last.inspect(|&at| self.board.throw_sparks(self.layout, at, true));
                }
                return Some(Signal::Finished);
            }
            Beat::Proceed => return Some(Signal::Proceed),
        }
        None
    }

    /// Back to what the attempt has. A demonstration stays as it ended.
    fn rest(&mut self) {
        if self.is_watched() {
            return;
        }
        let lineup = self.attempt.lineup();
        if self.acting.imagined {
            self.glide = board::MOVE * 2;
        }
        (self.acting, self.refuting) = (Acting::default(), false);
        self.stars = self.attempt.stars_left();
        self.stars.retain(|&star| lineup.piece_on(star).is_none());
    }

    /// Where the player's last piece came to stand.
    pub(super) fn last_own_square(&self) -> Option<Square> {
        let lineup = self.attempt.lineup();
        let is_own = |&at: &Square| {
            lineup.piece_on(at).is_some_and(|it| it.side == self.attempt.side().into())
        };
        self.attempt.played().iter().rev().map(|route| route.as_move().to()).find(is_own)
    }
}
