//! What the server saves of a character between logins.

use super::actor::Actor;
use super::item::Item;
use super::weenie::Weenie;
use crate::dat::records::{ObjDesc, PropertyAttribute, Skill};
use crate::game::{Draft, GameTables, SPELL_BARS, skill_augmentations};
use crate::net::messages::*;
use crate::sandbox::content::{SPELLS, is_starter_skill};
use crate::space::{Guid, Position};
use std::collections::BTreeSet;

// These are indices into `SavedCharacter::vitals`.
pub(super) const HEALTH: usize = 0;
pub(super) const STAMINA: usize = 1;
pub(super) const MANA: usize = 2;
pub(super) const VITALS: [usize; 3] = [HEALTH, STAMINA, MANA];

/// What names no other vital is taken for health.
pub(super) fn vital_index(vital: PropertyAttribute2nd) -> usize {
    match vital {
        PropertyAttribute2nd::Stamina => STAMINA,
        PropertyAttribute2nd::Mana => MANA,
        _ => HEALTH,
    }
}

// These are indices into `SavedCharacter::attributes`.
const ENDURANCE: usize = 1;
const QUICKNESS: usize = 2;
const WILLPOWER: usize = 5;

/// The options are ACE's defaults, except that requests to join a fellowship are not ignored.
const DEFAULT_OPTIONS: u32 = 0x50C4_A542;
const DEFAULT_OPTIONS2: u32 = 0x0094_8700;
/// The attributes of the character that an account starts with, in the order of `Draft::attributes`.
const STARTER_ATTRIBUTES: [u32; 6] = [100, 100, 100, 75, 100, 100];
const STARTER_SKILL_CREDITS: u32 = 4;

/// With these, spells take only scarabs and prismatic tapers, which are all the components that there are here.
const INFUSIONS: [PropertyInt; 4] = [
    PropertyInt::AugmentationInfusedCreatureMagic,
    PropertyInt::AugmentationInfusedItemMagic,
    PropertyInt::AugmentationInfusedLifeMagic,
    PropertyInt::AugmentationInfusedWarMagic,
];

/// What was chosen when a character was created.
#[derive(Clone)]
pub(super) struct CreationChoices {
    pub looks: ObjDesc,
    pub scale: f32,
    /// With no town, the character starts at the server's own starting position.
    pub town: Option<Position>,
}

pub(super) struct SavedCharacter {
    pub name: String,
    /// What its player sent to make it. The character that an account starts with has none.
    pub creation: Option<NewCharacter>,
    /// What that comes to with these dats.
    pub choices: Option<CreationChoices>,
    /// The attributes are in the order of `PropertyAttribute`.
    pub attributes: [AttributeLevel; 6],
    pub vitals: [VitalLevel; 3],
    pub skills: Vec<(Skill, SkillLevel)>,
    pub level: u32,
    pub experience: u64,
    pub unspent: u64,
    pub credits: u32,
    pub spells: BTreeSet<SpellId>,
    /// Each enchantment is paired with the time at which it was cast, in seconds. Out of the world, that counts from
    /// when the character left it.
    pub enchantments: Vec<(Enchantment, f64)>,
    pub options: PlayerOptions,
    pub friends: BTreeSet<Guid>,
    pub squelched: BTreeSet<Guid>,
    /// This and `vassals` are set together, by `ServerWorld::link_to_patron`.
    pub patron: Option<Guid>,
    pub vassals: BTreeSet<Guid>,
    pub lifestone: Option<Position>,
    /// The quests that it has done, by name.
    pub quests: BTreeSet<String>,
    /// Those that have no field here, such as its augmentations, ratings and luminance.
    pub properties: Properties,
    /// Whether it is to be given a veteran's items when it first enters the world.
    pub is_veteran: bool,
}

