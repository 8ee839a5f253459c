//! `browse`: types, ids and a record as a folding tree, in the terminal.

mod outline;
mod state;
mod view;

use crate::source::Source;
use acdream_engine::dat::DataId;
use crossterm::event::{self, Event};
use state::Browser;
use std::io::IsTerminal;

pub(crate) fn run(source: &Source, id: Option<DataId>) -> anyhow::Result<()> {
    anyhow::ensure!(
        std::io::stdout().is_terminal(),
        "browse needs a terminal; `list` and `show` print the same things"
    );
    let mut browser = Browser::new(source);
    if let Some(id) = id {
        browser.go_to(source.find(id)?);
    }
    // A warning would be written over the screen.
    let _quiet = tracing::subscriber::set_default(tracing::subscriber::NoSubscriber::new());
    let mut terminal = ratatui::try_init()?;
    let outcome = run_until_done(&mut terminal, &mut browser);
    ratatui::restore();
    outcome
}

fn run_until_done(terminal: &mut ratatui::DefaultTerminal, browser: &mut Browser<'_>) -> anyhow::Result<()> {
    while !browser.is_done {
        terminal.draw(|frame| view::draw(frame, browser))?;
        // Keys that are held down come faster than records are drawn.
        loop {
            if let Event::Key(key) = event::read()?
                && !key.is_release()
            {
                browser.press(key);
            }
            if browser.is_done || !event::poll(std::time::Duration::ZERO)? {
                break;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
