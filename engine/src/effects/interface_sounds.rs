//! The sounds that belong to no object: the interface's, the portal's and those that a server sends to everyone.

use super::{SoundEvent, Source};
use crate::dat::records::{SoundTable, SoundType};
use crate::land::{Assets, Shared, UiAsset};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

/// The interface's sound table, which is 0x2000004B in retail's dats.
pub struct InterfaceSounds {
    table: Option<Shared<SoundTable>>,
    random: Xoshiro256PlusPlus,
}

impl InterfaceSounds {
    /// With dats that have no such table, it is silent.
    pub fn new(assets: &Assets) -> Self {
        let table = assets.ui_asset(UiAsset::SoundTable).and_then(|id| assets.record(id));
        Self { table, random: Xoshiro256PlusPlus::seed_from_u64(0) }
    }

    /// The sound to start for a type, if the table has one and chance lets it play.
    pub fn choose(&mut self, sound_type: SoundType) -> Option<SoundEvent> {
        let choice = super::sound::choose(self.table.as_ref()?, sound_type, &mut self.random)?;
        Some(SoundEvent { wave: choice.id, volume: choice.volume, source: Source::Interface })
    }
}
