//! The spells that are on the player, and how they add up.

use crate::net::messages::{Enchantment, EnchantmentTypeFlags, Enchantments, GameEvent, LayeredSpell, StatModifier};
use std::{collections::BTreeMap, time::Duration};

/// Enchantments beyond this many are ignored. A fully buffed character has some 150.
const MOST_EFFECTS: usize = 2048;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Effect {
    pub enchantment: Enchantment,
    /// In seconds of the game's clock, so less than 0 for one from before the login.
    began: f64,
}

impl Effect {
    /// `None` for one that lasts as long as its item is worn, and for vitae. Only the server ends an enchantment.
    pub fn seconds_left(&self, now: Duration) -> Option<f64> {
        let duration = self.enchantment.duration;
        (duration >= 0.0).then(|| (self.began + duration - now.as_secs_f64()).max(0.0))
    }

    fn has(&self, flags: EnchantmentTypeFlags) -> bool {
        self.enchantment.stat_mod.r#type.intersects(flags)
    }

    fn outlasts_death(&self) -> bool {
        self.enchantment.duration < 0.0 || self.has(EnchantmentTypeFlags::VITAE | EnchantmentTypeFlags::COOLDOWN)
    }
}

#[derive(Clone, Default)]
pub(super) struct Effects(BTreeMap<LayeredSpell, Effect>);

impl Effects {
    pub(super) fn of(all: &Enchantments, now: Duration) -> Self {
        let lists = [&all.life_spells, &all.creature_spells, &all.cooldowns].into_iter().flatten().flatten();
        let mut effects = Self::default();
        lists.chain(&all.vitae).for_each(|enchantment| effects.add(enchantment, now));
        effects
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Effect> {
        self.0.values()
    }

    /// Says whether the event was about enchantments.
    pub(super) fn learn(&mut self, event: &GameEvent, now: Duration) -> bool {
        use GameEvent::*;
        match event {
            MagicUpdateEnchantment(enchantment) => self.add(enchantment, now),
            MagicUpdateMultipleEnchantments { enchantments } => enchantments.iter().for_each(|it| self.add(it, now)),
            MagicRemoveEnchantment { spell_id } | MagicDispelEnchantment { spell_id } => self.remove(spell_id),
            MagicRemoveMultipleEnchantments { spells } | MagicDispelMultipleEnchantments { spells } => {
                spells.iter().for_each(|spell| self.remove(spell));
            }
            MagicPurgeEnchantments => self.0.retain(|_, effect| effect.outlasts_death()),
            MagicPurgeBadEnchantments => {
                self.0.retain(|_, it| it.outlasts_death() || it.has(EnchantmentTypeFlags::BENEFICIAL))
            }
            _ => return false,
        }
        true
    }

    fn add(&mut self, enchantment: &Enchantment, now: Duration) {
        let effect = Effect { enchantment: *enchantment, began: now.as_secs_f64() + enchantment.start_time };
        if effect.has(EnchantmentTypeFlags::VITAE) {
            self.0.retain(|_, other| !other.has(EnchantmentTypeFlags::VITAE));
        }
        if self.0.len() < MOST_EFFECTS {
            self.0.insert(enchantment.id, effect);
        }
    }

    /// There is only one vitae, whichever layer it is named by.
    fn remove(&mut self, spell: &LayeredSpell) {
        if self.0.remove(spell).is_none() {
            let layers = LayeredSpell { layer: 0, ..*spell }..=LayeredSpell { layer: u16::MAX, ..*spell };
            self.0.extract_if(layers, |_, effect| effect.has(EnchantmentTypeFlags::VITAE)).for_each(drop);
        }
    }

    /// What dying has left of the player's skills and vitals, from 0 to 1.
    pub(super) fn vitae(&self) -> f32 {
        self.iter()
            .find(|effect| effect.has(EnchantmentTypeFlags::VITAE))
            .map_or(1.0, |it| it.enchantment.stat_mod.value)
    }

    /// The factor and the addend for one attribute, vital or skill. `groups` are the families of skill that it is in.
    pub(super) fn on(&self, kind: EnchantmentTypeFlags, key: u32, groups: EnchantmentTypeFlags) -> (f32, f32) {
        let families = EnchantmentTypeFlags::ATTACK_SKILLS | EnchantmentTypeFlags::DEFENSE_SKILLS;
        let applies = |modifier: &StatModifier| match modifier.r#type {
            flags if !flags.contains(kind) || flags.contains(EnchantmentTypeFlags::VITAE) => false,
            flags if flags.intersects(families) => flags.intersects(groups),
            flags => modifier.key == key || modifier.key == 0 && flags.contains(EnchantmentTypeFlags::MULTIPLE_STAT),
        };
        // Of each category of spell only the most powerful counts, and of equals the latest.
        let rank = |effect: &Effect| (effect.enchantment.power_level, effect.began);
        let mut counted = BTreeMap::<u16, &Effect>::new();
        for effect in self.iter().filter(|effect| applies(&effect.enchantment.stat_mod)) {
            let best = counted.entry(effect.enchantment.spell_category).or_insert(effect);
            *best = if rank(effect) > rank(best) { effect } else { best };
        }
        let values = |how| counted.values().filter(move |it| it.has(how)).map(|it| it.enchantment.stat_mod.value);
        (
            values(EnchantmentTypeFlags::MULTIPLICATIVE).product(),
            values(EnchantmentTypeFlags::ADDITIVE).map(f32::trunc).sum(),
        )
    }
}
