//! The figures of `docs/performance.md`. It reports them and judges nothing.

use crate::Result;
use crate::board::Board;
use crate::display::{Display, Key, Point, wait_for};
use crate::program::{Program, Running};
use shashka_core::play::{GameId, Record, Seat};
use shashka_engine::Level;
use shashka_rules::any::BySide;
use shashka_rules::{Position, Square, Variant};
use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

pub const SAMPLES: usize = 20;
const IDLE: Duration = Duration::from_secs(10);
const STATUS_LINE: Point = (1240, 635);
const MENU: Point = (1200, 748);
/// The status line lies here, under the open menu.
const UNDER_MENU: Point = (1000, 620);
const UNDO: Point = (860, 748);

pub fn run(program: &Program) -> Result<()> {
    let seats = BySide::new(Seat::Person, Seat::Computer(Level::TOP));
    // This variant has no opening book, so the computer thinks over its first move.
    let start = Position::start(Variant::BRAZILIAN);
    program.set_open_game(Record::new(GameId(1), start, seats, false, 0))?;
    in_game(program)
}

pub fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    println!(
        "{what}: median {:.1?}, worst {:.1?} of {}",
        times[times.len() / 2],
        times[times.len() - 1],
        times.len()
    );
}

/// From the click until a pixel that it should change has changed.
pub fn time_click(display: &Display, click: Point, watch: Point) -> Result<Duration> {
    display.point_at(click)?;
    sleep(Duration::from_millis(150));
    let (before, began) = (display.pixel(watch)?, Instant::now());
    display.click(click)?;
    wait_for(&format!("the click at {click:?} to show"), || {
        Ok((display.pixel(watch)? != before).then_some(()))
    })?;
    Ok(began.elapsed())
}

fn in_game(program: &Program) -> Result<()> {
    let (running, display) = (program.open()?, &program.display);
    program.press_first_button()?;
    let board = Board::wait_for(display)?;
    let centre = |file, rank| board.point(Square::new(file, rank), 0.0, 0.0);
    let [mut select, mut on_board, mut menu, mut undo] = [const { Vec::new() }; 4];
    for _ in 0..SAMPLES {
        select.push(time_click(display, centre(2, 2), centre(3, 3))?);
        display.click(centre(3, 3))?;
        // All three must come before the shortest think is over.
        sleep(Duration::from_millis(100));
        on_board.push(time_click(display, centre(6, 2), STATUS_LINE)?);
        menu.push(time_click(display, MENU, UNDER_MENU)?);
        display.keys(&[Key::Escape])?;
        undo.push(time_click(display, UNDO, board.point(Square::new(2, 2), -0.47, -0.47))?);
        sleep(Duration::from_millis(300));
    }
    report("selecting a piece", select);
    report("a tap on the board while the top level thinks", on_board);
    report("opening the menu while it thinks", menu);
    report("undo while it thinks", undo);

    display.click(centre(2, 2))?;
    display.click(centre(3, 3))?;
    sleep(Duration::from_secs(9));
    let before = activity(&running)?;
    sleep(IDLE);
    let after = activity(&running)?;
    println!(
        "idle for {IDLE:?}: {} ns of CPU, {} wake-ups",
        after.0 - before.0,
        after.1 - before.1
    );
    report_memory(&running)
}

pub fn report_memory(running: &Running) -> Result<()> {
    let status = fs::read_to_string(format!("/proc/{}/status", running.0.id()))?;
    status
        .lines()
        .filter(|line| line.starts_with("VmHWM") || line.starts_with("VmRSS"))
        .for_each(|line| println!("{line}"));
    Ok(())
}

/// Nanoseconds on a CPU and times scheduled, over all threads.
fn activity(running: &Running) -> Result<(u64, u64)> {
    let mut total = (0, 0);
    for thread in fs::read_dir(format!("/proc/{}/task", running.0.id()))? {
        let text = fs::read_to_string(thread?.path().join("schedstat"))?;
        let [time, _, runs] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err("schedstat has not three fields".into());
        };
        total = (total.0 + time.parse::<u64>()?, total.1 + runs.parse::<u64>()?);
    }
    Ok(total)
}
