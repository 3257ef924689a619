//! The screen for going through a game of the history, or the analysis board.

mod actions;
mod input;
mod mistakes;
mod review;
mod stepping;
mod view;

pub use actions::StudyAction;
pub use mistakes::{Retry, RetryStage};
pub use review::{Review, ReviewState};
pub use stepping::Step;

use super::request::{Env, Request};
use crate::board::{Animation, Input};
use crate::library::{Opened, Summary};
use crate::navigation::Toast;
use crate::play::{MoveEntry, ProfileId};
use crate::ports::storage::Change;
use crate::search::{Job, Lane};
use crate::study::{Finding, Line, NodeId, Outlook, Study, Task, Tree};
use shashka_rules::any::{Item, PdnGame, Position, Side};
use std::time::Duration;
use stepping::PlayOn;

/// A run of edits is saved as one, since each saving writes the whole game.
const SAVE_AFTER: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StudyTab {
    Moves,
    Review,
    Engine,
}

pub struct StudyController {
    pub study: Study,
    /// The game's row in the history. The analysis board has none.
    pub filed: Option<Summary>,
    /// What the last deletion took, until the next edit.
    earlier: Option<Study>,
    /// When the edits made so far are to be saved.
    save_at: Option<Duration>,

    pub near: Side,
    pub entry: MoveEntry,
    input: Input,
    animation: Animation<PlayOn>,
    /// Whether the game is playing through its moves by itself.
    pub playing: bool,

    pub tab: StudyTab,
    /// The position that the engine's lines are for, and whether the first of them have come.
    lines_of: Option<(NodeId, bool)>,
    pub lines: Vec<Line>,
    /// How the position ends with best play, where the tables and the draw rules settle that.
    pub proven: Option<Outlook>,
    pub review: Review,
    pub retry: Option<Retry>,
}

impl StudyController {
    fn new(study: Study, filed: Option<Summary>, near: Side, tab: StudyTab) -> Self {
        Self {
            tab: if study.position().draughts().is_some() { tab } else { StudyTab::Moves },
            entry: MoveEntry::new(study.position(), false),
            study,
            filed,
            earlier: None,
            save_at: None,
            near,
            input: Input::default(),
            animation: Animation::default(),
            playing: false,
            lines_of: None,
            lines: Vec::new(),
            proven: None,
            review: Review::default(),
            retry: None,
        }
    }

    /// On the Review tab it begins looking for mistakes at once.
    pub fn of_game(
        opened: Opened,
        viewer: Option<ProfileId>,
        tab: StudyTab,
        env: &mut Env,
    ) -> Self {
        let Opened { summary, game, is_record } = opened;
        let near = summary.facts.own_side(viewer).unwrap_or(game.variant().first_mover());
        let mut controller = Self::new(Study::new(game, is_record), Some(summary), near, tab);
        if controller.tab == StudyTab::Review {
            controller.review.toggle(controller.study.tree(), env);
        }
        controller
    }

    /// The analysis board, as it was left.
    pub fn of_analysis(left: Option<PdnGame>, env: &Env) -> Self {
        let start =
            shashka_rules::Position::start(env.settings.variant.draughts().unwrap_or_default());
        let mut study =
            left.map_or_else(|| Study::of_position(start.into()), |game| Study::new(game, false));
        study.at = study.tree().line(Tree::ROOT).last().unwrap_or(Tree::ROOT);
        let near = study.position().variant().first_mover();
        Self::new(study, None, near, StudyTab::Engine)
    }

    /// The analysis board, with a new position in place of what was left on it.
    pub fn of_position(start: Position, near: Side, left: Option<PdnGame>, env: &mut Env) -> Self {
        let mut controller = Self::new(Study::of_position(start), None, near, StudyTab::Engine);
        controller.save_now(env);
        let Some(left) = left.filter(|left| !left.items().is_empty()) else { return controller };
        // Moves alone are soon played again. Comments and variations are somebody's work.
        let is_work = left.items().iter().any(|item| !matches!(item, Item::Move(_)));
        if is_work && add_to_history(left.clone(), env) {
            env.toast(Toast::BoardFiled);
        } else {
            controller.earlier = Some(Study::new(left, false));
            env.toast(Toast::BoardReplaced);
        }
        controller
    }

