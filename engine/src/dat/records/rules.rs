//! The tables of the game's rules: skills, experience, combat and contracts.

use super::prelude::*;

open_enum! {
    /// One of a creature's six attributes. `Willpower` is the one that the game calls Self.
    PropertyAttribute: u32 {
        Undef = 0,
        Strength = 1,
        Endurance = 2,
        Quickness = 3,
        Coordination = 4,
        Focus = 5,
        Willpower = 6 as "Self",
    }
}

open_enum! {
    /// A skill, the retired ones included.
    Skill: u32 {
        None = 0,
        Axe = 1,
        Bow = 2,
        Crossbow = 3,
        Dagger = 4,
        Mace = 5,
        MeleeDefense = 6,
        MissileDefense = 7,
        Sling = 8,
        Spear = 9,
        Staff = 10,
        Sword = 11,
        ThrownWeapon = 12,
        UnarmedCombat = 13,
        ArcaneLore = 14,
        MagicDefense = 15,
        ManaConversion = 16,
        Spellcraft = 17,
        ItemTinkering = 18,
        AssessPerson = 19,
        Deception = 20,
        Healing = 21,
        Jump = 22,
        Lockpick = 23,
        Run = 24,
        Awareness = 25,
        ArmsAndArmorRepair = 26,
        AssessCreature = 27,
        WeaponTinkering = 28,
        ArmorTinkering = 29,
        MagicItemTinkering = 30,
        CreatureEnchantment = 31,
        ItemEnchantment = 32,
        LifeMagic = 33,
        WarMagic = 34,
        Leadership = 35,
        Loyalty = 36,
        Fletching = 37,
        Alchemy = 38,
        Cooking = 39,
        Salvaging = 40,
        TwoHandedCombat = 41,
        Gearcraft = 42,
        VoidMagic = 43,
        HeavyWeapons = 44,
        LightWeapons = 45,
        FinesseWeapons = 46,
        MissileWeapons = 47,
        Shield = 48,
        DualWield = 49,
        Recklessness = 50,
        SneakAttack = 51,
        DirtyFighting = 52,
        Challenge = 53,
        Summoning = 54,
    }
}

open_enum! {
    SkillCategory: u32 {
        None = 0,
        Combat = 1,
        General = 2,
        Magic = 3,
    }
}

/// How a skill or a vital follows from one or two attributes.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
#[doc(alias = "SkillFormula")]
pub struct Formula {
    pub additive_bonus: i32,
    pub attribute1_multiplier: i32,
    pub attribute2_multiplier: i32,
    pub divisor: i32,
    pub attribute1: PropertyAttribute,
    pub attribute2: PropertyAttribute,
}

/// How health, stamina and mana follow from the attributes.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "SecondaryAttributeTable")]
pub struct VitalTable {
    pub id: DataId,
    pub health: Formula,
    pub stamina: Formula,
    pub mana: Formula,
}

impl VitalTable {
    pub const ID: Id<Self> = Id::new(0x0E00_0003);
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct SkillTable {
    pub id: DataId,
    #[wire(with = Bucketed(Plain))]
    pub skills: Table<Skill, SkillInfo>,
}

impl SkillTable {
    pub const ID: Id<Self> = Id::new(0x0E00_0004);
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "SkillBase")]
pub struct SkillInfo {
    pub description: String,
    pub name: String,
    pub icon_id: Id<RenderSurface>,
    pub trained_cost: i32,
    pub specialized_cost: i32,
    pub category: SkillCategory,
    pub chargen_use: bool,
    pub min_level: u32,
    pub formula: Formula,
    pub upper_bound: f64,
    pub lower_bound: f64,
    pub learn_mod: f64,
}

/// The experience that each rank takes in all. What is stored is the highest rank, one less than a list's length.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "XpTable")]
pub struct ExperienceTable {
    pub id: DataId,
    #[wire(before(top_attribute: u32 = attributes.len().wrapping_sub(1)))]
    #[wire(before(top_vital: u32 = vitals.len().wrapping_sub(1)))]
    #[wire(before(top_trained: u32 = trained_skills.len().wrapping_sub(1)))]
    #[wire(before(top_specialized: u32 = specialized_skills.len().wrapping_sub(1)))]
    #[wire(before(top_level: u32 = levels.len().wrapping_sub(1)))]
    #[wire(with = Exactly(top_attribute.saturating_add(1), Plain))]
    pub attributes: Vec<u32>,
    #[wire(with = Exactly(top_vital.saturating_add(1), Plain))]
    pub vitals: Vec<u32>,
    #[wire(with = Exactly(top_trained.saturating_add(1), Plain))]
    pub trained_skills: Vec<u32>,
    #[wire(with = Exactly(top_specialized.saturating_add(1), Plain))]
    pub specialized_skills: Vec<u32>,
    #[wire(with = Exactly(top_level.saturating_add(1), Plain))]
    pub levels: Vec<u64>,
    #[wire(with = Exactly(levels.len(), Plain))]
    pub skill_credits: Vec<u32>,
}

impl ExperienceTable {
    pub const ID: Id<Self> = Id::new(0x0E00_0018);
}

