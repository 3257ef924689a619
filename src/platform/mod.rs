//! Entry points, and sound.

#[cfg(target_os = "android")]
mod android;
#[cfg(not(target_os = "android"))]
pub mod desktop;
mod sound;
mod synth;
