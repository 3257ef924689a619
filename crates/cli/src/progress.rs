//! Shows how far a long run has come.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{self, Write};
use std::time::Duration;

/// The bar is drawn on standard error, and only if that is a terminal. It disappears when it is
/// dropped.
pub fn bar(total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left {wide_msg}");
    let bar = ProgressBar::new(total as u64).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// A spinner stands in for the bar where the length of the work is not known.
pub fn spinner(doing: &'static str) -> ProgressBar {
    let spinner =
        ProgressBar::new_spinner().with_message(doing).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner
}

/// Shows the text beside the bar. A log file has no bar, and gets it as a line.
pub fn note(bar: &ProgressBar, text: String) {
    if bar.is_hidden() {
        let _ = writeln!(io::stderr(), "{text}");
    } else {
        bar.set_message(text);
    }
}
