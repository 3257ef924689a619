//! Makes the sounds from the theme's recipes. Each is a few strikes on something that rings.

use crate::Cue;
use serde::Deserialize;
use std::collections::HashMap;
use std::f32::consts::TAU;
use std::num::NonZero;

pub const SAMPLE_RATE: NonZero<u32> = NonZero::new(44_100).expect("it is not zero");
const RECIPES: &str = include_str!("../../assets/themes/wood/sounds.json");
/// A strike swells for this many seconds, or it would start with a click.
const ATTACK: f32 = 0.0015;
/// After this many decay times a strike is inaudible.
const DECAYS: f32 = 8.0;

#[derive(Default, Deserialize)]
struct Recipes {
    /// Each one's overtones: frequency and loudness as multiples of the strike's own.
    materials: HashMap<String, Vec<(f32, f32)>>,
    cues: HashMap<Cue, Vec<Strike>>,
}

/// Times are in seconds.
#[derive(Deserialize)]
struct Strike {
    material: String,
    at: f32,
    hz: f32,
    gain: f32,
    decay: f32,
}

pub fn render(cue: Cue) -> Vec<f32> {
    let recipes: Recipes = serde_json::from_str(RECIPES).unwrap_or_default();
    let rate = SAMPLE_RATE.get() as f32;
    let mut samples = Vec::new();
    for strike in recipes.cues.get(&cue).into_iter().flatten() {
        let (start, length) =
            ((strike.at * rate) as usize, (strike.decay * DECAYS * rate) as usize);
        samples.resize(samples.len().max(start + length), 0.0);
        for &(pitch, loudness) in recipes.materials.get(&strike.material).into_iter().flatten() {
            for (step, sample) in samples[start..start + length].iter_mut().enumerate() {
                let time = step as f32 / rate;
                // Higher overtones die sooner.
                let envelope =
                    (time / ATTACK).min(1.0) * (-time * pitch.sqrt() / strike.decay).exp();
                *sample +=
                    strike.gain * loudness * envelope * (TAU * strike.hz * pitch * time).sin();
            }
        }
    }
    samples
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cue_is_audible_does_not_clip_and_starts_and_ends_in_silence() {
        for cue in
            [Cue::Move, Cue::Capture, Cue::Crown, Cue::Refuse, Cue::Win, Cue::Loss, Cue::Draw]
        {
            let samples = render(cue);
            let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.1..0.9).contains(&peak), "{cue:?} peaks at {peak}");
            assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 0.001, "{cue:?}");
        }
    }
}
