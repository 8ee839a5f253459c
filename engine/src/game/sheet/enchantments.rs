//! The spells that are on the player, and how they add up.

use super::SheetEvent;
use crate::net::messages::{
    Enchantment, EnchantmentTypeFlags, Enchantments, LayeredSpell, SpellId, StatModifier, WeenieDescription,
};
use crate::world::EventQueue;
use smallvec::SmallVec;
use std::{cmp::Ordering, collections::BTreeMap, ops::RangeInclusive, time::Duration};

/// Enchantments beyond this many are ignored. A fully buffed character has some 150.
const MOST_ENCHANTMENTS: usize = 2048;
/// A cooldown is sent as a spell whose id is the cooldown's with this bit.
const COOLDOWN_BIT: u32 = 0x8000;
/// Equipment sets grant some older spells too, which ACE does not count as theirs.
const FIRST_SET_SPELL: SpellId = SpellId(4730);

/// An enchantment, vitae or a cooldown that is on the player.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ActiveEnchantment {
    /// As the server sent it.
    pub enchantment: Enchantment,
    /// In seconds of the game's clock, so less than 0 for one from before the login.
    began: f64,
    /// How many came before it.
    order: u64,
}

impl ActiveEnchantment {
    /// `None` for one that lasts as long as its item is worn, and for vitae. Only the server ends an enchantment.
    pub fn seconds_left(&self, now: Duration) -> Option<f64> {
        let duration = self.enchantment.duration;
        (duration >= 0.0).then(|| (self.began + duration - now.as_secs_f64()).max(0.0))
    }

    /// For a cooldown, the `cooldown_id` of the items that must wait for it.
    pub fn cooldown_id(&self) -> Option<u32> {
        self.is_cooldown().then_some(self.enchantment.id.id.0 & !COOLDOWN_BIT)
    }

    pub(super) fn is_cooldown(&self) -> bool {
        self.has(EnchantmentTypeFlags::COOLDOWN)
    }

    pub(super) fn is_vitae(&self) -> bool {
        self.has(EnchantmentTypeFlags::VITAE)
    }

    pub(super) fn has(&self, flags: EnchantmentTypeFlags) -> bool {
        self.enchantment.stat_mod.r#type.contains(flags)
    }

    /// Within a category the most powerful counts. Of equals, a set's highest spell does, or else the latest to begin.
    pub(super) fn compare_strength(&self, other: &Self) -> Ordering {
        let set_spell = |active: &Self| {
            let spell = active.enchantment.id.id;
            (active.enchantment.equipment_set.is_some_and(|set| set != 0) && spell >= FIRST_SET_SPELL).then_some(spell)
        };
        (self.enchantment.power_level.cmp(&other.enchantment.power_level))
            .then_with(|| set_spell(self).cmp(&set_spell(other)))
            .then_with(|| self.began.total_cmp(&other.began))
            .then_with(|| other.order.cmp(&self.order))
    }
}

fn layers_of(id: SpellId) -> RangeInclusive<LayeredSpell> {
    LayeredSpell { id, layer: 0 }..=LayeredSpell { id, layer: u16::MAX }
}

/// All that is on the player, under ACE's name for it.
#[derive(Clone, Default)]
pub(super) struct EnchantmentRegistry {
    active: BTreeMap<LayeredSpell, ActiveEnchantment>,
    added: u64,
}

