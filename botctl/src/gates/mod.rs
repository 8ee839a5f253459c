//! Checks that a bot carries out in the world. A gate that finds nothing to check fails.

mod command;
mod doorways;
mod equip_crossing;
mod fault;
#[cfg(test)]
mod tests;

pub(crate) use command::{Gate, run};