impl SavedCharacter {
    /// With no draft, this makes the character that an account starts with, which is trained in the commonest skills.
    pub(super) fn new(name: String, draft: Option<&Draft>, tables: Option<&GameTables>) -> Self {
        let [strength, endurance, coordination, quickness, focus, willpower] =
            draft.map_or(STARTER_ATTRIBUTES, |draft| draft.attributes);
        let starter_training = |skill| {
            if is_starter_skill(skill) { SkillAdvancementClass::Trained } else { SkillAdvancementClass::Untrained }
        };
        let skills = tables.into_iter().flat_map(GameTables::skills).map(|(skill, _)| {
            let training_level = draft.map_or(starter_training(*skill), |draft| draft.training(*skill));
            (*skill, SkillLevel { training_level, ..SkillLevel::default() })
        });
        let town = |draft: &Draft| {
            draft
                .tables
                .creation()?
                .starting_areas
                .get(draft.town)
                .filter(|_| draft.town != 0)?
                .locations
                .first()
                .copied()
        };
        let mut spell_bars = vec![Vec::new(); SPELL_BARS as usize];
        spell_bars[0].extend(SPELLS.map(LayeredSpell::from));
        let mut character = Self {
            name,
            creation: draft.and_then(|draft| draft.finish().ok()),
            choices: draft.map(|draft| CreationChoices {
                looks: draft.look().changes,
                scale: draft.gender().1.scale as f32 / 100.0,
                town: town(draft),
            }),
            attributes: [strength, endurance, quickness, coordination, focus, willpower]
                .map(|innate_points| AttributeLevel { innate_points, ..Default::default() }),
            vitals: Default::default(),
            skills: skills.collect(),
            level: 1,
            experience: 0,
            unspent: 0,
            credits: draft.map_or(STARTER_SKILL_CREDITS, |draft| draft.credits_left() as u32),
            spells: SPELLS.into(),
            enchantments: Vec::new(),
            options: PlayerOptions {
                flags: CharacterOptionDataFlag::SHORTCUT
                    | CharacterOptionDataFlag::SPELL_LISTS8
                    | CharacterOptionDataFlag::CHARACTER_OPTIONS2,
                options: DEFAULT_OPTIONS,
                option_flags: Some(DEFAULT_OPTIONS2),
                shortcuts: Some(Vec::new()),
                spell_bars,
                ..PlayerOptions::default()
            },
            friends: BTreeSet::new(),
            squelched: BTreeSet::new(),
            patron: None,
            vassals: BTreeSet::new(),
            lifestone: None,
            quests: BTreeSet::new(),
            properties: Properties::default(),
            is_veteran: false,
        };
        for vital in VITALS {
            character.vitals[vital].current = character.max_vital(vital);
        }
        character
    }

    pub(super) fn base_attribute(&self, index: usize) -> u32 {
        self.attributes[index].innate_points + self.attributes[index].points_raised
    }

    /// With its enchantments.
    pub(super) fn attribute(&self, index: usize) -> u32 {
        let spells = self.addend(EnchantmentTypeFlags::ATTRIBUTE, index as u32 + 1);
        self.base_attribute(index).saturating_add_signed(spells as i32)
    }

    fn number(&self, key: PropertyInt) -> u32 {
        self.properties.int(key).unwrap_or(0).cast_unsigned()
    }

    pub(super) fn rating(&self, key: PropertyInt) -> i32 {
        self.number(key).cast_signed() + self.addend(EnchantmentTypeFlags::INT, key) as i32
    }

    pub(super) fn max_vital(&self, vital: usize) -> u32 {
        let (base, key) = match vital {
            HEALTH => (self.attribute(ENDURANCE).div_ceil(2), PropertyAttribute2nd::MaxHealth),
            STAMINA => (self.attribute(ENDURANCE), PropertyAttribute2nd::MaxStamina),
            _ => (self.attribute(WILLPOWER), PropertyAttribute2nd::MaxMana),
        };
        let own = (base + self.vitals[vital].attribute.points_raised) as f32;
        (own * self.vitae() + self.addend(EnchantmentTypeFlags::SECOND_ATT, key)).round() as u32
    }

    /// The burden that it can carry at full speed.
    pub(super) fn capacity(&self) -> u32 {
        const STRENGTH: usize = 0;
        self.attribute(STRENGTH) * (150 + 30 * self.number(PropertyInt::AugmentationIncreasedCarryingCapacity))
    }

    fn skill_level(&self, skill: Skill) -> SkillLevel {
        self.skills.iter().find(|(known, _)| *known == skill).map(|(_, level)| *level).unwrap_or_default()
    }

    pub(super) fn is_trained(&self, skill: Skill) -> bool {
        matches!(
            self.skill_level(skill).training_level,
            SkillAdvancementClass::Trained | SkillAdvancementClass::Specialized
        )
    }

    /// What a skill's attributes and ranks come to, by the attributes that `attribute` gives.
    fn own_skill(&self, skill: Skill, tables: &GameTables, attribute: fn(&Self, usize) -> u32) -> f32 {
        let points = |key: PropertyAttribute| {
            let index = (u32::from(key) as usize).checked_sub(1).filter(|index| *index < self.attributes.len());
            index.map_or(0, |index| attribute(self, index))
        };
        let formula = tables.skill(skill).map(|info| info.formula).unwrap_or_default();
        let level = self.skill_level(skill);
        let from_attributes =
            (points(formula.attribute1) + points(formula.attribute2)) as f32 / formula.divisor.max(1) as f32;
        from_attributes + (level.innate_points + u32::from(level.points_raised)) as f32
    }

