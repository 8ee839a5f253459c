//! The tables of spells, skills and experience. The spells have retail's numbers.

use super::catalog::Catalog;
use super::icons::Icon;
use crate::dat::records::*;
use crate::net::messages::SpellId;

const STRENGTH_OTHER: SpellId = SpellId(1);
pub(in crate::sandbox) const STRENGTH_SELF: SpellId = SpellId(2);
pub(in crate::sandbox) const HEAL_SELF: SpellId = SpellId(6);
pub(in crate::sandbox) const FLAME_BOLT: SpellId = SpellId(27);
const LIFESTONE_RECALL: SpellId = SpellId(1635);
pub(in crate::sandbox) const SPELLS: [SpellId; 5] =
    [STRENGTH_OTHER, STRENGTH_SELF, HEAL_SELF, FLAME_BOLT, LIFESTONE_RECALL];
const SPELL_MANA: u32 = 5;
/// Retail's keys for these spell components.
const LEAD_SCARAB: u32 = 1;
const HYSSOP: u32 = 7;
const POWDERED_AGATE: u32 = 25;
const BRIMSTONE: u32 = 37;
const POPLAR_TALISMAN: u32 = 49;
const PRISMATIC_TAPER: u32 = 188;
/// As in retail's table, this is the long formula, which those with a focus or an infusion do not need.
const FORMULA: [u32; 5] = [LEAD_SCARAB, HYSSOP, POWDERED_AGATE, BRIMSTONE, POPLAR_TALISMAN];

pub(super) fn add(catalog: &mut Catalog) {
    add_spells(catalog);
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

fn add_spells(catalog: &mut Catalog) {
    let spell = |name: &str, description: &str, school, icon: Icon, meta_spell_type| Spell {
        name: name.into(),
        description: description.into(),
        school,
        icon: icon.id(),
        meta_spell_type,
        base_mana: SPELL_MANA,
        bitfield: SpellFlags::BENEFICIAL | SpellFlags::SELF_TARGETED,
        non_component_target_type: ItemType::CREATURE,
        components: SpellFormula(std::array::from_fn(|slot| FORMULA.get(slot).copied())),
        formula_version: 1,
        ..Spell::default()
    };
    let strength = |name, icon| Spell {
        duration: Some(1800.0),
        degrade_modifier: Some(0.0),
        degrade_limit: Some(0.0),
        ..spell(
            name,
            "Raises strength by 10 for half an hour.",
            MagicSchool::CreatureEnchantment,
            icon,
            SpellType::Enchantment,
        )
    };
    let bolt = spell("Flame Bolt I", "Burns the target.", MagicSchool::War, Icon::Bolt, SpellType::Projectile);
    let recall = spell(
        "Lifestone Recall",
        "Takes you to your lifestone.",
        MagicSchool::ItemEnchantment,
        Icon::Recall,
        SpellType::PortalRecall,
    );
    let spells = [
        Spell {
            bitfield: SpellFlags::BENEFICIAL,
            base_range_constant: 5.0,
            ..strength("Strength Other I", Icon::Gift)
        },
        strength("Strength Self I", Icon::Strength),
        spell("Heal Self I", "Restores some of your health.", MagicSchool::Life, Icon::Heal, SpellType::Boost),
        Spell { bitfield: SpellFlags::RESISTABLE, base_range_constant: 25.0, ..bolt },
        recall,
    ];
    let spells = SPELLS
        .map(u32::from)
        .into_iter()
        .zip(spells)
        .map(|(id, spell)| (id, Spell { meta_spell_id: id, ..spell }))
        .collect();
    catalog.put(SpellTable::ID, |id| SpellTable { id, spells, ..SpellTable::default() });

    let components = [
        (LEAD_SCARAB, "Lead Scarab", Icon::Scarab, ComponentType::Scarab),
        (HYSSOP, "Hyssop", Icon::Apple, ComponentType::Herb),
        (POWDERED_AGATE, "Powdered Agate", Icon::Ruby, ComponentType::Powder),
        (BRIMSTONE, "Brimstone", Icon::Bolt, ComponentType::Potion),
        (POPLAR_TALISMAN, "Poplar Talisman", Icon::Wand, ComponentType::Talisman),
        (PRISMATIC_TAPER, "Prismatic Taper", Icon::Taper, ComponentType::Taper),
    ];
    let components = components.map(|(key, name, icon, r#type)| {
        (key, SpellComponent { name: name.into(), icon: icon.id(), r#type, ..Default::default() })
    });
    catalog.put(SpellComponentTable::ID, |id| SpellComponentTable { id, components: components.into_iter().collect() });
}

fn add_skills(catalog: &mut Catalog) {
    use PropertyAttribute::*;
    let skills = [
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
    ];
    let skills =
        skills.map(|(skill, name, icon, [trained_cost, specialized_cost], (attribute1, attribute2, divisor))| {
            let attribute1_multiplier = (attribute1 != Undef).into();
            let formula = Formula { attribute1, attribute2, divisor, attribute1_multiplier, ..Formula::default() };
            let name = name.into();
            let icon_id = icon.id();
            (
                skill,
                SkillInfo {
                    name,
                    icon_id,
                    trained_cost,
                    specialized_cost,
                    formula,
                    chargen_use: true,
                    min_level: 1,
                    ..SkillInfo::default()
                },
            )
        });
    catalog.put(SkillTable::ID, |id| SkillTable { id, skills: skills.into_iter().collect() });
}
