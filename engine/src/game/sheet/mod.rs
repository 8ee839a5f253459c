//! The player's character sheet: properties, attributes, vitals, skills, spells and enchantments.

mod enchantments;
mod levels;
#[cfg(test)]
mod tests;

pub use enchantments::Effect;

use crate::dat::Dats;
use crate::dat::records::{PropertyAttribute, Skill};
use crate::net::messages::*;
use crate::space::Guid;
use enchantments::Effects;
use levels::Formulas;
use rustc_hash::FxHashMap;
use std::{collections::BTreeSet, sync::Arc, time::Duration};

/// Spells beyond this many are ignored. Their ids have 16 bits.
const MOST_SPELLS: usize = 1 << 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Vital {
    Health,
    Stamina,
    Mana,
}

impl Vital {
    fn of(key: PropertyAttribute2nd) -> Option<Self> {
        match key {
            PropertyAttribute2nd::MaxHealth | PropertyAttribute2nd::Health => Some(Self::Health),
            PropertyAttribute2nd::MaxStamina | PropertyAttribute2nd::Stamina => Some(Self::Stamina),
            PropertyAttribute2nd::MaxMana | PropertyAttribute2nd::Mana => Some(Self::Mana),
            PropertyAttribute2nd::Undef | PropertyAttribute2nd::Other(_) => None,
        }
    }
}

#[derive(Clone)]
pub struct Sheet {
    formulas: Arc<Formulas>,
    owner: Guid,
    properties: Properties,
    attributes: FxHashMap<PropertyAttribute, AttributeLevel>,
    /// `None` until the server has described the player.
    vitals: Option<[VitalLevel; 3]>,
    skills: FxHashMap<Skill, SkillLevel>,
    spells: BTreeSet<SpellId>,
    effects: Effects,
    pub(super) options: PlayerOptions,
}

impl Sheet {
    pub(super) fn new(dats: &Dats) -> Self {
        Self {
            formulas: Arc::new(Formulas::new(dats)),
            owner: Guid(0),
            properties: Properties::default(),
            attributes: FxHashMap::default(),
            vitals: None,
            skills: FxHashMap::default(),
            spells: BTreeSet::new(),
            effects: Effects::default(),
            options: PlayerOptions::default(),
        }
    }

    pub(crate) fn properties(&self) -> &Properties {
        &self.properties
    }

    pub fn options(&self) -> &PlayerOptions {
        &self.options
    }

    pub fn spells(&self) -> &BTreeSet<SpellId> {
        &self.spells
    }

    /// Enchantments, vitae and cooldowns, with those that a stronger one overrides.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter()
    }

    pub(crate) fn attribute_level(&self, attribute: PropertyAttribute) -> AttributeLevel {
        self.attributes.get(&attribute).copied().unwrap_or_default()
    }

    pub(crate) fn vital_level(&self, vital: Vital) -> VitalLevel {
        self.vitals.unwrap_or_default()[vital as usize]
    }

    pub fn skill_level(&self, skill: Skill) -> SkillLevel {
        self.skills.get(&skill).copied().unwrap_or_default()
    }

    /// Says whether the message was about the sheet.
    pub(super) fn learn(&mut self, message: &ServerMessage, now: Duration) -> bool {
        match *message {
            ServerMessage::GameEvent { object, ref event, .. } => match event {
                GameEvent::PlayerDescription(description) => self.describe(object, description, now),
                GameEvent::MagicUpdateSpell { spell_id } => _ = self.spells.insert(spell_id.id),
                GameEvent::MagicRemoveSpell { spell_id } => _ = self.spells.remove(&spell_id.id),
                _ => return self.effects.learn(event, now),
            },
            ServerMessage::PrivateUpdateAttribute { key, value, .. } if !matches!(key, PropertyAttribute::Other(_)) => {
                self.attributes.insert(key, value);
            }
            ServerMessage::PrivateUpdateSkill { key, value, .. } if !matches!(key, Skill::Other(_)) => {
                self.skills.insert(key, value);
            }
            ServerMessage::PrivateUpdateVital { key, value, .. } => self.change_vital(key, |level| *level = value),
            ServerMessage::PublicUpdateVital { object_id, key, value, .. } if object_id == self.owner => {
                self.change_vital(key, |level| *level = value);
            }
            ServerMessage::PrivateUpdateAttribute2ndLevel { key, value, .. } => {
                self.change_vital(key, |level| level.current = value);
            }
            _ => match message.property_change() {
                Some((object, change)) if object.is_none_or(|it| it == self.owner) => self.properties.set(change),
                _ => return false,
            },
        }
        true
    }

    fn change_vital(&mut self, key: PropertyAttribute2nd, change: impl FnOnce(&mut VitalLevel)) {
        if let Some((vitals, vital)) = self.vitals.as_mut().zip(Vital::of(key)) {
            change(&mut vitals[vital as usize]);
        }
    }

    fn describe(&mut self, owner: Guid, description: &PlayerDescription, now: Duration) {
        let Qualities { attributes, skills, spell_book, enchantments, .. } = &description.qualities;
        let all = attributes.unwrap_or_default();
        let levels = [all.strength, all.endurance, all.quickness, all.coordination, all.focus, all.willpower];
        self.owner = owner;
        self.properties = description.base_qualities.clone();
        self.attributes = (1..).map(PropertyAttribute::from).zip(levels).collect();
        self.vitals = Some([all.health, all.stamina, all.mana]);
        self.skills = skills.iter().flat_map(|skills| skills.iter().copied()).collect();
        self.spells =
            spell_book.iter().flat_map(|book| book.iter().map(|(spell, _)| *spell)).take(MOST_SPELLS).collect();
        self.effects = enchantments.as_ref().map(|all| Effects::of(all, now)).unwrap_or_default();
        self.options = description.player_module.clone();
    }
}
