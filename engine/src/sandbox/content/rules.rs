//! The tables of spells, their components, skills and experience.

use super::catalog::Catalog;
use super::icons::{Icon, Tint};
use crate::dat::DataId;
use crate::dat::records::*;
use crate::game::GameTables;

/// Retail's key for each level's scarab, with its name, its weenie class here, and its colour.
pub(in crate::sandbox) const SCARABS: [(u32, &str, u32, Tint); 8] = [
    (1, "Lead Scarab", 115, Tint::Pale),
    (2, "Iron Scarab", 502, Tint::Dark),
    (3, "Copper Scarab", 503, Tint::Brown),
    (4, "Silver Scarab", 504, Tint::Steel),
    (5, "Gold Scarab", 505, Tint::Gold),
    (6, "Pyreal Scarab", 506, Tint::Green),
    (112, "Platinum Scarab", 507, Tint::Purple),
    (193, "Mana Scarab", 508, Tint::Blue),
];
pub(in crate::sandbox) const PRISMATIC_TAPER: u32 = 188;
const PRISMATIC_TAPER_CLASS: u32 = 116;
/// The herb, powder, potion and talisman of every long formula, which those with a focus or an infusion do not need.
pub(super) const HYSSOP_TO_TALISMAN: [u32; 4] = [7, 25, 37, 49];

pub(super) fn add(catalog: &mut Catalog) {
    add_components(catalog);
    add_skills(catalog);
    let steps = |top: u32, first: u32| (0..=top).map(|rank| first * rank * (rank + 9) / 10).collect::<Vec<_>>();
    catalog.put(ExperienceTable::ID, |id| ExperienceTable {
        id,
        attributes: steps(190, 110),
        vitals: steps(196, 70),
        trained_skills: steps(208, 50),
        specialized_skills: steps(226, 20),
        levels: (0..=275).map(|level: u64| 500 * level * level.saturating_sub(1)).collect(),
        skill_credits: (0..=275).map(|level| u32::from(level > 1)).collect(),
    });
}

