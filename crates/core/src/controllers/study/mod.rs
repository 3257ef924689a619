//! The screen for going through a game of the history, or the analysis board.

mod actions;
mod drawing;
mod editing;
mod explorer;
mod input;
mod making_exercises;
mod mistakes;
mod review;
mod stepping;
mod view;

pub use actions::StudyAction;
pub use explorer::{Explorer, KnownMove};
pub use mistakes::{Retry, RetryStage};
pub use review::{Review, ReviewState};
pub use stepping::Step;

use super::request::{Env, Request};
use crate::board::{Animation, Input};
use crate::library::{Continuations, Filter, Opened, Summary, tags};
use crate::navigation::Toast;
use crate::play::{MoveEntry, ProfileId};
use crate::ports::storage::Change;
use crate::search::{Job, Lane};
use crate::study::{Finding, Line, NodeId, Outlook, Study, Task, Tree};
use drawing::Pen;
use shashka_rules::any::{Game, Item, PdnGame, Position, Side};
use std::time::Duration;
use stepping::PlayOn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StudyTab {
    Moves,
    Review,
    Engine,
    Openings,
    /// The board draws shapes, and makes no moves.
    Annotate,
}

pub struct StudyController {
    pub study: Study,
    /// The game's row in the history. The analysis board has none.
    pub filed: Option<Summary>,
    /// The side that whoever is playing had in this game.
    own_side: Option<Side>,
    /// What Undo and Redo would bring back, the next last.
    earlier: Vec<Study>,
    undone: Vec<Study>,
    /// When the review's findings so far are to be saved.
    save_at: Option<Duration>,

    pub near: Side,
    pub entry: MoveEntry,
    input: Input,
    animation: Animation<PlayOn>,
    /// Whether the game is playing through its moves by itself.
    pub playing: bool,
    /// The moves that it is to play, the next last. With none it plays to the end of the line.
    to_play: Vec<NodeId>,

    pub tab: StudyTab,
    /// The position that the engine's lines are for, and whether the first of them have come.
    lines_of: Option<(NodeId, bool)>,
    pub lines: Vec<Line>,
    /// How the position ends with best play, where the tables and the draw rules settle that.
    pub proven: Option<Outlook>,
    pub review: Review,
    pub retry: Option<Retry>,
    pub explorer: Explorer,
    pub pen: Pen,
    /// The position that the engine is checking as an exercise.
    checking: Option<NodeId>,
}

impl StudyController {
    fn new(game: &PdnGame, fixed: bool, near: Side, tab: StudyTab) -> Self {
        let mut review = Review::default();
        let study = open(game, fixed, &mut review);
        Self {
            tab: if study.position().draughts().is_some() { tab } else { StudyTab::Moves },
            entry: MoveEntry::new(study.position(), false),
            study,
            filed: None,
            own_side: None,
            earlier: Vec::new(),
            undone: Vec::new(),
            save_at: None,
            near,
            input: Input::default(),
            animation: Animation::default(),
            playing: false,
            to_play: Vec::new(),
            lines_of: None,
            lines: Vec::new(),
            proven: None,
            review,
            retry: None,
            explorer: Explorer::default(),
            pen: Pen::default(),
            checking: None,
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
        let mut controller = Self::new(&game, is_record, near, tab);
        controller.own_side = summary.facts.side_played_by(viewer);
        controller.filed = Some(summary);
        if controller.tab == StudyTab::Review {
            controller.review.toggle(env);
        }
        controller
    }

    /// The analysis board, as it was left.
    pub fn of_analysis(left: Option<PdnGame>, env: &Env) -> Self {
        let start = Position::start(env.settings.variant.draughts().unwrap_or_default());
        let game = left.unwrap_or_else(|| PdnGame::from(&Game::new(start)));
        let mut controller =
            Self::new(&game, false, game.variant().first_mover(), StudyTab::Engine);
        let end = controller.study.tree().line(Tree::ROOT).last();
        controller.go_to(end.unwrap_or(Tree::ROOT), env.settings);
        controller.animation.skip();
        controller
    }

    /// The analysis board, with a new position in place of what was left on it.
    pub fn of_position(start: Position, near: Side, left: Option<PdnGame>, env: &mut Env) -> Self {
        let game = PdnGame::from(&Game::new(start));
        let mut controller = Self::new(&game, false, near, StudyTab::Engine);
        controller.save_now(env);
        let Some(left) = left.filter(|left| !left.items().is_empty()) else { return controller };
        // Moves alone are soon played again. Comments, variations and names are somebody's work.
        let is_work = left.items().iter().any(|item| !matches!(item, Item::Move(_)))
            || left.tag(tags::player(Side::White)).is_some();
        if is_work && add_to_history(left.clone(), "", env) {
            env.toast(Toast::BoardFiled);
        } else {
            controller.earlier.push(Study::new(left, false));
            env.toast(Toast::BoardReplaced);
        }
        controller
    }

    /// Goes to where the main line first has this position.
    pub fn find(&mut self, position: &Position, env: &Env) {
        let tree = self.study.tree();
        let found = tree.line(Tree::ROOT).find(|&at| tree[at].position == *position);
        if let Some(at) = found.filter(|_| self.study.position() != position) {
            self.go_to(at, env.settings);
            self.animation.skip();
        }
    }

    pub fn is_animating(&self) -> bool {
        self.animation.is_running()
    }

    /// Deeper lines do not count, since they go on coming for a long time.
    pub fn is_thinking(&self) -> bool {
        self.review.is_searching()
            || self.checking.is_some()
            || self.tab == StudyTab::Openings && self.explorer.games.is_none()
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
        (self.lines_of, self.checking) = (None, None);
        self.explorer.forget();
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
            Finding::Judged(index, judged) => {
                self.save_soon(env);
                if self.review.add(index, judged) {
                    self.keep_own_mistakes(env);
                }
            }
            Finding::Checked(checked) => self.finish_check(checked, env),
            Finding::Tried { good } => self.finish_try(good, env),
        }
        self.advance(env);
    }

    pub fn on_continuations(&mut self, filter: &Filter, found: Continuations, env: &mut Env) {
        self.explorer.receive(filter, found);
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
        if self.tab == StudyTab::Openings {
            self.explorer.look_at(self.study.position(), env);
        }
        // The check of an exercise is for the position in view, and uses the lines' lane.
        if self.checking.take_if(|at| *at != self.study.at).is_some() {
            env.request(Request::StopSearch(Lane::Analysis));
            env.request(Request::HideToast);
        }
        let wants_lines = self.tab == StudyTab::Engine && self.checking.is_none();
        let wanted = wants_lines.then_some(self.study.at);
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
        self.to_play.clear();
        self.input.clear_notice();
    }
}

/// The review is kept apart from the game while it is open.
fn open(game: &PdnGame, fixed: bool, review: &mut Review) -> Study {
    let (game, judged) = crate::study::review::pdn::extract(game);
    let study = Study::new(game, fixed);
    review.load(study.tree(), judged);
    study
}

/// Files a game, with today's date if it has none. Returns false if it is too long.
pub fn add_to_history(mut game: PdnGame, collection: &str, env: &mut Env) -> bool {
    if tags::text(&game, "Date").is_empty() {
        tags::set_text(&mut game, "Date", &env.time.local.format("%Y.%m.%d").to_string());
    }
    let fits = game.to_stored().len() <= crate::study::LONGEST_PDN;
    if fits {
        let (game, collection) = (Box::new(game), collection.into());
        env.save(Change::AddGame { game, collection, at: env.time.local.timestamp() });
    }
    fits
}
