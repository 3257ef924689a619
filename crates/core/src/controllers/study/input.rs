//! Entering moves on the study's board. Either side may move.

use super::{StudyController, StudyTab};
use crate::board::BoardAction;
use crate::controllers::request::Env;
use crate::play::{Tap, Touch};
use shashka_rules::any::Move;

impl StudyController {
    pub fn act_on_board(&mut self, action: BoardAction, env: &mut Env) {
        if self.tab == StudyTab::Annotate {
            self.interrupt();
            self.draw(action, env);
            return self.advance(env);
        }
        let Some(touch) = self.input.read(action, self.entry.current()) else { return };
        self.interrupt();
        if !self.retry.as_ref().is_some_and(|retry| retry.is_being_judged()) {
            self.enter(touch, env);
        }
        self.advance(env);
    }

    /// Plays the first move, and adds the rest behind it.
    pub(super) fn play_line(&mut self, line: &[Move], env: &mut Env) {
        self.entry.cancel();
        if let Some(route) = line.first().and_then(|it| self.study.position().route(it).ok()) {
            self.show_hops(&route, .., false, env.settings);
            self.keep(line, env);
        }
    }

    pub(super) fn keep(&mut self, line: &[Move], env: &mut Env) {
        self.retry = None;
        if !self.edit(|study| study.play(line), env) {
            self.animation.skip();
        }
    }

    fn enter(&mut self, touch: Touch, env: &mut Env) {
        let dropped = matches!(touch, Touch::Drop(_));
        let tap = self.entry.touch(&touch);
        let made = self.entry.hops().len();
        match tap {
            Err(error) => self.input.reject(touch, error),
            Ok(Tap::Noted) => {}
            Ok(Tap::Refused(refusal)) => self.input.refuse(refusal),
            Ok(Tap::Hopped) => {
                let route = self.entry.open_routes().next().cloned();
                if let Some(route) = route {
                    self.show_hops(&route, made - 1..made, dropped, env.settings);
                }
            }
            Ok(Tap::Completed(route)) => {
                self.show_hops(&route, made.., dropped, env.settings);
                if !self.begin_try(&route, env) {
                    self.keep(&[*route.as_move()], env);
                }
            }
        }
    }
}
