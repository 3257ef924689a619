//! Times the usual search on each problem that a full-width search proves to be won.
//!
//! `cargo run --release -p shashka-cli --example proved_problems -- VARIANT FILE...`

use shashka_engine::{Engine, Limits, Stop};
use shashka_rules::Game;
use shashka_rules::pdn::Reader;
use std::error::Error;
use std::fs::File;
use std::time::Duration;

const FULL_WIDTH: Limits = Limits::nodes(2_000_000).full_width();
const MILLISECONDS: [u64; 2] = [200, 1000];

fn main() -> Result<(), Box<dyn Error>> {
    let (mut proved, mut seen) = (0, [0; MILLISECONDS.len()]);
    let mut arguments = std::env::args().skip(1);
    // Collections of problems seldom say which rules they are for.
    let variant = arguments.next().ok_or("usage: proved_problems VARIANT FILE...")?.parse()?;
    for file in arguments {
        for pdn in Reader::new(File::open(&file)?).with_variant(variant).any_games().flatten() {
            let Some(game) = pdn.start().draughts().copied().map(Game::new) else { continue };
            if !is_proved(&game, FULL_WIDTH) {
                continue;
            }
            proved += 1;
            for (count, time) in seen.iter_mut().zip(MILLISECONDS) {
                if is_proved(&game, Limits::time(Duration::from_millis(time))) {
                    *count += 1;
                } else {
                    println!("{file}: {} is not proved in {time} ms", game.position().fen());
                }
            }
        }
    }
    println!("Of {proved} problems, {seen:?} are proved within {MILLISECONDS:?} ms");
    Ok(())
}

fn is_proved(game: &Game, limits: Limits) -> bool {
    let found = Engine::new().analyse(game, limits, &Stop::new());
    found.and_then(|it| it.score.win_in()).is_some_and(|distance| distance > 0)
}
