//! The player's character sheet: properties, attributes, vitals, skills, spells and enchantments.

mod advancement;
mod augmentations;
mod enchantment_list;
mod enchantments;
mod levels;
mod record;
#[cfg(test)]
mod tests;
mod traits;

pub use augmentations::Augmentation;
pub use enchantment_list::EnchantmentList;
pub use enchantments::ActiveEnchantment;
#[cfg(feature = "sandbox")]
pub(crate) use levels::skill_augmentations;
pub use levels::skill_chance;
pub use record::{CooldownRecord, EnchantmentRecord, PlayerRecord, TraitRecord};
pub use traits::{ATTRIBUTES, SheetEvent, Trait, VITALS, Vital};

use crate::dat::Dats;
use crate::dat::records::{PropertyAttribute, Skill};
use crate::net::messages::*;
use crate::space::Guid;
use crate::world::EventQueue;
use enchantments::EnchantmentRegistry;
use levels::{Bonuses, Formulas, Scores};
use rustc_hash::FxHashMap;
use std::{collections::BTreeSet, sync::Arc, time::Duration};

/// The player's character. A clone is a snapshot, which shares the large tables.
#[derive(Clone)]
pub struct Sheet {
    formulas: Arc<Formulas>,
    owner: Guid,
    /// The table of the player's object, which the world owns and alone writes to.
    properties: Arc<Properties>,
    /// In the order of their numbers, from 1.
    attributes: [AttributeLevel; 6],
    /// `None` until the server has described the player.
    vitals: Option<[VitalLevel; 3]>,
    skills: Arc<FxHashMap<Skill, SkillLevel>>,
    /// Their ids have 16 bits, which limits their number.
    spells: Arc<BTreeSet<SpellId>>,
    enchantments: Arc<EnchantmentRegistry>,
    scores: Arc<Scores>,
    events: EventQueue<SheetEvent>,
    /// Each vital with its level and its maximum, as events have told of them.
    reported_vitals: [(Vital, u32, u32); 3],
    pub(super) options: PlayerOptions,
}

fn place_of(attribute: PropertyAttribute) -> Option<usize> {
    (u32::from(attribute) as usize).checked_sub(1)
}

impl Sheet {
    pub(super) fn new(dats: &Dats) -> Self {
        Self {
            formulas: Arc::new(Formulas::new(dats)),
            owner: Guid(0),
            properties: Arc::default(),
            attributes: Default::default(),
            vitals: None,
            skills: Arc::default(),
            spells: Arc::default(),
            enchantments: Arc::default(),
            scores: Arc::default(),
            events: EventQueue::default(),
            reported_vitals: VITALS.map(|(vital, _)| (vital, 0, 0)),
            options: PlayerOptions::default(),
        }
    }

    /// The player's properties, but for those that its object's description holds, such as its name and its monarch.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The options, shortcuts and spell bars that the server keeps.
    pub fn options(&self) -> &PlayerOptions {
        &self.options
    }

    /// The spell book.
    pub fn spells(&self) -> &BTreeSet<SpellId> {
        &self.spells
    }

    /// While this is held, a change to the book makes another.
    pub(super) fn shared_spells(&self) -> &Arc<BTreeSet<SpellId>> {
        &self.spells
    }

    /// In order of spell, with those that a stronger one overrides. Vitae and cooldowns are not among them.
    pub fn enchantments(&self) -> impl Iterator<Item = &ActiveEnchantment> {
        self.enchantments.iter().filter(|active| !active.is_cooldown() && !active.is_vitae())
    }

    /// What dying has left of the player's skills and vitals, from 0 to 1. It is 1 with no penalty.
    pub fn vitae(&self) -> f32 {
        self.enchantments.vitae()
    }

    /// What the player's enchantments add to a property, such as an aura to its weapon's damage.
    pub(in crate::game) fn addend(&self, kind: EnchantmentTypeFlags, key: u32) -> f32 {
        self.enchantments.addends(kind, key).sum()
    }

    /// The waits before kinds of item can be used again.
    pub fn cooldowns(&self) -> impl Iterator<Item = &ActiveEnchantment> {
        self.enchantments.iter().filter(|active| active.is_cooldown())
    }

    /// The seconds until an item can be used again, or `None` if it can be now. It may stay at 0 for a few seconds,
    /// until the server ends the cooldown.
    pub fn cooldown_left(&self, item: &WeenieDescription, now: Duration) -> Option<f64> {
        self.enchantments.cooldown_of(item)?.seconds_left(now)
    }

    /// The points and experience that are in an attribute.
    pub fn attribute_level(&self, attribute: PropertyAttribute) -> AttributeLevel {
        place_of(attribute).and_then(|place| self.attributes.get(place)).copied().unwrap_or_default()
    }

    /// The points and experience that are in a vital.
    pub fn vital_level(&self, vital: Vital) -> VitalLevel {
        self.vitals.map(|vitals| vitals[vital as usize]).unwrap_or_default()
    }

    /// The training, points and experience that are in a skill.
    pub fn skill_level(&self, skill: Skill) -> SkillLevel {
        self.skills.get(&skill).copied().unwrap_or_default()
    }

    /// The oldest event that has not been taken. Take them after each message, as only so many are kept.
    pub fn poll_event(&mut self) -> Option<SheetEvent> {
        self.events.pop()
    }

    /// Takes in a message that the world has taken in, with the player's properties as the world has them now. Says
    /// whether the message was about the sheet.
    pub(super) fn learn(&mut self, message: &ServerMessage, properties: &Arc<Properties>, now: Duration) -> bool {
        let has_new_properties = self.share_properties(properties);
        if !self.learn_qualities(message, now) && !has_new_properties {
            return false;
        }
        let levels = VITALS.map(|(vital, _)| (vital, self.vital(vital), self.max_vital(vital)));
        let before = std::mem::replace(&mut self.reported_vitals, levels);
        for (vital, current, max) in levels.into_iter().filter(|level| !before.contains(level)) {
            self.events.push(SheetEvent::Vital { vital, current, max });
        }
        true
    }