fn add_components(catalog: &mut Catalog) {
    let component = |name: &str, icon, r#type, cdm| SpellComponent {
        name: name.into(),
        icon,
        r#type,
        cdm,
        ..SpellComponent::default()
    };
    let scarabs = SCARABS
        .map(|(key, name, _, tint)| (key, component(name, Icon::Scarab.tinted(tint), ComponentType::Scarab, 0.5)));
    let [herb, powder, potion, talisman] = HYSSOP_TO_TALISMAN;
    let others = [
        (herb, "Hyssop", Icon::Apple, ComponentType::Herb),
        (powder, "Powdered Agate", Icon::Ruby, ComponentType::Powder),
        (potion, "Brimstone", Icon::Bolt, ComponentType::Potion),
        (talisman, "Poplar Talisman", Icon::Wand, ComponentType::Talisman),
        (PRISMATIC_TAPER, "Prismatic Taper", Icon::Taper, ComponentType::Taper),
    ];
    let others = others.map(|(key, name, icon, r#type)| (key, component(name, icon.id(), r#type, 1.0)));
    let components = scarabs.into_iter().chain(others).collect();
    catalog.put(SpellComponentTable::ID, |id| SpellComponentTable { id, components });

    let client_enum_to_id = component_classes().map(|(key, class)| (key, DataId(class))).collect();
    catalog.put(GameTables::COMPONENT_CLASSES, |id| {
        DualEnumIDMap(EnumIDMap { id, client_enum_to_id, ..EnumIDMap::default() })
    });
}

/// The key of each component that can be had here, with its weenie class.
pub(in crate::sandbox) fn component_classes() -> impl Iterator<Item = (u32, u32)> {
    SCARABS.map(|(key, _, class, _)| (key, class)).into_iter().chain([(PRISMATIC_TAPER, PRISMATIC_TAPER_CLASS)])
}

/// A skill with its name, its icon, what it costs to train and to specialise, and what it follows from.
type SkillRow = (Skill, &'static str, Icon, [i32; 2], (PropertyAttribute, PropertyAttribute, i32));

/// The character that an account starts with has so many of the first skills.
const STARTER_SKILLS: usize = 11;

#[rustfmt::skip]
const SKILLS: [SkillRow; 38] = {
    use PropertyAttribute::*;
    [
        (Skill::HeavyWeapons, "Heavy Weapons", Icon::LongSword, [6, 12], (Strength, Coordination, 3)),
        (Skill::MissileWeapons, "Missile Weapons", Icon::Bow, [6, 12], (Coordination, Undef, 2)),
        (Skill::MeleeDefense, "Melee Defense", Icon::Helm, [10, 20], (Quickness, Coordination, 3)),
        (Skill::WarMagic, "War Magic", Icon::Bolt, [16, 28], (Focus, Willpower, 4)),
        (Skill::LifeMagic, "Life Magic", Icon::Heal, [12, 20], (Focus, Willpower, 4)),
        (Skill::CreatureEnchantment, "Creature Enchantment", Icon::Strength, [8, 16], (Focus, Willpower, 4)),
        (Skill::Healing, "Healing", Icon::Kit, [6, 10], (Focus, Coordination, 3)),
        (Skill::Cooking, "Cooking", Icon::Apple, [4, 8], (Focus, Coordination, 3)),
        (Skill::Salvaging, "Salvaging", Icon::Ust, [0, 999], (Undef, Undef, 1)),
        (Skill::Run, "Run", Icon::Person, [0, 4], (Quickness, Undef, 1)),
        (Skill::Jump, "Jump", Icon::Gift, [0, 4], (Strength, Coordination, 2)),
        (Skill::LightWeapons, "Light Weapons", Icon::Axe, [4, 8], (Strength, Coordination, 3)),
        (Skill::FinesseWeapons, "Finesse Weapons", Icon::Dagger, [4, 8], (Quickness, Coordination, 3)),
        (Skill::TwoHandedCombat, "Two Handed Combat", Icon::Spear, [8, 16], (Strength, Coordination, 3)),
        (Skill::DualWield, "Dual Wield", Icon::Sword, [2, 4], (Coordination, Coordination, 3)),
        (Skill::Recklessness, "Recklessness", Icon::Mace, [4, 6], (Strength, Quickness, 3)),
        (Skill::SneakAttack, "Sneak Attack", Icon::Cloak, [4, 6], (Coordination, Quickness, 3)),
        (Skill::DirtyFighting, "Dirty Fighting", Icon::Boots, [2, 4], (Strength, Coordination, 3)),
        (Skill::Shield, "Shield", Icon::Ward, [2, 4], (Strength, Coordination, 2)),
        (Skill::MissileDefense, "Missile Defense", Icon::Arrow, [6, 10], (Quickness, Coordination, 5)),
        (Skill::MagicDefense, "Magic Defense", Icon::Ward, [2, 12], (Focus, Willpower, 7)),
        (Skill::ItemEnchantment, "Item Enchantment", Icon::Breastplate, [8, 16], (Focus, Willpower, 4)),
        (Skill::VoidMagic, "Void Magic", Icon::Orb, [16, 28], (Focus, Willpower, 4)),
        (Skill::ManaConversion, "Mana Conversion", Icon::Stone, [6, 12], (Focus, Willpower, 6)),
        (Skill::ArcaneLore, "Arcane Lore", Icon::Book, [2, 4], (Focus, Undef, 3)),
        (Skill::Summoning, "Summoning", Icon::Beast, [8, 12], (Endurance, Willpower, 3)),
        (Skill::WeaponTinkering, "Weapon Tinkering", Icon::Ust, [4, 999], (Focus, Strength, 2)),
        (Skill::ArmorTinkering, "Armor Tinkering", Icon::Ust, [4, 999], (Focus, Endurance, 2)),
        (Skill::ItemTinkering, "Item Tinkering", Icon::Ust, [2, 999], (Focus, Coordination, 2)),
        (Skill::MagicItemTinkering, "Magic Item Tinkering", Icon::Ust, [4, 999], (Focus, Undef, 1)),
        (Skill::Alchemy, "Alchemy", Icon::Potion, [6, 12], (Focus, Coordination, 3)),
        (Skill::Fletching, "Fletching", Icon::Arrow, [4, 8], (Focus, Coordination, 3)),
        (Skill::Lockpick, "Lockpick", Icon::Key, [6, 10], (Focus, Coordination, 3)),
        (Skill::AssessCreature, "Assess Creature", Icon::Beast, [4, 6], (Undef, Undef, 1)),
        (Skill::AssessPerson, "Assess Person", Icon::Person, [2, 4], (Undef, Undef, 1)),
        (Skill::Deception, "Deception", Icon::Cloak, [4, 6], (Undef, Undef, 1)),
        (Skill::Leadership, "Leadership", Icon::Helm, [4, 6], (Undef, Undef, 1)),
        (Skill::Loyalty, "Loyalty", Icon::Ring, [2, 4], (Undef, Undef, 1)),
    ]
};

pub(super) fn skill_names() -> impl Iterator<Item = (Skill, &'static str)> {
    SKILLS.into_iter().map(|(skill, name, ..)| (skill, name))
}

/// Cooking is left for a new player to train.
pub(in crate::sandbox) fn is_starter_skill(skill: Skill) -> bool {
    skill != Skill::Cooking && skill_names().take(STARTER_SKILLS).any(|(known, _)| known == skill)
}

fn add_skills(catalog: &mut Catalog) {
    let skills =
        SKILLS.map(|(skill, name, icon, [trained_cost, specialized_cost], (attribute1, attribute2, divisor))| {
            let attribute1_multiplier = (attribute1 != PropertyAttribute::Undef).into();
            let formula = Formula { attribute1, attribute2, divisor, attribute1_multiplier, ..Formula::default() };
            let info = SkillInfo {
                name: name.into(),
                icon_id: icon.id(),
                trained_cost,
                specialized_cost,
                formula,
                chargen_use: true,
                min_level: 1,
                ..SkillInfo::default()
            };
            (skill, info)
        });
    catalog.put(SkillTable::ID, |id| SkillTable { id, skills: skills.into_iter().collect() });
}
