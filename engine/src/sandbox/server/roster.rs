//! The names and ids of all characters, and ACE's rules for a new one.

use crate::dat::{Dats, records::CharGen};
use crate::net::messages::{Character, CreationVerdict, NewCharacter};
use crate::space::Guid;
use rustc_hash::FxHashSet;

const FIRST_PLAYER: u32 = 0x5000_0001;

pub(super) struct Roster {
    table: CharGen,
    /// In lower case.
    names: FxHashSet<String>,
    count: u32,
}

impl Roster {
    pub(super) fn new(dats: &Dats) -> Self {
        Self { table: dats.get(CharGen::ID).unwrap_or_default(), names: FxHashSet::default(), count: 0 }
    }

    pub(super) fn enrol(&mut self, name: String) -> Character {
        self.names.insert(name.to_lowercase());
        self.count += 1;
        Character { character_id: Guid(FIRST_PLAYER + self.count - 1), name, seconds_greyed_out: 0 }
    }

    pub(super) fn judge(&self, new: &NewCharacter, has_free_slot: bool) -> CreationVerdict {
        let points = [new.strength, new.endurance, new.coordination, new.quickness, new.focus, new.willpower];
        let is_lawful = self.table.heritage_groups.get(new.heritage_group).is_some_and(|heritage| {
            heritage.genders.get(new.gender.cast_signed()).is_some()
                && usize::try_from(new.template_num).is_ok_and(|it| it < heritage.templates.len())
                && (new.start_area as usize) < self.table.starting_areas.len()
                && points.iter().all(|it| (10..=100).contains(it))
                && points.iter().sum::<u32>() <= heritage.attribute_credits
                && new.skills.len() == 55
        });
        match new.name.to_lowercase() {
            _ if !is_lawful => CreationVerdict::Corrupt,
            _ if !has_free_slot => CreationVerdict::PrivilegeDenied,
            name if name.trim().is_empty() => CreationVerdict::NameBanned,
            name if self.names.contains(&name) => CreationVerdict::NameInUse,
            _ => CreationVerdict::Ok,
        }
    }
}