    /// The world copies the table before it changes it, since we share it. So a table that has changed is another one.
    fn share_properties(&mut self, properties: &Arc<Properties>) -> bool {
        if Arc::ptr_eq(&self.properties, properties) {
            return false;
        }
        let before = std::mem::replace(&mut self.properties, properties.clone());
        if Bonuses::of(&before) != Bonuses::of(properties) {
            self.recount(None);
        }
        true
    }

    fn learn_qualities(&mut self, message: &ServerMessage, now: Duration) -> bool {
        match *message {
            ServerMessage::GameEvent { object, ref event, .. } => return self.learn_event(object, event, now),
            ServerMessage::PrivateUpdateAttribute { key, value, .. } => {
                let Some(level) = place_of(key).and_then(|place| self.attributes.get_mut(place)) else { return false };
                *level = value;
                self.recount(Some(Trait::Attribute(key)));
            }
            ServerMessage::PrivateUpdateSkill { key, value, .. } if key.name().is_some() => {
                Arc::make_mut(&mut self.skills).insert(key, value);
                self.recount(Some(Trait::Skill(key)));
            }
            ServerMessage::PrivateUpdateSkillAdvancementClass { key, value, .. } => {
                let Some(level) = Arc::make_mut(&mut self.skills).get_mut(&key) else { return false };
                level.training_level = value;
                self.recount(Some(Trait::Skill(key)));
            }
            ServerMessage::PrivateUpdateVital { key, value, .. } => self.change_vital(key, |level| *level = value),
            ServerMessage::PublicUpdateVital { object_id, key, value, .. } if object_id == self.owner => {
                self.change_vital(key, |level| *level = value);
            }
            ServerMessage::PrivateUpdateAttribute2ndLevel { key, value, .. } => {
                self.change_vital(key, |level| level.current = value);
            }
            _ => return false,
        }
        true
    }

    fn learn_event(&mut self, player: Guid, event: &GameEvent, now: Duration) -> bool {
        use GameEvent::*;
        match event {
            PlayerDescription(description) => self.describe(player, description, now),
            MagicUpdateSpell { spell_id } => {
                if Arc::make_mut(&mut self.spells).insert(spell_id.id) {
                    self.events.push(SheetEvent::SpellLearned(spell_id.id));
                }
            }
            MagicRemoveSpell { spell_id } => {
                if Arc::make_mut(&mut self.spells).remove(&spell_id.id) {
                    self.events.push(SheetEvent::SpellForgotten(spell_id.id));
                }
            }
            MagicUpdateEnchantment(enchantment) => self.enchant(std::slice::from_ref(enchantment), now),
            MagicUpdateMultipleEnchantments { enchantments } => self.enchant(enchantments, now),
            MagicRemoveEnchantment { spell_id } | MagicDispelEnchantment { spell_id } => self.disenchant(&[*spell_id]),
            MagicRemoveMultipleEnchantments { spells } | MagicDispelMultipleEnchantments { spells } => {
                self.disenchant(spells);
            }
            MagicPurgeEnchantments | MagicPurgeBadEnchantments => {
                let spares_beneficial = matches!(event, MagicPurgeBadEnchantments);
                Arc::make_mut(&mut self.enchantments).purge(spares_beneficial, &mut self.events);
                self.recount(None);
            }
            _ => return false,
        }
        true
    }

    fn enchant(&mut self, enchantments: &[Enchantment], now: Duration) {
        for enchantment in enchantments {
            Arc::make_mut(&mut self.enchantments).add(enchantment, now, &mut self.events);
        }
        self.recount(None);
    }

    fn disenchant(&mut self, spells: &[LayeredSpell]) {
        for spell in spells {
            Arc::make_mut(&mut self.enchantments).remove(*spell, &mut self.events);
        }
        self.recount(None);
    }

    fn change_vital(&mut self, key: PropertyAttribute2nd, change: impl FnOnce(&mut VitalLevel)) {
        let Some((vitals, vital)) = self.vitals.as_mut().zip(Vital::of(key)) else { return };
        let level = &mut vitals[vital as usize];
        let points = level.attribute;
        change(level);
        if level.attribute != points {
            self.recount(Some(Trait::Vital(vital)));
        }
    }

    fn describe(&mut self, owner: Guid, description: &PlayerDescription, now: Duration) {
        let Qualities { attributes, skills, spell_book, enchantments, .. } = &description.qualities;
        let all = attributes.unwrap_or_default();
        let skills = skills.iter().flat_map(|skills| skills.iter().copied());
        let spells = spell_book.iter().flat_map(|book| book.iter().map(|(spell, _)| *spell));
        self.owner = owner;
        self.attributes = [all.strength, all.endurance, all.quickness, all.coordination, all.focus, all.willpower];
        self.vitals = Some([all.health, all.stamina, all.mana]);
        self.skills = Arc::new(skills.filter(|(skill, _)| skill.name().is_some()).collect());
        self.spells = Arc::new(spells.filter(|spell| u16::try_from(spell.0).is_ok()).collect());
        self.enchantments =
            Arc::new(enchantments.as_ref().map(|all| EnchantmentRegistry::of(all, now)).unwrap_or_default());
        self.options = description.player_module.clone();
        self.scores = Arc::new(self.count_scores());
    }

    /// A property that cannot be less than 0.
    fn count(&self, key: PropertyInt) -> u32 {
        self.properties.int(key).map_or(0, |number| number.max(0).cast_unsigned())
    }
}
