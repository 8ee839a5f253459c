//! The spells that are on a character or an item, and what they add up to.

use super::character::SavedCharacter;
use super::item::Item;
use crate::net::messages::*;
use crate::sandbox::content::{SpellDefinition, SpellEffect, VITAE};
use crate::space::Guid;
use std::collections::BTreeMap;

/// The duration of vitae, and of a spell that an item grants.
const ENDLESS: f64 = -1.0;

/// The values that count for a figure. Each of `spells` has its category and power, and in a category the most powerful
/// counts.
fn strongest(
    spells: impl Iterator<Item = (u32, u32, StatModifier)>,
    kind: EnchantmentTypeFlags,
    key: u32,
) -> impl Iterator<Item = f32> {
    let mut best = BTreeMap::new();
    for (category, power, modifier) in
        spells.filter(|(.., modifier)| modifier.r#type.contains(kind) && modifier.key == key)
    {
        let entry = best.entry(category).or_insert((power, modifier.value));
        if power > entry.0 {
            *entry = (power, modifier.value);
        }
    }
    best.into_values().map(|(_, value)| value)
}

impl SavedCharacter {
    fn modifiers(&self, kind: EnchantmentTypeFlags, key: u32) -> impl Iterator<Item = f32> {
        let spells =
            self.enchantments.iter().map(|(spell, _)| (spell.spell_category.into(), spell.power_level, spell.stat_mod));
        strongest(spells, kind | EnchantmentTypeFlags::SINGLE_STAT, key)
    }

    pub(super) fn addend(&self, kind: EnchantmentTypeFlags, key: impl Into<u32>) -> f32 {
        self.modifiers(kind | EnchantmentTypeFlags::ADDITIVE, key.into()).sum()
    }

    pub(super) fn multiplier(&self, key: PropertyFloat) -> f32 {
        self.modifiers(EnchantmentTypeFlags::FLOAT | EnchantmentTypeFlags::MULTIPLICATIVE, key.into()).product()
    }

    /// Takes the place of the same caster's earlier casting, or else the next layer. `None` if it is no enchantment.
    pub(super) fn enchant(&mut self, spell: &SpellDefinition, caster_id: Guid, now: f64) -> Option<Enchantment> {
        self.add_enchantment(spell, caster_id, now, spell.record.duration?)
    }

    fn add_enchantment(
        &mut self,
        spell: &SpellDefinition,
        caster_id: Guid,
        now: f64,
        duration: f64,
    ) -> Option<Enchantment> {
        let SpellEffect::Enchantment(stat_mod) = spell.effect else { return None };
        let id = spell.id();
        let is_earlier = |(earlier, _): &mut (Enchantment, f64)| earlier.id.id == id && earlier.caster_id == caster_id;
        let replaced = self.enchantments.extract_if(.., is_earlier).next().map(|(earlier, _)| earlier.id.layer);
        let spell_category = spell.record.category as u16;
        let layers = self.enchantments.iter().filter(|(other, _)| other.spell_category == spell_category);
        let layer = replaced.unwrap_or_else(|| layers.map(|(other, _)| other.id.layer).max().unwrap_or(0) + 1);
        let enchantment = Enchantment {
            id: LayeredSpell { id, layer },
            spell_category,
            power_level: spell.record.power,
            duration,
            caster_id,
            stat_mod,
            ..Enchantment::default()
        };
        self.enchantments.push((enchantment, now));
        Some(enchantment)
    }

    /// An item's spells last for as long as it is worn.
    pub(super) fn take_on_spells_of(&mut self, item: &Item) -> Vec<Enchantment> {
        let spells = item.weenie.spell_book.iter().filter_map(|spell| SpellDefinition::of(*spell));
        spells.filter_map(|spell| self.add_enchantment(spell, item.guid, 0.0, ENDLESS)).collect()
    }

    pub(super) fn shed_spells_of(&mut self, item: Guid) -> Vec<LayeredSpell> {
        self.enchantments.extract_if(.., |(spell, _)| spell.caster_id == item).map(|(spell, _)| spell.id).collect()
    }

    /// What is left of its vitals and skills, where 1 is all.
    pub(super) fn vitae(&self) -> f32 {
        self.enchantments.iter().find(|(spell, _)| spell.id.id == VITAE).map_or(1.0, |(vitae, _)| vitae.stat_mod.value)
    }

    /// Gives the enchantment, unless nothing is left of the penalty.
    pub(super) fn set_vitae(&mut self, share: f32) -> Option<Enchantment> {
        self.enchantments.retain(|(spell, _)| spell.id.id != VITAE);
        self.add_enchantment(SpellDefinition::of(VITAE).filter(|_| share < 0.999)?, Guid(0), 0.0, ENDLESS)?;
        let (vitae, _) = self.enchantments.last_mut()?;
        vitae.stat_mod.value = share;
        Some(*vitae)
    }

    /// As ACE lists them at login.
    pub(super) fn enchantment_lists(&self, now: f64) -> Enchantments {
        let mut lists = Enchantments::default();
        for enchantment in self.enchantments_at(now) {
            let kind = enchantment.stat_mod.r#type;
            if kind.contains(EnchantmentTypeFlags::VITAE) {
                lists.vitae = Some(enchantment);
            } else if kind.contains(EnchantmentTypeFlags::COOLDOWN) {
                lists.cooldowns.get_or_insert_default().push(enchantment);
            } else if kind.contains(EnchantmentTypeFlags::MULTIPLICATIVE) {
                lists.life_spells.get_or_insert_default().push(enchantment);
            } else {
                lists.creature_spells.get_or_insert_default().push(enchantment);
            }
        }
        lists
    }
}

impl Item {
    /// The spells that change the item itself: those cast on it and, while it is worn, its own.
    pub(super) fn active_spells(&self, now: f64) -> impl Iterator<Item = &'static SpellDefinition> {
        let cast = self.weenie.enchantments.iter().filter(move |(_, until)| now < *until).map(|(spell, _)| *spell);
        let own = self.weenie.spell_book.iter().copied().filter(|_| self.is_wielded);
        cast.chain(own)
            .filter_map(SpellDefinition::of)
            .filter(|spell| matches!(spell.effect, SpellEffect::ItemEnchantment(_)))
    }

    pub(super) fn addend(&self, kind: EnchantmentTypeFlags, key: impl Into<u32>, now: f64) -> f32 {
        let spells = self.active_spells(now).filter_map(|spell| match spell.effect {
            SpellEffect::ItemEnchantment(modifier) => Some((spell.record.category, spell.record.power, modifier)),
            _ => None,
        });
        strongest(spells, kind, key.into()).sum()
    }
}
