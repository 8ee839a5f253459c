//! Makes loot as ACE's highest tiers do: a plain class is given a material, a workmanship, figures, spells and demands.

use super::weenie::Weenie;
use crate::dat::records::{ItemType, MagicSchool, Skill, SpellFlags};
use crate::net::messages::*;
use crate::sandbox::content::{SpellDefinition, SpellEffect, Tint};
use rand::{RngExt, rngs::Xoshiro256PlusPlus as Random};

pub(super) const ARMOR_MODS: [PropertyFloat; 8] = [
    PropertyFloat::ArmorModVsSlash,
    PropertyFloat::ArmorModVsPierce,
    PropertyFloat::ArmorModVsBludgeon,
    PropertyFloat::ArmorModVsCold,
    PropertyFloat::ArmorModVsFire,
    PropertyFloat::ArmorModVsAcid,
    PropertyFloat::ArmorModVsNether,
    PropertyFloat::ArmorModVsElectric,
];

const ELEMENTS: [(DamageType, &str, UiEffects); 4] = [
    (DamageType::FIRE, "Flaming", UiEffects::FIRE),
    (DamageType::COLD, "Frost", UiEffects::FROST),
    (DamageType::ACID, "Acid", UiEffects::ACID),
    (DamageType::ELECTRIC, "Lightning", UiEffects::LIGHTNING),
];

pub(super) fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

/// One of the materials that follow a group in their list.
fn material_of(random: &mut Random, group: MaterialType) -> MaterialType {
    use MaterialType::*;
    let last = match group {
        Cloth => Wool,
        Gem => Zircon,
        Leather => ReedSharkHide,
        Metal => Steel,
        Stone => Serpentine,
        _ => Teak,
    };
    random.random_range(u32::from(group) + 1..=u32::from(last)).into()
}

pub(super) fn tint_of(material: MaterialType) -> Tint {
    use MaterialType::*;
    match material {
        Ruby | RedGarnet | RedJade | Bloodstone | Carnelian | FireOpal | RoseQuartz | Velvet | Mahogany => Tint::Red,
        Gold | Brass | Amber | Citrine | Sunstone | YellowGarnet | YellowTopaz | ImperialTopaz | Pine => Tint::Gold,
        Pyreal | Emerald | GreenGarnet | GreenJade | Malachite | Peridot | Serpentine | GromnieHide => Tint::Green,
        Sapphire | Aquamarine | Azurite | LapisLazuli | Turquoise | Zircon | Silk => Tint::Blue,
        Amethyst | LavenderJade | Tourmaline | Satin => Tint::Purple,
        Steel | Silver | Granite | Hematite | SmokeyQuartz => Tint::Steel,
        Bronze | Copper | Oak | Teak | Leather | ArmoredilloHide | ReedSharkHide | TigerEye | Agate => Tint::Brown,
        Iron | Ebony | Jet | Onyx | Obsidian | BlackGarnet | BlackOpal => Tint::Dark,
        _ => Tint::Pale,
    }
}

/// A factor of 1 and from `least` to `most` hundredths.
fn bonus(random: &mut Random, least: u32, most: u32) -> f64 {
    1.0 + f64::from(random.random_range(least..=most)) / 100.0
}

/// A piece of loot of any class.
pub(super) fn generate(random: &mut Random) -> Weenie {
    let classes: Vec<&Weenie> = Weenie::all().filter(|weenie| weenie.treasure_icon.is_some()).collect();
    let class = pick(random, &classes);
    let is_magical = random.random_bool(0.75);
    mutate(random, class, is_magical)
}

