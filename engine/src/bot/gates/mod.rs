//! Checks that a bot carries out in the world. A gate that finds nothing to check fails.

mod doorways;
mod equip_crossing;

pub use doorways::doorways;
pub use equip_crossing::equip_crossing;

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Check {
    pub name: String,
    pub passed: bool,
    /// What shows that it passed, or what went wrong.
    pub detail: Vec<String>,
}

impl Check {
    fn new(name: impl Into<String>, result: Result<Vec<String>, String>) -> Self {
        Self { name: name.into(), passed: result.is_ok(), detail: result.unwrap_or_else(|fault| vec![fault]) }
    }
}

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Report {
    pub passed: bool,
    pub checks: Vec<Check>,
}

impl Report {
    fn of(checks: Vec<Check>) -> Self {
        Self { passed: !checks.is_empty() && checks.iter().all(|check| check.passed), checks }
    }
}
