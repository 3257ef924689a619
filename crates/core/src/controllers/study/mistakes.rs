//! Going from mistake to mistake, and trying each again.

use super::{StudyController, StudyTab};
use crate::controllers::request::{Env, Request};
use crate::play::MoveEntry;
use crate::problem::Problem;
use crate::search::Job;
use crate::settings::Settings;
use crate::study::{Judged, NodeId, Task, review, solution};
use crate::texts::Language;
use shashka_rules::any::{Move, Route};
use shashka_synth::Cue;

/// Another try at the move that led to `mistake`.
pub struct Retry {
    pub mistake: NodeId,
    pub stage: RetryStage,
}

pub enum RetryStage {
    Asking,
    Judging(Route),
    Wrong(Route),
    Right,
}

impl Retry {
    pub(super) fn is_being_judged(&self) -> bool {
        matches!(self.stage, RetryStage::Judging(_))
    }
}

impl StudyController {
    /// After the last mistake comes the first.
    pub(super) fn next_mistake(&mut self, settings: &Settings) {
        let (tree, line) = (self.study.tree(), &self.review.line);
        // A move in a variation counts as the move that the variation replaces.
        let replaced = |&at: &NodeId| tree.next(tree[tree.fork(at)?].parent?);
        let here = std::iter::successors(Some(self.mistake_in_view()), replaced)
            .find_map(|at| line.iter().position(|&it| it == at));
        let later = self.review.mistakes().find(|it| Some(it.0) > here);
        let next = later.or(self.review.mistakes().next()).map(|it| it.1);
        if let Some(node) = next {
            self.go_to(node, settings);
        }
    }

    /// The better line becomes a variation.
    pub(super) fn show_better(&mut self, env: &mut Env) {
        let mistake = self.mistake_in_view();
        if let Some((before, judged)) =
            self.study.tree()[mistake].parent.zip(self.review.of(mistake))
        {
            let better: Vec<Move> = judged.better.iter().map(|&it| it.into()).collect();
            self.go_to(before, env.settings);
            self.play_line(&better, env);
        }
    }

    /// The refutation becomes a variation, and is played out.
    pub(super) fn show_refutation(&mut self, env: &mut Env) {
        let Some(judged) = self.review.of(self.study.at) else { return };
        let line: Vec<Move> = judged.refutation.iter().map(|&it| it.into()).collect();
        if !line.is_empty() && self.edit(|study| study.play_all(&line), env) {
            let mut path: Vec<NodeId> =
                self.study.tree().back_from(self.study.at).take(line.len() + 1).collect();
            self.go_to(path.pop().unwrap_or(self.study.at), env.settings);
            self.to_play = path;
            self.start_playing(env.settings);
        }
    }

    /// Says what was wrong with the move in view, if the review has marked it.
    pub fn explanation(&self, language: &Language) -> Option<String> {
        let (tree, at) = (self.study.tree(), self.study.at);
        let judged = self.review.of(at).filter(|judged| judged.mark.is_some())?;
        let (before, played) = (tree[tree[at].parent?].position, tree[at].played?.draughts()?);
        Some(review::explain(before.draughts()?, &played, judged, language))
    }

    pub(super) fn keep_own_mistakes(&self, env: &mut Env) {
        let (Some(side), tree) = (self.own_side, self.study.tree()) else { return };
        let problem = |(_, at, judged): (usize, NodeId, &Judged)| {
            let start = *tree[tree[at].parent?].position.draughts()?;
            let solution = solution(&shashka_rules::Game::new(start), &judged.better);
            judged.mark.and(Some(Problem { game: None, start, solution }))
        };
        env.request(Request::KeepMistakes(
            self.review.moves_of(side).filter_map(problem).collect(),
        ));
    }

    pub(super) fn try_again(&mut self, settings: &Settings) {
        let mistake = self.study.at;
        if let Some(before) = self.study.tree()[mistake].parent {
            self.go_to(before, settings);
            self.retry = Some(Retry { mistake, stage: RetryStage::Asking });
            self.tab = StudyTab::Review;
        }
    }

    /// Has the engine judge a move. Returns false if no try is wanted.
    pub(super) fn begin_try(&mut self, route: &Route, env: &mut Env) -> bool {
        let retry = self.retry.as_mut().filter(|it| !matches!(it.stage, RetryStage::Right));
        let tried = self.study.tree().draughts(self.study.at).zip(route.as_move().draughts());
        let Some((retry, (game, tried))) = retry.zip(tried) else { return false };
        retry.stage = RetryStage::Judging(route.clone());
        env.request(Request::Search(Job::Study(Task::Try(game, tried))));
        self.entry = MoveEntry::new(self.study.position(), false);
        true
    }

    pub(super) fn finish_try(&mut self, good: bool, env: &mut Env) {
        let Some(Retry { mistake, stage: RetryStage::Judging(route) }) =
            self.retry.take_if(|retry| retry.is_being_judged())
        else {
            return;
        };
        if good {
            self.keep(&[*route.as_move()], env);
        }
        env.sound(if good { Cue::Right } else { Cue::Wrong });
        let stage = if good { RetryStage::Right } else { RetryStage::Wrong(route) };
        self.retry = Some(Retry { mistake, stage });
    }

    fn mistake_in_view(&self) -> NodeId {
        self.retry.as_ref().map_or(self.study.at, |retry| retry.mistake)
    }
}
