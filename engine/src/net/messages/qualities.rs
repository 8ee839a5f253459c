//! A player's properties, attributes, skills, spells and enchantments.

use super::prelude::*;

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct PlayerDescription {
    pub base_qualities: Properties,
    pub qualities: Qualities,
    /// The player's options and possessions, which are not read yet.
    #[wire(with = Rest)]
    pub rest: Blob,
}

open_enum! {
    IntProperty: u32 {
        Encumbrance = 5,
        CarryingAugmentations = 230,
        JackOfAllTrades = 326,
        SpecializedSkillsAura = 344,
        AllSkillsAura = 365,
        Enlightenment = 390,
    }
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Properties {
    #[wire(before(flags: u32 = 0))]
    pub weenie_type: u32,
    #[wire(flag(flags, 0x1), with = Bucketed(Plain))]
    pub int_properties: Option<Table<IntProperty, i32>>,
    #[wire(flag(flags, 0x80), with = Bucketed(Plain))]
    pub int64_properties: Option<Table<u32, i64>>,
    #[wire(flag(flags, 0x2), with = Bucketed(Plain))]
    pub bool_properties: Option<Table<u32, bool>>,
    #[wire(flag(flags, 0x4), with = Bucketed(Plain))]
    pub float_properties: Option<Table<u32, f64>>,
    #[wire(flag(flags, 0x10), with = Bucketed(Plain))]
    pub string_properties: Option<Table<u32, String>>,
    #[wire(flag(flags, 0x8), with = Bucketed(Plain))]
    pub data_properties: Option<Table<u32, DataId>>,
    #[wire(flag(flags, 0x40), with = Bucketed(Plain))]
    pub instance_properties: Option<Table<u32, Guid>>,
    #[wire(flag(flags, 0x20), with = Bucketed(Plain))]
    pub position_properties: Option<Table<u32, Position>>,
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
    pub spell_book: Option<Table<u32, f32>>,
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

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct LayeredSpell {
    pub id: u16,
    pub layer: u16,
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct StatModifier {
    pub r#type: u32,
    pub key: u32,
    pub value: f32,
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Enchantment {
    pub id: LayeredSpell,
    pub spell_category: u16,
    pub has_equipment_set: u16,
    pub power_level: u32,
    pub start_time: f64,
    pub duration: f64,
    pub caster_id: Guid,
    pub degrade_modifier: f32,
    pub degrade_limit: f32,
    pub last_time_degraded: f64,
    pub stat_mod: StatModifier,
    #[wire(when = *has_equipment_set != 0)]
    pub equipment_set: Option<u32>,
}
