//! Timber-framed houses: their plans, and the shells that go around them.

use super::architecture::{Interior, Side, Space};
use super::brushes::Brush;
use super::catalog::Catalog;
use super::detail_levels::ExtraMesh;
use super::paints::Paint::{self, *};
use super::props::Prop;
use super::shape::{Shape, between};
use crate::dat::records::{DegradeMode, GfxObj, Keyframe, Placement, Setup, Sides, StaticObject};
use crate::dat::{DataId, Id};
use crate::space::{Aabb, Frame};
use glam::Vec3;

const FLOOR: f32 = 0.1;
const STOREY: f32 = 3.1;
const LINTEL: f32 = 2.45;
const WALL: f32 = 0.3;
/// The stone course at the foot of the walls.
const PLINTH: f32 = 0.75;
/// About how far apart the posts of the frame stand.
const BAY: f32 = 2.3;
const ROOF_PITCH: f32 = 0.85;
const OVERHANG: f32 = 0.6;
/// The greatest distances of a shell's three levels: whole, plain and flat.
const SHELL_DISTANCES: [f32; 3] = [48.0, 150.0, 390.0];
const HOUSE_SETUP: Id<Setup> = Id::new(0x0200_0060);

pub(super) const COTTAGE_CHIMNEY: Vec3 = Vec3::new(3.8, 0.0, 7.55);
pub(super) const INN_CHIMNEY: Vec3 = Vec3::new(6.3, 0.0, 9.48);

/// A building with its ridge along x and its front to the south.
pub(super) struct Design {
    pub shell: DataId,
    pub interior: Interior,
}

fn room(min: [f32; 3], max: [f32; 3], furniture: &[StaticObject]) -> Space {
    Space { bounds: between(min, max), walls: Plaster, floor: Planks, furniture: furniture.into() }
}

fn doorway([x0, y0]: [f32; 2], [x1, y1]: [f32; 2], floor: f32) -> Space {
    Space {
        bounds: between([x0, y0, floor], [x1, y1, floor - FLOOR + LINTEL]),
        walls: Timber,
        floor: Timber,
        furniture: Vec::new(),
    }
}

pub(super) fn inn(catalog: &mut Catalog) -> Design {
    let common = [
        Prop::Counter.at([1.2, 2.6, FLOOR], 0.0),
        Prop::Table.at([-0.2, -2.2, FLOOR], 0.0),
        Prop::Bench.at([-0.2, -3.2, FLOOR], 0.0),
        Prop::Bench.at([-0.2, -1.2, FLOOR], 0.0),
        Prop::Hearth.at([6.7, 0.0, FLOOR], 270.0),
        Prop::Barrel.at([-0.2, 4.2, FLOOR], 0.0),
        Prop::Barrel.at([0.8, 4.2, FLOOR], 40.0),
    ];
    let spaces = vec![
        room([-2.7, -4.7, FLOOR], [6.7, 4.7, 3.5], &common),
        room([-6.7, -4.7, FLOOR], [-3.0, -0.15, 3.5], &[Prop::Bed.at([-5.6, -4.0, FLOOR], 270.0)]),
        room(
            [-6.7, 0.15, FLOOR],
            [-3.0, 4.7, 3.5],
            &[Prop::Bed.at([-5.6, 0.9, FLOOR], 270.0), Prop::Crate.at([-3.6, 4.1, FLOOR], 0.0)],
        ),
        doorway([3.6, -5.0], [5.5, -4.7], FLOOR),
        doorway([-3.0, -1.9], [-2.7, -0.4], FLOOR),
        doorway([-3.0, 0.4], [-2.7, 1.9], FLOOR),
        doorway([-6.2, 4.7], [-4.7, 5.0], FLOOR),
    ];
    design(catalog, [7.0, 5.0, 3.8], Tiles, spaces, [ExtraMesh::FarInn, ExtraMesh::InnCard])
}

