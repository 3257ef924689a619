//! The screen on which lessons and puzzles are solved.

use crate::convert::{int, praise};
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::controllers::exercise::{
    ExerciseAction, ExerciseBoard, ExerciseController, LessonRun, PuzzleHint, PuzzleRun, Remark,
    Run,
};
use shashka_core::learn::{Aim, Course, Goal, PuzzleGoal, ROUND, Series, Task, Why};
use shashka_core::profiles::Progress;
use shashka_rules::{Color, Piece, Role};
use shashka_ui::{
    self as ui, AppWindow, Exercise, ExerciseKind, LessonView, ProblemView, PuzzleView,
};
use slint::ComponentHandle;

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    wire! { window.global::<Exercise>(), dispatcher;
        on_again() => Action::Exercise(ExerciseAction::Again),
        on_help() => Action::Exercise(ExerciseAction::Help),
        on_go_on() => Action::Exercise(ExerciseAction::GoOn),
        on_open_lesson(further) => Action::Exercise(ExerciseAction::OpenLesson(further as usize)),
        on_analyse() => Action::Exercise(ExerciseAction::Analyse),
        on_play_game() => Action::Exercise(ExerciseAction::PlayGame),
    }
}

pub fn draw(window: &AppWindow, exercise: &ExerciseController, progress: &Progress) {
    let (shown, board) = (window.global::<Exercise>(), &exercise.board);
    shown.set_goal_picture(goal_picture(exercise).into());
    match &exercise.run {
        Run::Lesson(run) => {
            shown.set_kind(ExerciseKind::Lesson);
            shown.set_lesson(lesson(run));
        }
        Run::Puzzle(run) => {
            shown.set_kind(ExerciseKind::Puzzle);
            shown.set_puzzle(puzzle(run, board));
        }
        Run::Problem(run) => {
            shown.set_kind(ExerciseKind::Problem);
            shown.set_problem(ProblemView {
                number: int(run.index + 1),
                count: int(run.count()),
                own: run.is_own_mistake(),
                under_way: board.attempt.played().len() >= 2,
            });
        }
        Run::Moment(moment) => {
            let (notice, count) = moment.praise.map(praise).unwrap_or_default();
            shown.set_kind(ExerciseKind::Moment);
            shown.set_praise(notice);
            shown.set_count(count);
        }
    }
    let (found, to_find) = board.tally();
    shown.set_can_go_on(exercise.may_go_on(progress));
    shown.set_white(board.attempt.side() == Color::White);
    let king = Piece { color: board.attempt.side(), role: Role::King };
    shown.set_plays_king(board.attempt.exercise().position().pieces().any(|it| it.1 == king));
    shown.set_watched(board.is_demonstration());
    shown.set_open(board.accepts_input());
    shown.set_finished(board.finished);
    shown.set_advised(board.is_advised());
    shown.set_counts_pieces(matches!(board.attempt.exercise().task, Task::Solve { .. }));
    shown.set_found(int(found));
    shown.set_to_find(int(to_find));
    shown.set_moves_left(board.moves_left().map_or(0, int));
    shown.set_remark(board.remark.map_or(ui::Remark::None, remark));
    if let Some(Remark::Wrong(Why::LosesPieces(count))) = board.remark {
        shown.set_count(int(count));
    }
}

fn lesson(run: &LessonRun) -> LessonView {
    LessonView {
        title: run.lesson.title.as_str().into(),
        say: run.step().say.as_str().into(),
        done: run.step().done.as_deref().unwrap_or_default().into(),
        step: int(run.step_index),
        steps: int(run.lesson.steps.len()),
        stars: run.stars().into(),
        leads_to_game: run.lesson.leads_to_game && !run.is_homework,
        is_homework: run.is_homework,
        has_next: run.is_homework || run.index + 1 < Course::get().lessons.len(),
    }
}

