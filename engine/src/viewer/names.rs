//! Puts names in place of the numbers of a record that only its type or another record explains. JSON keeps the numbers.

use crate::dat::records::{MotionCommand, OUTDOORS, Region, SpellComponentTable, TerrainDesc, TerrainWord};
use crate::dat::{AnyRecord, Dats};
use crate::net::messages::PaletteTemplate;
use crate::space::{CellId, LandblockId};
use crate::wire::{Describe, Node, printable};

/// Calls `rename` on each number that `path` leads to. A step is a field, `*` for the items of a list or the values of
/// a map, or `key` for the keys of a map. Where it gives `None`, the number stays.
fn name_each(node: &mut Node, path: &[&str], rename: &impl Fn(u32) -> Option<Node>) {
    let Some((step, rest)) = path.split_first() else {
        if let Node::Unsigned(number) = node
            && let Some(named) = rename(*number as u32)
        {
            *node = named;
        }
        return;
    };
    let children: Vec<&mut Node> = match node {
        Node::Struct(fields) => fields.iter_mut().filter(|(name, _)| name == step).map(|(_, value)| value).collect(),
        Node::List(items) => items.iter_mut().collect(),
        Node::Map(entries) => entries.iter_mut().map(|(key, value)| if *step == "key" { key } else { value }).collect(),
        _ => Vec::new(),
    };
    for child in children {
        name_each(child, rest, rename);
    }
}

fn named(number: u32, name: &str) -> Node {
    Node::Named(number.into(), printable(name).into())
}

/// A motion table's key has a stance's index in its high half, and a motion's in its low half.
fn stance_and_motion(key: u32) -> Option<Node> {
    let name = |index: u16| MotionCommand::NAMED.iter().find(|command| command.index().0 == index)?.name();
    let motion = name(key as u16)?;
    Some(match (key >> 16) as u16 {
        0 => named(key, motion),
        stance => named(key, &format!("{} {motion}", name(stance)?)),
    })
}

fn cell_in(landblock: LandblockId, index: u32) -> Node {
    if index == u32::from(OUTDOORS) { named(index, "outdoors") } else { landblock.cell(index as u16).describe() }
}

fn terrain_name(region: &Region, terrain_type: u32) -> Option<&str> {
    let terrain = region.terrain_info.terrain_types.get(terrain_type as usize);
    terrain.map(|terrain| terrain.terrain_name.as_str()).or((terrain_type == TerrainDesc::ROAD).then_some("Road"))
}

/// Such as `Grassland/3+road`, where 3 is the scenery.
fn terrain_word(region: &Region, number: u32) -> Option<Node> {
    let word = TerrainWord(number as u16);
    let road = if word.road() == 0 { "" } else { "+road" };
    Some(named(number, &format!("{}/{}{road}", terrain_name(region, word.terrain_type().into())?, word.scenery())))
}

/// A record's description, with names for those numbers.
pub fn described_for_people(dats: &Dats, record: &AnyRecord) -> Node {
    let mut tree = record.describe();
    let mut rename = |path: &str, rename: &dyn Fn(u32) -> Option<Node>| {
        name_each(&mut tree, &path.split('.').collect::<Vec<_>>(), &rename);
    };
    let palette_template = |number| Some(PaletteTemplate::from(number).describe());
    match record {
        AnyRecord::MotionTable(_) => {
            for path in ["cycles.key", "modifiers.key", "links.key"] {
                rename(path, &stance_and_motion);
            }
        }
        AnyRecord::ClothingTable(_) => rename("clothing_sub_pal_effects.key", &palette_template),
        AnyRecord::CharGen(_) => rename("heritage_groups.*.genders.*.clothing_colors.*", &palette_template),
        AnyRecord::LandBlock(_) => {
            if let Ok(region) = dats.get(Region::ID) {
                rename("terrain.*", &|word| terrain_word(&region, word));
            }
        }
        AnyRecord::Region(region) => {
            let path = "terrain_info.land_surfaces.tex_merge.terrain_desc.*.terrain_type";
            rename(path, &|number| Some(named(number, terrain_name(region, number)?)));
        }
        AnyRecord::LandBlockInfo(info) => {
            for path in ["buildings.*.portals.*.other_cell_id", "buildings.*.portals.*.stab_list.*"] {
                rename(path, &|index| Some(cell_in(CellId(info.id.0).landblock(), index)));
            }
        }
        AnyRecord::EnvCell(cell) => {
            for path in ["cell_portals.*.other_cell_id", "visible_cells.*"] {
                rename(path, &|index| Some(cell_in(CellId(cell.id.0).landblock(), index)));
            }
        }
        AnyRecord::SpellTable(_) => {
            if let Ok(table) = dats.get(SpellComponentTable::ID) {
                rename("spells.*.components.*", &|number| Some(named(number, &table.components.get(number)?.name)));
            }
        }
        _ => {}
    }
    tree
}
