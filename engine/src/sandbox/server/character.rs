//! What the server saves of a character between logins.

use super::actor::Actor;
use super::item::Item;
use crate::dat::records::{ObjDesc, Skill};
use crate::game::{Draft, GameTables};
use crate::net::messages::*;
use crate::sandbox::content::SPELLS;
use crate::space::{Guid, Position};
use std::collections::BTreeSet;

// These are indices into `SavedCharacter::vitals`.
pub(super) const HEALTH: usize = 0;
pub(super) const STAMINA: usize = 1;
pub(super) const MANA: usize = 2;
pub(super) const VITALS: [usize; 3] = [HEALTH, STAMINA, MANA];

// These are indices into `SavedCharacter::attributes`.
const ENDURANCE: usize = 1;
const QUICKNESS: usize = 2;
const WILLPOWER: usize = 5;

/// The options are ACE's defaults, except that requests to join a fellowship are not ignored.
const DEFAULT_OPTIONS: u32 = 0x50C4_A542;
const DEFAULT_OPTIONS2: u32 = 0x0094_8700;
const SPELL_BARS: usize = 8;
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
    /// Each enchantment is paired with the time at which it was cast, in seconds. Out of the world, that counts from when
    /// the character left it.
    pub enchantments: Vec<(Enchantment, f64)>,
    pub options: PlayerOptions,
    pub friends: BTreeSet<Guid>,
    pub squelched: BTreeSet<Guid>,
    pub patron: Option<Guid>,
    pub lifestone: Option<Position>,
    /// The quests that it has done, by name.
    pub quests: BTreeSet<String>,
}

impl SavedCharacter {
    /// With no draft, this makes the character that an account starts with, which is trained in nearly everything.
    pub(super) fn new(name: String, draft: Option<&Draft>, tables: Option<&GameTables>) -> Self {
        let [strength, endurance, coordination, quickness, focus, willpower] =
            draft.map_or(STARTER_ATTRIBUTES, |draft| draft.attributes);
        let starter_training = |skill| {
            if skill == Skill::Cooking { SkillAdvancementClass::Untrained } else { SkillAdvancementClass::Trained }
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
        let mut spell_bars = vec![Vec::new(); SPELL_BARS];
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
            lifestone: None,
            quests: BTreeSet::new(),
        };
        for vital in VITALS {
            character.vitals[vital].current = character.max_vital(vital);
        }
        character
    }

    fn attribute(&self, index: usize) -> u32 {
        self.attributes[index].innate_points + self.attributes[index].points_raised
    }

    pub(super) fn max_vital(&self, vital: usize) -> u32 {
        let base = match vital {
            HEALTH => self.attribute(ENDURANCE).div_ceil(2),
            STAMINA => self.attribute(ENDURANCE),
            _ => self.attribute(WILLPOWER),
        };
        base + self.vitals[vital].attribute.points_raised
    }

    /// The burden that it can carry at full speed.
    pub(super) fn capacity(&self) -> u32 {
        const STRENGTH: usize = 0;
        const BURDEN_A_POINT: u32 = 150;
        let spells: f32 = self.enchantments.iter().map(|(enchantment, _)| enchantment.stat_mod.value).sum();
        (self.attribute(STRENGTH) + spells as u32) * BURDEN_A_POINT
    }

    pub(super) fn run_skill(&self) -> u32 {
        let run = self.skills.iter().find(|(skill, _)| *skill == Skill::Run);
        self.attribute(QUICKNESS) + run.map_or(0, |(_, level)| level.points_raised.into())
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
        let ints = [(PropertyInt::Level, self.level), (PropertyInt::AvailableSkillCredits, self.credits)]
            .into_iter()
            .chain(player.coins_and_burden())
            .chain(INFUSIONS.map(|infusion| (infusion, 1)));
        let longs =
            [(PropertyInt64::TotalExperience, self.experience), (PropertyInt64::AvailableExperience, self.unspent)];
        let items =
            |is_wielded| player.items.iter().filter(move |item| item.is_wielded == is_wielded && item.pack.is_none());
        GameEvent::PlayerDescription(Box::new(PlayerDescription {
            base_qualities: Properties {
                int_properties: Some(ints.map(|(key, value)| (key, value.cast_signed())).collect()),
                int64_properties: Some(longs.into_iter().map(|(key, value)| (key, value.cast_signed())).collect()),
                ..Properties::default()
            },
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
                enchantments: Some(Enchantments {
                    creature_spells: Some(self.enchantments_at(now).collect()),
                    ..Enchantments::default()
                }),
                ..Qualities::default()
            },
            player_module: self.options.clone(),
            content_profile: items(false).map(Item::content_profile).collect(),
            inventory_placement: items(true)
                .map(|item| InventoryPlacement {
                    object_id: item.guid,
                    location: item.weenie.slot().unwrap_or_default(),
                    priority: Default::default(),
                })
                .collect(),
            ..PlayerDescription::default()
        }))
    }
}
