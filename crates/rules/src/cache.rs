//! Remembers the captures of the last few positions that were slow to list.
//!
//! A program asks about one position many times, and may ask first on another thread so that its
//! window never waits. No result depends on what is remembered.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const MAX_POSITIONS: usize = 64;
/// The newest entry is kept even if it is larger than this.
const MAX_BYTES: usize = 16 << 20;

pub trait MemorySize {
    /// Returns roughly how much memory the value takes.
    fn bytes(&self) -> usize;
}

/// The most recently used entry comes first.
pub struct Cache<K, V>(Mutex<VecDeque<(K, Arc<V>)>>);

impl<K: Copy + PartialEq, V: MemorySize> Cache<K, V> {
    pub const fn new() -> Self {
        Self(Mutex::new(VecDeque::new()))
    }

    pub fn get(&self, key: &K) -> Option<Arc<V>> {
        let mut entries = self.entries();
        let place = entries.iter().position(|entry| entry.0 == *key)?;
        let entry = entries.remove(place)?;
        entries.push_front(entry.clone());
        Some(entry.1)
    }

    /// The lock is not held while `make` runs, so other threads never wait for it.
    pub fn get_or_make(&self, key: &K, make: impl FnOnce() -> V) -> Arc<V> {
        self.get(key).unwrap_or_else(|| self.insert(key, Arc::new(make())))
    }

    pub fn insert(&self, key: &K, made: Arc<V>) -> Arc<V> {
        let mut entries = self.entries();
        let mut bytes = made.bytes();
        entries.truncate(MAX_POSITIONS - 1);
        entries.retain(|entry| {
            bytes += entry.1.bytes();
            bytes <= MAX_BYTES && entry.0 != *key
        });
        entries.push_front((*key, made.clone()));
        made
    }

    #[cfg(all(test, feature = "wire"))]
    pub fn remove(&self, key: &K) {
        self.entries().retain(|entry| entry.0 != *key);
    }

    fn entries(&self) -> MutexGuard<'_, VecDeque<(K, Arc<V>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
