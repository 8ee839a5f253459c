//! The terminal under a full-screen interface: taking it over, noticing that it has gone, and putting it back.

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::{DefaultTerminal, Frame};
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Given no time at all, crossterm's reader of `/dev/tty` does not look for input.
const SHORTEST_WAIT: Duration = Duration::from_micros(200);

/// The whole terminal, which is put back when this is dropped.
///
/// A terminal can close with no signal, as under `nohup`. Draw and wait in a loop that ends on [`Self::is_over`].
pub struct Screen {
    /// `None` only while it is being dropped.
    terminal: Option<DefaultTerminal>,
    is_told_to_stop: Arc<AtomicBool>,
    /// Whether keys come from standard input. If that is a pipe, they come from the terminal itself.
    reads_stdin: bool,
    has_mouse: bool,
}

impl Screen {
    /// Takes over the terminal. From now on the signals that end a program only make [`Self::is_over`] true.
    pub fn open() -> io::Result<Self> {
        let is_told_to_stop = Arc::new(AtomicBool::new(false));
        for signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(*signal, is_told_to_stop.clone())?;
        }
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, is_told_to_stop.clone())?;
        let reads_stdin = io::stdin().is_terminal();
        Ok(Self { terminal: Some(ratatui::try_init()?), is_told_to_stop, reads_stdin, has_mouse: false })
    }

    /// Makes clicks and the wheel come as events.
    pub fn capture_mouse(&mut self) -> io::Result<()> {
        self.has_mouse = true;
        self.unless_closed(crossterm::execute!(io::stdout(), EnableMouseCapture))
    }

    /// Whether the terminal has closed, or a signal has told the program to stop.
    pub fn is_over(&self) -> bool {
        self.is_told_to_stop.load(Ordering::Relaxed) || self.is_closed()
    }

    /// Makes the next screen be drawn whole, as something else may have written over this one.
    pub fn clear(&mut self) -> io::Result<()> {
        let Some(terminal) = &mut self.terminal else { return Ok(()) };
        // This clears it without asking where the cursor is, which a terminal may never answer.
        let outcome = terminal.size().and_then(|size| terminal.resize(size.into()));
        self.unless_closed(outcome)
    }

    /// Draws one screen.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        let Some(terminal) = &mut self.terminal else { return Ok(()) };
        let outcome = terminal.draw(draw).map(|_| ());
        self.unless_closed(outcome)
    }

    /// The next key, click or change of size, if one comes within `wait`. Keep that short, as a signal does not end it.
    pub fn next_event(&mut self, wait: Duration) -> io::Result<Option<Event>> {
        let outcome = event::poll(wait.max(SHORTEST_WAIT)).and_then(|is_ready| is_ready.then(event::read).transpose());
        self.unless_closed(outcome)
    }

    /// A terminal that has hung up no longer answers as one.
    fn is_closed(&self) -> bool {
        !io::stdout().is_terminal() || self.reads_stdin && !io::stdin().is_terminal()
    }

    /// Closing the terminal is a way to quit, and the errors that follow from it are no failure.
    fn unless_closed<T: Default>(&self, outcome: io::Result<T>) -> io::Result<T> {
        outcome.or_else(|error| if self.is_closed() { Ok(T::default()) } else { Err(error) })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if self.has_mouse {
            let _ = crossterm::execute!(io::stdout(), DisableMouseCapture);
        }
        if let Some(mut terminal) = self.terminal.take()
            && terminal.show_cursor().is_err()
        {
            // Its own drop would try again, and panic when it cannot print the failure either.
            std::mem::forget(terminal);
        }
        let _ = ratatui::try_restore();
    }
}

/// Puts the terminal back, if a [`Screen`] has it, for a program that must end where it stands.
#[cfg(unix)]
pub(crate) fn put_back_at_once() {
    use crossterm::{cursor, terminal};
    use std::os::fd::AsFd;
    if !terminal::is_raw_mode_enabled().unwrap_or(false) {
        return;
    }
    let _ = terminal::disable_raw_mode();
    // Another thread may hold the lock on standard output.
    if let Ok(mut output) = io::stdout().as_fd().try_clone_to_owned().map(std::fs::File::from) {
        let _ = crossterm::execute!(output, DisableMouseCapture, terminal::LeaveAlternateScreen, cursor::Show);
    }
}
