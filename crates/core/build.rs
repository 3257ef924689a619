//! Compresses the assets that the core builds in, which makes them a fifth of their size.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const ASSETS: &str = "../../assets";
const FOLDERS: [&str; 8] =
    ["art", "icons", "journey", "lessons", "puzzles", "rules", "themes", "translations"];
/// Slint builds the screens' own words in, and the exceptions serve only the transliterator.
const LEFT_OUT: [&str; 2] = ["shashka-ui.po", "exceptions.txt"];
const BEST_COMPRESSION: u8 = 9;
const NO_COMPRESSION: u8 = 0;

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("assets");
    if out.exists() {
        fs::remove_dir_all(&out)?;
    }
    // A web host compresses the whole module, which saves more than compressing each file does.
    let is_web = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm");
    let level = if is_web { NO_COMPRESSION } else { BEST_COMPRESSION };
    for folder in FOLDERS {
        println!("cargo:rerun-if-changed={ASSETS}/{folder}");
        compress(&Path::new(ASSETS).join(folder), &out.join(folder), level)?;
    }
    Ok(())
}

fn compress(from: &Path, to: &Path, level: u8) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        let (source, target) = (from.join(&name), to.join(&name));
        if source.is_dir() {
            compress(&source, &target, level)?;
        } else if !LEFT_OUT.iter().any(|&it| name == it) {
            let text = fs::read_to_string(source)?;
            let text = if name == "content.po" { without_english(&text) } else { text };
            fs::write(target, miniz_oxide::deflate::compress_to_vec(text.as_bytes(), level))?;
        }
    }
    Ok(())
}

/// A translation is found by its key, so the English beside it is of use only to translators.
fn without_english(catalogue: &str) -> String {
    let is_english = |line: &str| line.starts_with("msgid ") && line != r#"msgid """#;
    let lines = catalogue.lines().map(|line| if is_english(line) { r#"msgid "-""# } else { line });
    lines.flat_map(|line| [line, "\n"]).collect()
}
