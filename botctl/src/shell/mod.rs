//! `botctl shell`.

mod completion;
mod format;
mod grammar;

use crate::answer::{Answer, Problem};
use crate::requests::{self, Request, Responder};
use crate::{exit::Stop, output, setup};
use acdream_engine::driver::{Bot, Failure};
use acdream_engine::files::{FileKind, Output, TextError};
use acdream_engine::game::Event;
use acdream_engine::net::conceal;
use acdream_engine::wire::printable;
use completion::Completion;
use format::Style;
use grammar::Line;
use rustyline::{Editor, ExternalPrinter, error::ReadlineError, history::FileHistory};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{cell::RefCell, rc::Rc};

/// How often the names for completion are gathered. Nobody types faster.
const NAMES_EVERY: Duration = Duration::from_millis(250);
const LINES_OF_HISTORY: usize = 1000;

type Requests = SyncSender<(Style, Request)>;

/// The game may have ended, and then nobody listens.
fn send(incoming: &Requests, request: Request) {
    let _ = incoming.send((Style::of(&request), request));
}

/// Prints above the line that is being typed.
#[derive(Clone, Default)]
struct Screen(Rc<RefCell<Option<Box<dyn ExternalPrinter>>>>);

impl Screen {
    fn print(&self, text: &str) {
        let above_prompt =
            self.0.borrow_mut().as_mut().is_some_and(|printer| printer.print(format!("{text}\n")).is_ok());
        if !above_prompt {
            output::print(text);
        }
    }
}

struct Shell {
    screen: Screen,
    /// The names of the objects that the bot knows of, for completion.
    names: Arc<Mutex<Vec<String>>>,
    names_due: Instant,
    /// How many lines have failed, leaving out those that `stop` gave up.
    failures: usize,
}

impl Responder for Shell {
    type Tag = Style;

    fn answer(&mut self, style: Style, answer: Answer) {
        self.failures += usize::from(answer.as_ref().is_err_and(|problem| problem.code != Failure::Stopped.code()));
        self.screen.print(&match answer {
            Ok(result) => style.format(&result),
            Err(Problem { winner: Some(winner), text, .. }) => printable(&format!("verb {winner} ended first: {text}")),
            Err(problem) => problem.text.lines().map(printable).collect::<Vec<_>>().join("\n"),
        });
    }

    fn after_tick(&mut self, bot: &Bot) {
        if Instant::now() < self.names_due {
            return;
        }
        self.names_due = Instant::now() + NAMES_EVERY;
        if let Ok(mut names) = self.names.lock() {
            *names = bot.read(|state| state.objects.iter().map(|object| object.name().into()).collect());
        }
    }
}

fn history_file() -> Option<Output> {
    let folder = dirs::state_dir().or_else(dirs::data_local_dir)?.join("acdream");
    std::fs::create_dir_all(&folder).ok()?;
    Some(Output::new(folder.join("botctl-history"), FileKind::Text).private())
}

/// Only ever appends. rustyline rewrites a full history in place, where a kill or a full disk would lose it.
fn remember(history: &Output, line: &str) -> anyhow::Result<()> {
    Ok(history.append()?.write_all(format!("{line}\n").as_bytes())?)
}

fn read_typed(mut editor: Editor<Completion, FileHistory>, incoming: &Requests, interrupt: &AtomicBool) {
    let mut history = history_file();
    if let Some(history) = &history {
        // There is no history yet on the first run.
        let _ = editor.load_history(history.path());
    }
    loop {
        let line = match editor.readline("bot> ") {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => return interrupt.store(true, Ordering::Relaxed),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                send(incoming, Request::Unreadable("the terminal must be set to UTF-8".into()));
                continue;
            }
            Err(_) => "quit".into(),
        };
        let kept = conceal(&line);
        let is_added = line != "quit" && editor.add_history_entry(&*kept).unwrap_or(false);
        if let Some(Err(error)) = history.as_ref().filter(|_| is_added).map(|history| remember(history, &kept)) {
            tracing::warn!("the history will not be kept: {error}");
            history = None;
        }
        match grammar::parse(&line) {
            Line::Blank => {}
            Line::Quit => return send(incoming, Request::Stop),
            Line::Request(request) => send(incoming, request),
        }
    }
}

/// Stops at a line that cannot be read, as those after it may count on it.
fn read_piped(incoming: &Requests) -> Result<(), TextError> {
    for line in requests::input_lines() {
        match grammar::parse(&line?) {
            Line::Blank => {}
            Line::Quit => break,
            Line::Request(request) => send(incoming, request),
        }
    }
    Ok(())
}

/// The editor's thread may still be waiting for a key when the game ends.
#[cfg(unix)]
fn keep_terminal_mode() -> impl FnOnce() {
    use nix::sys::termios::{SetArg, tcgetattr, tcsetattr};
    let mode = tcgetattr(io::stdin());
    move || {
        if let Ok(mode) = &mode {
            let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, mode);
        }
    }
}

#[cfg(not(unix))]
fn keep_terminal_mode() -> impl FnOnce() {
    || {
        let _ = crossterm::terminal::disable_raw_mode();
    }
}

pub(crate) fn run(options: &setup::Options) -> anyhow::Result<()> {
    let mut shell = Shell { screen: Screen::default(), names: Arc::default(), names_due: Instant::now(), failures: 0 };
    let screen = shell.screen.clone();
    let mut setup = options.start(move |_, event| {
        // A verb's failure is shown as its answer.
        if !matches!(event, Event::VerbFailed { .. }) {
            screen.print(&printable(&event.to_string()));
        }
    })?;
    let bot = requests::log_in(&mut setup)?;
    if !io::stdin().is_terminal() {
        requests::serve(&mut setup, &bot, options.fast, read_piped, &mut shell)?;
        return if shell.failures == 0 { Ok(()) } else { Err(Stop::LinesFailed(shell.failures).into()) };
    }

    let config = rustyline::Config::builder().bracketed_paste(false).completion_type(rustyline::CompletionType::List);
    let mut editor = Editor::with_config(config.max_history_size(LINES_OF_HISTORY)?.build())?;
    editor.set_helper(Some(Completion { names: shell.names.clone() }));
    if let Ok(printer) = editor.create_external_printer() {
        shell.screen.print("Type help for the verbs. Tab completes, stop stops, and quit logs out.");
        shell.screen.0.replace(Some(Box::new(printer)));
    }
    let restore_terminal = keep_terminal_mode();
    let interrupt = setup.runner.interrupt.clone();
    let read = move |incoming: &Requests| {
        read_typed(editor, incoming, &interrupt);
        Ok(())
    };
    let result = requests::serve(&mut setup, &bot, options.fast, read, &mut shell);
    restore_terminal();
    if result.is_err() {
        // The prompt may still be on the last line.
        output::print("");
    }
    result
}
