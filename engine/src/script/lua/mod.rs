//! Lua scripts. A verb suspends the script's coroutine, and the engine resumes it with the verb's result.

mod answers;
mod handlers;
mod interpreter;
mod keys;
mod meter;
mod modules;
mod patterns;
mod requests;
mod running;
mod source;
mod store;
mod values;
mod vm;

pub(super) use interpreter::{Call, Interpreter};
pub(super) use meter::Limits;
pub use source::{Grants, Script, ScriptError};
pub(super) use values::to_lua;
