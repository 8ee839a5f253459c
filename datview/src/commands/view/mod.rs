//! `view`: the engine's viewer in a window, which follows changes to the overlay.

mod window;
mod workbench;

use crate::picture_arguments::ViewArguments;
use crate::source::Source;
use acdream_engine::dat::OverlayWatcher;
use workbench::Workbench;

pub(super) fn run(source: &Source, arguments: &ViewArguments, watcher: Option<OverlayWatcher>) -> anyhow::Result<()> {
    window::open(Workbench::new(source, arguments, watcher)?, arguments.size)
}

#[cfg(test)]
mod tests;
