//! SIGKILL in the middle of a rating update, an import or a restore. After the next launch, all of
//! it must be there or none.

use crate::board::Board;
use crate::display::{Key, wait_for};
use crate::program::Program;
use crate::{Result, random};
use rand::prelude::*;
use shashka_core::play::{GameId, LiveGame, ProfileId, Record, Touch};
use shashka_core::ports::storage::Change;
use shashka_core::profiles::{Players, Profile};
use shashka_rules::any::BySide;
use std::fs;
use std::num::NonZero;
use std::thread::sleep;
use std::time::Duration;

const KILLS: u32 = 30;
const IMPORTED: usize = 3000;
const PROFILES: [ProfileId; 2] =
    [ProfileId(NonZero::<u32>::MIN), ProfileId(NonZero::<u32>::MIN.saturating_add(1))];
/// In Home's tab order, the four controls at the top come after Settings.
const SETTINGS_FROM_END: usize = 5;
/// Longer than a screen takes to come, and than the guard against double taps lasts.
const BREATH: Duration = Duration::from_millis(500);

/// The games in the history, the first profile's rated games, and whether a game is open.
type State = (usize, usize, bool);

pub fn run(program: &Program) -> Result<()> {
    let rng = &mut StdRng::seed_from_u64(1);
    let profiles = PROFILES.map(|id| Profile {
        id,
        name: format!("P{}", id.0),
        picture: 1,
        progress: Default::default(),
        careers: Default::default(),
    });
    program.write(vec![Change::Players(Players { current: None, profiles: profiles.into() })])?;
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

/// Reads the state after a launch, which is when the program would find any damage.
fn state(program: &Program) -> Result<State> {
    let _running = program.open()?;
    if program.has_file("damaged")? {
        return Err("the database was set aside as damaged".into());
    }
    let stored = program.stored()?;
    let career = stored.players.profiles.first().and_then(|it| it.careers.get("russian"));
    let rated = career.map_or(0, |career| career.ratings.len());
    Ok((program.history()?.len(), rated, stored.open_games.len() == 1))
}

fn win_a_game(program: &Program, rng: &mut StdRng, before: &mut State) -> Result<State> {
    let mut game = random::game(rng)?;
    while game.outcome().is_none_or(|outcome| outcome.winner.is_none()) {
        game = random::game(rng)?;
    }
    let last = game.undo().ok_or("a game has moves")?;
    let record = Record::new(GameId(rng.random()), *game.start(), BySide::default(), false, 0);
    let profiles = BySide::new(Some(PROFILES[0]), Some(PROFILES[1]));
    let mut live = LiveGame::resume(Record { profiles, ..record })?;
    for (position, played) in game.history() {
        live.touch(&Touch::Text(position.long_form(played)?))
            .map_err(|_| "a legal move was refused")?;
    }
    program.set_open_game(live.record().clone())?;
    before.2 = true;

    let _running = program.open()?;
    program.press_first_button()?;
    let board = Board::wait_for(&program.display)?;
    sleep(BREATH);
    board.play(&program.display, &game.position().route(&last)?)?;
    sleep(random::moment(rng));
    Ok((before.0 + 1, before.1 + 1, false))
}

/// Half of the kills come while the file is read, and half while its games are committed.
fn import(program: &Program, rng: &mut StdRng, before: &mut State) -> Result<State> {
    let path = program.home().join("games.pdn");
    random::write_pdn(&path, IMPORTED, rng)?;
    program.wait_until_closed()?;
    let _running = program.spawn_with(&[&path])?;
    wait_for("the import to begin", || Ok(program.has_file("draft")?.then_some(())))?;
    if rng.random() {
        // Until the commit, the import writes only to its draft.
        let old = program.database_changed_at()?;
        wait_for("the commit", || {
            Ok((program.database_changed_at()? != old || !program.has_file("draft")?).then_some(()))
        })?;
    }
    sleep(random::moment(rng) / 4);
    Ok((before.0 + IMPORTED, before.1, before.2))
}

/// The control that is so many from the end of Settings.
fn in_settings(program: &Program, place: usize) -> Result<()> {
    for place in [SETTINGS_FROM_END, place] {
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
    in_settings(program, 2 + usize::from(program.has_file("before-restore")?))?;
    program.display.keys(&[Key::Tab, Key::Return])?;
    sleep(BREATH);
    program.display.keys(&[Key::Tab, Key::Return])?;
    sleep(random::moment(rng));
    Ok(())
}
