//! The first launch, and the path of lessons.

use super::context::Context;
use super::exercise::{ExerciseScreen, LessonRun};
use super::models::{int, list};
use super::settings;
use super::shell::{Handle, Shell};
use shashka_core::learn::{Course, MOST_STARS};
use shashka_ui::{AppWindow, Learn, PathRow, Screen};
use slint::ComponentHandle;

pub fn connect(ui: &AppWindow, handle: &Handle) {
    let learn = ui.global::<Learn>();
    learn.on_open(handle.on_value(|shell, place: i32| open_lesson(shell, place as usize)));
    learn.on_welcome(handle.on_value(|shell, is_new| {
        let chosen = &mut shell.context.settings;
        (chosen.newcomer, chosen.coach) = (false, is_new);
        settings::save(&shell.context);
        if is_new { open_lesson(shell, 0) } else { shell.open(Screen::Home) }
    }));
}

pub fn open_lesson(shell: &mut Shell, place: usize) {
    if let Some(lesson) = Course::get().lessons.get(place) {
        let left = shell.left_lesson.take().filter(|left| left.place == place);
        let run = left.unwrap_or_else(|| LessonRun::new(lesson, place));
        shell.start_exercise(Screen::Learn, |handle| ExerciseScreen::lesson(run, handle));
    }
}

pub fn show(context: &Context) {
    let (ui, progress) = (&context.ui, context.progress());
    let (course, mut rows) = (Course::get(), Vec::new());
    let stars = |place: usize| i32::from(course.lessons[place].stars(progress));
    for chapter in &course.chapters {
        rows.push(PathRow {
            title: chapter.title.as_str().into(),
            lesson: -1,
            stars: chapter.lessons.clone().map(stars).sum(),
            most_stars: int(chapter.lessons.len()) * i32::from(MOST_STARS),
            ..PathRow::default()
        });
        rows.extend(chapter.lessons.clone().map(|place| PathRow {
            title: course.lessons[place].title.as_str().into(),
            badge: course.lessons[place].badge.as_str().into(),
            lesson: int(place),
            stars: stars(place),
            most_stars: MOST_STARS.into(),
        }));
    }
    let (learn, next) = (ui.global::<Learn>(), course.next_lesson(progress).map(int));
    learn.set_next_row(rows.iter().position(|row| Some(row.lesson) == next).map_or(-1, int));
    learn.set_rows(list(rows));
    learn.set_lessons(int(course.lessons.len()));
    learn.set_done(int((0..course.lessons.len()).filter(|&place| stars(place) > 0).count()));
}
