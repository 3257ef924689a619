//! Compares reviews of decisive games with a search that is fifty times longer.
//!
//! `cargo run --release -p shashka-cli --example review_check -- FILE GAMES [FILE GAMES ...]`

use shashka_core::study::review::{GOOD_ENOUGH, expected, pdn};
use shashka_core::study::{Depth, annotate};
use shashka_core::texts::Language;
use shashka_engine::{Engine, Limits, Stop};
use shashka_rules::any::{Item, PdnGame};
use shashka_rules::pdn::Reader;
use shashka_rules::{Color, Game, Move};
use std::error::Error;
use std::fs::File;
use std::time::{Duration, Instant};

const LONG_SEARCH: Limits = Limits::nodes(7_500_000);
/// A side that can expect less than this has lost.
const LOST: f32 = 0.2;
/// A decisive move gives up at least this. From a level position it is half a man.
const DECISIVE: f32 = 0.12;
/// The decisive move is sought among this many plies before the game was lost.
const PLIES_BEFORE: usize = 8;

#[derive(Default, Debug)]
struct Counts {
    games: usize,
    reviewing: Duration,
    decisive_moves: usize,
    decisive_moves_marked: usize,
    marks: usize,
    marks_overturned: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (arguments, mut counts) = (Vec::from_iter(std::env::args().skip(1)), Counts::default());
    for pair in arguments.chunks(2) {
        let [file, games] = pair else { return Err("each file needs a number of games".into()) };
        let mut reader = Reader::new(File::open(file)?);
        let decisive = reader.any_games().flatten().filter_map(DecisiveGame::new);
        for (number, game) in (1..).zip(decisive).take(games.parse()?) {
            println!("{file}, decisive game {number}");
            game.check(&mut counts).ok_or("the game has no review")?;
        }
    }
    println!("{counts:#?}");
    Ok(())
}

struct DecisiveGame {
    pdn: PdnGame,
    loser: Color,
    /// Each move with the game before it.
    plies: Vec<(Game, Move)>,
}

impl DecisiveGame {
    fn new(pdn: PdnGame) -> Option<Self> {
        let loser = !pdn.winner()??.color()?;
        let (mut game, mut plies) = (Game::new(*pdn.start().draughts()?), Vec::new());
        for item in pdn.items() {
            if let Item::Move(played) = item {
                plies.push((game.clone(), played.draughts()?));
                game.play(&played.draughts()?).ok()?;
            }
        }
        (pdn.error().is_none() && !plies.is_empty()).then_some(Self { pdn, loser, plies })
    }

    fn check(&self, counts: &mut Counts) -> Option<()> {
        let began = Instant::now();
        let (_, judged) = pdn::extract(&annotate(&self.pdn, Depth::Usual, Language::ENGLISH)?);
        counts.reviewing += began.elapsed();
        let marked = |ply: usize| judged.get(ply)?.as_ref().filter(|it| it.mark.is_some());
        counts.games += 1;
        for (ply, mark) in (0..self.plies.len()).filter_map(|ply| Some((ply, marked(ply)?))) {
            let loss = self.loss(ply);
            counts.marks += 1;
            counts.marks_overturned += usize::from(loss < GOOD_ENOUGH);
            println!("  ply {ply} is marked for a loss of {:.2}, and loses {loss:.2}", mark.loss());
        }
        if let Some((loss, ply)) = self.decisive_ply() {
            counts.decisive_moves += 1;
            counts.decisive_moves_marked += usize::from(marked(ply).is_some());
            let found = judged.get(ply)?.as_ref()?.loss();
            println!("  ply {ply} is decisive: it loses {loss:.2}, and {found:.2} in the review");
        }
        Some(())
    }

    /// The loser's worst move shortly before the game was lost, with its loss.
    fn decisive_ply(&self) -> Option<(f32, usize)> {
        let own = |ply: &usize| self.plies[*ply].0.position().turn() == self.loser;
        let plies: Vec<usize> = (0..self.plies.len()).filter(own).collect();
        let lost = plies.partition_point(|&ply| self.expected_after(ply) >= LOST);
        let lost = *plies.get(lost)?;
        let near = (lost.saturating_sub(PLIES_BEFORE)..=lost).filter(own);
        let losses = near.map(|ply| (self.loss(ply), ply)).filter(|it| it.0 >= DECISIVE);
        losses.max_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn expected_after(&self, ply: usize) -> f32 {
        let (game, played) = &self.plies[ply];
        best_expected(game, &[*played])
    }

    fn loss(&self, ply: usize) -> f32 {
        let (game, played) = &self.plies[ply];
        let mut others = game.position().legal_moves();
        others.retain(|other| other != played);
        best_expected(game, &others) - self.expected_after(ply)
    }
}

fn best_expected(game: &Game, moves: &[Move]) -> f32 {
    let found = Engine::new().analyse_among(game, moves, LONG_SEARCH, &Stop::new());
    found.map_or(0.0, |it| expected(it.score.hundredths()))
}
