//! The figures of weapons and armour, their ratings, and what they have been imbued with.

use super::words::{damage_kinds, equipment_set, listed, percent, spaced};
use super::{Examiner, FactTopic, FactValue, Mark};
use crate::dat::records::{AttackType, Skill};
use crate::game::Sheet;
use crate::net::messages::*;

// These are the bits of a weapon's highlights.
const ATTACK: u16 = 0x1;
const MELEE_DEFENSE: u16 = 0x2;
const SPEED: u16 = 0x4;
const DAMAGE: u16 = 0x8;
const VARIANCE: u16 = 0x10;
const DAMAGE_MOD: u16 = 0x20;
// These two are among the highlights of resistances.
const MANA_CONVERSION: u16 = 0x1000;
const ELEMENTAL_DAMAGE: u16 = 0x2000;
/// The first bit of armour's highlights. Those of its protections follow.
const ARMOR_LEVEL: u16 = 0x1;

/// A creature has the first key of each, and an item gives its wearer the second.
const RATINGS: [(&str, Option<PropertyInt>, Option<PropertyInt>); 15] = {
    use PropertyInt::*;
    [
        ("Damage rating", Some(DamageRating), Some(GearDamage)),
        ("Damage resistance", Some(DamageResistRating), Some(GearDamageResist)),
        ("Critical rating", Some(CritRating), Some(GearCrit)),
        ("Critical resistance", Some(CritResistRating), Some(GearCritResist)),
        ("Critical damage", Some(CritDamageRating), Some(GearCritDamage)),
        ("Critical damage resistance", Some(CritDamageResistRating), Some(GearCritDamageResist)),
        ("Healing boost", Some(HealingBoostRating), Some(GearHealingBoost)),
        ("Nether resistance", Some(NetherResistRating), Some(GearNetherResist)),
        ("Life resistance", Some(LifeResistRating), Some(GearLifeResist)),
        ("Resistance to damage over time", Some(DotResistRating), None),
        ("Vitality", None, Some(GearMaxHealth)),
        ("Damage to players", Some(PKDamageRating), Some(GearPKDamageRating)),
        ("Resistance to players", Some(PKDamageResistRating), Some(GearPKDamageResistRating)),
        ("Overpower", Some(Overpower), Some(GearOverpower)),
        ("Overpower resistance", Some(OverpowerResist), Some(GearOverpowerResist)),
    ]
};

const BODY_PARTS: [(&str, CoverageMask); 9] = {
    use CoverageMask as Mask;
    [
        ("head", Mask::HEAD),
        ("chest", Mask::UNDERWEAR_CHEST.union(Mask::OUTERWEAR_CHEST)),
        ("abdomen", Mask::UNDERWEAR_ABDOMEN.union(Mask::OUTERWEAR_ABDOMEN)),
        ("upper arms", Mask::UNDERWEAR_UPPER_ARMS.union(Mask::OUTERWEAR_UPPER_ARMS)),
        ("lower arms", Mask::UNDERWEAR_LOWER_ARMS.union(Mask::OUTERWEAR_LOWER_ARMS)),
        ("hands", Mask::HANDS),
        ("upper legs", Mask::UNDERWEAR_UPPER_LEGS.union(Mask::OUTERWEAR_UPPER_LEGS)),
        ("lower legs", Mask::UNDERWEAR_LOWER_LEGS.union(Mask::OUTERWEAR_LOWER_LEGS)),
        ("feet", Mask::FEET),
    ]
};

fn pace(speed: u32) -> &'static str {
    match speed {
        ..=10 => "very fast",
        11..=30 => "fast",
        31..=49 => "average",
        50..=79 => "slow",
        _ => "very slow",
    }
}

fn imbue_name(effect: ImbuedEffectType) -> String {
    match effect {
        ImbuedEffectType::MELEE_DEFENSE => "+1 melee defence".into(),
        ImbuedEffectType::MISSILE_DEFENSE => "+1 missile defence".into(),
        ImbuedEffectType::MAGIC_DEFENSE => "+1 magic defence".into(),
        ImbuedEffectType::ELECTRIC_RENDING => "Lightning Rending".into(),
        ImbuedEffectType::IGNORE_SOME_MAGIC_PROJECTILE_DAMAGE => "Magic Absorbing".into(),
        ImbuedEffectType::IGNORE_ALL_ARMOR => "Phantasmal".into(),
        other => spaced(other.name()),
    }
}

