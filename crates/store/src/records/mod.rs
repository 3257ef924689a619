//! The values in the database: JSON with a version, read so that a newer release's additions do no
//! harm, and written so that they survive.

mod entry;
pub mod identity;
mod merge;
mod played;

pub use entry::{Entry, WrittenGame, main_line};
pub use played::PlayedGame;

use crate::error::{Error, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_path_to_error::Segment;

/// The version rises only when a field changes its meaning. A new field or value leaves it alone.
const VERSION: u32 = 1;
/// Each unknown value costs a new reading of the record, so a record of nonsense has to be given up.
const MOST_UNKNOWN_VALUES: usize = 10_000;

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u32,
    data: T,
}

pub fn encode(data: &impl Serialize) -> Result<Vec<u8>> {
    Ok(serde_json::to_vec(&Envelope { version: VERSION, data })?)
}

/// Returns all that a record holds, whether or not this release knows it.
pub fn raw(record: &[u8]) -> Result<Value> {
    match serde_json::from_slice::<Envelope<Value>>(record) {
        Ok(Envelope { version: ..=VERSION, data }) => Ok(data),
        Ok(_) => Err(Error::Newer),
        Err(_) => Err(Error::Damaged),
    }
}

/// Reads what this release knows of a record. Returns `None` if that is too little to make a `T`.
pub fn decode<T: DeserializeOwned>(record: &[u8]) -> Result<Option<T>> {
    match serde_json::from_slice(record) {
        Ok(Envelope { version: ..=VERSION, data }) => Ok(Some(data)),
        _ => Ok(known_part(raw(record)?)),
    }
}

/// Returns `new` as JSON, with all that `stored` has and this release does not know.
pub fn update<T: Serialize + DeserializeOwned>(stored: Option<Value>, new: &T) -> Result<Value> {
    let new = serde_json::to_value(new)?;
    let Some(stored) = stored else { return Ok(new) };
    let known = serde_json::to_value(known_part::<T>(stored.clone()))?;
    Ok(merge::merge(&stored, &known, new))
}

/// Drops each value that `T` refuses, so that its default takes its place.
pub fn known_part<T: DeserializeOwned>(mut value: Value) -> Option<T> {
    for _ in 0..MOST_UNKNOWN_VALUES {
        match serde_path_to_error::deserialize(&value) {
            Ok(known) => return Some(known),
            Err(error) => remove(&mut value, &error.path().iter().collect::<Vec<_>>())?,
        }
    }
    None
}

/// Removes the deepest value on the path. Returns `None` if the path leads nowhere.
fn remove(value: &mut Value, path: &[&Segment]) -> Option<()> {
    match (value, path.split_first()?) {
        (Value::Object(fields), (Segment::Map { key }, rest)) => {
            remove(fields.get_mut(key)?, rest).or_else(|| fields.remove(key).map(drop))
        }
        (Value::Array(items), (Segment::Seq { index }, rest)) => {
            if remove(items.get_mut(*index)?, rest).is_none() {
                items.remove(*index);
            }
            Some(())
        }
        _ => None,
    }
}
