//! The course as it is written under `assets/lessons`.

#[cfg(test)]
mod check;
mod written;

use super::task::Exercise;
use crate::assets;
use crate::profiles::Progress;
use crate::texts::Key;
use shashka_rules::{Square, Variant};
use std::sync::OnceLock;

pub const MOST_STARS: u8 = 3;

#[derive(Debug, Default)]
pub struct Course {
    pub chapters: Vec<Chapter>,
    /// The lessons of all chapters, in order.
    pub lessons: Vec<Lesson>,
}

#[derive(Debug)]
pub struct Chapter {
    pub title: Key,
    pub lessons: std::ops::Range<usize>,
}

#[derive(Debug)]
pub struct Lesson {
    /// The lesson's stars are saved under this id.
    pub id: String,
    pub variant: Variant,
    pub title: Key,
    pub badge: String,
    pub steps: Vec<Step>,
    /// Whether the lesson ends by offering a real game.
    pub leads_to_game: bool,
}

#[derive(Debug)]
pub struct Step {
    pub say: Key,
    /// What the teacher says once the step is solved.
    pub done: Option<Key>,
    /// Squares that are lit throughout.
    pub lit: Vec<Square>,
    /// The hand shows what to do, unasked and at no cost.
    pub guided: bool,
    pub exercise: Exercise,
}

impl Course {
    pub fn get() -> &'static Self {
        static COURSE: OnceLock<Course> = OnceLock::new();
        // A test checks that the course loads.
        COURSE.get_or_init(|| Self::load().unwrap_or_default())
    }

    /// The error names the file and the step.
    fn load() -> Result<Self, String> {
        let read = |name: &str| {
            assets::text(&format!("lessons/{name}")).ok_or_else(|| format!("{name} is missing"))
        };
        let index = read("course.json")?;
        let chapters: Vec<written::Chapter> =
            serde_json::from_str(&index).map_err(|error| format!("course.json: {error}"))?;
        let mut course = Self::default();
        for written::Chapter { folder, variant, title, lessons } in chapters {
            let variant = variant.parse().map_err(|error| format!("{folder}: {error}"))?;
            let first = course.lessons.len();
            for id in lessons {
                let name = format!("{folder}/{id}.json");
                let lesson = written::lesson(id, variant, &read(&name)?);
                course.lessons.push(lesson.map_err(|error| format!("{name}: {error}"))?);
            }
            course.chapters.push(Chapter { title, lessons: first..course.lessons.len() });
        }
        Ok(course)
    }

    /// How many lessons have at least one star.
    pub fn lessons_done(&self, progress: &Progress) -> usize {
        self.lessons.iter().filter(|lesson| lesson.stars(progress) > 0).count()
    }

    /// The lesson after the furthest that has stars, or at the end the first that has none.
    pub fn next_lesson(&self, progress: &Progress) -> Option<usize> {
        let is_done = |lesson: &Lesson| lesson.stars(progress) > 0;
        let after = self.lessons.iter().rposition(is_done).map_or(0, |furthest| furthest + 1);
        let first_gap = || self.lessons.iter().position(|lesson| !is_done(lesson));
        (after < self.lessons.len()).then_some(after).or_else(first_gap)
    }
}

impl Lesson {
    pub fn stars(&self, progress: &Progress) -> u8 {
        progress.lessons.get(&self.id).map_or(0, |&stars| stars.min(MOST_STARS))
    }
}

/// A slip is a wrong answer or a call for help. The first is free, and to finish is always a star.
pub fn stars_after(mistakes: u32) -> u8 {
    MOST_STARS - (mistakes / 2).min(2) as u8
}
