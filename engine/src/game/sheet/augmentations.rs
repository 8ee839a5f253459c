//! What a character gains at high levels: luminance, auras, augmentations and ratings.

use super::Sheet;
use crate::game::GameState;
use crate::net::messages::PropertyInt::{self, *};
use crate::net::messages::PropertyInt64;

/// Something that a character has bought one or more times.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Augmentation {
    /// What it improves.
    pub name: &'static str,
    pub count: u32,
    /// How often ACE lets it be bought.
    pub most: u32,
}

type Row = (PropertyInt, &'static str, u32);

const AUGMENTATIONS: &[Row] = &[
    (AugmentationInnateStrength, "Innate Strength", 10),
    (AugmentationInnateEndurance, "Innate Endurance", 10),
    (AugmentationInnateCoordination, "Innate Coordination", 10),
    (AugmentationInnateQuickness, "Innate Quickness", 10),
    (AugmentationInnateFocus, "Innate Focus", 10),
    (AugmentationInnateSelf, "Innate Self", 10),
    (AugmentationJackOfAllTrades, "All skills", 1),
    (AugmentationSkilledMelee, "Melee skills", 1),
    (AugmentationSkilledMissile, "Missile skills", 1),
    (AugmentationSkilledMagic, "Magic skills", 1),
    (AugmentationDamageBonus, "Damage", 1),
    (AugmentationDamageReduction, "Damage reduction", 1),
    (AugmentationCriticalExpertise, "Chance of critical hits", 1),
    (AugmentationCriticalPower, "Critical damage", 1),
    (AugmentationCriticalDefense, "Protection from critical hits", 1),
    (AugmentationResistanceSlash, "Resistance to slashing", 2),
    (AugmentationResistancePierce, "Resistance to piercing", 2),
    (AugmentationResistanceBlunt, "Resistance to bludgeoning", 2),
    (AugmentationResistanceAcid, "Resistance to acid", 2),
    (AugmentationResistanceFire, "Resistance to fire", 2),
    (AugmentationResistanceFrost, "Resistance to cold", 2),
    (AugmentationResistanceLightning, "Resistance to lightning", 2),
    (AugmentationFasterRegen, "Regeneration while lying down", 2),
    (AugmentationIncreasedSpellDuration, "Duration of spells", 5),
    (AugmentationSpellsRemainPastDeath, "Spells outlast death", 1),
    (AugmentationLessDeathItemLoss, "Fewer items lost at death", 3),
    (AugmentationInfusedCreatureMagic, "Infused creature magic", 1),
    (AugmentationInfusedItemMagic, "Infused item magic", 1),
    (AugmentationInfusedLifeMagic, "Infused life magic", 1),
    (AugmentationInfusedWarMagic, "Infused war magic", 1),
    (AugmentationInfusedVoidMagic, "Infused void magic", 1),
    (AugmentationExtraPackSlot, "An eighth pack", 1),
    (AugmentationIncreasedCarryingCapacity, "Carrying capacity", 5),
    (AugmentationBonusXp, "Experience from kills", 1),
    (AugmentationBonusSalvage, "Yield of salvage", 4),
    (AugmentationBonusImbueChance, "Chance to imbue", 1),
    (AugmentationSpecializeSalvaging, "Specialized Salvaging", 1),
    (AugmentationSpecializeItemTinkering, "Specialized Item Tinkering", 1),
    (AugmentationSpecializeArmorTinkering, "Specialized Armor Tinkering", 1),
    (AugmentationSpecializeMagicItemTinkering, "Specialized Magic Item Tinkering", 1),
    (AugmentationSpecializeWeaponTinkering, "Specialized Weapon Tinkering", 1),
];

/// The limits count what the seers add to the usual five.
const AURAS: &[Row] = &[
    (LumAugDamageRating, "Damage rating", 10),
    (LumAugDamageReductionRating, "Damage reduction rating", 10),
    (LumAugCritDamageRating, "Critical damage rating", 10),
    (LumAugCritReductionRating, "Critical reduction rating", 10),
    (LumAugSurgeChanceRating, "Chance of aetheria surges", 5),
    (LumAugItemManaUsage, "Items use less mana", 5),
    (LumAugItemManaGain, "Mana stones give more", 5),
    (LumAugHealingRating, "Healing rating", 5),
    (LumAugSkilledCraft, "Crafting skills", 5),
    (LumAugSkilledSpec, "Specialized skills", 5),
    (LumAugAllSkills, "All skills", 10),
    (Enlightenment, "Enlightenment", 5),
];

const RATINGS: [(PropertyInt, &str); 12] = [
    (DamageRating, "Damage"),
    (DamageResistRating, "Damage resistance"),
    (CritRating, "Critical chance"),
    (CritDamageRating, "Critical damage"),
    (CritResistRating, "Critical resistance"),
    (CritDamageResistRating, "Critical damage resistance"),
    (HealingBoostRating, "Healing boost"),
    (DotResistRating, "Resistance to damage over time"),
    (NetherResistRating, "Nether resistance"),
    (LifeResistRating, "Resistance to drains"),
    (PKDamageRating, "Damage to players"),
    (PKDamageResistRating, "Resistance to players"),
];

impl Sheet {
    /// The luminance that the character has, and the most that it can hold. `None` until it can earn any.
    pub fn luminance(&self) -> Option<(u64, u64)> {
        let most = self.experience(PropertyInt64::MaximumLuminance);
        (most > 0).then(|| (self.experience(PropertyInt64::AvailableLuminance), most))
    }

    /// What it has bought with experience.
    pub fn augmentations(&self) -> impl Iterator<Item = Augmentation> {
        self.bought(AUGMENTATIONS)
    }

    /// What it has bought with luminance.
    pub fn auras(&self) -> impl Iterator<Item = Augmentation> {
        self.bought(AURAS)
    }

    fn bought(&self, rows: &'static [Row]) -> impl Iterator<Item = Augmentation> {
        let all = rows.iter().map(|&(key, name, most)| Augmentation { name, count: self.count(key), most });
        all.filter(|augmentation| augmentation.count > 0)
    }
}

impl GameState<'_> {
    /// The player's ratings by name. Only an appraisal of the player counts its gear, spells and augmentations.
    pub fn ratings(self) -> [(&'static str, i32); RATINGS.len()] {
        let appraisal = self.me().and_then(|player| player.appraisal());
        RATINGS.map(|(key, name)| {
            let appraised = appraisal.and_then(|appraisal| appraisal.int(key));
            (name, appraised.or(self.sheet.properties().int(key)).unwrap_or(0))
        })
    }
}
