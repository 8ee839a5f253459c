//! Finds the records that retail's client knows by a number in a group, and not by their ids.

use super::Assets;
use crate::dat::records::EnumIDMap;
use crate::dat::{DatKind, Id};

/// A key of the master map, which leads to the map of one group.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum EnumGroup {
    /// By [`UiAsset`].
    UiAssets = 7,
    /// By the lowest bit of an item's type.
    ItemBackgrounds = 0x1000_0004,
    /// By the lowest bit of an item's effects.
    ItemEffects = 0x1000_0005,
    /// By the power of a spell's scarab.
    SpellBackgrounds = 0x1000_0006,
    SpellOverlays = 0x1000_0007,
}

/// The keys of [`EnumGroup::UiAssets`] that we use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum UiAsset {
    PortalSpaceSetup = 0x1000_0001,
    PortalSpaceAnimation = 0x1000_0002,
    SoundTable = 0x1000_0003,
}

impl Assets {
    /// The portal dat's header names the master map. Dats that have none, or a map without the key, are no problem.
    #[doc(alias = "GetDIDByEnum")]
    pub(crate) fn id_by_enum<T>(&self, group: EnumGroup, key: u32) -> Option<Id<T>> {
        let look_up = |map: Id<EnumIDMap>, key: u32| self.record(map)?.client_enum_to_id.get(key).copied();
        let master = self.dats().archive(DatKind::Portal).ok()?.header().master_map_id;
        let map = look_up(master.typed(), group as u32)?;
        look_up(map.typed(), key)?.typed().non_zero()
    }

    pub(crate) fn ui_asset<T>(&self, asset: UiAsset) -> Option<Id<T>> {
        self.id_by_enum(EnumGroup::UiAssets, asset as u32)
    }
}
