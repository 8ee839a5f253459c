//! Games that play themselves, many to a thread.
//!
//! A [`Foreman`] ticks a [`Crew`] of [`Bot`]s over a carrier, and polls one future after each tick. Every [`Verb`] is
//! an `async` method of a bot, so scripts, routes, gates and swarms are all plain sequential code.

mod acts;
mod companion;
mod crew;
mod failure;
mod foreman;
pub mod gates;
mod handle;
mod happening;
mod life;
mod perform;
mod route;
mod script;
mod sighting;
mod swarm;
mod throttle;
mod verb;
mod wander;

pub use crew::{Crew, Settings};
pub use failure::Failure;
pub use foreman::Foreman;
pub use handle::Bot;
pub use happening::Happening;
pub use life::Login;
pub use route::RouteFailure;
pub use script::{Grants, Script, ScriptError};
pub use sighting::{Sighting, Target};
pub use swarm::{Swarm, SwarmPlan, Tally};
pub use verb::{Seconds, Verb};
