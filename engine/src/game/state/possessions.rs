//! What the player carries, wears and can pay with.

use super::GameState;
use crate::game::{Command, Refusal, SHORTCUTS};
use crate::net::messages::{CombatMode, ContainerType, EquipMask, WeenieClassId};
use crate::space::Guid;
use crate::world::{ItemLocation, ObjectEvent, WorldObject};

impl<'a> GameState<'a> {
    /// What is in a container, in the order of its slots, with packs and foci among them.
    pub fn contents(self, container: Guid) -> impl Iterator<Item = &'a WorldObject> {
        self.objects.inventory().contents(container).filter_map(move |item| self.object(item.object_id))
    }

    /// What is in the main pack and the side packs.
    pub fn carried(self) -> impl Iterator<Item = &'a WorldObject> {
        self.contents(self.player).flat_map(move |item| [item].into_iter().chain(self.contents(item.guid)))
    }

    /// The main pack, which has the player's own id, and then the side packs.
    pub fn packs(self) -> impl Iterator<Item = Guid> {
        let contents = self.objects.inventory().contents(self.player);
        let side_packs = contents.filter(|content| content.container_type == ContainerType::Container);
        [self.player].into_iter().chain(side_packs.map(|pack| pack.object_id))
    }

    /// The pack that the player has open, which loot goes into first.
    pub fn open_pack(self) -> Guid {
        Some(self.interactions.open_pack).filter(|pack| self.owns(*pack)).unwrap_or(self.player)
    }

    /// The items in a container, in the order of its slots, without the packs and foci that hang at its side.
    pub fn loose_items(self, container: Guid) -> impl Iterator<Item = Guid> {
        self.in_places(container, false)
    }

    /// The things in a container that take the same kind of place as `item`, in order.
    pub(in crate::game) fn neighbours(self, container: Guid, item: &WorldObject) -> impl Iterator<Item = Guid> {
        self.in_places(container, hangs_at_side(item.weenie.container_type()))
    }

    fn in_places(self, container: Guid, is_at_side: bool) -> impl Iterator<Item = Guid> {
        let contents = self.objects.inventory().contents(container);
        contents.filter(move |item| hangs_at_side(item.container_type) == is_at_side).map(|item| item.object_id)
    }

    /// How many items a container holds, and how many it can.
    pub fn fullness(self, container: Guid) -> (usize, usize) {
        let slots = self.weenie(container).and_then(|weenie| weenie.items_capacity).unwrap_or(0);
        (self.loose_items(container).count(), slots.into())
    }

    /// How many more items a container can hold.
    pub fn free_slots_in(self, container: Guid) -> usize {
        let (used, slots) = self.fullness(container);
        slots.saturating_sub(used)
    }

    /// How many more items the main pack and the side packs can hold together.
    pub fn free_slots(self) -> usize {
        self.packs().map(|pack| self.free_slots_in(pack)).sum()
    }

    /// Whether the player has put an item on its side of a trade.
    pub fn is_offered(self, item: Guid) -> bool {
        self.interactions.trade.as_ref().is_some_and(|trade| trade.ours.items.contains(&item))
    }

    /// What the player wears and wields, each with its slots.
    pub fn worn(self) -> impl Iterator<Item = (&'a WorldObject, EquipMask)> {
        let worn = self.objects.inventory().wielded(self.player);
        worn.filter_map(move |(item, slots)| Some((self.object(item)?, slots)))
    }

    /// All that the player has: what it wears and wields, and then what it carries.
    pub fn possessions(self) -> impl Iterator<Item = &'a WorldObject> {
        self.worn().map(|(item, _)| item).chain(self.carried())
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

    pub(in crate::game) fn is_about_a_possession(self, event: ObjectEvent) -> bool {
        match event {
            ObjectEvent::Created(item) | ObjectEvent::Changed(item) | ObjectEvent::Appraised(item) => self.owns(item),
            ObjectEvent::Moved { from, to, .. } => {
                let mut keepers = from.into_iter().chain(to).map(ItemLocation::keeper);
                keepers.any(|keeper| keeper == self.player || self.owns(keeper))
            }
            // An item that is removed has moved too.
            ObjectEvent::Removed(_) | ObjectEvent::Health { .. } | ObjectEvent::Died(_) => false,
        }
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

    /// The wand, staff or orb in the player's hand.
    pub fn caster(self) -> Option<&'a WorldObject> {
        self.worn_in(EquipMask::HELD).filter(|held| held.weenie.is_caster())
    }

    /// ACE allows no combat mode to a player who holds something else, such as a torch or a fishing pole.
    pub(in crate::game) fn check_hand(self) -> Result<(), Refusal> {
        let held = self.worn_in(EquipMask::HELD).filter(|held| !held.weenie.is_caster());
        held.map_or(Ok(()), |held| Err(Refusal::NoWeapon { item: held.full_name() }))
    }

    /// A stack of the player's that has room for more of an item.
    pub(crate) fn stack_with_room(self, item: &WorldObject) -> Option<&'a WorldObject> {
        self.possessions().find(|stack| stack.weenie.room_for(&item.weenie) > 0 && !self.is_offered(stack.guid))
    }

    /// Whether the player holds a bow, a crossbow or an atlatl, and has nothing to shoot from it.
    pub fn lacks_ammunition(self) -> bool {
        let needs_some =
            self.worn_in(EquipMask::MISSILE_WEAPON).is_some_and(|weapon| weapon.weenie.ammunition().is_some());
        needs_some && self.worn_in(EquipMask::MISSILE_AMMO).is_none()
    }

    /// What the open vendor is paid in, and how much of it the player has.
    pub fn purse(self) -> (&'a str, u32) {
        let Some(shop) = self.interactions.shop.as_ref().filter(|shop| shop.currency_id != WeenieClassId(0)) else {
            return ("pyreals", self.sheet.pyreals());
        };
        // After a purchase, ACE's own figure is that from before it.
        let stacks = self.carried().filter(|item| item.weenie.weenie_class_id == shop.currency_id);
        (&shop.currency_name, stacks.map(|stack| u32::from(stack.weenie.count())).sum())
    }

    /// The command that puts one of the player's items in the first free shortcut.
    pub fn new_shortcut(self, item: Guid) -> Option<Command> {
        let is_free =
            |slot: &u32| self.sheet.options().shortcut(*slot).is_none_or(|held| held == item || !self.owns(held));
        let slot = (0..SHORTCUTS).find(is_free)?;
        self.owns(item).then_some(Command::SetShortcut { slot, item: Some(item) })
    }
}

/// Packs and foci hang at a container's side, and are counted apart from its items.
pub(in crate::game) fn hangs_at_side(kind: ContainerType) -> bool {
    kind != ContainerType::NonContainer
}
