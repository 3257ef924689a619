//! What a long history costs. It reports the figures and judges nothing.

use crate::board::Board;
use crate::display::{Key, Point, wait_for};
use crate::measure::{SAMPLES, report, report_memory, time_click};
use crate::program::{Program, is_backdrop};
use crate::{Result, random};
use rand::prelude::*;
use serde_json::json;
use shashka_rules::{Position, Variant};
use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

const HISTORY: Point = (800, 645);
/// In the first game's diagram, and then where the list is watched as it scrolls.
const FIRST_DIAGRAM: Point = (430, 200);

pub fn run(program: &Program) -> Result<()> {
    let (rng, mut stored) = (&mut StdRng::seed_from_u64(1), 0);
    for games in [0, 10_000, 100_000] {
        let history = format!("{games} games");
        if games > 0 {
            import(program, games - std::mem::replace(&mut stored, games), rng)?;
        }
        let game = json!({"id": 1, "saved": 0, "variant": "russian", "white": "person", "black": "person", "moves": ""});
        program.write("playing/1.json", "shashka-game", &game)?;
        first_frame(program, &history)?;
        save_moves(program, &history, &mut StdRng::seed_from_u64(2))?;
        if games > 0 {
            open_and_scroll(program, &history)?;
        }
    }
    Ok(())
}

fn import(program: &Program, games: usize, rng: &mut StdRng) -> Result<()> {
    let path = program.home().join("games.pdn");
    random::write_pdn(&path, games, rng)?;
    let index = || fs::metadata(program.file("history.index")).map_or(0, |file| file.len());
    program.wait_until_closed()?;
    let (old, began, _running) = (index(), Instant::now(), program.spawn_with(&[&path])?);
    wait_for("the import", || Ok((index() > old + games as u64).then_some(())))?;
    println!(
        "importing {games} games, {} MB: {:.1?}",
        path.metadata()?.len() >> 20,
        began.elapsed()
    );
    Ok(())
}

fn first_frame(program: &Program, history: &str) -> Result<()> {
    let launch = |_| {
        program.wait_until_closed()?;
        let (began, _running) = (Instant::now(), program.spawn()?);
        wait_for("the first frame", || {
            Ok(is_backdrop(program.display.pixel((300, 690))?).then_some(()))
        })?;
        Ok(began.elapsed())
    };
    report(&format!("first frame, {history}"), (0..SAMPLES).map(launch).collect::<Result<_>>()?);
    Ok(())
}

/// From the tap that completes a move until its file is in place.
fn save_moves(program: &Program, history: &str, rng: &mut StdRng) -> Result<()> {
    let (_running, display) = (program.open()?, &program.display);
    program.press_first_button()?;
    let (board, mut position) = (Board::wait_for(display)?, Position::start(Variant::RUSSIAN));
    let mut times = Vec::new();
    for _ in 0..SAMPLES {
        let route = position.legal_routes().choose(rng).ok_or("the game ended early")?.clone();
        let (mut squares, old): (Vec<_>, _) =
            (route.squares().collect(), program.read("playing/1.json")?);
        let last = squares.pop().ok_or("a move has squares")?;
        squares.into_iter().try_for_each(|square| display.click(board.point(square, 0.0, 0.0)))?;
        sleep(Duration::from_millis(400));
        let began = Instant::now();
        display.click(board.point(last, 0.0, 0.0))?;
        wait_for("the save", || {
            Ok((program.read("playing/1.json")?["moves"] != old["moves"]).then_some(()))
        })?;
        times.push(began.elapsed());
        position = position.play(route.as_move())?;
        sleep(Duration::from_millis(400));
    }
    report(&format!("saving a move, {history}"), times);
    Ok(())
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
