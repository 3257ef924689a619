//! A note while it sounds.

use crate::instrument::{Glide, MAX_PARTIALS, Vibrato};
use crate::noise::Noise;
use crate::note::Note;
use crate::partial::Partial;
use crate::pitch::frequency_ratio;
use crate::{HIGHEST_HZ, RATE};
use std::f32::consts::TAU;

/// Owns nothing on the heap, so that starting a note allocates nothing.
#[derive(Debug)]
pub struct Voice {
    partials: [Partial; MAX_PARTIALS],
    partial_count: usize,
    noise: Option<Noise>,
    hz: f32,
    tuned_hz: f32,
    glide: Option<Glide>,
    vibrato: Option<Vibrato>,
    swell_per_sample: f32,
    release_per_sample: f32,
    age: usize,
    length: usize,
}

impl Voice {
    pub fn new(note: &Note) -> Self {
        let instrument = &note.instrument;
        let highest_bend = instrument.glide.map_or(0.0, |glide| glide.from.max(0.0))
            + instrument.vibrato.map_or(0.0, |vibrato| vibrato.semitones);
        let highest_multiple = HIGHEST_HZ / (note.hz * frequency_ratio(highest_bend));
        let mut partials = [Partial::default(); MAX_PARTIALS];
        let mut partial_count = 0;
        for &(multiple, loudness) in &instrument.partials {
            if multiple <= highest_multiple {
                let decay = instrument.decay / multiple.powf(instrument.damping);
                partials[partial_count] = Partial::new(multiple, note.gain * loudness, decay);
                partial_count += 1;
            }
        }
        // Seeded by its place, each drum hit differs from the last, yet every loop is the same.
        let seed = note.start as u32;
        Self {
            partials,
            partial_count,
            noise: instrument.noise.map(|band| Noise::new(band, note.gain, instrument.decay, seed)),
            hz: note.hz,
            tuned_hz: 0.0,
            glide: instrument.glide,
            vibrato: instrument.vibrato,
            swell_per_sample: 1.0 / (instrument.attack * RATE),
            release_per_sample: 1.0 / (instrument.release * RATE),
            age: 0,
            length: note.length(),
        }
    }

    pub fn is_sounding(&self) -> bool {
        self.age < self.length
    }

    /// The pitch holds still for the whole block, so keep blocks short.
    pub fn add_to(&mut self, block: &mut [f32]) {
        self.drop_the_inaudible();
        self.tune(self.hz_at((self.age + block.len() / 2) as f32 / RATE));
        for sample in block.iter_mut().take(self.length - self.age) {
            let mut sum = self.noise.as_mut().map_or(0.0, Noise::next_sample);
            for partial in &mut self.partials[..self.partial_count] {
                sum += partial.next_sample();
            }
            *sample += sum * self.envelope();
            self.age += 1;
        }
    }

    /// Shapes only the attack and the release, since partials and noise die away by themselves.
    fn envelope(&self) -> f32 {
        let swell = (self.age as f32 * self.swell_per_sample).min(1.0);
        let left = ((self.length - self.age) as f32 * self.release_per_sample).min(1.0);
        // The release is rounded, since a corner in it is heard as a faint tick.
        swell * left * left * (3.0 - 2.0 * left)
    }

    fn hz_at(&self, time: f32) -> f32 {
        let glide = self.glide.map_or(0.0, |glide| glide.from * (1.0 - time / glide.time).max(0.0));
        let vibrato =
            self.vibrato.map_or(0.0, |vibrato| vibrato.semitones * (TAU * vibrato.hz * time).sin());
        self.hz * frequency_ratio(glide + vibrato)
    }

    fn tune(&mut self, hz: f32) {
        if hz == self.tuned_hz {
            return;
        }
        self.tuned_hz = hz;
        for partial in &mut self.partials[..self.partial_count] {
            partial.tune(hz);
        }
        if let Some(noise) = &mut self.noise {
            noise.tune(hz);
        }
    }

    fn drop_the_inaudible(&mut self) {
        self.noise.take_if(|noise| !noise.is_audible());
        for index in (0..self.partial_count).rev() {
            if !self.partials[index].is_audible() {
                self.partial_count -= 1;
                self.partials.swap(index, self.partial_count);
            }
        }
    }
}
