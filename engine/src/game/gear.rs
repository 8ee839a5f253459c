//! Moving items between hands, packs, stacks, people and the ground.

use super::dispatch::Condition;
use super::{Command, Destination, Game};
use crate::net::messages::{ContainerType, EquipMask, GameAction, WeenieDescription};
use crate::space::Guid;
use crate::world::{ItemLocation, WorldObject};

/// Each is one kind of item's two places.
const PAIRS: [EquipMask; 2] = [
    EquipMask::WRIST_WEAR_LEFT.union(EquipMask::WRIST_WEAR_RIGHT),
    EquipMask::FINGER_WEAR_LEFT.union(EquipMask::FINGER_WEAR_RIGHT),
];

/// An item, and where it is or would be worn.
type Placed<'a> = (&'a WeenieDescription, EquipMask);

/// By ACE's rules. It refuses an item that clashes, and leaves the client to make room.
fn clash(one: Placed<'_>, other: Placed<'_>) -> bool {
    let ammunition = |(item, _): Placed<'_>| item.ammunition_type.filter(|kind| !kind.is_empty());
    let bars = |main: Placed<'_>, off: Placed<'_>| {
        let is_launcher = main.1 == EquipMask::MISSILE_WEAPON && ammunition(main).is_some();
        let takes_both_hands = is_launcher || main.1.intersects(EquipMask::TWO_HANDED | EquipMask::HELD);
        off.1 == EquipMask::SHIELD && takes_both_hands
            || off.1 == EquipMask::MISSILE_AMMO && is_launcher && ammunition(off) != ammunition(main)
    };
    let both = |slots| one.1.intersects(slots) && other.1.intersects(slots);
    match one.0.priority.zip(other.0.priority).filter(|_| both(EquipMask::GARMENTS)) {
        // Garments may share a slot if they are of different layers.
        Some((covers, other_covers)) => covers.intersects(other_covers),
        None => one.1.intersects(other.1) || both(EquipMask::MAIN_HAND) || bars(one, other) || bars(other, one),
    }
}

impl Game {
    pub(super) fn worn(&self) -> impl Iterator<Item = (&WorldObject, EquipMask)> {
        let worn = self.world.inventory().wielded(self.player_id());
        worn.filter_map(|(item, slots)| Some((self.world.object(item)?, slots)))
    }

    pub(super) fn find_carried(&self, is_wanted: impl Fn(&WeenieDescription) -> bool) -> Option<Guid> {
        let is_own = |it: &WorldObject| self.world.inventory().is_with(it.guid, self.player_id());
        self.world.objects().iter().find(|it| is_wanted(&it.weenie) && is_own(it)).map(|it| it.guid)
    }

    /// Those in a container that take the same kind of slot as `item`.
    fn neighbours(&self, container: Guid, item: &WeenieDescription) -> impl Iterator<Item = Guid> {
        let is_item = item.container_type() == ContainerType::NonContainer;
        let contents = self.world.inventory().contents(container);
        contents.filter(move |it| (it.container_type == ContainerType::NonContainer) == is_item).map(|it| it.object_id)
    }

    fn pack_with_room(&self, item: &WeenieDescription) -> Guid {
        let main = self.player_id();
        let has_room = |pack: &Guid| {
            let capacity = self.world.object(*pack).and_then(|it| it.weenie.items_capacity).unwrap_or(0);
            item.container_type() == ContainerType::NonContainer
                && self.neighbours(*pack, item).count() < capacity.into()
        };
        let sides = self.world.inventory().contents(main).filter(|it| it.container_type == ContainerType::Container);
        [main].into_iter().chain(sides.map(|it| it.object_id)).find(has_room).unwrap_or(main)
    }

    pub(super) fn transfer(&mut self, object_id: Guid, wanted: Option<u16>, to: Destination) {
        let Some(item) = self.world.object(object_id).map(|it| it.weenie.clone()) else { return };
        let part = wanted.filter(|amount| *amount < item.count());
        let amount = i32::from(part.unwrap_or(item.count()));
        let place = |container_id, slot: usize| match (part, slot as u32) {
            (None, slot_index) => GameAction::PutItemInContainer { object_id, container_id, slot_index },
            (_, slot_index) => GameAction::StackableSplitToContainer { object_id, container_id, slot_index, amount },
        };
        let action = match to {
            _ if amount == 0 => return,
            Destination::Packs => place(self.pack_with_room(&item), 0),
            Destination::Inside(container) => {
                place(container, self.neighbours(container, &item).filter(|it| *it != object_id).count())
            }
            Destination::Ground if part.is_some() => GameAction::StackableSplitTo3D { object_id, amount },
            Destination::Ground => GameAction::DropItem { object_id },
            Destination::Body(slots) => return self.wield(object_id, &item, part, slots),
            Destination::Onto(target_id) => {
                let Some(target) = self.world.object(target_id).filter(|it| it.guid != object_id) else { return };
                let room = target.weenie.max_stack_size.unwrap_or(1).saturating_sub(target.weenie.count());
                let holds = target.weenie.container_type() == ContainerType::Container;
                match self.world.inventory().location(target_id) {
                    _ if target_id == self.player_id() => place(target_id, 0),
                    _ if target.is_creature() => GameAction::GiveObjectRequest { target_id, object_id, amount },
                    _ if room > 0 && target.weenie.weenie_class_id == item.weenie_class_id => {
                        GameAction::StackableMerge { object_id, target_id, amount: amount.min(room.into()) }
                    }
                    kept if holds && (kept.is_none() || item.container_type() == ContainerType::NonContainer) => {
                        place(target_id, 0)
                    }
                    Some(ItemLocation::In(pack)) => {
                        place(pack, self.neighbours(pack, &item).position(|it| it == target_id).unwrap_or(0))
                    }
                    Some(ItemLocation::Wielded { slots, .. }) => return self.wield(object_id, &item, part, slots),
                    None => return self.transfer(object_id, wanted, Destination::Ground),
                }
            }
        };
        self.act(action);
    }

