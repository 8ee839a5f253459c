//! What the character carries, sorted for the parts. It is sorted again only when a possession has changed.

use super::Macro;
use super::queries::side_pack_with_room;
use super::work::Work;
use crate::dat::records::ItemType;
use crate::game::GameState;
use crate::net::messages::{ObjectDescriptionFlag, PropertyInt, WeenieClassId};
use crate::profile::settings::{ConsumableKind, MacroSettings};
use crate::space::Guid;
use crate::world::WorldObject;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

#[derive(Default)]
pub(super) struct Supplies {
    /// Those in the packs, and the one in hand.
    pub wands: Vec<Guid>,
    pub kits: Vec<Guid>,
    /// Food and potions.
    pub food: Vec<Guid>,
    /// Stones and charges.
    pub mana_stones: Vec<Guid>,
    /// The gems, food and potions that cast a spell.
    pub spell_items: Vec<Guid>,
    /// Each with how many of its component are carried.
    pub peas: Vec<(Guid, u32)>,
    /// The bags of salvage that are not full.
    pub open_bags: Vec<Guid>,
    pub has_ust: bool,
    pub worn: Vec<Guid>,
    /// The wands, kits, food and stones that have not been appraised.
    pub unexamined: Vec<Guid>,
    /// In all the packs together.
    pub free_slots: usize,
    /// Whether two stacks of one kind both have room.
    pub has_stacks_to_join: bool,
    pub side_pack_with_room: Option<Guid>,
    /// All but coins and generated loot, by name: a stack or an item of that name, and how many there are in all.
    stock: FxHashMap<String, (Guid, u32)>,
}

impl Supplies {
    fn of(state: GameState<'_>) -> Self {
        let mut supplies = Self { worn: state.worn().map(|(item, _)| item.guid).collect(), ..Self::default() };
        supplies.wands.extend(state.caster().map(|wand| wand.guid));
        let mut open_stacks: FxHashSet<WeenieClassId> = FxHashSet::default();
        for item in state.carried() {
            supplies.add(item);
            if item.weenie.room_for(&item.weenie) > 0 && !state.is_offered(item.guid) {
                supplies.has_stacks_to_join |= !open_stacks.insert(item.weenie.weenie_class_id);
            }
        }
        supplies.free_slots = state.free_slots();
        supplies.side_pack_with_room = side_pack_with_room(state);
        let peas = supplies.stock.iter().filter(|(name, _)| name.ends_with(" Pea"));
        let with_count = |pea: &str| component_names(pea).map(|name| supplies.count(&name)).sum();
        supplies.peas = peas.map(|(name, (pea, _))| (*pea, with_count(name))).collect();
        supplies
    }

    fn add(&mut self, item: &WorldObject) {
        let weenie = &item.weenie;
        let is_food = weenie.behavior.contains(ObjectDescriptionFlag::FOOD) || weenie.r#type.contains(ItemType::FOOD);
        let needs_appraisal = if weenie.is_caster() {
            Some(&mut self.wands)
        } else if weenie.behavior.contains(ObjectDescriptionFlag::HEALER) {
            Some(&mut self.kits)
        } else if weenie.r#type.contains(ItemType::MANA_STONE) {
            Some(&mut self.mana_stones)
        } else {
            is_food.then_some(&mut self.food)
        };
        if let Some(list) = needs_appraisal {
            list.push(item.guid);
            if item.appraisal().is_none() {
                self.unexamined.push(item.guid);
            }
        }
        if weenie.spell_id.is_some() && (is_food || weenie.r#type.contains(ItemType::GEM)) {
            self.spell_items.push(item.guid);
        }
        // Coins would be taken for the component of a Pyreal Pea.
        if weenie.workmanship.is_none() && !weenie.r#type.contains(ItemType::MONEY) {
            self.stock.entry(weenie.name.clone()).or_insert((item.guid, 0)).1 += u32::from(weenie.count());
        }
        if weenie.room_for_salvage() > 0 {
            self.open_bags.push(item.guid);
        }
        self.has_ust |= weenie.is_ust();
    }

    pub(super) fn count(&self, name: &str) -> u32 {
        self.stock.get(name).map_or(0, |(_, count)| *count)
    }

    pub(super) fn find(&self, name: &str) -> Option<Guid> {
        self.stock.get(name).map(|(item, _)| *item)
    }
}

/// A pea's component has the pea's name without "Pea", and with one of these.
const COMPONENT_ENDINGS: [&str; 4] = ["", " Scarab", " Taper", " Talisman"];

/// The names that a pea's component may have.
pub(super) fn component_names(pea: &str) -> impl Iterator<Item = String> {
    COMPONENT_ENDINGS.into_iter().map(move |ending| format!("{}{ending}", pea.trim_end_matches(" Pea")))
}

/// The objects of a list that are still there.
pub(super) fn objects<'a>(state: GameState<'a>, items: &'a [Guid]) -> impl Iterator<Item = &'a WorldObject> {
    items.iter().filter_map(move |item| state.object(*item))
}

/// Whether the settings list an item as a consumable of a kind.
pub(super) fn is_listed(settings: &MacroSettings, item: &WorldObject, kind: ConsumableKind) -> bool {
    settings.tables.consumables.iter().any(|row| row.kind == kind && row.name.eq_ignore_ascii_case(item.name()))
}

/// With no list of consumables, the macro uses whatever suits, but never a rare.
pub(super) fn may_use_unlisted(settings: &MacroSettings, item: &WorldObject) -> bool {
    settings.tables.consumables.is_empty() && item.appraisal().is_some() && item.int(PropertyInt::RareId).is_none()
}

/// When the character last arrived, and how often its possessions have changed in that login.
pub(super) type Moment = (Duration, u64);

#[derive(Default)]
pub(super) struct SupplyMemory(RefCell<Option<(Moment, Rc<Supplies>)>>);

impl Macro {
    /// It stays the same while the possessions do.
    pub(super) fn possessions_moment(&self) -> Moment {
        (self.bot().arrived_at(), self.bot().read(|state| state.interactions.possession_changes))
    }

    pub(super) fn supplies(&self) -> Rc<Supplies> {
        let moment = self.possessions_moment();
        self.bot().read(|state| {
            let mut known = self.memory().supplies.0.borrow_mut();
            known.take_if(|(sorted_at, _)| *sorted_at != moment);
            known.get_or_insert_with(|| (moment, Rc::new(Supplies::of(state)))).1.clone()
        })
    }

    /// Only an appraisal tells what a kit or a potion restores, and what a wand asks of its wielder.
    pub(super) fn examine_supplies_work(&self) -> Option<Work> {
        if !self.is_running() && !self.is_forcing_buffs() {
            return None;
        }
        let items = self.supplies().unexamined.clone();
        (!items.is_empty())
            .then(|| self.work("Examining supplies", "they are new", async move |this| this.appraise_all(&items).await))
    }
}
