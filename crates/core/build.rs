//! `include_dir!` cannot tell Cargo of the files that it takes in.

fn main() {
    for folder in ["art", "journey", "lessons", "puzzles", "themes"] {
        println!("cargo::rerun-if-changed=../../assets/{folder}");
    }
}
