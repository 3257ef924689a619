//! The order and timing in which events are shown and sounded.

use super::GameScreen;
use crate::screens::board::Hop;
use crate::screens::{shell::Handle, timeline::Timeline};
use shashka_core::play::{Ending, Event, Lineup, LiveGame, Refusal};
use shashka_core::play::{PlayerResult, Score};
use shashka_core::settings::Settings;
use shashka_rules::{Route, Square};
use shashka_synth::Cue;
use std::time::Duration;

/// Long enough to see one move before the reply, the turn of the board or the result.
const BREATH: Duration = Duration::from_millis(380);
/// The low levels answer at once, and a child has to be looking when they do.
const PONDERING: Duration = Duration::from_millis(900);
const LAST_SLOW_LEVEL: u8 = 4;
/// The board stands still for this long before the coach's line, and after each move of it.
const LOOK: Duration = Duration::from_millis(800);

pub enum Beat {
    Hop(Hop),
    /// Of a line that is only shown.
    Imagine(Hop),
    Pause(Duration),
    Sound(Cue),
    Sparks(Square),
    ShowResult,
    PlayOnlyMove,
}

pub struct Script {
    timeline: Timeline<Beat>,
    /// The hand has already carried the piece, so it does not slide again.
    pub dropped: bool,
}

impl Script {
    pub fn new(handle: &Handle) -> Self {
        let timeline = Timeline::new(handle.on(|shell| shell.in_game(GameScreen::advance)));
        Self { timeline, dropped: false }
    }

    pub fn is_running(&self) -> bool {
        self.timeline.is_waiting()
    }

    pub fn write(&mut self, event: Event, live: &LiveGame, settings: &Settings) {
        match event {
            Event::Hopped(landing) => {
                let hop = Hop::quick(landing, self.dropped, settings);
                let (cue, sparks) = (hop.cue(), hop.victim.or(hop.crowning.then_some(hop.to)));
                self.timeline.add([Beat::Hop(hop), Beat::Sound(cue)]);
                self.timeline.add(sparks.map(Beat::Sparks));
            }
            Event::Moved => {
                self.dropped = false;
                let waits = !live.awaits_person() && !live.record().is_online();
                if waits || live.record().board_turns {
                    let level = live.record().level().map(|level| level.number());
                    let thinks = !live.is_over() && !live.awaits_person();
                    let ponders = thinks && level.is_some_and(|level| level <= LAST_SLOW_LEVEL);
                    self.timeline.add([Beat::Pause(if ponders { PONDERING } else { BREATH })]);
                }
            }
            Event::TakenBack => self.timeline.add([Beat::Sound(Cue::Move)]),
            Event::Refused(Refusal::NotYourTurn | Refusal::ChooseRoute(_)) => {}
            Event::Refused(_) => self.timeline.add([Beat::Sound(Cue::Refuse)]),
            Event::Ended(ending) => {
                self.timeline.add([Beat::Sound(closing_cue(ending, live)), Beat::ShowResult]);
            }
        }
    }

    pub fn write_only_move(&mut self) {
        self.timeline.add([Beat::Pause(BREATH), Beat::PlayOnlyMove]);
    }

    pub fn write_warning(&mut self) {
        self.timeline.add([Beat::Sound(Cue::Warn), Beat::Pause(LOOK)]);
    }

    /// Plays these moves on the board alone, which then goes back to the game.
    pub fn write_line(&mut self, mut lineup: Lineup, line: &[Route]) {
        for route in line {
            let route = &route.into();
            let hops: Vec<Hop> = lineup.landings(route).map(Hop::slow).collect();
            lineup.play(route);
            let (to, glide) = (route.as_move().to(), Duration::ZERO);
            let lineup = lineup.clone();
            let done = Hop { lineup, to, victim: None, crowning: false, glide, lasts: LOOK };
            self.timeline.add(hops.into_iter().chain([done]).map(Beat::Imagine));
        }
    }

    /// A beat that takes time sets the script running until that time is up.
    pub fn next_beat(&mut self) -> Option<Beat> {
        let beat = self.timeline.next_beat()?;
        if let Beat::Hop(Hop { lasts, .. })
        | Beat::Imagine(Hop { lasts, .. })
        | Beat::Pause(lasts) = beat
        {
            self.timeline.wait(lasts);
        }
        Some(beat)
    }

    /// Jumps to the end. True if the result was still to be shown.
    pub fn skip(&mut self) -> bool {
        self.dropped = false;
        self.timeline.skip().iter().any(|beat| matches!(beat, Beat::ShowResult))
    }
}

fn closing_cue(ending: Ending, live: &LiveGame) -> Cue {
    match live.record().solo().and_then(|side| Score::of(ending).for_side(side)) {
        Some(PlayerResult::Loss) => Cue::Loss,
        _ if ending.winner.is_some() => Cue::Win,
        _ => Cue::Draw,
    }
}
