//! Going from move to move, and showing it.

use super::StudyScreen;
use crate::screens::board::{self, Hop};
use crate::screens::context::Context;
use shashka_core::play::{Lineup, MoveEntry};
use shashka_core::study::{NodeId, Tree};
use shashka_rules::any::Route;
use shashka_ui::Step;
use std::time::Duration;

/// When the game plays by itself, each move stays for this long, and each letter of its comment.
const LOOK: Duration = Duration::from_millis(900);
const READING: Duration = Duration::from_millis(45);
const MOST_READ: usize = 200;

pub enum Beat {
    Hop(Hop),
    Pause(Duration),
    PlayOn,
}

impl StudyScreen {
    /// Plays the beats up to the next wait.
    pub(super) fn advance(&mut self, context: &mut Context) {
        self.entry.refresh();
        context.searches.list_moves_for(&self.entry);
        while !self.timeline.is_waiting() {
            self.hop = None;
            match self.timeline.next_beat() {
                Some(Beat::Hop(hop)) => {
                    context.play(hop.cue());
                    self.timeline.wait(hop.lasts);
                    (self.glide, self.hop) = (hop.glide, Some(hop));
                }
                Some(Beat::Pause(time)) => self.timeline.wait(time),
                Some(Beat::PlayOn) => self.play_on(context),
                None => break,
            }
        }
        self.consult(context);
        self.draw(context);
    }

    pub(super) fn interrupt(&mut self) {
        self.timeline.skip();
        self.glide = if self.hop.take().is_some() { Duration::ZERO } else { board::MOVE };
        self.playing = false;
    }

    pub(super) fn step(&mut self, context: &Context, step: Step) {
        let (tree, at) = (self.study.tree(), self.study.at);
        let siblings = tree[at].parent.map_or(&[][..], |parent| &tree[parent].children);
        let beside = |by| {
            let place = siblings.iter().position(|&it| it == at)?;
            siblings.get(place.checked_add_signed(by)?).copied()
        };
        let target = match step {
            Step::First => Some(Tree::ROOT),
            Step::Back => tree[at].parent,
            Step::Forward => tree.next(at),
            Step::Last => tree.line(at).last(),
            Step::Up => beside(-1),
            Step::Down => beside(1),
        };
        target.into_iter().for_each(|target| self.go_to(context, target));
    }

    pub(super) fn go_to(&mut self, context: &Context, target: NodeId) {
        let (tree, at) = (self.study.tree(), self.study.at);
        let route = self.route_to(target).filter(|_| tree[target].parent == Some(at));
        if tree[at].parent != Some(target) {
            self.glide = Duration::ZERO;
        }
        self.entry.cancel();
        route.inspect(|route| self.show_move(context, route, false));
        (self.study.at, self.retry) = (target, None);
        self.entry = MoveEntry::new(self.study.position(), false);
    }

    /// From the position on the board, and from the hops that are already entered.
    pub(super) fn show_move(&mut self, context: &Context, route: &Route, dropped: bool) {
        let lineup = self.lineup();
        let landings = lineup.landings(route).skip(self.entry.hops().len());
        self.timeline.add(landings.map(|it| Beat::Hop(Hop::quick(it, dropped, &context.settings))));
    }

    pub(super) fn toggle_playing(&mut self, context: &mut Context) {
        let wanted = !self.playing;
        self.act(context, |screen, context| {
            if wanted && screen.study.tree().next(screen.study.at).is_none() {
                screen.go_to(context, Tree::ROOT);
                screen.timeline.add([Beat::Pause(LOOK)]);
            }
            screen.playing = wanted;
            screen.timeline.add(wanted.then_some(Beat::PlayOn));
        });
    }

    /// The move that leads there.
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

    fn play_on(&mut self, context: &Context) {
        self.step(context, Step::Forward);
        let (tree, at) = (self.study.tree(), self.study.at);
        self.playing = tree.next(at).is_some();
        if self.playing {
            let letters =
                shashka_core::study::readable(&tree[at].comment()).chars().take(MOST_READ).count();
            self.timeline.add([Beat::Pause(LOOK + READING * letters as u32), Beat::PlayOn]);
        }
    }
}
