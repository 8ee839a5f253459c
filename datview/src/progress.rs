//! The bars that long work shows. They are drawn on standard error, and only if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

fn bar(total: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A bar that counts things, such as "records". It goes when it is dropped.
pub(crate) fn counting(total: usize, things: &'static str) -> ProgressBar {
    bar(total as u64, "{wide_bar} {human_pos} of {human_len} {msg}").with_message(things)
}

/// A bar that counts the bytes of some dats, which include free space.
pub(crate) fn of_bytes(total: u64) -> ProgressBar {
    bar(total, "{wide_bar} {binary_bytes} of at most {binary_total_bytes}")
}