pub(super) fn cottage(catalog: &mut Catalog) -> Design {
    let furniture = [
        Prop::Bed.at([-3.3, 1.8, FLOOR], 0.0),
        Prop::Table.at([1.6, 2.0, FLOOR], 0.0),
        Prop::Hearth.at([4.2, 0.0, FLOOR], 270.0),
    ];
    let spaces =
        vec![room([-4.2, -3.0, FLOOR], [4.2, 3.0, 2.9], &furniture), doorway([-0.8, -3.3], [0.8, -3.0], FLOOR)];
    design(catalog, [4.5, 3.3, 3.1], Thatch, spaces, [ExtraMesh::FarCottage, ExtraMesh::CottageCard])
}

pub(super) fn house(catalog: &mut Catalog) -> Design {
    let upstairs = FLOOR + STOREY;
    let spaces = vec![
        room(
            [-4.2, -3.7, FLOOR],
            [2.2, 3.7, 2.9],
            &[Prop::Table.at([-2.0, 2.0, FLOOR], 0.0), Prop::Bench.at([-2.0, 3.1, FLOOR], 0.0)],
        ),
        room([2.5, -3.7, FLOOR], [4.2, 3.7, 6.0], &[Prop::Stairs.at([3.35, -2.0, FLOOR], 0.0)]),
        room(
            [-4.2, -3.7, upstairs],
            [2.2, 3.7, 6.0],
            &[Prop::Bed.at([-3.4, -2.4, upstairs], 180.0), Prop::Crate.at([1.4, -3.0, upstairs], 0.0)],
        ),
        doorway([-0.8, -4.0], [0.8, -3.7], FLOOR),
        doorway([2.2, -3.6], [2.5, -2.1], FLOOR),
        doorway([2.2, 2.2], [2.5, 3.7], upstairs),
    ];
    let house = design(catalog, [4.5, 4.0, 6.3], Tiles, spaces, [ExtraMesh::FarHouse, ExtraMesh::HouseCard]);
    Design { shell: with_washing(catalog, house.shell.typed(), Vec3::X * 4.5), ..house }
}

/// A building of two parts. The washing has a physics tree, and yet only a building's first part collides.
fn with_washing(catalog: &mut Catalog, shell: Id<GfxObj>, wall: Vec3) -> DataId {
    let mut washing = Shape::default();
    washing.beam(Timber, Vec3::Z * 2.3, Vec3::new(2.6, 0.0, 2.3), 0.08);
    washing.solid_cuboid(Plaster, [0.5, -0.02, 0.6], [2.3, 0.02, 2.3]);
    let parts = vec![shell, catalog.put(ExtraMesh::Washing.id(), |id| washing.gfx_obj(id))];
    let pose = Keyframe { frames: vec![Frame::IDENTITY, Frame::at(wall)], hooks: Vec::new() };
    let placement_frames = [(Placement::Default, pose)].into_iter().collect();
    catalog.put(HOUSE_SETUP, |id| Setup { id, parts, placement_frames, ..Setup::default() }).untyped()
}

/// `reach` is half the width, half the depth, and the height of the eaves.
fn design(
    catalog: &mut Catalog,
    reach: [f32; 3],
    roofing: Paint,
    spaces: Vec<Space>,
    [far_id, card_id]: [ExtraMesh; 2],
) -> Design {
    let outer = between([-reach[0], -reach[1], -0.3], reach);
    let mut shell = Shape::default();
    let mut windows = Vec::new();
    for side in Side::all().filter(|side| side.axis < 2) {
        let doors: Vec<Aabb> = spaces.iter().filter_map(|space| side.overlap(side.of(outer), space.bounds)).collect();
        walls(&mut shell, side, side.of(outer), &doors);
        windows.extend(
            framing(&mut shell, side, side.of(outer), &doors).into_iter().map(|middle| (middle, side.outward())),
        );
    }
    for (middle, outward) in &windows {
        window(&mut shell, *middle, *outward);
    }
    roof(&mut shell, reach.into(), roofing);

    let decorate = |shape: &mut Shape, space: &Space| {
        let Aabb { min, max } = space.bounds;
        for (middle, outward) in windows.iter().map(|(middle, outward)| (*middle - *outward * WALL, *outward)) {
            let margin = (Vec3::ONE - outward.abs()) * 0.6 - 0.01;
            if middle.cmpge(min + margin).all() && middle.cmple(max - margin).all() {
                window(shape, middle, -outward);
            }
        }
        let joists = ((max.x - min.x) / 1.6) as u32;
        for x in (1..joists).map(|joist| min.x + (max.x - min.x) * joist as f32 / joists as f32) {
            shape.cuboid(Timber, [x - 0.1, min.y, max.z - 0.2], [x + 0.1, max.y, max.z]);
        }
    };
    let interior = Interior::new(catalog, spaces, Some(outer), decorate);
    for corners in interior.entrances() {
        shell.portal(&corners);
    }
    let mesh = catalog.next_id();
    let far = far_id.put_level(catalog, far_shell(outer, roofing, &interior, &windows), &shell);
    let card = card_id.put_level(catalog, flat_shell(reach.into(), roofing), &shell);
    let [whole, plain, flat] = SHELL_DISTANCES;
    let levels =
        [(mesh, DegradeMode::Fixed, whole), (far, DegradeMode::Fixed, plain), (card, DegradeMode::KeepZ, flat)];
    Design { shell: shell.put_with_levels(catalog, mesh, &levels).untyped(), interior }
}