/// A wielded weapon's appraisal as it would be if the player had no auras, which ACE counts into it.
pub(super) fn without_auras(appraisal: &Appraisal, sheet: &Sheet) -> Appraisal {
    let whole = |keys: [PropertyInt; 2]| {
        keys.map(|key| sheet.addend(EnchantmentTypeFlags::INT, key.into())).iter().sum::<f32>() as i32
    };
    let share = |keys: [PropertyFloat; 2]| {
        f64::from(keys.map(|key| sheet.addend(EnchantmentTypeFlags::FLOAT, key.into())).iter().sum::<f32>())
    };
    let mut plain = appraisal.clone();
    let Some(highlights) = &mut plain.weapon_highlights else { return plain };
    // Spells that are on the weapon itself stay in its figures, so those keep their marks.
    let has_own_spells = appraisal.enchantment_ids().next().is_some();
    let mut had_aura = |bit: u16| {
        let is_marked = highlights.enchanted & bit != 0;
        if !has_own_spells {
            highlights.enchanted &= !bit;
        }
        is_marked
    };
    if let Some(weapon) = &mut plain.weapon_profile {
        if had_aura(DAMAGE) {
            weapon.damage =
                weapon.damage.saturating_sub_signed(whole([PropertyInt::Damage, PropertyInt::WeaponAuraDamage]));
        }
        if had_aura(ATTACK) {
            weapon.offense -= share([PropertyFloat::WeaponOffense, PropertyFloat::WeaponAuraOffense]);
        }
        // ACE stops at 0, and what the speed was before that cannot be told.
        if weapon.speed > 0 && had_aura(SPEED) {
            weapon.speed =
                weapon.speed.saturating_sub_signed(whole([PropertyInt::WeaponTime, PropertyInt::WeaponAuraSpeed]));
        }
    }
    if let Some(table) = plain.float_properties.as_mut().filter(|_| had_aura(MELEE_DEFENSE)) {
        let aura = share([PropertyFloat::WeaponDefense, PropertyFloat::WeaponAuraDefense]);
        let lessened = |&(key, value): &(PropertyFloat, f64)| {
            (key, if key == PropertyFloat::WeaponDefense { value - aura } else { value })
        };
        *table = table.iter().map(lessened).collect();
    }
    plain
}

