//! Probes: lines that explain what the engine did, in the forms that the C# client's design gave them.

mod children;
mod records;
mod switches;

pub use children::*;
pub use records::*;
pub use switches::Probes;