/// Has no frame and no doorways. Its doors are painted on.
fn far_shell(outer: Aabb, roofing: Paint, interior: &Interior, windows: &[(Vec3, Vec3)]) -> Shape {
    const PROUD: f32 = 0.1;
    let mut shell = Shape::default();
    for side in Side::all().filter(|side| side.axis < 2) {
        walls(&mut shell, side, side.of(outer), &[]);
    }
    for corners in interior.entrances() {
        let outward = crate::space::Plane::of_polygon(&corners).normal;
        shell.polygon(Timber, &corners.map(|corner| corner + outward * PROUD));
    }
    for &(middle, outward) in windows {
        shell.card(
            Window,
            Sides::Single,
            middle + outward * PROUD,
            Vec3::Z.cross(outward) * 0.5,
            Vec3::Z * 0.55,
            outward,
        );
    }
    roof(&mut shell, outer.max, roofing);
    shell.brushes.clear();
    shell
}

/// A wall under a roof, to be turned to the eye.
fn flat_shell(reach: Vec3, roofing: Paint) -> Shape {
    let half = reach.x.midpoint(reach.y);
    let ridge = reach.z + reach.y * ROOF_PITCH;
    let upright = |low: [f32; 2], high: [f32; 2]| {
        [[-low[0], low[1]], low, high, [-high[0], high[1]]].map(|[x, z]| Vec3::new(x, 0.0, z))
    };
    let mut shell = Shape::default();
    shell.polygon(Plaster, &upright([half, -0.3], [half, reach.z]));
    shell.polygon(roofing, &upright([half + OVERHANG, reach.z], [half * 0.6, ridge]));
    shell
}

/// The doorway is a gap in the shell's tree, as in retail's buildings.
fn walls(shell: &mut Shape, side: Side, flat: Aabb, doors: &[Aabb]) {
    let low = Aabb { max: flat.max.with_z(PLINTH), ..flat };
    let high = Aabb { min: flat.min.with_z(PLINTH), ..flat };
    for (paint, band) in [(Masonry, low), (Plaster, high)] {
        for piece in side.around(band, doors) {
            shell.polygon(paint, &side.corners(piece, side.outward()));
        }
    }
    for piece in side.around(flat, doors) {
        shell.block(Brush::facing(&side.corners(piece, side.outward())));
    }
}

