//! What `lint` finds.

use std::fmt;

/// A kind of fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Check {
    MissingReference,
    HookPart,
    PhysicsBounds,
    Portal,
    Doorway,
}

impl Check {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::MissingReference => "missing-reference",
            Self::HookPart => "hook-part",
            Self::PhysicsBounds => "physics-bounds",
            Self::Portal => "portal",
            Self::Doorway => "doorway",
        }
    }
}

/// What is wrong in a field of some record.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Problem {
    pub check: Check,
    pub field: String,
    pub cause: String,
}

impl Problem {
    pub(super) fn new(check: Check, field: impl ToString, cause: String) -> Self {
        Self { check, field: field.to_string(), cause }
    }
}

/// A problem, and the record, the weenie or the spawn that has it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Finding {
    pub id: String,
    pub dat: &'static str,
    pub kind: &'static str,
    pub(super) problem: Problem,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}: {}", self.id, self.kind, self.problem.field, self.problem.cause)
    }
}
