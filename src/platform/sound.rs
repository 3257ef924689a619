//! Sound on a thread of its own, so that a slow or missing device never holds up play.

use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};
use shashka_core::assets;
use shashka_core::ports::Sound;
use shashka_synth::{Effects, Playing, SAMPLE_RATE, Tune};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

/// The device is let go after this much silence, since an open one costs CPU and battery.
const IDLE: Duration = Duration::from_secs(3);
/// A missing device is looked for again after this long: headphones may have been plugged in.
const RETRY: Duration = Duration::from_secs(60);
const FADE: Duration = Duration::from_millis(300);
const MONO: NonZero<u16> = NonZero::<u16>::MIN;

enum Order {
    Play(Sound),
    #[cfg(target_os = "android")]
    Hush,
}

#[derive(Clone)]
pub struct Speaker(Sender<Order>);

impl Speaker {
    /// Without a thread, as without a device, the game goes on in silence.
    pub fn start() -> Self {
        let (orders, queue) = mpsc::channel();
        let _ = thread::Builder::new().name("sound".into()).spawn(move || serve(&queue));
        Self(orders)
    }

    pub fn play(&self, sound: Sound) {
        let _ = self.0.send(Order::Play(sound));
    }

    /// Cuts off whatever is sounding, and lets go of the device.
    #[cfg(target_os = "android")]
    pub fn hush(&self) {
        let _ = self.0.send(Order::Hush);
    }
}

#[derive(Default)]
struct Output {
    device: Option<MixerDeviceSink>,
    failed_at: Option<Instant>,
    /// The music plays for as long as this is kept.
    music: Option<Arc<()>>,
}

fn serve(queue: &Receiver<Order>) {
    let mut output = Output::default();
    loop {
        let may_rest = output.device.is_some() && output.music.is_none();
        match queue.recv_timeout(if may_rest { IDLE } else { Duration::MAX }) {
            Ok(Order::Play(sound)) => drop(output.play(sound)),
            #[cfg(target_os = "android")]
            Ok(Order::Hush) => (output.device, output.music) = (None, None),
            Err(RecvTimeoutError::Timeout) => output.device = None,
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

impl Output {
    fn play(&mut self, sound: Sound) -> Option<()> {
        let recipe = |theme: &str, name: &str| assets::text(&format!("themes/{theme}/{name}.json"));
        match sound {
            Sound::Effect { theme, cue } => {
                let samples = Effects::parse(&recipe(theme, "sounds")?).ok()?.render(cue);
                self.device()?.mixer().add(SamplesBuffer::new(MONO, SAMPLE_RATE, samples));
            }
            Sound::Music { theme } => {
                let (tune, wanted) = (Tune::parse(&recipe(theme, "music")?).ok()?, Arc::new(()));
                let music =
                    Music { samples: tune.play(), wanted: Arc::downgrade(&wanted), gain: 0.0 };
                self.device()?.mixer().add(music);
                self.music = Some(wanted);
            }
            Sound::NoMusic => self.music = None,
        }
        Some(())
    }

    fn device(&mut self) -> Option<&MixerDeviceSink> {
        if self.device.is_none() && self.failed_at.is_none_or(|at| at.elapsed() >= RETRY) {
            self.device = DeviceSinkBuilder::open_default_sink().ok();
            self.device.iter_mut().for_each(|device| device.log_on_drop(false));
            self.failed_at = self.device.is_none().then(Instant::now);
        }
        self.device.as_ref()
    }
}

/// It fades in, and fades out once it is not wanted: a cut would click.
struct Music {
    samples: Playing,
    wanted: Weak<()>,
    gain: f32,
}

impl Iterator for Music {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let step = 1.0 / (FADE.as_secs_f32() * SAMPLE_RATE.get() as f32);
        self.gain =
            (self.gain + if self.wanted.strong_count() > 0 { step } else { -step }).min(1.0);
        self.samples.next().filter(|_| self.gain > 0.0).map(|sample| sample * self.gain)
    }
}

impl Source for Music {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> NonZero<u16> {
        MONO
    }

    fn sample_rate(&self) -> NonZero<u32> {
        SAMPLE_RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn music_plays_while_it_is_wanted_and_then_fades_to_nothing() {
        let tune = Tune::parse(&assets::text("themes/mega/music.json").unwrap()).unwrap();
        let wanted = Arc::new(());
        let mut music = Music { samples: tune.play(), wanted: Arc::downgrade(&wanted), gain: 0.0 };
        assert_eq!(music.by_ref().take(100_000).count(), 100_000);
        drop(wanted);
        let tail: Vec<f32> = music.take(100_000).collect();
        assert!((13_000..13_500).contains(&tail.len()), "{}", tail.len());
        assert!(tail[tail.len() - 50..].iter().all(|sample| sample.abs() < 0.002));
    }
}
