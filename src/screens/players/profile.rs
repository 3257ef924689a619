//! One profile's progress, results and rating over time.

use super::tally;
use crate::screens::models::{int, list};
use crate::screens::{curve, history};
use shashka_core::learn::Course;
use shashka_core::profiles::{Career, Profile};
use shashka_protocol::elo::FIRST_RATING;
use shashka_rules::any::Variant;
use shashka_ui::{LevelTally, Players, RatingGraph};

pub fn show(shown: &Players, profile: &Profile, variant: Variant) {
    let stars =
        Course::get().lessons.iter().map(|lesson| i32::from(lesson.stars(&profile.progress)));
    shown.set_all_lessons(int(stars.len()));
    shown.set_lessons(int(stars.clone().filter(|&stars| stars > 0).count()));
    shown.set_stars(stars.sum());
    shown.set_puzzles(int(profile
        .progress
        .puzzles
        .values()
        .map(|it| it.solved.len())
        .sum::<usize>()));

    let career = profile.careers.get(variant.id()).cloned().unwrap_or_default();
    let levels = career.by_level.iter();
    shown.set_levels(list(
        levels.map(|(&level, &it)| LevelTally { level: level.into(), tally: tally(it) }),
    ));
    shown.set_graph(graph(&career).unwrap_or_default());
}

/// Game by game, since a family plays in bursts, and by the calendar each would be one upright line.
fn graph(Career { ratings: points, .. }: &Career) -> Option<RatingGraph> {
    let ratings: Vec<i32> =
        [FIRST_RATING].into_iter().chain(points.iter().map(|it| it.rating)).collect();
    let (highest, lowest) = (*ratings.iter().max()?, *ratings.iter().min()?);
    let place = |(game, &rating): (usize, &i32)| {
        let below = highest.abs_diff(rating) as f32 / highest.abs_diff(lowest).max(1) as f32;
        (game as f32 / points.len().max(1) as f32, below)
    };
    let curve = curve::through(&ratings.iter().enumerate().map(place).collect::<Vec<_>>());
    let (first, last) = (history::day_at(points.first()?.at), history::day_at(points.last()?.at));
    Some(RatingGraph { curve, highest, lowest, first, last })
}
