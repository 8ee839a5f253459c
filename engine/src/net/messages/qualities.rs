//! A player's attributes, vitals, skills, spells and enchantments.

use super::prelude::*;

/// All that is sent of the player's character at login.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct PlayerDescription {
    pub base_qualities: Properties,
    pub qualities: Qualities,
    pub player_module: PlayerOptions,
    #[wire(when = player_module.flags.contains(CharacterOptionDataFlag::GAMEPLAY_OPTIONS), with = BeforePossessions)]
    pub window_layout: Option<Blob>,
    /// What is in the main pack.
    pub content_profile: Vec<ContentProfile>,
    pub inventory_placement: Vec<InventoryPlacement>,
}

/// The player's attributes, skills, spells and enchantments at login.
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

/// The points and experience that are in an attribute.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct AttributeLevel {
    pub points_raised: u32,
    pub innate_points: u32,
    pub experience_spent: u32,
}

/// The points and experience that are in a vital, and how much of it is left.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct VitalLevel {
    pub attribute: AttributeLevel,
    pub current: u32,
}

open_enum! {
    /// A vital. An update names it by either its maximum or its current level.
    PropertyAttribute2nd: u32 {
        Undef = 0,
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
    /// How far a skill is trained.
    SkillAdvancementClass: u32 {
        Inactive = 0,
        Untrained = 1,
        Trained = 2,
        Specialized = 3,
    }
}

/// The training, points and experience that are in a skill.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct SkillLevel {
    pub points_raised: u16,
    pub adjust_pp: u16,
    pub training_level: SkillAdvancementClass,
    pub experience_spent: u32,
    pub innate_points: u32,
    pub resistance_of_last_check: u32,
    pub last_used_time: f64,
}

/// All that is on the player at login.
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

/// The key of a spell in the dats' `SpellTable`.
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
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct LayeredSpell {
    #[wire(with = LowHalf(0))]
    pub id: SpellId,
    pub layer: u16,
}

flags! {
    /// What an enchantment changes, and how.
    EnchantmentTypeFlags: u32 {
        UNDEF = 0x0 as "Undef",
        ATTRIBUTE = 0x1 as "Attribute",
        SECOND_ATT = 0x2 as "SecondAtt",
        INT = 0x4 as "Int",
        FLOAT = 0x8 as "Float",
        SKILL = 0x10 as "Skill",
        BODY_DAMAGE_VALUE = 0x20 as "BodyDamageValue",
        BODY_DAMAGE_VARIANCE = 0x40 as "BodyDamageVariance",
        BODY_ARMOR_VALUE = 0x80 as "BodyArmorValue",
        SINGLE_STAT = 0x1000 as "SingleStat",
        MULTIPLE_STAT = 0x2000 as "MultipleStat",
        MULTIPLICATIVE = 0x4000 as "Multiplicative",
        ADDITIVE = 0x8000 as "Additive",
        ATTACK_SKILLS = 0x10000 as "AttackSkills",
        DEFENSE_SKILLS = 0x20000 as "DefenseSkills",
        MULTIPLICATIVE_DEGRADE = 0x100000 as "Multiplicative_Degrade",
        ADDITIVE_DEGRADE = 0x200000 as "Additive_Degrade",
        VITAE = 0x800000 as "Vitae",
        COOLDOWN = 0x1000000 as "Cooldown",
        BENEFICIAL = 0x2000000 as "Beneficial",
        STAT_TYPES = 0xFF as "StatTypes",
    }
}

/// What an enchantment changes, and by how much.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct StatModifier {
    pub r#type: EnchantmentTypeFlags,
    pub key: u32,
    pub value: f32,
}

/// One casting of a spell that lasts.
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
