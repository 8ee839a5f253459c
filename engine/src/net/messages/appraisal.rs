//! What examining an object shows.

use super::prelude::*;
use super::properties::changes;

/// The answer to examining an object. One that failed may still hold properties, but has no profile of an item.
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

/// The bit of a layer that marks a spell which has been cast on an object.
const CAST_ON_OBJECT: u16 = 0x8000;

/// The figures of its profiles count as the properties that they were made from. ACE sends them, and a few others,
/// with the item's enchantments applied.
impl Appraisal {
    /// Forgets the property that a change is to.
    pub(crate) fn remove(&mut self, property: &PropertyChange) {
        match *property {
            PropertyChange::Int(key, _) => remove(&mut self.int_properties, key),
            PropertyChange::Int64(key, _) => remove(&mut self.int64_properties, key),
            PropertyChange::Bool(key, _) => remove(&mut self.bool_properties, key),
            PropertyChange::Float(key, _) => remove(&mut self.float_properties, key),
            PropertyChange::String(key, _) => remove(&mut self.string_properties, key),
            PropertyChange::Data(key, _) => remove(&mut self.data_id_properties, key),
            PropertyChange::Instance(..) | PropertyChange::Position(..) => {}
        }
    }

    /// A whole number, an enum or a set of flags.
    pub fn int(&self, key: PropertyInt) -> Option<i32> {
        let listed = self.int_properties.as_ref().and_then(|table| table.get(key).copied());
        listed.or_else(|| self.profile_ints().find(|(known, _)| *known == key).map(|(_, value)| value))
    }

    /// A fraction.
    pub fn float(&self, key: PropertyFloat) -> Option<f64> {
        let listed = self.float_properties.as_ref().and_then(|table| table.get(key).copied());
        listed.or_else(|| self.profile_floats().find(|(known, _)| *known == key).map(|(_, value)| value))
    }

    /// A 64-bit number.
    pub fn int64(&self, key: PropertyInt64) -> Option<i64> {
        self.int64_properties.as_ref()?.get(key).copied()
    }

    /// A truth value.
    pub fn bool(&self, key: PropertyBool) -> Option<bool> {
        self.bool_properties.as_ref()?.get(key).copied()
    }

    /// A text.
    pub fn string(&self, key: PropertyString) -> Option<&str> {
        self.string_properties.as_ref()?.get(key).map(String::as_str)
    }

    /// The id of a record, a spell or a weenie class.
    pub fn data_id(&self, key: PropertyDataId) -> Option<DataId> {
        self.data_id_properties.as_ref()?.get(key).copied()
    }

    /// The spells that the object holds, and not those that have been cast on it.
    pub fn spell_ids(&self) -> impl Iterator<Item = SpellId> {
        self.spell_book.iter().flatten().filter(|spell| spell.layer & CAST_ON_OBJECT == 0).map(|spell| spell.id)
    }

    /// The spells that have been cast on the object.
    pub fn enchantment_ids(&self) -> impl Iterator<Item = SpellId> {
        self.spell_book.iter().flatten().filter(|spell| spell.layer & CAST_ON_OBJECT != 0).map(|spell| spell.id)
    }

    /// From 1 to 10. A bag of salvage is sent with the sum of all that went into it.
    pub fn workmanship(&self) -> Option<f32> {
        let items = self.int(PropertyInt::NumItemsInMaterial).unwrap_or(1);
        Some(self.int(PropertyInt::ItemWorkmanship)? as f32 / items.max(1) as f32)
    }

    /// Every property that it states.
    pub(crate) fn properties(&self) -> impl Iterator<Item = PropertyChange> {
        let ints = self.profile_ints().filter(|(key, value)| self.int(*key) == Some(*value));
        let floats = self.profile_floats().filter(|(key, value)| self.float(*key) == Some(*value));
        changes(&self.int_properties, PropertyChange::Int)
            .chain(changes(&self.int64_properties, PropertyChange::Int64))
            .chain(changes(&self.bool_properties, PropertyChange::Bool))
            .chain(changes(&self.float_properties, PropertyChange::Float))
            .chain(changes(&self.string_properties, PropertyChange::String))
            .chain(changes(&self.data_id_properties, PropertyChange::Data))
            .chain(ints.map(|(key, value)| PropertyChange::Int(key, value)))
            .chain(floats.map(|(key, value)| PropertyChange::Float(key, value)))
    }

    fn profile_ints(&self) -> impl Iterator<Item = (PropertyInt, i32)> {
        let figures = self.weapon_profile.iter().flat_map(|weapon| {
            [
                (PropertyInt::DamageType, weapon.damage_type.bits()),
                (PropertyInt::WeaponTime, weapon.speed),
                (PropertyInt::WeaponSkill, weapon.skill.into()),
                (PropertyInt::Damage, weapon.damage),
            ]
        });
        figures.map(|(key, value)| (key, value.cast_signed()))
    }

    fn profile_floats(&self) -> impl Iterator<Item = (PropertyFloat, f64)> {
        let of_weapon = self.weapon_profile.iter().flat_map(|weapon| {
            [
                (PropertyFloat::DamageVariance, weapon.variance),
                (PropertyFloat::DamageMod, weapon.modifier),
                (PropertyFloat::WeaponLength, weapon.length),
                (PropertyFloat::MaximumVelocity, weapon.max_velocity),
                (PropertyFloat::WeaponOffense, weapon.offense),
            ]
        });
        let of_armor = self.armor_profile.iter().flat_map(|armor| {
            [
                (PropertyFloat::ArmorModVsSlash, armor.slashing),
                (PropertyFloat::ArmorModVsPierce, armor.piercing),
                (PropertyFloat::ArmorModVsBludgeon, armor.bludgeoning),
                (PropertyFloat::ArmorModVsCold, armor.cold),
                (PropertyFloat::ArmorModVsFire, armor.fire),
                (PropertyFloat::ArmorModVsAcid, armor.acid),
                (PropertyFloat::ArmorModVsNether, armor.nether),
                (PropertyFloat::ArmorModVsElectric, armor.lightning),
            ]
        });
        of_weapon.chain(of_armor.map(|(key, value)| (key, f64::from(value))))
    }
}

/// A bit for each figure of a profile.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Highlights {
    pub enchanted: u16,
    pub raised: u16,
}

/// How well a piece of armour protects against each kind of damage, as a multiple of its level.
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

/// The armour on each part of a creature's body.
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

/// A creature's health, and more if the appraisal succeeded.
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

/// A creature's attributes and other vitals, with its enchantments.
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

/// A weapon's figures, with its enchantments.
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

/// What hangs on a hook in a house.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct HookProfile {
    pub flags: HookFlags,
    pub valid_slots: EquipMask,
    pub ammunition_type: AmmoType,
}
