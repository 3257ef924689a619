//! Sound on a thread of its own, so that a slow or missing device never holds up play.

use super::synth::{self, SAMPLE_RATE};
use crate::Cue;
use rodio::{DeviceSinkBuilder, buffer::SamplesBuffer};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// The device is let go after this much silence, since an open one costs CPU and battery.
const IDLE: Duration = Duration::from_secs(3);
/// A missing device is looked for again after this long: headphones may have been plugged in.
const RETRY: Duration = Duration::from_secs(60);

enum Order {
    Play(Cue),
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

    pub fn play(&self, cue: Cue) {
        let _ = self.0.send(Order::Play(cue));
    }

    /// Cuts off whatever is sounding, and lets go of the device.
    #[cfg(target_os = "android")]
    pub fn hush(&self) {
        let _ = self.0.send(Order::Hush);
    }
}

fn serve(queue: &Receiver<Order>) {
    let mut failed_at: Option<Instant> = None;
    while let Ok(mut order) = queue.recv() {
        if matches!(order, Order::Hush) || failed_at.is_some_and(|at| at.elapsed() < RETRY) {
            continue;
        }
        let Ok(mut sink) = DeviceSinkBuilder::open_default_sink() else {
            failed_at = Some(Instant::now());
            continue;
        };
        sink.log_on_drop(false);
        while let Order::Play(cue) = order {
            sink.mixer().add(SamplesBuffer::new(
                NonZero::<u16>::MIN,
                SAMPLE_RATE,
                synth::render(cue),
            ));
            order = queue.recv_timeout(IDLE).unwrap_or(Order::Hush);
        }
    }
}
