//! Exercises as the tasks of a homework, and what a class's marks say about its themes.

use crate::learn::{lesson_for, theme_of};
use crate::problem::{LONGEST_SOLUTION, Problem};
use shashka_protocol::{Class, Exercise, Task};
use shashka_rules::{Game, Position};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A lesson's theme, with how many of the pupils who tried it have slipped on it.
#[derive(Debug, PartialEq, Eq)]
pub struct MissedTheme<'a> {
    pub lesson: &'a str,
    pub slipped: usize,
    pub tried: usize,
}

pub fn task_of(problem: &Problem) -> Option<Task> {
    let (mut game, mut moves) = (Game::new(problem.start), Vec::new());
    for played in &problem.solution {
        moves.push(game.position().route(played).ok()?.to_string());
        game.play(played).ok()?;
    }
    let exercise = Exercise {
        variant: problem.start.variant().id().into(),
        fen: problem.start.fen(),
        moves: moves.join(" "),
    };
    Some(Task { lesson: lesson_for(theme_of(&game))?.into(), exercise: Some(exercise) })
}

/// Returns `None` if this app cannot play the exercise.
pub fn problem_of(exercise: &Exercise) -> Option<Problem> {
    let start = Position::from_fen(exercise.variant.parse().ok()?, &exercise.fen).ok()?;
    let (mut game, mut solution) = (Game::new(start), Vec::new());
    for text in exercise.moves.split_whitespace().take(LONGEST_SOLUTION) {
        solution.push(game.position().parse_move(text).ok()?);
        game.play(solution.last()?).ok()?;
    }
    (!solution.is_empty()).then_some(Problem { game: None, start, solution })
}

/// The theme on which the most pupils have slipped comes first.
pub fn missed_themes(class: &Class) -> Vec<MissedTheme<'_>> {
    let mut themes: BTreeMap<&str, MissedTheme> = BTreeMap::new();
    for pupil in &class.pupils {
        let mut has_slipped: BTreeMap<&str, bool> = BTreeMap::new();
        for work in &pupil.work {
            let homework = class.homework.iter().filter(|it| it.id == work.homework);
            for (task, mark) in homework.flat_map(|it| &it.tasks).zip(&work.marks) {
                if mark.done || mark.slips > 0 {
                    *has_slipped.entry(&task.lesson).or_default() |= mark.slips > 0;
                }
            }
        }
        for (lesson, has_slipped) in has_slipped {
            let theme =
                themes.entry(lesson).or_insert(MissedTheme { lesson, slipped: 0, tried: 0 });
            theme.slipped += usize::from(has_slipped);
            theme.tried += 1;
        }
    }
    let mut missed: Vec<_> = themes.into_values().filter(|it| it.slipped > 0).collect();
    missed.sort_by_key(|it| (Reverse(it.slipped), it.tried));
    missed
}
