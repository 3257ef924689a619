//! Going from move to move, and showing it.

use super::StudyController;
use crate::board::{Beat, Hop};
use crate::play::{Lineup, MoveEntry};
use crate::settings::Settings;
use crate::study::{NodeId, Tree, readable};
use shashka_rules::any::Route;
use std::ops::RangeBounds;
use std::time::Duration;

/// When the game plays by itself, each move stays in view for this long.
const LOOK: Duration = Duration::from_millis(900);
/// Each letter of the move's comment adds this much, up to a limit.
const READING: Duration = Duration::from_millis(45);
const MOST_READ: usize = 200;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    First,
    Back,
    Forward,
    Last,
    /// Up and down go between the variations of one move.
    Up,
    Down,
}

/// The beat on which a game that plays by itself makes its next move.
pub struct PlayOn;

impl StudyController {
    pub(super) fn step(&mut self, step: Step, settings: &Settings) {
        let (tree, at) = (self.study.tree(), self.study.at);
        let siblings = tree[at].parent.map_or(&[][..], |parent| &tree[parent].children);
        let beside = |by| {
            let index = siblings.iter().position(|&it| it == at)?;
            siblings.get(index.checked_add_signed(by)?).copied()
        };
        let target = match step {
            Step::First => Some(Tree::ROOT),
            Step::Back => tree[at].parent,
            Step::Forward => tree.next(at),
            Step::Last => tree.line(at).last(),
            Step::Up => beside(-1),
            Step::Down => beside(1),
        };
        if let Some(target) = target {
            self.go_to(target, settings);
        }
    }

    pub(super) fn go_to(&mut self, target: NodeId, settings: &Settings) {
        let (tree, at) = (self.study.tree(), self.study.at);
        let route = self.route_to(target).filter(|_| tree[target].parent == Some(at));
        if tree[at].parent != Some(target) {
            self.animation.glide = Duration::ZERO;
        }
        if let Some(route) = route {
            self.show_hops(&route, .., false, settings);
        }
        self.study.at = target;
        self.retry = None;
        self.pen.from = None;
        self.entry = MoveEntry::new(self.study.position(), false);
    }

    /// Animates some hops of a move from the position on the board.
    pub(super) fn show_hops(
        &mut self,
        route: &Route,
        hops: impl RangeBounds<usize>,
        dropped: bool,
        settings: &Settings,
    ) {
        let lineup = self.lineup();
        for (_, landing) in lineup.landings(route).enumerate().filter(|it| hops.contains(&it.0)) {
            // The sound comes first, so that it is heard even when the player steps on at once.
            let hop = Hop::quick(landing, dropped, settings);
            self.animation.add([Beat::Sound(hop.cue()), Beat::Hop(hop)]);
        }
    }

    pub(super) fn start_playing(&mut self, settings: &Settings) {
        if self.study.tree().next(self.study.at).is_none() {
            self.go_to(Tree::ROOT, settings);
            self.animation.add([Beat::Pause(LOOK)]);
        }
        self.playing = true;
        self.animation.add([Beat::Custom(PlayOn)]);
    }

    pub(super) fn play_on(&mut self, settings: &Settings) {
        let chosen = self.to_play.pop();
        match chosen {
            Some(next) => self.go_to(next, settings),
            None => self.step(Step::Forward, settings),
        }
        let (tree, at) = (self.study.tree(), self.study.at);
        self.playing =
            if chosen.is_some() { !self.to_play.is_empty() } else { tree.next(at).is_some() };
        if self.playing {
            let letters = readable(&tree[at].comment()).chars().take(MOST_READ).count();
            self.animation
                .add([Beat::Pause(LOOK + READING * letters as u32), Beat::Custom(PlayOn)]);
        }
    }

    /// The move that leads to this node.
    pub(super) fn route_to(&self, at: NodeId) -> Option<Route> {
        let tree = self.study.tree();
        tree[tree[at].parent?].position.route(&tree[at].played?).ok()
    }

    pub(super) fn lineup(&self) -> Lineup {
        let game = self.study.tree().game(self.study.at);
        let routes: Vec<Route> =
            game.history().filter_map(|(at, played)| at.route(played).ok()).collect();
        Lineup::after(game.start(), &routes)
    }
}
