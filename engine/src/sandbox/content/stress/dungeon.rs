//! A maze of 4,200 cells with 6,000 parts in it, as retail's largest dungeon has, and with as many lights as the
//! Training Academy. The lights are all near the entrance, where a hall runs east.

use super::chance::{chance, pick};
use crate::dat::records::*;
use crate::dat::{DataId, Id};
use crate::sandbox::content::architecture::{Opening, Side, Space, structure};
use crate::sandbox::content::catalog::Catalog;
use crate::sandbox::content::paints::Paint;
use crate::sandbox::content::props::Prop;
use crate::sandbox::content::shape::between;
use crate::space::{CellId, Frame, LandblockId, Position};
use glam::{IVec2, Quat, Vec3};
use std::f32::consts::FRAC_1_SQRT_2;

/// Where retail has its largest dungeon.
const DUNGEON: LandblockId = LandblockId(0x00D1);
const COLUMNS: i32 = 70;
const ROWS: i32 = 60;
const CELL_SIDE: f32 = 10.0;
const CELL_HEIGHT: f32 = 6.0;
const LIGHT_COUNT: usize = 300;
/// The hall is three rows wide, and this many columns long.
const HALL_ROW: i32 = 9;
const HALL_LENGTH: i32 = 16;
/// West, east, south and north, as the first four of [`Side::all`]. Rows go south.
const STEPS: [IVec2; 4] = [IVec2::NEG_X, IVec2::X, IVec2::Y, IVec2::NEG_Y];

/// At the west end of the hall, facing east.
pub const STRESS_DUNGEON_ENTRY: Position = Position {
    cell: CellId(0x00D1_0100 + (HALL_ROW * COLUMNS + 1) as u32),
    frame: Frame {
        origin: Vec3::new(CELL_SIDE, -CELL_SIDE * HALL_ROW as f32, 0.005),
        orientation: Quat::from_xyzw(0.0, 0.0, -FRAC_1_SQRT_2, FRAC_1_SQRT_2),
    },
};

fn number_of(square: IVec2) -> u16 {
    CellId::FIRST_INDOORS + (square.y * COLUMNS + square.x) as u16
}

fn is_open(from: IVec2, step: IVec2) -> bool {
    let ends = [from, from + step];
    let is_inside = |square: &IVec2| (0..COLUMNS).contains(&square.x) && (0..ROWS).contains(&square.y);
    let is_in_hall = |square: &IVec2| (square.y - HALL_ROW).abs() <= 1 && square.x < HALL_LENGTH;
    let wall = || u32::from(number_of(from.min(from + step)));
    ends.iter().all(is_inside) && (ends.iter().all(is_in_hall) || chance(wall(), 40 + step.x.abs()) < 0.55)
}

/// The indices in [`STEPS`] of a square's open sides, which are its portals in order.
fn open_sides(square: IVec2) -> impl Iterator<Item = usize> {
    (0..STEPS.len()).filter(move |side| is_open(square, STEPS[*side]))
}

/// The cells within a few steps stand in for those that can be seen.
fn stab_list(square: IVec2) -> Vec<u16> {
    const STEPS_SEEN: usize = 5;
    let mut found = vec![square];
    let mut done = 0;
    for _ in 0..STEPS_SEEN {
        for index in std::mem::replace(&mut done, found.len())..found.len() {
            let from = found[index];
            for next in open_sides(from).map(|side| from + STEPS[side]) {
                if !found.contains(&next) {
                    found.push(next);
                }
            }
        }
    }
    found[1..].iter().copied().map(number_of).collect()
}

/// One shape for each set of open sides, by their bits, each with its paints.
fn shapes() -> (Vec<CellStructure>, Vec<Vec<Paint>>) {
    let half = CELL_SIDE / 2.0;
    let bounds = between([-half, -half, 0.0], [half, half, CELL_HEIGHT]);
    let space = Space { bounds, walls: Paint::Masonry, floor: Paint::Flagstones, furniture: Vec::new() };
    let with_open = |bits: usize| {
        let sides = Side::all().enumerate().filter(|(index, _)| bits >> index & 1 != 0);
        let openings: Vec<_> = sides.map(|(_, side)| Opening { side, flat: side.of(bounds), leads_to: None }).collect();
        structure(&space, &openings, |_, _| {})
    };
    (0..1 << STEPS.len()).map(with_open).unzip()
}

pub(super) fn add(catalog: &mut Catalog, props: &[DataId], surfaces: &[Id<Surface>]) {
    /// A dungeon is furnished with this many kinds of prop.
    const KINDS: usize = 400;
    let (structures, paints) = shapes();
    let environment_id = catalog.add(|id| Environment { id, cells: (0..).zip(structures).collect() });
    let mut squares: Vec<IVec2> = (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| IVec2::new(x, y))).collect();
    squares.sort_by_key(|square| square.distance_squared(IVec2::new(HALL_LENGTH / 2, HALL_ROW)));
    for (rank, square) in squares.into_iter().enumerate() {
        let cell_id = DUNGEON.cell(number_of(square));
        let middle = Vec3::new(square.x as f32, -square.y as f32, 0.0) * CELL_SIDE;
        let shape: usize = open_sides(square).map(|side| 1 << side).sum();
        let portal = |(polygon_id, side): (u16, usize)| {
            let next = square + STEPS[side];
            let way_back = open_sides(next).take_while(|back| STEPS[*back] != -STEPS[side]).count() as u16;
            CellPortal {
                flags: PortalFlags::all(),
                polygon_id,
                other_cell_id: number_of(next),
                other_portal_id: way_back,
            }
        };
        let wing = u32::from(number_of(square / 4));
        let surface = |paint: &Paint| {
            if *paint == Paint::Opening { paint.surface() } else { pick(surfaces, wing, *paint as i32) }
        };
        let mut objects = Vec::new();
        if chance(cell_id.0, 42) < 0.7 {
            objects.push(StaticObject {
                id: pick(&props[..KINDS], cell_id.0, 43),
                frame: Frame::at(middle + Vec3::new(3.0, 3.5, 0.0)),
            });
        }
        if rank < LIGHT_COUNT {
            let light = if rank % 3 == 0 { Prop::Hearth } else { Prop::Lamp };
            objects.push(light.at((middle + Vec3::new(-3.0, -3.5, 0.0)).into(), 0.0));
        }
        catalog.put(Id::new(cell_id.0), |id| EnvCell {
            id,
            flags: EnvCellFlags::empty(),
            cell_id,
            surfaces: paints[shape].iter().map(surface).collect(),
            environment_id,
            cell_structure: shape as u16,
            position: Frame::at(middle),
            cell_portals: (0..).zip(open_sides(square)).map(portal).collect(),
            visible_cells: stab_list(square).into(),
            static_objects: (!objects.is_empty()).then_some(objects),
            restriction_obj: None,
        });
    }
    let num_cells = (COLUMNS * ROWS) as u32;
    catalog.put(LandBlockInfo::id_of(DUNGEON), |id| LandBlockInfo { id, num_cells, ..LandBlockInfo::default() });
    let terrain = [TerrainWord::default(); 81];
    catalog.put(LandBlock::id_of(DUNGEON), |id| LandBlock { id, has_objects: true, terrain, height: [0; 81] });
}
