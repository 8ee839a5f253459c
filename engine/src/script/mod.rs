//! What a bot can be asked, in Lua, in a shell or as JSON.
//!
//! A [`Verb`] finds its target, walks there, gives the game a command and waits for the result. The rules are the
//! game's, so a bot and the window never differ. Each verb is an `async` method of a [`crate::driver::Bot`].

mod acting;
mod answer;
mod checks;
mod data;
mod deferred;
mod definitions;
mod lists;
mod lua;
mod matching;
mod perform;
pub mod plugin;
mod restraint;
mod spells;
mod summary;
mod target;
mod verb;
mod verbs;
pub mod vtank;

pub use acting::ActingAllowance;
pub use checks::{Check, CheckReport, Checks};
pub use data::Data;
pub use deferred::Deferred;
pub use definitions::lua_definitions;
pub use lists::OneOrMany;
pub use lua::{Grants, Script, ScriptError};
pub use summary::ObjectSummary;
pub use target::Target;
pub use verb::{Seconds, SpellName, Verb};

use crate::driver::Failure;
use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;

type Result<T> = std::result::Result<T, Failure>;

/// The failure of a verb or a command that was asked for wrongly.
fn invalid(cause: impl ToString) -> Failure {
    Failure::Invalid(cause.to_string())
}

/// Does some work, and asks before each of its ticks whether to go on. `None` if it was given up.
async fn as_long_as<T>(mut goes_on: impl FnMut() -> bool, work: impl Future<Output = T>) -> Option<T> {
    let mut work = pin!(work);
    poll_fn(|context| if goes_on() { work.as_mut().poll(context).map(Some) } else { Poll::Ready(None) }).await
}
