//! Looks for the position whose captures take the most work, by a seeded hill climb. What it finds
//! belongs in `tests/data/crowded.txt`.
//!
//!     cargo run --release -p shashka-rules --example worst_captures -- VARIANT STEPS [SEED]

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use shashka_rules::any::{Position, Variant};
use shashka_rules::kernel::{self, Rules, Task};
use std::time::Instant;

/// A climb starts afresh after this many steps with no gain.
const PATIENCE: u32 = 1500;

/// What may stand on a square: the side's letter and the piece's mark, as in a FEN.
type Occupant = Option<(char, &'static str)>;

struct CaptureWork<'a>(&'a shashka_rules::Position);

impl Task for CaptureWork<'_> {
    type Output = u64;

    fn run<R: Rules>(self, rules: R) -> u64 {
        kernel::captures(rules, &kernel::board(self.0), &mut Vec::new())
    }
}

/// The work is counted in routes and stages rather than in seconds, so that a seed gives the same
/// climb.
fn work(position: &Position) -> u64 {
    match position {
        Position::Draughts(it) => match kernel::specialise(it.variant(), CaptureWork(it)) {
            0 => (it.legal_routes().len() + it.outranked_routes().len()) as u64,
            beyond_ordinary => beyond_ordinary + 256,
        },
        Position::GraphBoard(board) => {
            let mut routes = 0;
            board.walk(|_, _| routes += 1);
            routes
        }
    }
}

fn position(variant: Variant, occupants: &[Occupant]) -> Option<Position> {
    let list = |letter: char| {
        let placed = variant.squares().into_iter().zip(occupants);
        let items = placed.filter_map(|(square, occupant)| {
            let (_, mark) = occupant.filter(|(side, _)| *side == letter)?;
            Some(format!("{mark}{}", variant.square_name(square)))
        });
        format!(":{letter}{}", items.collect::<Vec<_>>().join(","))
    };
    let lists: String = variant.sides().iter().map(|side| list(side.letter())).collect();
    Position::from_fen(variant, &format!("W{lists}")).ok()
}

fn first_occupants(variant: Variant, rng: &mut impl Rng) -> Vec<Occupant> {
    let mut occupants = vec![Some(('W', "K"))];
    if variant == Variant::SHATRA {
        occupants.extend([Some(('W', "Y")), Some(('B', "Y"))]);
    }
    occupants.resize(variant.squares().len(), None);
    occupants.shuffle(rng);
    occupants
}

fn change(occupants: &mut [Occupant], variant: Variant, rng: &mut impl Rng) {
    let [one, other] = [(); 2].map(|()| rng.random_range(0..occupants.len()));
    let enemy = variant.sides().choose(rng).map_or('B', |side| side.letter());
    let enemy = if enemy == 'W' { 'B' } else { enemy };
    let choices = [
        None,
        None,
        None,
        Some((enemy, "")),
        Some((enemy, "")),
        Some((enemy, "K")),
        Some(('W', "K")),
    ];
    if rng.random() || occupants[one].is_some_and(|(_, mark)| mark == "Y") {
        occupants.swap(one, other);
    } else {
        occupants[one] = choices[rng.random_range(0..choices.len())];
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = |place: usize| std::env::args().nth(place).ok_or("give a variant and steps");
    let (variant, steps): (Variant, u32) = (argument(1)?.parse()?, argument(2)?.parse()?);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(argument(3).map_or(Ok(1), |it| it.parse())?);

    let mut worst = (0, Position::start(variant));
    let (mut occupants, mut reached, mut idle) = (Vec::new(), 0, PATIENCE);
    for _ in 0..steps {
        if idle == PATIENCE {
            (occupants, reached, idle) = (first_occupants(variant, &mut rng), 0, 0);
        }
        idle += 1;
        let mut next = occupants.clone();
        for _ in 0..rng.random_range(1..=2) {
            change(&mut next, variant, &mut rng);
        }
        let Some(position) = position(variant, &next) else { continue };
        let work = work(&position);
        if work > reached {
            idle = 0;
        }
        if work >= reached {
            (occupants, reached) = (next, work);
        }
        if work > worst.0 {
            worst = (work, position);
        }
    }

    let ((work, position), began) = (worst, Instant::now());
    let moves = position.legal_moves().len();
    println!("{variant} {}: work {work}, {moves} moves in {:.1?}", position.fen(), began.elapsed());
    Ok(())
}