/// Posts, rails and braces. Gives the middles of the bays that have a window.
fn framing(shell: &mut Shape, side: Side, flat: Aabb, doors: &[Aabb]) -> Vec<Vec3> {
    let axis = 1 - side.axis;
    let on_wall = |along: f32, z: f32| flat.min.with_z(z) + Vec3::AXES[axis] * (along - flat.min[axis]);
    let is_clear = |from: f32, to: f32, z: f32| {
        doors.iter().all(|door| z > door.max.z || to < door.min[axis] || from > door.max[axis])
    };
    let start = flat.min[axis];
    let length = flat.max[axis] - flat.min[axis];
    let eaves = flat.max.z;
    let bays = (length / BAY).round();
    let storeys = (eaves / STOREY).floor();
    let mut windows = Vec::new();
    for storey in (0..storeys as u32).map(|storey| storey as f32) {
        let foot = (storey * STOREY).max(PLINTH);
        let head = if storey + 1.0 < storeys { (storey + 1.0) * STOREY } else { eaves - 0.1 };
        shell.beam(Timber, on_wall(start, head), on_wall(start + length, head), 0.22);
        for bay in 0..=bays as u32 {
            let [left, right] = [bay, bay + 1].map(|post| start + length * post as f32 / bays);
            if is_clear(left - 0.3, left + 0.3, foot) {
                let is_corner_post = bay == 0 || bay == bays as u32;
                shell.beam(Timber, on_wall(left, foot), on_wall(left, head), if is_corner_post { 0.26 } else { 0.16 });
            }
            if bay < bays as u32 && is_clear(left, right, foot) {
                if (bay + storey as u32) % 3 == 1 {
                    shell.beam(Timber, on_wall(left, foot), on_wall(right, head), 0.13);
                } else {
                    windows.push(on_wall(left.midpoint(right), storey * STOREY + 1.75));
                }
            }
        }
    }
    for door in doors {
        let left = door.min[axis] - 0.1;
        let right = door.max[axis] + 0.1;
        let top = door.max.z + 0.1;
        shell.beam(Timber, on_wall(left, 0.0), on_wall(left, top), 0.21).beam(
            Timber,
            on_wall(right, 0.0),
            on_wall(right, top),
            0.21,
        );
        shell.beam(Timber, on_wall(left - 0.25, top), on_wall(right + 0.25, top), 0.24);
    }
    windows
}

fn window(shape: &mut Shape, middle: Vec3, facing: Vec3) {
    let right = Vec3::Z.cross(facing) * 0.5;
    shape.card(Window, Sides::Single, middle + facing * 0.02, right, Vec3::Z * 0.55, facing);
    shape.beam(Timber, middle - Vec3::Z * 0.6 - right * 1.2, middle - Vec3::Z * 0.6 + right * 1.2, 0.14);
}

fn roof(shell: &mut Shape, reach: Vec3, roofing: Paint) {
    let ridge = reach.z + reach.y * ROOF_PITCH;
    let thickness = if roofing == Thatch { 0.4 } else { 0.18 };
    for sign in [1.0, -1.0] {
        let turned = |x: f32, y: f32, z: f32| Vec3::new(x * sign, y * sign, z);
        let gable =
            [turned(reach.x, -reach.y, reach.z), turned(reach.x, reach.y, reach.z), turned(reach.x, 0.0, ridge)];
        shell.polygon(Plaster, &gable).block(Brush::facing(&gable)).beam(
            Timber,
            gable[0].midpoint(gable[1]),
            gable[2],
            0.16,
        );
        let x = reach.x + OVERHANG;
        let y = reach.y + OVERHANG;
        let eaves = reach.z - OVERHANG * ROOF_PITCH + thickness;
        let slope = [
            turned(-x, -y, eaves),
            turned(x, -y, eaves),
            turned(x, 0.0, ridge + thickness),
            turned(-x, 0.0, ridge + thickness),
        ];
        let slab = Brush::prism(&slope, Vec3::NEG_Z * thickness);
        for (index, side) in slab.sides.iter().enumerate() {
            shell.polygon(if index == 0 || roofing == Thatch { roofing } else { Timber }, side);
        }
        shell.block(slab);
    }
    let top = ridge + thickness;
    shell.beam(Timber, Vec3::new(-reach.x - OVERHANG, 0.0, top), Vec3::new(reach.x + OVERHANG, 0.0, top), 0.2);
    shell.cuboid(Masonry, [reach.x - 1.2, -0.5, reach.z + 0.5], [reach.x - 0.2, 0.5, top + 1.1]);
    shell.cuboid(Rock, [reach.x - 1.3, -0.6, top + 1.1], [reach.x - 0.1, 0.6, top + 1.25]);
}
