//! Generates the sandbox's records.

mod animations;
mod architecture;
mod beasts;
mod brushes;
mod buildings;
mod catalog;
mod compression;
mod detail_levels;
mod effect_textures;
mod effects;
mod enum_maps;
mod gestures;
mod heritages;
mod human;
mod icons;
mod landscape;
mod nature;
mod noise;
mod objects;
mod paints;
mod portal_space;
mod poses;
mod props;
mod quests;
mod region;
mod rules;
mod shape;
mod sky;
mod sounds;
mod spells;
mod stress;
mod town;

pub(super) use animations::HUMAN_MOTION_TABLE;
pub(super) use beasts::Beast;
pub(super) use effects::STRENGTHENED;
pub(super) use human::{HUMAN, armoured, dyes, helmet, woman};
pub(super) use icons::{Icon, Tint};
pub(super) use objects::{DOOR_MOTIONS, ObjectModel};
pub(super) use props::Prop;
pub(super) use quests::{contracts, titles};
pub(super) use rules::{PRISMATIC_TAPER, SCARABS, component_classes, is_starter_skill};
pub(super) use spells::{FLAME_BOLT, HEAL_SELF, SPELLS, STRENGTH_SELF, SpellDefinition, SpellEffect, VITAE};
pub(super) use stress::{STREET_HEIGHT, STREET_Y, STRESS_TOWN, outfit};
pub use stress::{STRESS_DUNGEON_ENTRY, STRESS_TOWN_ENTRY};
pub(super) use town::{ARCH, CRYPT_ENTRY, CRYPT_EXIT, HOUSE, HOUSE_PLOT};
pub use town::{DUNGEON, TOWN};

use crate::dat::DatKind;
use crate::dat::records::{Iteration, Region};
use catalog::Catalog;
use nature::SceneryKind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Density {
    Usual,
    /// The island is as usual, and there is a town and a dungeon of retail's size elsewhere.
    Stress,
}

pub(super) fn generate(seed: u32, density: Density) -> Vec<(DatKind, Vec<u8>)> {
    let mut catalog = Catalog::new();
    paints::add(&mut catalog);
    human::add(&mut catalog);
    props::add(&mut catalog);
    let scenes = nature::add(&mut catalog);
    let sky = sky::add(&mut catalog);
    let mut region = region::describe(&mut catalog, scenes, sky);
    landscape::add(&mut catalog, seed);
    let designs = town::add(&mut catalog);
    objects::add(&mut catalog);
    spells::add(&mut catalog);
    rules::add(&mut catalog);
    effect_textures::add(&mut catalog);
    effects::add(&mut catalog);
    sounds::add(&mut catalog);
    icons::add(&mut catalog);
    heritages::add(&mut catalog);
    quests::add(&mut catalog);
    portal_space::add(&mut catalog);
    enum_maps::add(&mut catalog);
    beasts::add(&mut catalog);
    if density == Density::Stress {
        let woods = stress::add(&mut catalog, &designs, SceneryKind::StressWoods as u8);
        region::add_scenery(&mut region, SceneryKind::StressWoods, woods);
    }
    catalog.put(Region::ID, |_| region);
    catalog.finish(&Iteration::up_to(1))
}
