//! The drawings that are built into the app, by name.

macro_rules! drawings {
    ($($folder:literal: $($name:literal),+;)+) => {
        &[$($(($name, include_str!(concat!("../../../assets/", $folder, "/", $name, ".svg"))),)+)+]
    };
}

pub const DRAWINGS: &[(&str, &str)] = drawings! {
    "art": "app-icon", "draw", "empty-history", "hero", "logo", "loss", "win";
    "themes/wood": "dark-1", "dark-2", "dark-3", "dark-4", "light-1", "light-2", "light-3", "light-4",
        "middle-1", "middle-2", "middle-3", "middle-4";
    "themes/wood/pieces":
        "cherry-king", "cherry-man", "ebony-king", "ebony-man", "forest-king", "forest-man",
        "honey-king", "honey-man", "ivory-king", "ivory-man", "ocean-king", "ocean-man";
};
