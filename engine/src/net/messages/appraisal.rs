//! What examining an object shows.

use super::prelude::*;

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Appraisal {
    pub object_id: Guid,
    #[wire(before(flags: u32 = 0))]
    pub success: bool,
    #[wire(flag(flags, 0x1), with = Bucketed(Plain))]
    pub int_properties: Option<Table<PropertyInt, i32>>,
    #[wire(flag(flags, 0x2000), with = Bucketed(Plain))]
    pub int64_properties: Option<Table<PropertyInt64, i64>>,
    #[wire(flag(flags, 0x2), with = Bucketed(Plain))]
    pub bool_properties: Option<Table<PropertyBool, bool>>,
    #[wire(flag(flags, 0x4), with = Bucketed(Plain))]
    pub float_properties: Option<Table<PropertyFloat, f64>>,
    #[wire(flag(flags, 0x8), with = Bucketed(Plain))]
    pub string_properties: Option<Table<PropertyString, String>>,
    #[wire(flag(flags, 0x1000), with = Bucketed(Plain))]
    pub data_id_properties: Option<Table<PropertyDataId, DataId>>,
    /// The top bit of a layer marks a spell that is on the object, and not in it.
    #[wire(flag(flags, 0x10))]
    pub spell_book: Option<Vec<LayeredSpell>>,
    #[wire(flag(flags, 0x80))]
    pub armor_profile: Option<ArmorProfile>,
    #[wire(flag(flags, 0x100))]
    pub creature_profile: Option<CreatureProfile>,
    #[wire(flag(flags, 0x20))]
    pub weapon_profile: Option<WeaponProfile>,
    #[wire(flag(flags, 0x40))]
    pub hook_profile: Option<HookProfile>,
    #[wire(flag(flags, 0x200))]
    pub armor_highlights: Option<Highlights>,
    #[wire(flag(flags, 0x800))]
    pub weapon_highlights: Option<Highlights>,
    #[wire(flag(flags, 0x400))]
    pub resistance_highlights: Option<Highlights>,
    #[wire(flag(flags, 0x4000))]
    pub armor_levels: Option<ArmorLevels>,
}

/// A bit for each figure of a profile.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Highlights {
    pub enchanted: u16,
    pub raised: u16,
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct ArmorProfile {
    pub slashing: f32,
    pub piercing: f32,
    pub bludgeoning: f32,
    pub cold: f32,
    pub fire: f32,
    pub acid: f32,
    pub nether: f32,
    pub lightning: f32,
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct ArmorLevels {
    pub head: u32,
    pub chest: u32,
    pub abdomen: u32,
    pub upper_arm: u32,
    pub lower_arm: u32,
    pub hand: u32,
    pub upper_leg: u32,
    pub lower_leg: u32,
    pub foot: u32,
}

flags! {
    /// Which parts of a [`CreatureProfile`] are present.
    CreatureProfileFlags: u32 {
        HAS_BUFFS_DEBUFFS = 0x1 as "HasBuffsDebuffs",
        UNKNOWN1 = 0x2 as "Unknown1",
        UNKNOWN2 = 0x4 as "Unknown2",
        SHOW_ATTRIBUTES = 0x8 as "ShowAttributes",
    }
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct CreatureProfile {
    pub flags: CreatureProfileFlags,
    pub health: u32,
    pub health_max: u32,
    #[wire(flag(flags, CreatureProfileFlags::SHOW_ATTRIBUTES))]
    pub attributes: Option<CreatureAttributes>,
    #[wire(flag(flags, CreatureProfileFlags::HAS_BUFFS_DEBUFFS))]
    pub highlights: Option<Highlights>,
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct CreatureAttributes {
    pub strength: u32,
    pub endurance: u32,
    pub quickness: u32,
    pub coordination: u32,
    pub focus: u32,
    pub willpower: u32,
    pub stamina: u32,
    pub mana: u32,
    pub stamina_max: u32,
    pub mana_max: u32,
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct WeaponProfile {
    pub damage_type: DamageType,
    pub speed: u32,
    pub skill: Skill,
    pub damage: u32,
    pub variance: f64,
    pub modifier: f64,
    pub length: f64,
    pub max_velocity: f64,
    pub offense: f64,
    pub max_velocity_estimated: bool,
}

flags! {
    /// What sort of item hangs on a hook.
    HookFlags: u32 {
        NONE = 0x0 as "None",
        INSCRIBABLE = 0x1 as "Inscribable",
        IS_HEALER = 0x2 as "IsHealer",
        IS_FOOD = 0x4 as "IsFood",
        IS_LOCKPICK = 0x8 as "IsLockpick",
    }
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct HookProfile {
    pub flags: HookFlags,
    pub valid_slots: EquipMask,
    pub ammunition_type: AmmoType,
}
