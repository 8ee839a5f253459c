//! The tables of spells and of new characters. The spells have retail's numbers.

use super::HUMAN;
use super::catalog::Catalog;
use crate::dat::records::*;
use crate::net::messages::SpellId;

const STRENGTH_OTHER: SpellId = SpellId(1);
pub(in crate::sandbox) const STRENGTH_SELF: SpellId = SpellId(2);
pub(in crate::sandbox) const LIFESTONE_RECALL: SpellId = SpellId(1635);
pub(in crate::sandbox) const SPELLS: [SpellId; 3] = [STRENGTH_OTHER, STRENGTH_SELF, LIFESTONE_RECALL];

pub(super) fn add(catalog: &mut Catalog) {
    let on_self = Spell { bitfield: SpellFlags::BENEFICIAL | SpellFlags::SELF_TARGETED, ..Spell::default() };
    let strength = Spell {
        name: "Strength Self I".into(),
        meta_spell_type: SpellType::Enchantment,
        duration: Some(1800.0),
        degrade_modifier: Some(0.0),
        degrade_limit: Some(0.0),
        non_component_target_type: ItemType::CREATURE,
        ..on_self.clone()
    };
    let spells = [
        Spell {
            name: "Strength Other I".into(),
            bitfield: SpellFlags::BENEFICIAL,
            base_range_constant: 5.0,
            ..strength.clone()
        },
        strength,
        Spell { name: "Lifestone Recall".into(), meta_spell_type: SpellType::PortalRecall, ..on_self },
    ];
    let spells = SPELLS.map(u32::from).into_iter().zip(spells).collect();
    catalog.put(SpellTable::ID, |id| SpellTable { id, spells, ..SpellTable::default() });

    let gender =
        Gender { name: "Any".into(), scale: 100, setup_id: HUMAN, clothing_colors: vec![1], ..Gender::default() };
    let heritage = Heritage {
        name: "Townsfolk".into(),
        attribute_credits: 330,
        primary_start_areas: vec![0],
        templates: vec![Profession { name: "Adventurer".into(), ..Profession::default() }],
        genders: [(1, gender)].into_iter().collect(),
        ..Heritage::default()
    };
    catalog.put(CharGen::ID, |id| CharGen {
        id,
        starting_areas: vec![StartingArea { name: "The Crossroads".into(), locations: Vec::new() }],
        heritage_groups: [(1, heritage)].into_iter().collect(),
        ..CharGen::default()
    });
}
