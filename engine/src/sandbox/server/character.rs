//! All that a character has become, which outlasts its logins.

use super::actor::Actor;
use super::item::Item;
use crate::dat::records::{ObjDesc, Skill};
use crate::game::{Draft, GameTables};
use crate::net::messages::*;
use crate::sandbox::content::SPELLS;
use crate::space::{Guid, Position};
use std::collections::BTreeSet;

pub(super) const HEALTH: usize = 0;
pub(super) const MANA: usize = 2;
/// ACE's, but that requests to join a fellowship are not ignored.
const USUAL_OPTIONS: (u32, u32) = (0x50C4_A542, 0x0094_8700);

pub(super) struct SavedCharacter {
    pub name: String,
    /// As it was made, with its scale and its town.
    pub birth: Option<(ObjDesc, f32, Option<Position>)>,
    /// In the order of their numbers.
    pub attributes: [AttributeLevel; 6],
    pub vitals: [VitalLevel; 3],
    pub skills: Vec<(Skill, SkillLevel)>,
    pub level: u32,
    pub experience: u64,
    pub unspent: u64,
    pub credits: u32,
    pub spells: BTreeSet<SpellId>,
    /// Each with when it was cast, in seconds.
    pub enchantments: Vec<(Enchantment, f64)>,
    pub options: PlayerOptions,
    pub friends: BTreeSet<Guid>,
    pub squelched: BTreeSet<Guid>,
    pub patron: Option<Guid>,
    pub lifestone: Option<Position>,
}

impl SavedCharacter {
    /// With no draft, it is one of the gifted characters that accounts come with.
    pub(super) fn new(name: String, draft: Option<&Draft>, tables: Option<&GameTables>) -> Self {
        let [strength, endurance, coordination, quickness, focus, willpower] =
            draft.map_or([100, 100, 100, 75, 100, 100], |it| it.attributes);
        let gifted = |skill| {
            if skill == Skill::Cooking { SkillAdvancementClass::Untrained } else { SkillAdvancementClass::Trained }
        };
        let skills = tables.into_iter().flat_map(GameTables::skills).map(|(skill, _)| {
            (
                *skill,
                SkillLevel {
                    training_level: draft.map_or(gifted(*skill), |it| it.training(*skill)),
                    ..SkillLevel::default()
                },
            )
        });
        let town = |it: &Draft| {
            it.tables.creation()?.starting_areas.get(it.town).filter(|_| it.town != 0)?.locations.first().copied()
        };
        let mut spell_bars = vec![Vec::new(); 8];
        spell_bars[0].extend(SPELLS.map(LayeredSpell::from));
        let mut character = Self {
            name,
            birth: draft.map(|it| (it.look().changes, it.gender().1.scale as f32 / 100.0, town(it))),
            attributes: [strength, endurance, quickness, coordination, focus, willpower]
                .map(|innate_points| AttributeLevel { innate_points, ..Default::default() }),
            vitals: Default::default(),
            skills: skills.collect(),
            level: 1,
            experience: 0,
            unspent: 0,
            credits: draft.map_or(4, |it| it.credits_left() as u32),
            spells: SPELLS.into(),
            enchantments: Vec::new(),
            options: PlayerOptions {
                flags: CharacterOptionDataFlag::SHORTCUT
                    | CharacterOptionDataFlag::SPELL_LISTS8
                    | CharacterOptionDataFlag::CHARACTER_OPTIONS2,
                options: USUAL_OPTIONS.0,
                option_flags: Some(USUAL_OPTIONS.1),
                shortcuts: Some(Vec::new()),
                spell_bars,
                ..PlayerOptions::default()
            },
            friends: BTreeSet::new(),
            squelched: BTreeSet::new(),
            patron: None,
            lifestone: None,
        };
        for vital in 0..3 {
            character.vitals[vital].current = character.max_vital(vital);
        }
        character
    }

    fn attribute(&self, index: usize) -> u32 {
        self.attributes[index].innate_points + self.attributes[index].points_raised
    }

    pub(super) fn max_vital(&self, vital: usize) -> u32 {
        [self.attribute(1).div_ceil(2), self.attribute(1), self.attribute(5)][vital]
            + self.vitals[vital].attribute.points_raised
    }

    pub(super) fn run_skill(&self) -> u32 {
        self.attribute(2)
            + self.skills.iter().find(|(skill, _)| *skill == Skill::Run).map_or(0, |(_, it)| it.points_raised.into())
    }

    pub(super) fn description(&self, player: &Actor, now: f64) -> GameEvent {
        let [strength, endurance, quickness, coordination, focus, willpower] = self.attributes;
        let [health, stamina, mana] = self.vitals;
        let ints = [(PropertyInt::Level, self.level), (PropertyInt::AvailableSkillCredits, self.credits)]
            .into_iter()
            .chain(player.coins_and_burden());
        let longs =
            [(PropertyInt64::TotalExperience, self.experience), (PropertyInt64::AvailableExperience, self.unspent)];
        let enchantments = self.enchantments.iter().map(|(it, cast)| Enchantment { start_time: cast - now, ..*it });
        let items = |is_wielded| player.items.iter().filter(move |it| it.is_wielded == is_wielded && it.pack.is_none());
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
                spell_book: Some(self.spells.iter().map(|it| (*it, 2.0)).collect()),
                enchantments: Some(Enchantments {
                    creature_spells: Some(enchantments.collect()),
                    ..Enchantments::default()
                }),
                ..Qualities::default()
            },
            player_module: self.options.clone(),
            content_profile: items(false).map(Item::content_profile).collect(),
            inventory_placement: items(true)
                .map(|it| InventoryPlacement {
                    object_id: it.guid,
                    location: it.kind.slot().unwrap_or_default(),
                    priority: Default::default(),
                })
                .collect(),
            ..PlayerDescription::default()
        }))
    }
}
