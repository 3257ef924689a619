//! The files under `assets/` that are built into the app.

use include_dir::{Dir, include_dir};

pub static FOLDERS: [(&str, Dir); 5] = [
    ("art", include_dir!("$CARGO_MANIFEST_DIR/../../assets/art")),
    ("journey", include_dir!("$CARGO_MANIFEST_DIR/../../assets/journey")),
    ("lessons", include_dir!("$CARGO_MANIFEST_DIR/../../assets/lessons")),
    ("puzzles", include_dir!("$CARGO_MANIFEST_DIR/../../assets/puzzles")),
    ("themes", include_dir!("$CARGO_MANIFEST_DIR/../../assets/themes")),
];

pub const FONT: &[u8] = include_bytes!("../../../assets/fonts/Inter-SemiBold.otf");

/// A text file, by its path from `assets/`.
pub fn text(path: &str) -> Option<&'static str> {
    let (first, rest) = path.split_once('/')?;
    let (_, folder) = FOLDERS.iter().find(|(name, _)| *name == first)?;
    folder.get_file(rest)?.contents_utf8()
}

/// The paths that have this ending.
pub fn all(ending: &str) -> Vec<String> {
    fn below(folder: &Dir) -> Vec<String> {
        let own = folder.files().map(|file| file.path().to_string_lossy().into_owned());
        own.chain(folder.dirs().flat_map(below)).collect()
    }
    let paths = FOLDERS.iter().flat_map(|(name, folder)| {
        below(folder).into_iter().map(move |path| format!("{name}/{path}"))
    });
    paths.filter(|path| path.ends_with(ending)).collect()
}
