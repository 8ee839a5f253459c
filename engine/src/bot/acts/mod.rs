//! What the verbs do. Each waits until the world shows its result, for a limited time.

mod career;
mod company;
mod dealing;
mod fighting;
mod moving;
mod social;
mod things;

pub(super) use career::Origins;
