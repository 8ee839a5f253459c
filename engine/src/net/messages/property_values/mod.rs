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

impl PropertyInt {
    /// The name of one of this property's values, such as `Iron` for a `MaterialType` of 61.
    ///
    /// `None` if the property is a plain number, or the value has no name. A `WieldSkillType` is named as a skill,
    /// though some kinds of [`WieldRequirement`] put another key there.
    pub fn value_name(self, value: i32) -> Option<Cow<'static, str>> {
        let bits = value.cast_unsigned();
        let described = match self {
            Self::ActivationResponse => ActivationResponse::from(bits).describe(),
            Self::AetheriaBitfield => AetheriaBitfield::from(bits).describe(),
            Self::AmmoType => AmmoType::from(bits).describe(),
            Self::AppraisalLongDescDecoration => AppraisalLongDescDecorations::from(bits).describe(),
            Self::ArmorType => ArmorType::from(bits).describe(),
            Self::AttackHeight => AttackHeight::from(bits).describe(),
            Self::AttackType => AttackType::from(bits).describe(),
            Self::Attuned => AttunedStatus::from(bits).describe(),
            Self::Bonded => BondedStatus::from(value).describe(),
            Self::ChannelsActive | Self::ChannelsAllowed => Channel::from(bits).describe(),
            Self::CloakStatus => CloakStatus::from(bits).describe(),
            Self::CombatMode => CombatMode::from(bits).describe(),
            Self::AiAllowedCombatStyle | Self::DefaultCombatStyle => CombatStyle::from(bits).describe(),
            Self::CombatUse => CombatUse::from(u8::try_from(value).ok()?).describe(),
            Self::ClothingPriority => CoverageMask::from(bits).describe(),
            Self::CreatureType | Self::FoeType | Self::FriendType | Self::SlayerCreatureType => {
                CreatureType::from(bits).describe()
            }
            Self::DamageType | Self::ResistanceModifierType => DamageType::from(bits).describe(),
            Self::CurrentWieldedLocation | Self::ValidLocations => EquipMask::from(bits).describe(),
            Self::EquipmentSetId => EquipmentSet::from(bits).describe(),
            Self::Faction1Bits
            | Self::Faction2Bits
            | Self::Faction3Bits
            | Self::Hatred1Bits
            | Self::Hatred2Bits
            | Self::Hatred3Bits => FactionBits::from(bits).describe(),
            Self::Gender => Gender::from(bits).describe(),
            Self::GeneratorDestructionType | Self::GeneratorEndDestructionType => {
                GeneratorDestruct::from(bits).describe()
            }
            Self::GeneratorTimeType => GeneratorTimeType::from(bits).describe(),
            Self::GeneratorType => GeneratorType::from(bits).describe(),
            Self::HeritageGroup | Self::HeritageSpecificArmor => HeritageGroup::from(bits).describe(),
            Self::HookGroup => HookGroupType::from(bits).describe(),
            Self::HookType => HookType::from(bits).describe(),
            Self::HouseStatus => HouseStatus::from(value).describe(),
            Self::HouseType => HouseType::from(bits).describe(),
            Self::ImbuedEffect
            | Self::ImbuedEffect2
            | Self::ImbuedEffect3
            | Self::ImbuedEffect4
            | Self::ImbuedEffect5 => ImbuedEffectType::from(bits).describe(),
            Self::HookItemType | Self::ItemType | Self::MerchandiseItemTypes | Self::TargetType => {
                ItemType::from(bits).describe()
            }
            Self::ItemXpStyle => ItemXpStyle::from(bits).describe(),
            Self::GemType | Self::MaterialType => MaterialType::from(bits).describe(),
            Self::PaletteTemplate => PaletteTemplate::from(bits).describe(),
            Self::ParentLocation => ParentLocation::from(bits).describe(),
            Self::PhysicsState => PhysicsState::from(bits).describe(),
            Self::HookPlacement | Self::Placement | Self::PCAPRecordedPlacement => Placement::from(bits).describe(),
            Self::PlayerKillerStatus => PlayerKillerStatus::from(bits).describe(),
            Self::PortalBitmask => PortalBitmask::from(bits).describe(),
            Self::BoosterEnum => PropertyAttribute2nd::from(bits).describe(),
            Self::ShowableOnRadar => RadarBehavior::from(u8::try_from(value).ok()?).describe(),
            Self::RadarBlipColor => RadarColor::from(u8::try_from(value).ok()?).describe(),
            Self::AppraisalItemSkill
            | Self::SkillToBeAltered
            | Self::UseRequiresSkill
            | Self::UseRequiresSkillSpec
            | Self::WeaponSkill
            | Self::WieldSkillType
            | Self::WieldSkillType2
            | Self::WieldSkillType3
            | Self::WieldSkillType4 => Skill::from(bits).describe(),
            Self::AccountRequirements => SubscriptionStatus::from(bits).describe(),
            Self::SummoningMastery => SummoningMastery::from(bits).describe(),
            Self::UiEffects => UiEffects::from(bits).describe(),
            Self::ItemUseable => Usable::from(bits).describe(),
            Self::WeaponType => WeaponType::from(bits).describe(),
            Self::WieldRequirements
            | Self::WieldRequirements2
            | Self::WieldRequirements3
            | Self::WieldRequirements4 => WieldRequirement::from(bits).describe(),
            _ => return None,
        };
        if let Node::Named(_, name) = described { Some(name) } else { None }
    }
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