    /// With its enchantments and vitae. Augmentations are left out.
    pub(super) fn skill(&self, skill: Skill, tables: &GameTables) -> u32 {
        let own = self.own_skill(skill, tables, Self::attribute).floor();
        (own * self.vitae() + self.addend(EnchantmentTypeFlags::SKILL, skill)) as u32
    }

    /// With its augmentations, and without enchantments or vitae.
    fn base_skill(&self, skill: Skill, tables: &GameTables) -> u32 {
        self.own_skill(skill, tables, Self::base_attribute).round() as u32
            + skill_augmentations(&self.properties, skill)
    }

    /// ACE's test of an item's requirement, for the two kinds that the sandbox's items have.
    pub(super) fn check_wielding(&self, item: &Weenie, tables: &GameTables) -> Result<(), WeenieError> {
        let least = item.number(PropertyInt::WieldDifficulty);
        let skill = Skill::from(item.number(PropertyInt::WieldSkillType));
        match WieldRequirement::from(item.number(PropertyInt::WieldRequirements)) {
            WieldRequirement::RawSkill if self.base_skill(skill, tables) < least => Err(WeenieError::SkillTooLow),
            WieldRequirement::Level if self.level < least => Err(WeenieError::LevelTooLow),
            _ => Ok(()),
        }
    }

    pub(super) fn run_skill(&self) -> u32 {
        let own = self.attribute(QUICKNESS) + u32::from(self.skill_level(Skill::Run).points_raised);
        (own as f32 * self.vitae() + self.addend(EnchantmentTypeFlags::SKILL, Skill::Run)) as u32
    }

    pub(super) fn enchantments_at(&self, now: f64) -> impl Iterator<Item = Enchantment> {
        self.enchantments.iter().map(move |(enchantment, cast)| Enchantment { start_time: cast - now, ..*enchantment })
    }

    /// Enchantments do not run out while their bearer is away.
    pub(super) fn shift_enchantments(&mut self, seconds: f64) {
        for (_, cast) in &mut self.enchantments {
            *cast += seconds;
        }
    }

    pub(super) fn description(&self, player: &Actor, now: f64) -> GameEvent {
        let [strength, endurance, quickness, coordination, focus, willpower] = self.attributes;
        let [health, stamina, mana] = self.vitals;
        let (heritage, gender) =
            self.creation.as_ref().map_or((1, 1), |choices| (choices.heritage_group, choices.gender));
        let ints = [(PropertyInt::Level, self.level), (PropertyInt::AvailableSkillCredits, self.credits)]
            .into_iter()
            .chain([(PropertyInt::HeritageGroup, heritage), (PropertyInt::Gender, gender)])
            .chain(player.coins_and_burden())
            .chain(INFUSIONS.map(|infusion| (infusion, 1)));
        let longs =
            [(PropertyInt64::TotalExperience, self.experience), (PropertyInt64::AvailableExperience, self.unspent)];
        let mut base_qualities = self.properties.clone();
        for (key, value) in ints {
            base_qualities.set(PropertyChange::Int(key, value.cast_signed()));
        }
        for (key, value) in longs {
            base_qualities.set(PropertyChange::Int64(key, value.cast_signed()));
        }
        let items =
            |is_wielded| player.items.iter().filter(move |item| item.is_wielded == is_wielded && item.pack.is_none());
        GameEvent::PlayerDescription(Box::new(PlayerDescription {
            base_qualities,
            qualities: Qualities {
                attributes: Some(Attributes {
                    strength,
                    endurance,
                    quickness,
                    coordination,
                    focus,
                    willpower,
                    health,
                    stamina,
                    mana,
                }),
                skills: Some(self.skills.iter().copied().collect()),
                spell_book: Some(self.spells.iter().map(|spell| (*spell, 2.0)).collect()),
                enchantments: Some(self.enchantment_lists(now)),
                ..Qualities::default()
            },
            player_module: self.options.clone(),
            content_profile: items(false).map(Item::content_profile).collect(),
            inventory_placement: items(true)
                .map(|item| InventoryPlacement {
                    object_id: item.guid,
                    location: item.location(),
                    priority: item.weenie.number(PropertyInt::ClothingPriority).into(),
                })
                .collect(),
            ..PlayerDescription::default()
        }))
    }
}
