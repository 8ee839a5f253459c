//! `browse`: types, ids and a record as a folding tree, in the terminal.

mod state;
mod view;

use crate::source::Source;
use crate::target::Target;
use acdream_engine::terminal::Screen;
use anyhow::Context;
use crossterm::event::Event;
use state::Browser;
use std::io::IsTerminal;
use std::time::Duration;

/// How soon a signal, or the closing of the terminal, is noticed.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

pub(super) fn run(source: &Source, id: Option<Target>) -> anyhow::Result<()> {
    anyhow::ensure!(
        std::io::stdout().is_terminal(),
        "browse needs a terminal; `list` and `show` print the same things"
    );
    let mut browser = Browser::new(source);
    if let Some(id) = id {
        browser.go_to(source.find_target(&id)?);
    }
    // A warning would be written over the screen.
    let _quiet = tracing::subscriber::set_default(tracing::subscriber::NoSubscriber::new());
    let mut screen = Screen::open().context("cannot use the terminal")?;
    let mut is_drawn = false;
    while !browser.is_done && !screen.is_over() {
        // Keys that are held down come faster than records are drawn, so all that wait are taken first.
        match screen.next_event(if is_drawn { LONGEST_WAIT } else { Duration::ZERO })? {
            Some(event) => {
                if let Event::Key(key) = event
                    && !key.is_release()
                {
                    browser.press(key);
                }
                is_drawn = false;
            }
            None if is_drawn => {}
            None => {
                let had_started = browser.previewer.has_started();
                screen.draw(|frame| view::draw(frame, &mut browser))?;
                is_drawn = browser.previewer.has_started() == had_started;
                if !is_drawn {
                    // A graphics driver may print to the terminal as it starts.
                    screen.clear()?;
                }
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