pub(super) fn mutate(random: &mut Random, class: &Weenie, is_magical: bool) -> Weenie {
    let material = material_of(random, class.number(PropertyInt::MaterialType).into());
    let workmanship: u32 = random.random_range(4..=10);
    let mut item =
        class.clone().int(PropertyInt::MaterialType, material).int(PropertyInt::ItemWorkmanship, workmanship);
    if let Some(icon) = class.treasure_icon {
        item = item.data(PropertyDataId::Icon, icon.tinted(tint_of(material)).0);
    }
    item = match class.properties.weenie_type {
        WeenieType::MeleeWeapon | WeenieType::MissileLauncher | WeenieType::Caster => mutate_weapon(random, item),
        WeenieType::Clothing => mutate_armor(random, item),
        WeenieType::Gem => item.string(PropertyString::Name, &material.words().unwrap_or_default()),
        _ => add_rating(random, item, &[PropertyInt::GearHealingBoost, PropertyInt::GearMaxHealth]),
    };
    let name = item.name().to_owned();
    item = item.string(PropertyString::LongDesc, &name);
    if is_magical && item.slot().is_some() {
        item = add_spells(random, item);
    }
    if !item.is(WeenieType::Gem) && random.random_bool(0.6) {
        let gem = material_of(random, MaterialType::Gem);
        item = item.int(PropertyInt::GemType, gem).int(PropertyInt::GemCount, random.random_range(1..=6u32));
    }
    let value = workmanship * random.random_range(150..900) + 1500 * item.spell_book.len() as u32;
    let burden = class.number(PropertyInt::EncumbranceVal) * (110 - 4 * workmanship) / 100;
    item.ints([(PropertyInt::Value, value), (PropertyInt::EncumbranceVal, burden)])
}

/// The better a weapon is, the more skill it asks for.
fn mutate_weapon(random: &mut Random, mut item: Weenie) -> Weenie {
    let grade: u32 = random.random_range(0..5);
    let mut skill = Skill::from(item.number(PropertyInt::WeaponSkill));
    let mut difficulty = [325, 350, 370, 400, 420][grade as usize];
    let is_elemental = item.is(WeenieType::Caster) || random.random_bool(0.5);
    match item.properties.weenie_type {
        WeenieType::Caster => {
            skill = Skill::WarMagic;
            difficulty -= 45;
            item = item.float(PropertyFloat::ElementalDamageMod, bonus(random, 6 + 2 * grade, 9 + 2 * grade));
            item = item.float(PropertyFloat::ManaConversionMod, bonus(random, 4, 10) - 1.0);
        }
        WeenieType::MissileLauncher => {
            difficulty -= 40;
            let modifier = item.fraction(PropertyFloat::DamageMod, 1.0) + bonus(random, 0, 30) - 1.0;
            item = item.float(PropertyFloat::DamageMod, modifier);
            if is_elemental {
                item = item.int(PropertyInt::ElementalDamageBonus, 4 * grade + random.random_range(1..=5));
            }
        }
        _ => {
            let damage = item.number(PropertyInt::Damage) * (100 + 10 * grade + random.random_range(0..12)) / 100;
            item = item.int(PropertyInt::Damage, damage).float(PropertyFloat::WeaponOffense, bonus(random, 6, 20));
        }
    }
    if is_elemental {
        let (harm, word, effects) = pick(random, &ELEMENTS);
        let name = format!("{word} {}", item.name());
        item = item
            .int(PropertyInt::DamageType, harm)
            .int(PropertyInt::UiEffects, effects)
            .string(PropertyString::Name, &name);
    }
    if random.random_bool(0.3) {
        let key = pick(random, &[PropertyFloat::WeaponMissileDefense, PropertyFloat::WeaponMagicDefense]);
        item = item.float(key, 1.0 + 0.005 * f64::from(random.random_range(1..=8u8)));
    }
    item.float(PropertyFloat::WeaponDefense, bonus(random, 6, 20))
        .int(PropertyInt::WieldRequirements, WieldRequirement::RawSkill)
        .int(PropertyInt::WieldSkillType, skill)
        .ints([(PropertyInt::WieldDifficulty, difficulty)])
}

fn mutate_armor(random: &mut Random, mut item: Weenie) -> Weenie {
    for key in ARMOR_MODS {
        item = item.float(key, f64::from(random.random_range(4..=14u8)) / 10.0);
    }
    if item.slot() == Some(EquipMask::CLOAK) {
        const FIRST_LEVEL_COSTS: i64 = 1_000_000_000;
        let most: u32 = random.random_range(2..=5);
        return needing_level(item, 30 * most)
            .int(
                PropertyInt::EquipmentSetId,
                pick(random, &[EquipmentSet::CloakMeleeDefense, EquipmentSet::CloakWarMagic]),
            )
            .int(PropertyInt::ItemMaxLevel, most)
            .int(PropertyInt::ItemXpStyle, ItemXpStyle::ScalesWithLevel)
            .int64(PropertyInt64::ItemBaseXp, FIRST_LEVEL_COSTS)
            .int64(PropertyInt64::ItemTotalXp, random.random_range(0..3 * FIRST_LEVEL_COSTS));
    }
    let level = item.number(PropertyInt::ArmorLevel);
    if level == 0 {
        return add_rating(random, item, &[PropertyInt::GearDamage, PropertyInt::GearDamageResist]);
    }
    item = item.int(PropertyInt::ArmorLevel, level + random.random_range(60..=160));
    if random.random_bool(0.35) {
        let set = random.random_range(u32::from(EquipmentSet::Soldiers)..=u32::from(EquipmentSet::Lightningproof));
        item = needing_level(item, 150).int(PropertyInt::EquipmentSetId, set);
    }
    add_rating(random, item, &[PropertyInt::GearCritDamage, PropertyInt::GearCritDamageResist])
}

