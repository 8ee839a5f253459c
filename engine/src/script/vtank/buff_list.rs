//! Which buffs a character should have, and in what order to cast them.

use crate::dat::records::{ItemType, MagicSchool, PropertyAttribute, Skill};
use crate::game::{ATTRIBUTES, Aura, ELEMENTS, GameState, SpellKind, VITALS};
use crate::net::messages::{EquipMask, PropertyInt, SpellId};
use crate::profile::settings::MacroSettings;
use crate::space::Guid;
use crate::world::WorldObject;

/// These come first, as each lets the spells after it be stronger or cheaper.
const FIRST: [SpellKind; 6] = [
    SpellKind::Mastery(Skill::CreatureEnchantment),
    SpellKind::Attribute(PropertyAttribute::Focus),
    SpellKind::Attribute(PropertyAttribute::Willpower),
    SpellKind::Mastery(Skill::ManaConversion),
    SpellKind::Mastery(Skill::LifeMagic),
    SpellKind::Mastery(Skill::ItemEnchantment),
];

const MELEE_SKILLS: [Skill; 4] =
    [Skill::HeavyWeapons, Skill::LightWeapons, Skill::FinesseWeapons, Skill::TwoHandedCombat];

/// What a buff is kept on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Bearer {
    Character,
    /// All the armour and clothes that are worn, which one spell on the character covers.
    Armor,
    Item(Guid),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Buff {
    pub kind: SpellKind,
    pub bearer: Bearer,
}

/// A young character casts from a school that it has not trained.
pub(super) fn uses_school(state: GameState<'_>, settings: &MacroSettings, school: MagicSchool) -> bool {
    let highest_level = match school {
        MagicSchool::CreatureEnchantment => settings.buff_with_untrained_creature,
        MagicSchool::ItemEnchantment => settings.buff_with_untrained_item,
        MagicSchool::Life => settings.buff_with_untrained_life,
        _ => 0,
    };
    school.skill().is_some_and(|skill| state.sheet.is_trained(skill))
        || state.sheet.properties().int(PropertyInt::Level).unwrap_or(1) <= highest_level
}

/// What [`Bearer::Armor`] stands for. A shield is in the packs while a wand is held, so it is buffed by itself.
pub(super) fn worn_armor(state: GameState<'_>) -> impl Iterator<Item = &WorldObject> {
    let worn = state.worn().filter(|(_, slots)| !slots.contains(EquipMask::SHIELD));
    worn.map(|(item, _)| item).filter(|item| item.weenie.r#type.intersects(ItemType::VESTEMENTS))
}

/// The spells on a creature that any character is the better for.
pub(super) fn life_buffs(settings: &MacroSettings) -> impl Iterator<Item = SpellKind> {
    let wanted = settings.protection_elements();
    let protections = ELEMENTS.into_iter().filter(move |element| wanted.contains(*element)).map(SpellKind::Protection);
    [SpellKind::Armor].into_iter().chain(protections).chain(VITALS.map(|(vital, _)| SpellKind::Regeneration(vital)))
}

fn armor_buffs(settings: &MacroSettings) -> impl Iterator<Item = SpellKind> {
    let wanted = settings.bane_elements();
    let banes = ELEMENTS.into_iter().filter(move |element| wanted.contains(*element)).map(SpellKind::Bane);
    [SpellKind::Impenetrability].into_iter().chain(banes)
}

/// For a character with no list of items: the auras of each kind of weapon that it has the skill for.
fn usual_auras(state: GameState<'_>) -> impl Iterator<Item = SpellKind> {
    let strikes = MELEE_SKILLS.into_iter().any(|skill| state.sheet.is_trained(skill));
    let has_weapon_skill = strikes || state.sheet.is_trained(Skill::MissileWeapons);
    let auras = [
        (Aura::Defender, true),
        (Aura::HermeticLink, state.sheet.is_trained(Skill::ManaConversion)),
        (Aura::SpiritDrinker, state.sheet.is_trained(Skill::WarMagic) || state.sheet.is_trained(Skill::VoidMagic)),
        (Aura::BloodDrinker, has_weapon_skill),
        (Aura::SwiftKiller, has_weapon_skill),
        (Aura::HeartSeeker, strikes),
    ];
    auras.into_iter().filter(|(_, helps)| *helps).map(|(aura, _)| SpellKind::Aura(aura))
}

/// `shield` is the one that was last worn.
pub(super) fn wanted_buffs(state: GameState<'_>, settings: &MacroSettings, shield: Option<Guid>) -> Vec<Buff> {
    let kind_of = |spell: &SpellId| state.tables.spell(*spell).map(SpellKind::of);
    let excluded: Vec<SpellKind> = settings.tables.excluded_buffs.iter().filter_map(kind_of).collect();
    let has_armor = worn_armor(state).next().is_some();
    let mut buffs = Vec::new();
    let mut add = |kind: SpellKind, item: Option<Guid>| {
        let bearer = match (kind, item) {
            (SpellKind::Aura(_), _) => Bearer::Character,
            (_, Some(item)) if item != state.player => Bearer::Item(item),
            (SpellKind::Impenetrability | SpellKind::Bane(_), _) => Bearer::Armor,
            _ => Bearer::Character,
        };
        let buff = Buff { kind, bearer };
        if !excluded.contains(&kind) && !buffs.contains(&buff) && (has_armor || bearer != Bearer::Armor) {
            buffs.push(buff);
        }
    };

    let buffing_schools = [MagicSchool::CreatureEnchantment, MagicSchool::Life, MagicSchool::ItemEnchantment];
    let is_used = |kind: &SpellKind| {
        let SpellKind::Mastery(skill) = *kind else { return true };
        let school = buffing_schools.into_iter().find(|school| school.skill() == Some(skill));
        school.map_or_else(|| state.sheet.is_trained(skill), |school| uses_school(state, settings, school))
    };
    let attributes = ATTRIBUTES.map(|(attribute, _)| SpellKind::Attribute(attribute));
    let skills = Skill::NAMED.iter().map(|skill| SpellKind::Mastery(*skill));
    let usual = FIRST.into_iter().chain(attributes).chain(skills).filter(is_used).chain(life_buffs(settings));
    for kind in usual.chain(settings.tables.extra_buffs.iter().filter_map(kind_of)).chain(armor_buffs(settings)) {
        add(kind, None);
    }

    // A file may have been made for another character, whose items these are not.
    let is_own = |item: Guid| item == state.player || state.owns(item);
    let rows: Vec<_> = settings.tables.items.iter().filter(|row| row.object.is_none_or(is_own)).collect();
    for row in &rows {
        if let Some(kind) = row.spell.as_ref().and_then(kind_of) {
            add(kind, row.object);
        }
    }
    if rows.is_empty() {
        for kind in usual_auras(state) {
            add(kind, None);
        }
        if let Some(shield) = shield.filter(|shield| state.owns(*shield)) {
            for kind in armor_buffs(settings) {
                add(kind, Some(shield));
            }
        }
    }
    buffs
}