fn puzzle(run: &PuzzleRun, board: &ExerciseBoard) -> PuzzleView {
    PuzzleView {
        variant: run.puzzle.start.variant().id().into(),
        goal: match run.puzzle.goal() {
            Some(PuzzleGoal::Win) => ui::PuzzleGoal::Win,
            Some(PuzzleGoal::Capture(_)) => ui::PuzzleGoal::Capture,
            Some(PuzzleGoal::Gain) | None => ui::PuzzleGoal::Gain,
            Some(PuzzleGoal::CatchKing) => ui::PuzzleGoal::CatchKing,
            Some(PuzzleGoal::Crown) => ui::PuzzleGoal::Crown,
            Some(PuzzleGoal::Save) => ui::PuzzleGoal::Save,
        },
        place: run.place.into(),
        round: ROUND.into(),
        theme: run.puzzle.theme.unwrap_or_default().into(),
        difficulty: run.puzzle.difficulty.into(),
        daily: matches!(run.series, Series::Daily(_)),
        hint: match run.hint {
            None => ui::PuzzleHint::None,
            Some(PuzzleHint::Idea) => ui::PuzzleHint::Idea,
            Some(PuzzleHint::Piece) => ui::PuzzleHint::Piece,
            Some(PuzzleHint::Move) => ui::PuzzleHint::Move,
        },
        under_way: board.attempt.played().len() >= 2,
        clean: run.clean == Some(true),
    }
}

/// Where a task has no goal of a general kind, its lesson's badge stands for it.
fn goal_picture(exercise: &ExerciseController) -> &'static str {
    let of_puzzle = if let Run::Puzzle(run) = &exercise.run { run.puzzle.goal() } else { None };
    match (of_puzzle, &exercise.board.attempt.exercise().task) {
        (Some(PuzzleGoal::Win), _)
        | (_, Task::Solve { goal: Goal::Win, .. } | Task::Contest { aim: Aim::Win, .. }) => {
            "goal-win"
        }
        (Some(PuzzleGoal::Crown), _)
        | (_, Task::Solve { goal: Goal::Crown, .. } | Task::Contest { aim: Aim::CrownFirst, .. }) => {
            "goal-crown"
        }
        (_, Task::Solve { goal: Goal::Safe(_), .. } | Task::Contest { .. }) => "goal-safe",
        (_, Task::Solve { goal: Goal::Take(_), .. } | Task::Roam { clear: true, .. }) => {
            "goal-capture"
        }
        (Some(PuzzleGoal::CatchKing), _) => "goal-trap",
        (Some(_), _) | (_, Task::Solve { goal: Goal::Gain(_), .. }) => "goal-gain",
        (_, Task::Solve { goal: Goal::Exchange, .. }) => "goal-exchange",
        (_, Task::Solve { goal: Goal::Draw, .. }) => "goal-draw",
        (_, Task::Roam { .. }) => "star",
        _ => exercise.lesson().map_or("goal-find", |run| &run.lesson.badge),
    }
}

fn remark(remark: Remark) -> ui::Remark {
    match remark {
        Remark::Refused(_) => ui::Remark::Refused,
        Remark::NotWanted => ui::Remark::NotWanted,
        Remark::Wrong(Why::LosesPieces(_)) => ui::Remark::LosesPieces,
        Remark::Wrong(Why::LosesGame) => ui::Remark::LosesGame,
        Remark::Wrong(Why::TakesTooFew) => ui::Remark::TakesTooFew,
        Remark::Wrong(Why::OnlyTrades) => ui::Remark::OnlyTrades,
        Remark::Wrong(Why::Escapes) => ui::Remark::Escapes,
        Remark::Wrong(Why::TooSlow) => ui::Remark::TooSlow,
        Remark::Wrong(Why::NoKing) => ui::Remark::NoKing,
        Remark::Wrong(Why::NotAsked) => ui::Remark::NotAsked,
        Remark::Wrong(Why::OutOfReach) => ui::Remark::OutOfReach,
        Remark::Wrong(Why::OpponentCrowned) => ui::Remark::OpponentCrowned,
        Remark::Wrong(Why::Drawn) => ui::Remark::Drawn,
    }
}
