//! An appraisal, put into words.

use super::{ATTRIBUTES, GameTables};
use crate::net::messages::*;

/// What the player reads on examining an object.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Examination {
    /// Each is a name and its figure.
    pub facts: Vec<(String, String)>,
    /// The names of the spells that it holds, and then of those that have been cast on it, which are marked.
    pub spells: Vec<String>,
    /// Descriptions, and how to use it.
    pub notes: Vec<String>,
    /// What someone has written on it.
    pub inscription: Option<String>,
}

fn bonus(factor: f64) -> String {
    format!("{:+.0}%", (factor - 1.0) * 100.0)
}

fn text(appraisal: &Appraisal, key: PropertyString) -> Option<String> {
    appraisal.string(key).filter(|text| !text.is_empty()).map(String::from)
}

impl Examination {
    /// `tables` gives the names of skills and spells.
    pub fn of(appraisal: &Appraisal, tables: &GameTables) -> Self {
        let failure = (!appraisal.success).then(|| "You could not make it out.".into());
        let description =
            text(appraisal, PropertyString::LongDesc).or_else(|| text(appraisal, PropertyString::ShortDesc));
        let own = appraisal.spell_ids().map(|spell| tables.spell_name(spell));
        let cast = appraisal.enchantment_ids().map(|spell| tables.spell_name(spell) + " (cast on it)");
        let mut examination = Self {
            facts: Vec::new(),
            spells: own.chain(cast).collect(),
            notes: [failure, description, text(appraisal, PropertyString::Use)].into_iter().flatten().collect(),
            inscription: text(appraisal, PropertyString::Inscription),
        };
        examination.add_basics(appraisal);
        examination.add_weapon(appraisal, tables);
        if let Some(armor) = &appraisal.armor_profile {
            examination.add_armor(armor);
        }
        examination.add_restrictions(appraisal, tables);
        if let Some(creature) = &appraisal.creature_profile {
            examination.add_creature(creature);
        }
        examination
    }

    fn add(&mut self, name: &str, value: Option<impl ToString>) {
        self.facts.extend(value.map(|value| (name.to_owned(), value.to_string())));
    }

    fn add_share(&mut self, name: &str, left: impl std::fmt::Display, most: impl std::fmt::Display) {
        self.add(name, Some(format!("{left} / {most}")));
    }

    fn add_basics(&mut self, appraisal: &Appraisal) {
        let material =
            appraisal.int(PropertyInt::MaterialType).map(|number| MaterialType::from(number.cast_unsigned()));
        let is_bag = appraisal.int(PropertyInt::NumItemsInMaterial).is_some();
        let decimals = if is_bag { 2 } else { 0 };
        self.add("Title", text(appraisal, PropertyString::Template));
        self.add("Level", appraisal.int(PropertyInt::Level));
        self.add("Value", appraisal.int(PropertyInt::Value));
        self.add("Burden", appraisal.int(PropertyInt::EncumbranceVal));
        self.add("Armour level", appraisal.int(PropertyInt::ArmorLevel));
        self.add("Material", material.and_then(MaterialType::words));
        self.add("Workmanship", appraisal.workmanship().map(|average| format!("{average:.decimals$}")));
        self.add("Uses left", appraisal.int(PropertyInt::Structure));
        self.add("Spellcraft", appraisal.int(PropertyInt::ItemSpellcraft));
        self.add("Arcane lore", appraisal.int(PropertyInt::ItemDifficulty));
        self.add("Deaths", appraisal.int(PropertyInt::NumDeaths));
        if let Some((left, most)) = appraisal.int(PropertyInt::ItemCurMana).zip(appraisal.int(PropertyInt::ItemMaxMana))
        {
            self.add_share("Mana", left, most);
        }
    }

    fn add_weapon(&mut self, appraisal: &Appraisal, tables: &GameTables) {
        if let Some(weapon) = &appraisal.weapon_profile {
            let kinds = weapon.damage_type.iter().map(|kind| kind.name().to_lowercase());
            let kinds = kinds.collect::<Vec<_>>().join(" or ");
            let least = f64::from(weapon.damage) * (1.0 - weapon.variance);
            self.add("Damage", (weapon.damage > 0).then(|| format!("{least:.0} to {} {kinds}", weapon.damage)));
            self.add("Damage bonus", (weapon.modifier > 1.0).then(|| bonus(weapon.modifier)));
            self.add("Attack bonus", (weapon.offense > 1.0).then(|| bonus(weapon.offense)));
            self.add("Skill", tables.skill(weapon.skill).map(|skill| &skill.name));
            self.add("Speed", Some(weapon.speed));
        }
        let defence = appraisal.float(PropertyFloat::WeaponDefense);
        self.add("Melee defence", defence.filter(|factor| *factor > 1.0).map(bonus));
        self.add("Mana conversion", appraisal.float(PropertyFloat::ManaConversionMod).map(|share| bonus(1.0 + share)));
    }

    fn add_armor(&mut self, armor: &ArmorProfile) {
        for (name, factor) in [
            ("Slashing", armor.slashing),
            ("Piercing", armor.piercing),
            ("Bludgeoning", armor.bludgeoning),
            ("Cold", armor.cold),
            ("Fire", armor.fire),
            ("Acid", armor.acid),
            ("Lightning", armor.lightning),
            ("Nether", armor.nether),
        ] {
            self.add(name, Some(format!("× {factor:.1}")));
        }
    }

    fn add_restrictions(&mut self, appraisal: &Appraisal, tables: &GameTables) {
        let number = |key| appraisal.int(key).unwrap_or(0);
        let least = appraisal.int(PropertyInt::WieldDifficulty);
        let subject = match WieldRequirement::from(number(PropertyInt::WieldRequirements).cast_unsigned()) {
            WieldRequirement::Skill | WieldRequirement::RawSkill => {
                Some(tables.skill_name(number(PropertyInt::WieldSkillType).cast_unsigned().into()))
            }
            WieldRequirement::Level => Some("level".into()),
            _ => None,
        };
        let attuned = AttunedStatus::from(number(PropertyInt::Attuned).cast_unsigned());
        let bonded = BondedStatus::from(number(PropertyInt::Bonded));
        self.add("Needs", subject.zip(least).map(|(subject, least)| format!("{subject} {least}")));
        self.add("Attuned", matches!(attuned, AttunedStatus::Attuned | AttunedStatus::Sticky).then_some("yes"));
        self.add("Bonded", matches!(bonded, BondedStatus::Bonded | BondedStatus::Sticky).then_some("yes"));
    }

    fn add_creature(&mut self, creature: &CreatureProfile) {
        self.add_share("Health", creature.health, creature.health_max);
        let Some(all) = &creature.attributes else { return };
        self.add_share("Stamina", all.stamina, all.stamina_max);
        self.add_share("Mana", all.mana, all.mana_max);
        let points = [all.strength, all.endurance, all.coordination, all.quickness, all.focus, all.willpower];
        for ((_, name), points) in ATTRIBUTES.iter().zip(points) {
            self.add(name, Some(points));
        }
    }
}
