//! The markup in this folder, as Rust. For the app alone: not a stable interface.
#![doc(hidden)]

slint::include_modules!();
