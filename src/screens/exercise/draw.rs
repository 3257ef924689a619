//! What the window shows of a stage.

use super::script::Remark;
use super::stage::Stage;
use crate::screens::board::{Scene, Sticker};
use crate::screens::{context::Context, models::int, notices};
use shashka_core::learn::{Goal, Task, Why};
use shashka_rules::Color;
use shashka_rules::any::Route;
use shashka_ui::{self as ui, BoardHand, Exercise, Notice};
use slint::ComponentHandle;

impl Stage {
    pub fn mount(&self, context: &Context) {
        context.ui.global::<Exercise>().set_board(self.board.board(self.layout));
    }

    pub fn draw(&self, context: &Context) {
        self.draw_board(context);
        let (exercise, attempt) = (context.ui.global::<Exercise>(), &self.attempt);
        exercise.set_cursor(self.layout.cell(self.cursor));
        exercise.set_imagined(self.acting.imagined);
        exercise.set_white(attempt.side() == Color::White);
        exercise.set_watched(self.is_watched());
        exercise.set_open(self.is_open());
        exercise.set_finished(self.finished);
        exercise.set_advised(self.is_advised());
        let (found, to_find) = match &attempt.exercise().task {
            Task::Find { count, .. } => (attempt.found().len(), *count),
            Task::Roam { stars, .. } => (stars.len() - self.stars.len(), stars.len()),
            Task::Solve { goal: Goal::Take(pieces), .. } => {
                (attempt.lineup().lost((!attempt.side()).into()), *pieces as usize)
            }
            _ => (0, 0),
        };
        exercise.set_counts_pieces(matches!(attempt.exercise().task, Task::Solve { .. }));
        exercise.set_found(int(found));
        exercise.set_to_find(int(to_find));
        // One move is what a player expects, unless the task is to win.
        let counted = !matches!(
            &attempt.exercise().task,
            Task::Solve { moves: 1, goal, .. } if *goal != Goal::Win
        );
        exercise.set_moves_left(attempt.moves_left().filter(|_| counted).map_or(0, int));

        let (remark, notice, count) = match self.remark {
            None => (ui::Remark::None, Notice::None, 0),
            Some(Remark::NotWanted) => (ui::Remark::NotWanted, Notice::None, 0),
            Some(Remark::Wrong(why)) => (words(why), Notice::None, pieces_lost(why)),
            Some(Remark::Refused(refusal)) => {
                let (notice, count) = notices::explain(refusal);
                (ui::Remark::Refused, notice, count)
            }
        };
        exercise.set_remark(remark);
        exercise.set_notice(notice);
        exercise.set_count(count);
    }

    fn draw_board(&self, Context { settings, .. }: &Context) {
        let (attempt, acting) = (&self.attempt, &self.acting);
        let still = acting.lineup.is_none() && acting.hop.is_none();
        let lead = attempt.exercise().lead_move().map(|(_, route)| route);
        let stars = self.stars.iter().map(|&at| (at, Sticker::Star));
        let solved_at = self.last_own_square().filter(|_| self.finished);
        let ticks = attempt.found().iter().copied().chain(solved_at).map(|at| (at, Sticker::Tick));
        let refusal = match self.remark {
            Some(Remark::Refused(refusal)) => Some(refusal),
            _ => None,
        };
        let hint = attempt.advice().filter(|route| route.hops().len() > 1).map(Route::from);
        let last = attempt.played().last().or(lead.as_ref()).filter(|_| still && !self.finished);
        let last = last.or(acting.traced.as_ref()).map(Route::from);
        let scene = Scene {
            layout: self.layout,
            lineup: &acting.lineup.clone().unwrap_or_else(|| attempt.lineup()),
            hop: acting.hop.as_ref(),
            glide: self.glide,
            entry: (attempt.awaits_move() && self.is_open()).then(|| attempt.entry()),
            refusal,
            guided: false,
            dots: true,
            traces_captures: true,
            hint: hint.as_ref(),
            last: last.as_ref(),
            lit: [&self.lit[..], &acting.lit].concat(),
            held: acting.held,
            stickers: stars.chain(ticks).chain(acting.stickers.iter().copied()).collect(),
        };
        self.board.show(&scene, settings);
        // Some lessons are about them.
        self.board.set_coordinates(self.layout, true);
        let advised = attempt.entry().next_touch(&self.advised).filter(|_| self.is_open());
        let hand = acting.hand.or(advised).map(|square| {
            let (x, y) = self.layout.centre(square);
            BoardHand { x, y, pressing: acting.pressing, waiting: acting.hand.is_none() }
        });
        self.board.set_hand(hand);
    }
}

fn words(why: Why) -> ui::Remark {
    match why {
        Why::LosesPieces(_) => ui::Remark::LosesPieces,
        Why::LosesGame => ui::Remark::LosesGame,
        Why::TakesTooFew => ui::Remark::TakesTooFew,
        Why::OnlyTrades => ui::Remark::OnlyTrades,
        Why::Escapes => ui::Remark::Escapes,
        Why::TooSlow => ui::Remark::TooSlow,
        Why::NoKing => ui::Remark::NoKing,
        Why::NotAsked => ui::Remark::NotAsked,
        Why::OutOfReach => ui::Remark::OutOfReach,
        Why::OpponentCrowned => ui::Remark::OpponentCrowned,
        Why::Drawn => ui::Remark::Drawn,
    }
}

fn pieces_lost(why: Why) -> i32 {
    if let Why::LosesPieces(count) = why { int(count) } else { 0 }
}
