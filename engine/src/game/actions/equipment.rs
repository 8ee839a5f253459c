//! Wearing and wielding. ACE refuses an item that clashes with another, and leaves the client to make room.

use super::FreePlaces;
use super::combat::change_mode;
use super::moves::{Portion, move_request, put_in};
use crate::game::request::{Heard, Request};
use crate::game::{GameState, Refusal};
use crate::net::messages::{CombatMode, EquipMask, GameAction, GameEvent, WeenieDescription};

/// Each is one kind of item's two places.
const PAIRS: [EquipMask; 2] = [
    EquipMask::WRIST_WEAR_LEFT.union(EquipMask::WRIST_WEAR_RIGHT),
    EquipMask::FINGER_WEAR_LEFT.union(EquipMask::FINGER_WEAR_RIGHT),
];

/// An item, and where it is or would be worn.
#[derive(Clone, Copy)]
struct Worn<'a> {
    item: &'a WeenieDescription,
    slots: EquipMask,
}

impl Worn<'_> {
    fn clashes_with(self, other: Self) -> bool {
        let both_use = |slots| self.slots.intersects(slots) && other.slots.intersects(slots);
        match (self.item.priority, other.item.priority) {
            // Garments may share a slot if they are of different layers.
            (Some(covers), Some(other_covers)) if both_use(EquipMask::GARMENTS) => covers.intersects(other_covers),
            _ => {
                self.slots.intersects(other.slots)
                    || both_use(EquipMask::MAIN_HAND)
                    || self.rules_out(other)
                    || other.rules_out(self)
            }
        }
    }

    /// Whether this, in the main hand, rules out a shield or some ammunition.
    fn rules_out(self, other: Self) -> bool {
        let is_launcher = self.slots == EquipMask::MISSILE_WEAPON && self.item.ammunition().is_some();
        match other.slots {
            EquipMask::SHIELD => is_launcher || self.slots.intersects(EquipMask::TWO_HANDED) || self.item.is_caster(),
            EquipMask::MISSILE_AMMO => is_launcher && other.item.ammunition() != self.item.ammunition(),
            _ => false,
        }
    }
}

fn choose_slots(state: GameState<'_>, item: &WeenieDescription, wanted: EquipMask) -> Option<EquipMask> {
    let valid = item.equip_slots()?;
    if valid == EquipMask::MELEE_WEAPON && wanted == EquipMask::SHIELD {
        return Some(wanted);
    }
    if PAIRS.contains(&valid) {
        let choices = [valid & wanted, valid - state.used_slots(), valid];
        let slots = choices.into_iter().find(|slots| !slots.is_empty())?;
        // The left one has the lower bit.
        return Some(EquipMask::from_bits_retain(1 << slots.bits().trailing_zeros()));
    }
    Some(valid)
}

/// Gives the next request towards wearing an item in one of `wanted`, or with none wherever it fits. It is refused
/// unless there is room for everything that must come off.
pub(super) fn wield(
    state: GameState<'_>,
    places: &mut FreePlaces,
    portion: Portion<'_>,
    wanted: EquipMask,
) -> Result<Request, Refusal> {
    let item = portion.item;
    let slot = choose_slots(state, &item.weenie, wanted);
    let slot = slot.ok_or_else(|| Refusal::CannotEquip { item: item.full_name() })?;
    let new = Worn { item: &item.weenie, slots: slot };

    let mut first_removal = None;
    for (other, slots) in state.worn() {
        if other.guid != item.guid && new.clashes_with(Worn { item: &other.weenie, slots }) {
            let pack = places.take_in_packs(state, other)?;
            first_removal.get_or_insert((other, pack));
        }
    }
    if let Some((other, pack)) = first_removal {
        return Ok(Request { is_preparation: true, ..put_in(state, Portion::whole(other), pack, 0) });
    }

    // ACE puts what is no weapon in the hand only at peace.
    if slot == EquipMask::HELD && !item.weenie.is_caster() && state.combat_mode() != CombatMode::NonCombat {
        return Ok(Request { is_preparation: true, ..change_mode(CombatMode::NonCombat) });
    }

    let object_id = item.guid;
    let action = match portion.part {
        Some(amount) => GameAction::StackableSplitToWield { object_id, slot, amount: amount.into() },
        None => GameAction::GetAndWieldItem { object_id, slot },
    };
    let is_split = portion.part.is_some();
    let is_on = move |heard: Heard<'_>, _: GameState<'_>| match heard.event() {
        Some(GameEvent::WieldObject { object_id: worn, .. }) => is_split || *worn == object_id,
        _ => false,
    };
    Ok(move_request(action, object_id, is_on).walking_if(!state.owns(object_id)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::messages::{AmmoType, CoverageMask};

    #[test]
    fn what_cannot_be_worn_together_is_as_ace_has_it() {
        let plain = WeenieDescription::default();
        let firing = |kind| WeenieDescription { ammunition_type: Some(kind), ..Default::default() };
        let covering =
            |bits| WeenieDescription { priority: Some(CoverageMask::from_bits_retain(bits)), ..Default::default() };
        let wand = WeenieDescription { r#type: crate::dat::records::ItemType::CASTER, ..Default::default() };
        let arrows = firing(AmmoType::ARROW);
        let bolts = firing(AmmoType::BOLT);
        let underwear = covering(0x2);
        let footwear = covering(0x10000);
        let worn = |item, slots| Worn { item, slots };
        let bow = worn(&arrows, EquipMask::MISSILE_WEAPON);
        let shield = worn(&plain, EquipMask::SHIELD);
        let trousers = worn(&underwear, EquipMask::LOWER_LEG_WEAR);
        for (one, other, clashes) in [
            (bow, shield, true),
            (worn(&plain, EquipMask::MISSILE_WEAPON), shield, false),
            (worn(&plain, EquipMask::MELEE_WEAPON), shield, false),
            (worn(&wand, EquipMask::HELD), shield, true),
            (worn(&plain, EquipMask::HELD), shield, false),
            (worn(&plain, EquipMask::MELEE_WEAPON), bow, true),
            (worn(&arrows, EquipMask::MISSILE_AMMO), bow, false),
            (worn(&bolts, EquipMask::MISSILE_AMMO), bow, true),
            (trousers, worn(&footwear, EquipMask::LOWER_LEG_WEAR | EquipMask::FOOT_WEAR), false),
            (trousers, trousers, true),
        ] {
            let both_ways = [one.clashes_with(other), other.clashes_with(one)];
            assert_eq!(both_ways, [clashes; 2], "{:?} and {:?}", one.slots, other.slots);
        }
    }
}