fn needing_level(item: Weenie, level: u32) -> Weenie {
    item.int(PropertyInt::WieldRequirements, WieldRequirement::Level).int(PropertyInt::WieldDifficulty, level)
}

fn add_rating(random: &mut Random, item: Weenie, ratings: &[PropertyInt]) -> Weenie {
    if item.slot().is_none() || random.random_bool(0.6) {
        return item;
    }
    needing_level(item, 180).int(pick(random, ratings), random.random_range(1..=3u32))
}

/// Armour has its own kind of spell, a weapon has auras, and anything may help who wears it.
fn suits(item: &Weenie, spell: &SpellDefinition) -> bool {
    let is_weapon = item.item_type().intersects(ItemType::WEAPON_OR_CASTER);
    match spell.effect {
        SpellEffect::ItemEnchantment(_) => item.item_type() == ItemType::ARMOR,
        SpellEffect::Enchantment(_) if spell.record.school == MagicSchool::ItemEnchantment => is_weapon,
        SpellEffect::Enchantment(_) => true,
        _ => false,
    }
}

fn add_spells(random: &mut Random, mut item: Weenie) -> Weenie {
    let is_buff = |spell: &&SpellDefinition| spell.has(SpellFlags::BENEFICIAL) && suits(&item, spell);
    let (spells, cantrips): (Vec<_>, Vec<_>) =
        SpellDefinition::all().filter(is_buff).partition(|spell| spell.is_learnable);
    let is_strong = |spell: &&SpellDefinition| {
        spell.level >= 6
            && (spell.has(SpellFlags::SELF_TARGETED) || matches!(spell.effect, SpellEffect::ItemEnchantment(_)))
    };
    let spells: Vec<_> = spells.into_iter().filter(is_strong).collect();
    let of_items: Vec<_> =
        spells.iter().copied().filter(|spell| spell.record.school == MagicSchool::ItemEnchantment).collect();
    let mut chosen = vec![pick(random, &spells)];
    for _ in 0..random.random_range(1..=3) {
        chosen.push(pick(random, if of_items.is_empty() { &spells } else { &of_items }));
    }
    for _ in 0..pick(random, &[0, 0, 1, 1, 2, 3]) {
        chosen.push(pick(random, &cantrips));
    }
    let family = chosen[0].record.name.rsplit_once(' ').map_or("", |(family, _)| family.trim_end_matches(" Self"));
    let description = format!("{} of {family}", item.name());
    chosen.sort_by_key(|spell| (!spell.is_learnable, spell.record.category));
    chosen.dedup_by_key(|spell| spell.record.category);
    item.spell_book = chosen.iter().map(|spell| spell.id()).collect();

    let spellcraft =
        chosen.iter().map(|spell| spell.record.power).max().unwrap_or(0) * random.random_range(90..=110) / 100;
    let mana = random.random_range(900..2400);
    let mut lore = spellcraft;
    if random.random_bool(0.4) {
        let weapon_skill = item.properties.int(PropertyInt::WeaponSkill).map(i32::cast_unsigned);
        item = item.data(PropertyDataId::ItemSkillLimit, weapon_skill.unwrap_or(Skill::MeleeDefense.into()));
        item = item.int(PropertyInt::ItemSkillLevelLimit, spellcraft + 20);
        lore /= 2;
    }
    let effects = UiEffects::from(item.number(PropertyInt::UiEffects)) | UiEffects::MAGICAL;
    item.ints([(PropertyInt::ItemCurMana, mana), (PropertyInt::ItemMaxMana, mana)])
        .ints([(PropertyInt::ItemSpellcraft, spellcraft), (PropertyInt::ItemDifficulty, lore)])
        .int(PropertyInt::UiEffects, effects)
        .float(PropertyFloat::ManaRate, -1.0 / f64::from(random.random_range(15..=20u8)))
        .string(PropertyString::LongDesc, &description)
}
