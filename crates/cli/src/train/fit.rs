use super::TrainArgs;
use super::model::{MAX_WEIGHT, Model, sigmoid};
use super::samples::{self, Sample};
use crate::progress;
use crate::{Failure, files};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use shashka_engine::training::{HIDDEN, LOGIT, MAX_BLOCKS, Squares, Weights};
use shashka_rules::{Variant, kernel::Cpu};
use std::io::Write;
use std::path::PathBuf;

const BATCH: usize = 2048;
const INITIAL_LEARNING_RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.01;
/// The game's result makes up this share of a sample's target, and the search's score makes up the
/// rest.
const RESULT_SHARE: f32 = 0.3;
/// The samples are split into this many parts, and the last is held out for validation.
const PARTS: usize = 50;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    train_args: TrainArgs,
    /// Passes over the samples
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u32).range(1..=1000))]
    epochs: u32,
    /// Widen the network to this many hidden units: 128, 256, 384 or 512
    #[arg(long = "width", value_name = "UNITS", value_parser = parse_blocks)]
    blocks: Option<usize>,
    /// Where the weights go
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[arg(required = true)]
    samples: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let Arguments { train_args, epochs, .. } = arguments;
    super::check_destination(&arguments.out, train_args.variant)?;
    let mut all = Vec::new();
    arguments
        .samples
        .iter()
        .try_for_each(|path| samples::read(path, train_args.variant, &mut all))?;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(train_args.seed());
    let mut model = first_model(train_args.variant, train_args.weights()?, &mut rng);
    model.widen(arguments.blocks.unwrap_or(1), &mut rng);
    let weights = fit(model, all, *epochs, &mut rng, out)?;
    files::replace(&arguments.out, &weights.to_bytes())
}

/// Without weights, the model is random.
pub fn first_model(variant: Variant, weights: Option<Weights>, rng: &mut impl Rng) -> Model {
    let mut model = match weights {
        Some(weights) => Model::from_weights(&weights),
        None => Model::of_material(Squares::of(variant).count.into(), piece_values(variant)),
    };
    model.widen(1, rng);
    model
}

/// Reads a number of hidden units as a number of blocks.
fn parse_blocks(units: &str) -> Result<usize, String> {
    let blocks = (1..=MAX_BLOCKS).find(|blocks| units.parse() == Ok(blocks * HIDDEN));
    blocks.ok_or(format!("a width is a multiple of {HIDDEN}, up to {}", MAX_BLOCKS * HIDDEN))
}

/// Prints the error after each pass over the samples.
pub fn fit(
    mut model: Model,
    mut all: Vec<Sample>,
    epochs: u32,
    rng: &mut impl Rng,
    out: &mut impl Write,
) -> Result<Weights, Failure> {
    samples::drop_repeats(&mut all);
    if all.len() < PARTS {
        let fault = format!("{} different positions are too few to learn from", all.len());
        return Err(Failure::Other(fault));
    }
    let split = all.len() - all.len() / PARTS;
    let (learned, held_out) = all.split_at_mut(split);
    let mut adam = Adam::new(model.rows.len());
    let steps = epochs as usize * learned.len().div_ceil(BATCH);
    writeln!(out, "{} samples; error before: {:.5}", learned.len(), error(&model, held_out))?;
    writeln!(
        out,
        "the error is of {} held-out samples whose positions are not learned",
        held_out.len()
    )?;
    out.flush()?;
    for epoch in 1..=epochs {
        let bar = progress::bar(learned.len());
        learned.shuffle(rng);
        for batch in learned.chunks(BATCH) {
            let rate = INITIAL_LEARNING_RATE * (1.0 - adam.steps as f32 / steps as f32);
            Cpu::detect().run(
                #[inline(always)]
                || adam.step(&mut model, batch, rate),
            );
            bar.inc(batch.len() as u64);
        }
        drop(bar);
        let seen = error(&model, &learned[..held_out.len()]);
        writeln!(
            out,
            "epoch {epoch}: error {:.5}, on learned samples {seen:.5}",
            error(&model, held_out)
        )?;
        out.flush()?;
    }
    Ok(model.to_weights())
}

/// The values of a man and a king stay fixed, so that a man is still worth taking where the game is
/// already decided.
fn piece_values(variant: Variant) -> [i16; 2] {
    match variant {
        _ if variant.is_giveaway() => [0, 0],
        _ if variant.kings_fly() => [100, 220],
        _ => [100, 130],
    }
}

fn target(sample: &Sample) -> f32 {
    let searched = sigmoid(f32::from(sample.score) / f32::from(LOGIT));
    RESULT_SHARE * f32::from(sample.result) / 2.0 + (1.0 - RESULT_SHARE) * searched
}

/// The mean square error.
fn error(model: &Model, samples: &[Sample]) -> f64 {
    let missed = |sample: &Sample| f64::from(model.predict(sample.view(), None) - target(sample));
    samples.iter().map(|sample| missed(sample).powi(2)).sum::<f64>() / samples.len() as f64
}

/// The Adam optimiser, with weight decay.
struct Adam {
    gradients: Vec<[f32; HIDDEN]>,
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Adam {
    fn new(rows: usize) -> Self {
        let zeros = vec![0.0; rows * HIDDEN];
        Self {
            gradients: vec![[0.0; HIDDEN]; rows],
            means: zeros.clone(),
            squares: zeros,
            steps: 0,
        }
    }

    #[inline(always)]
    fn step(&mut self, model: &mut Model, batch: &[Sample], rate: f32) {
        for sample in batch {
            model.predict(sample.view(), Some((target(sample), &mut self.gradients)));
        }
        self.steps += 1;
        let step_size =
            rate * (1.0 - 0.999_f32.powi(self.steps)).sqrt() / (1.0 - 0.9_f32.powi(self.steps));
        let weights =
            model.rows.as_flattened_mut().iter_mut().zip(self.gradients.as_flattened_mut());
        for ((weight, gradient), (mean, square)) in
            weights.zip(self.means.iter_mut().zip(&mut self.squares))
        {
            // The small terms keep unused weights out of the slow subnormal numbers.
            *mean = 0.9 * *mean + 0.1 * *gradient + 1e-20;
            *square = 0.999 * *square + 0.001 * *gradient * *gradient + 1e-20;
            let moved =
                *weight * (1.0 - rate * WEIGHT_DECAY) - step_size * *mean / (square.sqrt() + 1e-6);
            *weight = moved.clamp(-MAX_WEIGHT, MAX_WEIGHT);
            *gradient = 0.0;
        }
    }
}