impl Examiner<'_> {
    pub(super) fn add_equipment(&mut self) {
        self.add_weapon();
        self.add_bonuses();
        self.add_armor();
        self.add_special_properties();
        for (name, own, given) in RATINGS {
            let ratings = [own, given].into_iter().flatten().filter_map(|key| self.number(key));
            if let Some(rating) = ratings.reduce(i32::saturating_add) {
                self.add(FactTopic::Ratings, name, rating).summarised(&format!("{name} "), "");
            }
        }
    }

    fn weapon_mark(&self, bit: u16) -> Option<Mark> {
        Mark::of(self.appraisal.weapon_highlights, bit)
    }

    /// A factor of 1 changes nothing, and ACE's content has 0 for that too.
    fn add_bonus(&mut self, name: &str, factor: Option<f64>, mark: Option<Mark>) {
        if let Some(factor) = factor.filter(|factor| mark.is_some() || *factor != 1.0 && *factor != 0.0) {
            let brief = format!(" {}", name.trim_end_matches(" bonus").to_lowercase());
            self.add(FactTopic::Weapon, name, FactValue::Bonus(factor)).marked(mark).summarised("", &brief);
        }
    }

    fn add_weapon(&mut self) {
        let profile = self.appraisal.weapon_profile;
        let weapon = profile.unwrap_or_default();
        let kinds = damage_kinds(self.named(PropertyInt::DamageType).unwrap_or_default());
        if weapon.damage > 0 {
            let damage = FactValue::Damage {
                least: f64::from(weapon.damage) * (1.0 - weapon.variance),
                most: weapon.damage,
                kinds,
            };
            let mark = self.weapon_mark(DAMAGE).or(self.weapon_mark(VARIANCE));
            self.add(FactTopic::Weapon, "Damage", damage).marked(mark).summarised("", "");
        } else if !kinds.is_empty() {
            self.add(FactTopic::Weapon, "Damage type", kinds).summarised("", "");
        }
        if let Some(bonus) = self.number(PropertyInt::ElementalDamageBonus) {
            self.add(FactTopic::Weapon, "Elemental damage", bonus).summarised("+", " elemental");
        }
        self.add_bonus("Damage bonus", profile.map(|weapon| weapon.modifier), self.weapon_mark(DAMAGE_MOD));
        self.add_bonus("Attack bonus", profile.map(|weapon| weapon.offense), self.weapon_mark(ATTACK));
        let family = self.named(PropertyInt::WeaponType).map(|family: WeaponType| spaced(family).to_lowercase());
        if weapon.skill == Skill::None {
            self.add_if(FactTopic::Weapon, "Kind", family);
        } else {
            self.add(FactTopic::Weapon, "Skill", self.state.tables.skill_name(weapon.skill)).remark = family;
        }
        if weapon.skill != Skill::None || weapon.speed > 0 {
            let mark = self.weapon_mark(SPEED);
            self.add(FactTopic::Weapon, "Speed", weapon.speed)
                .remarked(pace(weapon.speed))
                .marked(mark)
                .less_is_better();
        }
        // ACE sends 1 for a weapon that throws nothing.
        if weapon.max_velocity > 1.0 {
            const GRAVITY: f64 = 9.8;
            const LONGEST_SHOT: f64 = 85.0 * 0.9144;
            let range = (weapon.max_velocity.powi(2) / GRAVITY).min(LONGEST_SHOT);
            self.add(FactTopic::Weapon, "Range", format!("{range:.0} m"));
        }
        let attacks: AttackType = self.named(PropertyInt::AttackType).unwrap_or_default();
        let styles = [
            (AttackType::UNARMED, "punch"),
            (AttackType::THRUSTS, "thrust"),
            (AttackType::SLASHES, "slash"),
            (AttackType::DOUBLE_STRIKE, "strikes twice"),
            (AttackType::TRIPLE_STRIKE, "strikes three times"),
        ];
        let styles = styles.into_iter().filter_map(|(style, words)| attacks.intersects(style).then_some(words));
        self.add_if(FactTopic::Weapon, "Attacks", listed(styles));
        let ammunition = self.weenie.and_then(WeenieDescription::ammunition);
        let ammunition =
            ammunition.or(self.appraisal.hook_profile.map(|hook| hook.ammunition_type).filter(|kind| !kind.is_empty()));
        self.add_if(FactTopic::Weapon, "Ammunition", ammunition.map(|kind| spaced(kind.name()).to_lowercase()));
    }

    fn add_bonuses(&mut self) {
        let appraisal = self.appraisal;
        let resistance_mark = |bit| Mark::of(appraisal.resistance_highlights, bit);
        self.add_bonus("Melee defence", appraisal.float(PropertyFloat::WeaponDefense), self.weapon_mark(MELEE_DEFENSE));
        self.add_bonus("Missile defence", appraisal.float(PropertyFloat::WeaponMissileDefense), None);
        self.add_bonus("Magic defence", appraisal.float(PropertyFloat::WeaponMagicDefense), None);
        let conversion = appraisal.float(PropertyFloat::ManaConversionMod).map(|share| 1.0 + share);
        self.add_bonus("Mana conversion", conversion, resistance_mark(MANA_CONVERSION));
        let elemental = appraisal.float(PropertyFloat::ElementalDamageMod);
        self.add_bonus("Spell damage", elemental, resistance_mark(ELEMENTAL_DAMAGE));
        // Against players, half of it counts.
        if let Some(factor) = elemental.filter(|factor| *factor > 1.0) {
            let mark = resistance_mark(ELEMENTAL_DAMAGE);
            self.add(FactTopic::Weapon, "Spell damage to players", FactValue::Bonus((1.0 + factor) / 2.0)).marked(mark);
        }
    }

    fn add_armor(&mut self) {
        let highlights = self.appraisal.armor_highlights;
        let level = self.appraisal.int(PropertyInt::ArmorLevel);
        if let Some(level) = level {
            let fact = self.add(FactTopic::Armor, "Armour level", level).marked(Mark::of(highlights, ARMOR_LEVEL));
            if level != 0 {
                fact.summarised("Armour ", "");
            }
        }
        let coverage = self.weenie.and_then(|weenie| weenie.priority).unwrap_or_default();
        let covered = BODY_PARTS.into_iter().filter_map(|(part, mask)| coverage.intersects(mask).then_some(part));
        self.add_if(FactTopic::Armor, "Covers", listed(covered));
        let Some(armor) = self.appraisal.armor_profile else { return };
        let protections = [
            ("Slashing", armor.slashing),
            ("Piercing", armor.piercing),
            ("Bludgeoning", armor.bludgeoning),
            ("Cold", armor.cold),
            ("Fire", armor.fire),
            ("Acid", armor.acid),
            ("Lightning", armor.lightning),
            ("Nether", armor.nether),
        ];
        for ((name, factor), place) in protections.into_iter().zip(1..) {
            let fact = self
                .add(FactTopic::Armor, name, FactValue::Factor(factor))
                .marked(Mark::of(highlights, ARMOR_LEVEL << place));
            fact.remark = level.filter(|level| *level != 0).map(|level| format!("{:.0}", level as f32 * factor));
        }
    }

    fn add_special_properties(&mut self) {
        use PropertyInt::{ImbuedEffect, ImbuedEffect2, ImbuedEffect3, ImbuedEffect4, ImbuedEffect5};
        let imbues = [ImbuedEffect, ImbuedEffect2, ImbuedEffect3, ImbuedEffect4, ImbuedEffect5];
        let imbues: ImbuedEffectType =
            imbues.into_iter().filter_map(|key| self.named::<ImbuedEffectType>(key)).collect();
        if let Some(imbues) = listed(imbues.iter().map(imbue_name)) {
            self.add(FactTopic::Special, "Imbued", imbues).summarised("", "");
        }
        if let Some(foe) = self.named::<CreatureType>(PropertyInt::SlayerCreatureType) {
            self.add(FactTopic::Special, "Slayer", spaced(foe)).summarised("", " slayer");
        }
        if let Some(set) = self.named(PropertyInt::EquipmentSetId) {
            self.add(FactTopic::Special, "Set", equipment_set(set)).summarised("", " set");
        }
        let float = |key| self.appraisal.float(key).filter(|value| *value != 0.0);
        let element = self.named(PropertyInt::ResistanceModifierType).map(damage_kinds);
        let effects = [
            ("Biting strike", float(PropertyFloat::CriticalFrequency).map(|chance| percent(chance) + " critical hits")),
            (
                "Crushing blow",
                float(PropertyFloat::CriticalMultiplier).map(|factor| format!("× {factor:.2} critical damage")),
            ),
            ("Armour cleaving", float(PropertyFloat::IgnoreArmor).map(|_| "yes".into())),
            ("Resistance cleaving", element),
            ("Cleaving strength", float(PropertyFloat::ResistanceModifier).map(percent)),
            ("Magic absorbing", float(PropertyFloat::AbsorbMagicDamage).map(|_| "yes".into())),
            ("Cleaves", self.number(PropertyInt::Cleaving).map(|foes| format!("{foes} foes"))),
            ("When struck", self.number(PropertyInt::CloakWeaveProc).map(|kind| cloak_effect(kind).into())),
        ];
        for (name, effect) in effects {
            self.add_if(FactTopic::Special, name, effect);
        }
    }
}

fn cloak_effect(weave: i32) -> &'static str {
    const REDUCES_DAMAGE: i32 = 2;
    if weave == REDUCES_DAMAGE { "may absorb damage" } else { "may cast its spell" }
}
