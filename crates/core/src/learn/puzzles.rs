//! The puzzles under `assets/puzzles`, and which of them a player meets next.

use super::task::{Exercise, Task};
use crate::assets;
use crate::profiles::PuzzleProgress;
use rand::{Rng, RngExt};
use shashka_rules::{Color, Game, Move, Position, Variant, pdn};
use std::sync::OnceLock;

pub const VARIANTS: [Variant; 4] =
    [Variant::RUSSIAN, Variant::INTERNATIONAL, Variant::ENGLISH, Variant::BRAZILIAN];
pub const THEMES: [&str; 6] =
    ["two-for-one", "right-capture", "quiet-move", "crowning", "king-trap", "combination"];
pub const TOP_DIFFICULTY: u8 = 5;

const STEP: u16 = 100;
/// Skill settles where three puzzles in five are solved at the first try.
const FOR_SOLVING: u16 = 20;
const FOR_MISSING: u16 = 30;
const OTHERS_BEFORE_A_MISSED_ONE: u8 = 3;
/// A player's first puzzles are like the lessons: for White, and about captures.
const FIRST_FEW: usize = 10;
/// A prime above any collection's size, so that no puzzle of the day repeats before all have come.
const DAILY_STRIDE: usize = 100_003;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub id: u32,
    pub start: Position,
    pub solution: Vec<Move>,
    pub theme: &'static str,
    pub difficulty: u8,
}

impl Puzzle {
    fn read(game: &pdn::Game) -> Option<Self> {
        let moves = game.items().iter().filter_map(|item| match item {
            pdn::Item::Move(played) => Some(*played),
            _ => None,
        });
        Some(Self {
            id: crc32fast::hash(game.start().fen().as_bytes()),
            start: *game.start(),
            solution: moves.collect(),
            theme: THEMES.into_iter().find(|&theme| game.tag("Theme") == Some(theme))?,
            difficulty: game.tag("Difficulty")?.parse().ok()?,
        })
    }

    pub fn exercise(&self) -> Exercise {
        Exercise {
            game: Game::new(self.start),
            lead: false,
            task: Task::Puzzle(self.solution.clone()),
        }
    }
}

/// Which puzzles are wanted. With no difficulty, the choice follows the player's skill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub theme: Option<&'static str>,
    pub difficulty: Option<u8>,
}

/// The set that a puzzle was chosen from, which also supplies the next one.
#[derive(Clone, Copy, Debug)]
pub enum Series {
    /// The puzzle of this day.
    Daily(i32),
    Chosen(Filter),
}

#[derive(Default)]
pub struct Collection(Vec<Puzzle>);

impl Collection {
    /// A variant with no puzzles gets the first one's.
    pub fn of(variant: Variant) -> &'static Self {
        static READ: [OnceLock<Collection>; VARIANTS.len()] = [const { OnceLock::new() }; _];
        let place = VARIANTS.iter().position(|&known| known == variant).unwrap_or_default();
        READ[place].get_or_init(|| Self::read(VARIANTS[place]))
    }

    fn read(variant: Variant) -> Self {
        let text = assets::text(&format!("puzzles/{variant}.pdn")).unwrap_or_default();
        let games = pdn::Reader::new(text.as_bytes()).with_variant(variant).flatten();
        Self(games.filter_map(|game| Puzzle::read(&game)).collect())
    }

    pub fn matching(&self, filter: Filter) -> impl Iterator<Item = &Puzzle> + Clone {
        self.0.iter().filter(move |puzzle| {
            filter.theme.is_none_or(|theme| theme == puzzle.theme)
                && filter.difficulty.is_none_or(|wanted| wanted == puzzle.difficulty)
        })
    }

    /// The puzzle of the day is the same for everyone, and neither of the easiest nor of the
    /// hardest.
    pub fn of_the_day(&self, day: i32) -> Option<&Puzzle> {
        let mut pool = self.0.iter().filter(|puzzle| (2..=3).contains(&puzzle.difficulty));
        let size = pool.clone().count();
        pool.nth((day.unsigned_abs() as usize).checked_rem(size)? * DAILY_STRIDE % size)
    }

    /// Picks a missed puzzle that is due, or else a new one near the player's skill. When none is
    /// new, the missed and then the solved ones come again.
    pub fn next(
        &self,
        filter: Filter,
        progress: &PuzzleProgress,
        last: Option<u32>,
        rng: &mut impl Rng,
    ) -> Option<&Puzzle> {
        let target = 1 + progress.skill.saturating_add(rng.random_range(0..STEP)) / STEP;
        let beginning = progress.solved.len() < FIRST_FEW;
        self.matching(filter).min_by_key(|puzzle| {
            let turn = match progress.missed.get(&puzzle.id) {
                _ if last == Some(puzzle.id) => 4,
                Some(0) => 0,
                None if !progress.solved.contains(&puzzle.id) => 1,
                Some(_) => 2,
                None => 3,
            };
            let strange =
                beginning && (puzzle.start.turn() != Color::White || puzzle.theme == "quiet-move");
            (turn, target.abs_diff(puzzle.difficulty.into()), strange, rng.random::<u32>())
        })
    }
}

