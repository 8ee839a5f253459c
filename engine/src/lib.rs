//! The engine behind acdream's programs. Each module uses only those declared above it here.

// Lower layers hold what only an optional one calls, so dead code is judged in the build that has them all.
#![cfg_attr(not(all(feature = "bot", feature = "cli", feature = "render", feature = "sandbox")), allow(dead_code))]

pub mod files;

pub mod text;

pub mod wire;

pub mod space;

#[cfg(feature = "cli")]
pub mod cli;

pub mod probe;

pub mod dat;

pub mod net;

#[cfg(feature = "capture")]
pub mod capture;

pub mod land;

pub mod physics;

pub mod motion;

pub mod effects;

pub mod world;

pub mod show;

#[cfg(feature = "audio")]
pub mod audio;

pub mod nav;

pub mod game;

#[cfg(feature = "driver")]
pub mod link;

#[cfg(feature = "bot")]
pub mod bot;

#[cfg(feature = "render")]
pub mod render;

#[cfg(feature = "sandbox")]
pub mod sandbox;

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1999), failure_persistence: None, ..Config::default() }
}
