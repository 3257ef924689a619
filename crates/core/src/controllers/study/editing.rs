//! Edits of the game in view: making them, taking them back, and saving them.

use super::StudyController;
use crate::controllers::request::{Env, Request};
use crate::library::tags::{self, Field};
use crate::navigation::{PromptError, Toast};
use crate::play::{GameResult, MoveEntry};
use crate::ports::storage::Change;
use crate::study::{LONGEST_PDN, Study, review};
use chrono::NaiveDate;
use shashka_rules::any::{BySide, PdnGame};
use shashka_rules::pdn::standard_date;
use std::time::Duration;

/// A review's findings are saved a batch at a time, since each saving writes the whole game.
const SAVE_AFTER: Duration = Duration::from_secs(2);
/// This many edits can be taken back.
const MOST_UNDONE: usize = 100;

impl StudyController {
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The names and the result of a game that was played here are those of its record.
    pub fn can_edit_tags(&self) -> bool {
        let is_written = |source| source == crate::library::Source::Written;
        self.study.position().draughts().is_some()
            && self.filed.as_ref().is_none_or(|game| is_written(game.facts.source))
    }

    pub fn tag(&self, field: Field) -> String {
        tags::text(self.study.pdn(), field.into())
    }

    pub fn set_tag(&mut self, field: Field, text: &str, env: &mut Env) -> Result<(), PromptError> {
        if text == self.tag(field) {
            return Ok(());
        }
        let text = match field {
            Field::Date if !text.is_empty() => {
                // An import keeps a day that no calendar has, but a typed one is a slip.
                let is_real = |date: &String| {
                    date.contains('?') || NaiveDate::parse_from_str(date, "%Y.%m.%d").is_ok()
                };
                standard_date(text).filter(is_real).ok_or(PromptError::NotADate)?
            }
            _ => text.into(),
        };
        self.edit(|study| study.set_tag(field.into(), &text), env);
        Ok(())
    }

    pub fn set_comment(&mut self, text: &str, env: &mut Env) {
        // Several comments on one move stay apart for as long as their text is unchanged.
        if text != self.study.comment() {
            self.edit(|study| study.set_comment(text), env);
            self.advance(env);
        }
    }

    pub(super) fn set_result(&mut self, result: GameResult, env: &mut Env) {
        let set = |study: &mut Study| {
            study.set_result(result);
            true
        };
        self.edit(set, env);
    }

    /// Returns false if the game has no room for the edit.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Study) -> bool, env: &mut Env) -> bool {
        let before = self.study.clone();
        let done = change(&mut self.study);
        self.entry = MoveEntry::new(self.study.position(), false);
        if !done {
            env.toast(Toast::TooLong);
        } else if self.study.pdn() != before.pdn() {
            self.earlier.push(before);
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDONE));
            self.undone.clear();
            self.follow_edit(env);
        }
        done
    }

    pub(super) fn undo(&mut self, env: &mut Env) {
        if let Some(earlier) = self.earlier.pop() {
            let undone = self.switch_to(earlier, env);
            self.undone.push(undone);
        }
    }

    pub(super) fn redo(&mut self, env: &mut Env) {
        if let Some(undone) = self.undone.pop() {
            let earlier = self.switch_to(undone, env);
            self.earlier.push(earlier);
        }
    }

    pub(super) fn save_soon(&mut self, env: &Env) {
        self.save_at.get_or_insert(env.now() + SAVE_AFTER);
    }

    pub(super) fn save_now(&mut self, env: &mut Env) {
        self.save_at = None;
        let pdn = self.reviewed_pdn(env).to_stored();
        env.save(match &self.filed {
            Some(game) => Change::Annotation(game.id, pdn),
            None => Change::Analysis(pdn),
        });
    }

    /// The game with its review, unless the two together are too long to keep.
    pub(super) fn reviewed_pdn(&self, env: &Env) -> PdnGame {
        let judged: Vec<_> = self.review.judged().map(Option::<&_>::cloned).collect();
        let reviewed = review::pdn::insert(self.study.pdn(), &judged, env.language);
        if reviewed.to_stored().len() <= LONGEST_PDN { reviewed } else { self.study.pdn().clone() }
    }

    /// Returns the study that was in view.
    fn switch_to(&mut self, study: Study, env: &mut Env) -> Study {
        let left = std::mem::replace(&mut self.study, study);
        self.entry = MoveEntry::new(self.study.position(), false);
        self.animation.glide = Duration::ZERO;
        self.retry = None;
        // The same node may now be another position.
        self.lines_of = None;
        self.follow_edit(env);
        left
    }

    fn follow_edit(&mut self, env: &mut Env) {
        // A toast's offer to bring something back was about the edit before.
        env.request(Request::HideToast);
        self.review.follow(self.study.tree(), env);
        self.save_now(env);
        if self.can_edit_tags()
            && let Some(summary) = &mut self.filed
        {
            let game = self.study.pdn();
            summary.names = BySide::from_fn(|side| tags::text(game, tags::player(side)));
            summary.event = tags::text(game, Field::Event.into());
            summary.facts.score = GameResult::of(game).into();
        }
    }
}
