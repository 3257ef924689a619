//! Entry points, and sound.

#[cfg(target_os = "android")]
mod android;
#[cfg(not(target_os = "android"))]
pub mod desktop;
mod folder;
mod sound;

use shashka_core::time::Time;
use std::rc::Rc;
use std::time::Instant;

fn clock() -> Rc<dyn Fn() -> Time> {
    let started = Instant::now();
    Rc::new(move || Time { monotonic: started.elapsed(), local: chrono::Local::now().into() })
}
