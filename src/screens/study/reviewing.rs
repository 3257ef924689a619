//! Finding the mistakes of the main line, and trying them again.

use super::StudyScreen;
use crate::screens::context::Context;
use shashka_core::play::MoveEntry;
use shashka_core::search::{Job, Lane};
use shashka_core::study::{Judged, NodeId, Task, Tree};
use shashka_rules::any::{Move, Route};
use shashka_synth::Cue;
use shashka_ui::{ReviewState, StudyTab};

/// Longer than any game that people have played.
const MOST_PLIES: usize = 1000;

#[derive(Default)]
pub struct Review {
    /// The main line, and what is known of its first moves.
    pub line: Vec<NodeId>,
    pub judged: Vec<Judged>,
    begun: bool,
    wanted: bool,
    asked: bool,
}

impl Review {
    pub fn state(&self) -> ReviewState {
        match (self.begun, self.wanted) {
            (false, _) => ReviewState::NotBegun,
            _ if self.judged.len() == self.line.len() => ReviewState::Done,
            (_, true) => ReviewState::Running,
            (_, false) => ReviewState::Stopped,
        }
    }

    pub fn is_asked(&self) -> bool {
        self.asked
    }

    pub fn of(&self, node: NodeId) -> Option<&Judged> {
        self.judged.get(self.line.iter().position(|&it| it == node)?)
    }

    pub fn slips(&self) -> impl Iterator<Item = (usize, NodeId, &Judged)> + Clone {
        let all = self.line.iter().zip(&self.judged).enumerate();
        all.filter(|it| it.1.1.mark.is_some()).map(|(place, (&node, judged))| (place, node, judged))
    }

    pub fn toggle(&mut self, context: &mut Context, tree: &Tree) {
        (self.begun, self.wanted) = (true, !self.wanted);
        self.suspend(context);
        self.follow(context, tree);
    }

    /// Keeps what is still true of a main line that may have changed.
    pub fn follow(&mut self, context: &mut Context, tree: &Tree) {
        let line: Vec<NodeId> = tree.line(Tree::ROOT).take(MOST_PLIES).collect();
        if self.begun && line != self.line {
            self.judged
                .truncate(line.iter().zip(&self.line).take_while(|(new, old)| new == old).count());
            (self.begun, self.line) = (!line.is_empty(), line);
            self.suspend(context);
        }
    }

    pub fn suspend(&mut self, context: &mut Context) {
        context.searches.stop(Lane::Review);
        self.asked = false;
    }

    pub fn ask(&mut self, context: &mut Context, tree: &Tree) {
        self.wanted &= self.judged.len() < self.line.len();
        if self.wanted && !self.asked {
            let (done, left) = self.line.split_at(self.judged.len());
            let step = |&at: &NodeId| {
                Some((tree[at].played.and_then(|it| it.draughts()), *tree[at].position.draughts()?))
            };
            let so_far = tree.draughts(done.last().copied().unwrap_or(Tree::ROOT));
            if let Some((game, steps)) = so_far.zip(left.iter().map(step).collect()) {
                context.searches.start(Job::Study(Task::Review(game, steps)));
                self.asked = true;
            }
        }
    }

    pub fn add(&mut self, judged: Judged) {
        self.judged.push(judged);
        self.asked = self.judged.len() < self.line.len();
    }
}

/// Another try at the move that led to `mistake`.
pub struct Retry {
    pub mistake: NodeId,
    pub stage: Stage,
}

pub enum Stage {
    Asking,
    Judging(Route),
    Wrong(Route),
    Right,
}

impl Retry {
    pub fn is_asked(&self) -> bool {
        matches!(self.stage, Stage::Judging(_))
    }

    pub fn unasked(self) -> Self {
        if self.is_asked() { Self { stage: Stage::Asking, ..self } } else { self }
    }
}

impl StudyScreen {
    pub(super) fn start_review(&mut self, context: &mut Context) {
        self.review.toggle(context, self.study.tree());
    }

    /// After the last comes the first.
    pub(super) fn next_slip(&mut self, context: &Context) {
        let (tree, line) = (self.study.tree(), &self.review.line);
        let from = self.retry.as_ref().map_or(self.study.at, |retry| retry.mistake);
        // In a variation, the place is that of the move that it replaces.
        let replaced = |&at: &NodeId| tree.next(tree[tree.fork(at)?].parent?);
        let place = std::iter::successors(Some(from), replaced)
            .find_map(|at| line.iter().position(|&it| it == at));
        let later = self.review.slips().find(|it| Some(it.0) > place);
        let next = later.or(self.review.slips().next()).map(|it| it.1);
        next.into_iter().for_each(|node| self.go_to(context, node));
    }

    /// To that part of the main line.
    pub(super) fn seek(&mut self, context: &Context, part: f32) {
        let plies = (part.clamp(0.0, 1.0) * self.review.line.len() as f32).round() as usize;
        let target = plies.checked_sub(1).and_then(|place| self.review.line.get(place));
        self.go_to(context, target.copied().unwrap_or(Tree::ROOT));
    }

    /// It becomes a variation.
    pub(super) fn show_better(&mut self, context: &mut Context) {
        let mistake = self.retry.as_ref().map_or(self.study.at, |retry| retry.mistake);
        let widen = |judged: &Judged| judged.better.iter().map(|&it| it.into()).collect();
        let better: Option<Vec<Move>> = self.review.of(mistake).map(widen);
        if let Some((before, better)) = self.study.tree()[mistake].parent.zip(better) {
            self.go_to(context, before);
            self.play_line(context, &better);
        }
    }

    pub(super) fn try_again(&mut self, context: &Context) {
        let mistake = self.study.at;
        if let Some(before) = self.study.tree()[mistake].parent {
            self.go_to(context, before);
            (self.retry, self.tab) =
                (Some(Retry { mistake, stage: Stage::Asking }), StudyTab::Review);
        }
    }

    /// False if no try is wanted.
    pub(super) fn try_move(&mut self, context: &mut Context, route: &Route) -> bool {
        let Some(retry) = self.retry.as_mut().filter(|it| !matches!(it.stage, Stage::Right)) else {
            return false;
        };
        let tried = self.study.tree().draughts(self.study.at).zip(route.as_move().draughts());
        let Some((game, tried)) = tried else { return false };
        retry.stage = Stage::Judging(route.clone());
        context.searches.start(Job::Study(Task::Try(game, tried)));
        self.entry = MoveEntry::new(self.study.position(), false);
        true
    }

    pub(super) fn hear_verdict(&mut self, context: &mut Context, good: bool) {
        let Some(Retry { mistake, stage: Stage::Judging(route) }) =
            self.retry.take_if(|it| it.is_asked())
        else {
            return;
        };
        if good {
            self.keep(context, &[*route.as_move()]);
        }
        context.play(if good { Cue::Right } else { Cue::Wrong });
        self.retry =
            Some(Retry { mistake, stage: if good { Stage::Right } else { Stage::Wrong(route) } });
    }
}
