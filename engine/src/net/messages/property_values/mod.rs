//! The enums and flags that whole-number properties hold, under ACE's names.

mod creatures;
mod equipment;
mod fixtures;
mod items;

pub use {creatures::*, equipment::*, fixtures::*, items::*};

use super::{
    Channel, CombatMode, DamageType, EquipMask, HouseType, PhysicsState, PropertyAttribute2nd, PropertyInt, RadarColor,
};
use crate::dat::records::{AttackHeight, AttackType, ItemType, ParentLocation, Placement, Skill};
use crate::wire::{Describe, Node};
use std::borrow::Cow;

/// Declares which type each property's values have, and how wide that is.
macro_rules! value_types {
    ($($($key:ident)|+ => $kind:ident($width:ty),)*) => {
        impl PropertyInt {
            /// The name of one of this property's values, such as `Iron` for a `MaterialType` of 61.
            ///
            /// `None` if the property is a plain number, or the value has no name. A `WieldSkillType` is named as a
            /// skill, though some kinds of [`WieldRequirement`] put another key there.
            pub fn value_name(self, value: i32) -> Option<Cow<'static, str>> {
                let described = match self {
                    $($(Self::$key)|+ => {
                        let narrow = value as $width;
                        (narrow as i32 == value).then(|| $kind::from(narrow).describe())?
                    })*
                    _ => return None,
                };
                if let Node::Named(_, name) = described { Some(name) } else { None }
            }

            /// Adds every name that a value of any property may have.
            pub(crate) fn add_value_names(words: &mut Vec<&'static str>) {
                $($kind::add_words(words);)*
            }
        }
    };
}

value_types! {
    ActivationResponse => ActivationResponse(u32),
    AetheriaBitfield => AetheriaBitfield(u32),
    AmmoType => AmmoType(u32),
    AppraisalLongDescDecoration => AppraisalLongDescDecorations(u32),
    ArmorType => ArmorType(u32),
    AttackHeight => AttackHeight(u32),
    AttackType => AttackType(u32),
    Attuned => AttunedStatus(u32),
    Bonded => BondedStatus(i32),
    ChannelsActive | ChannelsAllowed => Channel(u32),
    CloakStatus => CloakStatus(u32),
    CombatMode => CombatMode(u32),
    AiAllowedCombatStyle | DefaultCombatStyle => CombatStyle(u32),
    CombatUse => CombatUse(u8),
    ClothingPriority => CoverageMask(u32),
    CreatureType | FoeType | FriendType | SlayerCreatureType => CreatureType(u32),
    DamageType | ResistanceModifierType => DamageType(u32),
    CurrentWieldedLocation | ValidLocations => EquipMask(u32),
    EquipmentSetId => EquipmentSet(u32),
    Faction1Bits | Faction2Bits | Faction3Bits | Hatred1Bits | Hatred2Bits | Hatred3Bits => FactionBits(u32),
    Gender => Gender(u32),
    GeneratorDestructionType | GeneratorEndDestructionType => GeneratorDestruct(u32),
    GeneratorTimeType => GeneratorTimeType(u32),
    GeneratorType => GeneratorType(u32),
    HeritageGroup | HeritageSpecificArmor => HeritageGroup(u32),
    HookGroup => HookGroupType(u32),
    HookType => HookType(u32),
    HouseStatus => HouseStatus(i32),
    HouseType => HouseType(u32),
    ImbuedEffect | ImbuedEffect2 | ImbuedEffect3 | ImbuedEffect4 | ImbuedEffect5 => ImbuedEffectType(u32),
    HookItemType | ItemType | MerchandiseItemTypes | TargetType => ItemType(u32),
    ItemXpStyle => ItemXpStyle(u32),
    GemType | MaterialType => MaterialType(u32),
    PaletteTemplate => PaletteTemplate(u32),
    ParentLocation => ParentLocation(u32),
    PhysicsState => PhysicsState(u32),
    HookPlacement | Placement | PCAPRecordedPlacement => Placement(u32),
    PlayerKillerStatus => PlayerKillerStatus(u32),
    PortalBitmask => PortalBitmask(u32),
    BoosterEnum => PropertyAttribute2nd(u32),
    ShowableOnRadar => RadarBehavior(u8),
    RadarBlipColor => RadarColor(u8),
    AppraisalItemSkill | SkillToBeAltered | UseRequiresSkill | UseRequiresSkillSpec | WeaponSkill
        | WieldSkillType | WieldSkillType2 | WieldSkillType3 | WieldSkillType4 => Skill(u32),
    AccountRequirements => SubscriptionStatus(u32),
    SummoningMastery => SummoningMastery(u32),
    UiEffects => UiEffects(u32),
    ItemUseable => Usable(u32),
    WeaponType => WeaponType(u32),
    WieldRequirements | WieldRequirements2 | WieldRequirements3 | WieldRequirements4 => WieldRequirement(u32),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_named_by_the_enum_that_its_property_holds() {
        for (key, value, name) in [
            (PropertyInt::MaterialType, 61, Some("Iron")),
            (PropertyInt::Bonded, -1, Some("Slippery")),
            (PropertyInt::ValidLocations, 0x80_0001, Some("HeadWear | MissileAmmo")),
            (PropertyInt::ItemUseable, 0x38, Some("ContainedViewedRemote")),
            (PropertyInt::RadarBlipColor, 0x104, None),
            (PropertyInt::MaterialType, 9999, None),
            (PropertyInt::Level, 1, None),
        ] {
            assert_eq!(key.value_name(value).as_deref(), name, "{key}");
        }
    }
}
