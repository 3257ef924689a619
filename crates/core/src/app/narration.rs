//! When the narrator may speak, and in whose voice.

use super::App;
use crate::controllers::exercise::Run;
use crate::controllers::narrator::{Lines, Narrator, Setting};
use crate::navigation::Screen;
use crate::play::Character;
use crate::ports::Effect;

impl App {
    pub(super) fn show_lines(&mut self, lines: Lines) {
        // Whoever has come for the puzzles alone can read, and is spoken to only on request.
        let is_puzzle = self.exercise.as_ref().is_some_and(|it| matches!(it.run, Run::Puzzle(_)));
        let aloud = self.may_speak() && (self.settings().learner || !is_puzzle);
        self.narrate(|narrator, setting| narrator.show(lines, aloud, setting));
    }

    pub(super) fn narrate(&mut self, act: impl FnOnce(&mut Narrator, &Setting)) {
        let speaker = match self.screen() {
            Screen::Game => self.game.as_ref().and_then(|game| game.record().character),
            Screen::Journey => Some(self.journey.shown(self.roster.progress())),
            _ => None,
        };
        let (language, pitch) = (self.language(), speaker.map(Character::pitch));
        act(&mut self.narrator, &Setting { language, locales: &self.shared.locales, pitch });
    }

    pub(super) fn update_speech(&mut self) {
        self.effects.extend(self.narrator.take_effects().into_iter().map(Effect::Speech));
    }

    pub(super) fn may_speak(&self) -> bool {
        self.settings().sound && self.settings().voice && !self.paused
    }
}
