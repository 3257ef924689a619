//! Homework: choosing it, the class's table of it, and a pupil's own list.

use super::page::{self, Page, Row, Words, as_coach, joined};
use shashka_core::app::{Action, App as Core};
use shashka_core::club::missed_themes;
use shashka_core::controllers::club::ClubAction;
use shashka_core::learn::{Course, Lesson};
use shashka_core::navigation::ClubDialog;
use shashka_protocol::{Class, CoachRequest, Homework, HomeworkId, Mark, Pupil};
use shashka_ui::ClubRowKind as Kind;

const CELL_WIDTH: f32 = 46.0;
const MOST_THEMES: usize = 5;

pub fn choice(core: &Core, words: Words) -> Page {
    let (course, chosen) = (Course::get(), &core.club().lessons);
    let mut rows = vec![words.heading("club.exercises")];
    for (name, count) in &core.history().overview.exercise_sets {
        rows.push(
            Row::link(name)
                .icon("stack")
                .value(count)
                .does(Action::Club(ClubAction::AssignCollection(name.clone()))),
        );
    }
    rows.push(words.note("club.about-exercises"));
    for chapter in &course.chapters {
        rows.push(words.heading(&chapter.title));
        for index in chapter.lessons.clone() {
            let toggle = Action::Club(ClubAction::ToggleLesson(index));
            rows.push(
                words
                    .button(Kind::Switch, &course.lessons[index].title, "coach", toggle)
                    .on(chosen.contains(&index)),
            );
        }
    }
    let bottom = match chosen.len() {
        0 => words.note("club.choose-lessons"),
        count => Row::new(Kind::Primary, words.fill("club.set-lessons", &[&count]))
            .icon("check")
            .does(Action::Club(ClubAction::AssignLessons)),
    };
    Page { title: words.say("club.set-homework"), rows, bottom: vec![bottom], ..Page::default() }
}

/// The table of who did what, with the newest homework first, and the themes that the class misses.
pub fn overview(page: &mut Page, class: &Class, words: Words) {
    if class.homework.is_empty() {
        return page.rows.extend(words.empty("goal-book", "club.no-homework-set"));
    }
    (page.cell_width, page.cuts_cells) = (CELL_WIDTH, true);
    let numbers = || (1..=class.homework.len()).rev().map(|number| format!("№{number}"));
    let headings =
        Row::new(Kind::Headings, words.say("club.pupils")).value(words.say("club.column.done"));
    page.rows.push(Row { cells: numbers().collect(), ..headings });
    let tasks: usize = class.homework.iter().map(|it| it.tasks.len()).sum();
    for pupil in &class.pupils {
        let cells = class.homework.iter().map(|it| progress(it, marks_of(pupil, it))).collect();
        let done: usize = class.homework.iter().map(|it| done(marks_of(pupil, it))).sum();
        let row = Row::new(Kind::TableRow, &pupil.player.name)
            .value(format!("{}%", 100 * done / tasks.max(1)));
        page.rows.push(Row {
            cells,
            ..row.on(done >= tasks).does(Action::Club(ClubAction::OpenPupil(pupil.player.id)))
        });
    }
    let missed = missed_themes(class);
    page.rows.extend((!missed.is_empty()).then(|| words.heading("club.often-missed")));
    for theme in missed.iter().take(MOST_THEMES) {
        let row = Row::link(theme_name(theme.lesson, words))
            .picture(lesson(theme.lesson).map_or("goal-book", |it| &it.badge));
        page.rows.push(row.detail(words.fill("club.slipped-of", &[&theme.slipped, &theme.tried])));
    }
    page.rows.push(words.heading("club.homework"));
    for (number, it) in numbers().zip(&class.homework) {
        let finished =
            class.pupils.iter().filter(|pupil| done(marks_of(pupil, it)) == it.tasks.len()).count();
        let row = Row::link(format!("{number} {}", it.title))
            .detail(words.fill("club.finished-by", &[&finished, &class.pupils.len()]));
        page.rows.push(row.does(page::dialog(ClubDialog::Homework(it.id))));
    }
}

pub fn dialog(core: &Core, id: HomeworkId, words: Words) -> Option<Page> {
    let class = core.online().shown_class()?;
    let homework = class.homework.iter().find(|it| it.id == id)?;
    let mut rows: Vec<_> = class
        .pupils
        .iter()
        .map(|it| marks_row(&it.player.name, homework, marks_of(it, homework), words))
        .collect();
    rows.push(words.button(
        Kind::Danger,
        "club.remove-homework",
        "trash",
        as_coach(CoachRequest::RemoveHomework { homework: id }),
    ));
    Some(Page { title: homework.title.clone(), rows, ..Page::default() })
}

pub fn own(core: &Core, words: Words) -> Page {
    let (homework, mut rows) = (&core.roster().progress().homework, Vec::new());
    if homework.tasks_left() == 0 {
        rows.extend(words.empty(
            "teacher-glad",
            if homework.list.is_empty() { "club.no-homework" } else { "club.all-done" },
        ));
    }
    for it in &homework.list {
        let next = it.tasks_left().next();
        let badge = next.map(|task| lesson(&task.lesson).map_or("goal-book", |it| &it.badge));
        let row = marks_row(&it.homework.title, &it.homework, &it.marks, words)
            .picture(badge.unwrap_or("tick"));
        rows.push(
            row.on(next.is_some()).does(Action::Club(ClubAction::DoHomework(it.homework.id))),
        );
    }
    if homework.list.iter().flat_map(|it| &it.marks).any(|mark| mark.done || mark.slips > 0) {
        rows.push(words.note(if homework.list.iter().all(|it| it.reported) {
            "club.reported"
        } else if core.settings().lock.is_some() {
            "club.not-reported-locked"
        } else {
            "club.not-reported"
        }));
    }
    Page { title: words.say("club.homework"), rows, ..Page::default() }
}

pub fn marks_of<'a>(pupil: &'a Pupil, homework: &Homework) -> &'a [Mark] {
    pupil.work.iter().find(|it| it.homework == homework.id).map_or(&[], |it| &it.marks)
}

/// How much is done, and how many slips each theme has had.
pub fn marks_row(title: &str, homework: &Homework, marks: &[Mark], words: Words) -> Row {
    let mut themes: Vec<(&str, u32)> = Vec::new();
    for (task, mark) in homework.tasks.iter().zip(marks).filter(|it| it.1.slips > 0) {
        match themes.iter_mut().find(|it| it.0 == task.lesson) {
            Some(theme) => theme.1 += u32::from(mark.slips),
            None => themes.push((&task.lesson, mark.slips.into())),
        }
    }
    let slips =
        joined(themes.into_iter().map(|(id, slips)| format!("{} ×{slips}", theme_name(id, words))));
    let detail = if slips.is_empty() { slips } else { words.fill("club.slips", &[&slips]) };
    Row::link(title).detail(detail).value(progress(homework, marks))
}

fn done(marks: &[Mark]) -> usize {
    marks.iter().filter(|mark| mark.done).count()
}

fn progress(homework: &Homework, marks: &[Mark]) -> String {
    format!("{}/{}", done(marks), homework.tasks.len())
}

fn lesson(id: &str) -> Option<&'static Lesson> {
    Course::get().lessons.iter().find(|lesson| lesson.id == id)
}

fn theme_name(id: &str, words: Words) -> String {
    lesson(id).map_or(id.into(), |lesson| words.say(&lesson.title))
}
