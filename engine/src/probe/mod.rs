//! Probes: lines that explain what the engine did, in the forms that the C# client's design gave them.
//!
//! Each record prints and parses. Parsing also takes the forms that the released C# client printed.

mod blockers;
mod bot_number;
mod children;
mod collision;
mod cursor;
mod fields;
mod movement;
mod numbers;
mod record;
mod script_events;
mod script_failures;
mod switches;
#[cfg(test)]
mod tests;
mod trees;
mod triple;
mod usual_step;

pub use bot_number::BotNumber;
pub use fields::{Field, fields, is_printed_key};
pub use record::{ATTACHED_TAG, AtTick, OfBot, Reading, Record};
pub use switches::{ProbeSwitch, Probes};
pub use triple::Triple;
pub use {blockers::*, children::*, collision::*, movement::*, script_events::*, script_failures::*, trees::*};

use cursor::Cursor;
