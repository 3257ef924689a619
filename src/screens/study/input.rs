//! Pointer and keyboard on the board. Either side may move.

use super::{Beat, StudyScreen};
use crate::screens::board::Hop;
use crate::screens::context::Context;
use shashka_core::play::{MoveEntry, Tap};
use shashka_rules::any::{Move, Route};
use shashka_ui::Study;
use slint::ComponentHandle;

impl StudyScreen {
    /// True if the press took hold of a piece.
    pub(super) fn press(&mut self, context: &mut Context, point: (f32, f32)) -> bool {
        let touched = self.layout.touched_in(point, &self.entry);
        self.act(context, |screen, context| {
            screen.cursor = None;
            screen.pressed_again = touched == screen.entry.current();
            if let Some(square) = touched.filter(|_| !screen.pressed_again) {
                screen.enter(context, false, |entry| entry.tap(square));
            }
            touched.is_some() && touched == screen.entry.current()
        })
    }

    pub(super) fn release(&mut self, context: &mut Context, point: (f32, f32), dragged: bool) {
        let stops = self.pressed_again && self.entry.stop().is_some();
        let touch = if dragged { MoveEntry::drop_on } else { MoveEntry::tap };
        if let Some(square) =
            self.layout.touched_in(point, &self.entry).filter(|_| dragged || stops)
        {
            self.act(context, |screen, context| {
                screen.enter(context, dragged, |it| touch(it, square))
            });
        }
    }

    pub(super) fn move_cursor(&mut self, context: &mut Context, right: i32, down: i32) {
        self.cursor = self.layout.cursor(self.cursor, right, down, &self.entry);
        self.draw(context);
    }

    pub(super) fn hide_cursor(&mut self, context: &mut Context) {
        self.cursor = None;
        self.draw(context);
    }

    pub(super) fn press_enter(&mut self, context: &mut Context) {
        match self.cursor {
            Some(square) => {
                self.act(context, |it, context| it.enter(context, false, |it| it.tap(square)))
            }
            None => self.move_cursor(context, 0, 0),
        }
    }

    /// Drops a half-entered move, the cursor or another try at a mistake. False if there is none.
    pub fn back(&mut self, context: &mut Context) -> bool {
        self.act(context, |it, _| {
            it.entry.cancel() || it.cursor.take().is_some() || it.retry.take().is_some()
        })
    }

    /// Plays the first, and adds the rest behind it.
    pub(super) fn play_line(&mut self, context: &mut Context, line: &[Move]) {
        self.entry.cancel();
        if let Some(route) = line.first().and_then(|first| self.study.position().route(first).ok())
        {
            self.show_move(context, &route, false);
            self.keep(context, line);
        }
    }

    pub(super) fn keep(&mut self, context: &mut Context, line: &[Move]) {
        self.retry = None;
        if !self.edit(context, |study| study.play(line)) {
            self.timeline.skip();
        }
    }

    fn enter(
        &mut self,
        context: &mut Context,
        dropped: bool,
        touch: impl FnOnce(&mut MoveEntry) -> Tap,
    ) {
        if self.retry.as_ref().is_some_and(super::Retry::is_asked) {
            return;
        }
        match touch(&mut self.entry) {
            Tap::Noted => {}
            Tap::Refused(refusal) => {
                let study = context.ui.global::<Study>();
                study.set_pulse(study.get_pulse().wrapping_add(1));
                self.refusal = Some(refusal);
            }
            Tap::Hopped => {
                let (lineup, made) = (self.lineup(), self.entry.hops().len());
                let landing = self
                    .entry
                    .open_routes()
                    .next()
                    .and_then(|it| lineup.landings(it).nth(made - 1));
                self.timeline
                    .add(landing.map(|it| Beat::Hop(Hop::quick(it, dropped, &context.settings))));
            }
            Tap::Completed(route) => self.complete(context, route, dropped),
        }
    }

    fn complete(&mut self, context: &mut Context, route: Route, dropped: bool) {
        self.show_move(context, &route, dropped);
        if !self.try_move(context, &route) {
            self.keep(context, &[*route.as_move()]);
        }
    }
}
