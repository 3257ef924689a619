//! SIGKILL at random moments of play. The app must reopen at the last or last-but-one move, with
//! every finished game in its history.

use crate::board::Board;
use crate::display::{Key, wait_for};
use crate::{Result, program::Program, random};
use rand::prelude::*;
use shashka_rules::{Game, Position, Variant};
use std::thread::sleep;
use std::time::Duration;

const KILLS: u32 = 100;

/// What the app ought to know.
struct Played {
    game: Game,
    moves: Vec<String>,
    finished: Vec<String>,
    lost_last_moves: u32,
}

pub fn run(program: &Program) -> Result<()> {
    let mut rng = StdRng::seed_from_u64(1);
    let game = Game::new(Position::start(Variant::RUSSIAN));
    let mut played = Played { game, moves: Vec::new(), finished: Vec::new(), lost_last_moves: 0 };
    for kill in 0..=KILLS {
        if rng.random_ratio(1, 5) {
            let _also_killed_while_starting = program.spawn()?;
            sleep(Duration::from_millis(rng.random_range(0..150)));
        }
        let _running = program.open()?;
        let board =
            reopen(program, &mut played).map_err(|error| format!("after {kill} kills: {error}"))?;
        check_history(program, &played.finished)?;
        if kill < KILLS {
            play_some(program, board, &mut played, &mut rng)?;
            sleep(random::moment(&mut rng));
        }
    }
    let (games, lost) = (played.finished.len(), played.lost_last_moves);
    println!("{KILLS} kills: {lost} reopened at the last move but one, the rest at the last");
    println!("all {games} finished games are whole in the history");
    Ok(())
}

fn reopen(program: &Program, played: &mut Played) -> Result<Board> {
    let display = &program.display;
    let home = display.pixel((430, 500))?;
    program.press_first_button()?;
    wait_for("the screen after Home", || Ok((display.pixel((430, 500))? != home).then_some(())))?;
    sleep(Duration::from_millis(50));
    let frame = display.frame()?;

    let Some(board) = Board::find(&frame) else {
        if played.game.outcome().is_none() && !played.moves.is_empty() {
            return Err("the open game is gone".into());
        }
        played.finished.extend(Some(played.moves.join(" ")).filter(|moves| !moves.is_empty()));
        (played.game, played.moves) = (Game::new(*played.game.start()), Vec::new());
        display.keys(&[Key::Escape])?;
        sleep(Duration::from_millis(200));
        // Two players.
        display.keys(&[Key::Tab; 5])?;
        display.keys(&[Key::Return])?;
        sleep(Duration::from_millis(200));
        program.click_main_button()?;
        let board = Board::wait_for(display)?;
        sleep(Duration::from_millis(100));
        return Ok(board);
    };
    if !board.shows(&frame, played.game.position()) {
        played.game.undo();
        played.moves.pop();
        played.lost_last_moves += 1;
    }
    match board.shows(&frame, played.game.position()) {
        true => Ok(board),
        false => {
            Err(format!("the board is not at or just after {:?}", played.game.position()).into())
        }
    }
}

/// Each move is seen on the board before the next is made, but not the last.
fn play_some(program: &Program, board: Board, played: &mut Played, rng: &mut StdRng) -> Result<()> {
    for _ in 0..rng.random_range(1..=12) {
        let position = *played.game.position();
        wait_for("a move to show", || {
            Ok(board.shows(&program.display.frame()?, &position).then_some(()))
        })?;
        let route = position.legal_routes().choose(rng).ok_or("an open game has a move")?.clone();
        board.play(&program.display, &route)?;
        played.game.play(route.as_move())?;
        played.moves.push(route.to_string());
        if played.game.outcome().is_some() {
            break;
        }
    }
    Ok(())
}

fn check_history(program: &Program, finished: &[String]) -> Result<()> {
    if program.has_file("damaged")? {
        return Err("the database was set aside as damaged".into());
    }
    let games = program.history()?;
    let filed: Vec<&str> =
        games.iter().filter_map(|game| game["played"]["moves"].as_str()).collect();
    if filed != finished {
        return Err(format!("the history has {filed:?}, not {finished:?}").into());
    }
    Ok(())
}
