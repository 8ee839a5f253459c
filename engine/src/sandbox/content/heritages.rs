//! The choices that a new character is made from.

use super::animations::HUMAN_MOTION_TABLE;
use super::catalog::Catalog;
use super::human::{self, BASE_PALETTE, HEAD, HELMET, HUMAN, OUTFIT_COUNT, Ramp};
use super::town::{TOWN, TOWN_HEIGHT};
use crate::dat::Id;
use crate::dat::records::*;
use crate::space::{Frame, Position};
use glam::Vec3;

/// The numbers of the clothes' colours. None is its own place in the list, which shows up a client that sends that.
const COLORS: [u32; OUTFIT_COUNT as usize] = [14, 9, 18, 7, 13, 61];

fn gender(catalog: &mut Catalog) -> Gender {
    let palettes = |outfits: &[u32]| outfits.iter().map(|outfit| Id::new(BASE_PALETTE + outfit)).collect();
    let mut set = |outfits: &[u32]| catalog.add(|id| PalSet { id, palettes: palettes(outfits) });
    let skin_pal_set = set(&[2, 0, 4, 1, 3]);
    let hair_colors = vec![set(&[0, 1]), set(&[2, 4]), set(&[5, 3])];
    let dyes: Vec<Id<PalSet>> = (0..OUTFIT_COUNT).map(|outfit| set(&[outfit])).collect();
    let mut gear = |name: &str, ramp: Option<Ramp>, parts: Vec<ClothingPart>| {
        let dye = |palette_set: &Id<PalSet>| ClothingDye {
            clo_sub_palettes: ramp
                .map(|ramp| ClothingPalette { ranges: vec![ramp.range()], palette_set: *palette_set })
                .into_iter()
                .collect(),
            ..ClothingDye::default()
        };
        let clothing_sub_pal_effects =
            COLORS.into_iter().zip(dyes.iter().map(dye)).take(if ramp.is_some() { COLORS.len() } else { 1 }).collect();
        let clothing_base_effects = [(HUMAN, ClothingFit { clo_object_effects: parts })].into_iter().collect();
        let clothing_table = catalog.add(|id| ClothingTable { id, clothing_base_effects, clothing_sub_pal_effects });
        vec![Gear { name: name.into(), clothing_table, weenie_default: 0 }]
    };
    Gender {
        scale: 100,
        setup_id: HUMAN,
        base_palette: Id::new(BASE_PALETTE),
        motion_table: HUMAN_MOTION_TABLE,
        skin_pal_set,
        hair_colors,
        hair_styles: [None, Some(human::LONG_HAIR)]
            .map(|head| {
                let anim_part_changes =
                    head.map(|part_id| PartChange { part_index: HEAD, part_id }).into_iter().collect();
                HairStyle { obj_desc: ObjDesc { anim_part_changes, ..ObjDesc::default() }, ..HairStyle::default() }
            })
            .into(),
        eye_colors: palettes(&[0, 1, 2]),
        headgears: gear(
            "Iron cap",
            None,
            vec![ClothingPart { index: HEAD.into(), model_id: HELMET, ..Default::default() }],
        ),
        shirts: gear("Tunic", Some(Ramp::Shirt), Vec::new()),
        pants: gear("Breeches", Some(Ramp::Trousers), Vec::new()),
        footwear: gear("Boots", None, Vec::new()),
        clothing_colors: COLORS.into(),
        ..Gender::default()
    }
}

pub(super) fn add(catalog: &mut Catalog) {
    let profession = |name: &str,
                      [strength, endurance, coordination, quickness, focus, willpower]: [i32; 6],
                      normal: &[Skill],
                      primary: &[Skill]| Profession {
        name: name.into(),
        strength,
        endurance,
        coordination,
        quickness,
        focus,
        willpower,
        normal_skills: normal.into(),
        primary_skills: primary.into(),
        ..Profession::default()
    };
    let templates = vec![
        profession("Adventurer", [55; 6], &[], &[]),
        profession(
            "Soldier",
            [100, 60, 90, 60, 10, 10],
            &[Skill::MeleeDefense, Skill::Healing],
            &[Skill::HeavyWeapons],
        ),
        profession(
            "Mage",
            [20, 50, 10, 50, 100, 100],
            &[Skill::LifeMagic, Skill::CreatureEnchantment],
            &[Skill::WarMagic],
        ),
    ];
    let body = gender(catalog);
    let heritage = |name: &str, scale: u32, skills, primary_start_areas, secondary_start_areas| Heritage {
        name: name.into(),
        attribute_credits: 330,
        skill_credits: 52,
        primary_start_areas,
        secondary_start_areas,
        skills,
        templates: templates.clone(),
        genders: [(1, "Male", scale, ObjDesc::default()), (2, "Female", scale - 5, human::woman(ObjDesc::default()))]
            .into_iter()
            .map(|(key, name, scale, base_obj_desc)| {
                (key, Gender { name: name.into(), scale, base_obj_desc, ..body.clone() })
            })
            .collect(),
        ..Heritage::default()
    };
    let healers = vec![SkillCost { id: Skill::Healing, normal_cost: 0, primary_cost: 4 }];
    let heritages =
        [heritage("Townsfolk", 100, Vec::new(), vec![0], vec![1]), heritage("Hillfolk", 90, healers, vec![1], vec![0])];
    let area = |name: &str, x, y| {
        let frame = Frame::at(Vec3::new(x, y, TOWN_HEIGHT + 0.005));
        StartingArea {
            name: name.into(),
            locations: vec![Position { cell: TOWN.land_cell_at(frame.origin).unwrap_or_default(), frame }],
        }
    };
    let starting_areas = vec![area("The Crossroads", 84.0, 7.1), area("The North End", 96.0, 78.0)];
    catalog.put(CharGen::ID, |id| CharGen {
        id,
        starting_areas,
        heritage_groups: (1..).zip(heritages).collect(),
        ..CharGen::default()
    });
}
