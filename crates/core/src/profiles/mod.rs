//! The profiles on this device, with their progress, results and ratings.

mod day;
mod homework;
mod own_mistakes;
mod progress;
mod roster;
#[cfg(test)]
mod tests;

pub use day::Day;
pub use homework::{Assignment, Assignments};
pub use own_mistakes::OwnMistakes;
pub use progress::{Progress, PuzzleProgress, Streak};
pub use roster::Roster;

use crate::play::{PlayerResult, ProfileId, Record, Score, Standing};
use serde::{Deserialize, Serialize};
use shashka_protocol::elo::{self, FIRST_RATING};
use shashka_rules::any::{BySide, Side, Variant};
use std::collections::BTreeMap;

/// More than a graph can show.
const MOST_POINTS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Players {
    /// `None` while a guest plays.
    pub current: Option<ProfileId>,
    pub profiles: Vec<Profile>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub id: ProfileId,
    pub name: String,
    /// Counted from 1.
    pub picture: u8,
    #[serde(default)]
    pub progress: Progress,
    /// The key is a variant's id.
    #[serde(default)]
    pub careers: BTreeMap<String, Career>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    pub against_people: Tally,
    pub by_level: BTreeMap<u8, Tally>,
    /// After each rated game, oldest first. A long career keeps fewer of its early ones.
    pub ratings: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    /// The time, in seconds since 1970.
    pub at: i64,
    pub rating: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Tally {
    fn add(&mut self, result: PlayerResult) {
        let count = match result {
            PlayerResult::Win => &mut self.wins,
            PlayerResult::Draw => &mut self.draws,
            PlayerResult::Loss => &mut self.losses,
        };
        *count = count.saturating_add(1);
    }
}

impl Career {
    fn rate(&mut self, point: Point) {
        self.ratings.push(point);
        if self.ratings.len() > MOST_POINTS {
            let mut places = 0..;
            self.ratings
                .retain(|_| places.next().is_some_and(|it| it % 2 == 0 || it > MOST_POINTS / 2));
        }
    }
}

impl Profile {
    /// Returns `None` before the profile's first rated game.
    pub fn rating(&self, variant: Variant) -> Option<i32> {
        Some(self.careers.get(variant.id())?.ratings.last()?.rating)
    }
}

impl Players {
    /// The most profiles on a device, which is enough for a school class.
    pub const MOST: usize = 40;

    pub fn get(&self, id: Option<ProfileId>) -> Option<&Profile> {
        self.profiles.iter().find(|profile| Some(profile.id) == id)
    }

    pub fn get_mut(&mut self, id: Option<ProfileId>) -> Option<&mut Profile> {
        self.profiles.iter_mut().find(|profile| Some(profile.id) == id)
    }

    /// Takes in the profiles that were made while these could not be read.
    pub fn absorb(&mut self, other: Players) {
        for mut profile in other.profiles {
            if self.get(Some(profile.id)).is_none() {
                // A player who did not find their own profile may have made another of that name.
                profile.name = self.free_name(&profile.name);
                self.profiles.push(profile);
            }
        }
        self.current = other.current.or(self.current);
    }

    pub fn is_taken(&self, name: &str, except: Option<ProfileId>) -> bool {
        let mut others = self.profiles.iter().filter(|other| Some(other.id) != except);
        others.any(|other| other.name.to_lowercase() == name.to_lowercase())
    }

    /// The name, with a number after it if a profile has it already.
    pub fn free_name(&self, name: &str) -> String {
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let mut names = [name.to_owned()].into_iter().chain(numbered);
        names.find(|name| !self.is_taken(name, None)).unwrap_or_default()
    }

    pub fn remove(&mut self, id: ProfileId) {
        self.profiles.retain(|profile| profile.id != id);
        self.current.take_if(|current| *current == id);
    }

    /// The place in the ranking, counted from 1 and shared by equal ratings. It is `None` before
    /// the first rated game.
    pub fn place(&self, profile: &Profile, variant: Variant) -> Option<u16> {
        let rating = profile.rating(variant)?;
        let ahead = self.profiles.iter().filter(|other| other.rating(variant) > Some(rating));
        u16::try_from(ahead.count() + 1).ok()
    }

    /// Counts a game that has ended at this time, and returns where that leaves its players. The
    /// caller counts each game once, and stores it with the players in one write.
    pub fn count(&mut self, record: &Record, score: Score, at: i64) -> BySide<Option<Standing>> {
        let (variant, ids) = (record.variant(), record.profiles);
        let anyone = Side::ALL.into_iter().any(|side| self.get(ids[side]).is_some());
        let counts = record.counts() && !record.is_set_up() && !record.is_online();
        if !anyone || !counts {
            return record.standings;
        }

        let before = BySide::from_fn(|side| {
            self.get(ids[side]).map(|profile| profile.rating(variant).unwrap_or(FIRST_RATING))
        });
        // Elo rates only a game between two players.
        let is_duel = variant.sides().len() == 2 && ids[Side::White] != ids[Side::Black];
        let rated = score.result.winner().filter(|_| is_duel);
        let change = |side: Side| {
            let winner = rated?;
            let loser = variant.sides_after(winner).next()?;
            let stake = elo::stake(before[winner]?, before[loser]?);
            Some(if side == winner { stake } else { -stake })
        };
        for &side in variant.sides() {
            let (Some(profile), Some(result)) = (self.get_mut(ids[side]), score.for_side(side))
            else {
                continue;
            };
            let career = profile.careers.entry(variant.id().into()).or_default();
            match record.solo_level() {
                Some(level) => career.by_level.entry(level.number()).or_default().add(result),
                None => career.against_people.add(result),
            }
            if let Some((rating, change)) = before[side].zip(change(side)) {
                career.rate(Point { at, rating: rating.saturating_add(change) });
            }
        }
        BySide::from_fn(|side| {
            let profile = self.get(ids[side]).filter(|_| record.solo().is_none())?;
            let (place, rating) = (self.place(profile, variant)?, profile.rating(variant)?);
            Some(Standing { place, rating, change: change(side).unwrap_or(0) })
        })
    }
}
