//! A variant's rules page, whose diagrams play their move.

use super::request::Env;
use crate::learn::rules_pages::{self, Section};
use crate::play::{HouseRules, Record};
use shashka_rules::any::{Route, Variant};
use shashka_synth::Cue;
use std::time::Duration;

/// A hop is slower than in a game, since it is there to be followed.
pub const HOP: Duration = Duration::from_millis(380);
/// The position after the move stays for this long.
const AFTERWARDS: Duration = Duration::from_millis(1600);

#[derive(Clone, Copy, Debug)]
pub enum RulesAction {
    Read(Variant),
    /// Plays the move of the diagram in this section.
    Play(usize),
}

#[derive(Default)]
pub struct RulesController {
    /// It has optional captures if the game has, from which the page was opened.
    pub variant: Variant,
    pub agreed: HouseRules,
    pub sections: Vec<Section>,
    playing: Option<Playing>,
}

struct Playing {
    section: usize,
    /// A number past the last hop also removes the captured pieces.
    hops_made: usize,
    until: Duration,
}

impl RulesController {
    pub fn new(variant: Variant, agreed: HouseRules) -> Self {
        let sections = rules_pages::page(variant.with_captures_optional(false)).unwrap_or_default();
        Self { variant, agreed, sections, playing: None }
    }

    pub fn of_game(record: &Record) -> Self {
        Self::new(record.variant(), record.agreed)
    }

    pub fn hops_made(&self, section: usize) -> usize {
        self.playing.as_ref().filter(|it| it.section == section).map_or(0, |it| it.hops_made)
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.playing.as_ref().map(|playing| playing.until)
    }

    pub fn play(&mut self, section: usize, env: &mut Env) {
        self.playing = Some(Playing { section, hops_made: 0, until: env.now() });
        self.advance(env);
    }

    pub fn stop(&mut self) {
        self.playing = None;
    }

    pub fn advance(&mut self, env: &mut Env) {
        let Some(Playing { section, hops_made, .. }) =
            self.playing.take_if(|playing| playing.until <= env.now())
        else {
            return;
        };
        let route = self.sections.get(section).and_then(|it| it.diagram.as_ref()?.1.as_ref());
        let hops = route.map_or(&[][..], Route::hops);
        if hops_made > hops.len() {
            return;
        }
        if let Some(landed) = hops[..hops_made].last() {
            env.sound(if landed.victim.is_some() { Cue::Capture } else { Cue::Move });
        }
        let until = env.now() + if hops_made < hops.len() { HOP } else { AFTERWARDS };
        self.playing = Some(Playing { section, hops_made: hops_made + 1, until });
    }
}
