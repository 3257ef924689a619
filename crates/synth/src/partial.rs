//! A dying sine wave, made by turning a point about the origin: four multiplications a sample.

use crate::RATE;
use std::f32::consts::TAU;

/// About -100 dB. Dropping a partial here also keeps it from the slow subnormal numbers.
const INAUDIBLE: f32 = 1e-5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Partial {
    multiple: f32,
    fade_per_sample: f32,
    point: (f32, f32),
    turn: (f32, f32),
}

impl Partial {
    /// A new partial must be tuned before it sounds.
    pub fn new(multiple: f32, gain: f32, decay: f32) -> Self {
        let fade_per_sample = (-1.0 / (decay * RATE)).exp();
        Self { multiple, fade_per_sample, point: (gain, 0.0), turn: (0.0, 0.0) }
    }

    /// Keeps the phase, so a change of pitch makes no click.
    pub fn tune(&mut self, note_hz: f32) {
        let (sin, cos) = (TAU * note_hz * self.multiple / RATE).sin_cos();
        self.turn = (cos * self.fade_per_sample, sin * self.fade_per_sample);
    }

    pub fn is_audible(&self) -> bool {
        self.point.0.abs() + self.point.1.abs() > INAUDIBLE
    }

    #[inline(always)]
    pub fn next_sample(&mut self) -> f32 {
        let ((x, y), (cos, sin)) = (self.point, self.turn);
        self.point = (x * cos - y * sin, x * sin + y * cos);
        y
    }
}
