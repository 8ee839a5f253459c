//! The names and ids of all characters, and ACE's rules for a new one.

use crate::game::{Draft, Flaw, GameTables};
use crate::net::messages::{Character, CreationVerdict, NewCharacter};
use crate::space::Guid;
use rustc_hash::FxHashSet;
use std::sync::Arc;

const FIRST_PLAYER: u32 = 0x5000_0001;

pub(super) struct Roster {
    tables: Arc<GameTables>,
    /// In lower case.
    names: FxHashSet<String>,
    count: u32,
}

impl Roster {
    pub(super) fn new(tables: Arc<GameTables>) -> Self {
        Self { tables, names: FxHashSet::default(), count: 0 }
    }

    pub(super) fn enrol(&mut self, name: String) -> Character {
        self.names.insert(name.to_lowercase());
        self.count += 1;
        Character { character_id: Guid(FIRST_PLAYER + self.count - 1), name, seconds_greyed_out: 0 }
    }

    pub(super) fn judge(&self, new: &NewCharacter, has_free_slot: bool) -> Result<Draft, CreationVerdict> {
        let draft = Draft::received(self.tables.clone(), new).ok_or(CreationVerdict::Corrupt)?;
        match draft.finish() {
            Err(Flaw::Name) => Err(CreationVerdict::NameBanned),
            Err(_) => Err(CreationVerdict::Corrupt),
            _ if !has_free_slot => Err(CreationVerdict::PrivilegeDenied),
            _ if self.names.contains(&new.name.to_lowercase()) => Err(CreationVerdict::NameInUse),
            _ => Ok(draft),
        }
    }
}
