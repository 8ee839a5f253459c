//! Checks that a bot carries out in the world. A gate that finds nothing to check fails.

mod command;
mod doorways;
mod equip_crossing;
#[cfg(test)]
mod tests;

pub(crate) use command::{Gate, run};
use doorways::{all_doorways, doorways};
use equip_crossing::equip_crossing;

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
struct Check {
    name: String,
    passed: bool,
    /// What shows that it passed, or what went wrong.
    detail: Vec<String>,
}

impl Check {
    fn new(name: impl Into<String>, result: Result<Vec<String>, String>) -> Self {
        Self { name: name.into(), passed: result.is_ok(), detail: result.unwrap_or_else(|fault| vec![fault]) }
    }
}

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
struct Report {
    passed: bool,
    checks: Vec<Check>,
}

impl Report {
    fn of(checks: Vec<Check>) -> Self {
        Self { passed: !checks.is_empty() && checks.iter().all(|check| check.passed), checks }
    }
}
