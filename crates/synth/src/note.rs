//! One sound at one time: what effects and tunes are both made of.

use crate::instrument::Instrument;
use crate::samples_in;
use std::sync::Arc;

/// After this many decay times a note is inaudible.
const DECAYS: f32 = 8.0;

#[derive(Clone, Debug)]
pub struct Note {
    pub instrument: Arc<Instrument>,
    /// When the note starts, in samples.
    pub start: usize,
    pub hz: f32,
    pub gain: f32,
    /// Seconds until it is let go. With none it rings out.
    pub hold: Option<f32>,
}

impl Note {
    /// The length in samples, including the release.
    pub fn length(&self) -> usize {
        let ringing = self.instrument.decay * DECAYS;
        samples_in(self.hold.map_or(ringing, |hold| ringing.min(hold + self.instrument.release)))
    }

    pub fn end(&self) -> usize {
        self.start + self.length()
    }
}
