//! The Shashka app. This library serves the binary, the Android package and the tests; it is not
//! a stable interface. The libraries on offer are `shashka-rules` and `shashka-engine`.
#![doc(hidden)]

mod online;
mod platform;
mod screens;
mod search_threads;

#[cfg(not(target_os = "android"))]
pub use platform::desktop::run as run_on_desktop;
pub use screens::{App, Clipboard, FileRequest, Picked, Services, Sound};
pub use shashka_store::{Disk, RealDisk};
pub use shashka_synth::Cue;
