//! The character of real size that `--veteran` gives. It is the same in every run, whatever the server's seed.

use super::character::{SavedCharacter, VITALS};
use super::item::Item;
use super::salvage::{Bag, Recipe};
use super::treasure;
use super::weenie::{Biota, Weenie};
use super::weenies::SCARAB_NAMES;
use crate::dat::records::{ExperienceTable, Skill, SpellFlags};
use crate::net::messages::*;
use crate::sandbox::content::{SpellDefinition, SpellEffect};
use crate::space::Guid;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Random};
use std::cmp::Reverse;

const SEED: u64 = 275;
const LEVEL: u32 = 275;
const KNOWN_SPELLS: usize = 1500;
const TIMED_ENCHANTMENTS: usize = 100;
const VITAE: f32 = 0.95;
const SIDE_PACKS: usize = 7;
/// The main pack is filled up to so many of its 102 places, before the reserves.
const MAIN_PACK_ITEMS: usize = 84;
/// So many ranks of everything are left to buy.
const RANKS_LEFT: usize = 4;

/// Its base skill with missile weapons is too low for the better ones that loot has.
const SKILL_FOR_OWN_LAUNCHERS: u32 = 330;

/// Enough to take up Fletching and Summoning.
const SPARE_CREDITS: u32 = 12;

const SPECIALIZED: [Skill; 4] = [Skill::HeavyWeapons, Skill::MeleeDefense, Skill::WarMagic, Skill::LifeMagic];
const UNTRAINED: [Skill; 5] =
    [Skill::Cooking, Skill::Alchemy, Skill::Fletching, Skill::Summoning, Skill::DirtyFighting];

const AUGMENTATIONS: [(PropertyInt, i32); 21] = [
    (PropertyInt::AugmentationInfusedVoidMagic, 1),
    (PropertyInt::AugmentationIncreasedCarryingCapacity, 5),
    (PropertyInt::AugmentationJackOfAllTrades, 1),
    (PropertyInt::AugmentationSkilledMelee, 1),
    (PropertyInt::AugmentationSkilledMagic, 1),
    (PropertyInt::AugmentationBonusSalvage, 2),
    (PropertyInt::AugmentationLessDeathItemLoss, 3),
    (PropertyInt::AugmentationCriticalExpertise, 1),
    (PropertyInt::AugmentationDamageBonus, 1),
    (PropertyInt::AugmentationResistanceFire, 1),
    (PropertyInt::LumAugAllSkills, 5),
    (PropertyInt::LumAugDamageRating, 5),
    (PropertyInt::LumAugDamageReductionRating, 4),
    (PropertyInt::LumAugCritDamageRating, 3),
    (PropertyInt::LumAugHealingRating, 2),
    (PropertyInt::DamageRating, 8),
    (PropertyInt::DamageResistRating, 4),
    (PropertyInt::CritRating, 10),
    (PropertyInt::CritDamageRating, 3),
    (PropertyInt::CritResistRating, 2),
    (PropertyInt::HealingBoostRating, 2),
];

const BARS: [&[&str]; 3] = [
    &[
        "Flame Bolt VIII",
        "Frost Bolt VIII",
        "Lightning Arc VIII",
        "Acid Streak VII",
        "Fire Vulnerability Other VIII",
        "Heal Self VIII",
        "Refresh Self VII",
        "Lifestone Recall",
    ],
    &[
        "Strength Self VIII",
        "Endurance Self VIII",
        "Coordination Self VIII",
        "Quickness Self VIII",
        "Focus Self VIII",
        "Willpower Self VIII",
        "Armor Self VIII",
        "Keen Edge Self VIII",
    ],
    &["Hardening VIII", "Fire Bane VII", "Acid Bane VII", "Heal Other VII", "Strength Other VII"],
];

