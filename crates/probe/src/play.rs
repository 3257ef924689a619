//! A whole game by mouse, from Home to the history.

use crate::board::Board;
use crate::display::wait_for;
use crate::{Result, program::Program};
use shashka_engine::{Engine, Limits, Stop};
use shashka_rules::{Color, Game, Position, Variant};

pub fn run(program: &Program) -> Result<()> {
    let (_running, display) = (program.open()?, &program.display);
    let home = display.frame()?;
    program.click_main_button()?;
    wait_for("New game", || Ok((display.pixel((430, 500))? != home.at((430, 500))).then_some(())))?;
    program.click_main_button()?;
    let board = Board::wait_for(display)?;

    let mut game = Game::new(Position::start(Variant::RUSSIAN));
    while game.outcome().is_none() {
        let position = *game.position();
        let played = if position.turn() == Color::White {
            let best = Engine::new().analyse(&game, Limits::depth(10), &Stop::new());
            let chosen = best.ok_or("an open game has a move")?.chosen;
            board.play(display, &position.route(&chosen)?)?;
            chosen
        } else {
            wait_for("the computer's move", || {
                let frame = display.frame()?;
                let shown =
                    |played: &_| position.play(played).is_ok_and(|next| board.shows(&frame, &next));
                Ok(position.legal_moves().into_iter().find(shown))
            })?
        };
        game.play(&played)?;
    }

    let filed = wait_for("the game to enter the history", || Ok(program.history()?.pop()))?;
    let filed = &filed["played"];
    let plies = filed["moves"].as_str().unwrap_or_default().split(' ').count();
    if filed["end"]["result"] != "white" || plies != game.history().len() {
        return Err(format!("the history has another game: {filed}").into());
    }
    println!("won a game of {plies} plies, and found it in the history");
    Ok(())
}