/// The player's level, from 1 to the top difficulty.
pub fn level(progress: &PuzzleProgress) -> u8 {
    (1 + progress.skill.saturating_add(STEP / 2) / STEP).min(TOP_DIFFICULTY.into()) as u8
}

/// Only a first meeting moves the skill, and neither an easy success nor a hard miss does.
pub fn record(progress: &mut PuzzleProgress, puzzle: &Puzzle, clean: bool) {
    let is_new = !progress.solved.contains(&puzzle.id) && !progress.missed.contains_key(&puzzle.id);
    progress.missed.values_mut().for_each(|others| *others = others.saturating_sub(1));
    let (level, top) = (level(progress), STEP * u16::from(TOP_DIFFICULTY - 1));
    if clean {
        progress.missed.remove(&puzzle.id);
        progress.solved.insert(puzzle.id);
        if is_new && puzzle.difficulty + 1 >= level {
            progress.skill = progress.skill.saturating_add(FOR_SOLVING).min(top);
        }
    } else {
        progress.missed.insert(puzzle.id, OTHERS_BEFORE_A_MISSED_ONE);
        if is_new && puzzle.difficulty <= level + 1 {
            progress.skill = progress.skill.saturating_sub(FOR_MISSING);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
    use std::collections::BTreeSet;

    #[test]
    fn every_puzzle_loads_and_has_an_id_of_its_own() {
        for (variant, fewest) in VARIANTS.into_iter().zip([1000, 300, 300, 300]) {
            let written = assets::text(&format!("puzzles/{variant}.pdn")).unwrap();
            let Collection(puzzles) = Collection::of(variant);
            let ids: BTreeSet<u32> = puzzles.iter().map(|puzzle| puzzle.id).collect();
            assert!(
                ids.len() == written.matches("[FEN ").count() && ids.len() >= fewest,
                "{variant}"
            );
            for Puzzle { start, solution, difficulty, .. } in puzzles {
                assert!(start.variant() == variant && (1..=TOP_DIFFICULTY).contains(difficulty));
                assert!(
                    start.legal_moves().len() > 1 && solution.len() % 2 == 1,
                    "{}",
                    start.fen()
                );
            }
        }
    }

    #[test]
    fn the_puzzles_settle_near_what_the_player_can_solve() {
        for ability in 1..=TOP_DIFFICULTY {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(ability.into());
            let (mut progress, collection) =
                (PuzzleProgress::default(), Collection::of(VARIANTS[0]));
            for _ in 0..150 {
                let puzzle = collection.next(Filter::default(), &progress, None, &mut rng).unwrap();
                let clean =
                    puzzle.difficulty <= ability || progress.missed.contains_key(&puzzle.id);
                record(&mut progress, puzzle, clean);
            }
            assert!((ability..=ability + 1).contains(&level(&progress)), "{ability}: {progress:?}");
        }
    }

    #[test]
    fn no_puzzle_of_the_day_repeats_within_a_year() {
        let of_day = |day| Collection::of(VARIANTS[0]).of_the_day(day).unwrap().id;
        assert_eq!((740_000..740_365).map(of_day).collect::<BTreeSet<_>>().len(), 365);
    }
}
