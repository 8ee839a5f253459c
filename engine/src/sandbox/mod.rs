//! A small generated world in the real dat format, and a server for it that speaks the real protocol on loopback.
//!
//! The rest of the engine cannot tell these from retail dats and an ACE server, and holds no branch for them.

mod cache;
mod content;
mod files;
mod server;

pub use content::{DUNGEON, STRESS_DUNGEON_ENTRY, STRESS_TOWN_ENTRY, TOWN};
pub use files::{SandboxFiles, WriteError, dats_or};
pub use server::{BenchmarkCrowd, CharacterFile, CharacterFileError, ProtocolViolation, Server, ServerError};
#[cfg(feature = "driver")]
pub use server::{Hosted, Listener, Simulated};
