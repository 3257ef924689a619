//! The store through its public interface, on real files.
#![allow(clippy::unwrap_used)]

mod backups;
mod collections;
mod damage;
mod failing_disk;
mod history;
mod importing;
mod in_memory;
mod kills;
mod migrating;
mod newer;
mod samples;
mod saving;
mod support;
