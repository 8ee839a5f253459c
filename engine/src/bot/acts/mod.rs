//! What the verbs do. Each waits until the world shows its result, for a limited time.

mod fighting;
mod moving;
mod social;
mod things;
