//! Checks every lesson with the rules and the engine.

use super::{Course, Lesson, Step};
use crate::assets;
use crate::learn::goal::Goal;
use crate::learn::judge::{ExerciseState, Judgement};
use crate::learn::line_summary::plain_engine;
use crate::learn::task::{Aim, Task};
use crate::texts::LANGUAGES;
use shashka_engine::{Engine, Level, Limits, Stop};
use shashka_rules::{Move, Route, Variant};
use std::collections::BTreeSet;

const DEEP: Limits = Limits::nodes(100_000);
/// A move within this of a right one, in hundredths of a man, is as good as it.
const AS_GOOD: i32 = 40;
const LONGEST_SENTENCE: usize = 72;
const LONGEST_TITLE: usize = 26;

#[test]
fn the_course_lists_every_lesson_file_once() {
    let course = Course::load().unwrap();
    let ids: BTreeSet<&str> = course.lessons.iter().map(|lesson| lesson.id.as_str()).collect();
    let files = assets::all(".json").into_iter().filter(|path| path.starts_with("lessons/"));
    assert_eq!((ids.len(), files.count() - 1), (course.lessons.len(), course.lessons.len()));
    assert!(course.lessons.iter().filter(|it| it.variant == Variant::RUSSIAN).count() >= 40);
}

#[test]
fn each_lesson_has_a_badge_of_its_own_and_each_chapter_its_sticker_and_words() {
    let course = Course::get();
    let badges: BTreeSet<&str> = course.lessons.iter().map(|it| it.badge.as_str()).collect();
    assert_eq!(badges.len(), course.lessons.len());
    for chapter in &course.chapters {
        assert!(assets::exists(&format!("art/stickers/{}.svg", chapter.folder)));
        for part in ["skill", "together"] {
            assert_eq!(too_long(&format!("{}.{part}", chapter.title), 260), [""; 0]);
        }
    }
}

