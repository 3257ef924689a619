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
    /// Marks that are no longer in the list, and wait for their pupil's next sign-in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unreported: Vec<(PlayerId, Work)>,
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
    fn work(&self) -> Work {
        Work { homework: self.homework.id, marks: self.marks.clone() }
    }

    pub fn tasks_left(&self) -> impl Iterator<Item = &Task> {
        self.homework.tasks.iter().zip(&self.marks).filter(|it| !it.1.done).map(|it| it.0)
    }
}

impl Assignments {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty() && self.unreported.is_empty()
    }

    pub fn tasks_left(&self) -> usize {
        self.list.iter().flat_map(Assignment::tasks_left).count()
    }

    /// Takes the class's homework as the server has it, and returns the work that the server lacks.
    pub fn follow(&mut self, class: &Class, me: PlayerId) -> Vec<Work> {
        let mut known =
            Vec::from_iter(self.unreported.extract_if(.., |it| it.0 == me).map(|it| it.1));
        if self.pupil == Some(me) {
            known.extend(self.list.drain(..).map(|it| it.work()));
        }
        self.replace_list(Some(me), Vec::new());
        let work = class.pupils.iter().find(|it| it.player.id == me).map_or(&[][..], |it| &it.work);
        for homework in class.homework.iter().take(limits::HOMEWORK_OF_A_CLASS) {
            let mut homework = homework.clone();
            homework.tasks.truncate(limits::TASKS_OF_A_HOMEWORK);
            let mark = |works: &[Work], task: usize| {
                let marks = works.iter().filter(|it| it.homework == homework.id);
                marks
                    .filter_map(|it| it.marks.get(task).copied())
                    .fold(Mark::default(), Mark::merge)
            };
            let tasks = 0..homework.tasks.len();
            let marks: Vec<Mark> =
                tasks.clone().map(|it| mark(&known, it).merge(mark(work, it))).collect();
            let reported = tasks.into_iter().all(|it| marks[it] == mark(work, it));
            self.list.push(Assignment { homework, marks, reported });
        }
        self.list.iter().filter(|it| !it.reported).map(Assignment::work).collect()
    }

    /// This account is in no class. Anyone else's homework stays.
    pub fn end_for(&mut self, me: PlayerId) {
        self.unreported.retain(|it| it.0 != me);
        if self.pupil.take_if(|it| *it == me).is_some() {
            self.list.clear();
        }
    }

    /// Shows the other's list, and loses no mark that the server lacks.
    pub fn absorb(&mut self, other: Assignments) {
        if !other.list.is_empty() && other.list != self.list {
            self.replace_list(other.pupil, other.list);
        }
        self.keep_unreported(other.unreported);
    }

    fn replace_list(&mut self, pupil: Option<PlayerId>, list: Vec<Assignment>) {
        let former = std::mem::replace(&mut self.pupil, pupil);
        let left = std::mem::replace(&mut self.list, list).into_iter().filter(|it| !it.reported);
        self.keep_unreported(left.filter_map(|it| Some((former?, it.work()))));
    }

    fn keep_unreported(&mut self, works: impl IntoIterator<Item = (PlayerId, Work)>) {
        for work in works {
            if !self.unreported.contains(&work) {
                self.unreported.push(work);
            }
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use shashka_protocol::{ClassId, HomeworkId};

    #[test]
    fn unreported_marks_outlast_a_guest_a_sibling_and_an_older_backup() {
        let tasks = vec![Task { lesson: "fork".into(), exercise: None }];
        let class = Class {
            id: ClassId(1),
            name: String::new(),
            coach: String::new(),
            code: String::new(),
            pupils: Vec::new(),
            homework: vec![Homework { id: HomeworkId(5), title: String::new(), tasks }],
            tournaments: Vec::new(),
            reports: Vec::new(),
            entries: Vec::new(),
        };
        let ([anora, sibling, guest], mut here) = ([1, 2, 3].map(PlayerId), Assignments::default());
        here.follow(&class, anora);
        let backup = here.clone();
        here.note(|_| true, true, 2);
        let done = [Work { homework: HomeworkId(5), marks: vec![Mark { done: true, slips: 2 }] }];

        here.end_for(guest);
        assert_eq!(here.follow(&class, anora), done);
        assert_eq!((here.follow(&class, sibling), here.tasks_left()), (vec![], 1));
        assert_eq!(here.follow(&class, anora), done);
        here.absorb(backup);
        assert_eq!(here.follow(&class, anora), done);
        here.end_for(anora);
        assert!(here.is_empty());
    }
}
