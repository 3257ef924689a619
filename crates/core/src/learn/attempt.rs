//! One player's attempt at one exercise. Touches and the tutor's replies come in, and events go
//! out.

use super::judge::{ExerciseState, Judgement, Why};
use super::task::{Exercise, Task};
use super::tutor::{Reply, Request};
use crate::play::{Landing, Lineup, MoveEntry, Refusal, Tap, Touch};
use shashka_rules::any::{MoveTextError, Variant};
use shashka_rules::{Color, Route, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AttemptEvent {
    Hopped(Landing),
    /// The player's move is complete, and the pieces now stand like this.
    Moved(Lineup),
    /// The opponent makes this move, from these pieces.
    Replied(Lineup, Route),
    /// The rules refuse the touch on that square, or a typed move.
    Refused(Refusal, Option<Square>),
    Found(Square),
    NotWanted(Square),
    /// The move that left `lineup` has been taken back. It ended on `at`, if it alone is to blame.
    Wrong {
        why: Why,
        at: Option<Square>,
        lineup: Lineup,
        answer: Vec<Route>,
        missed: Vec<Square>,
    },
    /// These squares, touched in turn, are right.
    Advised(Vec<Square>),
    Solved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Open,
    Judging,
    Solved,
}

pub struct Attempt {
    case: ExerciseState,
    entry: MoveEntry,
    phase: Phase,
    found: Vec<Square>,
    advice: Option<Route>,
    events: Vec<AttemptEvent>,
    request: Option<Request>,
}

impl Attempt {
    pub fn new(exercise: Exercise, seed: u64) -> Self {
        let entry = MoveEntry::new(exercise.position(), false);
        let phase =
            if matches!(exercise.task, Task::Watch(_)) { Phase::Solved } else { Phase::Open };
        let (found, advice, events, request) = Default::default();
        let case = ExerciseState { exercise, played: Vec::new(), seed };
        Self { case, entry, phase, found, advice, events, request }
    }

    pub fn exercise(&self) -> &Exercise {
        &self.case.exercise
    }

    pub fn side(&self) -> Color {
        self.case.side()
    }

    pub fn entry(&self) -> &MoveEntry {
        &self.entry
    }

    pub fn played(&self) -> &[Route] {
        &self.case.played
    }

    pub fn found(&self) -> &[Square] {
        &self.found
    }

    pub fn advice(&self) -> Option<&Route> {
        self.advice.as_ref()
    }

    pub fn stars_left(&self) -> Vec<Square> {
        self.case.stars_left()
    }

    pub fn moves_left(&self) -> Option<u32> {
        self.case.moves_left()
    }

    pub fn is_open(&self) -> bool {
        self.phase == Phase::Open
    }

    pub fn is_solved(&self) -> bool {
        self.phase == Phase::Solved
    }

    /// Whether the player is to move a piece, rather than to touch squares or wait.
    pub fn awaits_move(&self) -> bool {
        self.is_open() && !matches!(self.exercise().task, Task::Find { .. })
    }

    /// The pieces now, with the hops entered so far.
    pub fn lineup(&self) -> Lineup {
        let mut lineup = self.at_start_of_turn();
        if let Some(from) = self.entry.from() {
            lineup.travel(from, self.entry.hops());
        }
        lineup
    }

    pub fn take_events(&mut self) -> Vec<AttemptEvent> {
        std::mem::take(&mut self.events)
    }

    /// What the tutor should be asked.
    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    /// Only typed text can be an error. Where squares are to be found, their names are typed.
    pub fn touch(&mut self, touch: &Touch) -> Result<(), MoveTextError> {
        match (touch, &self.exercise().task) {
            (Touch::Tap(square), Task::Find { .. }) => self.find(*square),
            (Touch::Text(name), Task::Find { .. }) => {
                let variant = Variant::from(self.exercise().position().variant());
                self.find(variant.parse_square(name.trim()).ok_or(MoveTextError::Illegal)?);
            }
            _ => self.enter(touch)?,
        }
        Ok(())
    }

    fn find(&mut self, square: Square) {
        let Task::Find { squares, count } = &self.case.exercise.task else { return };
        if !self.is_open() || self.found.contains(&square) {
            return;
        }
        if !squares.contains(&square) {
            return self.events.push(AttemptEvent::NotWanted(square));
        }
        self.found.push(square);
        self.events.push(AttemptEvent::Found(square));
        if self.found.len() == *count {
            self.solve();
        }
    }

    pub fn ask_for_advice(&mut self) {
        if !self.is_open() {
            return;
        }
        match &self.case.exercise.task {
            Task::Find { squares, .. } => {
                let unfound = squares.iter().filter(|square| !self.found.contains(square));
                // Among many squares, one in the middle is the easiest to see.
                let one = unfound.clone().nth(unfound.count() / 2);
                self.events.extend(one.map(|&square| AttemptEvent::Advised(vec![square])));
            }
            _ => self.request = Some(Request::Advice(self.case.clone())),
        }
    }

    pub fn receive(&mut self, reply: Reply) {
        match (reply, self.phase) {
            (Reply::Judgement(judgement), Phase::Judging) => self.follow(judgement),
            (Reply::Advice(Some(route)), Phase::Open) => {
                // A capture that has gone another way begins again.
                if !self.entry.hops().is_empty()
                    && !self.entry.open_routes().any(|open| *open == (&route).into())
                {
                    self.entry.cancel();
                }
                self.events.push(AttemptEvent::Advised(route.squares().collect()));
                self.advice = Some(route);
            }
            _ => {}
        }
    }

    /// A piece that walks about alone need not be touched again before each step.
    fn take_up_lone_piece(&mut self, square: Square) {
        let alone =
            self.exercise().position().count(self.side()) == 1 && !self.case.played.is_empty();
        let route = self
            .entry
            .all_routes()
            .iter()
            .find(|route| route.hops().first().is_some_and(|hop| hop.to == square));
        if let Some(from) = route
            .filter(|_| alone && self.is_open() && self.entry.from().is_none())
            .map(|it| it.as_move().from())
        {
            self.entry.tap(from);
        }
    }

    fn at_start_of_turn(&self) -> Lineup {
        let mut lineup = self.exercise().lineup();
        self.case.played.iter().for_each(|route| lineup.play(&route.into()));
        lineup
    }

    fn enter(&mut self, touch: &Touch) -> Result<(), MoveTextError> {
        if !self.awaits_move() {
            return Ok(());
        }
        if let Touch::Tap(square) = *touch {
            self.take_up_lone_piece(square);
        }
        let square = if let Touch::Tap(at) | Touch::Drop(at) = *touch { Some(at) } else { None };
        let tap = self.entry.touch(touch)?;
        let (before, made) = (self.at_start_of_turn(), self.entry.hops().len());
        match tap {
            Tap::Noted => {}
            Tap::Refused(refusal) => self.events.push(AttemptEvent::Refused(refusal, square)),
            Tap::Hopped => {
                let landing =
                    self.entry.open_routes().find_map(|it| before.landings(it).nth(made - 1));
                self.events.extend(landing.map(AttemptEvent::Hopped));
            }
            Tap::Completed(route) => {
                self.events.extend(before.landings(&route).skip(made).map(AttemptEvent::Hopped));
                self.case.played.extend(route.draughts());
                self.begin_turn(Phase::Judging);
                self.events.push(AttemptEvent::Moved(self.at_start_of_turn()));
                self.request = Some(Request::Judgement(self.case.clone()));
            }
        }
        Ok(())
    }

    fn follow(&mut self, judgement: Judgement) {
        match judgement {
            Judgement::Solved => self.solve(),
            Judgement::GoOn(reply) => reply.into_iter().for_each(|reply| self.reply(reply)),
            Judgement::SolvedBy(reply) => {
                self.reply(reply);
                self.solve();
            }
            Judgement::Wrong { why, answer, missed } => {
                let lineup = self.at_start_of_turn();
                let mut at = self.case.played.pop().map(|wrong| wrong.as_move().to());
                // A small game is lost by all of its moves, so it begins again, and differently.
                if matches!(self.exercise().task, Task::Contest { .. }) {
                    at = None;
                    self.case.played.clear();
                    self.case.seed = self.case.seed.wrapping_add(1000);
                }
                self.events.push(AttemptEvent::Wrong { why, at, lineup, answer, missed });
            }
        }
        self.begin_turn(if self.is_solved() { Phase::Solved } else { Phase::Open });
    }

    fn reply(&mut self, route: Route) {
        self.events.push(AttemptEvent::Replied(self.at_start_of_turn(), route.clone()));
        self.case.played.push(route);
    }

    fn solve(&mut self) {
        self.phase = Phase::Solved;
        self.events.push(AttemptEvent::Solved);
    }

    fn begin_turn(&mut self, phase: Phase) {
        self.entry = MoveEntry::new(self.case.game().position(), false);
        (self.phase, self.advice) = (phase, None);
    }
}
