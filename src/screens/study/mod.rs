//! The screen for going through a game of the history, or the analysis board.

mod actions;
mod draw;
mod input;
mod notation;
mod reviewing;
mod stepping;
mod wiring;

pub use wiring::{connect, open_board, open_game};

use super::board::{BoardModel, Hop, Layout};
use super::context::Context;
use super::shell::Handle;
use super::timeline::Timeline;
use super::toast;
use reviewing::{Retry, Review};
use shashka_core::play::{MoveEntry, Refusal};
use shashka_core::search::{Job, Lane};
use shashka_core::study::{Finding, Line, NodeId, Outlook, Study, Task};
use shashka_rules::Square;
use shashka_rules::any::Side;
use shashka_store::Summary;
use shashka_ui::{self as ui, News, NotationRow, StudyTab};
use slint::{ComponentHandle, Timer, TimerMode, VecModel};
use std::rc::Rc;
use std::time::Duration;
use stepping::Beat;

/// A run of edits is saved as one, since each saving adds the whole game to the log.
const SAVE_AFTER: Duration = Duration::from_secs(2);

pub struct StudyScreen {
    study: Study,
    /// `None` on the analysis board.
    filed: Option<Summary>,
    /// What a deletion took, until the next edit.
    earlier: Option<Study>,
    unsaved: bool,
    saver: Timer,
    handle: Handle,

    layout: Layout,
    board: BoardModel,
    rows: Rc<VecModel<NotationRow>>,
    entry: MoveEntry,
    refusal: Option<Refusal>,
    /// The press was on the piece that is being moved.
    pressed_again: bool,
    cursor: Option<Square>,
    timeline: Timeline<Beat>,
    hop: Option<Hop>,
    glide: Duration,
    playing: bool,

    tab: StudyTab,
    /// Where the engine's lines are from, and whether the first of them have come.
    lines_of: Option<(NodeId, bool)>,
    lines: Vec<Line>,
    /// How the position ends with best play, where the tables and the draw rules settle that.
    proven: Option<Outlook>,
    review: Review,
    retry: Option<Retry>,
}

impl StudyScreen {
    fn new(
        study: Study,
        filed: Option<Summary>,
        near: Side,
        tab: StudyTab,
        handle: Handle,
    ) -> Self {
        let tab = if study.position().draughts().is_some() { tab } else { StudyTab::Moves };
        Self {
            layout: Layout { variant: study.position().variant(), near },
            entry: MoveEntry::new(study.position(), false),
            timeline: Timeline::new(handle.on(|shell| shell.in_study(Self::advance))),
            study,
            filed,
            earlier: None,
            unsaved: false,
            saver: Timer::default(),
            handle,
            board: BoardModel::default(),
            rows: Rc::default(),
            refusal: None,
            pressed_again: false,
            cursor: None,
            hop: None,
            glide: Duration::ZERO,
            playing: false,
            tab,
            lines_of: None,
            lines: Vec::new(),
            proven: None,
            review: Review::default(),
            retry: None,
        }
    }

    pub fn is_animating(&self) -> bool {
        self.timeline.is_waiting()
    }

    /// Deeper lines do not count: they go on coming for a long time.
    pub fn is_thinking(&self) -> bool {
        self.review.is_asked()
            || self.lines_of.is_some_and(|(_, heard)| !heard)
            || self.retry.as_ref().is_some_and(Retry::is_asked)
    }

    pub fn resume(&mut self, context: &mut Context) {
        context.ui.global::<ui::Study>().set_rows(self.rows.clone().into());
        self.advance(context);
    }

    /// In the background, or behind another screen, nothing moves or thinks.
    pub fn pause(&mut self, context: &mut Context) {
        self.interrupt();
        context.searches.stop(Lane::Analysis);
        self.review.suspend(context);
        (self.lines_of, self.retry) = (None, self.retry.take().map(Retry::unasked));
        self.save(context);
    }

    pub fn hear(&mut self, context: &mut Context, finding: Finding) {
        match finding {
            Finding::Proven(proven) => self.proven = proven,
            Finding::Lines(lines) => {
                (self.lines, self.lines_of) = (lines, self.lines_of.map(|(at, _)| (at, true)));
            }
            Finding::Judged(judged) => self.review.add(judged),
            Finding::Tried { good } => self.hear_verdict(context, good),
        }
        self.advance(context);
    }

    /// The one way in for the player: it completes any animation, and then it counts.
    fn act<T>(
        &mut self,
        context: &mut Context,
        change: impl FnOnce(&mut Self, &mut Context) -> T,
    ) -> T {
        self.interrupt();
        self.refusal = None;
        let result = change(self, context);
        self.advance(context);
        result
    }

    /// False if the game has no room for it.
    fn edit(&mut self, context: &mut Context, change: impl FnOnce(&mut Study) -> bool) -> bool {
        let before = self.study.pdn().clone();
        let done = change(&mut self.study);
        self.entry = MoveEntry::new(self.study.position(), false);
        if !done {
            toast::show(context, News::TooLong);
        } else if *self.study.pdn() != before {
            self.earlier.take().inspect(|_| toast::show(context, News::None));
            self.review.follow(context, self.study.tree());
            self.unsaved = true;
            let save = self.handle.on(|shell| shell.in_study(|it, context| it.save(context)));
            self.saver.start(TimerMode::SingleShot, SAVE_AFTER, save);
        }
        done
    }

    fn save(&mut self, context: &mut Context) {
        match &self.filed {
            _ if !std::mem::take(&mut self.unsaved) => {}
            Some(game) => context.store.annotate(game.id, self.study.pdn()),
            None => {
                context.store.save_board(self.study.pdn());
                context.board = Some(self.study.pdn().to_stored());
            }
        }
    }

    fn consult(&mut self, context: &mut Context) {
        self.review.ask(context, self.study.tree());
        let wanted = (self.tab == StudyTab::Engine).then_some(self.study.at);
        if wanted != self.lines_of.map(|(at, _)| at) {
            (self.lines, self.lines_of) = (Vec::new(), wanted.map(|at| (at, false)));
            match wanted.and_then(|at| self.study.tree().draughts(at)) {
                Some(game) => context.searches.start(Job::Study(Task::Lines(game))),
                None => context.searches.stop(Lane::Analysis),
            }
        }
    }
}
