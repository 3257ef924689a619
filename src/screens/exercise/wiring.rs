//! What answers each of the Exercise screen's callbacks.

use super::lesson::LessonRun;
use super::{ExerciseScreen, Run, Series, Stage};
use crate::screens::shell::{Handle, Shell};
use crate::screens::{learn, new_game, puzzles};
use shashka_core::learn::Filter;
use shashka_ui::{AppWindow, Exercise};
use slint::ComponentHandle;

pub fn connect(ui: &AppWindow, handle: &Handle) {
    let callbacks = ui.global::<Exercise>();
    macro_rules! wire {
        (|$stage:ident| $($callback:ident($($argument:ident),*) => $body:expr,)+) => {$(
            let shell = handle.clone();
            callbacks.$callback(move |$($argument),*| {
                let change = |$stage: &mut Stage| $body;
                shell.with(|shell| shell.in_exercise(|screen, context| screen.act(context, change)))
            });
        )+};
    }
    wire! { |stage|
        on_pressed(x, y) => stage.press((x, y)),
        on_released(x, y, dragged) => stage.release((x, y), dragged),
        on_move_cursor(right, down) => stage.move_cursor(right, down),
        on_hide_cursor() => stage.hide_cursor(),
        on_press_enter() => stage.press_enter(),
    }
    callbacks.on_again(handle.on(|shell| shell.in_exercise(ExerciseScreen::begin)));
    callbacks.on_help(handle.on(|shell| shell.in_exercise(ExerciseScreen::help)));
    callbacks.on_go_on(handle.on(go_on));
    callbacks.on_open_lesson(handle.on_value(|shell, further: i32| {
        if let Some(place) = lesson(shell).map(|run| run.place) {
            learn::open_lesson(shell, place.saturating_add_signed(further as isize));
        }
    }));
    callbacks.on_play_game(handle.on(|shell| {
        if let Some(variant) = lesson(shell).map(|run| run.lesson.variant) {
            new_game::begin_gently(shell, variant);
        }
    }));
}

fn lesson(shell: &Shell) -> Option<&LessonRun> {
    match &shell.exercise.as_ref()?.run {
        Run::Lesson(run) => Some(run),
        Run::Puzzle(_) => None,
    }
}

fn go_on(shell: &mut Shell) {
    match shell.exercise.as_ref().map(|screen| &screen.run) {
        Some(Run::Puzzle(run)) if run.is_solved() => {
            let series = match run.series {
                Series::Daily(_) => Series::Chosen(Filter::default()),
                chosen => chosen,
            };
            puzzles::open_next(shell, series, Some(run.puzzle.id));
        }
        _ => shell.in_exercise(ExerciseScreen::next_step),
    }
}