    /// What is in the open chest or corpse.
    pub(super) fn on_view(&self) -> impl Iterator<Item = Guid> {
        self.interactions
            .container
            .into_iter()
            .flat_map(|it| self.world.inventory().contents(it))
            .map(|it| it.object_id)
    }

    /// ACE refuses an item while the player is stooping for another.
    pub(super) fn take_all(&mut self) {
        let Some(item) = self.on_view().next() else { return };
        self.transfer(item, None, Destination::Packs);
        self.defer(Condition::Taken(item), Command::TakeAll);
    }

    fn slot_for(&self, item: &WeenieDescription, wanted: EquipMask) -> Option<EquipMask> {
        let valid = item.valid_slots.filter(|it| !it.is_empty())?;
        let taken: EquipMask = self.worn().map(|(_, slots)| slots).collect();
        match valid {
            EquipMask::MELEE_WEAPON if wanted == EquipMask::SHIELD => Some(wanted),
            _ if PAIRS.contains(&valid) => {
                [valid & wanted, valid - taken, valid].iter().find_map(|it| it.iter().next())
            }
            _ => Some(valid),
        }
    }

    fn wield(&mut self, object_id: Guid, item: &WeenieDescription, part: Option<u16>, wanted: EquipMask) {
        let Some(slot) = self.slot_for(item, wanted) else {
            return self.notify(format!("The {} cannot be worn or wielded.", item.name));
        };
        let others = self.worn().filter(|(other, _)| other.guid != object_id);
        let in_the_way = others.filter(|(other, used)| clash((item, slot), (&other.weenie, *used)));
        match (in_the_way.map(|(other, _)| other.guid).collect::<Vec<_>>(), part) {
            (others, amount) if !others.is_empty() => {
                others.iter().for_each(|other| self.transfer(*other, None, Destination::Packs));
                self.defer(
                    Condition::Unworn(others),
                    Command::Transfer { item: object_id, amount, to: Destination::Body(slot) },
                );
            }
            (_, Some(amount)) => self.act(GameAction::StackableSplitToWield { object_id, slot, amount: amount.into() }),
            (_, None) => self.act(GameAction::GetAndWieldItem { object_id, slot }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_be_worn_together_is_as_ace_has_it() {
        let item = |priority: Option<u32>, ammunition_type: Option<u32>| WeenieDescription {
            priority: priority.map(Into::into),
            ammunition_type: ammunition_type.map(Into::into),
            ..Default::default()
        };
        let (plain, arrows, bolts) = (item(None, None), item(None, Some(1)), item(None, Some(2)));
        let (under, over) = (item(Some(0x2), None), item(Some(0x10000), None));
        let (bow, shield) = ((&arrows, EquipMask::MISSILE_WEAPON), (&plain, EquipMask::SHIELD));
        let (trousers, boots) = (EquipMask::LOWER_LEG_WEAR, EquipMask::LOWER_LEG_WEAR | EquipMask::FOOT_WEAR);
        for (one, other, clashes) in [
            (bow, shield, true),
            ((&plain, EquipMask::MISSILE_WEAPON), shield, false),
            ((&plain, EquipMask::MELEE_WEAPON), shield, false),
            ((&plain, EquipMask::HELD), shield, true),
            ((&plain, EquipMask::MELEE_WEAPON), bow, true),
            ((&arrows, EquipMask::MISSILE_AMMO), bow, false),
            ((&bolts, EquipMask::MISSILE_AMMO), bow, true),
            ((&under, trousers), (&over, boots), false),
            ((&under, trousers), (&under, trousers), true),
        ] {
            assert_eq!([clash(one, other), clash(other, one)], [clashes; 2], "{:?} and {:?}", one.1, other.1);
        }
    }
}
