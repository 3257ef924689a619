use super::grade::{Grade, grade};
use super::proof::{Prover, Threshold};
use super::{DEFAULT_NODES, file};
use crate::Failure;
use crate::progress;
use crate::values::parse_draughts;
use shashka_engine::{Engine, Level, Limits, Stop};
use shashka_rules::{Game, Move, Position, Variant, pdn};
use std::io::Write;
use std::path::PathBuf;

/// The games are played at middling levels, whose mistakes are like those that people make.
const LEVELS: [u8; 4] = [4, 5, 6, 7];
const MAX_GAME_PLIES: u32 = 140;
/// This shallow search rejects most positions, and a quick proof rejects most of the rest.
const SCREENING_LIMITS: Limits = Limits::depth(6).and_nodes(4_000).full_width();
const PROMISING: i32 = 80;
const QUICK: Prover = Prover { nodes: 20_000, threshold: Threshold::MINING };
/// One theme or one difficulty may fill only this share of a file, so that the rare ones get in.
const THEME_PERCENT: usize = 25;
const DIFFICULTY_PERCENT: usize = 25;
/// Mining gives up after this many games in a row with no new puzzle.
const MAX_GAMES_WITHOUT_PUZZLE: u64 = 5_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The rules, by an id that `variants` lists, but not three-player or shatra
    #[arg(long, default_value_t, value_parser = parse_variant)]
    variant: Variant,
    /// How many puzzles the file should hold
    #[arg(long)]
    count: usize,
    /// Positions per search of the confirmation
    #[arg(long, default_value_t = DEFAULT_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Made if it is missing
    file: PathBuf,
}

fn parse_variant(id: &str) -> Result<Variant, String> {
    match parse_draughts(id)? {
        variant if variant.is_giveaway() => {
            Err("a puzzle wins pieces, which giveaway does not".into())
        }
        variant => Ok(variant),
    }
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let Arguments { variant, count, file: path, .. } = arguments;
    let mut puzzles = if path.exists() { file::read(path)? } else { Vec::new() };
    if let Some(place) = puzzles.iter().position(|puzzle| puzzle.variant() != *variant) {
        let fault = format!("is {}, not {variant}", puzzles[place].variant());
        return Err(Failure::NotPuzzles {
            file: path.display().to_string(),
            number: place + 1,
            fault,
        });
    }
    // A game's number is its seed, and a puzzle's Round says which game it came from.
    let rounds = puzzles.iter().filter_map(|puzzle| puzzle.tag("Round")?.parse::<u32>().ok());
    let mut last_find = u64::from(rounds.max().unwrap_or(0));
    let mut round = last_find;
    let bar = progress::bar(*count).with_position(puzzles.len() as u64);
    while puzzles.len() < *count {
        round += 1;
        let game = self_play(*variant, round);
        let found = game.history().find_map(|(start, _)| arguments.puzzle(start, round, &puzzles));
        if let Some(puzzle) = found {
            puzzles.push(puzzle);
            file::write(path, &puzzles)?;
            last_find = round;
            bar.inc(1);
            progress::note(
                &bar,
                format!("{} of {count} puzzles, after {round} games", puzzles.len()),
            );
        } else if round - last_find >= MAX_GAMES_WITHOUT_PUZZLE {
            return Err(Failure::NoPuzzleFound(MAX_GAMES_WITHOUT_PUZZLE));
        }
    }
    Ok(writeln!(out, "{} puzzles are in {}", puzzles.len(), path.display())?)
}

fn self_play(variant: Variant, round: u64) -> Game {
    let level = Level::new(LEVELS[round as usize % LEVELS.len()]).unwrap_or_default();
    let mut game = Game::new(Position::start(variant));
    while game.outcome().is_none() && game.plies().0 < MAX_GAME_PLIES {
        let seed = round << 16 | u64::from(game.plies().0);
        let found = Engine::new().play(&game, level, seed, &Stop::new());
        if found.is_none_or(|found| game.play(&found.chosen).is_err()) {
            break;
        }
    }
    game
}

impl Arguments {
    fn puzzle(&self, start: &Position, round: u64, known: &[pdn::Game]) -> Option<pdn::Game> {
        let side = start.turn();
        if start.legal_moves().len() < 2 || start.count(side) > start.count(!side) + 1 {
            return None;
        }
        let screened = Engine::new().analyse(&Game::new(*start), SCREENING_LIMITS, &Stop::new())?;
        let line = (screened.score.hundredths() >= PROMISING).then(|| QUICK.solve(start))??;
        let (solved, Grade { theme, difficulty }) = self.wanted(start, &line, known)?;
        Prover { nodes: self.nodes, threshold: Threshold::MINING }.confirm(start, &line).ok()?;

        let mut puzzle = pdn::Game::from(&solved);
        puzzle.set_winner(Some(side));
        let round = round.to_string();
        let difficulty = difficulty.to_string();
        let tags = [("Round", &*round), ("Theme", theme), ("Difficulty", &difficulty)];
        tags.iter().all(|(name, value)| puzzle.set_tag(name, value)).then_some(puzzle)
    }

    /// A puzzle is not wanted if the file has its solution already, or enough of its kind.
    fn wanted(
        &self,
        start: &Position,
        line: &[Move],
        known: &[pdn::Game],
    ) -> Option<(Game, Grade)> {
        let mut solved = Game::new(*start);
        line.iter().try_for_each(|played| solved.play(played)).ok()?;
        let grade = grade(&solved);
        let has_room = |tag: &str, value: &str, percent: usize| {
            let alike = known.iter().filter(|puzzle| puzzle.tag(tag) == Some(value)).count();
            alike * 100 < self.count.saturating_mul(percent)
        };
        let fits = has_room("Theme", grade.theme, THEME_PERCENT)
            && has_room("Difficulty", &grade.difficulty.to_string(), DIFFICULTY_PERCENT)
            && known.iter().all(|puzzle| puzzle.start() != start && file::solution(puzzle) != line);
        fits.then_some((solved, grade))
    }
}
