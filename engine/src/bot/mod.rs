//! Games that play themselves, many to a thread.
//!
//! A [`Runner`] ticks a [`BotPool`] of [`Bot`]s over a carrier, and polls one future after each tick. Every [`Verb`] is
//! an `async` method of a bot, so scripts, routes, gates and swarms are all plain sequential code.

mod acts;
mod companion;
mod failure;
pub mod gates;
mod handle;
mod happening;
mod life;
mod perform;
mod pool;
mod route;
mod runner;
mod script;
mod sighting;
mod swarm;
mod throttle;
mod verb;
mod wander;

pub use failure::Failure;
pub use handle::Bot;
pub use happening::Happening;
pub use life::Login;
pub use pool::{BotPool, Settings};
pub use route::RouteFailure;
pub use runner::Runner;
pub use script::{Grants, Script, ScriptError};
pub use sighting::{Sighting, Target};
pub use swarm::{Swarm, SwarmPlan, Tally};
pub use verb::{Seconds, Verb};
