//! The commands of VirindiTank, UtilityBelt and Mag-Tools. Each is declared once, in the table of its subject.

mod control;
mod dealing;
mod files;
mod items;
mod lookup;
mod moving;
mod options;
mod reports;
mod social;
mod typed;

pub(super) use control::BROADCAST;
pub(super) use lookup::{Lookup, OWN_PLUGINS, all, could_become_known, look_up};
pub(super) use options::character_option;
pub(super) use typed::split_delay;

use super::Macro;
use crate::space::Guid;
use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::time::Duration;

/// What the commands remember.
#[derive(Default)]
pub(super) struct CommandMemory {
    folder: RefCell<Option<PathBuf>>,
    set_in_all: options::SetInAll,
    /// The answer for the next question, and until when it holds.
    prepared_answer: Cell<Option<(bool, Duration)>>,
    in_ust: RefCell<Vec<Guid>>,
    greeted_vendor: Cell<Option<Guid>>,
    cart: RefCell<dealing::Cart>,
}

impl Macro {
    fn commands(&self) -> &CommandMemory {
        &self.memory().commands
    }
}
