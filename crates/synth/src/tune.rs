//! A theme's `music.json`: patterns, and an arrangement that hands them to tracks.

use crate::error::check_range;
use crate::instrument::Instruments;
use crate::note::Note;
use crate::pattern::{Pattern, Sound, TICKS_PER_BAR};
use crate::pitch::Pitch;
use crate::{Error, Playing, RATE};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::Arc;

const BEATS_PER_BAR: f64 = 4.0;
/// A note is let go a little early, so that it does not blur into the next.
const HELD_SHARE: f32 = 0.9;

/// A piece of music that loops.
#[derive(Clone, Debug)]
pub struct Tune {
    notes: Vec<Note>,
    loop_length: usize,
}

impl Tune {
    /// Reads and checks a theme's `music.json`.
    pub fn parse(json: &str) -> Result<Self, Error> {
        let score: Score = serde_json::from_str(json)?;
        check_range("tempo", score.tempo, 30.0..=300.0)?;
        let bars = score.arrangement.iter().map(|section| f32::from(section.bars)).sum();
        check_range("the count of bars", bars, 1.0..=1000.0)?;

        let mut notes = Vec::new();
        let mut first_bar = 0;
        for section in &score.arrangement {
            for (track, pattern) in &section.play {
                notes.extend(score.part(track, pattern, section, first_bar)?);
            }
            first_bar += usize::from(section.bars);
        }
        let loop_length = score.sample_at(first_bar * TICKS_PER_BAR);
        // An echo of the last bar falls in the first.
        for note in &mut notes {
            note.start %= loop_length;
        }
        Ok(Self { notes, loop_length })
    }

    /// How many samples pass before the tune starts again.
    pub fn samples_per_loop(&self) -> usize {
        self.loop_length
    }

    /// Plays for ever. Notes that ring past the end carry on into the next loop.
    pub fn play(self) -> Playing {
        Playing::new(self.notes, self.loop_length)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Score {
    /// Beats per minute.
    tempo: f32,
    instruments: Instruments,
    tracks: BTreeMap<String, Track>,
    patterns: BTreeMap<String, Vec<String>>,
    arrangement: Vec<Section>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Track {
    instrument: String,
    gain: f32,
    /// The pitch of the hits, which name none themselves.
    pitch: Option<Pitch>,
    echo: Option<Echo>,
}

/// Every note once more, later and softer.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Echo {
    beats: f32,
    gain: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    name: String,
    bars: u16,
    /// A pattern for each track that plays, repeated to fill the section.
    play: BTreeMap<String, String>,
}

impl Score {
    /// What one track plays in one section.
    fn part(
        &self,
        track_name: &str,
        pattern_name: &str,
        section: &Section,
        first_bar: usize,
    ) -> Result<Vec<Note>, Error> {
        let track = self.track(track_name)?;
        let pattern = self.pattern(pattern_name, section)?;
        let instrument = Arc::new(self.instruments.get(&track.instrument)?);
        let mut notes = Vec::new();
        for bar in (first_bar..).take(section.bars.into()).step_by(pattern.bars) {
            for step in &pattern.steps {
                let note = |hz, force: f32, hold| Note {
                    instrument: Arc::clone(&instrument),
                    start: self.sample_at(bar * TICKS_PER_BAR + step.start),
                    hz,
                    gain: track.gain * force,
                    hold,
                };
                match &step.sound {
                    Sound::Notes { hz } => {
                        let hold = self.sample_at(step.length) as f32 / RATE * HELD_SHARE;
                        notes.extend(hz.iter().map(|&hz| note(hz, 1.0, Some(hold))));
                    }
                    Sound::Hit { force } => {
                        let pitch = track.pitch.as_ref();
                        let pitch =
                            pitch.ok_or_else(|| Error::UnpitchedHit(pattern_name.into()))?;
                        notes.push(note(pitch.hz()?, *force, None));
                    }
                }
            }
        }
        if let Some(echo) = track.echo {
            let echoes: Vec<_> = notes.iter().map(|note| self.echo_of(note, echo)).collect();
            notes.extend(echoes);
        }
        Ok(notes)
    }

    fn track(&self, name: &str) -> Result<&Track, Error> {
        let track = self.tracks.get(name).ok_or_else(|| Error::UnknownTrack(name.into()))?;
        check_range("gain", track.gain, 0.0..=1.0)?;
        if let Some(echo) = track.echo {
            check_range("an echo's delay", echo.beats, 0.0..=8.0)?;
            check_range("an echo's gain", echo.gain, 0.0..=1.0)?;
        }
        Ok(track)
    }

    fn pattern(&self, name: &str, section: &Section) -> Result<Pattern, Error> {
        let bars = self.patterns.get(name).ok_or_else(|| Error::UnknownPattern(name.into()))?;
        if bars.is_empty() || !usize::from(section.bars).is_multiple_of(bars.len()) {
            let (pattern, section) = (name.into(), section.name.clone());
            return Err(Error::PatternDoesNotFit { pattern, section });
        }
        Pattern::parse(bars)
    }

    fn echo_of(&self, note: &Note, echo: Echo) -> Note {
        let delay = (f64::from(echo.beats) * self.samples_per_beat()).round() as usize;
        Note { start: note.start + delay, gain: note.gain * echo.gain, ..note.clone() }
    }

    fn sample_at(&self, tick: usize) -> usize {
        let beats = tick as f64 * BEATS_PER_BAR / TICKS_PER_BAR as f64;
        (beats * self.samples_per_beat()).round() as usize
    }

    fn samples_per_beat(&self) -> f64 {
        f64::from(RATE) * 60.0 / f64::from(self.tempo)
    }
}
