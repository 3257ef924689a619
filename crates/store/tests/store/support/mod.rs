//! A data folder, a running store, and games to put in them.

mod folder;
mod games;
mod running;

pub use folder::{Data, Fault, SAMPLES, archive};
pub use games::*;
pub use running::Running;
