//! Checks that a bot carries out in the world. A gate that finds nothing to check fails.

mod command;
mod doorways;
mod equip_crossing;
mod fault;
#[cfg(test)]
mod tests;

use acdream_engine::script::{Check, CheckReport};
pub(crate) use command::{Gate, run};
use doorways::{all_doorways, doorways};
use equip_crossing::equip_crossing;
