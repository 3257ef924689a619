//! SIGKILL in the middle of a rating update, an import or a restore. After the next launch, all of
//! it must be there or none.

use crate::board::Board;
use crate::display::{Key, wait_for};
use crate::program::Program;
use crate::{Result, random};
use rand::prelude::*;
use serde_json::json;
use std::collections::HashSet;
use std::fs;
use std::thread::sleep;
use std::time::Duration;

const KILLS: u32 = 30;
const IMPORTED: usize = 3000;
/// Longer than a screen takes to come, and than the guard against double taps lasts.
const BREATH: Duration = Duration::from_millis(500);

/// The games in the history, the first profile's rated games, and whether a game is open.
type State = (usize, usize, bool);

pub fn run(program: &Program) -> Result<()> {
    let rng = &mut StdRng::seed_from_u64(1);
    let profile = |id: u8| json!({"id": id, "name": format!("P{id}"), "picture": id});
    program.write(
        "players.json",
        "shashka-players",
        &json!({"profiles": [profile(1), profile(2)]}),
    )?;
    let empty = back_up(program)?;
    kill_each(program, "a rating update", rng, win_a_game)?;
    kill_each(program, "an import", rng, import)?;
    kill_each(program, "a restore", rng, |program, rng, _| restore(program, rng).map(|()| empty))
}

/// `act` is killed at some point, and gives the state that it would have led to.
fn kill_each(
    program: &Program,
    what: &str,
    rng: &mut StdRng,
    act: impl Fn(&Program, &mut StdRng, &mut State) -> Result<State>,
) -> Result<()> {
    let (mut now, mut whole) = (state(program)?, 0);
    for kill in 0..KILLS {
        if now.0 == 0 {
            win_a_game(program, rng, &mut now)?;
            now = state(program)?;
        }
        let mut before = now;
        let after = act(program, rng, &mut before)?;
        now = state(program)?;
        whole += u32::from(now == after);
        if now != before && now != after {
            return Err(
                format!("kill {kill} of {what} left {now:?}, not {before:?} or {after:?}").into()
            );
        }
    }
    println!("{KILLS} kills during {what}: {whole} left all of it, and {} none", KILLS - whole);
    Ok(())
}

/// Once a launch has finished whatever was begun.
fn state(program: &Program) -> Result<State> {
    let _running = program.open()?;
    let games = || {
        fs::read_dir(program.file("playing")).into_iter().flatten().flatten().map(|it| it.path())
    };
    let is_open = |path| fs::read_to_string(path).map(|text| !text.contains("\"end\""));
    let json = || games().filter(|path| path.extension().is_some_and(|it| it == "json"));
    wait_for("the last game to be filed", || {
        Ok(json().all(|it| is_open(it).unwrap_or(false)).then_some(()))
    })?;
    if fs::read_dir(program.file(""))?
        .flatten()
        .any(|it| it.file_name().to_string_lossy().contains("damaged"))
    {
        return Err("a file was set aside as damaged".into());
    }
    let ids: HashSet<Option<u64>> =
        program.history()?.iter().map(|game| game["id"].as_u64()).collect();
    let players = program.read("players.json")?;
    let rated =
        players["profiles"][0]["careers"]["russian"]["ratings"].as_array().map_or(0, Vec::len);
    Ok((ids.len(), rated, json().count() > 0))
}

fn win_a_game(program: &Program, rng: &mut StdRng, before: &mut State) -> Result<State> {
    let mut game = random::game(rng)?;
    while game.outcome().is_none_or(|outcome| outcome.winner.is_none()) {
        game = random::game(rng)?;
    }
    let last = game.undo().ok_or("a game has moves")?;
    let moves = game.history().map(|(position, played)| position.long_form(played));
    let (id, moves) =
        (rng.random::<u32>(), moves.collect::<std::result::Result<Vec<_>, _>>()?.join(" "));
    let file = json!({
        "id": id, "saved": 0, "variant": "russian", "moves": moves,
        "white": "person", "black": "person", "white_profile": 1, "black_profile": 2,
    });
    fs::remove_dir_all(program.file("playing"))
        .and_then(|()| fs::create_dir(program.file("playing")))?;
    program.write(&format!("playing/{id}.json"), "shashka-game", &file)?;
    before.2 = true;

    let _running = program.open()?;
    program.press_first_button()?;
    let board = Board::wait_for(&program.display)?;
    sleep(BREATH);
    board.play(&program.display, &game.position().route(&last)?)?;
    sleep(random::moment(rng));
    Ok((before.0 + 1, before.1 + 1, false))
}

/// Half of the kills come while the file is read, and half while the log is written.
fn import(program: &Program, rng: &mut StdRng, before: &mut State) -> Result<State> {
    let path = program.home().join("games.pdn");
    random::write_pdn(&path, IMPORTED, rng)?;
    let watched = program.file(if rng.random() { "importing.tmp" } else { "history.log" });
    let stamp = || fs::metadata(&watched).and_then(|file| file.modified()).ok();
    program.wait_until_closed()?;
    let (old, _running) = (stamp(), program.spawn_with(&[&path])?);
    wait_for("the import to write", || Ok(stamp().filter(|&new| Some(new) != old)))?;
    sleep(random::moment(rng) / 4);
    Ok((before.0 + IMPORTED, before.1, before.2))
}

/// The control that is so many from the end of Settings.
fn in_settings(program: &Program, place: usize) -> Result<()> {
    for place in [3, place] {
        program.display.tab_back(place)?;
        program.display.keys(&[Key::Return])?;
        sleep(BREATH);
    }
    Ok(())
}

fn back_up(program: &Program) -> Result<State> {
    let running = program.open()?;
    in_settings(program, 3)?;
    let is_backup = |entry: fs::DirEntry| entry.path().extension().is_some_and(|it| it == "zip");
    wait_for("the backup", || {
        Ok(fs::read_dir(program.home())?.flatten().any(is_backup).then_some(()))
    })?;
    drop(running);
    state(program)
}

fn restore(program: &Program, rng: &mut StdRng) -> Result<()> {
    let _running = program.open()?;
    // Once there has been a restore, a row that undoes it follows the row that restores.
    in_settings(program, 2 + usize::from(program.file("before-restore").exists()))?;
    program.display.keys(&[Key::Tab, Key::Return])?;
    sleep(BREATH);
    program.display.keys(&[Key::Tab, Key::Return])?;
    sleep(random::moment(rng));
    Ok(())
}