impl EnchantmentRegistry {
    pub(super) fn of(all: &Enchantments, now: Duration) -> Self {
        let lists = [&all.life_spells, &all.creature_spells, &all.cooldowns].into_iter().flatten().flatten();
        let mut registry = Self::default();
        for enchantment in lists.chain(&all.vitae) {
            registry.insert(enchantment, now);
        }
        registry
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &ActiveEnchantment> {
        self.active.values()
    }

    pub(super) fn add(&mut self, enchantment: &Enchantment, now: Duration, events: &mut EventQueue<SheetEvent>) {
        if self.insert(enchantment, now).is_some_and(|added| !added.is_cooldown()) {
            events.push(SheetEvent::EnchantmentAdded(enchantment.id));
        }
    }

    fn insert(&mut self, enchantment: &Enchantment, now: Duration) -> Option<ActiveEnchantment> {
        let began = now.as_secs_f64() + enchantment.start_time;
        let active = ActiveEnchantment { enchantment: *enchantment, began, order: self.added };
        if active.is_vitae() {
            self.active.retain(|_, other| !other.is_vitae());
        }
        if self.active.len() >= MOST_ENCHANTMENTS && !self.active.contains_key(&enchantment.id) {
            return None;
        }
        self.added += 1;
        self.active.insert(enchantment.id, active);
        Some(active)
    }

    /// There is only one vitae, whichever layer it is named by.
    pub(super) fn remove(&mut self, spell: LayeredSpell, events: &mut EventQueue<SheetEvent>) {
        let is_meant = |id: &LayeredSpell, active: &mut ActiveEnchantment| *id == spell || active.is_vitae();
        for (id, removed) in self.active.extract_if(layers_of(spell.id), is_meant) {
            if !removed.is_cooldown() {
                events.push(SheetEvent::EnchantmentRemoved(id));
            }
        }
    }

    /// Removes what death does. ACE spares every casting of a spell if it spares one.
    pub(super) fn purge(&mut self, spares_beneficial: bool, events: &mut EventQueue<SheetEvent>) {
        let is_spared = |active: &&ActiveEnchantment| {
            active.enchantment.duration < 0.0
                || active.is_vitae()
                || active.is_cooldown()
                || spares_beneficial && active.has(EnchantmentTypeFlags::BENEFICIAL)
        };
        let spared: Vec<SpellId> = self.iter().filter(is_spared).map(|active| active.enchantment.id.id).collect();
        for (id, _) in self.active.extract_if(.., |spell, _| spared.binary_search(&spell.id).is_err()) {
            events.push(SheetEvent::EnchantmentRemoved(id));
        }
    }

    pub(super) fn vitae(&self) -> f32 {
        self.iter().find(|active| active.is_vitae()).map_or(1.0, |vitae| vitae.enchantment.stat_mod.value)
    }

    pub(super) fn cooldown_of(&self, item: &WeenieDescription) -> Option<&ActiveEnchantment> {
        let layers = self.active.range(layers_of(SpellId(item.cooldown_id? | COOLDOWN_BIT)));
        layers.map(|(_, active)| active).find(|active| active.is_cooldown())
    }

    /// What an attribute, a vital or a skill is multiplied by.
    pub(super) fn multiplier(&self, kind: EnchantmentTypeFlags, key: u32) -> f32 {
        self.on_stat(kind | EnchantmentTypeFlags::MULTIPLICATIVE, key).product()
    }

    /// What is added to an attribute, a vital or a skill. A category may give both this and a multiplier.
    pub(super) fn addends(&self, kind: EnchantmentTypeFlags, key: u32) -> impl Iterator<Item = f32> {
        self.on_stat(kind | EnchantmentTypeFlags::ADDITIVE, key)
    }

    /// What is added to all the skills of attack, or to all those of defence.
    pub(super) fn addend_of_family(&self, family: EnchantmentTypeFlags) -> f32 {
        let flags = EnchantmentTypeFlags::SKILL | EnchantmentTypeFlags::ADDITIVE | family;
        self.strongest(move |modifier| modifier.r#type.contains(flags) && modifier.key == 0).sum()
    }

    fn on_stat(&self, flags: EnchantmentTypeFlags, key: u32) -> impl Iterator<Item = f32> {
        self.strongest(move |modifier| {
            let has = |more| modifier.r#type.contains(flags | more);
            let is_on_all = has(EnchantmentTypeFlags::MULTIPLE_STAT) && !has(EnchantmentTypeFlags::VITAE);
            has(EnchantmentTypeFlags::SINGLE_STAT) && modifier.key == key || is_on_all && modifier.key == 0
        })
    }

    /// Of those that apply, the value of the strongest in each category.
    fn strongest(&self, applies: impl Fn(&StatModifier) -> bool) -> impl Iterator<Item = f32> {
        let category = |active: &ActiveEnchantment| active.enchantment.spell_category;
        let mut found: SmallVec<[&ActiveEnchantment; 16]> =
            self.iter().filter(|active| applies(&active.enchantment.stat_mod)).collect();
        found.sort_unstable_by(|one, other| category(one).cmp(&category(other)).then(other.compare_strength(one)));
        found.dedup_by_key(|active| category(active));
        found.into_iter().map(|active| active.enchantment.stat_mod.value)
    }
}
