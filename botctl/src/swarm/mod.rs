//! Swarms: `botctl swarm`, the swarm of `botctl macro`, and `botctl merge`.

mod bots;
mod command;
mod dashboard;
pub(crate) mod merge;
mod metrics;
mod result_file;
mod shard;
mod summary;
mod tally;
#[cfg(test)]
mod tests;
mod threads;
mod times;
mod wander;

pub(crate) use bots::Activity;
pub(crate) use command::{CrowdOptions, Options, Run, parse_count, run};