/// Makes a veteran of the character that an account starts with.
pub(super) fn promote(character: &mut SavedCharacter, guid: Guid, table: &ExperienceTable) {
    character.is_veteran = true;
    spend_experience(character, table);
    let numbers = [
        (PropertyInt::DeathLevel, LEVEL.cast_signed()),
        (PropertyInt::VitaeCpPool, 900_000),
        (PropertyInt::NumDeaths, 212),
        (PropertyInt::Age, 9_400_000),
    ];
    for (key, value) in AUGMENTATIONS.into_iter().chain(numbers) {
        character.properties.set(PropertyChange::Int(key, value));
    }
    character.properties.set(PropertyChange::Int64(PropertyInt64::AvailableLuminance, 640_000));
    character.properties.set(PropertyChange::Int64(PropertyInt64::MaximumLuminance, 1_500_000));

    // What it never learnt are the weakest of the spells that are for others.
    let mut spells: Vec<_> = SpellDefinition::all().filter(|spell| spell.is_learnable).collect();
    spells.sort_by_key(|spell| (!spell.has(SpellFlags::SELF_TARGETED), Reverse(spell.level)));
    for spell in spells {
        if character.spells.len() < KNOWN_SPELLS {
            character.spells.insert(spell.id());
        }
    }
    for (bar, names) in character.options.spell_bars.iter_mut().zip(BARS) {
        *bar = names.iter().map(|name| SpellDefinition::known(name).id().into()).collect();
    }
    character.options.set(CharacterOption::UseCraftingChanceOfSuccessDialog, true);
    add_enchantments(character, guid);
    character.set_vitae(VITAE);
}

fn spend_experience(character: &mut SavedCharacter, table: &ExperienceTable) {
    let mut spent = 0;
    let mut buy = |steps: &[u32]| {
        let ranks = steps.len().saturating_sub(1 + RANKS_LEFT);
        spent += u64::from(steps[ranks]);
        (ranks as u32, steps[ranks])
    };
    for level in &mut character.attributes {
        (level.points_raised, level.experience_spent) = buy(&table.attributes);
    }
    for VitalLevel { attribute: level, .. } in &mut character.vitals {
        (level.points_raised, level.experience_spent) = buy(&table.vitals);
    }
    for (skill, level) in character.skills.iter_mut().filter(|(skill, _)| !UNTRAINED.contains(skill)) {
        let (training_level, steps, innate_points) = match SPECIALIZED.contains(skill) {
            true => (SkillAdvancementClass::Specialized, &table.specialized_skills, 10),
            false => (SkillAdvancementClass::Trained, &table.trained_skills, 0),
        };
        let (ranks, experience_spent) = buy(steps);
        *level = SkillLevel { training_level, points_raised: ranks as u16, experience_spent, innate_points, ..*level };
    }
    character.level = LEVEL;
    character.credits = SPARE_CREDITS;
    character.experience = table.levels.last().copied().unwrap_or_default();
    character.unspent = character.experience.saturating_sub(spent);
}

/// It has the best of every buff. Under some lie weaker ones that will outlast them, and a few are about to run out.
fn add_enchantments(character: &mut SavedCharacter, guid: Guid) {
    const SOONEST: f64 = 100.0;
    let buffs = |level| {
        SpellDefinition::all().filter(move |spell| {
            spell.level == level
                && spell.has(SpellFlags::SELF_TARGETED)
                && matches!(spell.effect, SpellEffect::Enchantment(_))
        })
    };
    for (place, spell) in buffs(8).chain(buffs(6)).take(TIMED_ENCHANTMENTS).enumerate() {
        let Some(enchantment) = character.enchant(spell, guid, 0.0) else { continue };
        let share_left = (place * 37 % TIMED_ENCHANTMENTS) as f64 / TIMED_ENCHANTMENTS as f64;
        let age = (enchantment.duration - SOONEST) * (1.0 - share_left);
        character.enchant(spell, guid, -age);
    }
}

/// Gathers the veteran's items.
struct Outfitter<'a> {
    random: Random,
    fresh_guid: &'a mut dyn FnMut() -> Guid,
    name: String,
    items: Vec<Item>,
}

