//! Lua scripts. A verb suspends the script's coroutine, and the engine resumes it with the verb's result.

mod answers;
mod handlers;
mod interpreter;
mod keys;
mod meter;
mod modules;
mod patterns;
mod requests;
mod store;
mod values;
mod vm;

pub(super) use interpreter::{Call, Interpreter};
pub(super) use meter::Limits;
pub(super) use values::to_lua;
pub use vm::Grants;

use super::Check;
use crate::driver::{Bot, BotPool, Failure, Session};
use crate::files::{TextError, read_text};
use crate::game::{Event, RunningPlugin};
use crate::wire::printable;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::{cell::RefCell, rc::Rc};
use vm::LuaVm;

const LARGEST_SCRIPT: u64 = 4 << 20;

/// The checks that a script has made with `check`.
pub type Checks = Rc<RefCell<Vec<Check>>>;

/// Why a script did not run to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScriptError {
    #[error("cannot read {}: {cause}", printable(name))]
    Unreadable { name: String, cause: TextError },
    /// This and the next begin with the file and the line.
    #[error("{}", printable(.0))]
    Syntax(String),
    #[error("{}", printable(.0))]
    Failed(String),
    #[error("{failed} of {all} checks failed")]
    ChecksFailed { failed: usize, all: usize },
    #[error(transparent)]
    Bot(#[from] Failure),
}

/// Makes a comment of a first line such as `#!/usr/bin/env botctl`.
fn without_shebang(source: &str) -> String {
    if source.starts_with('#') { format!("--{source}") } else { source.into() }
}

/// A Lua script. It is cheap to clone, and each run has an interpreter of its own.
#[derive(Clone)]
pub struct Script {
    name: Arc<str>,
    source: Arc<str>,
    pub grants: Grants,
    /// The script's `arg` and `...`.
    pub arguments: Arc<[String]>,
    /// Scripts with one such name have the same stores. At first it is the file's name, without its ending.
    pub store_name: Arc<str>,
}

impl Script {
    /// Reads a script from a file.
    pub fn open(path: &Path) -> Result<Self, ScriptError> {
        let name = path.display().to_string();
        match read_text(path, LARGEST_SCRIPT) {
            Ok(source) => Self::new(&name, &source),
            Err(cause) => Err(ScriptError::Unreadable { name, cause }),
        }
    }

    /// It is compiled here, so that a mistake is found before anyone logs in.
    pub fn new(name: &str, source: &str) -> Result<Self, ScriptError> {
        let source = without_shebang(source);
        let script = Self {
            name: name.into(),
            source: source.into(),
            grants: Grants::default(),
            arguments: Arc::default(),
            store_name: Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into(),
        };
        script.compile(&mlua::Lua::new()).map_err(|error| ScriptError::Syntax(script.explain(&error)))?;
        Ok(script)
    }

    fn compile(&self, lua: &mlua::Lua) -> mlua::Result<mlua::Function> {
        lua.load(&*self.source)
            .set_name(format!("@{}", self.name))
            .set_mode(mlua::chunk::ChunkMode::Text)
            .into_function()
    }

    /// Lua's own message, with the script's name and line before it if it lacks them.
    fn explain(&self, error: &mlua::Error) -> String {
        let text = match error {
            mlua::Error::CallbackError { cause, traceback } => match &**cause {
                mlua::Error::RuntimeError(message) => format!("{message}\n{traceback}"),
                cause => return self.explain(cause),
            },
            mlua::Error::SyntaxError { message, .. } | mlua::Error::RuntimeError(message) => message.clone(),
            mlua::Error::MemoryError(_) => "the script needs more memory than it may have".into(),
            other => other.to_string(),
        };
        let (message, trace) = text.split_once("\nstack traceback:").unwrap_or((&text, ""));
        // A line of the prelude would tell the script's writer nothing.
        let in_prelude = message.strip_prefix(&format!("{}:", vm::PRELUDE_NAME)).and_then(|rest| rest.split_once(": "));
        let message = in_prelude.map_or(message, |(_, rest)| rest);
        let is_placed = |line: &str| line.split(':').skip(1).any(|part| part.parse::<u32>().is_ok());
        let place = trace.lines().map(str::trim).find(|line| is_placed(line) && !line.starts_with(vm::PRELUDE_NAME));
        match place.and_then(|line| line.split_once(": in ")) {
            _ if is_placed(message) => message.into(),
            place => format!("{}: {message}", place.map_or(&*self.name, |(place, _)| place)),
        }
    }

    /// Runs a script as a window's player, who plays on after it. What it prints, and how it ends, come as chat.
    /// Its result is sent too, for a caller that waits for it.
    pub fn start_in(session: &Session, path: PathBuf) -> Receiver<Result<(), ScriptError>> {
        let (sender, ending) = mpsc::channel();
        session.spawn(|pool, bot| {
            Box::pin(async move {
                let result = async { Self::open(&path)?.run(&pool, &bot).await }.await;
                bot.publish(Event::Note(match &result {
                    Ok(()) => "The script has ended.".into(),
                    Err(error) => format!("The script failed: {error}"),
                }));
                let _ = sender.send(result);
            })
        });
        ending
    }

    /// `bot` is the script's global of that name.
    pub async fn run(&self, pool: &BotPool, bot: &Bot) -> Result<(), ScriptError> {
        self.run_with_checks(pool, bot, &Checks::default()).await
    }

    /// As [`Self::run`], and leaves the script's checks in `checks`, however it ends.
    pub async fn run_with_checks(&self, pool: &BotPool, bot: &Bot, checks: &Checks) -> Result<(), ScriptError> {
        bot.in_world().await?;
        let failed = |error| ScriptError::Failed(self.explain(&error));
        let name = Path::new(&*self.name).file_name().unwrap_or_default().to_string_lossy().into();
        let _declaration = bot.declare(RunningPlugin { name, ..RunningPlugin::default() });
        let vm = LuaVm::new(pool, bot, self, checks, Limits::SCRIPT).map_err(failed)?;
        let main = self.compile(&vm.lua).map_err(failed)?;
        let arguments =
            mlua::IntoLuaMulti::into_lua_multi(mlua::Variadic::from_iter(self.arguments.iter().cloned()), &vm.lua);
        match vm.drive_with_handlers(main, arguments.map_err(failed)?).await {
            Ok(()) => match checks.borrow().iter().filter(|check| !check.passed).count() {
                0 => Ok(()),
                failed => Err(ScriptError::ChecksFailed { failed, all: checks.borrow().len() }),
            },
            Err(requests::Halt::Lua(error)) => Err(failed(error)),
            Err(requests::Halt::Bot(failure)) => Err(failure.into()),
        }
    }
}
