//! The Shashka app. This library serves the binary, the Android package and the tests; it is not
//! a stable interface. The libraries on offer are `shashka-rules` and `shashka-engine`.
#![doc(hidden)]

mod assets;
mod learn;
mod online;
mod platform;
mod play;
mod screens;
mod store;
mod study;

#[cfg(not(target_os = "android"))]
pub use platform::desktop::run as run_on_desktop;
pub use screens::{App, FileRequest, Picked, Services, Sound};
pub use shashka_synth::Cue;
pub use store::{Disk, RealDisk};
