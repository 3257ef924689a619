//! Having the engine go through the main line for mistakes.

use crate::controllers::request::{Env, Request};
use crate::search::{Job, Lane};
use crate::study::{Judged, NodeId, Task, Tree};

/// No game that people have played is this long.
const MOST_PLIES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewState {
    NotBegun,
    Running,
    Stopped,
    Done,
}

#[derive(Default)]
pub struct Review {
    /// The main line.
    pub line: Vec<NodeId>,
    /// What is known of the line's first moves.
    pub judged: Vec<Judged>,
    begun: bool,
    wanted: bool,
    searching: bool,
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

    pub fn of(&self, node: NodeId) -> Option<&Judged> {
        self.judged.get(self.line.iter().position(|&it| it == node)?)
    }

    /// Each mistake comes with its index in the line.
    pub fn mistakes(&self) -> impl Iterator<Item = (usize, NodeId, &Judged)> + Clone {
        let all = self.line.iter().zip(&self.judged).enumerate();
        all.map(|(index, (&node, judged))| (index, node, judged)).filter(|it| it.2.mark.is_some())
    }

    /// The position at this part of the line, from 0 to 1.
    pub(super) fn node_at(&self, part: f32) -> NodeId {
        let plies = (part.clamp(0.0, 1.0) * self.line.len() as f32).round() as usize;
        self.line[..plies].last().copied().unwrap_or(Tree::ROOT)
    }

    pub(super) fn is_searching(&self) -> bool {
        self.searching
    }

    pub(super) fn toggle(&mut self, tree: &Tree, env: &mut Env) {
        self.begun = true;
        self.wanted = !self.wanted;
        self.suspend(env);
        self.follow(tree, env);
    }

    /// Keeps what is still true of a main line that may have changed.
    pub(super) fn follow(&mut self, tree: &Tree, env: &mut Env) {
        let line: Vec<NodeId> = tree.line(Tree::ROOT).take(MOST_PLIES).collect();
        if self.begun && line != self.line {
            let unchanged = line.iter().zip(&self.line).take_while(|(new, old)| new == old).count();
            self.judged.truncate(unchanged);
            self.begun = !line.is_empty();
            self.line = line;
            self.suspend(env);
        }
    }

    pub(super) fn suspend(&mut self, env: &mut Env) {
        env.request(Request::StopSearch(Lane::Review));
        self.searching = false;
    }

    /// Asks the engine for the moves that are not yet judged, if they are wanted.
    pub(super) fn search(&mut self, tree: &Tree, env: &mut Env) {
        self.wanted &= self.judged.len() < self.line.len();
        if !self.wanted || self.searching {
            return;
        }
        let (done, left) = self.line.split_at(self.judged.len());
        let step = |&at: &NodeId| {
            Some((tree[at].played.and_then(|it| it.draughts()), *tree[at].position.draughts()?))
        };
        let so_far = tree.draughts(done.last().copied().unwrap_or(Tree::ROOT));
        if let Some((game, steps)) = so_far.zip(left.iter().map(step).collect()) {
            env.request(Request::Search(Job::Study(Task::Review(game, steps))));
            self.searching = true;
        }
    }

    pub(super) fn add(&mut self, judged: Judged) {
        self.judged.push(judged);
        self.searching = self.judged.len() < self.line.len();
    }
}
