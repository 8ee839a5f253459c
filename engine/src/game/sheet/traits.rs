//! The attributes, vitals and skills by which a character is measured, and the news of their changes.

use crate::dat::records::{PropertyAttribute, Skill};
use crate::net::messages::{LayeredSpell, PropertyAttribute2nd, SpellId};

/// The attributes and their names, in the order in which the game shows them.
pub const ATTRIBUTES: [(PropertyAttribute, &str); 6] = [
    (PropertyAttribute::Strength, "Strength"),
    (PropertyAttribute::Endurance, "Endurance"),
    (PropertyAttribute::Coordination, "Coordination"),
    (PropertyAttribute::Quickness, "Quickness"),
    (PropertyAttribute::Focus, "Focus"),
    (PropertyAttribute::Willpower, "Self"),
];
/// The vitals and their names, in the order in which the game shows them.
pub const VITALS: [(Vital, &str); 3] = [(Vital::Health, "Health"), (Vital::Stamina, "Stamina"), (Vital::Mana, "Mana")];

/// What experience can be spent on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Trait {
    Attribute(PropertyAttribute),
    Vital(Vital),
    Skill(Skill),
}

/// What a creature spends and regains.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Vital {
    Health,
    Stamina,
    Mana,
}

impl Vital {
    pub(crate) fn of(key: PropertyAttribute2nd) -> Option<Self> {
        match key {
            PropertyAttribute2nd::MaxHealth | PropertyAttribute2nd::Health => Some(Self::Health),
            PropertyAttribute2nd::MaxStamina | PropertyAttribute2nd::Stamina => Some(Self::Stamina),
            PropertyAttribute2nd::MaxMana | PropertyAttribute2nd::Mana => Some(Self::Mana),
            PropertyAttribute2nd::Undef | PropertyAttribute2nd::Other(_) => None,
        }
    }

    /// The key of its maximum, by which it is raised and enchanted.
    pub fn maximum(self) -> PropertyAttribute2nd {
        match self {
            Self::Health => PropertyAttribute2nd::MaxHealth,
            Self::Stamina => PropertyAttribute2nd::MaxStamina,
            Self::Mana => PropertyAttribute2nd::MaxMana,
        }
    }
}

/// Something that has changed on the sheet. Of what a login brings, only the vitals are told.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SheetEvent {
    /// What is left of a vital has changed, or its maximum has.
    Vital { vital: Vital, current: u32, max: u32 },
    /// A trait has been raised or trained, or its base or buffed value has changed.
    Trait(Trait),
    /// A spell has been added to the spell book.
    SpellLearned(SpellId),
    /// A spell has been taken out of the spell book.
    SpellForgotten(SpellId),
    /// An enchantment or vitae has begun, or has been renewed. Cooldowns are not told.
    EnchantmentAdded(LayeredSpell),
    /// An enchantment or vitae has run out, or has been dispelled.
    EnchantmentRemoved(LayeredSpell),
}
