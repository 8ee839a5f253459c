//! The sheet in the form that JSON and scripts are given.

use super::{ATTRIBUTES, ActiveEnchantment, Sheet, Trait, VITALS};
use crate::net::messages::{EnchantmentTypeFlags, SpellId};
use crate::space::Guid;
use serde::Serialize;
use std::{collections::BTreeMap, time::Duration};

/// All that is known of the player, beside its object. Traits go by ACE's names, such as `Self` and `MaxHealth`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerRecord {
    pub id: Guid,
    pub level: u32,
    /// Of all that it carries and wears.
    pub burden: u32,
    /// The burden that it can carry at full speed.
    pub capacity: u32,
    /// In pyreals.
    pub coins: u32,
    /// 1 with no penalty.
    pub vitae: f32,
    pub run_rate: f32,
    pub attributes: BTreeMap<String, TraitRecord>,
    pub vitals: BTreeMap<String, TraitRecord>,
    pub skills: BTreeMap<String, TraitRecord>,
    /// With the spell of vitae, as ACE lists them.
    pub enchantments: Vec<EnchantmentRecord>,
    pub cooldowns: Vec<CooldownRecord>,
    /// The spell book.
    pub spells: Vec<SpellId>,
}

/// An attribute, the maximum of a vital, or a skill.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TraitRecord {
    pub base: u32,
    pub buffed: u32,
    /// The points that have been bought with experience.
    pub ranks: u32,
    /// For a vital, how much is left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<u32>,
    /// For a skill, how far it is trained.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub training: Option<&'static str>,
}

/// One casting of a spell that is on the player.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EnchantmentRecord {
    pub spell: SpellId,
    pub layer: u16,
    pub category: u16,
    pub power: u32,
    /// In seconds, or -1 while an item grants it.
    pub duration: f64,
    pub seconds_left: Option<f64>,
    pub caster: Guid,
    pub r#type: EnchantmentTypeFlags,
    /// The attribute, vital, skill or property that it changes.
    pub key: u32,
    pub value: f32,
}

/// A wait before a kind of item can be used again.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CooldownRecord {
    /// The `SharedCooldown` of the items that must wait.
    pub id: u32,
    pub seconds_left: Option<f64>,
}

impl ActiveEnchantment {
    /// With its time left as of `now`.
    pub fn record(&self, now: Duration) -> EnchantmentRecord {
        let enchantment = &self.enchantment;
        EnchantmentRecord {
            spell: enchantment.id.id,
            layer: enchantment.id.layer,
            category: enchantment.spell_category,
            power: enchantment.power_level,
            duration: enchantment.duration,
            seconds_left: self.seconds_left(now),
            caster: enchantment.caster_id,
            r#type: enchantment.stat_mod.r#type,
            key: enchantment.stat_mod.key,
            value: enchantment.stat_mod.value,
        }
    }
}

impl Sheet {
    /// With times left as of `now`. `None` until the server has described the player.
    pub fn record(&self, now: Duration) -> Option<PlayerRecord> {
        self.vitals?;
        let enchantments = self.enchantments.iter().filter(|active| !active.is_cooldown());
        let cooldown = |active: &ActiveEnchantment| {
            Some(CooldownRecord { id: active.cooldown_id()?, seconds_left: active.seconds_left(now) })
        };
        Some(PlayerRecord {
            id: self.owner,
            level: self.level(),
            burden: self.encumbrance(),
            capacity: self.capacity(),
            coins: self.pyreals(),
            vitae: self.vitae(),
            run_rate: self.run_rate(),
            attributes: ATTRIBUTES.map(|(attribute, _)| self.entry(Trait::Attribute(attribute))).into(),
            vitals: VITALS.map(|(vital, _)| self.entry(Trait::Vital(vital))).into(),
            skills: self.skills.keys().map(|skill| self.entry(Trait::Skill(*skill))).collect(),
            enchantments: enchantments.map(|active| active.record(now)).collect(),
            cooldowns: self.cooldowns().filter_map(cooldown).collect(),
            spells: self.spells.iter().copied().collect(),
        })
    }

    fn entry(&self, of: Trait) -> (String, TraitRecord) {
        let mut record =
            TraitRecord { base: self.base(of), buffed: self.value(of), ranks: 0, current: None, training: None };
        let name = match of {
            Trait::Attribute(attribute) => {
                record.ranks = self.attribute_level(attribute).points_raised;
                attribute.to_string()
            }
            Trait::Vital(vital) => {
                record.ranks = self.vital_level(vital).attribute.points_raised;
                record.current = Some(self.vital(vital));
                vital.maximum().to_string()
            }
            Trait::Skill(skill) => {
                record.ranks = self.skill_level(skill).points_raised.into();
                record.training = self.skill_level(skill).training_level.name();
                skill.to_string()
            }
        };
        (name, record)
    }
}
