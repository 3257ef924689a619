//! The files under `assets/` that are built into the app. Each is named by its path from there.

use include_dir::{Dir, File, include_dir};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// `build.rs` has made each file a deflate stream.
static FOLDER: Dir = include_dir!("$OUT_DIR/assets");
/// `Dir::get_file` walks through every path, which would slow the first frame.
static FILES: LazyLock<BTreeMap<&str, &[u8]>> = LazyLock::new(|| {
    let named = |file: &'static File| Some((file.path().to_str()?, file.contents()));
    below(&FOLDER).into_iter().filter_map(named).collect()
});

pub static FONT: &[u8] = include_bytes!("../../../assets/fonts/Inter-SemiBold.otf");

pub fn exists(path: &str) -> bool {
    FILES.contains_key(path)
}

pub fn text(path: &str) -> Option<String> {
    String::from_utf8(miniz_oxide::inflate::decompress_to_vec(FILES.get(path)?).ok()?).ok()
}

/// The paths that have this ending.
pub fn all(ending: &str) -> Vec<String> {
    FILES.keys().filter(|path| path.ends_with(ending)).map(|&path| path.into()).collect()
}

fn below(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(below)).collect()
}
