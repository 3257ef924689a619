//! What a theme has besides its looks. All of a theme is in its folder under `assets/themes`.

use super::Theme;
use crate::assets;

impl Theme {
    pub fn has_music(self) -> bool {
        assets::text(&format!("themes/{}/music.json", self.id())).is_some()
    }

    /// Whether a capture throws sparks.
    pub fn has_sparks(self) -> bool {
        assets::text(&format!("themes/{}/spark-1.svg", self.id())).is_some()
    }
}
