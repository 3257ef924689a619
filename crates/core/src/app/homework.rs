//! Homework: a coach sets it, and a pupil's app keeps it, opens it and reports it.

use super::App;
use crate::club::{problem_of, task_of};
use crate::controllers::exercise::{ProblemRun, Run};
use crate::learn::Course;
use crate::library::Filter;
use crate::navigation::{Screen, Toast};
use crate::ports::storage::{ExerciseUse, Request as StorageRequest};
use crate::problem::Problem;
use shashka_protocol::{
    ClassRequest, CoachRequest, HomeworkId, Request as ServerRequest, Task, limits,
};

impl App {
    pub(super) fn assign_lessons(&mut self) {
        let chosen = self.club.lessons.iter().filter_map(|&index| Course::get().lessons.get(index));
        let titles: Vec<_> = chosen.clone().map(|it| self.language().say(&it.title)).collect();
        let tasks = chosen.map(|it| Task { lesson: it.id.clone(), exercise: None }).collect();
        self.assign(&titles.join(", "), tasks);
    }

    pub(super) fn read_exercises_to_assign(&mut self, collection: String) {
        self.shared.env().storage(StorageRequest::Exercises(
            Filter::in_collection(&collection),
            ExerciseUse::Assign,
        ));
        self.club.collection = collection;
    }

    pub(super) fn assign_exercises(&mut self, problems: &[Problem]) {
        let tasks = problems.iter().take(limits::TASKS_OF_A_HOMEWORK + 1).filter_map(task_of);
        self.assign(&self.club.collection.clone(), tasks.collect());
    }

    /// Opens the first lesson that is left, or else the exercises that are.
    pub(super) fn do_homework(&mut self, id: HomeworkId) {
        let list = &self.roster.progress().homework.list;
        let Some(assignment) = list.iter().find(|it| it.homework.id == id) else { return };
        let mut tasks: Vec<&Task> = assignment.tasks_left().collect();
        if tasks.is_empty() {
            tasks.extend(&assignment.homework.tasks);
        }
        let lesson = tasks
            .iter()
            .filter(|it| it.exercise.is_none())
            .find_map(|it| Course::get().find(&it.lesson));
        let problems = tasks.iter().filter_map(|it| problem_of(it.exercise.as_ref()?)).collect();
        match (lesson, ProblemRun::of_homework(problems)) {
            (Some(index), _) => self.open_lesson_from(Screen::Homework, index),
            (None, Some(run)) => self.start_exercise(Screen::Homework, Run::Problem(run)),
            (None, None) => self.shared.env().toast(Toast::Said("club.error.cannot-play")),
        }
    }

    /// With nothing left, the list opens, and that reports the work.
    pub(super) fn go_on_with_homework(&mut self) {
        let list = &self.roster.progress().homework.list;
        match list.iter().find(|it| it.tasks_left().next().is_some()) {
            Some(open) => self.do_homework(open.homework.id),
            None => self.go_to(Screen::Homework),
        }
    }

    /// Keeps the homework that the server has told of, and tells it what has been done here.
    pub(super) fn sync_homework(&mut self) {
        let Some((session, me)) = self.online.session.as_ref().zip(self.online.me()) else {
            return;
        };
        let (mut homework, mut unreported) = (self.roster.progress().homework.clone(), Vec::new());
        match me.classes.first().filter(|_| !me.coach) {
            None => homework.end_for(me.player.id),
            Some(own) => {
                let Some(class) = session.known.classes.iter().find(|it| it.id == own.id) else {
                    return;
                };
                unreported = homework.follow(class, me.player.id);
            }
        }
        if homework != self.roster.progress().homework {
            self.roster.progress_mut().homework = homework;
            self.save_progress_of(self.roster.players.current);
        }
        for work in unreported {
            self.online.send(
                ServerRequest::Class(ClassRequest::ReportHomework(work)),
                &mut self.shared.env(),
            );
        }
    }

    fn assign(&mut self, title: &str, tasks: Vec<Task>) {
        let Some(class) = self.online.class else { return };
        let mut title: Vec<char> = title.chars().collect();
        if title.len() > limits::TITLE {
            title.splice(limits::TITLE - 1.., ['…']);
        }
        match tasks.len() {
            0 => self.shared.env().toast(Toast::Said("club.error.no-exercises")),
            1..=limits::TASKS_OF_A_HOMEWORK => {
                self.ask_as_coach(CoachRequest::AssignHomework {
                    class,
                    title: title.into_iter().collect(),
                    tasks,
                });
            }
            _ => self.shared.env().toast(Toast::Said("club.error.too-many-tasks")),
        }
    }
}
