//! The names and ids of all characters, and ACE's rules for a new one.

use crate::game::{Draft, Flaw, GameTables};
use crate::net::messages::{Character, CharacterGenerationVerificationResponse, NewCharacter};
use crate::space::Guid;
use rustc_hash::FxHashSet;
use std::sync::Arc;

const FIRST_PLAYER: u32 = 0x5000_0001;

pub(super) struct CharacterRegistry {
    tables: Arc<GameTables>,
    /// The names that are taken, in lower case.
    names: FxHashSet<String>,
    count: u32,
}

impl CharacterRegistry {
    pub(super) fn new(tables: Arc<GameTables>) -> Self {
        Self { tables, names: FxHashSet::default(), count: 0 }
    }

    pub(super) fn register(&mut self, name: String) -> Character {
        self.names.insert(name.to_lowercase());
        self.count += 1;
        Character { character_id: Guid(FIRST_PLAYER + self.count - 1), name, seconds_greyed_out: 0 }
    }

    pub(super) fn judge(
        &self,
        new: &NewCharacter,
        has_free_slot: bool,
    ) -> Result<Draft, CharacterGenerationVerificationResponse> {
        let draft =
            Draft::received(self.tables.clone(), new).ok_or(CharacterGenerationVerificationResponse::Corrupt)?;
        match draft.finish() {
            Err(Flaw::Name) => return Err(CharacterGenerationVerificationResponse::NameBanned),
            Err(_) => return Err(CharacterGenerationVerificationResponse::Corrupt),
            Ok(_) => {}
        }
        if !has_free_slot {
            return Err(CharacterGenerationVerificationResponse::AdminPrivilegeDenied);
        }
        if self.names.contains(&new.name.to_lowercase()) {
            return Err(CharacterGenerationVerificationResponse::NameInUse);
        }
        Ok(draft)
    }
}
