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
    id.map(|id| source.find(id)).transpose()?.into_iter().for_each(|file| browser.go_to(file));
    // A warning would be written over the screen.
    let _quiet = tracing::subscriber::set_default(tracing::subscriber::NoSubscriber::new());
    let mut terminal = ratatui::try_init()?;
    let outcome = (|| {
        while !browser.is_done {
            terminal.draw(|frame| view::draw(frame, &mut browser))?;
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
    })();
    ratatui::restore();
    outcome
}

#[cfg(test)]
mod tests;
