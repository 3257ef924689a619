//! Shashka on a desktop.
#![cfg_attr(windows, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    shashka_app::run_on_desktop()
}
