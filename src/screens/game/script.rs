//! The order and timing in which events are shown and sounded.

use super::GameScreen;
use crate::play::{Ending, Event, Lineup, LiveGame, Refusal};
use crate::screens::{Cue, shell::Handle};
use crate::store::Settings;
use shashka_rules::Square;
use slint::{Timer, TimerMode};
use std::collections::VecDeque;
use std::time::Duration;

pub const MOVE: Duration = Duration::from_millis(200);
const JUMP: Duration = Duration::from_millis(170);
/// Long enough to see one move before the reply, the turn of the board or the result.
const BREATH: Duration = Duration::from_millis(380);

pub struct Hop {
    pub lineup: Lineup,
    pub to: Square,
    /// The crown goes on once the piece has landed.
    pub crowning: bool,
    pub glide: Duration,
}

pub enum Beat {
    Hop(Hop),
    Pause(Duration),
    Sound(Cue),
    ShowResult,
    PlayOnlyMove,
}

pub struct Script {
    beats: VecDeque<Beat>,
    timer: Timer,
    running: bool,
    handle: Handle,
    /// The hand has already carried the piece, so it does not slide again.
    pub dropped: bool,
}

impl Script {
    pub fn new(handle: Handle) -> Self {
        Self {
            beats: VecDeque::new(),
            timer: Timer::default(),
            running: false,
            handle,
            dropped: false,
        }
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    pub fn write(&mut self, event: Event, live: &LiveGame, settings: &Settings) {
        match event {
            Event::Hopped { lineup, at, captured, crowned } => {
                let (pace, cue) = if captured { (JUMP, Cue::Capture) } else { (MOVE, Cue::Move) };
                let glide =
                    if self.dropped || settings.reduced_motion { Duration::ZERO } else { pace };
                self.beats.push_back(Beat::Hop(Hop { lineup, to: at, crowning: crowned, glide }));
                self.beats.push_back(Beat::Sound(if crowned { Cue::Crown } else { cue }));
            }
            Event::Moved => {
                self.dropped = false;
                if !live.awaits_person() || live.record().board_turns {
                    self.beats.push_back(Beat::Pause(BREATH));
                }
            }
            Event::TakenBack => self.beats.push_back(Beat::Sound(Cue::Move)),
            Event::Refused(Refusal::NotYourTurn | Refusal::ChooseRoute(_)) => {}
            Event::Refused(_) => self.beats.push_back(Beat::Sound(Cue::Refuse)),
            Event::Ended(ending) => {
                self.beats.extend([Beat::Sound(closing_cue(ending, live)), Beat::ShowResult]);
            }
        }
    }

    pub fn write_only_move(&mut self) {
        self.beats.extend([Beat::Pause(BREATH), Beat::PlayOnlyMove]);
    }

    /// A beat that takes time sets the script running until that time is up.
    pub fn next_beat(&mut self) -> Option<Beat> {
        let beat = self.beats.pop_front()?;
        if let Beat::Hop(Hop { glide: wait, .. }) | Beat::Pause(wait) = beat
            && !wait.is_zero()
        {
            let go_on = self.handle.on(|shell| {
                shell.in_game(|game: &mut GameScreen, context| {
                    game.script.running = false;
                    game.advance(context);
                });
            });
            self.timer.start(TimerMode::SingleShot, wait, go_on);
            self.running = true;
        }
        Some(beat)
    }

    /// Jumps to the end. True if the result was still to be shown.
    pub fn skip(&mut self) -> bool {
        self.timer.stop();
        (self.running, self.dropped) = (false, false);
        self.beats.drain(..).any(|beat| matches!(beat, Beat::ShowResult))
    }
}

fn closing_cue(ending: Ending, live: &LiveGame) -> Cue {
    match ending.winner {
        None => Cue::Draw,
        winner if winner == live.record().computer().map(|(side, _)| side) => Cue::Loss,
        Some(_) => Cue::Win,
    }
}
