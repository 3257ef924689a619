//! The files under `assets/` that are built into the app. Each is named by its path from there.

use include_dir::{Dir, include_dir};

/// `build.rs` has made each file a deflate stream.
static FILES: Dir = include_dir!("$OUT_DIR/assets");

pub static FONT: &[u8] = include_bytes!("../../../assets/fonts/Inter-SemiBold.otf");

pub fn exists(path: &str) -> bool {
    FILES.get_file(path).is_some()
}

pub fn text(path: &str) -> Option<String> {
    let compressed = FILES.get_file(path)?.contents();
    String::from_utf8(miniz_oxide::inflate::decompress_to_vec(compressed).ok()?).ok()
}

/// The paths that have this ending.
pub fn all(ending: &str) -> Vec<String> {
    fn below(folder: &Dir) -> Vec<String> {
        let own = folder.files().map(|file| file.path().to_string_lossy().into_owned());
        own.chain(folder.dirs().flat_map(below)).collect()
    }
    below(&FILES).into_iter().filter(|path| path.ends_with(ending)).collect()
}