impl Outfitter<'_> {
    fn add(&mut self, weenie: impl Into<Biota>) -> &mut Item {
        self.items.push_mut(Item::new((self.fresh_guid)(), weenie))
    }

    fn add_stack(&mut self, class_name: &'static str, count: u16) -> &mut Item {
        let item = self.add(Weenie::known(class_name));
        item.count = count;
        item
    }

    fn magical(&mut self, class_name: &'static str) -> Weenie {
        treasure::mutate(&mut self.random, Weenie::known(class_name), true)
    }

    fn tinkered(&self, item: Weenie, materials: &[MaterialType]) -> Weenie {
        materials.iter().fold(item, |item, material| match Recipe::of(*material, &item) {
            Some(recipe) => recipe.apply(item, &self.name),
            None => item,
        })
    }

    fn inscribed(&self, item: Weenie, text: &str) -> Weenie {
        item.string(PropertyString::Inscription, text).string(PropertyString::ScribeName, &self.name)
    }

    fn wear(&mut self, weenie: Weenie, slot: Option<EquipMask>) -> &mut Item {
        let item = self.add(weenie);
        item.is_wielded = true;
        item.chosen_slot = slot;
        item
    }

    fn add_worn(&mut self) {
        use MaterialType::{Iron, Steel, Sunstone};
        /// Seconds that the spells on its armour have left.
        const ARMOR_SPELLS_LAST: f64 = 3000.0;
        let sword = self.magical("broadsword");
        let sword = self.tinkered(sword, &[Sunstone, Iron, Iron, Iron, Iron, Iron, Iron]);
        let sword = self.inscribed(sword, "Not for sale, at any price.");
        self.wear(
            sword.int(PropertyInt::SlayerCreatureType, CreatureType::Reedshark).flag(PropertyBool::Retained),
            None,
        );
        for class_name in ["basinet", "breastplate", "girth", "sleeves", "gauntlets", "leggings", "boots", "kiteshield"]
        {
            let piece = self.magical(class_name).int(PropertyInt::EquipmentSetId, EquipmentSet::Defenders);
            let mut piece = self.tinkered(piece, &[Steel; 5]);
            let spells = ["Hardening VIII", "Fire Bane VII", "Acid Bane VII"];
            piece.enchantments = spells.map(|name| (SpellDefinition::known(name).id(), ARMOR_SPELLS_LAST)).into();
            self.wear(piece, None);
        }
        for class_name in ["shirt", "trousers", "cloak", "amulet", "compass"] {
            let piece = self.magical(class_name);
            self.wear(piece, None);
        }
        for (class_name, slots) in [("ring", EquipMask::FINGER_WEAR), ("bracelet", EquipMask::WRIST_WEAR)] {
            for slot in slots.iter() {
                let jewel = self.magical(class_name);
                self.wear(jewel, Some(slot));
            }
        }
        self.add_stack("broadhead", 750).is_wielded = true;
    }

    fn add_supplies(&mut self) {
        use MaterialType::*;
        #[rustfmt::skip]
        let stacks = [
            ("stormcaller", 1), ("surgeonskit", 1), ("surgeonskit", 1), ("healthpotion", 20), ("staminapotion", 20),
            ("manapotion", 20), ("ragegem", 5), ("ust", 1), ("manastone", 1), ("quarrel", 500), ("dart", 500),
            ("pyreal", 25_000), ("pyreal", 25_000), ("pyreal", 8140), ("note1000", 40), ("note10000", 25),
            ("note250000", 12), ("taper", 100), ("taper", 100), ("taper", 60),
        ];
        for (class_name, count) in
            stacks.into_iter().chain(SCARAB_NAMES.into_iter().zip([20, 10, 10, 10, 15, 30, 25, 40]))
        {
            self.add_stack(class_name, count);
        }
        let stone = Weenie::known("manastone").clone().int(PropertyInt::UiEffects, UiEffects::MAGICAL);
        self.add(stone.ints([(PropertyInt::ItemCurMana, 5200)]));
        self.add(Weenie::known("surgeonskit").clone().ints([(PropertyInt::Structure, 17)]));
        for class_name in [
            "sabre",
            "dirk",
            "battleaxe",
            "mace",
            "spear",
            "quarterstaff",
            "greatsword",
            "warbow",
            "arbalest",
            "atlatl",
            "orb",
        ] {
            let mut weapon = self.magical(class_name);
            if weapon.is(WeenieType::MissileLauncher) {
                weapon = weapon.ints([(PropertyInt::WieldDifficulty, SKILL_FOR_OWN_LAUNCHERS)]);
            }
            self.add(weapon);
        }
        #[rustfmt::skip]
        let bags = [
            (Steel, 100), (Steel, 100), (Steel, 43), (Steel, 31), (Iron, 100), (Iron, 62), (Granite, 100),
            (Mahogany, 100), (Brass, 100), (BlackOpal, 100), (GreenGarnet, 77), (Gold, 100),
        ];
        for (material, units) in bags {
            let items = units / 12 + 1;
            let workmanship = self.random.random_range(6 * items..=9 * items);
            self.add(Bag { material, units, items, workmanship, value: 90 * units }.weenie());
        }
    }

    /// What a day's hunting takes besides.
    fn add_reserves(&mut self) {
        for (class_name, count) in [("splittingtool", 1), ("prismaticpea", 60), ("pyrealpea", 20), ("manacharge", 1)] {
            self.add_stack(class_name, count);
        }
    }

    /// A few pieces have been worked on or written on, so that parting with them should be asked about.
    fn add_loot(&mut self, pack: Option<Guid>) {
        use MaterialType::{BlackOpal, Brass, FireOpal, Gold, Steel};
        let item = treasure::generate(&mut self.random);
        let item = match self.random.random_range(0..24) {
            0 => self.tinkered(item, &[Steel, Steel, Brass, Gold]),
            1 => self.tinkered(item, &[BlackOpal, Brass]),
            2 => self.tinkered(item, &[FireOpal]),
            3 => self.inscribed(item, "From the first night on the moor."),
            _ => item,
        };
        self.add(item).pack = pack;
    }
}

