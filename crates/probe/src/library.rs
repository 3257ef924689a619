//! What a long history costs. It reports the figures and judges nothing.

use crate::board::Board;
use crate::display::{Key, Point, wait_for};
use crate::measure::{SAMPLES, report, report_memory, time_click};
use crate::program::{Program, is_backdrop};
use crate::{Result, random};
use rand::prelude::*;
use shashka_core::play::{GameId, Record};
use shashka_rules::any::BySide;
use shashka_rules::{Position, Variant};
use std::thread::sleep;
use std::time::{Duration, Instant};

const HISTORY: Point = (800, 645);
/// In the first game's diagram, and then where the list is watched as it scrolls.
const FIRST_DIAGRAM: Point = (430, 200);
const SIZES: [usize; 3] = [0, 10_000, 100_000];

pub fn run(program: &Program) -> Result<()> {
    let (rng, mut programs) = (&mut StdRng::seed_from_u64(1), Vec::new());
    for games in SIZES {
        let program = program.with_no_data()?;
        if games > 0 {
            import(&program, games, rng)?;
            program.wait_until_closed()?;
            program.make_games_own()?;
        }
        programs.push(program);
    }
    compare("first frame", &programs, first_frame)?;
    compare("saving a move", &programs, save_a_move)?;
    for (program, games) in programs.iter().zip(SIZES).skip(1) {
        open_and_scroll(program, &format!("{games} games"))?;
    }
    Ok(())
}

/// The sizes take turns, so that a machine whose speed drifts favours none.
fn compare(what: &str, programs: &[Program], time: fn(&Program) -> Result<Duration>) -> Result<()> {
    let game =
        Record::new(GameId(1), Position::start(Variant::RUSSIAN), BySide::default(), false, 0);
    let mut times = SIZES.map(|_| Vec::new());
    for _ in 0..SAMPLES {
        for (program, times) in programs.iter().zip(&mut times) {
            program.set_open_game(game.clone())?;
            times.push(time(program)?);
        }
    }
    for (times, games) in times.into_iter().zip(SIZES) {
        report(&format!("{what}, {games} games"), times);
    }
    Ok(())
}

fn import(program: &Program, games: usize, rng: &mut StdRng) -> Result<()> {
    let path = program.home().join("games.pdn");
    random::write_pdn(&path, games, rng)?;
    program.wait_until_closed()?;
    let (began, _running) = (Instant::now(), program.spawn_with(&[&path])?);
    let taken = wait_for("the import", || {
        // Reading the games takes time that is not the import's.
        let taken = began.elapsed();
        Ok((!program.history()?.is_empty()).then_some(taken))
    })?;
    println!("importing {games} games, {} MB: {taken:.1?}", path.metadata()?.len() >> 20);
    Ok(())
}

fn first_frame(program: &Program) -> Result<Duration> {
    program.wait_until_closed()?;
    let (began, _running) = (Instant::now(), program.spawn()?);
    wait_for("the first frame", || {
        Ok(is_backdrop(program.display.pixel((300, 690))?).then_some(()))
    })?;
    Ok(began.elapsed())
}

/// From the tap that completes a move until the database has it.
fn save_a_move(program: &Program) -> Result<Duration> {
    let (_running, display) = (program.open()?, &program.display);
    program.press_first_button()?;
    let (board, routes) =
        (Board::wait_for(display)?, Position::start(Variant::RUSSIAN).legal_routes());
    let first = routes.first().ok_or("the start has moves")?.as_move();
    display.click(board.point(first.from(), 0.0, 0.0))?;
    sleep(Duration::from_millis(400));
    let began = Instant::now();
    display.click(board.point(first.to(), 0.0, 0.0))?;
    wait_for("the save", || {
        Ok(program.stored()?.open_games.pop().filter(|game| !game.played.is_empty()))
    })?;
    Ok(began.elapsed())
}

fn open_and_scroll(program: &Program, history: &str) -> Result<()> {
    let (running, display) = (program.open()?, &program.display);
    let (mut opening, mut frames) = (Vec::new(), Vec::new());
    let has_diagram =
        || display.pixel(FIRST_DIAGRAM).map(|[_, _, blue]| (blue < 190).then_some(()));
    let strip = || display.column((FIRST_DIAGRAM.0, 140), 600);
    for _ in 0..SAMPLES {
        display.keys(&[Key::Escape])?;
        sleep(Duration::from_millis(500));
        let began = time_click(display, HISTORY, (HISTORY.0 + 200, 300))
            .map(|taken| Instant::now() - taken)?;
        wait_for("the first game", has_diagram)?;
        opening.push(began.elapsed());
    }
    report(&format!("History, with its first games, {history}"), opening);

    // The wheel is kept turning, and each new picture is a frame.
    display.point_at(FIRST_DIAGRAM)?;
    sleep(Duration::from_millis(500));
    for _ in 0..300 {
        let (old, began) = (strip()?, Instant::now());
        display.wheel_down()?;
        wait_for("the list to move", || Ok((strip()? != old).then_some(())))?;
        frames.push(began.elapsed());
    }
    report(&format!("a frame of scrolling, {history}"), frames);
    report_memory(&running)
}
