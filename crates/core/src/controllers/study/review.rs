//! Having the engine go through the main line for mistakes.

use crate::controllers::request::{Env, Request};
use crate::search::{Job, Lane};
use crate::study::review::{self, GOOD_ENOUGH, MOST_PLIES};
use crate::study::{Depth, Judged, NodeId, Task, Tree};
use shashka_rules::any::{Move, Position, Side};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewState {
    NotBegun,
    Running,
    Stopped,
    Done,
}

/// A move of the main line: its index, the position before it, and the move.
type Place = (usize, Position, Move);

#[derive(Default)]
pub struct Review {
    /// The main line.
    pub line: Vec<NodeId>,
    pub depth: Depth,
    /// The side whose mistakes alone are shown.
    pub only: Option<Side>,
    /// A set-up in the line has no place.
    places: Vec<Option<Place>>,
    /// This outlasts edits, so that undoing a deletion brings the review back too.
    known: HashMap<Place, Judged>,
    was_asked: bool,
    wanted: bool,
    searching: bool,
}

impl Review {
    pub fn state(&self) -> ReviewState {
        let is_begun =
            self.was_asked && !self.line.is_empty() || self.judged().any(|it| it.is_some());
        match (self.is_complete(), self.wanted) {
            (false, true) => ReviewState::Running,
            _ if !is_begun => ReviewState::NotBegun,
            (true, _) => ReviewState::Done,
            (false, false) => ReviewState::Stopped,
        }
    }

    /// What is known of each step of the line.
    pub fn judged(&self) -> impl Iterator<Item = Option<&Judged>> + Clone {
        self.places.iter().map(|place| self.known.get(place.as_ref()?))
    }

    /// How much of the line has been judged to the depth that is wanted, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let done = (0..self.line.len()).filter(|&index| !self.is_wanted(index)).count();
        done as f32 / self.line.len().max(1) as f32
    }

    pub fn of(&self, node: NodeId) -> Option<&Judged> {
        self.judged().nth(self.line.iter().position(|&it| it == node)?)?
    }

    /// The judged moves of one side, each with its index in the line.
    pub fn moves_of(&self, side: Side) -> impl Iterator<Item = (usize, NodeId, &Judged)> + Clone {
        self.moves().filter(move |it| self.mover(it.0) == Some(side))
    }

    /// The mistakes that are shown, each with its index in the line.
    pub fn mistakes(&self) -> impl Iterator<Item = (usize, NodeId, &Judged)> + Clone {
        let is_shown = |index| self.only.is_none_or(|side| self.mover(index) == Some(side));
        self.moves().filter(move |it| it.2.mark.is_some() && is_shown(it.0))
    }

    pub fn accuracy(&self, side: Side) -> Option<u8> {
        review::accuracy(self.moves_of(side).map(|it| it.2))
    }

    /// The move that gave up the most. In a game that slid away slowly, it may have no mark.
    pub fn turning_point(&self) -> Option<NodeId> {
        let slips = self.moves().filter(|it| it.2.loss() >= GOOD_ENOUGH);
        slips.max_by(|one, other| one.2.loss().total_cmp(&other.2.loss())).map(|it| it.1)
    }

    /// The position at this part of the line, from 0 to 1.
    pub(super) fn node_at(&self, part: f32) -> NodeId {
        let plies = (part.clamp(0.0, 1.0) * self.line.len() as f32).round() as usize;
        self.line[..plies].last().copied().unwrap_or(Tree::ROOT)
    }

    pub(super) fn is_searching(&self) -> bool {
        self.searching
    }

    /// Takes in the review that came with a game.
    pub(super) fn load(&mut self, tree: &Tree, judged: Vec<Option<Judged>>) {
        for (place, judged) in places(tree).into_iter().zip(judged) {
            self.known.extend(place.zip(judged));
        }
        (self.line, self.places) = (main_line(tree), places(tree));
        self.depth = self.moves().map(|it| it.2.depth).max().unwrap_or_default();
    }

    pub(super) fn toggle(&mut self, env: &mut Env) {
        (self.was_asked, self.wanted) = (true, !self.wanted);
        self.suspend(env);
    }

    pub(super) fn deepen(&mut self, env: &mut Env) {
        (self.depth, self.wanted) = (Depth::Deep, true);
        self.suspend(env);
    }

    /// Follows a main line that may have changed.
    pub(super) fn follow(&mut self, tree: &Tree, env: &mut Env) {
        self.line = main_line(tree);
        if std::mem::replace(&mut self.places, places(tree)) != self.places {
            self.suspend(env);
        }
    }

    pub(super) fn suspend(&mut self, env: &mut Env) {
        env.request(Request::StopSearch(Lane::Review));
        self.searching = false;
    }

    /// Asks the engine for the moves that are not yet judged, if they are wanted.
    pub(super) fn search(&mut self, tree: &Tree, env: &mut Env) {
        if !self.wanted || self.searching {
            return;
        }
        let step = |(index, &at)| tree.step(at, self.is_wanted(index));
        let steps = self.line.iter().enumerate().map(step).collect::<Option<Vec<_>>>();
        let task = tree[Tree::ROOT].position.draughts().zip(steps).filter(|_| !self.is_complete());
        (self.wanted, self.searching) = (task.is_some(), task.is_some());
        if let Some((&start, steps)) = task {
            env.request(Request::Search(Job::Study(Task::Review(start, steps, self.depth))));
        }
    }

    /// Returns whether that was the last move.
    pub(super) fn add(&mut self, index: usize, judged: Judged) -> bool {
        self.known.extend(self.places.get(index).copied().flatten().zip(Some(judged)));
        self.searching = !self.is_complete();
        self.wanted = self.searching;
        !self.searching
    }

    fn moves(&self) -> impl Iterator<Item = (usize, NodeId, &Judged)> + Clone {
        let all = self.line.iter().zip(self.judged()).enumerate();
        all.filter_map(|(index, (&node, judged))| Some((index, node, judged?)))
    }

    fn mover(&self, index: usize) -> Option<Side> {
        self.places[index].map(|(_, before, _)| before.turn())
    }

    fn is_wanted(&self, index: usize) -> bool {
        let lacks = |place| self.known.get(&place).is_none_or(|judged| judged.depth < self.depth);
        self.places[index].is_some_and(lacks)
    }

    fn is_complete(&self) -> bool {
        !(0..self.line.len()).any(|index| self.is_wanted(index))
    }
}

fn main_line(tree: &Tree) -> Vec<NodeId> {
    tree.line(Tree::ROOT).take(MOST_PLIES).collect()
}

fn places(tree: &Tree) -> Vec<Option<Place>> {
    let place = |(index, at): (usize, NodeId)| {
        Some((index, tree[tree[at].parent?].position, tree[at].played?))
    };
    main_line(tree).into_iter().enumerate().map(place).collect()
}