/// All that the veteran has. The character is given the spells of what it wears, its shortcuts and its full health.
pub(super) fn outfit(character: &mut SavedCharacter, fresh_guid: &mut dyn FnMut() -> Guid) -> Vec<Item> {
    let name = character.name.clone();
    let mut outfitter = Outfitter { random: Random::seed_from_u64(SEED), fresh_guid, name, items: Vec::new() };
    outfitter.add_worn();
    let worn = outfitter.items.len();
    outfitter.add_supplies();
    while outfitter.items.len() < worn + MAIN_PACK_ITEMS {
        outfitter.add_loot(None);
    }
    let pack = Weenie::known("pack");
    for _ in 0..SIDE_PACKS {
        let guid = outfitter.add(pack).guid;
        for _ in 0..pack.number(PropertyInt::ItemsCapacity) {
            outfitter.add_loot(Some(guid));
        }
    }
    outfitter.add_reserves();
    let items = outfitter.items;
    for item in items.iter().filter(|item| item.is_wielded) {
        character.take_on_spells_of(item);
    }
    let first_of = |class_name| items.iter().find(|item| item.weenie.class_name == class_name);
    let handy = ["broadsword", "warbow", "stormcaller", "surgeonskit", "healthpotion", "ragegem"]
        .into_iter()
        .filter_map(first_of);
    let shortcuts =
        (0..).zip(handy).map(|(index, item)| Shortcut { index, object_id: item.guid, ..Shortcut::default() });
    character.options.shortcuts = Some(shortcuts.collect());
    for vital in VITALS {
        character.vitals[vital].current = character.max_vital(vital);
    }
    items
}
