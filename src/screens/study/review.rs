//! The review: its graph, its mistakes, and another try at one of them.

use super::notation::{mark, numbered};
use crate::convert::{curve, int, refill};
use shashka_core::controllers::study::{RetryStage, ReviewState, StudyController};
use shashka_core::study::{Depth, Tree, expected};
use shashka_core::texts::Language;
use shashka_rules::any::Side;
use shashka_ui::{self as ui, AppWindow, GraphMarker, Mistake};
use slint::ComponentHandle;

pub fn draw(window: &AppWindow, screen: &StudyController, language: &Language) {
    let (shown, review) = (window.global::<ui::Study>(), &screen.review);
    let (tree, at) = (screen.study.tree(), screen.study.at);
    let part = |plies: usize| plies as f32 / review.line.len().max(1) as f32;
    shown.set_review(match review.state() {
        ReviewState::NotBegun => ui::ReviewState::NotBegun,
        ReviewState::Running => ui::ReviewState::Running,
        ReviewState::Stopped => ui::ReviewState::Stopped,
        ReviewState::Done => ui::ReviewState::Done,
    });
    shown.set_reviewed(review.progress());

    let judged = review.judged().enumerate().filter_map(|(index, judged)| Some((index, judged?)));
    let start = judged.clone().take(1).map(|(index, judged)| (index, judged.before));
    let scores = start.chain(judged.map(|(index, judged)| (index + 1, judged.after)));
    let points = scores.map(|(plies, score)| (part(plies), expected(-score)));
    let markers = review.mistakes().map(|(index, _, judged)| GraphMarker {
        x: part(index + 1),
        y: expected(-judged.after),
        mark: mark(judged.mark),
    });
    shown.set_curve(curve::through(&points.collect::<Vec<_>>()));
    shown.set_markers(refill(shown.get_markers(), markers));
    shown.set_here(
        [Tree::ROOT].iter().chain(&review.line).position(|&it| it == at).map_or(-1.0, part),
    );

    let made_by = |side| int(review.moves_of(side).filter(|it| it.2.mark.is_some()).count());
    shown.set_white_mistakes(made_by(Side::White));
    shown.set_black_mistakes(made_by(Side::Black));
    shown.set_white_accuracy(review.accuracy(Side::White).map_or(-1, i32::from));
    shown.set_black_accuracy(review.accuracy(Side::Black).map_or(-1, i32::from));
    shown.set_only_own(review.only.is_some());
    shown.set_has_turning_point(review.turning_point().is_some());
    shown.set_deep(review.depth == Depth::Deep);
    shown.set_mistake(Mistake {
        mark: mark(review.of(at).and_then(|judged| judged.mark)),
        r#move: numbered(window, tree, at),
        explanation: screen.explanation(language).unwrap_or_default().into(),
        refuted: review.of(at).is_some_and(|judged| !judged.refutation.is_empty()),
    });
    shown.set_retry(match screen.retry.as_ref().map(|retry| &retry.stage) {
        None => ui::Retry::None,
        Some(RetryStage::Asking) => ui::Retry::Asking,
        Some(RetryStage::Judging(_)) => ui::Retry::Judging,
        Some(RetryStage::Wrong(_)) => ui::Retry::Wrong,
        Some(RetryStage::Right) => ui::Retry::Right,
    });
}
