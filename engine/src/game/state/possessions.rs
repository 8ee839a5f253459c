//! What the player carries, wears and can pay with.

use super::GameState;
use crate::dat::records::ItemType;
use crate::game::{Command, SHORTCUTS};
use crate::net::messages::{CombatMode, EquipMask};
use crate::space::Guid;
use crate::world::{ItemLocation, WorldObject};
use std::collections::BTreeMap;

impl<'a> GameState<'a> {
    /// What is in a container, in the order of its slots, with packs and foci among them.
    pub fn contents(self, container: Guid) -> impl Iterator<Item = &'a WorldObject> {
        self.objects.inventory().contents(container).filter_map(move |item| self.object(item.object_id))
    }

    /// What is in the main pack and the side packs.
    pub fn carried(self) -> impl Iterator<Item = &'a WorldObject> {
        self.contents(self.player).flat_map(move |item| [item].into_iter().chain(self.contents(item.guid)))
    }

    /// What the player wears and wields, each with its slots.
    pub fn worn(self) -> impl Iterator<Item = (&'a WorldObject, EquipMask)> {
        let worn = self.objects.inventory().wielded(self.player);
        worn.filter_map(move |(item, slots)| Some((self.object(item)?, slots)))
    }

    /// The first item that is worn in any of some slots.
    pub fn worn_in(self, slots: EquipMask) -> Option<&'a WorldObject> {
        self.worn().find(|(_, used)| used.intersects(slots)).map(|(item, _)| item)
    }

    pub(in crate::game) fn used_slots(self) -> EquipMask {
        self.worn().map(|(_, slots)| slots).collect()
    }

    /// Whether the player wears or wields an item.
    pub fn is_worn(self, item: Guid) -> bool {
        matches!(self.objects.inventory().location(item), Some(ItemLocation::Wielded { by, .. }) if by == self.player)
    }

    /// Whether an item is on the player, or in one of its packs.
    pub fn owns(self, item: Guid) -> bool {
        self.objects.inventory().is_with(item, self.player)
    }

    /// Whether an item is in the open chest or corpse, or in a pack there.
    pub fn is_in_open_container(self, item: Guid) -> bool {
        self.interactions.container.is_some_and(|container| self.objects.inventory().is_with(item, container))
    }

    /// Whether an item is where the player could take hold of it.
    pub(in crate::game) fn can_reach(self, item: &WorldObject) -> bool {
        item.position().is_some() || self.owns(item.guid) || self.is_in_open_container(item.guid)
    }

    /// The combat mode that suits what the player wields.
    pub fn fighting_mode(self) -> CombatMode {
        let used = self.used_slots();
        if used.contains(EquipMask::HELD) {
            CombatMode::Magic
        } else if used.contains(EquipMask::MISSILE_WEAPON) {
            CombatMode::Missile
        } else {
            CombatMode::Melee
        }
    }

    /// Whether the player holds a bow, a crossbow or an atlatl, and has nothing to shoot from it.
    pub fn lacks_ammunition(self) -> bool {
        let needs_some =
            self.worn_in(EquipMask::MISSILE_WEAPON).is_some_and(|weapon| weapon.weenie.ammunition().is_some());
        needs_some && self.worn_in(EquipMask::MISSILE_AMMO).is_none()
    }

    /// What the open vendor is paid in, and how much of it the player has.
    pub fn purse(self) -> (&'a str, u32) {
        let pyreals = self.sheet.pyreals();
        self.interactions.shop.as_ref().map_or(("pyreals", pyreals), |shop| shop.purse(pyreals))
    }

    /// Each kind of spell component that is carried, by name, with how many there are.
    pub fn components(self) -> BTreeMap<&'a str, (&'a WorldObject, u32)> {
        let mut kinds = BTreeMap::new();
        for item in self.carried().filter(|item| item.weenie.r#type.contains(ItemType::SPELL_COMPONENTS)) {
            let (_, count) = kinds.entry(item.name()).or_insert((item, 0));
            *count += u32::from(item.weenie.count());
        }
        kinds
    }

    /// The command that puts one of the player's items in the first free shortcut.
    pub fn new_shortcut(self, item: Guid) -> Option<Command> {
        let is_free =
            |slot: &u32| self.sheet.options().shortcut(*slot).is_none_or(|held| held == item || !self.owns(held));
        let slot = (0..SHORTCUTS).find(is_free)?;
        self.owns(item).then_some(Command::SetShortcut { slot, item: Some(item) })
    }
}
