//! The Shashka app with no window, thread, file, socket or clock. It serves the app alone, and is
//! not a stable interface.
#![doc(hidden)]

pub mod texts;
