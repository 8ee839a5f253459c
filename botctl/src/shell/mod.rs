//! `botctl shell`.

mod completion;
mod grammar;
mod output;

use crate::requests::{self, Answer, Request, Responder};
use crate::setup;
use acdream_engine::driver::Bot;
use acdream_engine::game::Event;
use acdream_engine::wire::printable;
use completion::Completion;
use grammar::Line;
use rustyline::{Editor, ExternalPrinter, error::ReadlineError, history::FileHistory};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::{cell::RefCell, rc::Rc};

/// Prints above the line that is being typed.
#[derive(Clone, Default)]
struct Screen(Rc<RefCell<Option<Box<dyn ExternalPrinter>>>>);

impl Screen {
    fn print(&self, text: &str) {
        let above_prompt =
            self.0.borrow_mut().as_mut().is_some_and(|printer| printer.print(format!("{text}\n")).is_ok());
        if !above_prompt {
            let _ = writeln!(io::stdout(), "{text}");
        }
    }
}

struct Shell {
    screen: Screen,
    /// The names of the objects that the bot knows of, for completion.
    names: Arc<Mutex<Vec<String>>>,
}

impl Responder for Shell {
    type Tag = ();

    fn answer(&mut self, (): (), answer: Answer) {
        self.screen.print(&match answer {
            Ok(result) => output::format_result(&result),
            Err(why) => why.lines().map(printable).collect::<Vec<_>>().join("\n"),
        });
    }

    fn after_tick(&mut self, bot: &Bot) {
        if let Ok(mut names) = self.names.lock() {
            *names = bot.read(|state| state.objects.iter().map(|object| object.name().into()).collect());
        }
    }
}

fn history_file() -> Option<PathBuf> {
    let folder = dirs::state_dir().or_else(dirs::data_local_dir)?.join("acdream");
    std::fs::create_dir_all(&folder).ok().map(|()| folder.join("botctl-history"))
}

/// Only ever appends. rustyline rewrites a full history in place, where a kill or a full disk would lose it.
fn remember(history: &Path, line: &str) -> io::Result<()> {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(history)?.write_all(format!("{line}\n").as_bytes())
}

fn read_requests(
    mut editor: Editor<Completion, FileHistory>,
    incoming: &SyncSender<((), Request)>,
    interrupt: &AtomicBool,
) {
    let is_typed = io::stdin().is_terminal();
    let history = is_typed.then(history_file).flatten();
    if let Some(path) = &history {
        // There is no history yet on the first run.
        let _ = editor.load_history(path);
    }
    loop {
        let line = match editor.readline(if is_typed { "bot> " } else { "" }) {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => return interrupt.store(true, Ordering::Relaxed),
            Err(_) if is_typed => "quit".into(),
            Err(_) => return,
        };
        // ACE has commands that change a password.
        let may_hold_password = line.to_lowercase().contains("passw");
        let is_added = !may_hold_password && line != "quit" && editor.add_history_entry(&line).unwrap_or(false);
        if is_added && let Some(path) = &history {
            let _ = remember(path, &line);
        }
        match grammar::parse(&line) {
            Line::Blank => {}
            Line::Quit if is_typed => return incoming.send(((), Request::Stop)).unwrap_or_default(),
            Line::Quit => return,
            Line::Request(request) => {
                let _ = incoming.send(((), request));
            }
        }
    }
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
    let mut shell = Shell { screen: Screen::default(), names: Arc::default() };
    let screen = shell.screen.clone();
    let mut setup = options.start(move |_, event| {
        // A verb's failure is shown as its answer.
        if !matches!(event, Event::VerbFailed { .. }) {
            screen.print(&printable(&event.to_string()));
        }
    })?;
    let bot = requests::log_in(&mut setup)?;
    let (sender, incoming) = mpsc::sync_channel(requests::MOST_WAITING);

    let config = rustyline::Config::builder().bracketed_paste(false).completion_type(rustyline::CompletionType::List);
    let mut editor = Editor::with_config(config.max_history_size(1000)?.build())?;
    editor.set_helper(Some(Completion { names: shell.names.clone() }));
    if let Ok(printer) = editor.create_external_printer() {
        shell.screen.print("Type help for the verbs. Tab completes, stop stops, and quit logs out.");
        shell.screen.0.replace(Some(Box::new(printer)));
    }
    let restore_terminal = keep_terminal_mode();
    let interrupt = setup.runner.interrupt.clone();
    std::thread::spawn(move || read_requests(editor, &sender, &interrupt));
    let result = requests::serve(&mut setup, &bot, options.fast, &incoming, &mut shell);
    restore_terminal();
    if result.is_err() && io::stdin().is_terminal() {
        // The prompt may still be on the last line.
        let _ = writeln!(io::stdout());
    }
    result
}
