//! A script's text, what it has been granted, and how its errors are worded.

use crate::driver::Failure;
use crate::files::{TextError, read_text};
use crate::script::Check;
use crate::wire::printable;
use std::path::Path;
use std::sync::Arc;

/// What our own Lua is called in a traceback. Its lines are never blamed for an error.
pub(super) const PRELUDE_NAME: &str = "botctl";

const LARGEST_SCRIPT: u64 = 4 << 20;

/// Reads a file of Lua, however it was saved.
pub(super) fn read_source(path: &Path) -> Result<String, TextError> {
    read_text(path, LARGEST_SCRIPT).map(|source| without_shebang(&source))
}

/// Makes a comment of a first line such as `#!/usr/bin/env botctl`.
fn without_shebang(source: &str) -> String {
    if source.starts_with('#') { format!("--{source}") } else { source.into() }
}

#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct Grants {
    /// Let the script read and write files, and `require` scripts from outside its folder
    #[arg(long)]
    pub allow_files: bool,
    /// Let the script run programs and read the environment
    #[arg(long)]
    pub allow_processes: bool,
}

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

impl ScriptError {
    /// Fails if any of some checks has.
    pub(in crate::script) fn unless_passed(checks: &[Check]) -> Result<(), Self> {
        match checks.iter().filter(|check| !check.passed).count() {
            0 => Ok(()),
            failed => Err(Self::ChecksFailed { failed, all: checks.len() }),
        }
    }
}

/// A Lua script. It is cheap to clone, and each run has an interpreter of its own.
#[derive(Clone)]
pub struct Script {
    pub(super) name: Arc<str>,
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
        match read_source(path) {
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

    pub(super) fn compile(&self, lua: &mlua::Lua) -> mlua::Result<mlua::Function> {
        lua.load(&*self.source)
            .set_name(format!("@{}", self.name))
            .set_mode(mlua::chunk::ChunkMode::Text)
            .into_function()
    }

    /// Lua's own message, with the script's name and line before it if it lacks them.
    pub(super) fn explain(&self, error: &mlua::Error) -> String {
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
        let in_prelude = message.strip_prefix(&format!("{}:", PRELUDE_NAME)).and_then(|rest| rest.split_once(": "));
        let message = in_prelude.map_or(message, |(_, rest)| rest);
        let is_placed = |line: &str| line.split(':').skip(1).any(|part| part.parse::<u32>().is_ok());
        let place = trace.lines().map(str::trim).find(|line| is_placed(line) && !line.starts_with(PRELUDE_NAME));
        match place.and_then(|line| line.split_once(": in ")) {
            _ if is_placed(message) => message.into(),
            place => format!("{}: {message}", place.map_or(&*self.name, |(place, _)| place)),
        }
    }
}