    pub fn is_animating(&self) -> bool {
        self.animation.is_running()
    }

    /// Deeper lines do not count, since they go on coming for a long time.
    pub fn is_thinking(&self) -> bool {
        self.review.is_searching()
            || self.lines_of.is_some_and(|(_, heard)| !heard)
            || self.retry.as_ref().is_some_and(Retry::is_being_judged)
    }

    /// When [`StudyController::advance`] next has something to do.
    pub fn deadline(&self) -> Option<Duration> {
        self.animation.deadline().into_iter().chain(self.save_at).min()
    }

    /// Out of view nothing moves or thinks.
    pub fn pause(&mut self, env: &mut Env) {
        self.interrupt();
        env.request(Request::StopSearch(Lane::Analysis));
        self.review.suspend(env);
        self.lines_of = None;
        if let Some(retry) = self.retry.as_mut().filter(|retry| retry.is_being_judged()) {
            retry.stage = RetryStage::Asking;
        }
        if self.save_at.is_some() {
            self.save_now(env);
        }
    }

    pub fn on_engine_reply(&mut self, finding: Finding, env: &mut Env) {
        match finding {
            Finding::Proven(proven) => self.proven = proven,
            Finding::Lines(lines) => {
                self.lines = lines;
                self.lines_of = self.lines_of.map(|(at, _)| (at, true));
            }
            Finding::Judged(judged) => self.review.add(judged),
            Finding::Tried { good } => self.finish_try(good, env),
        }
        self.advance(env);
    }

    /// Plays the animation up to its next wait, and asks the engine for whatever is in view.
    pub fn advance(&mut self, env: &mut Env) {
        self.entry.refresh();
        while self.animation.play(env.now(), |cue| env.sound(cue)).is_some() {
            self.play_on(env.settings);
        }
        if let Some(position) = self.entry.waits_for() {
            env.request(Request::Search(Job::ListMoves(position)));
        }
        if self.save_at.is_some_and(|due| due <= env.now()) {
            self.save_now(env);
        }
        self.review.search(self.study.tree(), env);
        let wanted = (self.tab == StudyTab::Engine).then_some(self.study.at);
        if wanted != self.lines_of.map(|(at, _)| at) {
            self.lines.clear();
            self.lines_of = wanted.map(|at| (at, false));
            env.request(match wanted.and_then(|at| self.study.tree().draughts(at)) {
                Some(game) => Request::Search(Job::Study(Task::Lines(game))),
                None => Request::StopSearch(Lane::Analysis),
            });
        }
    }

    /// Skips any animation, so that the player's action applies to the current position.
    fn interrupt(&mut self) {
        self.animation.skip();
        self.playing = false;
        self.input.clear_notice();
    }

    /// Returns false if the game has no room for the edit.
    fn edit(&mut self, change: impl FnOnce(&mut Study) -> bool, env: &mut Env) -> bool {
        let before = self.study.pdn().clone();
        let done = change(&mut self.study);
        self.entry = MoveEntry::new(self.study.position(), false);
        if !done {
            env.toast(Toast::TooLong);
        } else if *self.study.pdn() != before {
            if self.earlier.take().is_some() {
                env.request(Request::HideToast);
            }
            self.review.follow(self.study.tree(), env);
            self.save_at = Some(env.now() + SAVE_AFTER);
        }
        done
    }

    fn save_now(&mut self, env: &mut Env) {
        self.save_at = None;
        let pdn = self.study.pdn().to_stored();
        env.save(match &self.filed {
            Some(game) => Change::Annotation(game.id, pdn),
            None => Change::Analysis(pdn),
        });
    }
}

/// Files a game with today's date. Returns false if it is too long.
fn add_to_history(mut game: PdnGame, env: &mut Env) -> bool {
    let today = env.time.local.format("%Y.%m.%d").to_string();
    crate::library::tags::set_text(&mut game, "Date", &today);
    let fits = game.to_stored().len() <= crate::study::LONGEST_PDN;
    if fits {
        env.save(Change::AddGame { game: Box::new(game), at: env.time.local.timestamp() });
    }
    fits
}
