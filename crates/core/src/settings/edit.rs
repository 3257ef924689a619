//! Changing one setting by its name, so that a new setting needs no action of its own.

use super::Settings;
use serde_json::Value;

impl Settings {
    /// The name is the field's, with a slash before a field inside it, as in `computers/red`.
    /// Returns `None` if there is no such setting, or if it cannot have that value.
    pub fn with(&self, name: &str, value: Value) -> Option<Settings> {
        let mut all = serde_json::to_value(self).ok()?;
        *all.pointer_mut(&format!("/{name}"))? = value;
        serde_json::from_value(all).ok()
    }
}
