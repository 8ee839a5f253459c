//! An appraisal, put into words.

use super::{ATTRIBUTES, GameTables};
use crate::net::messages::*;

#[derive(Debug, Clone, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Examination {
    /// Each is a name and its figure.
    pub facts: Vec<(String, String)>,
    pub spells: Vec<String>,
    /// Descriptions, and how to use it.
    pub notes: Vec<String>,
    pub inscription: Option<String>,
}

const NUMBERS: [(PropertyInt, &str); 9] = [
    (PropertyInt::Level, "Level"),
    (PropertyInt::Value, "Value"),
    (PropertyInt::EncumbranceVal, "Burden"),
    (PropertyInt::ArmorLevel, "Armour level"),
    (PropertyInt::ItemWorkmanship, "Workmanship"),
    (PropertyInt::Structure, "Uses left"),
    (PropertyInt::ItemSpellcraft, "Spellcraft"),
    (PropertyInt::ItemDifficulty, "Arcane lore"),
    (PropertyInt::NumDeaths, "Deaths"),
];

fn bonus(factor: f64) -> String {
    format!("{:+.0}%", (factor - 1.0) * 100.0)
}

impl Examination {
    pub fn of(appraisal: &Appraisal, tables: &GameTables) -> Self {
        let int = |key| appraisal.int_properties.as_ref()?.get(key).copied();
        let float = |key| appraisal.float_properties.as_ref()?.get(key).copied();
        let text = |key| appraisal.string_properties.as_ref()?.get(key).cloned().filter(|it| !it.is_empty());
        let mut facts = Vec::new();
        let mut add = |name: &str, figure: Option<String>| facts.extend(figure.map(|it| (name.to_owned(), it)));

        add("Title", text(PropertyString::Template));
        NUMBERS.iter().for_each(|(key, name)| add(name, int(*key).map(|it| it.to_string())));
        add(
            "Mana",
            int(PropertyInt::ItemCurMana)
                .zip(int(PropertyInt::ItemMaxMana))
                .map(|(now, most)| format!("{now} / {most}")),
        );
        if let Some(weapon) = &appraisal.weapon_profile {
            let kinds: Vec<String> = weapon.damage_type.iter_names().map(|(name, _)| name.to_lowercase()).collect();
            let least = f64::from(weapon.damage) * (1.0 - weapon.variance);
            add(
                "Damage",
                (weapon.damage > 0).then(|| format!("{least:.0} to {} {}", weapon.damage, kinds.join(" or "))),
            );
            add("Damage bonus", (weapon.modifier > 1.0).then(|| bonus(weapon.modifier)));
            add("Attack bonus", (weapon.offense > 1.0).then(|| bonus(weapon.offense)));
            add("Skill", tables.skill(weapon.skill).map(|it| it.name.clone()));
            add("Speed", Some(weapon.speed.to_string()));
        }
        add("Melee defence", float(PropertyFloat::WeaponDefense).filter(|it| *it > 1.0).map(bonus));
        add("Mana conversion", float(PropertyFloat::ManaConversionMod).map(|it| bonus(1.0 + it)));
        if let Some(armour) = &appraisal.armor_profile {
            let ArmorProfile { slashing, piercing, bludgeoning, cold, fire, acid, lightning, nether } = *armour;
            let names = ["Slashing", "Piercing", "Bludgeoning", "Cold", "Fire", "Acid", "Lightning", "Nether"];
            let factors = [slashing, piercing, bludgeoning, cold, fire, acid, lightning, nether];
            names.iter().zip(factors).for_each(|(name, factor)| add(name, Some(format!("× {factor:.1}"))));
        }
        let needed = int(PropertyInt::WieldRequirements).zip(int(PropertyInt::WieldDifficulty));
        let skill = || tables.skill_name(int(PropertyInt::WieldSkillType).unwrap_or(0).cast_unsigned().into());
        add(
            "Needs",
            needed.and_then(|(kind, least)| match kind {
                1 | 2 => Some(format!("{} {least}", skill())),
                7 => Some(format!("level {least}")),
                _ => None,
            }),
        );
        for (key, name) in [(PropertyInt::Attuned, "Attuned"), (PropertyInt::Bonded, "Bonded")] {
            add(name, int(key).filter(|it| *it > 0).map(|_| "yes".into()));
        }
        if let Some(creature) = &appraisal.creature_profile {
            add("Health", Some(format!("{} / {}", creature.health, creature.health_max)));
            if let Some(it) = &creature.attributes {
                add("Stamina", Some(format!("{} / {}", it.stamina, it.stamina_max)));
                add("Mana", Some(format!("{} / {}", it.mana, it.mana_max)));
                let points = [it.strength, it.endurance, it.coordination, it.quickness, it.focus, it.willpower];
                ATTRIBUTES.iter().zip(points).for_each(|((_, name), points)| add(name, Some(points.to_string())));
            }
        }

        let failure = (!appraisal.success).then(|| "You could not make it out.".into());
        let description = text(PropertyString::LongDesc).or_else(|| text(PropertyString::ShortDesc));
        Self {
            facts,
            spells: appraisal.spell_book.iter().flatten().map(|it| tables.spell_name(it.id)).collect(),
            notes: [failure, description, text(PropertyString::Use)].into_iter().flatten().collect(),
            inscription: text(PropertyString::Inscription),
        }
    }
}
