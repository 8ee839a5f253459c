//! The interface in the terminal.
//!
//! For each file one thread reads (`reader`) and one indexes (`indexer`) into a `store`. This thread draws, and
//! filters and searches in slices between key presses.

mod app;
mod capture_index;
mod capture_views;
mod field_tree;
mod floor_plan;
mod follow;
mod indexer;
mod item;
mod keys;
mod listing;
mod lists;
mod log;
mod page;
mod plot;
mod reader;
mod repeats;
mod sharing;
mod store;
mod tab;
#[cfg(test)]
mod tests;
mod view;

use crate::source::Source;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::terminal::Screen;
use anyhow::Context;
use app::App;
use indexer::REFRESH;
use log::Log;
use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The longest that a key press waits for filtering or searching.
const SLICE: Duration = Duration::from_millis(10);

pub(crate) fn run(files: Vec<Source>, is_merged: bool, blocks: Option<Arc<CollisionBlocks>>) -> anyhow::Result<()> {
    let open = |file: Source| {
        indexer::start(&file, blocks.clone())
            .map(|store| Log::new(file.to_string(), store))
            .with_context(|| file.to_string())
    };
    let has_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let logs = if is_merged {
        let plan = crate::merge::Plan::of(&files)?;
        vec![Log::new(format!("{} and {}", plan.capture, plan.log), indexer::start_merged(plan, blocks.clone())?)]
    } else {
        files.into_iter().map(open).collect::<anyhow::Result<_>>()?
    };
    let mut app = App::new(logs, has_color);

    let mut screen = Screen::open().context("cannot use the terminal")?;
    screen.capture_mouse()?;
    let mut drawn_at = None::<Instant>;
    while !app.is_done && !screen.is_over() {
        if app.catch_up()? && drawn_at.is_some_and(|at| at.elapsed() >= REFRESH) || drawn_at.is_none() {
            screen.draw(|frame| view::draw(frame, &mut app))?;
            drawn_at = Some(Instant::now());
            app.has_news = false;
        }
        let start = Instant::now();
        let is_busy = app.work(|| start.elapsed() < SLICE);
        let mut wait = if is_busy { Duration::ZERO } else { REFRESH / 2 };
        // Keys that are held down come faster than screens are drawn.
        while !app.is_done
            && start.elapsed() < 2 * REFRESH
            && let Some(event) = screen.next_event(std::mem::take(&mut wait))?
        {
            if app.handle(&event) {
                drawn_at = None;
            }
        }
        if let Some(text) = app.clipboard.take() {
            let mut terminal = std::io::stdout();
            terminal.write_all(sharing::clipboard_sequence(&text).as_bytes()).and_then(|()| terminal.flush())?;
        }
    }
    Ok(())
}
