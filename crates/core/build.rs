//! Compresses the assets that the core builds in, which makes them a fifth of their size.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const ASSETS: &str = "../../assets";
const FOLDERS: [&str; 9] = [
    "art",
    "icons",
    "journey",
    "lessons",
    "openings",
    "puzzles",
    "rules",
    "themes",
    "translations",
];
/// Slint builds the screens' own words in, and the exceptions serve only the transliterator.
const LEFT_OUT: [&str; 2] = ["shashka-ui.po", "exceptions.txt"];
const BEST_COMPRESSION: u8 = 9;

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("assets");
    if out.exists() {
        fs::remove_dir_all(&out)?;
    }
    for folder in FOLDERS {
        println!("cargo:rerun-if-changed={ASSETS}/{folder}");
        compress(&Path::new(ASSETS).join(folder), &out.join(folder))?;
    }
    Ok(())
}

fn compress(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        let (source, target) = (from.join(&name), to.join(&name));
        if source.is_dir() {
            compress(&source, &target)?;
        } else if !LEFT_OUT.iter().any(|&it| name == it) {
            let bytes = miniz_oxide::deflate::compress_to_vec(&fs::read(source)?, BEST_COMPRESSION);
            fs::write(target, bytes)?;
        }
    }
    Ok(())
}
