//! A player's attributes, vitals, skills, spells and enchantments.

use super::prelude::*;

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct PlayerDescription {
    pub base_qualities: Properties,
    pub qualities: Qualities,
    pub player_module: PlayerOptions,
    #[wire(when = player_module.flags.contains(OptionSections::WINDOW_LAYOUT), with = BeforePossessions)]
    pub window_layout: Option<Blob>,
    /// What is in the main pack.
    pub content_profile: Vec<ContentItem>,
    pub inventory_placement: Vec<WornItem>,
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Qualities {
    #[wire(before(flags: u32 = 0))]
    pub has_health: bool,
    #[wire(flag(flags, 0x1))]
    pub attributes: Option<Attributes>,
    #[wire(flag(flags, 0x2), with = Bucketed(Plain))]
    pub skills: Option<Table<Skill, SkillLevel>>,
    /// By spell, with the chance that a creature casts it.
    #[wire(flag(flags, 0x100), with = Bucketed(Plain))]
    pub spell_book: Option<Table<SpellId, f32>>,
    #[wire(flag(flags, 0x200))]
    pub enchantments: Option<Enchantments>,
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct AttributeLevel {
    pub points_raised: u32,
    pub innate_points: u32,
    pub experience_spent: u32,
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct VitalLevel {
    pub attribute: AttributeLevel,
    pub current: u32,
}

open_enum! {
    /// An update names a vital by either its maximum or its current level.
    VitalKey: u32 {
        MaxHealth = 1,
        Health = 2,
        MaxStamina = 3,
        Stamina = 4,
        MaxMana = 5,
        Mana = 6,
    }
}

/// A player always has all nine.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Attributes {
    #[wire(before(flags: u32 = 0x1FF_u32))]
    pub strength: AttributeLevel,
    pub endurance: AttributeLevel,
    pub quickness: AttributeLevel,
    pub coordination: AttributeLevel,
    pub focus: AttributeLevel,
    pub willpower: AttributeLevel,
    pub health: VitalLevel,
    pub stamina: VitalLevel,
    pub mana: VitalLevel,
}

open_enum! {
    Training: u32 {
        Unusable = 0,
        Untrained = 1,
        Trained = 2,
        Specialized = 3,
    }
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct SkillLevel {
    pub points_raised: u16,
    pub adjust_pp: u16,
    pub training_level: Training,
    pub experience_spent: u32,
    pub innate_points: u32,
    pub resistance_of_last_check: u32,
    pub last_used_time: f64,
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Enchantments {
    #[wire(before(flags: u32 = 0), flag(flags, 0x1))]
    pub life_spells: Option<Vec<Enchantment>>,
    #[wire(flag(flags, 0x2))]
    pub creature_spells: Option<Vec<Enchantment>>,
    #[wire(flag(flags, 0x8))]
    pub cooldowns: Option<Vec<Enchantment>>,
    #[wire(flag(flags, 0x4))]
    pub vitae: Option<Enchantment>,
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct SpellId(pub u32);

impl From<u32> for SpellId {
    fn from(number: u32) -> Self {
        Self(number)
    }
}

impl From<SpellId> for u32 {
    fn from(spell: SpellId) -> Self {
        spell.0
    }
}

impl From<SpellId> for LayeredSpell {
    fn from(id: SpellId) -> Self {
        Self { id, layer: 0 }
    }
}

/// The layer tells apart several castings of one spell. It is 0 where there is no casting.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LayeredSpell {
    #[wire(with = LowHalf(0))]
    pub id: SpellId,
    pub layer: u16,
}

flags! {
    ModifierFlags: u32 {
        ATTRIBUTE = 0x1,
        VITAL = 0x2,
        INT = 0x4,
        FLOAT = 0x8,
        SKILL = 0x10,
        BODY_DAMAGE = 0x20,
        BODY_DAMAGE_VARIANCE = 0x40,
        BODY_ARMOR = 0x80,
        SINGLE_STAT = 0x1000,
        MULTIPLE_STATS = 0x2000,
        MULTIPLICATIVE = 0x4000,
        ADDITIVE = 0x8000,
        ATTACK_SKILLS = 0x10000,
        DEFENSE_SKILLS = 0x20000,
        VITAE = 0x800000,
        COOLDOWN = 0x1000000,
        BENEFICIAL = 0x2000000,
    }
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct StatModifier {
    pub r#type: ModifierFlags,
    pub key: u32,
    pub value: f32,
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Enchantment {
    pub id: LayeredSpell,
    pub spell_category: u16,
    pub has_equipment_set: u16,
    pub power_level: u32,
    /// Seconds from when it is sent, so 0 or less.
    pub start_time: f64,
    /// -1 while an item grants it.
    pub duration: f64,
    pub caster_id: Guid,
    pub degrade_modifier: f32,
    pub degrade_limit: f32,
    pub last_time_degraded: f64,
    pub stat_mod: StatModifier,
    #[wire(when = *has_equipment_set != 0)]
    pub equipment_set: Option<u32>,
}
