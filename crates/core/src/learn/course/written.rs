//! From a lesson's JSON to its steps. `docs/lessons.md` describes the format.

use super::{Lesson, Step};
use crate::learn::goal::Goal;
use crate::learn::line_summary::with_turn;
use crate::learn::task::{Aim, Exercise, Gesture, Task};
use crate::texts::Key;
use serde::Deserialize;
use shashka_engine::Level;
use shashka_rules::{Color, Game, Move, Position, Role, Square, Variant};
use std::error::Error;

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub folder: String,
    pub variant: String,
    pub title: Key,
    pub lessons: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenLesson {
    title: Key,
    badge: String,
    steps: Vec<WrittenStep>,
    #[serde(default)]
    leads_to_game: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenStep {
    say: Key,
    done: Option<Key>,
    fen: Option<String>,
    #[serde(default)]
    after: String,
    #[serde(default)]
    lit: String,
    #[serde(default)]
    guided: bool,
    task: WrittenTask,
}

/// Lists of squares and of moves are written with spaces between.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum WrittenTask {
    Watch(String),
    Find { what: Wanted, count: Option<usize> },
    Stars(String),
    Clear,
    Solve { goal: WrittenGoal, line: String },
    Contest { aim: WrittenAim, level: u8 },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Wanted {
    Dark,
    Own,
    Kings,
    FarRow,
    Capturers,
    Victims,
    InDanger,
    Diagonal(String),
    MovesOf(String),
    Named(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum WrittenGoal {
    Take(u32),
    Gain(i32),
    Crown,
    Exchange,
    Safe(u32),
    Win,
    Draw,
    Reach(String),
    Play(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum WrittenAim {
    Win,
    CrownFirst,
    Survive(u32),
}

pub fn lesson(id: String, variant: Variant, json: &str) -> Outcome<Lesson> {
    let WrittenLesson { title, badge, steps, leads_to_game } = serde_json::from_str(json)?;
    if steps.is_empty() {
        Err("it has no steps")?;
    }
    let steps = steps.into_iter().zip(1..).map(|(written, number)| {
        step(variant, written).map_err(|error| format!("step {number}: {error}"))
    });
    Ok(Lesson { id, variant, title, badge, steps: steps.collect::<Result<_, _>>()?, leads_to_game })
}

fn step(variant: Variant, written: WrittenStep) -> Outcome<Step> {
    let WrittenStep { say, done, fen, after, lit, guided, task: written } = written;
    let start =
        fen.map_or(Ok(Position::start(variant)), |fen| Position::from_fen(variant, &fen))?;
    let mut game = Game::new(start);
    for played in line(&start, &after)? {
        game.play(&played)?;
    }
    let task = task(game.position(), written)?;
    let lead = !after.is_empty() && !matches!(task, Task::Watch(_));
    let exercise = Exercise { game, lead, task };
    Ok(Step { say, done, lit: squares(variant, &lit)?, guided, exercise })
}

fn task(position: &Position, written: WrittenTask) -> Outcome<Task> {
    let variant = position.variant();
    Ok(match written {
        WrittenTask::Watch(script) => Task::Watch(gestures(*position, &script)?),
        WrittenTask::Find { what, count } => {
            let mut squares = wanted(position, &what)?;
            squares.sort_by_key(|square| (square.rank, square.file));
            squares.dedup();
            Task::Find { count: count.unwrap_or(squares.len()), squares }
        }
        WrittenTask::Stars(stars) => Task::Roam { stars: squares(variant, &stars)?, clear: false },
        WrittenTask::Clear => Task::Roam { stars: Vec::new(), clear: true },
        WrittenTask::Solve { goal: written, line: text } => {
            let line = line(position, &text)?;
            Task::Solve {
                goal: goal(position, written)?,
                moves: line.len().div_ceil(2) as u32,
                line,
            }
        }
        WrittenTask::Contest { aim, level } => Task::Contest {
            aim: match aim {
                WrittenAim::Win => Aim::Win,
                WrittenAim::CrownFirst => Aim::CrownFirst,
                WrittenAim::Survive(moves) => Aim::Survive(moves),
            },
            level: Level::new(level).ok_or("there is no such level")?,
        },
    })
}

fn goal(position: &Position, written: WrittenGoal) -> Outcome<Goal> {
    Ok(match written {
        WrittenGoal::Take(pieces) => Goal::Take(pieces),
        WrittenGoal::Gain(men) => Goal::Gain(men),
        WrittenGoal::Crown => Goal::Crown,
        WrittenGoal::Exchange => Goal::Exchange,
        WrittenGoal::Safe(moves) => Goal::Safe(moves),
        WrittenGoal::Win => Goal::Win,
        WrittenGoal::Draw => Goal::Draw,
        WrittenGoal::Reach(names) => Goal::Reach(squares(position.variant(), &names)?),
        WrittenGoal::Play(texts) => Goal::Play(
            texts.split_whitespace().map(|text| parse(position, text)).collect::<Outcome<_>>()?,
        ),
    })
}

/// The answers come from the rules, so none can be forgotten.
fn wanted(position: &Position, what: &Wanted) -> Outcome<Vec<Square>> {
    let (variant, side) = (position.variant(), position.turn());
    let victims = |by: Color| with_turn(position, by).legal_moves().into_iter();
    let (pieces, moves) = (position.pieces(), position.legal_moves().into_iter());
    let far = if side == Color::White { variant.height() - 1 } else { 0 };
    Ok(match what {
        Wanted::Dark => variant.squares(),
        Wanted::Own => pieces.filter(|(_, it)| it.color == side).map(|(at, _)| at).collect(),
        Wanted::Kings => pieces.filter(|(_, it)| it.role == Role::King).map(|(at, _)| at).collect(),
        Wanted::FarRow => variant.squares().into_iter().filter(|at| at.rank == far).collect(),
        Wanted::Capturers => moves.filter(Move::is_capture).map(|played| played.from()).collect(),
        Wanted::Victims => victims(side).flat_map(|played| played.captured()).collect(),
        Wanted::InDanger => victims(!side).flat_map(|played| played.captured()).collect(),
        Wanted::Named(names) => squares(variant, names)?,
        Wanted::MovesOf(name) => {
            let from = square(variant, name)?;
            moves.filter(|played| played.from() == from).map(|played| played.to()).collect()
        }
        Wanted::Diagonal(ends) => {
            let [one, other] = squares(variant, ends)?[..] else { Err("name two squares")? };
            let in_line =
                |at: Square, end: Square| at.file.abs_diff(end.file) == at.rank.abs_diff(end.rank);
            if !in_line(one, other) {
                Err("those squares share no diagonal")?;
            }
            let all = variant.squares().into_iter();
            all.filter(|&at| in_line(at, one) && in_line(at, other)).collect()
        }
    })
}

/// `d4` points, `c3-d4` moves whichever side's piece that is, and `!c3-c4` is refused.
fn gestures(mut position: Position, script: &str) -> Outcome<Vec<Gesture>> {
    let variant = position.variant();
    let mut gestures = Vec::new();
    for word in script.split_whitespace() {
        let text = word.trim_start_matches('!');
        let Some((first, rest)) = text.split_once(['-', ':', 'x']) else {
            gestures.push(Gesture::Point(square(variant, text)?));
            continue;
        };
        let from = square(variant, first)?;
        let mover = position.piece_at(from).ok_or_else(|| format!("{word}: no piece is there"))?;
        position = with_turn(&position, mover.color);
        if text == word {
            let route = position.parse_route(text).map_err(|error| format!("{word}: {error}"))?;
            position = position.play(route.as_move())?;
            gestures.push(Gesture::Move(route));
            continue;
        }
        let to = any_square(variant, rest)?;
        let mut routes = position.legal_routes().into_iter();
        if routes.any(|route| route.as_move().from() == from && route.as_move().to() == to) {
            Err(format!("{word} is legal"))?;
        }
        gestures.push(Gesture::Forbidden { from, to });
    }
    Ok(gestures)
}

fn line(start: &Position, texts: &str) -> Outcome<Vec<Move>> {
    let mut position = *start;
    let moves = texts.split_whitespace().map(|text| {
        let played = parse(&position, text)?;
        position = position.play(&played)?;
        Ok(played)
    });
    moves.collect()
}

fn parse(position: &Position, text: &str) -> Outcome<Move> {
    Ok(position.parse_move(text).map_err(|error| format!("{text}: {error}"))?)
}

fn squares(variant: Variant, names: &str) -> Outcome<Vec<Square>> {
    names.split_whitespace().map(|name| square(variant, name)).collect()
}

fn square(variant: Variant, name: &str) -> Outcome<Square> {
    Ok(variant.parse_square(name).ok_or_else(|| format!("{name} is not a playing square"))?)
}

/// A light square has no name of the variant's.
fn any_square(variant: Variant, name: &str) -> Outcome<Square> {
    let mut all = (0..variant.width())
        .flat_map(|file| (0..variant.height()).map(move |rank| Square::new(file, rank)));
    square(variant, name).or_else(|error| all.find(|at| at.to_string() == name).ok_or(error))
}