open_enum! {
    AttackHeight: u32 {
        High = 1,
        Medium = 2,
        Low = 3,
    }
}

flags! {
    /// The ways in which a weapon strikes.
    AttackType: u32 {
        UNDEF = 0x0 as "Undef",
        PUNCH = 0x1 as "Punch",
        THRUST = 0x2 as "Thrust",
        SLASH = 0x4 as "Slash",
        KICK = 0x8 as "Kick",
        OFFHAND_PUNCH = 0x10 as "OffhandPunch",
        DOUBLE_SLASH = 0x20 as "DoubleSlash",
        TRIPLE_SLASH = 0x40 as "TripleSlash",
        DOUBLE_THRUST = 0x80 as "DoubleThrust",
        TRIPLE_THRUST = 0x100 as "TripleThrust",
        OFFHAND_THRUST = 0x200 as "OffhandThrust",
        OFFHAND_SLASH = 0x400 as "OffhandSlash",
        OFFHAND_DOUBLE_SLASH = 0x800 as "OffhandDoubleSlash",
        OFFHAND_TRIPLE_SLASH = 0x1000 as "OffhandTripleSlash",
        OFFHAND_DOUBLE_THRUST = 0x2000 as "OffhandDoubleThrust",
        OFFHAND_TRIPLE_THRUST = 0x4000 as "OffhandTripleThrust",
        UNARMED = 0x19 as "Unarmed",
        DOUBLE_STRIKE = 0x28A0 as "DoubleStrike",
        TRIPLE_STRIKE = 0x5140 as "TripleStrike",
        OFFHAND = 0x7E00 as "Offhand",
        THRUSTS = 0x6382 as "Thrusts",
        SLASHES = 0x1C64 as "Slashes",
        PUNCHES = 0x11 as "Punches",
        MULTI_STRIKE = 0x79E0 as "MultiStrike",
    }
}

/// The attack motions for each stance, height and kind of blow.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "CombatManeuverTable")]
pub struct CombatTable {
    pub id: DataId,
    pub combat_maneuvers: Vec<Maneuver>,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct Maneuver {
    pub style: MotionCommand,
    pub attack_height: AttackHeight,
    pub attack_type: AttackType,
    pub min_skill_level: u32,
    pub motion: MotionCommand,
}

/// The quests that the contract tracker knows.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct ContractTable {
    pub id: DataId,
    #[wire(with = Bucketed(Plain))]
    pub contracts: Table<u32, Contract>,
}

impl ContractTable {
    pub const ID: Id<Self> = Id::new(0x0E00_001D);
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct Contract {
    pub version: u32,
    pub contract_id: u32,
    pub contract_name: String,
    pub description: String,
    pub description_progress: String,
    pub name_npc_start: String,
    pub name_npc_end: String,
    pub questflag_stamped: String,
    pub questflag_started: String,
    pub questflag_finished: String,
    pub questflag_progress: String,
    pub questflag_timer: String,
    pub questflag_repeat_time: String,
    pub location_npc_start: Position,
    pub location_npc_end: Position,
    pub location_quest_area: Position,
}

/// Lists of property keys, by the type of their values.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct QualityFilter {
    pub id: DataId,
    #[wire(before(ints: u32 = int_stat_filter.len()))]
    #[wire(before(longs: u32 = int64_stat_filter.len()))]
    #[wire(before(bools: u32 = bool_stat_filter.len()))]
    #[wire(before(floats: u32 = float_stat_filter.len()))]
    #[wire(before(data_ids: u32 = data_id_stat_filter.len()))]
    #[wire(before(instances: u32 = instance_id_stat_filter.len()))]
    #[wire(before(strings: u32 = string_stat_filter.len()))]
    #[wire(before(positions: u32 = position_stat_filter.len()))]
    #[wire(with = Exactly(ints, Plain))]
    pub int_stat_filter: Vec<u32>,
    #[wire(with = Exactly(longs, Plain))]
    pub int64_stat_filter: Vec<u32>,
    #[wire(with = Exactly(bools, Plain))]
    pub bool_stat_filter: Vec<u32>,
    #[wire(with = Exactly(floats, Plain))]
    pub float_stat_filter: Vec<u32>,
    #[wire(with = Exactly(data_ids, Plain))]
    pub data_id_stat_filter: Vec<u32>,
    #[wire(with = Exactly(instances, Plain))]
    pub instance_id_stat_filter: Vec<u32>,
    #[wire(with = Exactly(strings, Plain))]
    pub string_stat_filter: Vec<u32>,
    #[wire(with = Exactly(positions, Plain))]
    pub position_stat_filter: Vec<u32>,
    #[wire(before(attributes: u32 = attribute_stat_filter.len()))]
    #[wire(before(vitals: u32 = attribute2nd_stat_filter.len()))]
    #[wire(before(skills: u32 = skill_stat_filter.len()))]
    #[wire(with = Exactly(attributes, Plain))]
    pub attribute_stat_filter: Vec<u32>,
    #[wire(with = Exactly(vitals, Plain))]
    pub attribute2nd_stat_filter: Vec<u32>,
    #[wire(with = Exactly(skills, Plain))]
    pub skill_stat_filter: Vec<u32>,
}
