//! Sound on a thread of its own, so that a slow or missing device never holds up play.

use super::synth::{self, SAMPLE_RATE};
use crate::Cue;
use rodio::{DeviceSinkBuilder, buffer::SamplesBuffer};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// The device is let go after this much silence, since an open one costs CPU and battery.
const IDLE: Duration = Duration::from_secs(3);
/// A missing device is looked for again after this long: headphones may have been plugged in.
const RETRY: Duration = Duration::from_secs(60);

pub fn start() -> impl Fn(Cue) {
    let (cues, queue) = mpsc::channel();
    // Without a thread, as without a device, the game goes on in silence.
    let _ = thread::Builder::new().name("sound".into()).spawn(move || serve(&queue));
    move |cue| {
        let _ = cues.send(cue);
    }
}

fn serve(queue: &Receiver<Cue>) {
    let mut failed_at: Option<Instant> = None;
    while let Ok(first) = queue.recv() {
        if failed_at.is_some_and(|at| at.elapsed() < RETRY) {
            continue;
        }
        let Ok(mut sink) = DeviceSinkBuilder::open_default_sink() else {
            failed_at = Some(Instant::now());
            continue;
        };
        sink.log_on_drop(false);
        for cue in [first].into_iter().chain(std::iter::from_fn(|| queue.recv_timeout(IDLE).ok())) {
            sink.mixer().add(SamplesBuffer::new(
                NonZero::<u16>::MIN,
                SAMPLE_RATE,
                synth::render(cue),
            ));
        }
    }
}
