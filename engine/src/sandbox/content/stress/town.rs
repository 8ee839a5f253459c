//! A town of 2,100 objects in 3 by 3 landblocks, as Shoushi is, in rolling woods. A street runs through it from west
//! to east.

use super::chance::chance;
use crate::dat::DataId;
use crate::dat::records::{BuildingInfo, LandBlock, LandBlockInfo, StaticObject, TerrainWord};
use crate::sandbox::content::buildings::Design;
use crate::sandbox::content::catalog::Catalog;
use crate::sandbox::content::noise::{clouds, smoothstep};
use crate::sandbox::content::objects::ObjectModel;
use crate::sandbox::content::region::{HEIGHT_STEP, LOWEST, TerrainKind};
use crate::space::{BLOCK_SIZE, CELL_SIZE, CellId, Frame, LandblockId, Position};
use glam::{IVec2, Quat, Vec2, Vec3};
use std::f32::consts::FRAC_1_SQRT_2;

/// Where retail has Shoushi.
pub(in crate::sandbox) const STRESS_TOWN: LandblockId = LandblockId(0xDA55);
/// These two are in the frame of any landblock that the street crosses.
pub(in crate::sandbox) const STREET_Y: f32 = 96.0;
pub(in crate::sandbox) const STREET_HEIGHT: f32 = 94.0;
/// On the street, a little west of the middle landblock, facing east.
pub const STRESS_TOWN_ENTRY: Position = Position {
    cell: CellId(0xD955_003D),
    frame: Frame {
        origin: Vec3::new(184.0, STREET_Y, STREET_HEIGHT + 0.005),
        orientation: Quat::from_xyzw(0.0, 0.0, -FRAC_1_SQRT_2, FRAC_1_SQRT_2),
    },
};

/// In landblocks. The land reaches past the terrain's usual radius.
const LAND_RADIUS: i32 = 10;
/// Nothing stands within this many metres of the street's middle.
const STREET_HALF_WIDTH: f32 = 17.0;
/// The land cells of each landblock that hold a building. They have 430 rooms or so in all, as Holtburg's do.
const SITES: [[u32; 2]; 10] = [[0, 2], [2, 2], [4, 2], [6, 2], [1, 5], [3, 5], [5, 5], [7, 5], [2, 7], [5, 0]];

fn height(point: Vec2) -> f32 {
    const NOISE_REPEAT: f32 = 4800.0;
    let from_town = (point - BLOCK_SIZE / 2.0).abs().max_element();
    STREET_HEIGHT
        + 70.0 * clouds(point / NOISE_REPEAT, 12, 5) * smoothstep(1.6 * BLOCK_SIZE, 4.0 * BLOCK_SIZE, from_town)
}

fn add_land(catalog: &mut Catalog, scenery: u8) {
    for landblock in STRESS_TOWN.surroundings(LAND_RADIUS) {
        let corner = STRESS_TOWN.offset_to(landblock).truncate();
        let vertices: [Vec2; 81] =
            std::array::from_fn(|index| corner + IVec2::new(index as i32 / 9, index as i32 % 9).as_vec2() * CELL_SIZE);
        let word = |point: Vec2| {
            let from_street = (point.y - STREET_Y).abs();
            let kind = if clouds(point / 2400.0, 24, 9) > 0.52 { TerrainKind::Meadow } else { TerrainKind::Grass };
            TerrainWord::new(kind as u8, if from_street > CELL_SIZE { scenery } else { 0 }, (from_street == 0.0).into())
        };
        catalog.put(LandBlock::id_of(landblock), |id| LandBlock {
            id,
            has_objects: landblock.distance(STRESS_TOWN) <= 1,
            terrain: vertices.map(word),
            height: vertices.map(|point| ((height(point) - LOWEST) / HEIGHT_STEP).round() as u8),
        });
    }
}

pub(super) fn add(catalog: &mut Catalog, designs: &[Design], props: &[DataId], scenery: u8) {
    const BUILDING_REACH: f32 = 10.0;
    add_land(catalog, scenery);
    let middles = SITES.map(|[x, y]| (Vec2::new(x as f32, y as f32) + 0.5) * CELL_SIZE);
    let is_free = |point: &Vec2| {
        (point.y - STREET_Y).abs() > STREET_HALF_WIDTH
            && middles.iter().all(|middle| middle.distance(*point) > BUILDING_REACH)
    };
    let mut places = (0..).map(|number| Vec2::new(chance(number, 30), chance(number, 31)) * BLOCK_SIZE).filter(is_free);
    for (landblock, props) in STRESS_TOWN.surroundings(1).zip(props.chunks(props.len().div_ceil(9))) {
        let mut next = CellId::FIRST_INDOORS;
        let mut buildings = Vec::new();
        let mut objects = Vec::new();
        for (middle, design) in middles.iter().zip(designs.iter().cycle()) {
            // Each faces the street.
            let frame = Frame::facing(middle.extend(STREET_HEIGHT), if middle.y > STREET_Y { 0.0 } else { 180.0 });
            let portals = design.interior.build(catalog, landblock.cell(next), frame);
            next += design.interior.cell_count();
            buildings.push(BuildingInfo { model_id: design.shell, frame, num_leaves: 1, portals });
            objects.push(StaticObject {
                id: ObjectModel::ChimneyPot.id().untyped(),
                frame: frame.then(&Frame::at(Vec3::Z * 8.0)),
            });
        }
        for (prop, place) in props.iter().zip(&mut places) {
            objects.push(StaticObject { id: *prop, frame: Frame::facing(place.extend(STREET_HEIGHT), place.x * 40.0) });
        }
        let num_cells = (next - CellId::FIRST_INDOORS).into();
        catalog.put(LandBlockInfo::id_of(landblock), |id| LandBlockInfo {
            id,
            num_cells,
            objects,
            buildings,
            restriction_table: None,
        });
    }
}
