//! The homework that a server has sent, kept so that it can be done with no network.

use serde::{Deserialize, Serialize};
use shashka_protocol::{Class, Homework, Mark, PlayerId, Task, Work, limits};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assignments {
    /// The account that it was set for. Another that signs in here does not get its marks.
    pupil: Option<PlayerId>,
    /// The newest comes first.
    pub list: Vec<Assignment>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    #[serde(flatten)]
    pub homework: Homework,
    /// There is one for each task.
    pub marks: Vec<Mark>,
    /// Whether the server has these marks.
    pub reported: bool,
}

impl Assignment {
    pub fn tasks_left(&self) -> impl Iterator<Item = &Task> {
        self.homework.tasks.iter().zip(&self.marks).filter(|it| !it.1.done).map(|it| it.0)
    }
}

impl Assignments {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn tasks_left(&self) -> usize {
        self.list.iter().flat_map(Assignment::tasks_left).count()
    }

    /// Takes the class's homework as the server has it, and returns the work that the server lacks.
    pub fn follow(&mut self, class: &Class, me: PlayerId) -> Vec<Work> {
        let is_mine = self.pupil.replace(me) == Some(me);
        let known = Some(std::mem::take(&mut self.list)).filter(|_| is_mine).unwrap_or_default();
        let work = class.pupils.iter().find(|it| it.player.id == me).map_or(&[][..], |it| &it.work);
        for homework in class.homework.iter().take(limits::HOMEWORK_OF_A_CLASS) {
            let mut homework = homework.clone();
            homework.tasks.truncate(limits::TASKS_OF_A_HOMEWORK);
            let here = known.iter().find(|it| it.homework.id == homework.id).map(|it| &it.marks);
            let there = work.iter().find(|it| it.homework == homework.id).map(|it| &it.marks);
            let mark = |marks: Option<&Vec<Mark>>, task| {
                marks.and_then(|it| it.get(task).copied()).unwrap_or_default()
            };
            let tasks = 0..homework.tasks.len();
            let marks: Vec<Mark> =
                tasks.clone().map(|it| mark(here, it).merge(mark(there, it))).collect();
            let reported = tasks.into_iter().all(|it| marks[it] == mark(there, it));
            self.list.push(Assignment { homework, marks, reported });
        }
        let unreported = self.list.iter().filter(|it| !it.reported);
        unreported.map(|it| Work { homework: it.homework.id, marks: it.marks.clone() }).collect()
    }

    /// Adds slips to each open task that passes the test, and perhaps finishes it. Returns whether
    /// there was any.
    pub fn note(&mut self, is_it: impl Fn(&Task) -> bool, done: bool, slips: u8) -> bool {
        let mut has_changed = false;
        for Assignment { homework, marks, reported } in &mut self.list {
            for (_, mark) in homework.tasks.iter().zip(marks).filter(|it| !it.1.done && is_it(it.0))
            {
                *mark = Mark { done, slips: mark.slips.saturating_add(slips) };
                (*reported, has_changed) = (false, true);
            }
        }
        has_changed
    }
}
