//! What the verbs do that takes more than one command: finding, walking and waiting.

mod character;
mod dealing;
mod fighting;
mod moving;
mod social;
mod using;

pub(super) use character::Origins;
