//! What a theme has besides its looks. All of a theme is in its folder under `assets/themes`.

use super::Theme;
use crate::assets;

impl Theme {
    pub fn has_music(self) -> bool {
        assets::exists(&format!("themes/{}/music.json", self.id()))
    }

    /// Whether a capture throws sparks.
    pub fn has_sparks(self) -> bool {
        assets::exists(&format!("themes/{}/spark-1.svg", self.id()))
    }
}