#[test]
fn every_task_is_solvable_and_turns_down_no_good_move() {
    let named = |lesson: &'static Lesson| {
        faults(lesson).into_iter().map(|fault| format!("{}: {fault}", lesson.id))
    };
    let faults: Vec<String> = Course::get().lessons.iter().flat_map(named).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_task_that_turns_down_a_good_move_or_cannot_be_solved_is_caught() {
    let fault = |fen: &str, task: &str| {
        let text = r#""lesson.board""#;
        let step = format!(r#"{{"say": {text}, "fen": "{fen}", "task": {task}}}"#);
        let json = format!(r#"{{"title": {text}, "badge": "star", "steps": [{step}]}}"#);
        let lesson = super::written::lesson(String::new(), Variant::RUSSIAN, &json).unwrap();
        faults(&lesson).pop().unwrap()
    };
    assert_eq!(fault("W:Wa7:Bb8", r#"{"stars": "b2"}"#), "step 1: it cannot be solved");
    let hasty = r#"{"solve": {"goal": {"gain": 1}, "line": "c3-d4"}}"#;
    assert!(fault("W:Wc3:Bh8", hasty).starts_with("step 1: c3-d4 fails"));
    let narrow = r#"{"solve": {"goal": {"gain": 2}, "line": "c3:e5:g7"}}"#;
    assert!(fault("W:Wc3,a5,a1,c1,e1:Bd4,f6,b6", narrow).contains("is marked wrong"));
}

#[test]
fn a_weak_player_wins_each_small_game_often_enough() {
    for lesson in &Course::get().lessons {
        for (step, number) in lesson.steps.iter().zip(1..) {
            if matches!(step.exercise.task, Task::Contest { .. }) {
                let won = contests_won(step, Level::new(4).unwrap());
                assert!(won >= 10, "{}, step {number}: {won} of 20", lesson.id);
            }
        }
    }
}

fn faults(lesson: &Lesson) -> Vec<String> {
    let mut faults = too_long(&lesson.title, LONGEST_TITLE);
    if !assets::exists(&format!("art/learn/{}.svg", lesson.badge)) {
        faults.push("its badge is missing".into());
    }
    let is_demonstration = |step: &Step| matches!(step.exercise.task, Task::Watch(_));
    if !lesson.steps.first().is_some_and(is_demonstration) {
        faults.push("it does not begin with something to watch".into());
    }
    if lesson.steps.iter().filter(|step| !is_demonstration(step)).count() < 2 {
        faults.push("it has fewer than two tasks".into());
    }
    for (step, number) in lesson.steps.iter().zip(1..) {
        let texts = [Some(&step.say), step.done.as_ref()].into_iter().flatten();
        let mut found: Vec<_> = texts.flat_map(|text| too_long(text, LONGEST_SENTENCE)).collect();
        let case = ExerciseState { exercise: step.exercise.clone(), played: Vec::new(), seed: 0 };
        found.extend(task_fault(&case).err());
        faults.extend(found.iter().map(|fault| format!("step {number}: {fault}")));
    }
    faults
}

fn too_long(key: &str, most: usize) -> Vec<String> {
    let all = LANGUAGES.iter().map(|language| language.text(key).unwrap_or_default());
    let unfit = all.filter(|words| !(1..=most).contains(&words.chars().count()));
    unfit.map(|words| format!("{key}: {words:?} is empty or over {most} characters")).collect()
}

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn task_fault(case: &ExerciseState) -> Result<(), String> {
    match &case.exercise.task {
        Task::Watch(gestures) => require(!gestures.is_empty(), "nothing moves"),
        Task::Find { squares, count } => {
            require((1..=squares.len()).contains(count), "there is not that much to find")
        }
        Task::Roam { .. } | Task::Puzzle(_) | Task::Problem(_) => {
            follow_advice(case.clone()).map(drop)
        }
        Task::Contest { aim, .. } => (0..3).try_for_each(|seed| {
            let plies = follow_advice(ExerciseState { seed, ..case.clone() })?;
            let slow = *aim == Aim::Win && plies > 70;
            require(!slow, "even the engine needs over 35 moves")
        }),
        Task::Solve { goal, line, .. } => {
            let plies = follow_advice(case.clone())?;
            require(plies == line.len(), "the goal is met before the written line ends")?;
            every_branch(case, goal)
        }
    }
}

fn with(case: &ExerciseState, route: Route) -> ExerciseState {
    ExerciseState { played: [&case.played[..], &[route]].concat(), ..case.clone() }
}

/// Plays the advised moves to the end, and returns how many plies that took.
fn follow_advice(mut case: ExerciseState) -> Result<usize, String> {
    while case.played.len() < 200 {
        let advice = case.advice().ok_or("it cannot be solved")?;
        case = with(&case, advice.clone());
        match case.judgement() {
            Judgement::Solved => return Ok(case.played.len()),
            Judgement::SolvedBy(_) => return Ok(case.played.len() + 1),
            Judgement::GoOn(reply) => case.played.extend(reply),
            Judgement::Wrong { why, answer, .. } => {
                let answer: Vec<String> = answer.iter().map(Route::to_string).collect();
                return Err(format!("{advice} fails ({why:?}) to {answer:?}"));
            }
        }
    }
    Err("it never ends".into())
}

/// After every right move there is a next one, and the engine likes no wrong move as well.
fn every_branch(case: &ExerciseState, goal: &Goal) -> Result<(), String> {
    let game = case.game();
    let (mut right, mut wrong) = (Vec::new(), Vec::new());
    for played in game.position().legal_moves() {
        let mut next = with(case, game.position().route(&played).unwrap());
        match next.judgement() {
            Judgement::Wrong { .. } => wrong.push(played),
            Judgement::Solved | Judgement::SolvedBy(_) => right.push(played),
            Judgement::GoOn(reply) => {
                next.played.extend(reply);
                every_branch(&next, goal)?;
                right.push(played);
            }
        }
    }
    require(!right.is_empty(), "a right move leads to a dead end")?;
    // The other goals are met or not by their own words, whatever the move is worth.
    if !matches!(goal, Goal::Gain(_) | Goal::Safe(_)) || !case.played.is_empty() {
        return Ok(());
    }
    let best = |moves: &[Move]| plain_engine().analyse_among(&game, moves, DEEP, &Stop::new());
    let name = |played: &Move| game.position().long_form(played).unwrap();
    let (Some(right), Some(wrong)) = (best(&right), best(&wrong)) else { return Ok(()) };
    let margin = match (right.score.win_in(), wrong.score.win_in()) {
        (Some(1..), Some(1..)) | (Some(..=0), _) => 0,
        _ => right.score.hundredths() - wrong.score.hundredths(),
    };
    let fault = format!(
        "{} is marked wrong, but scores {} against {} for {}",
        name(&wrong.chosen),
        wrong.score.hundredths(),
        right.score.hundredths(),
        name(&right.chosen),
    );
    require(margin > AS_GOOD, &fault)
}

/// How many of twenty tries a player of this level wins.
fn contests_won(step: &Step, level: Level) -> usize {
    let won = |&seed: &u64| {
        let mut case = ExerciseState { exercise: step.exercise.clone(), played: Vec::new(), seed };
        loop {
            let (game, turn) = (case.game(), seed * 1000 + case.played.len() as u64);
            let chosen = Engine::new().play(&game, level, turn, &Stop::new()).unwrap().chosen;
            case.played.push(game.position().route(&chosen).unwrap());
            match case.judgement() {
                Judgement::GoOn(reply) => case.played.extend(reply),
                judgement => return !matches!(judgement, Judgement::Wrong { .. }),
            }
        }
    };
    (0..20).filter(won).count()
}
